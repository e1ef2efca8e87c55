//! An AutomationId, a class name or the like: usually a programmer's word, sometimes a user's.

use std::fmt;

use super::Text;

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
}

impl fmt::Debug for Identifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Identifier(..)")
    }
}
