//! Tests through the binary: an input, and what a user would see.

#![allow(clippy::unwrap_used, clippy::expect_used)]

mod catalog;
mod check;
mod diff;
mod drivers;
mod explain;
mod formats;
mod html;
mod import;
mod privacy;
mod redact;
mod repair;
mod outputs;
mod sandbox;
mod suggest;
mod trees;
mod xpath;
mod screen;
mod screens;
mod soundness;
mod verify;
mod warnings;
