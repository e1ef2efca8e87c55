//! What the reader of each dump format provides.

use super::input::Input;
use crate::dump::tree::Builder;
use crate::files::Cause;
use crate::report::Warning;

/// How much text a format may look at to recognise its start.
pub(super) const LOOK_AHEAD: usize = 4 << 10;

pub(super) struct Format {
    /// Whether a capture begins at this text, which runs on for some lines.
    pub starts: fn(&str) -> bool,
    /// Reads one capture. An error leaves the input at the fault.
    pub read: fn(&mut Input) -> Result<Reading, Cause>,
}

pub(super) enum Reading {
    Tree(Box<Builder>, Vec<Warning>),
    /// Well-formed, but no UI tree, for this reason. A tree may still follow in the file.
    NoTree(Cause),
}

pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{FEFF}'
}
