//! A captured UI tree: how it is held, read, redacted and compared with another.

pub(crate) mod diff;
pub(crate) mod read;
mod redact;
pub(crate) mod screen;
pub(crate) mod tree;

pub(crate) use redact::{REDACTED_START, write_redacted};
