//! An XPath number. It cannot be printed, because `number(@Name)` can be an account number.

use std::cmp::Ordering;
use std::fmt;

use super::Text;
use crate::strings::xpath;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Number(f64);

impl Number {
    pub(crate) fn new(value: f64) -> Self {
        Self(value)
    }

    pub(crate) fn of_count(count: usize) -> Self {
        Self(count as f64)
    }

    pub(crate) fn of_text(text: &Text) -> Self {
        Self(xpath::number(text.raw()))
    }

    pub(crate) fn text(self) -> Text<'static> {
        Text::new(xpath::string(self.0))
    }

    pub(crate) fn is_true(self) -> bool {
        self.0 != 0.0 && !self.0.is_nan()
    }

    pub(crate) fn is_a_number(self) -> bool {
        !self.0.is_nan()
    }

    /// `None` if either is NaN.
    pub(crate) fn compare(self, other: Self) -> Option<Ordering> {
        self.0.partial_cmp(&other.0)
    }

    /// Takes a plain function, which cannot carry the value away.
    pub(crate) fn map(self, function: fn(f64) -> f64) -> Self {
        Self(function(self.0))
    }

    pub(crate) fn combine(self, other: Self, function: fn(f64, f64) -> f64) -> Self {
        Self(function(self.0, other.0))
    }

    pub(crate) fn round(self) -> Self {
        self.map(xpath::round)
    }

    pub(super) fn raw(self) -> f64 {
        self.0
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Number(..)")
    }
}
