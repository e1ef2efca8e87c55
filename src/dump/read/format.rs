//! What the reader of each dump format provides.

use super::input::Input;
use crate::dump::tree::Builder;
use crate::files::Cause;
use crate::report::{Code, Warning};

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

impl Reading {
    pub(super) fn with_warning(mut self, warning: Option<Warning>) -> Self {
        if let Self::Tree(_, warnings) = &mut self {
            warnings.extend(warning);
        }
        self
    }
}

/// `None` for a file that holds just one.
pub(super) fn several_captures(count: usize) -> Option<Warning> {
    if count < 2 {
        return None;
    }
    let message = format!("it holds {count} captures, and the last one is used");
    Some(Warning::new(Code::SeveralCaptures, message))
}

pub(super) fn first_line(text: &str) -> &str {
    text.split(['\n', '\r']).next().unwrap_or_default()
}

pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{FEFF}'
}
