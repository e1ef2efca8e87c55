//! A catalog's `required` criteria: exact matches, on every element, with no driver in mind.

use super::fault::Fault;
use super::notes::{Notes, Variables};
use crate::dump::tree::{ControlType, Property, ViewKind};
use crate::privacy::Literal;
use crate::selector::query::{
    Axis, DriverRules, Expr, Frame, Match, NodeTest, Origin, Query, Step, Subject,
};

/// Each key and the property that it tests. `OtherControlType` stands for any control type here.
pub(crate) const CRITERIA: [(&str, Property); 5] = [
    ("automation_id", Property::AutomationId),
    ("control_type", Property::OtherControlType),
    ("framework_id", Property::FrameworkId),
    ("class_name", Property::ClassName),
    ("name", Property::Name),
];

const RULES: DriverRules = DriverRules {
    frame: Frame::WholeSession,
    view: ViewKind::Dump,
    takes_first: false,
    ..DriverRules::NATIVE
};

/// `value_of` gives the value of each key in [`CRITERIA`] that the selector sets.
pub(crate) fn parse_criteria<'c>(
    value_of: impl Fn(&str) -> Option<&'c str>,
    variables: &Variables,
) -> Result<Query, Fault> {
    let mut notes = Notes::new(variables);
    let mut step = Step::new(Axis::DescendantOrSelf, NodeTest::Principal, 0..0);
    // Reports show the criteria as one line, `key='value', key='value'`, and spans point into it.
    let mut source = String::new();
    for (key, property) in CRITERIA {
        let Some(written) = value_of(key) else { continue };
        if !source.is_empty() {
            source.push_str(", ");
        }
        let start = source.len();
        source.extend([key, "='", written, "'"]);
        let span = source.len() - 1 - written.len()..source.len() - 1;
        let value = notes.literal(&span, written)?;
        if property != Property::OtherControlType {
            let subject = Subject::Property(property);
            let test = notes.test(subject, Match::Equals, Literal::new(value), span);
            step.require(test, start..source.len());
        } else if let Some(control_type) = control_type(&value) {
            notes.unmask(&span);
            step.require_type(control_type, start..source.len());
        } else {
            step.test = NodeTest::Unknown(notes.identifier(&span, Literal::new(value)));
            step.test_span = start..source.len();
        }
    }
    step.span = 0..source.len();
    let expr = Expr::path(Origin::Context, vec![step]);
    Ok(notes.attach_to(Query::new(expr, RULES), &source))
}

/// Any spelling that a dump may use, as long as the letter case is right.
fn control_type(spelling: &str) -> Option<ControlType> {
    ControlType::from_any_spelling(spelling)
        .filter(|found| spelling.contains(found.name()) || spelling.parse::<u32>().is_ok())
}
