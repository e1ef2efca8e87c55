//! Why a selector fails, in words that hold no visible text.

use serde::{Deserialize, Serialize};

use super::{Code, ElementView, Status};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Diagnosis {
    /// A stable word for the likeliest cause, such as `renamed`.
    pub cause: String,
    pub summary: String,
    #[serde(skip)]
    pub summary_has_first_near_miss: bool,
    /// The status that is explained: that on `dump`, which may be worse than the overall one.
    pub status: Status,
    /// Only in a report on several dumps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dump: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<StepCount>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub culprit: Option<Culprit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub near_misses: Vec<NearMiss>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Candidate>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub help: Vec<String>,
    /// The code of the run's warning that says, once, what this failure shares with others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<Code>,
}

impl Diagnosis {
    pub(crate) fn new(cause: &str, summary: impl Into<String>) -> Self {
        Self { cause: cause.into(), summary: summary.into(), ..Self::default() }
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help.push(help.into());
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StepCount {
    pub step: String,
    pub survivors: usize,
}

/// The part of a query at which it goes wrong.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Culprit {
    pub condition: String,
    /// Where `condition` starts in the selector's `query`, in Unicode scalar values.
    pub offset: usize,
    /// Other elements may pass it, and the likeliest near miss does not.
    #[serde(skip)]
    pub is_difference: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct NearMiss {
    pub cause: String,
    pub difference: String,
    pub element: ElementView,
}

/// One of several matches where one was expected.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Candidate {
    pub element: ElementView,
    /// A selector that finds only this element, where one passes the gates.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
}
