//! A report as a flat list of findings, each with a rule and a place, for the formats of CI.

use super::outline::describe;
use crate::files::SourceLine;
use crate::report::{Code, Diagnosis, FailureCode, Report, SelectorReport, Standing};

pub(super) const INVALID_CATALOG: &str = "invalid-catalog";
pub(super) const NO_ROOT: &str = "no-root";
pub(super) const BASELINE_SCREEN: &str = "baseline-screen";
pub(super) const RUN_WARNING: &str = "run-warning";

pub(super) struct Finding<'a> {
    /// A status, a warning's code, or one of this module's constants.
    pub rule: &'a str,
    pub weight: Weight,
    /// `None` for a finding about the whole run.
    pub selector: Option<&'a SelectorReport>,
    pub headline: String,
    pub details: Vec<String>,
    pub place: Place,
    /// Where else the test code or the catalog has the selector.
    pub other_places: Vec<Place>,
}

#[derive(PartialEq)]
pub(super) enum Weight {
    /// It fails a strict run.
    Blocking,
    /// It would fail a strict run, but for this reason.
    Excused(String),
    Advisory,
}

pub(super) struct Place {
    /// With forward slashes.
    pub file: String,
    pub line: usize,
}

impl Place {
    fn new(file: &str, line: usize) -> Self {
        Self { file: file.replace('\\', "/").trim_start_matches("./").into(), line: line.max(1) }
    }

    fn of_source(source: &str) -> Self {
        let SourceLine { file, line } = SourceLine::parse(source);
        Self::new(&file, line.unwrap_or(1))
    }

    fn of_dump(report: &Report) -> Self {
        let read = report.provenance.dumps.first().map(|dump| &dump.path);
        let named = report.provenance.options.dump_arguments.first();
        Self::new(read.or(named).unwrap_or(&report.source_dump), 1)
    }

    /// The built-in sample is no file, so the dump stands in for it.
    fn in_catalog(report: &Report, line: usize) -> Self {
        match report.provenance.catalog.path.as_str() {
            "" => Self::of_dump(report),
            path => Self::new(path, line),
        }
    }
}

impl Finding<'_> {
    pub(super) fn lines(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.headline).chain(&self.details).map(String::as_str)
    }
}

pub(super) fn all(report: &Report) -> impl Iterator<Item = Finding<'_>> {
    let of_selectors = report.selectors.iter().flat_map(|selector| of_selector(report, selector));
    of_run(report).into_iter().chain(of_selectors)
}

pub(super) fn of_run(report: &Report) -> Vec<Finding<'_>> {
    let finding = |rule, weight, headline: &String, place| Finding {
        rule,
        weight,
        selector: None,
        headline: headline.clone(),
        details: Vec::new(),
        place,
        other_places: Vec::new(),
    };
    let mut findings = Vec::new();
    match &report.error {
        Some(error) if error.code == FailureCode::NoRoot => {
            findings.push(finding(
                NO_ROOT,
                Weight::Blocking,
                &error.message,
                Place::of_dump(report),
            ));
        }
        Some(error) => findings.extend(error.faults.iter().map(|fault| {
            let place = Place::in_catalog(report, fault.line);
            finding(INVALID_CATALOG, Weight::Blocking, &fault.message, place)
        })),
        None => {}
    }
    findings.extend(report.warnings.iter().map(|warning| {
        let (rule, weight) = match warning.code {
            Code::MissingScreen => (BASELINE_SCREEN, Weight::Blocking),
            _ => (RUN_WARNING, Weight::Advisory),
        };
        finding(rule, weight, &warning.to_string(), Place::in_catalog(report, 1))
    }));
    findings
}

/// Its failure if it has one, then its warnings.
pub(super) fn of_selector<'a>(report: &Report, selector: &'a SelectorReport) -> Vec<Finding<'a>> {
    let id = &selector.selector_id;
    let finding = |rule, weight, headline, details| {
        let in_catalog = || Place::in_catalog(report, selector.catalog_line);
        let sources = selector.sources.iter().map(|source| Place::of_source(source));
        let mut places = sources.filter(|place| !place.file.is_empty()).chain([in_catalog()]);
        let place = places.next().unwrap_or_else(in_catalog);
        let other_places = places.collect();
        Finding { rule, weight, selector: Some(selector), headline, details, place, other_places }
    };
    let weight = |blocks| if blocks { Weight::Blocking } else { Weight::Excused(excuse(selector)) };

    let failure = selector.diagnosis.iter().map(|diagnosis| {
        let Diagnosis { status, summary, dump, .. } = diagnosis;
        let on = dump.as_ref().map(|dump| format!(" on {dump}")).unwrap_or_default();
        // A known failure stays known when a new denied warning makes its selector block.
        let weight = weight(selector.standing >= Standing::of(*status));
        let headline = format!("{id} is {}{on}: {summary}", status.name());
        finding(status.name(), weight, headline, details(selector, diagnosis))
    });
    let warnings = selector.warnings.iter().map(|warning| {
        let (weight, headline) = match selector.is_denied(warning) {
            true => (
                weight(selector.standing.blocks()),
                format!("{id} has a denied warning: {warning}"),
            ),
            false => (Weight::Advisory, format!("{id}: {}", warning.message)),
        };
        finding(warning.code.name(), weight, headline, Vec::new())
    });
    failure.chain(warnings).collect()
}

/// Why a selector that fails does not fail a strict run.
pub(super) fn excuse(selector: &SelectorReport) -> String {
    match &selector.waiver {
        Some(waiver) if selector.standing == Standing::Waived => {
            format!("waived until {}: {}", waiver.expires, waiver.reason)
        }
        _ => "known: no worse than in the baseline".into(),
    }
}

fn details(selector: &SelectorReport, diagnosis: &Diagnosis) -> Vec<String> {
    let mut lines = vec![format!("query: {}", selector.query)];
    lines
        .extend(diagnosis.culprit.iter().map(|culprit| format!("fails at: {}", culprit.condition)));
    if diagnosis.steps.len() > 1 {
        let steps = diagnosis.steps.iter();
        lines.extend(steps.map(|step| format!("step: {} after {}", step.survivors, step.step)));
    }
    for near in &diagnosis.near_misses {
        lines.push(format!("near miss: {} {}", describe(&near.element), near.difference));
    }
    for candidate in &diagnosis.candidates {
        lines.push(format!("match: {}", describe(&candidate.element)));
        lines.extend(candidate.selector.iter().map(|own| format!("  alone with {own}")));
    }
    lines.extend(diagnosis.help.iter().map(|help| format!("help: {help}")));
    lines
}
