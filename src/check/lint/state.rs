//! `offscreen` and `disabled`: a match that is found, and that nobody could use.

use super::Subject;
use crate::dump::tree::Flag;
use crate::selector::query::Test;

pub(super) fn offscreen(subject: &Subject) -> Option<String> {
    is_unusual(subject, Flag::IsOffscreen).then(|| "what it finds is off screen".into())
}

pub(super) fn disabled(subject: &Subject) -> Option<String> {
    is_unusual(subject, Flag::IsEnabled).then(|| "what it finds is disabled".into())
}

/// Silent if any match is usable, as some rows of a long list are, or if the selector asks for it.
fn is_unusual(subject: &Subject, flag: Flag) -> bool {
    let mut states = subject.matches().map(|(_, element)| element.flag(flag)).peekable();
    let mut tests = subject.selector().query.tests();
    states.peek().is_some()
        && states.all(|state| state == Some(!flag.usual()))
        && !tests.any(|test| matches!(test, Test::Flag(tested, _) if *tested == flag))
}
