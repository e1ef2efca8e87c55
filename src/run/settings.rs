//! What the command line gives every pipeline.

use std::fmt::Display;
use std::path::PathBuf;

use encoding_rs::Encoding;
use indicatif::ProgressBar;

use crate::privacy::Reveal;
use crate::selector::dialect::Variables;

#[derive(Clone)]
pub(crate) struct Settings {
    pub catalog: Option<PathBuf>,
    /// The test code to take selectors from.
    pub tests: Vec<PathBuf>,
    /// The source of the app under test.
    pub app: Vec<PathBuf>,
    pub reveal: Reveal,
    /// The code page of inputs that do not mark their own.
    pub encoding: Option<&'static Encoding>,
    pub variables: Variables,
    pub log: Log,
}

/// How a pipeline speaks to the user while it runs.
#[derive(Clone, Copy)]
pub(crate) struct Log {
    pub write: fn(Level, &str),
    /// Makes a bar for reading so many bytes.
    pub progress: fn(u64) -> ProgressBar,
}

#[derive(Clone, Copy)]
pub(crate) enum Level {
    Error,
    Warning,
    Note,
}

impl Log {
    pub(crate) fn error(self, message: impl Display) {
        (self.write)(Level::Error, &message.to_string());
    }

    pub(crate) fn warning(self, message: impl Display) {
        (self.write)(Level::Warning, &message.to_string());
    }

    pub(crate) fn note(self, message: impl Display) {
        (self.write)(Level::Note, &message.to_string());
    }
}
