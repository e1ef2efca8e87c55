//! The groups by which the page colours and filters selectors.

use maud::{Markup, html};

use crate::report::{SelectorReport, Standing, Status};

/// The worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Group {
    Failing,
    Review,
    Excused,
    #[strum(serialize = "not-seen")]
    NotSeen,
    Warned,
    Holding,
}

impl Group {
    pub(super) const ALL: [Self; 6] =
        [Self::Failing, Self::Review, Self::Excused, Self::NotSeen, Self::Warned, Self::Holding];

    pub(super) fn of(selector: &SelectorReport) -> Self {
        match Self::of_standing(selector.standing) {
            Self::Holding if !selector.warnings.is_empty() => Self::Warned,
            group => group,
        }
    }

    pub(super) fn of_status(status: Status) -> Self {
        Self::of_standing(Standing::of(status))
    }

    fn of_standing(standing: Standing) -> Self {
        match standing {
            Standing::TooFew | Standing::TooMany => Self::Failing,
            Standing::NeedsReview => Self::Review,
            Standing::Waived | Standing::Known | Standing::NotSeen => Self::Excused,
            Standing::Passes => Self::Holding,
        }
    }

    pub(super) fn class(self) -> &'static str {
        self.into()
    }

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Failing => "Failing",
            Self::Review => "To review",
            Self::Excused => "Waived or known",
            Self::NotSeen => "Not seen",
            Self::Warned => "With warnings",
            Self::Holding => "Holding",
        }
    }

    /// What tells it apart without colour.
    pub(super) fn sign(self) -> Markup {
        let sign = match self {
            Self::Failing => "✕",
            Self::Review => "?",
            Self::Excused => "–",
            Self::NotSeen => "",
            Self::Warned => "!",
            Self::Holding => "✓",
        };
        html! { span class={ "sign " (self.class()) } aria-hidden="true" { (sign) } }
    }
}
