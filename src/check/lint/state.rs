//! `offscreen` and `disabled`: a match that is found, and that nobody could use.

use super::Subject;
use crate::dump::tree::Flag;
use crate::selector::query::Test;

pub(super) fn offscreen(subject: &Subject) -> Option<String> {
    warn_if_unusual(subject, Flag::IsOffscreen, "what it finds is off screen")
}

pub(super) fn disabled(subject: &Subject) -> Option<String> {
    warn_if_unusual(subject, Flag::IsEnabled, "what it finds is disabled")
}

/// Silent if any match is usable, as some rows of a long list are, or if the selector asks for it.
fn warn_if_unusual(subject: &Subject, flag: Flag, message: &str) -> Option<String> {
    let mut states = subject.matches().map(|element| element.flag(flag)).peekable();
    let is_unusual = states.peek().is_some() && states.all(|state| state == Some(!flag.usual()));
    let mut tests = subject.selector().query.tests();
    let is_tested = tests.any(|test| matches!(test, Test::Flag(tested, _) if *tested == flag));
    if is_unusual && !is_tested { Some(message.into()) } else { None }
}
