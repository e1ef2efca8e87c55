//! `repair`: edits for the selectors that held on an old build and break on a new one.

mod builds;

use std::path::PathBuf;

use anyhow::{anyhow, ensure};

use super::catalog_file::CatalogFile;
use super::code_repairs::CodeRepairs;
use super::settings::Settings;
use super::{app_source, dumps, wording};
use crate::check::Check;
use crate::check::declared::SourceCheck;
use crate::mend::repair::{self, Repair, Upgrade};
use crate::report::RepairReport;
use crate::selector::catalog::variables_in;
use builds::{Compared, Inputs};

pub(crate) struct Repaired {
    pub report: RepairReport,
    /// What to tell the user after the report.
    pub notes: Vec<&'static str>,
}

pub(crate) struct Request {
    pub from: Option<PathBuf>,
    /// Without `from`: the old build, unless the catalog names it or it is the default one.
    pub baseline: Option<PathBuf>,
    /// `None` if only the app's source shows the new build.
    pub to: Option<PathBuf>,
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
    let app = file.read_app()?;
    let app = app.as_ref();
    let inputs = Inputs { catalog: &catalog, questions: questions.as_ref(), app, settings };
    let Compared { builds, baseline, histories, gate } =
        inputs.compare(request, file.baseline())?;

    let old = dumps::screens(&builds.old);
    let new = dumps::screens(&builds.new);
    let new = Check::run(&catalog, &new, questions.as_ref());
    let mut declared = Vec::new();
    if let Some(app) = app {
        let accepted = if request.from.is_none() { old.as_slice() } else { &[] };
        declared = SourceCheck { app, check: &new, dumps: new.screens, accepted }.run(&histories);
        for warning in app_source::warnings(app) {
            settings.log.warning(warning);
        }
    }
    let mut old = Check::run(&catalog, &old, questions.as_ref());
    if baseline.is_some() {
        old = old.without_screen_names();
    }
    let upgrade = Upgrade {
        old: &old,
        new: &new,
        declared: &declared,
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
        if !self.upgrade.has_any_held_on_old() && !file.has_app() {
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
