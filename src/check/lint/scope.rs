//! `hidden-choice`, `unknown-scope` and `missing-screen`: doubts about where a selector looks.

use super::Subject;

pub(super) fn hidden_choice(subject: &Subject) -> Option<String> {
    let mut forks = subject.outcomes().filter_map(|outcome| outcome.selection.fork.as_ref());
    let fork = forks.find(|fork| !fork.is_fatal)?;
    let step = subject.quote(&fork.step);
    let count = fork.candidates.len();
    Some(format!("{step} finds {count} elements, and the driver goes on with the first alone"))
}

pub(super) fn unknown_scope(subject: &Subject) -> Option<String> {
    let selector = subject.selector();
    let most = subject.outcomes().map(|outcome| outcome.selection.certain().len()).max()?;
    if !selector.has_unknown_scope || !selector.wants_one() || most <= 1 {
        return None;
    }
    Some(format!(
        "it finds {most} elements from the top; set `within` to where the test code starts it"
    ))
}

pub(super) fn missing_screen(subject: &Subject) -> Option<String> {
    let idle = &subject.check.verdicts[subject.index].idle_patterns;
    if idle.is_empty() { None } else { Some(format!("no dump is named `{}`", idle.join("` or `"))) }
}
