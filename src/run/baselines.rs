//! Finds and reads a check's baseline, and sets the check against it.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::baseline_folder::{BaselineFolder, DEFAULT_FOLDER};
use super::provenance;
use super::saved_report::SavedReport;
use super::settings::Log;
use crate::check::baseline::{Baseline, CheckedScreens, Comparer, EntryList};
use crate::check::declared::History;
use crate::check::{Check, Screen};
use crate::dump::screen::Visibility;
use crate::files::display_path;
use crate::privacy::{Gate, QuestionList};
use crate::report::{Input, Report};
use crate::selector::catalog::Catalog;

pub(super) enum StoredBaseline {
    Report(Box<Report>),
    Folder(Box<BaselineFolder>),
}

/// The one that the flag names, else the catalog's. The default folder stands in for dumps, but a
/// check of dumps uses no baseline unasked.
pub(super) fn locate(
    flag: Option<&Path>,
    in_catalog: Option<PathBuf>,
    has_dumps: bool,
    log: Log,
) -> Option<PathBuf> {
    if flag.is_some() {
        return flag.map(Path::to_owned);
    }
    let has_default = BaselineFolder::exists_at(Path::new(DEFAULT_FOLDER));
    match in_catalog {
        Some(path) if path.exists() => return Some(path),
        Some(path) => {
            let path = display_path(&path);
            log.note(format_args!("there is no baseline in {path} yet; `accept` makes it"));
        }
        None if has_default && !has_dumps => return Some(DEFAULT_FOLDER.into()),
        None if has_default => log.note(format_args!(
            "{DEFAULT_FOLDER} is not used; name it with --baseline, or under [project] in the catalog"
        )),
        None => {}
    }
    None
}

impl StoredBaseline {
    pub(super) fn read(path: &Path) -> anyhow::Result<Self> {
        if path.is_dir() {
            return Ok(Self::Folder(Box::new(BaselineFolder::read(path)?)));
        }
        let saved = SavedReport::read(path).context("load baseline")?.report;
        let name = display_path(path);
        ensure!(saved.ok, "load baseline: {name}: it is the report of a run that failed");
        Ok(Self::Report(Box::new(saved)))
    }

    pub(super) fn as_input(&self, path: &Path) -> anyhow::Result<Input> {
        let sha256 = match self {
            Self::Report(report) => provenance::report_hash(report)?,
            Self::Folder(folder) => folder.sha256(),
        };
        Ok(Input { path: display_path(path), sha256 })
    }

    pub(super) fn folder(&self) -> Option<&BaselineFolder> {
        if let Self::Folder(folder) = self { Some(folder) } else { None }
    }

    /// By selector.
    pub(super) fn histories(
        &self,
        catalog: &Catalog,
        questions: Option<&QuestionList>,
    ) -> Vec<History> {
        match self {
            Self::Report(saved) => History::in_saved_report(saved, catalog),
            Self::Folder(folder) => EntryList::new(&folder.entries, catalog, questions).histories(),
        }
    }

    /// Against a folder, the check is left with one dump for each screen.
    pub(super) fn compare<'a>(
        &'a self,
        check: Check<'a>,
        accepted: &'a [Screen<'a>],
        gate: &Gate,
        is_partial: bool,
    ) -> (Baseline, Check<'a>) {
        match self {
            Self::Report(saved) => {
                (Baseline::of_saved_report(saved, &check, gate, is_partial), check)
            }
            Self::Folder(folder) => {
                let visibility = Visibility { gate, reveal: folder.reveal };
                let questions = check.questions;
                let now = CheckedScreens::new(check, visibility);
                let comparer = folder.compare(now, accepted, questions, visibility, is_partial);
                let (baseline, mut check) = comparer.finish(gate);
                baseline.keep_one_dump_a_screen(&mut check);
                (baseline, check)
            }
        }
    }
}

impl BaselineFolder {
    /// `accepted` are this folder's screens.
    pub(super) fn compare<'a>(
        &'a self,
        now: CheckedScreens<'a>,
        accepted: &'a [Screen<'a>],
        questions: Option<&'a QuestionList>,
        visibility: Visibility,
        is_partial: bool,
    ) -> Comparer<'a> {
        let catalog = now.check.catalog;
        let then = Check::run(catalog, accepted, questions).without_screen_names();
        let entries = EntryList::new(&self.entries, catalog, questions);
        Comparer::new(now, CheckedScreens::new(then, visibility), entries, is_partial)
    }
}
