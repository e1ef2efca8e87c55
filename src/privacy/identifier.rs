//! An AutomationId, a class name or the like: usually a programmer's word, sometimes a user's.

use std::fmt;

use super::{Shape, Suspicion, Text};

/// Can be seen as a [`Text`], never the reverse, and printed only through a [`super::Gate`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Identifier<'a>(&'a str);

impl<'a> Identifier<'a> {
    pub(crate) fn new(identifier: &'a str) -> Self {
        Self(identifier)
    }

    pub(super) fn raw(self) -> &'a str {
        self.0
    }

    pub(crate) fn text(self) -> Text<'a> {
        Text::new(self.0)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn has_letters(self) -> bool {
        self.0.contains(char::is_alphabetic)
    }

    pub(crate) fn is_number(self) -> bool {
        self.0.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub(crate) fn ends_in_number(self) -> bool {
        self.0.ends_with(char::is_numeric)
    }

    pub(crate) fn suspicion(self) -> Option<Suspicion> {
        Suspicion::of(self.0)
    }

    /// Whether it ends where an app would go on with text, as `chat_item_` does.
    pub(crate) fn is_lead_in(self) -> bool {
        self.0.ends_with(['_', '-', ':', ' '])
    }

    pub(crate) fn shape(self) -> Shape {
        Shape::of(self.0)
    }
}

impl fmt::Debug for Identifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Identifier(..)")
    }
}
