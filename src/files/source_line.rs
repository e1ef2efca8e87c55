//! A line of someone's code, as catalogs and reports write it.

use std::fmt;

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SourceLine {
    /// With `/` between folders, on every system.
    pub file: String,
    /// Counted from 1. `None` stands for the whole file.
    pub line: Option<usize>,
}

impl SourceLine {
    pub(crate) fn new(file: &str, line: usize) -> Self {
        Self { file: file.replace('\\', "/"), line: Some(line) }
    }

    /// Reads `file`, `file:line` or `file:line:column`. The file may start with a drive: `C:\`.
    pub(crate) fn parse(written: &str) -> Self {
        let Some((before, last)) = split_number(written) else {
            return Self { line: None, ..Self::new(written, 0) };
        };
        match split_number(before) {
            Some((file, line)) => Self::new(file, line),
            None => Self::new(before, last),
        }
    }
}

fn split_number(written: &str) -> Option<(&str, usize)> {
    let (before, number) = written.rsplit_once(':')?;
    Some((before, number.parse().ok()?))
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}", self.file),
            None => f.write_str(&self.file),
        }
    }
}
