//! What `diff` prints.

use serde::Serialize;

use super::ElementView;

/// Of two dumps, or of two folders of them.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Compared<T> {
    Dumps(T),
    Folders { screens: Vec<ComparedScreen<T>>, only_in_old: Vec<String>, only_in_new: Vec<String> },
}

#[derive(Serialize)]
pub(crate) struct ComparedScreen<T> {
    pub old_dump: String,
    pub new_dump: String,
    #[serde(flatten)]
    pub outcome: T,
}

/// The fate of every element, for scripts.
#[derive(Serialize)]
pub(crate) struct DiffListing {
    pub elements: Vec<PairView>,
    pub added: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct PairView {
    pub from: String,
    pub to: Option<String>,
    pub verdict: &'static str,
    pub confidence: f64,
    pub reasons: Vec<&'static str>,
    /// For an element under review, the runners-up.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<String>,
}

/// The changes alone, for people.
#[derive(Default)]
pub(crate) struct DiffSummary {
    pub same_count: usize,
    pub review_count: usize,
    pub removed_count: usize,
    pub added_count: usize,
    /// If so, there are no sections.
    pub are_unrelated: bool,
    pub sections: Vec<ChangeSection>,
}

pub(crate) struct ChangeSection {
    pub title: &'static str,
    pub changes: Vec<ChangeView>,
    /// How many more there are.
    pub unlisted: usize,
}

pub(crate) struct ChangeView {
    pub from: Option<ElementView>,
    pub to: Option<ElementView>,
    pub descendants: usize,
    /// Only where the answer is not sure.
    pub doubt: Option<DoubtView>,
}

pub(crate) struct DoubtView {
    pub confidence: f64,
    pub reasons: Vec<&'static str>,
}
