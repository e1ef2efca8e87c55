//! A string that the user wrote in a selector, or gave as a variable.

use std::fmt;

use super::{Identifier, Text};

/// Text, unless the query compares it with an id or a class name.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Literal {
    value: Box<str>,
    is_identifier: bool,
}

impl Literal {
    pub(crate) fn new(value: impl Into<Box<str>>) -> Self {
        Self { value: value.into(), is_identifier: false }
    }

    pub(crate) fn into_identifier(self) -> Self {
        Self { is_identifier: true, ..self }
    }

    pub(crate) fn text(&self) -> Text<'_> {
        Text::new(&*self.value)
    }

    pub(crate) fn identifier(&self) -> Option<Identifier<'_>> {
        if self.is_identifier { Some(Identifier::new(&self.value)) } else { None }
    }
}

impl fmt::Debug for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Literal(..)")
    }
}
