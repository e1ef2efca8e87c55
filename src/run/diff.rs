//! `diff`: what became of each element between two builds.

use std::path::Path;

use super::catalog_file::CatalogFile;
use super::dumps::{self, Dump};
use super::gate::{self, Sources};
use super::pairs::{Builds, DumpPair};
use super::settings::Settings;
use super::wording::{diff_listing, diff_summary};
use crate::report::{Compared, ComparedScreen, DiffListing, DiffSummary};

/// Every element, by its path alone.
pub(crate) fn list(
    old: &Path,
    new: &Path,
    settings: &Settings,
) -> anyhow::Result<Compared<DiffListing>> {
    let builds = Builds::read(old, new, settings)?;
    Ok(compare(&builds, |pair| diff_listing(&pair.old.tree, &pair.new.tree, pair.pairing)))
}

/// The changes, with their elements' ids.
pub(crate) fn summarize(
    old: &Path,
    new: &Path,
    settings: &Settings,
) -> anyhow::Result<Compared<DiffSummary>> {
    let builds = Builds::read(old, new, settings)?;
    let file = CatalogFile::find(settings)?;
    let catalog = file.read_unchecked()?;
    let screens = [dumps::screens(&builds.old), dumps::screens(&builds.new)].concat();
    let app = file.app_for_gate(&catalog, settings)?;
    let sources = Sources {
        catalogs: &[&catalog],
        screens: &screens,
        pairs: &builds.pairs(),
        questions: None,
        app: app.as_ref(),
    };
    let gate = gate::build(settings, &sources);
    Ok(compare(&builds, |pair| diff_summary(&pair.old.tree, &pair.new.tree, pair.pairing, &gate)))
}

fn compare<T>(builds: &Builds, describe: impl Fn(&DumpPair) -> T) -> Compared<T> {
    let pairs = builds.pairs();
    if builds.are_two_files {
        return Compared::Dumps(describe(&pairs[0]));
    }
    let screens = pairs.iter().map(|pair| ComparedScreen {
        old_dump: pair.old.name.clone(),
        new_dump: pair.new.name.clone(),
        outcome: describe(pair),
    });
    Compared::Folders {
        screens: screens.collect(),
        only_in_old: names(&builds.old[pairs.len()..]),
        only_in_new: names(&builds.new[pairs.len()..]),
    }
}

fn names(dumps: &[Dump]) -> Vec<String> {
    dumps.iter().map(|dump| dump.name.clone()).collect()
}
