//! A check's result for a terminal. Colour is stripped later where unwanted.

use std::collections::BTreeMap;

use anstyle::Style;

use super::account::{NOTE, WARNING, in_full, severity};
use super::digest::{self, Digest, FileGroup, ids};
use super::escape;
use super::words::{counted, some_of};
use crate::report::{Code, Comparison, Diagnosis, Report, SelectorReport, Standing};

/// Of selectors that the dumps do not show to be wrong, more would bury those that they do.
const MOST_IN_FULL: usize = 2;
const MOST_FILES: usize = 10;
const MOST_WITH_ONE_CODE: usize = 10;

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
        let holds = selector.diagnosis.is_none();
        labels.push(if holds { "with a denied warning" } else { selector.status_in_words() });
    }
    let denied = report.warnings.iter().filter(|warning| report.denied.contains(&warning.code));
    labels.extend(denied.map(|warning| warning.code.name()));
    if labels.is_empty() { String::new() } else { format!(": {}", counts_of(&labels)) }
}

/// As in `warning: message`.
pub(crate) fn line(style: Style, label: &str, message: &str) -> String {
    format!("{style}{label}{style:#}: {}\n", escape::terminal(message))
}

/// What is broken, then what probably is, then what is guarded and what to capture next.
pub(crate) fn diagnostics(report: &Report) -> String {
    let digest = Digest::of(report);
    let catalog = report.catalog_name();
    let mut out = String::new();
    let (not_in_source, failures): (Vec<_>, Vec<_>) =
        digest.failures.iter().partition(|selector| {
            selector.source_fault().is_some() && selector.standing == Standing::NeedsReview
        });
    for selector in failures.into_iter().chain(&digest.needlessly_waived) {
        out += &in_full(selector, Some(catalog));
    }
    out += &missing_from_source(&not_in_source.into_iter().copied().collect::<Vec<_>>(), catalog);
    out += &undecidable(&digest.undecidable, catalog);
    for selector in digest.with_common_cause.iter().chain(&digest.waived) {
        out += &in_brief(selector, catalog);
    }
    if !digest.known_faults.is_empty() {
        let faults = counted(digest.known_faults.len(), "probable fault", "probable faults");
        out += &line(NOTE, "known", &format!("{faults}: {}", some_of(&ids(&digest.known_faults))));
    }
    out += &run_warnings(report);
    out += &doubts_about_source(report);
    if let Some(comparison) = &report.baseline {
        out += &since_the_baseline(comparison, report.known_count);
    }
    if let Some(coverage) = digest::coverage(report) {
        out += &line(NOTE, "coverage", &coverage);
    }
    out += &no_longer_seen(&digest.no_longer_seen);
    out += &only_declared(&digest.only_declared);
    out += &never_seen(&digest.never_seen, report);
    out + &warnings_on_passing(report)
}

/// A few in full. Of more, each gets a line, under the cause that it shares with others.
fn undecidable(selectors: &[&SelectorReport], catalog: &str) -> String {
    if selectors.len() <= MOST_IN_FULL {
        return selectors.iter().map(|selector| in_full(selector, Some(catalog))).collect();
    }
    let mut by_cause: BTreeMap<(&str, &[String]), String> = BTreeMap::new();
    for selector in selectors {
        if let Some(Diagnosis { summary, help, .. }) = &selector.diagnosis {
            *by_cause.entry((summary, help)).or_default() += &in_brief(selector, catalog);
        }
    }
    let mut out = String::new();
    for ((summary, help), lines) in by_cause {
        out += &(lines + &line(NOTE, "cause", summary));
        out.extend(help.iter().map(|help| line(NOTE, "help", help)));
    }
    out
}

/// A few in full. Of more, each gets a line.
fn missing_from_source(selectors: &[&SelectorReport], catalog: &str) -> String {
    if selectors.len() <= MOST_IN_FULL {
        return selectors.iter().map(|selector| in_full(selector, Some(catalog))).collect();
    }
    let mut out: String = selectors.iter().map(|selector| in_brief(selector, catalog)).collect();
    out += &line(NOTE, "cause", "an id that each of these needs is nowhere in the app's source");
    let help = selectors[0].diagnosis.iter().flat_map(|diagnosis| &diagnosis.help);
    out.extend(help.map(|help| line(NOTE, "help", help)));
    out
}

/// They pass, and a change to the app may have broken them all the same.
fn doubts_about_source(report: &Report) -> String {
    let mut out = String::new();
    for (code, doubt) in [
        (Code::NoLongerDeclared, "the source can no longer tell of"),
        (Code::IdMoved, "another control than before may be found by"),
    ] {
        let mut selectors: Vec<&SelectorReport> = report.selectors.iter().collect();
        selectors.retain(|one| one.warns_of(code) && !one.standing.blocks());
        if !selectors.is_empty() {
            out += &line(
                WARNING,
                "warning",
                &format!("{code}: {doubt} {}", some_of(&ids(&selectors))),
            );
        }
    }
    out
}

fn only_declared(selectors: &[&SelectorReport]) -> String {
    let Some(first) = selectors.first() else { return String::new() };
    let example = format!("{} at {}", first.selector_id, first.declared_at().unwrap_or_default());
    line(NOTE, "not seen", &format!("{} that the app declares, such as {example}", selectors.len()))
}

/// The first few with each code. The not-seen, by file, say what `uncaptured-screen` does.
fn run_warnings(report: &Report) -> String {
    let mut out = String::new();
    let mut counts: BTreeMap<Code, usize> = BTreeMap::new();
    for warning in &report.warnings {
        let is_denied = report.denied.contains(&warning.code);
        if warning.code == Code::UncapturedScreen && !is_denied {
            continue;
        }
        let count = counts.entry(warning.code).or_default();
        *count += 1;
        if *count <= MOST_WITH_ONE_CODE {
            out +=
                &line(WARNING, if is_denied { "denied" } else { "warning" }, &warning.to_string());
        }
    }
    for (code, count) in counts.into_iter().filter(|&(_, count)| count > MOST_WITH_ONE_CODE) {
        let more = count - MOST_WITH_ONE_CODE;
        out += &line(WARNING, "warning", &format!("{code}: {more} more; the reports list them"));
    }
    out
}

fn since_the_baseline(comparison: &Comparison, known: usize) -> String {
    let Comparison { newly_broken, fixed, left_catalog, .. } = comparison;
    let counts =
        format!("{} newly broken, {} fixed, {known} known", newly_broken.len(), fixed.len());
    let mut out = line(NOTE, "baseline", &counts);
    if !fixed.is_empty() {
        out += &line(NOTE, "fixed", &some_of(fixed));
    }
    if !left_catalog.is_empty() {
        out += &line(NOTE, "left the catalog", &some_of(left_catalog));
    }
    out
}

/// By cause, such as one screen that has no dump. In a partial run they are only counted.
fn no_longer_seen(selectors: &[&SelectorReport]) -> String {
    let mut by_cause: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let mut excused = 0;
    for selector in selectors {
        match &selector.diagnosis {
            Some(diagnosis) if selector.standing.blocks() => {
                by_cause.entry(&diagnosis.summary).or_default().push(&selector.selector_id);
            }
            _ => excused += 1,
        }
    }
    let mut out = String::new();
    for (cause, ids) in by_cause {
        out += &line(WARNING, "not seen", &format!("{}: {cause}", some_of(&ids)));
    }
    if excused > 0 {
        out +=
            &line(NOTE, "not seen", &format!("{excused} that held, where this run does not look"));
    }
    out
}

/// What to capture next. Where they are known already, one line is enough.
fn never_seen(selectors: &[&SelectorReport], report: &Report) -> String {
    let groups = digest::by_file(selectors, report);
    let mut out = String::new();
    if !selectors.iter().any(|selector| selector.standing.blocks()) {
        let count = selectors.len();
        match groups.as_slice() {
            [] => {}
            [only] => {
                out += &line(
                    NOTE,
                    "not seen",
                    &format!("{count} in {}: {}", only.file, some_of(&ids(&only.selectors))),
                )
            }
            [FileGroup { file, selectors }, ..] => {
                let advice =
                    format!("{count}; capture next the screen of {file} ({})", selectors.len());
                out += &line(NOTE, "not seen", &advice);
            }
        }
    } else if selectors.len() <= MOST_IN_FULL {
        out.extend(selectors.iter().map(|one| in_full(one, Some(report.catalog_name()))));
    } else {
        for FileGroup { file, selectors } in groups.iter().take(MOST_FILES) {
            let named = some_of(&ids(selectors));
            out += &line(WARNING, "not seen", &format!("{} in {file}: {named}", selectors.len()));
        }
        if groups.len() > MOST_FILES {
            let rest = &groups[MOST_FILES..];
            let count: usize = rest.iter().map(|group| group.selectors.len()).sum();
            let files = counted(rest.len(), "more file", "more files");
            out +=
                &line(WARNING, "not seen", &format!("{count} in {files}; the reports list them"));
        }
        out += &line(
            NOTE,
            "help",
            "capture those screens next; `accept` makes a gate of what is seen",
        );
    }
    out
}

fn warnings_on_passing(report: &Report) -> String {
    let passing = report.selectors.iter().filter(|selector| {
        selector.standing == Standing::Passes && !selector.warns_of(Code::WaiverNeedless)
    });
    let codes: Vec<&str> = passing
        .flat_map(|selector| &selector.warnings)
        .map(|warning| warning.code.name())
        .collect();
    if codes.is_empty() {
        return String::new();
    }
    let counts = counts_of(&codes);
    line(NOTE, "note", &format!("warnings on selectors that hold: {counts}; the reports list them"))
}

fn in_brief(selector: &SelectorReport, catalog: &str) -> String {
    let (style, label) = severity(selector);
    let SelectorReport { selector_id, query, .. } = selector;
    let place = selector.place(catalog);
    let status = selector.status_in_words();
    line(style, label, &format!("{selector_id} is {status}: {place}: {query}"))
}

/// As in `3 positional, 1 text-dependent`.
fn counts_of(labels: &[&str]) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for label in labels {
        *counts.entry(label).or_default() += 1;
    }
    counts.iter().map(|(label, count)| format!("{count} {label}")).collect::<Vec<_>>().join(", ")
}
