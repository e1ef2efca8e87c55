//! XPath's operators, axes and names.

use crate::selector::query::{Axis, Comparison, Operator};

#[derive(Clone, Copy)]
pub(super) enum Binary {
    Compare(Comparison),
    Compute(Operator),
}

/// Each with its precedence, where a higher one binds more tightly. `<=` must come before `<`.
pub(super) const OPERATORS: [(&str, u8, Binary); 11] = [
    ("=", 1, Binary::Compare(Comparison::Equal)),
    ("!=", 1, Binary::Compare(Comparison::NotEqual)),
    ("<=", 2, Binary::Compare(Comparison::LessOrEqual)),
    ("<", 2, Binary::Compare(Comparison::Less)),
    (">=", 2, Binary::Compare(Comparison::GreaterOrEqual)),
    (">", 2, Binary::Compare(Comparison::Greater)),
    ("+", 3, Binary::Compute(Operator::Add)),
    ("-", 3, Binary::Compute(Operator::Subtract)),
    ("*", 4, Binary::Compute(Operator::Multiply)),
    ("div", 4, Binary::Compute(Operator::Divide)),
    ("mod", 4, Binary::Compute(Operator::Modulo)),
];

pub(super) const AXES: [(&str, Axis); 13] = [
    ("ancestor", Axis::Ancestor),
    ("ancestor-or-self", Axis::AncestorOrSelf),
    ("attribute", Axis::Attribute),
    ("child", Axis::Child),
    ("descendant", Axis::Descendant),
    ("descendant-or-self", Axis::DescendantOrSelf),
    ("following", Axis::Following),
    ("following-sibling", Axis::FollowingSibling),
    ("namespace", Axis::Namespace),
    ("parent", Axis::Parent),
    ("preceding", Axis::Preceding),
    ("preceding-sibling", Axis::PrecedingSibling),
    ("self", Axis::Itself),
];

pub(super) const NODE_TYPES: [&str; 4] = ["node", "text", "comment", "processing-instruction"];

pub(super) fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

pub(super) fn is_name_start(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

pub(super) fn is_name_part(c: char) -> bool {
    is_name_start(c) || is_digit(c) || matches!(c, '.' | '-')
}
