//! What `suggest` prints.

use std::borrow::Cow;

use serde::Serialize;

use super::{ElementView, ReportedId};

#[derive(Serialize)]
pub(crate) struct SuggestReport {
    pub dialect: &'static str,
    pub audit: AuditView,
    pub suggestions: Vec<SuggestionView>,
}

#[derive(Serialize)]
pub(crate) struct AuditView {
    pub element_count: usize,
    pub a_count: usize,
    pub b_count: usize,
    pub c_count: usize,
    /// Of A and B together, from 0 to 1.
    pub stable_share: f64,
    pub missing_id_count: usize,
    pub unusable_id_count: usize,
    pub unrevealed_id_count: usize,
    pub duplicate_ids: Vec<DuplicateId>,
}

#[derive(Serialize)]
pub(crate) struct DuplicateId {
    pub automation_id: ReportedId,
    pub count: usize,
}

#[derive(Serialize)]
pub(crate) struct SuggestionView {
    #[serde(flatten)]
    pub element: ElementView,
    pub readiness: &'static str,
    /// These three are null for readiness C.
    pub selector_id: Option<String>,
    pub id_source: Option<&'static str>,
    pub query: Option<String>,
    pub roles: Vec<RoleView>,
    pub gates: [GateView; 4],
    /// For readiness C, what would help.
    pub advice: Option<&'static str>,
}

#[derive(Serialize)]
pub(crate) struct RoleView {
    pub attribute: &'static str,
    pub role: &'static str,
}

#[derive(Serialize)]
pub(crate) struct GateView {
    pub gate: &'static str,
    pub passed: bool,
    pub reason: Cow<'static, str>,
}
