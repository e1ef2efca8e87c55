//! `text-dependent`: a test of words that change with the language, the wording or the data.

use super::Subject;
use crate::dump::tree::Property;
use crate::selector::query::{Attribute, Expr, Filter, NodeTest, Query};

pub(super) fn lint(subject: &Subject) -> Option<String> {
    let what = text_read_by(&subject.selector().query)?;
    Some(format!("it tests {what}, which changes with the language, the wording or the data"))
}

fn text_read_by(query: &Query) -> Option<&'static str> {
    let mut found = None;
    query.each_property_test(|test| {
        if is_wording(test.property()) && !test.literal.text().is_empty() {
            found = found.or(Some(test.subject.name()));
        }
    });
    let mut has_literal = false;
    query.expr.walk(&mut |expr| {
        has_literal |= matches!(expr, Expr::Text(text, _) if !text.text().is_empty())
    });
    query.each_step(|step| {
        if step.conditions.iter().any(|condition| matches!(condition.filter, Filter::BestMatch(_)))
        {
            found = found.or(Some("a caption, through best_match"));
        }
        if let NodeTest::Attribute(index) = step.test
            && let Attribute::Property(property) = query.rules.attributes.fixed[index]
            && is_wording(property)
            && has_literal
        {
            found = found.or(Some(property.name()));
        }
    });
    found
}

fn is_wording(property: Property) -> bool {
    !property.is_identifier() && !property.is_volatile() && property != Property::Orientation
}
