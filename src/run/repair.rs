//! `repair`: edits for the selectors that held on an old build and break on a new one.

use std::path::Path;

use anyhow::{anyhow, ensure};

use super::catalog_file::CatalogFile;
use super::gate::{self, Sources};
use super::pairs::Builds;
use super::settings::Settings;
use super::{dumps, wording};
use crate::check::Check;
use crate::mend::repair::{self, Upgrade};
use crate::report::RepairReport;
use crate::selector::catalog::document::Syntax;
use crate::selector::catalog::variables_in;

pub(crate) struct Repaired {
    pub report: RepairReport,
    /// What to tell the user after the report.
    pub note: Option<&'static str>,
}

pub(crate) fn run(
    from: &Path,
    to: &Path,
    write: bool,
    settings: &Settings,
) -> anyhow::Result<Repaired> {
    let _lock = if write { CatalogFile::lock_in_use(settings)? } else { None };
    let file = CatalogFile::find(settings)?;
    let name = file.name();
    ensure!(
        file.path.is_some() || !write,
        "--write cannot change the built-in sample; name your catalog with --catalog"
    );
    let catalog = file.validate(&settings.variables)?;
    let questions = file.questions()?;
    let document = Syntax::of(&file.source).parse(&file.source);
    let document = document.map_err(|_| anyhow!("load catalog: {name}"))?;
    let builds = Builds::read(from, to, settings)?;

    let old = dumps::screens(&builds.old);
    let new = dumps::screens(&builds.new);
    let screens = [old.as_slice(), &new].concat();
    let sources = Sources { catalogs: &[&catalog], screens: &screens, pairs: &builds.pairs() };
    let upgrade = Upgrade {
        old: &Check::run(&catalog, &old, questions.as_ref()),
        new: &Check::run(&catalog, &new, questions.as_ref()),
        pairings: &builds.pairings,
        document: &document,
        variables: &variables_in(&document, &settings.variables),
        gate: &gate::build(settings, &sources),
    };
    let repairs = repair::repair(&upgrade);

    let is_any_writable = repairs.iter().any(|repair| repair.is_writable(&upgrade));
    let mut note = None;
    if file.path.is_none() {
        note = Some("no catalog was found, so the built-in sample was used");
    } else if !upgrade.has_any_held_on_old() {
        note = Some(
            "no selector held on the --from dumps, so none could be repaired; \
             check the catalog against them, and that --from is the old build",
        );
    } else if is_any_writable && !write {
        note = Some("nothing was changed; --write makes the sure repairs in the catalog");
    } else if is_any_writable {
        let edited = repair::apply(&file.source, &repairs, &upgrade);
        let edited = edited.map_err(|cause| anyhow!("write catalog: {name}: {cause}"))?;
        file.save(&edited, &settings.variables)?;
    }
    Ok(Repaired { report: wording::repair_report(&repairs, &upgrade, name, write), note })
}
