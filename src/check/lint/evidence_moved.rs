//! `evidence-moved`: no match is at the path that the catalog recorded.

use super::Subject;

pub(super) fn lint(subject: &Subject) -> Option<String> {
    let recorded = &subject.selector().evidence.uia_path;
    let first = subject.matches().next()?;
    let is_still_there = subject.check.found(subject.index).any(|(screen, outcome)| {
        let there = subject.check.screens[screen].tree.at_path(recorded);
        there.is_some_and(|element| outcome.selection.certain().contains(&element.id()))
    });
    if recorded.is_empty() || is_still_there {
        return None;
    }
    Some(format!("the match is at {}, and the evidence says {recorded}", first.path()))
}
