//! An imported selector whose start element is not known, and which is run from the top.
//!
//! From there it can find more than the test code does, and, if it counts levels or positions,
//! less. Neither is reported as a failure.

use super::status::{status_of, status_of_range};
use crate::report::Status;
use crate::selector::catalog::{Expect, Selector};
use crate::selector::eval::{Reason, Search, Selection};
use crate::selector::query::{Path, Step, Take};

pub(super) fn status(selector: &Selector, search: Search, selection: &mut Selection) -> Status {
    if selection.is_error {
        return status_of(selection, selector.expect);
    }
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

/// Whether it could find something from another start: the start matters to it, and each of its
/// steps finds something on its own.
fn could_hold_elsewhere(selector: &Selector, search: Search) -> bool {
    let Some(Path { steps, .. }) = selector.query.main_path() else { return false };
    let takes_first_on_the_way = steps.iter().rev().skip(1).any(|step| step.take != Take::All);
    if !takes_first_on_the_way && steps.first().is_none_or(Step::searches_everywhere_below) {
        return false;
    }
    let rules = selector.query.rules.unframed();
    steps.iter().all(|step| search.run(&step.anywhere(), rules).found().next().is_some())
}
