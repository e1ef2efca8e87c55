//! `generated-id` and `build-specific-id`: a test of a value that no programmer wrote.

use super::Subject;
use crate::selector::query::{Live, Match, PropertyTest, Test};
use crate::strings::shape::Shape;

pub(super) fn generated(subject: &Subject) -> Option<String> {
    if subject.selector().query.tests().any(|test| matches!(test, Test::Live(Live::Slug))) {
        return Some(
            "it is a slug, which lasts one run, and can be made of the element's text".into(),
        );
    }
    let (property, kind) = subject.selector().query.tests().find_map(|test| match test {
        Test::Live(Live::Process) => Some(("a process", "an id")),
        Test::Property(test) if test.property().is_volatile() => {
            Some((test.subject.name(), "a value"))
        }
        Test::Property(test) if let Some(Shape::Generated(kind)) = shape(test) => {
            Some((test.subject.name(), kind))
        }
        _ => None,
    })?;
    Some(format!("{property} is tested for {kind}, which is new on every run"))
}

pub(super) fn build_specific(subject: &Subject) -> Option<String> {
    for test in subject.selector().query.property_tests() {
        if let Some(Shape::BuildSpecific(kind)) = shape(test) {
            let property = test.subject.name();
            return Some(format!("{property} is tested for {kind}, which changes between builds"));
        }
    }
    None
}

/// A regex is left alone: it is the usual way to skip the part that changes.
fn shape(test: &PropertyTest) -> Option<Shape> {
    match test.how {
        Match::Regex(_) => None,
        _ => Some(test.literal.identifier()?.shape()),
    }
}
