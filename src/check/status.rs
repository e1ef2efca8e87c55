//! From what was found to a status. Only here does "unknown" become an answer.

use crate::report::Status;
use crate::selector::catalog::Expect;
use crate::selector::eval::Selection;

pub(crate) fn status_of(selection: &Selection, expect: Expect) -> Status {
    if selection.is_error {
        return Status::Unmatched;
    }
    if selection.fork.as_ref().is_some_and(|fork| fork.is_fatal) {
        return Status::Ambiguous;
    }
    let (fewest, most) = selection.count_range();
    status_of_range(fewest, most, expect)
}

/// For a count that is known only to lie in a range. As a count grows, it passes through each
/// status at most once, so two ends with one status have it all the way between.
pub(super) fn status_of_range(fewest: usize, most: usize, expect: Expect) -> Status {
    let status = status_of_count(fewest, expect);
    if status == status_of_count(most, expect) { status } else { Status::Undecidable }
}

fn status_of_count(count: usize, expect: Expect) -> Status {
    match (expect, count) {
        (Expect::Exactly(0) | Expect::Optional, 0) => Status::Absent,
        (Expect::Exactly(0), _) => Status::Unexpected,
        (Expect::Some, 0) => Status::Unmatched,
        (Expect::Exactly(wanted), _) if count < wanted => Status::Unmatched,
        (Expect::Exactly(wanted), _) if count > wanted => Status::Ambiguous,
        (Expect::Optional, 2..) => Status::Ambiguous,
        _ => Status::Matched,
    }
}

/// Over several screens. A selector that names its screens must hold on all of them; any other
/// must hold on one, and find too much on none.
pub(super) fn overall(
    statuses: impl IntoIterator<Item = Status>,
    names_screens: bool,
) -> Option<Status> {
    use Status::*;
    /// The first of these that it has on any screen is its status.
    const PRECEDENCE: [Status; 6] =
        [Ambiguous, Unexpected, Matched, Undecidable, Absent, Unmatched];
    let statuses = statuses.into_iter();
    if names_screens {
        return statuses.max();
    }
    statuses.min_by_key(|status| PRECEDENCE.iter().position(|other| other == status))
}
