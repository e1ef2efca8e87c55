//! Text that a person could read on screen.
//!
//! `Display`, `Serialize`, `Deref` and `AsRef` are missing on purpose, and so are `Ord`, since a
//! sort order leaks, and `Hash`, since the hash of a name can be guessed.

use std::borrow::Cow;
use std::fmt;

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Text<'a>(Cow<'a, str>);

impl<'a> Text<'a> {
    pub(crate) fn new(text: impl Into<Cow<'a, str>>) -> Self {
        Self(text.into())
    }

    pub(super) fn raw(&self) -> &str {
        &self.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn is_ascii(&self) -> bool {
        self.0.is_ascii()
    }

    /// In Unicode scalar values.
    pub(crate) fn length(&self) -> usize {
        self.0.chars().count()
    }

    pub(crate) fn contains(&self, part: &Text) -> bool {
        self.0.contains(part.raw())
    }

    pub(crate) fn starts_with(&self, part: &Text) -> bool {
        self.0.starts_with(part.raw())
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Text(..)")
    }
}
