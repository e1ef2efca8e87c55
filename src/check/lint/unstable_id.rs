//! `generated-id` and `build-specific-id`: a test of a value that a toolkit makes up.

use super::Subject;
use crate::privacy::Shape;
use crate::selector::query::{Live, Match, PropertyTest, Test};

pub(super) fn generated(subject: &Subject) -> Option<String> {
    let mut found = None;
    subject.selector().query.each_test(|test| {
        let kind = match test {
            Test::Live(Live::Process) => Some(("a process", "an id")),
            Test::Property(test) if test.property().is_volatile() => {
                Some((test.subject.name(), "a value"))
            }
            Test::Property(test) => match shape(test) {
                Some(Shape::Generated(kind)) => Some((test.subject.name(), kind)),
                _ => None,
            },
            _ => None,
        };
        found = found.or(kind);
    });
    found.map(|(property, kind)| {
        format!("{property} is tested for {kind}, which is new on every run")
    })
}

pub(super) fn build_specific(subject: &Subject) -> Option<String> {
    let mut found = None;
    subject.selector().query.each_property_test(|test| {
        if let Some(Shape::BuildSpecific(kind)) = shape(test) {
            found = found.or(Some((test.subject.name(), kind)));
        }
    });
    found.map(|(property, kind)| {
        format!("{property} is tested for {kind}, which changes between builds")
    })
}

/// A regex is left alone: it is the usual way to skip the part that changes.
fn shape(test: &PropertyTest) -> Option<Shape> {
    test.literal.identifier().filter(|_| !matches!(test.how, Match::Regex(_))).map(|id| id.shape())
}
