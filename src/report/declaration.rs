//! What the app's source says of a selector.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Declaration {
    pub state: DeclarationState,
    /// The app's `file:line`, or its file alone where a control has left it.
    pub source: Option<String>,
    /// Whether the selector fails for this state. A dump that shows the element overrules it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_fault: bool,
    /// The id of the control that is, or is likely to be, the one that had the old id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub new_id: Option<String>,
}

/// From the best to the worst.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum DeclarationState {
    Declared,
    Unknown,
    Missing,
    /// Only the name of an element whose AutomationId is something else.
    Overridden,
}

impl DeclarationState {
    pub(crate) fn is_fault(self) -> bool {
        self >= Self::Missing
    }

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// As in `declared, Checkout.xaml:12`.
impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.source {
            Some(source) => write!(f, "{}, {source}", self.state),
            None => self.state.fmt(f),
        }
    }
}
