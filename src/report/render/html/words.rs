//! The small parts of the page that put a state or a user's string into words.

use maud::{Markup, html};

use crate::report::render::escape::visible;
use crate::report::{MarkKind, SelectorReport, Standing, Status, Warning};

/// What the page sorts and filters by, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    Failing,
    Review,
    Accepted,
    Warned,
    Holding,
}

impl Group {
    pub(super) const ALL: [Self; 5] =
        [Self::Failing, Self::Review, Self::Accepted, Self::Warned, Self::Holding];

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
            Standing::Waived | Standing::Known => Self::Accepted,
            Standing::Passes => Self::Holding,
        }
    }

    /// Its CSS class, its label, and the sign that tells it apart without colour.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Failing => ("failing", "Failing", "✕"),
            Self::Review => ("review", "To review", "?"),
            Self::Accepted => ("accepted", "Waived or known", "–"),
            Self::Warned => ("warned", "With warnings", "!"),
            Self::Holding => ("holding", "Holding", "✓"),
        }
    }

    pub(super) fn class(self) -> &'static str {
        self.words().0
    }

    pub(super) fn label(self) -> &'static str {
        self.words().1
    }

    pub(super) fn sign(self) -> Markup {
        html! { span class={ "sign " (self.class()) } aria-hidden="true" { (self.words().2) } }
    }
}

/// Its CSS class and its label.
pub(super) fn mark_words(kind: MarkKind) -> (&'static str, &'static str) {
    match kind {
        MarkKind::Match => ("match", "match"),
        MarkKind::Rival => ("rival", "one of too many"),
        MarkKind::NearMiss => ("near", "near miss"),
    }
}

/// A sentence of the report, whose backticks enclose code.
pub(super) fn prose(sentence: &str) -> Markup {
    let sentence = visible(sentence);
    if sentence.matches('`').count() % 2 == 1 {
        return html! { (sentence) };
    }
    html! {
        @for (index, part) in sentence.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

/// A warning, with its code set apart.
pub(super) fn warning(warning: &Warning) -> Markup {
    html! { span.tag { (warning.code) } " " (prose(&warning.message)) }
}
