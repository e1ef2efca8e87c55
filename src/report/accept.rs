//! What `accept` changed.

use super::{DeclarationState, Status};

#[derive(Default)]
pub(crate) struct AcceptReport {
    pub folder: String,
    /// Whether there was no baseline before.
    pub is_first: bool,
    /// Whether any of its files changed.
    pub has_changed: bool,
    /// Whether screens that stay as they are have gained answers to tests of text.
    pub has_late_answers: bool,
    pub screen_count: usize,
    pub selector_count: usize,
    pub guarded_count: usize,
    pub screen_changes: Vec<ScreenChange>,
    pub status_changes: Vec<StatusChange<Status>>,
    /// What the app's source says that it did not before.
    pub source_changes: Vec<StatusChange<DeclarationState>>,
    pub removed_selectors: Vec<String>,
    /// The selectors that hold, and that no stored screen can decide.
    pub need_raw_dumps: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ScreenChange {
    Added(String),
    Updated { name: String, was: String },
    Removed(String),
}

pub(crate) struct StatusChange<S> {
    pub id: String,
    /// `None` for a selector that is new, or that asks something else now.
    pub was: Option<S>,
    pub is: S,
}
