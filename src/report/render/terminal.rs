//! Diagnostics for stderr, in the manner of a compiler. Colour is stripped later where unwanted.
//!
//! The line shown is the masked query and never the catalog's own, so no column is given.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::escape;
use super::outline::describe;
use crate::report::{Code, Comparison, Diagnosis, Report, SelectorReport, Standing};

pub(crate) const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const NOTE: Style = AnsiColor::BrightGreen.on_default().bold();
const FRAME: Style = AnsiColor::BrightBlue.on_default().bold();
const BOLD: Style = Style::new().bold();

/// Of a long path's steps, the last few say where it went wrong.
const MOST_STEPS: usize = 4;

/// The line with which a check ends on stdout.
pub(crate) fn summary(report: &Report) -> String {
    let Report { catalog_size, matched_count, unmatched_count, ambiguous_count, .. } = report;
    format!(
        "N14 selector report generated: catalog={catalog_size} matched={matched_count} \
         unmatched={unmatched_count} ambiguous={ambiguous_count}"
    )
}

/// What fails a strict run, as in `: 2 unmatched, 1 undecidable`.
pub(crate) fn tally(report: &Report) -> String {
    let mut labels = Vec::new();
    for selector in report.selectors.iter().filter(|selector| selector.standing.blocks()) {
        let status = selector.worst_status();
        labels.push(if status.holds() { "with a denied warning" } else { status.name() });
    }
    if labels.is_empty() { String::new() } else { format!(": {}", counts_of(&labels)) }
}

/// As in `warning: message`.
pub(crate) fn line(style: Style, label: &str, message: &str) -> String {
    format!("{style}{label}{style:#}: {}\n", escape::terminal(message))
}

/// Failures in full, then a line for each that is known, waived or shares its cause with others.
pub(crate) fn diagnostics(report: &Report) -> String {
    let mut out = String::new();
    if let Some(Comparison { newly_broken, fixed, .. }) = &report.baseline {
        let known = report.known_count;
        let counts =
            format!("{} newly broken, {} fixed, {known} known", newly_broken.len(), fixed.len());
        out += &line(NOTE, "baseline", &counts);
        out.extend(fixed.iter().map(|id| line(NOTE, "fixed", id)));
    }
    let mut brief = String::new();
    let mut codes_on_passing = Vec::new();
    for selector in &report.selectors {
        if needs_full_account(selector) {
            out += &in_full(selector, Some(report.catalog_name()));
        } else if selector.standing == Standing::Passes {
            codes_on_passing.extend(selector.warnings.iter().map(|warning| warning.code.name()));
        } else {
            brief += &in_brief(selector, report.catalog_name());
        }
    }
    out += &brief;
    for warning in &report.warnings {
        out += &line(WARNING, "warning", &warning.to_string());
    }
    if !codes_on_passing.is_empty() {
        let counts = counts_of(&codes_on_passing);
        let note = format!("warnings on selectors that hold: {counts}; the reports list them");
        out += &line(NOTE, "note", &note);
    }
    out
}

fn needs_full_account(selector: &SelectorReport) -> bool {
    let shares_its_cause = selector.diagnosis.as_ref().is_some_and(|found| found.group.is_some());
    let mut codes = selector.warnings.iter().map(|warning| warning.code);
    (selector.standing.blocks() && !shares_its_cause)
        || codes.any(|code| matches!(code, Code::WaiverExpired | Code::WaiverNeedless))
}

fn in_brief(selector: &SelectorReport, catalog: &str) -> String {
    let (style, label) = severity(selector);
    let SelectorReport { selector_id, catalog_line, query, .. } = selector;
    let status = selector.worst_status().name();
    line(style, label, &format!("{selector_id} is {status}: {catalog}:{catalog_line}: {query}"))
}

/// Without a `catalog`, the query is shown on its own.
pub(crate) fn in_full(selector: &SelectorReport, catalog: Option<&str>) -> String {
    let (style, label) = severity(selector);
    let cause =
        selector.diagnosis.as_ref().map(|found| format!("[{}]", found.cause)).unwrap_or_default();
    let title = title(selector);
    let title = escape::terminal(&title);
    let mut out = format!("{style}{label}{cause}{style:#}{BOLD}: {title}{BOLD:#}\n");

    let number = catalog.map(|_| selector.catalog_line.to_string()).unwrap_or_default();
    let margin = " ".repeat(number.len());
    let bar = format!("{margin} {FRAME}|{FRAME:#}");
    if let Some(catalog) = catalog {
        out += &format!("{margin}{FRAME}-->{FRAME:#} {}:{number}\n", escape::terminal(catalog));
    }
    out +=
        &format!("{bar}\n{FRAME}{number} |{FRAME:#} {}\n{bar}", escape::terminal(&selector.query));
    if let Some(Diagnosis { culprit: Some(culprit), candidates, .. }) = &selector.diagnosis {
        let before: String = selector.query.chars().take(culprit.offset).collect();
        let indent = escape::terminal(&before).width();
        let width = escape::terminal(&culprit.condition).width();
        let remark =
            if candidates.is_empty() { "nothing passes this" } else { "several pass this" };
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

fn severity(selector: &SelectorReport) -> (Style, &'static str) {
    match selector.standing {
        Standing::Known => (NOTE, "known"),
        Standing::Waived => (NOTE, "waived"),
        Standing::Passes | Standing::NeedsReview => (WARNING, "warning"),
        Standing::TooMany | Standing::TooFew => (ERROR, "error"),
    }
}

fn title(selector: &SelectorReport) -> String {
    let id = &selector.selector_id;
    match &selector.diagnosis {
        Some(Diagnosis { status, summary, dump, .. }) => {
            let screens = selector.screens.as_deref().unwrap_or_default();
            let is_everywhere =
                screens.len() > 1 && screens.iter().all(|screen| screen.status == *status);
            let on = match dump {
                Some(dump) if is_everywhere => {
                    format!(" on all {} screens, such as {dump}", screens.len())
                }
                Some(dump) => format!(" on {dump}"),
                None => String::new(),
            };
            format!("{id} is {status}{on}: {summary}")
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
    if !selector.sources.is_empty() {
        notes.push(note("source", selector.sources.join(", ")));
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

/// As in `3 positional, 1 text-dependent`.
fn counts_of(labels: &[&str]) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for label in labels {
        *counts.entry(label).or_default() += 1;
    }
    counts.iter().map(|(label, count)| format!("{count} {label}")).collect::<Vec<_>>().join(", ")
}
