//! An element, as much of it as may be shown.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::privacy::{Disclosed, Identifier};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ElementView {
    pub path: String,
    pub control_type: String,
    pub automation_id: ReportedId,
    pub class_name: ReportedId,
    pub framework_id: ReportedId,
    pub has_name: bool,
    pub name_length: usize,
    /// Only in a report on several dumps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dump: Option<String>,
}

/// An id or a class name in a report. One that is read from a saved report passed another run's
/// gate, so there is no way back from this to [`Disclosed`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct ReportedId(String);

/// What `tree` prints.
#[derive(Serialize)]
pub(crate) struct Outline {
    pub elements: Vec<ElementView>,
}

impl ReportedId {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// `None` if it is empty or hidden.
    pub(crate) fn identifier(&self) -> Option<Identifier<'_>> {
        if self.0.is_empty() || Disclosed::hidden_length(&self.0).is_some() {
            return None;
        }
        Some(Identifier::new(&self.0))
    }
}

impl fmt::Display for ReportedId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<Disclosed> for ReportedId {
    fn from(disclosed: Disclosed) -> Self {
        Self(disclosed.into_string())
    }
}
