//! The kinds of values and tests that NovaWindows's XPath tells apart.

use super::{ATTRIBUTES, english_name};
use crate::dump::tree::{ControlType, Property};
use crate::privacy::{Literal, Number, Text};
use crate::selector::dialect::xpath::fixed_attribute;
use crate::selector::query::{
    Attribute, Axis, Comparison, Expr, Function, Match, NodeTest, PropertyTest, Span, Step,
    Subject, Test,
};

/// Properties that the driver can read and no dump records, besides `Is...PatternAvailable`.
const UNSAVED_PROPERTIES: [&str; 9] = [
    "boundingrectangle",
    "clickablepoint",
    "culture",
    "headinglevel",
    "isdialog",
    "labeledby",
    "nativewindowhandle",
    "positioninset",
    "sizeofset",
];

pub(super) fn attribute(expr: &Expr) -> Option<Attribute> {
    fixed_attribute(expr, &ATTRIBUTES)
}

/// A string that every element has.
pub(super) fn is_string(expr: &Expr) -> bool {
    match expr {
        Expr::Text(..) => true,
        Expr::Call(Function::NormalizeSpace | Function::String, arguments) => {
            matches!(&arguments[..], [only] if is_string(only))
        }
        Expr::Call(
            Function::Concat | Function::Translate | Function::SubstringBefore,
            arguments,
        ) => arguments.iter().all(is_string),
        // It skips one character, however long the mark is.
        Expr::Call(Function::SubstringAfter, arguments) => {
            matches!(&arguments[..], [text, Expr::Text(mark, _)] if is_string(text) && mark.text().length() == 1)
        }
        _ => attribute(expr).is_some_and(|attribute| !is_coordinate(attribute)),
    }
}

/// A string that is the same for every element.
pub(super) fn is_constant_string(expr: &Expr) -> bool {
    match expr {
        Expr::Call(Function::Concat, arguments) => arguments.iter().all(is_constant_string),
        _ => matches!(expr, Expr::Text(..)),
    }
}

pub(super) fn is_coordinate(attribute: Attribute) -> bool {
    matches!(attribute, Attribute::ScreenPosition(_) | Attribute::Size(_))
}

/// `text()`, or an attribute that the driver does not have. Either reads as an empty string.
pub(super) fn is_always_missing(expr: &Expr) -> bool {
    match expr.lone_step() {
        Some(Step { test: NodeTest::Nothing, axis: Axis::Child, .. }) => true,
        // Its lexer throws on a dot in a name.
        Some(Step { test: NodeTest::Unknown(name), .. }) => {
            !is_unsaved_property(name) && !name.text().contains(&Text::new("."))
        }
        _ => false,
    }
}

pub(super) fn is_unsaved_property(name: &Literal) -> bool {
    let name = name.text().lowercase();
    name.contains(&Text::new("patternavailable"))
        || UNSAVED_PROPERTIES.iter().any(|&known| name == Text::new(known))
}

/// JavaScript takes an empty string for 0.
pub(super) fn is_numeric(literal: &Literal) -> bool {
    let text = literal.text().trimmed();
    text.is_empty() || Number::of_text(&text).is_a_number()
}

/// `@Attribute = value` or `!=`, either way round, on an attribute that a condition can test.
pub(super) struct PlainTest<'e> {
    pub attribute: Attribute,
    pub subject: &'e Expr,
    pub value: &'e Expr,
}

pub(super) fn plain_test(expr: &Expr) -> Option<PlainTest<'_>> {
    let Expr::Compare(Comparison::Equal | Comparison::NotEqual, pair) = expr else { return None };
    let [left, right] = &**pair;
    let (subject, value) = if attribute(left).is_some() { (left, right) } else { (right, left) };
    match attribute(subject)? {
        attribute @ (Attribute::Property(_) | Attribute::Flag(_)) => {
            Some(PlainTest { attribute, subject, value })
        }
        _ => None,
    }
}

/// `false`, and no change, unless the driver lacks the type that `step` tests.
pub(super) fn find_type_by_name(step: &mut Step) -> bool {
    let NodeTest::Type(control_type) = step.test else { return false };
    let Some(test) = test_by_english_name(control_type, &step.test_span) else { return false };
    step.test = NodeTest::Principal;
    step.require(test, step.test_span.clone());
    true
}

pub(super) fn test_by_english_name(control_type: ControlType, span: &Span) -> Option<Test> {
    Some(Test::Property(PropertyTest {
        subject: Subject::Property(Property::LocalizedControlType),
        how: Match::Equals,
        literal: Literal::new(english_name(control_type)?),
        span: span.clone(),
    }))
}
