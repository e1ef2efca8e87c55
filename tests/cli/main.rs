//! Tests through the binary: an input, and what a user would see.

#![allow(clippy::unwrap_used, clippy::expect_used)]

mod catalog;
mod catalog_edits;
mod check;
mod codes;
mod coverage;
mod diff;
mod drivers;
mod explain;
mod formats;
mod gate;
mod html;
mod ids;
mod import;
mod import_cases;
mod large_catalogs;
mod layers;
mod outputs;
mod privacy;
mod project;
mod redact;
mod repair;
mod safe_writes;
mod sandbox;
mod screen;
mod screens;
mod soundness;
mod spellings;
mod suggest;
mod text_tests;
mod trees;
mod verify;
mod warnings;
mod xpath;
