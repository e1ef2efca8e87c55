//! The main job: a catalog checked against dumps. `verify` runs it again from a saved report.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use chrono::{DateTime, SecondsFormat, Utc};

use super::app_source;
use super::baselines::{self, StoredBaseline};
use super::catalog_file::CatalogFile;
use super::dumps::{self, Dump, Dumps, OnFailedCapture};
use super::gate::{self, Sources};
use super::provenance;
use super::settings::Settings;
use super::wording::Reporter;
use crate::check::baseline::{Baseline, EntryList};
use crate::check::declared::SourceCheck;
use crate::check::{Check, Judge};
use crate::files::{Cause, InputError, display_path};
use crate::report::{
    Code, Failure, FailureCode, Options, Picture, Report, SCHEMA_VERSION, Warning,
};
use crate::selector::catalog::{self, Catalog, WarningRules};

const ACCEPTED_WITHOUT_APP: &str = "the baseline was accepted without --app, so an id on its \
    screens can leave the source unnoticed; run `accept` with --app";

pub(crate) struct Request {
    pub dumps: Vec<PathBuf>,
    pub baseline: Option<PathBuf>,
    pub is_partial: bool,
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
    let catalog = catalog::validate(file.with_code(), &settings.variables);
    let baseline_path = job.locate_baseline()?;
    if let Some(tests) = &file.tests {
        tests.count_what_was_left_out(settings.log);
    }
    let mut checked = Checked { report: job.blank_report(), ..Checked::default() };
    checked.inputs.extend(request.dumps.iter().chain(&baseline_path).cloned());
    checked.inputs.extend(file.paths());

    let dumps = match job.read_dumps(baseline_path.as_deref()) {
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
    match catalog {
        Ok(catalog) => job.check(&catalog, &dumps.found, baseline_path.as_deref(), &mut checked)?,
        Err(faults) => checked.report.error = Some(Failure::invalid_catalog(faults)),
    }
    Ok(checked)
}

impl Job<'_> {
    fn locate_baseline(&self) -> anyhow::Result<Option<PathBuf>> {
        let Self { request, settings, file } = self;
        let in_catalog = file.baseline();
        let has_dumps = !request.dumps.is_empty();
        let path =
            baselines::locate(request.baseline.as_deref(), in_catalog, has_dumps, settings.log);
        ensure!(
            has_dumps || file.has_app() || path.as_ref().is_some_and(|path| path.is_dir()),
            "missing -dump: name a saved UI tree with --dump FILE, or the app's source with --app; see --help"
        );
        ensure!(
            !file.has_app() || !file.is_sample(),
            "--app needs your selectors: name the test code with --tests, or a catalog with --catalog"
        );
        if request.is_partial && path.is_none() {
            settings.log.warning("--partial does nothing without a baseline");
        }
        Ok(path)
    }

    fn read_dumps(&self, baseline: Option<&Path>) -> anyhow::Result<Dumps> {
        if self.request.dumps.is_empty() {
            return Ok(Dumps::default());
        }
        let has_folder = baseline.is_some_and(Path::is_dir);
        let on_failure = if has_folder { OnFailedCapture::Warn } else { OnFailedCapture::Stop };
        dumps::read_for_report(&self.request.dumps, on_failure, self.settings)
    }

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
            tests: settings.tests.iter().map(|path| display_path(path)).collect(),
            app: settings.app.iter().map(|path| display_path(path)).collect(),
            reveal: settings.reveal,
            encoding: settings.encoding.map(|encoding| encoding.name().to_owned()),
            max_matches: request.max_matches,
            allow: request.rules.allow.clone(),
            deny: request.rules.deny.clone(),
            variables: settings.variables.keys().cloned().collect(),
            partial: request.is_partial,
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
        baseline_path: Option<&Path>,
        checked: &mut Checked,
    ) -> anyhow::Result<()> {
        let Self { request, settings, file } = self;
        let Checked { report, picture, inputs } = checked;
        let stored = baseline_path.map(StoredBaseline::read).transpose()?;
        if let (Some(stored), Some(path)) = (&stored, baseline_path) {
            report.provenance.baseline = Some(stored.as_input(path)?);
        }
        let folder = stored.as_ref().and_then(StoredBaseline::folder);
        inputs.extend(folder.iter().flat_map(|folder| folder.files.clone()));
        let questions = file.questions()?;
        let questions = questions.as_ref();
        let app = file.read_app()?;
        let app = app.as_ref();
        if let Some(app) = app {
            inputs.extend(app.paths.iter().cloned());
            report.warnings.extend(app_source::warnings(app));
        }

        let screens = dumps::screens(dumps);
        let accepted = folder.map(|folder| dumps::screens(&folder.screens)).unwrap_or_default();
        let all = [screens.as_slice(), &accepted].concat();
        let sources = Sources { catalogs: &[catalog], screens: &all, pairs: &[], questions, app };
        let gate = gate::build(settings, &sources);
        report.provenance.options.reveal = gate.reveal();
        let (baseline, check) = match (&stored, folder) {
            (_, Some(folder)) if request.dumps.is_empty() => {
                report.source_dump = display_path(&folder.path);
                let check = Check::run(catalog, &accepted, questions).without_screen_names();
                let entries = EntryList::new(&folder.entries, catalog, questions);
                let mut baseline = Baseline::of_accepted_screens(&check, &entries, &gate);
                if accepted.is_empty() {
                    baseline.warnings.extend(entries.nothing_checked(app.is_some()));
                }
                (Some(baseline), check)
            }
            (Some(stored), _) => {
                let check = Check::run(catalog, &screens, questions);
                let (baseline, check) = stored.compare(check, &accepted, &gate, request.is_partial);
                (Some(baseline), check)
            }
            (None, _) => (None, Check::run(catalog, &screens, questions)),
        };
        let mut declared = None;
        if let Some(app) = app {
            let histories = stored.as_ref().map(|stored| stored.histories(catalog, questions));
            let source = SourceCheck { app, check: &check, dumps: &screens, accepted: &accepted };
            let histories = histories.unwrap_or_default();
            if !accepted.is_empty() && histories.iter().all(|history| history.record.is_none()) {
                settings.log.warning(ACCEPTED_WITHOUT_APP);
            }
            declared = Some(source.run(&histories));
        }
        let judge = Judge {
            declared: declared.as_deref(),
            check: &check,
            baseline: baseline.as_ref(),
            rules: &request.rules,
            today: request.now.date_naive(),
            // The accepted screens cannot show what depends on data or on a variable.
            is_partial: request.is_partial || request.dumps.is_empty(),
        };
        let is_sample = file.is_sample();
        let reporter = Reporter { judge, gate: &gate, max_matches: request.max_matches, is_sample };
        reporter.fill(report);

        report.provenance.dumps = provenance::dump_hashes(check.screens, &gate)?;
        report.provenance.catalog.sha256 = provenance::catalog_hash(catalog, report)?;
        if request.wants_picture {
            *picture = reporter.picture(report);
        }
        Ok(())
    }
}
