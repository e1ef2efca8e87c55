//! `verify`: whether a saved report is sound, and what its inputs give today.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Serialize;

use super::catalog_file::CatalogFile;
use super::saved_report::SavedReport;
use super::settings::Settings;
use super::{check, dumps};
use crate::files::decode::encoding_named;
use crate::files::display_path;
use crate::report::{Code, Input, Provenance, Report, SelectorReport};
use crate::selector::catalog::WarningRules;

/// Each holds the sentence that explains it.
pub(crate) enum Replay {
    Same(String),
    Stale(String),
    Different(String),
}

pub(crate) fn run(path: &Path, settings: &Settings) -> anyhow::Result<Replay> {
    let name = display_path(path);
    let saved = SavedReport::read(path).context("load report")?;
    let faults = saved.faults();
    ensure!(faults.is_empty(), "{name} is unsound: {}", faults.join("; "));
    let saved = saved.report;
    let replayed = replay(&saved, settings)
        .with_context(|| format!("{name} is sound, but verify cannot replay it"))?;

    let changed = changed_inputs(&saved.provenance, &replayed.provenance);
    Ok(if !changed.is_empty() {
        Replay::Stale(format!("{name} was made from other inputs: {}", changed.join(", ")))
    } else if is_saved_alike(&comparable(&saved), &comparable(&replayed)) {
        Replay::Same(format!("{name} is sound, and its replay gives the same report"))
    } else if is_only_reworded(&saved, &replayed) {
        Replay::Same(format!(
            "{name} is sound, and its replay gives the same verdicts; another release worded them"
        ))
    } else {
        Replay::Different(difference(&saved, &replayed))
    })
}

fn replay(saved: &Report, given: &Settings) -> anyhow::Result<Report> {
    let Provenance { catalog, baseline, options, .. } = &saved.provenance;
    let is_from_stdin = options.dump_arguments.iter().any(|dump| dump == dumps::STDIN);
    ensure!(!is_from_stdin, "a dump came from stdin");
    let mut lacking = options.variables.clone();
    lacking.retain(|key| !given.variables.contains_key(key));
    ensure!(lacking.is_empty(), "it was made with --var; give {} again", lacking.join(", "));

    let mut settings = Settings { reveal: options.reveal, ..given.clone() };
    if let Some(label) = &options.encoding {
        settings.encoding = Some(encoding_named(label).context("not a known encoding")?);
    }
    settings.tests = options.tests.iter().map(PathBuf::from).collect();
    settings.app = options.app.iter().map(PathBuf::from).collect();
    let path = if catalog.path.is_empty() { None } else { Some(Path::new(&catalog.path)) };
    let file = CatalogFile::open(path, &settings)?;
    let request = check::Request {
        dumps: options.dump_arguments.iter().map(PathBuf::from).collect(),
        baseline: baseline.as_ref().map(|input| PathBuf::from(&input.path)),
        is_partial: options.partial,
        rules: WarningRules { allow: options.allow.clone(), deny: options.deny.clone() },
        max_matches: options.max_matches,
        now: saved.generated_at_utc.parse().ok().context("`generated_at_utc` is not a time")?,
        wants_picture: false,
    };
    Ok(check::run_with(&request, &settings, &file)?.report)
}

fn changed_inputs(saved: &Provenance, now: &Provenance) -> Vec<String> {
    let mut changed = Vec::new();
    for input in inputs(saved) {
        if inputs(now).all(|other| other.path != input.path) {
            changed.push(format!("{} is gone or unusable", input_name(input)));
        } else if inputs(now).all(|other| other != input) {
            changed.push(format!("{} has changed", input_name(input)));
        }
    }
    for input in inputs(now) {
        if inputs(saved).all(|other| other.path != input.path) {
            changed.push(format!("{} is new", input_name(input)));
        }
    }
    changed
}

fn inputs(provenance: &Provenance) -> impl Iterator<Item = &Input> {
    provenance.dumps.iter().chain(&provenance.baseline).chain([&provenance.catalog])
}

fn input_name(input: &Input) -> &str {
    if input.path.is_empty() { "the set of selectors" } else { &input.path }
}

/// Drops what can change while no input does, as when the report itself lies among the dumps.
fn comparable(report: &Report) -> Report {
    let mut report = Report { tool_version: String::new(), ..report.clone() };
    report.warnings.retain(|warning| warning.code != Code::SkippedFile);
    report.provenance.options.variables.clear();
    report
}

/// What a later release must still say of a selector, whatever it adds or rewords.
fn has_same_verdict(saved: &SelectorReport, replayed: &SelectorReport) -> bool {
    saved.selector_id == replayed.selector_id
        && saved.status == replayed.status
        && saved.standing == replayed.standing
        && saved.matches == replayed.matches
        && saved.screens == replayed.screens
}

fn is_only_reworded(saved: &Report, replayed: &Report) -> bool {
    saved.tool_version != replayed.tool_version
        && saved.selectors.len() == replayed.selectors.len()
        && saved.selectors.iter().zip(&replayed.selectors).all(|(a, b)| has_same_verdict(a, b))
}

/// A fresh report has fields that are never saved, so the two are compared as JSON.
fn is_saved_alike<T: Serialize>(saved: &T, replayed: &T) -> bool {
    serde_json::to_vec(saved).ok() == serde_json::to_vec(replayed).ok()
}

fn difference(saved: &Report, replayed: &Report) -> String {
    let mut ids = Vec::new();
    for (before, now) in saved.selectors.iter().zip(&replayed.selectors) {
        if !is_saved_alike(before, now) {
            ids.push(now.selector_id.as_str());
        }
    }
    let what = if ids.is_empty() {
        "outside its selectors".into()
    } else {
        format!("for {}", ids.join(", "))
    };
    let why = if saved.tool_version == replayed.tool_version {
        "perhaps only text changed, in a dump, a query or a variable; or the report was edited"
    } else {
        "it was made by another release"
    };
    format!("the replay differs {what}, although the inputs' hashes are the same: {why}")
}
