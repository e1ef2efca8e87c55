//! One selector's failure in full, for a terminal, in the manner of a compiler.
//!
//! The line shown is the masked query and never the catalog's own, so no column is given.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::escape;
use super::outline::describe;
use super::words::status_on;
use crate::report::{Diagnosis, SelectorReport, Standing};

pub(crate) const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const NOTE: Style = AnsiColor::BrightGreen.on_default().bold();
const FRAME: Style = AnsiColor::BrightBlue.on_default().bold();
const BOLD: Style = Style::new().bold();

/// Of a long path's steps, the last few say where it went wrong.
const MOST_STEPS: usize = 4;

/// Without a `catalog`, the query is shown on its own.
pub(crate) fn in_full(selector: &SelectorReport, catalog: Option<&str>) -> String {
    let (style, label) = severity(selector);
    let cause = match &selector.diagnosis {
        Some(_) if selector.not_seen => "[not-seen]".to_owned(),
        Some(diagnosis) => format!("[{}]", diagnosis.cause),
        None => String::new(),
    };
    let title = title(selector);
    let title = escape::terminal(&title);
    let mut out = format!("{style}{label}{cause}{style:#}{BOLD}: {title}{BOLD:#}\n");

    let place = catalog.map(|catalog| selector.place(catalog));
    let line = place.as_ref().and_then(|place| place.line);
    let number = line.map(|line| line.to_string()).unwrap_or_default();
    let margin = " ".repeat(number.len());
    let bar = format!("{margin} {FRAME}|{FRAME:#}");
    if let Some(place) = &place {
        out += &format!("{margin}{FRAME}-->{FRAME:#} {}\n", escape::terminal(&place.to_string()));
    }
    out +=
        &format!("{bar}\n{FRAME}{number} |{FRAME:#} {}\n{bar}", escape::terminal(&selector.query));
    if let Some(Diagnosis { culprit: Some(culprit), candidates, .. }) = &selector.diagnosis {
        let before: String = selector.query.chars().take(culprit.offset).collect();
        let indent = escape::terminal(&before).width();
        let width = escape::terminal(&culprit.condition).width();
        let remark = if culprit.is_difference {
            "the near miss differs in this"
        } else if candidates.is_empty() {
            "nothing passes this"
        } else {
            "several pass this"
        };
        out += &format!(" {}{style}{} {remark}{style:#}", " ".repeat(indent), "^".repeat(width));
    }
    out.push('\n');
    for Note { label, lines } in notes(selector) {
        let next_line = format!("\n{margin}{}", " ".repeat(label.len() + " = : ".len()));
        let lines: Vec<_> = lines.iter().map(|line| escape::terminal(line)).collect();
        let text = lines.join(&next_line);
        out += &format!("{margin} {FRAME}={FRAME:#} {BOLD}{label}{BOLD:#}: {text}\n");
    }
    out + "\n"
}

pub(super) fn severity(selector: &SelectorReport) -> (Style, &'static str) {
    match selector.standing {
        Standing::Known => (NOTE, "known"),
        Standing::NotSeen => (NOTE, "note"),
        Standing::Waived => (NOTE, "waived"),
        Standing::Passes | Standing::NeedsReview => (WARNING, "warning"),
        Standing::TooMany | Standing::TooFew => (ERROR, "error"),
    }
}

fn title(selector: &SelectorReport) -> String {
    let id = &selector.selector_id;
    match &selector.diagnosis {
        Some(Diagnosis { summary, .. }) if selector.not_seen => {
            format!("{id} is not seen: {summary}")
        }
        Some(Diagnosis { summary, dump, .. }) => {
            format!("{id} is {}: {summary}", status_on(selector, dump.as_deref()))
        }
        None if selector.standing.blocks() => {
            let codes: Vec<&str> = selector.denied.iter().map(|code| code.name()).collect();
            format!("{id} has a denied warning: {}", codes.join(", "))
        }
        None => format!("{id} holds, with a warning"),
    }
}

/// What stands under the query, as in `= help: ...`.
struct Note {
    label: &'static str,
    lines: Vec<String>,
}

fn note(label: &'static str, line: impl Into<String>) -> Note {
    Note { label, lines: vec![line.into()] }
}

fn notes(selector: &SelectorReport) -> Vec<Note> {
    let mut notes = Vec::new();
    if let Some(using) = &selector.using {
        notes.push(note("using", using));
    }
    // The arrow above points at the first source of a selector that has no line in the catalog.
    let is_shown_above = selector.catalog_line == 0 && selector.sources.len() == 1;
    if !selector.sources.is_empty() && !is_shown_above {
        notes.push(note("source", selector.sources.join(", ")));
    }
    if let Some(line) = selector.declared_at() {
        notes.push(note("declared", line));
    }
    if let Some(diagnosis) = &selector.diagnosis {
        add_diagnosis_notes(diagnosis, &mut notes);
    }
    for warning in &selector.warnings {
        let label = if selector.is_denied(warning) { "denied" } else { "warning" };
        notes.push(note(label, warning.to_string()));
    }
    notes
}

fn add_diagnosis_notes(diagnosis: &Diagnosis, notes: &mut Vec<Note>) {
    if diagnosis.steps.len() > 1 {
        let skipped = diagnosis.steps.len().saturating_sub(MOST_STEPS);
        let mut lines = if skipped > 0 { vec![format!("... {skipped} earlier")] } else { vec![] };
        for step in &diagnosis.steps[skipped..] {
            lines.push(format!("{} after {}", step.survivors, step.step));
        }
        notes.push(Note { label: "steps", lines });
    }
    for (index, near) in diagnosis.near_misses.iter().enumerate() {
        let mut near_miss = note("near miss", describe(&near.element));
        if index > 0 || !diagnosis.summary_has_first_near_miss {
            near_miss.lines.push(near.difference.clone());
        }
        notes.push(near_miss);
    }
    for candidate in &diagnosis.candidates {
        let mut one_match = note("match", describe(&candidate.element));
        if let Some(selector) = &candidate.selector {
            one_match.lines.push(format!("alone with {selector}"));
        }
        notes.push(one_match);
    }
    notes.extend(diagnosis.help.iter().map(|help| note("help", help)));
}
