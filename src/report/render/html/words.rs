//! The small parts of the page that put a state or a user's string into words.

use maud::{Markup, html};

use crate::files::SourceLine;
use crate::report::render::escape::visible;
use crate::report::{MarkKind, SelectorReport, Standing, Status, Warning};

/// What the page colours and filters by, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Group {
    Failing,
    Review,
    Accepted,
    #[strum(serialize = "not-seen")]
    NotSeen,
    Warned,
    Holding,
}

impl Group {
    pub(super) const ALL: [Self; 6] =
        [Self::Failing, Self::Review, Self::Accepted, Self::NotSeen, Self::Warned, Self::Holding];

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
            Standing::Waived | Standing::Known | Standing::NotSeen => Self::Accepted,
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
            Self::Accepted => "Waived or known",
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
            Self::Accepted => "–",
            Self::NotSeen => "",
            Self::Warned => "!",
            Self::Holding => "✓",
        };
        html! { span class={ "sign " (self.class()) } aria-hidden="true" { (sign) } }
    }
}

pub(super) fn mark_class(kind: MarkKind) -> &'static str {
    match kind {
        MarkKind::Match => "match",
        MarkKind::Rival => "rival",
        MarkKind::NearMiss => "near",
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

/// A file and its line, of which the folders are the least prominent part.
pub(super) fn place(place: &SourceLine) -> Markup {
    let written = place.to_string();
    let name = file_name(&written);
    html! {
        span.place title=(visible(&written)) {
            (visible(written.strip_suffix(name).unwrap_or_default())) wbr; b { (visible(name)) }
        }
    }
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// For `copy.js`, which copies the text of the element before it.
pub(super) fn copy_button(label: &str) -> Markup {
    html! { button.copy type="button" aria-label=(label) {} }
}
