//! An unreadable input: its file, the place and the cause.
//!
//! A cause is a constant, so an error cannot quote its input. Other crates' errors do quote it:
//! keep their position and drop their message.

use std::fmt;
use std::io;
use std::path::Path;

use super::limits::Limit;

#[derive(Debug, Clone, thiserror::Error)]
#[error("{file}{place}: {cause}")]
pub(crate) struct InputError {
    pub file: String,
    pub place: Place,
    pub cause: Cause,
}

/// A line and a column, both counted from 1; 0 where there is none to give.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("cannot be read: {}", describe(*.0))]
    Io(io::ErrorKind),
    /// The file is something else altogether. In a folder, such a file is skipped.
    #[error("not a UI tree dump: {0}")]
    NotADump(&'static str),
    /// It is in no format that a dump has. Under a dump's extension, that is a failed capture.
    #[error("not a UI tree dump: {0}")]
    NoFormat(&'static str),
    /// What a capture leaves when it fails: nothing, or the driver's complaint.
    #[error("not a UI tree dump: {0}")]
    NoCapture(&'static str),
    /// The file is of the expected kind, and cannot be trusted.
    #[error("{0}")]
    Damaged(&'static str),
    #[error("neither UTF-8 nor UTF-16; save it as UTF-8")]
    NotUnicode,
    #[error("UIA dump root is nil")]
    NoRoot,
    #[error("{0}")]
    TooLarge(Limit),
    #[error("another run is updating it; try again when that one has ended")]
    Locked,
}

impl InputError {
    pub(crate) fn whole_file(path: &Path, cause: impl Into<Cause>) -> Self {
        Self { file: display_path(path), place: Place::default(), cause: cause.into() }
    }
}

impl Place {
    pub(crate) fn of_offset(text: &[u8], offset: usize) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        Self {
            line: memchr::memchr_iter(b'\n', before).count() + 1,
            column: String::from_utf8_lossy(&before[line_start..]).chars().count() + 1,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (0, _) => Ok(()),
            (line, 0) => write!(f, ": line {line}"),
            (line, column) => write!(f, ": line {line}, column {column}"),
        }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        Self::Io(error.kind())
    }
}

impl From<Limit> for Cause {
    fn from(limit: Limit) -> Self {
        Self::TooLarge(limit)
    }
}

fn describe(kind: io::ErrorKind) -> String {
    if kind == io::ErrorKind::NotFound { "no such file".into() } else { kind.to_string() }
}

/// A path as reports show it: with `/` on every system, so that they compare equal.
pub(crate) fn display_path(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
