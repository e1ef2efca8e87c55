//! An element, as much of it as may be shown.

use serde::{Deserialize, Serialize};

use crate::privacy::Disclosed;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ElementView {
    pub path: String,
    pub control_type: String,
    pub automation_id: Disclosed,
    pub class_name: Disclosed,
    pub framework_id: Disclosed,
    pub has_name: bool,
    pub name_length: usize,
    /// Only in a report on several dumps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dump: Option<String>,
}

/// What `tree` prints.
#[derive(Serialize)]
pub(crate) struct Outline {
    pub elements: Vec<ElementView>,
}
