//! What a check says of a selector, and what that means for a strict run.

use serde::{Deserialize, Serialize};

/// From the best to the worst, which is also the order of the exit codes.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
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
pub(crate) enum Status {
    Absent,
    Matched,
    #[default]
    Undecidable,
    Unexpected,
    Ambiguous,
    Unmatched,
}

impl Status {
    pub(crate) fn holds(self) -> bool {
        self <= Self::Matched
    }

    pub(crate) fn finds_too_many(self) -> bool {
        matches!(self, Self::Ambiguous | Self::Unexpected)
    }

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// A status, once waivers, the baseline and denied warnings have had their say.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Standing {
    #[default]
    Passes,
    /// It fails, and the catalog accepts that for now.
    Waived,
    /// It fails, and no worse than in the baseline.
    Known,
    /// It held in the baseline, and this run is not meant to show where.
    NotSeen,
    NeedsReview,
    TooMany,
    TooFew,
}

impl Standing {
    pub(crate) fn of(status: Status) -> Self {
        match status {
            Status::Absent | Status::Matched => Self::Passes,
            Status::Undecidable => Self::NeedsReview,
            Status::Unexpected | Status::Ambiguous => Self::TooMany,
            Status::Unmatched => Self::TooFew,
        }
    }

    /// Whether a strict run fails because of it.
    pub(crate) fn blocks(self) -> bool {
        self >= Self::NeedsReview
    }
}
