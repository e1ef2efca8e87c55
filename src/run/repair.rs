//! `repair`: edits for the selectors that held on an old build and break on a new one.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use super::baseline_folder::{BaselineFolder, DEFAULT_FOLDER};
use super::catalog_file::CatalogFile;
use super::code_repairs::CodeRepairs;
use super::dumps::{self, OnFailedCapture};
use super::gate::{self, Sources};
use super::pairs::Builds;
use super::settings::Settings;
use super::wording;
use crate::check::Check;
use crate::check::baseline::{Baseline, CheckedScreens};
use crate::dump::screen::Visibility;
use crate::mend::repair::{self, Repair, Upgrade};
use crate::privacy::{Gate, QuestionList};
use crate::report::RepairReport;
use crate::selector::catalog::{Catalog, variables_in};

pub(crate) struct Repaired {
    pub report: RepairReport,
    /// What to tell the user after the report.
    pub notes: Vec<&'static str>,
}

pub(crate) struct Request {
    pub from: Option<PathBuf>,
    /// Without `from`: the old build, unless the catalog names it or it is the default one.
    pub baseline: Option<PathBuf>,
    pub to: PathBuf,
    pub write: bool,
    pub write_code: bool,
}

/// What was found, and how much of it the user has asked to have written.
pub(super) struct Plan<'a> {
    pub request: &'a Request,
    pub upgrade: &'a Upgrade<'a>,
    pub repairs: &'a [Repair],
    pub in_code: &'a CodeRepairs,
}

/// The two builds, and where the old one is a baseline folder, what has changed since.
struct Compared {
    builds: Builds,
    baseline: Option<Baseline>,
    gate: Gate,
}

pub(crate) fn run(request: &Request, settings: &Settings) -> anyhow::Result<Repaired> {
    let write = request.write;
    let _lock = if write { CatalogFile::lock_in_use(settings)? } else { None };
    let file = CatalogFile::find(settings)?;
    let name = file.name();
    ensure!(
        !write || !file.is_sample(),
        "--write cannot change the built-in sample; name your catalog with --catalog"
    );
    ensure!(
        !request.write_code || file.tests.is_some(),
        "--write-code needs the test code; name it with --tests, or as `tests` under [project]"
    );
    let catalog = file.validate(&settings.variables)?;
    let questions = file.questions()?;
    let document = file.with_code().parse().map_err(|_| anyhow!("load catalog: {name}"))?;
    let Compared { builds, baseline, gate } = match &request.from {
        Some(from) => by_name(from, &request.to, &catalog, questions.as_ref(), settings)?,
        None => {
            let path = request.baseline.clone().or_else(|| file.baseline());
            let path = path.unwrap_or(DEFAULT_FOLDER.into());
            ensure!(
                request.baseline.is_some() || path.exists(),
                "missing --from: there is no baseline folder to take for the old build; see --help"
            );
            by_content(&path, &request.to, &catalog, questions.as_ref(), settings)?
        }
    };

    let old = dumps::screens(&builds.old);
    let new = dumps::screens(&builds.new);
    let mut old = Check::run(&catalog, &old, questions.as_ref());
    if baseline.is_some() {
        old = old.without_screen_names();
    }
    let upgrade = Upgrade {
        old: &old,
        new: &Check::run(&catalog, &new, questions.as_ref()),
        pairings: &builds.pairings,
        document: &document,
        variables: &variables_in(&document, &settings.variables),
        gate: &gate,
        baseline: baseline.as_ref(),
    };
    let repairs = repair::repair(&upgrade);
    let in_code = match &file.tests {
        Some(tests) => CodeRepairs::plan(&repairs, &upgrade, tests)?,
        None => CodeRepairs::default(),
    };
    let plan = Plan { request, upgrade: &upgrade, repairs: &repairs, in_code: &in_code };
    plan.carry_out(&file, settings)?;
    Ok(Repaired { report: wording::repair_report(&plan, name), notes: plan.notes(&file) })
}

impl Plan<'_> {
    fn changes_catalog(&self) -> bool {
        self.repairs.iter().any(|repair| repair.is_writable(self.upgrade))
    }

    fn carry_out(&self, file: &CatalogFile, settings: &Settings) -> anyhow::Result<()> {
        if self.request.write && self.changes_catalog() {
            let edited = repair::apply(&file.source, self.repairs, self.upgrade);
            let edited =
                edited.map_err(|cause| anyhow!("write catalog: {}: {cause}", file.name()))?;
            file.save(&edited, &settings.variables)?;
        }
        if self.request.write_code {
            self.in_code.write()?;
        }
        Ok(())
    }

    fn notes(&self, file: &CatalogFile) -> Vec<&'static str> {
        if file.is_sample() {
            return vec!["no catalog was found, so the built-in sample was used"];
        }
        if !self.upgrade.has_any_held_on_old() {
            return vec![
                "no selector held on the --from dumps, so none could be repaired; \
                 check the catalog against them, and that --from is the old build",
            ];
        }
        let mut notes = Vec::new();
        if self.changes_catalog() && !self.request.write {
            notes.push("the catalog was not changed; --write makes the sure repairs in it");
        }
        if !self.in_code.is_empty() && !self.request.write_code {
            notes.push("the test code was not changed; --write-code makes the edits shown");
        }
        notes
    }
}

fn by_name(
    from: &Path,
    to: &Path,
    catalog: &Catalog,
    questions: Option<&QuestionList>,
    settings: &Settings,
) -> anyhow::Result<Compared> {
    let builds = Builds::read(from, to, settings)?;
    let gate = gate_for(&builds, catalog, questions, settings);
    Ok(Compared { builds, baseline: None, gate })
}

fn by_content(
    folder: &Path,
    to: &Path,
    catalog: &Catalog,
    questions: Option<&QuestionList>,
    settings: &Settings,
) -> anyhow::Result<Compared> {
    let folder = BaselineFolder::read(folder)?;
    let dumps = dumps::read_for_report(&[to.to_owned()], OnFailedCapture::Warn, settings)?;
    let dumps = dumps::log_warnings(dumps, settings);
    let screens = dumps::screens(&dumps);
    let accepted = dumps::screens(&folder.screens);
    let all = [screens.as_slice(), &accepted].concat();
    let gate = gate::build(
        settings,
        &Sources { catalogs: &[catalog], screens: &all, pairs: &[], questions },
    );
    let visibility = Visibility { gate: &gate, reveal: folder.reveal };
    let now = CheckedScreens::new(Check::run(catalog, &screens, questions), visibility);
    let (baseline, _) = folder.compare(now, &accepted, questions, visibility, true).finish(&gate);
    for warning in &baseline.warnings {
        settings.log.warning(warning);
    }
    let builds = Builds::of_baseline(folder.screens, dumps, &baseline);
    let gate = gate_for(&builds, catalog, questions, settings);
    Ok(Compared { builds, baseline: Some(baseline), gate })
}

fn gate_for(
    builds: &Builds,
    catalog: &Catalog,
    questions: Option<&QuestionList>,
    settings: &Settings,
) -> Gate {
    let screens = [dumps::screens(&builds.old), dumps::screens(&builds.new)].concat();
    gate::build(
        settings,
        &Sources { catalogs: &[catalog], screens: &screens, pairs: &builds.pairs(), questions },
    )
}
