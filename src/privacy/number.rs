//! An XPath number. It cannot be printed, because `number(@Name)` can be an account number.

use std::cmp::Ordering;
use std::fmt;

use super::Text;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Number(f64);

impl Number {
    pub(crate) fn new(value: f64) -> Self {
        Self(value)
    }

    pub(crate) fn of_count(count: usize) -> Self {
        Self(count as f64)
    }

    /// XPath's `number()`: digits with an optional sign and point, and else NaN.
    pub(crate) fn of_text(text: &Text) -> Self {
        let digits = text.raw().trim_matches(super::text_functions::is_xml_space);
        let unsigned = digits.strip_prefix('-').unwrap_or(digits);
        let is_decimal = unsigned.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        Self(digits.parse().ok().filter(|_| is_decimal).unwrap_or(f64::NAN))
    }

    pub(crate) fn text(self) -> Text<'static> {
        match self.0 {
            0.0 => Text::new("0"),
            f64::INFINITY => Text::new("Infinity"),
            f64::NEG_INFINITY => Text::new("-Infinity"),
            value => Text::new(value.to_string()),
        }
    }

    pub(crate) fn is_true(self) -> bool {
        self.0 != 0.0 && !self.0.is_nan()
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

    /// XPath's `round()`: halves go up, and a small negative number becomes -0.
    pub(crate) fn round(self) -> Self {
        let floor = self.0.floor();
        Self(if self.0 - floor >= 0.5 { floor + 1.0 } else { floor }.copysign(self.0))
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
