//! An imported selector whose start element is not known, and which is run from the top.
//!
//! From there it can find more than the test code does, and, if it counts levels or positions,
//! less. Neither is reported as a failure.

use super::status::{status_of, status_of_range};
use crate::report::Status;
use crate::selector::catalog::{Expect, Selector};
use crate::selector::eval::{Reason, Search, Selection};
use crate::selector::query::{Axis, Expr, Path, Step, Take};

pub(super) fn status(selector: &Selector, search: Search, selection: &mut Selection) -> Status {
    let has_fork = selection.fork.is_some();
    if selection.certain().is_empty() && (has_fork || could_hold_elsewhere(selector, search)) {
        selection.doubt = selection.doubt.or(Some(Reason::UnknownStart));
        return Status::Undecidable;
    }
    let (fewest, most) = selection.count_range();
    match selector.expect {
        Expect::Exactly(0) | Expect::Some => status_of(selection, selector.expect),
        Expect::Exactly(wanted) => {
            status_of_range(fewest.min(wanted), most.min(wanted), selector.expect)
        }
        Expect::Optional => status_of_range(fewest.min(1), most.min(1), selector.expect),
    }
}

/// Whether its start matters, and each of its steps on its own finds something.
fn could_hold_elsewhere(selector: &Selector, search: Search) -> bool {
    let Some(Path { steps, .. }) = selector.query.spine() else { return false };
    let is_free = |step: &Step| {
        matches!(step.axis, Axis::Descendant | Axis::DescendantOrSelf | Axis::ChildAtAnyDepth)
            && step.depth.is_none()
    };
    let commits = steps.iter().rev().skip(1).any(|step| step.take != Take::All);
    let counts = |step: &Step| step.conditions.iter().any(|condition| condition.is_positional());
    let start_matters = commits || steps.first().is_some_and(|step| !is_free(step) || counts(step));
    let occurs = |step: &Step| {
        let anywhere: Expr = step.anywhere();
        search.run(&anywhere, selector.query.habits.unframed()).found().next().is_some()
    };
    start_matters && steps.iter().all(occurs)
}
