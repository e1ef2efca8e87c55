//! Diagnostics for stderr, in the manner of a compiler. Colour is stripped later where unwanted.
//!
//! The line shown is the masked query and never the catalog's own, so no column is given.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::escape;
use super::outline::describe;
use crate::report::{Code, Diagnosis, Report, SelectorReport, Standing};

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
    let blocking = report.selectors.iter().filter(|selector| selector.standing.blocks());
    let label = |selector: &SelectorReport| match selector.worst_status() {
        status if status.holds() => "with a denied warning",
        status => status.name(),
    };
    counted(blocking.map(label)).map(|counts| format!(": {counts}")).unwrap_or_default()
}

/// As in `warning: message`.
pub(crate) fn line(style: Style, label: &str, message: &str) -> String {
    format!("{style}{label}{style:#}: {}\n", escape::terminal(message))
}

/// Failures in full, then a line for each that is known, waived or shares its cause with others.
pub(crate) fn diagnostics(report: &Report) -> String {
    let is_grouped = |s: &SelectorReport| s.diagnosis.as_ref().is_some_and(|d| d.group.is_some());
    let has_waiver_warning = |s: &SelectorReport| {
        s.warnings.iter().any(|w| matches!(w.code, Code::WaiverExpired | Code::WaiverNeedless))
    };
    let (passing, failing): (Vec<_>, Vec<_>) = report
        .selectors
        .iter()
        .partition(|s| s.standing == Standing::Passes && !has_waiver_warning(s));
    let (loud, quiet): (Vec<_>, Vec<_>) = failing
        .into_iter()
        .partition(|s| has_waiver_warning(s) || (s.standing.blocks() && !is_grouped(s)));

    let mut out = String::new();
    if let Some(comparison) = &report.baseline {
        let (broken, fixed, known) =
            (comparison.newly_broken.len(), comparison.fixed.len(), report.known_count);
        out += &line(
            NOTE,
            "baseline",
            &format!("{broken} newly broken, {fixed} fixed, {known} known"),
        );
        out.extend(comparison.fixed.iter().map(|id| line(NOTE, "fixed", id)));
    }
    out.extend(loud.into_iter().map(|selector| in_full(selector, Some(report.catalog_name()))));
    out.extend(quiet.into_iter().map(|selector| in_brief(selector, report.catalog_name())));
    out.extend(
        report.warnings.iter().map(|warning| line(WARNING, "warning", &warning.to_string())),
    );
    let warnings = passing.iter().flat_map(|selector| &selector.warnings);
    if let Some(tally) = counted(warnings.map(|warning| warning.code.name())) {
        out += &line(
            NOTE,
            "note",
            &format!("warnings on selectors that hold: {tally}; the reports list them"),
        );
    }
    out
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
    let mut out = format!(
        "{style}{label}{cause}{style:#}{BOLD}: {}{BOLD:#}\n",
        escape::terminal(&title(selector))
    );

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
        let [indent, width] =
            [&before, &culprit.condition].map(|part| escape::terminal(part).width());
        let remark =
            if candidates.is_empty() { "nothing passes this" } else { "several pass this" };
        out += &format!(" {}{style}{} {remark}{style:#}", " ".repeat(indent), "^".repeat(width));
    }
    out.push('\n');
    for (label, lines) in notes(selector) {
        let next_line = format!("\n{margin}{}", " ".repeat(label.len() + " = : ".len()));
        let lines: Vec<_> = lines.iter().map(|line| escape::terminal(line)).collect();
        out += &format!(
            "{margin} {FRAME}={FRAME:#} {BOLD}{label}{BOLD:#}: {}\n",
            lines.join(&next_line)
        );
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
            format!("{id} is {}{on}: {summary}", status.name())
        }
        None if selector.standing.blocks() => {
            let codes: Vec<&str> = selector.denied.iter().map(|code| code.name()).collect();
            format!("{id} has a denied warning: {}", codes.join(", "))
        }
        None => format!("{id} holds, with a warning"),
    }
}

/// A label and its lines.
type Note = (&'static str, Vec<String>);

fn notes(selector: &SelectorReport) -> Vec<Note> {
    let mut notes: Vec<Note> =
        selector.using.iter().map(|using| ("using", vec![using.clone()])).collect();
    notes.extend(
        (!selector.sources.is_empty()).then(|| ("source", vec![selector.sources.join(", ")])),
    );
    notes.extend(selector.diagnosis.iter().flat_map(diagnosis_notes));
    let label = |warning| if selector.is_denied(warning) { "denied" } else { "warning" };
    notes.extend(
        selector.warnings.iter().map(|warning| (label(warning), vec![warning.to_string()])),
    );
    notes
}

fn diagnosis_notes(diagnosis: &Diagnosis) -> Vec<Note> {
    let mut notes = Vec::new();
    if diagnosis.steps.len() > 1 {
        let skipped = diagnosis.steps.len().saturating_sub(MOST_STEPS);
        let counts =
            diagnosis.steps[skipped..].iter().map(|s| format!("{} after {}", s.survivors, s.step));
        let earlier = (skipped > 0).then(|| format!("... {skipped} earlier"));
        notes.push(("steps", earlier.into_iter().chain(counts).collect()));
    }
    for near in &diagnosis.near_misses {
        let is_in_title =
            diagnosis.summary.ends_with(&format!("{} {}", near.element.path, near.difference));
        let difference = (!is_in_title).then(|| near.difference.clone());
        notes.push((
            "near miss",
            std::iter::once(describe(&near.element)).chain(difference).collect(),
        ));
    }
    for candidate in &diagnosis.candidates {
        let own = candidate.selector.iter().map(|selector| format!("alone with {selector}"));
        notes.push(("match", std::iter::once(describe(&candidate.element)).chain(own).collect()));
    }
    notes.extend(diagnosis.help.iter().map(|help| ("help", vec![help.clone()])));
    notes
}

/// As in `3 positional, 1 text-dependent`; `None` for no labels.
fn counted<'a>(labels: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    labels.for_each(|label| *counts.entry(label).or_default() += 1);
    let parts: Vec<String> =
        counts.iter().map(|(label, count)| format!("{count} {label}")).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}
