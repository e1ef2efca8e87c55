//! `hidden-choice`, `unknown-scope` and `missing-screen`: doubts about where a selector looks.

use super::Subject;
use crate::selector::catalog::Expect;

pub(super) fn hidden_choice(subject: &Subject) -> Option<String> {
    let mut forks = subject
        .check
        .tried(subject.index)
        .filter_map(|(_, outcome)| outcome.selection.fork.as_ref());
    let fork = forks.find(|fork| !fork.is_fatal)?;
    let (step, count) = (subject.quote(&fork.step), fork.candidates.len());
    Some(format!("{step} finds {count} elements, and the driver goes on with the first alone"))
}

pub(super) fn unknown_scope(subject: &Subject) -> Option<String> {
    let selector = subject.selector();
    let most = subject
        .check
        .tried(subject.index)
        .map(|(_, outcome)| outcome.selection.certain().len())
        .max()?;
    let wants_one = matches!(selector.expect, Expect::Exactly(1) | Expect::Optional);
    (selector.has_unknown_scope && wants_one && most > 1).then(|| {
        format!(
            "it finds {most} elements from the top; set `within` to where the test code starts it"
        )
    })
}

pub(super) fn missing_screen(subject: &Subject) -> Option<String> {
    let idle = &subject.check.verdicts[subject.index].idle_patterns;
    (!idle.is_empty()).then(|| format!("no dump is named `{}`", idle.join("` or `")))
}
