//! What `repair` prints. Every query in it is masked.

use serde::Serialize;

use super::ElementView;

#[derive(Serialize)]
pub(crate) struct RepairReport {
    /// Empty if there is no catalog file.
    pub catalog: String,
    pub sure_count: usize,
    pub review_count: usize,
    pub written_count: usize,
    pub repairs: Vec<RepairView>,
    pub only_in_old: Vec<String>,
    pub only_in_new: Vec<String>,
}

#[derive(Default, Serialize)]
pub(crate) struct RepairView {
    pub selector_id: String,
    /// `sure` or `review`.
    pub verdict: &'static str,
    /// Its status on `dump`, `drifted`, or its state in the app's source.
    pub problem: &'static str,
    /// Empty if the app's source shows the problem.
    pub dump: String,
    /// Where the app's source shows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub app_source: Option<String>,
    /// The paths of what it found, and of their partners or best guesses.
    pub from: Vec<String>,
    pub to: Vec<String>,
    pub catalog_line: usize,
    pub sources: Vec<String>,
    pub dialect: &'static str,
    pub before: QueryView,
    /// Only if it is sure.
    pub after: Option<QueryView>,
    pub written: bool,
    /// The lines of the literals that `--write-code` edits for it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub code_edits: Vec<String>,
    /// The lines that still have the old value after that, and that someone should look at.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_in_code: Vec<String>,
    /// Why `--write-code` leaves a sure repair to the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub declined: Option<ReasonView>,
    /// Only under review.
    pub reason: Option<ReasonView>,
    pub candidates: Vec<RepairCandidate>,
}

#[derive(Default, Serialize)]
pub(crate) struct QueryView {
    pub query: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub using: Option<&'static str>,
}

#[derive(Serialize)]
pub(crate) struct ReasonView {
    pub code: &'static str,
    pub message: String,
}

#[derive(Serialize)]
pub(crate) struct RepairCandidate {
    pub element: ElementView,
    pub after: Option<QueryView>,
}
