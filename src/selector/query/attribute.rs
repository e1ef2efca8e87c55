//! The attributes that a driver shows to XPath.

use crate::dump::tree::{ControlType, Flag, Property};

/// The controls that have a `Value` in a page source. It is a number.
pub(crate) const RANGE_TYPES: [ControlType; 4] =
    [ControlType::ProgressBar, ControlType::ScrollBar, ControlType::Slider, ControlType::Spinner];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attribute {
    Property(Property),
    Flag(Flag),
    /// x (0) or y (1), counted from the top element as a page source counts them.
    Offset(usize),
    /// x (0) or y (1) on the screen.
    ScreenPosition(usize),
    /// Width (0) or height (1).
    Size(usize),
    ControlType,
}

pub(crate) struct Attributes {
    /// On every element, in this order.
    pub fixed: &'static [Attribute],
    /// How false and true are spelt.
    pub booleans: [&'static str; 2],
    /// Whether some elements also have those of their patterns, such as `IsSelected`.
    pub has_patterns: bool,
    /// Whether an element's string value is empty, and not a line of debugging text.
    pub has_empty_elements: bool,
    pub calls_other_types_custom: bool,
    /// Whether a function gets a value without the white space at its ends.
    pub trims_values: bool,
}

impl Attributes {
    pub(crate) const NONE: Self = Self {
        fixed: &[],
        booleans: ["", ""],
        has_patterns: false,
        has_empty_elements: true,
        calls_other_types_custom: false,
        trims_values: false,
    };
}

impl Attribute {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Property(property) => property.name(),
            Self::Flag(flag) => flag.name(),
            Self::Offset(axis) | Self::ScreenPosition(axis) => ["x", "y"][axis],
            Self::Size(axis) => ["width", "height"][axis],
            Self::ControlType => "ControlType",
        }
    }
}
