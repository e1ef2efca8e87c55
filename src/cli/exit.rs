//! Exit codes, on which users' scripts depend.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    Success = 0,
    Failure = 1,
    Unmatched = 2,
    Ambiguous = 3,
    InvalidCatalog = 4,
    NeedsReview = 5,
}
