//! `text-dependent`: a test of words that change with the language, the wording or the data.

use super::Subject;
use crate::dump::tree::Property;
use crate::selector::eval::FallbackUse;
use crate::selector::query::{Attribute, Expr, NodeTest, Query};

pub(super) fn lint(subject: &Subject) -> Option<String> {
    let is_found_by_name = subject.outcomes().any(|outcome| {
        outcome.selection.fallback_use == Some(FallbackUse::Whole) && outcome.match_count() > 0
    });
    let what = if is_found_by_name { "Name" } else { text_read_by(&subject.selector().query)? };
    Some(format!("it tests {what}, which changes with the language, the wording or the data"))
}

fn text_read_by(query: &Query) -> Option<&'static str> {
    for test in query.property_tests() {
        if is_wording(test.property()) && !test.literal.text().is_empty() {
            return Some(test.subject.name());
        }
    }
    let has_literal = query
        .expr
        .parts()
        .any(|expr| matches!(expr, Expr::Text(text, _) if !text.text().is_empty()));
    for step in query.steps() {
        if step.has_best_match() {
            return Some("a caption, through best_match");
        }
        if let NodeTest::Attribute(index) = step.test
            && let Attribute::Property(property) = query.rules.attributes.fixed[index]
            && is_wording(property)
            && has_literal
        {
            return Some(property.name());
        }
    }
    None
}

fn is_wording(property: Property) -> bool {
    !property.is_identifier() && !property.is_volatile() && property != Property::Orientation
}
