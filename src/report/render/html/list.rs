//! The list of selectors: what is broken, what is guarded, and what to capture next.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::Page;
use super::parts::{Entry, Part};
use super::words::{place, prose};
use crate::files::SourceLine;
use crate::report::Diagnosis;
use crate::report::render::escape::visible;
use crate::report::render::words::some_of;

/// In letters. A longer id wraps.
const WIDEST_ID: usize = 36;

impl Page<'_> {
    pub(super) fn list(&self) -> Markup {
        let split = self.entries.partition_point(|entry| entry.part.precedes_overview());
        html! {
            section #selectors aria-label="Selectors" {
                (self.toolbar())
                (self.parts(&self.entries[..split]))
                div #whole-run {
                    @if !self.run_warnings_lead() { (self.run_warnings()) }
                    (self.changes())
                    (self.coverage())
                }
                (self.parts(&self.entries[split..]))
            }
        }
    }

    /// `history.js` restores its controls, so the browser must not.
    fn toolbar(&self) -> Markup {
        html! {
            div.toolbar {
                fieldset #groups disabled {
                    legend.unseen { "Show" }
                    label {
                        input type="radio" name="group" value="" autocomplete="off" checked;
                        "All " b { (self.entries.len()) }
                    }
                    @for (group, count) in self.groups() {
                        label {
                            input type="radio" name="group" value=(group.class()) autocomplete="off";
                            (group.sign()) (group.label()) " " b { (count) }
                        }
                    }
                }
                input #search type="search" hidden autocomplete="off" aria-label="Search selectors"
                    aria-keyshortcuts="/" placeholder="Search  ( / )";
            }
            p #shown role="status" {}
        }
    }

    fn parts(&self, entries: &[Entry]) -> Markup {
        html! {
            @for alike in entries.chunk_by(|a, b| a.part == b.part) { (self.part(alike[0].part, alike)) }
        }
    }

    fn part(&self, part: Part, entries: &[Entry]) -> Markup {
        let shared = shared_diagnosis(part, entries);
        html! {
            section.part id=(part) {
                h2 { (part.heading()) " " span.count { (entries.len()) } }
                (preface(part, entries, shared))
                div.entries {
                    @for fold in entries.chunk_by(|a, b| a.fold == b.fold) {
                        @match &fold[0].fold {
                            Some(file) => (self.fold(file, fold, shared)),
                            None => (self.rows(fold, shared)),
                        }
                    }
                }
            }
        }
    }

    fn fold(&self, file: &str, entries: &[Entry], shared: Option<&str>) -> Markup {
        let ids: Vec<&str> = entries.iter().map(|one| one.selector.selector_id.as_str()).collect();
        html! {
            details.fold id={ "fold-" (entries[0].number) } {
                summary {
                    span.count { (entries.len()) } " "
                    (place(&SourceLine { file: file.into(), line: None })) " "
                    span.preview { (visible(&some_of(&ids))) }
                }
                (self.rows(entries, shared))
            }
        }
    }

    fn rows(&self, entries: &[Entry], shared: Option<&str>) -> Markup {
        let lengths = entries.iter().map(|entry| entry.selector.selector_id.chars().count());
        html! {
            div.rows style={ "--id:" (lengths.max().unwrap_or_default().min(WIDEST_ID)) } {
                @for entry in entries { (self.entry(entry, shared)) "\n" }
            }
        }
    }
}

/// Of selectors that are not seen, the commonest diagnosis. It is said once, above them.
fn shared_diagnosis<'a>(part: Part, entries: &[Entry<'a>]) -> Option<&'a str> {
    if !matches!(part, Part::NoLongerSeen | Part::NeverSeen) {
        return None;
    }
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for diagnosis in entries.iter().filter_map(|entry| entry.selector.diagnosis.as_ref()) {
        *counts.entry(&diagnosis.summary).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(summary, _)| summary)
}

/// What the entries of a part have in common, and what to do about it.
fn preface(part: Part, entries: &[Entry], shared: Option<&str>) -> Markup {
    let blocks = entries.iter().any(|entry| entry.selector.standing.blocks());
    let advice = match part {
        Part::KnownFaults => "They failed in the baseline too, so they fail no strict run.",
        Part::NoLongerSeen if blocks => "They held in the baseline, and now fail a strict run.",
        Part::NoLongerSeen => "They held in the baseline, where this run does not look.",
        Part::NeverSeen if blocks => {
            "Capture the screens of these files next, from the top. \
             They fail a strict run until then, or until `accept` makes a gate of what is seen."
        }
        Part::NeverSeen => "Capture the screens of these files next, from the top.",
        Part::OnlyDeclared => "No dump shows them. The app has their ids, so they pass.",
        Part::SourceCannotTell => "They fail nothing, and only a dump can guard them.",
        _ => return html! {},
    };
    let mut sharing: Vec<&Diagnosis> =
        entries.iter().filter_map(|entry| entry.selector.diagnosis.as_ref()).collect();
    sharing.retain(|diagnosis| shared == Some(&diagnosis.summary));
    html! {
        p.preface {
            (prose(advice))
            @if let Some(Diagnosis { summary, help, .. }) = sharing.first() {
                br;
                @if sharing.len() == entries.len() { "For each, " } @else { "For " (sharing.len()) " of them, " }
                (prose(summary)) "."
                @for line in help { br; span.tag.help { "help" } " " (prose(line)) }
            }
        }
    }
}
