//! Reads a saved UI tree, whatever tool saved it.

use std::io::Read;

use encoding_rs::Encoding;

use crate::files::{Cause, InputError, Place};
use crate::tree::Tree;

pub(crate) struct Capture {
    pub tree: Tree,
    pub notices: Vec<Notice>,
}

/// Something about a capture that its user should know. Shown as `code: message`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Notice {
    pub code: &'static str,
    pub message: String,
}

/// Reads `source`, which errors call `file`. `encoding` is the user's word on unmarked text.
pub(crate) fn read(
    file: &str,
    _source: &mut dyn Read,
    _encoding: Option<&'static Encoding>,
) -> Result<Capture, InputError> {
    let cause = Cause::NotADump("no reader knows its format");
    Err(InputError { file: file.to_owned(), place: Place::default(), cause })
}
