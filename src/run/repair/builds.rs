//! Reads the old and the new build for `repair`: two sets of dumps, or a baseline folder and one.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::Request;
use crate::check::baseline::{Baseline, CheckedScreens, EntryList};
use crate::check::declared::History;
use crate::check::{Check, Screen};
use crate::dump::screen::Visibility;
use crate::privacy::{Gate, QuestionList};
use crate::run::baseline_folder::{BaselineFolder, DEFAULT_FOLDER};
use crate::run::dumps::{self, OnFailedCapture};
use crate::run::gate::{self, Sources};
use crate::run::pairs::{Builds, DumpPair};
use crate::run::settings::Settings;
use crate::selector::catalog::Catalog;
use crate::source::app::App;

pub(super) struct Inputs<'a> {
    pub catalog: &'a Catalog,
    pub questions: Option<&'a QuestionList>,
    pub app: Option<&'a App>,
    pub settings: &'a Settings,
}

/// The two builds, and where the old one is a baseline folder, what has changed since.
pub(super) struct Compared {
    pub builds: Builds,
    pub baseline: Option<Baseline>,
    pub histories: Vec<History>,
    pub gate: Gate,
}

impl Inputs<'_> {
    /// `in_catalog` is the baseline that `[project]` names.
    pub(super) fn compare(
        &self,
        request: &Request,
        in_catalog: Option<PathBuf>,
    ) -> anyhow::Result<Compared> {
        ensure!(
            request.to.is_some() || self.app.is_some(),
            "missing --to: name the new build's dumps, or the app's source with --app; see --help"
        );
        if let (Some(from), Some(to)) = (&request.from, &request.to) {
            return Ok(self.compared(Builds::read(from, to, self.settings)?));
        }
        let path = request.baseline.clone().or(in_catalog).unwrap_or(DEFAULT_FOLDER.into());
        let has_folder = request.baseline.is_some() || path.exists();
        ensure!(
            has_folder || request.to.is_none(),
            "missing --from: there is no baseline folder to take for the old build; see --help"
        );
        if !has_folder {
            self.settings.log.note("there is no baseline, so no rename can be seen; see `accept`");
            return Ok(self.compared(Builds::default()));
        }
        let folder = BaselineFolder::read(&path)?;
        let histories = EntryList::new(&folder.entries, self.catalog, self.questions).histories();
        let compared = match &request.to {
            Some(to) => self.by_content(folder, to)?,
            None => self.compared(Builds { old: folder.screens, ..Builds::default() }),
        };
        Ok(Compared { histories, ..compared })
    }

    fn by_content(&self, folder: BaselineFolder, to: &Path) -> anyhow::Result<Compared> {
        let Self { catalog, questions, settings, .. } = *self;
        let dumps = dumps::read_for_report(&[to.to_owned()], OnFailedCapture::Warn, settings)?;
        let dumps = dumps::log_warnings(dumps, settings);
        let screens = dumps::screens(&dumps);
        let accepted = dumps::screens(&folder.screens);
        let gate = self.gate(&[screens.as_slice(), &accepted].concat(), &[]);
        let visibility = Visibility { gate: &gate, reveal: folder.reveal };
        let now = CheckedScreens::new(Check::run(catalog, &screens, questions), visibility);
        let comparer = folder.compare(now, &accepted, questions, visibility, true);
        let (baseline, _) = comparer.finish(&gate);
        for warning in &baseline.warnings {
            settings.log.warning(warning);
        }
        let builds = Builds::of_baseline(folder.screens, dumps, &baseline);
        Ok(Compared { baseline: Some(baseline), ..self.compared(builds) })
    }

    fn compared(&self, builds: Builds) -> Compared {
        let screens = [dumps::screens(&builds.old), dumps::screens(&builds.new)].concat();
        let gate = self.gate(&screens, &builds.pairs());
        Compared { builds, baseline: None, histories: Vec::new(), gate }
    }

    fn gate(&self, screens: &[Screen], pairs: &[DumpPair]) -> Gate {
        let Self { catalog, questions, app, settings } = *self;
        gate::build(settings, &Sources { catalogs: &[catalog], screens, pairs, questions, app })
    }
}
