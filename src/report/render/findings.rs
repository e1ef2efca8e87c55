//! A report as a flat list of findings, each with a rule and a place, for the formats of CI.

use super::outline::describe;
use super::words::status_on;
use crate::files::SourceLine;
use crate::report::{Code, Diagnosis, FailureCode, Report, SelectorReport, Standing};

pub(super) const INVALID_CATALOG: &str = "invalid-catalog";
pub(super) const NO_ROOT: &str = "no-root";
pub(super) const BASELINE_SCREEN: &str = "baseline-screen";
pub(super) const DENIED_RUN_WARNING: &str = "denied-run-warning";
pub(super) const RUN_WARNING: &str = "run-warning";

pub(super) struct Finding<'a> {
    /// A status, a warning's code, or one of this module's constants.
    pub rule: &'a str,
    pub severity: Severity,
    /// `None` for a finding about the whole run.
    pub selector: Option<&'a SelectorReport>,
    pub headline: String,
    pub details: Vec<String>,
    pub place: SourceLine,
    /// Where else the test code or the catalog has the selector.
    pub other_places: Vec<SourceLine>,
}

#[derive(PartialEq)]
pub(super) enum Severity {
    /// It fails a strict run.
    Blocking,
    /// It would fail a strict run, but for this reason.
    Excused(String),
    Advisory,
}

/// From the first finding to show to the first to leave out.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    RunFails,
    SelectorFails,
    NeedsReview,
    NotSeen,
    Passes,
}

impl<'a> Finding<'a> {
    fn new(rule: &'a str, severity: Severity, headline: String, place: SourceLine) -> Self {
        Self {
            rule,
            severity,
            selector: None,
            headline,
            details: vec![],
            place,
            other_places: vec![],
        }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.headline).chain(&self.details).map(String::as_str)
    }

    fn rank(&self) -> Rank {
        match self.selector {
            _ if self.severity != Severity::Blocking => Rank::Passes,
            None => Rank::RunFails,
            Some(selector) if selector.not_seen => Rank::NotSeen,
            Some(selector) if selector.standing == Standing::NeedsReview => Rank::NeedsReview,
            Some(_) => Rank::SelectorFails,
        }
    }
}

/// The worst first, since a CI service shows only so many.
pub(super) fn all(report: &Report) -> Vec<Finding<'_>> {
    let mut findings = of_run(report);
    findings.extend(report.selectors.iter().flat_map(|selector| of_selector(report, selector)));
    findings.sort_by_key(Finding::rank);
    findings
}

pub(super) fn of_run(report: &Report) -> Vec<Finding<'_>> {
    let mut findings = Vec::new();
    if let Some(error) = &report.error {
        if error.code == FailureCode::NoRoot {
            let message = error.message.clone();
            findings.push(Finding::new(NO_ROOT, Severity::Blocking, message, first_dump(report)));
        }
        for fault in &error.faults {
            let place = in_catalog(report, fault.line);
            findings.push(Finding::new(
                INVALID_CATALOG,
                Severity::Blocking,
                fault.message.clone(),
                place,
            ));
        }
    }
    for warning in &report.warnings {
        let (rule, severity) = match warning.code {
            code if !report.denied.contains(&code) => (RUN_WARNING, Severity::Advisory),
            Code::MissingScreen => (BASELINE_SCREEN, Severity::Blocking),
            _ => (DENIED_RUN_WARNING, Severity::Blocking),
        };
        findings.push(Finding::new(rule, severity, warning.to_string(), in_catalog(report, 1)));
    }
    findings
}

/// Its failure if it has one, then its warnings.
pub(super) fn of_selector<'a>(report: &Report, selector: &'a SelectorReport) -> Vec<Finding<'a>> {
    let id = &selector.selector_id;
    let mut places = places(report, selector);
    let place = places.remove(0);
    let mut findings = Vec::new();
    if let Some(diagnosis @ Diagnosis { status, summary, dump, .. }) = &selector.diagnosis {
        let headline = format!("{id} is {}: {summary}", status_on(selector, dump.as_deref()));
        // A known failure stays known when a new denied warning makes its selector block.
        let is_why_it_blocks =
            selector.denied.is_empty() || selector.standing >= Standing::of(*status);
        let severity = severity(selector, selector.standing.blocks() && is_why_it_blocks);
        let rule = selector.source_fault().map_or(status.name(), |fault| fault.state.name());
        let finding = Finding::new(rule, severity, headline, place.clone());
        findings.push(Finding { details: details(selector, diagnosis), ..finding });
    }
    for warning in &selector.warnings {
        let (severity, headline) = if selector.is_denied(warning) {
            (
                severity(selector, selector.standing.blocks()),
                format!("{id} has a denied warning: {warning}"),
            )
        } else {
            (Severity::Advisory, format!("{id}: {}", warning.message))
        };
        findings.push(Finding::new(warning.code.name(), severity, headline, place.clone()));
    }
    for finding in &mut findings {
        finding.selector = Some(selector);
        finding.other_places.clone_from(&places);
    }
    findings
}

fn severity(selector: &SelectorReport, blocks: bool) -> Severity {
    if blocks { Severity::Blocking } else { Severity::Excused(excuse(selector)) }
}

/// Why a selector that fails does not fail a strict run.
pub(super) fn excuse(selector: &SelectorReport) -> String {
    match &selector.waiver {
        Some(waiver) if selector.standing == Standing::Waived => {
            format!("waived until {}: {}", waiver.expires, waiver.reason)
        }
        _ if selector.standing == Standing::NotSeen => {
            "not seen: it held in the baseline, where this run does not look".into()
        }
        _ => "known: no worse than in the baseline".into(),
    }
}

fn details(selector: &SelectorReport, diagnosis: &Diagnosis) -> Vec<String> {
    let mut lines = vec![format!("query: {}", selector.query)];
    if selector.source_fault().is_some() && !selector.sources.is_empty() {
        lines.push(format!("used at: {}", selector.sources.join(", ")));
    }
    if let Some(culprit) = &diagnosis.culprit {
        lines.push(format!("fails at: {}", culprit.condition));
    }
    if diagnosis.steps.len() > 1 {
        let steps = diagnosis.steps.iter();
        lines.extend(steps.map(|step| format!("step: {} after {}", step.survivors, step.step)));
    }
    for near in &diagnosis.near_misses {
        lines.push(format!("near miss: {} {}", describe(&near.element), near.difference));
    }
    for candidate in &diagnosis.candidates {
        lines.push(format!("match: {}", describe(&candidate.element)));
        if let Some(own) = &candidate.selector {
            lines.push(format!("  alone with {own}"));
        }
    }
    lines.extend(diagnosis.help.iter().map(|help| format!("help: {help}")));
    lines
}

/// The line of the app that broke it, since that is what was changed. Then its lines in the test
/// code, and its line in the catalog.
fn places(report: &Report, selector: &SelectorReport) -> Vec<SourceLine> {
    let mut places = Vec::new();
    let in_app = selector.source_fault().and_then(|fault| fault.source.as_ref());
    for source in in_app.into_iter().chain(&selector.sources) {
        let SourceLine { file, line } = SourceLine::parse(source);
        places.push(place(&file, line.unwrap_or(1)));
    }
    places.retain(|place| !place.file.is_empty());
    if selector.catalog_line > 0 || places.is_empty() {
        places.push(in_catalog(report, selector.catalog_line));
    }
    places
}

/// The built-in sample is no file, so the dump stands in for it.
fn in_catalog(report: &Report, line: usize) -> SourceLine {
    match report.provenance.catalog.path.as_str() {
        "" => first_dump(report),
        path => place(path, line),
    }
}

fn first_dump(report: &Report) -> SourceLine {
    let read = report.provenance.dumps.first().map(|dump| &dump.path);
    let named = report.provenance.options.dump_arguments.first();
    place(read.or(named).unwrap_or(&report.source_dump), 1)
}

/// As CI services want it: with a line, and with no `./`.
fn place(file: &str, line: usize) -> SourceLine {
    SourceLine::new(file.replace('\\', "/").trim_start_matches("./"), line.max(1))
}
