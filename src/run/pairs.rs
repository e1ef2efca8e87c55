//! Reads an old and a new build's dumps, and pairs them by their screens' names, or as a baseline
//! folder does.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{bail, ensure};
use rayon::prelude::*;

use super::dumps::{self, Dump, STDIN};
use super::settings::Settings;
use crate::check::baseline::{Baseline, Past};
use crate::dump::diff::{self, Pairing};
use crate::files::{display_path, listing};
use crate::report::ScreenKey;

#[derive(Default)]
pub(super) struct Builds {
    /// The dumps that pair come first in `old` and `new`, in the order of `pairings`.
    pub old: Vec<Dump>,
    pub new: Vec<Dump>,
    pub pairings: Vec<Pairing>,
    /// Whether both arguments were single files, which pair whatever their names.
    pub are_two_files: bool,
}

pub(super) struct DumpPair<'a> {
    pub old: &'a Dump,
    pub new: &'a Dump,
    pub pairing: &'a Pairing,
}

impl Builds {
    pub(super) fn read(old: &Path, new: &Path, settings: &Settings) -> anyhow::Result<Self> {
        ensure!([old, new] != [Path::new(STDIN); 2], "only one of the two dumps can be stdin");
        let are_two_files = is_one_file(old) && is_one_file(new);
        let mut builds = Self { are_two_files, ..Self::default() };
        let mut only_in_old = Vec::new();
        let mut only_in_new = BTreeMap::new();
        if are_two_files {
            builds.old.push(dumps::read_one(old, settings)?);
            builds.new.push(dumps::read_one(new, settings)?);
        } else {
            let old_dumps = by_screen(old, settings)?;
            only_in_new = by_screen(new, settings)?;
            for (screen, dump) in old_dumps {
                if let Some(partner) = only_in_new.remove(&screen) {
                    builds.old.push(dump);
                    builds.new.push(partner);
                } else {
                    only_in_old.push(dump);
                }
            }
        }
        ensure!(
            !builds.old.is_empty(),
            "no dump in {} has the file stem of one in {}; screens pair by their file names",
            display_path(old),
            display_path(new)
        );
        Ok(builds.paired_before(only_in_old, only_in_new.into_values()))
    }

    /// Takes one dump of each screen that `baseline` found: one that shows a break, if any does.
    pub(super) fn of_baseline(accepted: Vec<Dump>, dumps: Vec<Dump>, baseline: &Baseline) -> Self {
        let worse: BTreeSet<usize> =
            baseline.selectors.iter().filter_map(Past::worse_screen).collect();
        let mut accepted: BTreeMap<usize, Dump> = accepted.into_iter().enumerate().collect();
        let mut dumps: BTreeMap<usize, Dump> = dumps.into_iter().enumerate().collect();
        let mut builds = Self::default();
        let mut only_in_new = Vec::new();
        for shown in &baseline.shown_screens {
            let chosen = shown.dumps.iter().find(|dump| worse.contains(dump));
            let new = dumps.remove(chosen.unwrap_or(&shown.dumps[0]));
            match shown.accepted.and_then(|index| accepted.remove(&index)) {
                Some(old) => {
                    builds.old.push(old);
                    builds.new.extend(new);
                }
                None => only_in_new.extend(new),
            }
        }
        builds.paired_before(accepted.into_values(), only_in_new)
    }

    /// Pairs the elements of the dumps so far, and then adds the dumps that have no partner.
    fn paired_before(
        mut self,
        only_in_old: impl IntoIterator<Item = Dump>,
        only_in_new: impl IntoIterator<Item = Dump>,
    ) -> Self {
        let paired = self.old.par_iter().zip(&self.new);
        self.pairings = paired.map(|(old, new)| diff::pair(&old.tree, &new.tree)).collect();
        self.old.extend(only_in_old);
        self.new.extend(only_in_new);
        self
    }

    pub(super) fn pairs(&self) -> Vec<DumpPair<'_>> {
        let dumps = self.old.iter().zip(&self.new);
        dumps
            .zip(&self.pairings)
            .map(|((old, new), pairing)| DumpPair { old, new, pairing })
            .collect()
    }
}

fn is_one_file(argument: &Path) -> bool {
    !argument.is_dir() && !listing::is_wildcard(argument)
}

fn by_screen(argument: &Path, settings: &Settings) -> anyhow::Result<BTreeMap<ScreenKey, Dump>> {
    let mut by_screen = BTreeMap::new();
    for dump in dumps::read_all(&[argument.to_owned()], settings)? {
        let name = dump.name.clone();
        if let Some(other) = by_screen.insert(ScreenKey::of(&name), dump) {
            bail!("{} and {name} have the same file stem, so neither can be paired", other.name);
        }
    }
    Ok(by_screen)
}
