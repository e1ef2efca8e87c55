//! Source text to one small tree, the same for every language.
//!
//! `lower` walks what tree-sitter parsed, and each language's file says what its constructs become.
//! Robot Framework has no grammar there, so `robot` reads it by itself.

mod builder;
mod construct;
mod csharp;
mod java;
mod javascript;
mod literals;
mod lower;
pub(crate) mod powershell;
mod python;
mod quoting;
pub(crate) mod robot;
mod tree;

pub(crate) use quoting::Quoting;
pub(crate) use tree::{File, Kind, Node, Site};
