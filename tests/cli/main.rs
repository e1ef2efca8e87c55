//! Tests through the binary: an input, and what a user would see.

#![allow(clippy::unwrap_used, clippy::expect_used)]

mod diff;
mod formats;
mod import;
mod sandbox;
mod suggest;
mod trees;
mod xpath;
