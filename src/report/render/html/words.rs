//! The small parts of the page that show a user's string.

use maud::{Markup, html};

use crate::files::SourceLine;
use crate::report::render::escape::visible;
use crate::report::{MarkKind, Warning};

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
