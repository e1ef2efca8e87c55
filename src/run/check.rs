//! The main job: a catalog checked against dumps. `verify` runs it again from a saved report.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use chrono::{DateTime, SecondsFormat, Utc};

use super::catalog_file::CatalogFile;
use super::dumps::{self, Dump};
use super::gate::{self, Sources};
use super::provenance;
use super::saved_report::SavedReport;
use super::settings::Settings;
use super::wording::Reporter;
use crate::check::{Baseline, Check, Judge};
use crate::files::{Cause, InputError, display_path};
use crate::report::{
    Code, Failure, FailureCode, Input, Options, Picture, Report, SCHEMA_VERSION, Warning,
};
use crate::selector::catalog::{self, Catalog, WarningRules};

pub(crate) struct Request {
    pub dumps: Vec<PathBuf>,
    pub baseline: Option<PathBuf>,
    pub rules: WarningRules,
    /// 0 for all.
    pub max_matches: usize,
    pub now: DateTime<Utc>,
    pub wants_picture: bool,
}

#[derive(Default)]
pub(crate) struct Checked {
    pub report: Report,
    pub picture: Picture,
    /// The files that no output may replace.
    pub inputs: Vec<PathBuf>,
}

struct Job<'a> {
    request: &'a Request,
    settings: &'a Settings,
    file: &'a CatalogFile,
}

pub(crate) fn run(request: &Request, settings: &Settings) -> anyhow::Result<Checked> {
    run_with(request, settings, &CatalogFile::find(settings)?)
}

/// A dump without a root and an invalid catalog still give a report, with `ok: false`.
pub(super) fn run_with(
    request: &Request,
    settings: &Settings,
    file: &CatalogFile,
) -> anyhow::Result<Checked> {
    let job = Job { request, settings, file };
    let mut checked = Checked { report: job.blank_report(), ..Checked::default() };
    checked.inputs.extend(request.dumps.iter().chain(&request.baseline).cloned());
    checked.inputs.extend(file.paths());

    let dumps = match dumps::read_for_report(&request.dumps, settings) {
        Ok(dumps) => dumps,
        Err(error) => {
            let Some(InputError { cause: Cause::NoRoot, file, .. }) = error.downcast_ref() else {
                return Err(error);
            };
            let message = Cause::NoRoot.to_string();
            let warning = Warning::new(Code::NoRoot, format!("{file} holds no element"));
            checked.report.error =
                Some(Failure { code: FailureCode::NoRoot, message, faults: vec![] });
            checked.report.warnings.push(warning);
            checked.inputs.push(file.into());
            return Ok(checked);
        }
    };
    checked.inputs.extend(dumps.found.iter().map(|dump| dump.path.clone()));
    checked.report.warnings = [dumps.warnings, job.unused_variables()].concat();
    match catalog::validate(&file.source, &settings.variables) {
        Ok(catalog) => job.check(&catalog, &dumps.found, &mut checked)?,
        Err(faults) => checked.report.error = Some(Failure::invalid_catalog(faults)),
    }
    Ok(checked)
}

impl Job<'_> {
    fn blank_report(&self) -> Report {
        let Self { request, settings, file } = self;
        let mut report = Report {
            source_dump: dumps::joined(&request.dumps),
            generated_at_utc: request.now.to_rfc3339_opts(SecondsFormat::Secs, true),
            schema_version: SCHEMA_VERSION,
            tool_version: env!("CARGO_PKG_VERSION").into(),
            ..Report::default()
        };
        report.provenance.catalog.path = file.name();
        report.provenance.options = Options {
            dump_arguments: request.dumps.iter().map(|path| display_path(path)).collect(),
            reveal: settings.reveal,
            encoding: settings.encoding.map(|encoding| encoding.name().to_owned()),
            max_matches: request.max_matches,
            allow: request.rules.allow.clone(),
            deny: request.rules.deny.clone(),
            variables: settings.variables.keys().cloned().collect(),
        };
        report
    }

    fn unused_variables(&self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for key in self.settings.variables.keys() {
            let mention = format!("${{{key}}}");
            if !self.file.source.contains(&mention) {
                let message = format!("--var sets {key}, and the catalog has no {mention}");
                warnings.push(Warning::new(Code::UnusedVariable, message));
            }
        }
        warnings
    }

    fn check(
        &self,
        catalog: &Catalog,
        dumps: &[Dump],
        checked: &mut Checked,
    ) -> anyhow::Result<()> {
        let Self { request, settings, file } = self;
        let report = &mut checked.report;
        let saved = self.read_baseline(report).context("load baseline")?;
        let questions = file.questions()?;

        let screens = dumps::screens(dumps);
        let sources = Sources { catalogs: &[catalog], screens: &screens, pairs: &[] };
        let gate = gate::build(settings, &sources);
        let check = Check::run(catalog, &screens, questions.as_ref());
        let baseline = saved.as_ref().map(|saved| Baseline::new(saved, &check));
        let judge = Judge {
            check: &check,
            baseline: baseline.as_ref(),
            rules: &request.rules,
            today: request.now.date_naive(),
        };
        let is_sample = file.path.is_none();
        let reporter = Reporter { judge, gate: &gate, max_matches: request.max_matches, is_sample };
        reporter.fill(report);

        report.provenance.dumps = provenance::dump_hashes(&screens, &gate)?;
        report.provenance.catalog.sha256 = provenance::catalog_hash(catalog, report)?;
        if request.wants_picture {
            checked.picture = reporter.picture(report);
        }
        Ok(())
    }

    /// Also notes it in `report` as an input.
    fn read_baseline(&self, report: &mut Report) -> anyhow::Result<Option<Report>> {
        let Some(path) = &self.request.baseline else { return Ok(None) };
        let saved = SavedReport::read(path)?.report;
        let path = display_path(path);
        ensure!(saved.ok, "{path}: it is the report of a run that failed");
        report.provenance.baseline = Some(Input { path, sha256: provenance::report_hash(&saved)? });
        Ok(Some(saved))
    }
}
