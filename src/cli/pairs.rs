//! Reads the old and the new captures, and pairs their dumps by file stem.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{bail, ensure};
use rayon::prelude::*;

use super::dumps::{Dump, ReadArgs, STDIN, names_several, screened};
use crate::dump::diff::{self, Pairing};
use crate::dump::tree::Tree;
use crate::files::display_path;
use crate::privacy::Gate;
use crate::report::{Compared, ComparedScreen, screen_name};
use crate::run::wording::hide_counterparts;

pub(crate) struct DumpPairs {
    /// Old and new, in order of their stems.
    pub paired: Vec<(Dump, Dump)>,
    /// Of the elements of each of those.
    pub pairings: Vec<Pairing>,
    pub only_in_old: Vec<Dump>,
    pub only_in_new: Vec<Dump>,
    /// Whether either argument was a folder or a wildcard.
    is_several: bool,
}

impl DumpPairs {
    /// Two files pair whatever their names.
    pub(crate) fn read(read: &ReadArgs, old: &Path, new: &Path) -> anyhow::Result<Self> {
        ensure!([old, new] != [Path::new(STDIN); 2], "only one of the two dumps can be stdin");
        let is_several = names_several(old) || names_several(new);
        let (mut paired, mut only_in_old) = (Vec::new(), Vec::new());
        if !is_several {
            paired.push((read.read_one(old)?, read.read_one(new)?));
            return Ok(Self::new(paired, only_in_old, Vec::new(), is_several));
        }
        let (olds, mut news) = (by_stem(read, old)?, by_stem(read, new)?);
        for (stem, dump) in olds {
            match news.remove(&stem) {
                Some(partner) => paired.push((dump, partner)),
                None => only_in_old.push(dump),
            }
        }
        ensure!(
            !paired.is_empty(),
            "no dump in {} has the file stem of one in {}; screens pair by their file names",
            display_path(old),
            display_path(new)
        );
        Ok(Self::new(paired, only_in_old, news.into_values().collect(), is_several))
    }

    fn new(
        paired: Vec<(Dump, Dump)>,
        only_in_old: Vec<Dump>,
        only_in_new: Vec<Dump>,
        is_several: bool,
    ) -> Self {
        let pairings =
            paired.par_iter().map(|(old, new)| diff::pair(&old.tree, &new.tree)).collect();
        Self { paired, pairings, only_in_old, only_in_new, is_several }
    }

    /// A copy of `gate` that has seen every dump, and hides in each what its partner withholds.
    pub(crate) fn screened(&self, gate: &Gate) -> Gate {
        let paired = self.paired.iter().flat_map(|(old, new)| [old, new]);
        let mut gate = screened(gate, paired.chain(&self.only_in_old).chain(&self.only_in_new));
        for ((old, new), pairing) in self.paired.iter().zip(&self.pairings) {
            hide_counterparts(&mut gate, &old.tree, &new.tree, pairing);
        }
        gate
    }

    pub(crate) fn compare<T>(&self, compare: impl Fn(&Tree, &Tree, &Pairing) -> T) -> Compared<T> {
        if let ([(old, new)], false) = (self.paired.as_slice(), self.is_several) {
            return Compared::Dumps(compare(&old.tree, &new.tree, &self.pairings[0]));
        }
        let screen = |((old, new), pairing): (&(Dump, Dump), &Pairing)| ComparedScreen {
            old_dump: old.name.clone(),
            new_dump: new.name.clone(),
            outcome: compare(&old.tree, &new.tree, pairing),
        };
        let names = |dumps: &[Dump]| dumps.iter().map(|dump| dump.name.clone()).collect();
        Compared::Folders {
            screens: self.paired.iter().zip(&self.pairings).map(screen).collect(),
            only_in_old: names(&self.only_in_old),
            only_in_new: names(&self.only_in_new),
        }
    }
}

/// Letter case makes no difference, as on Windows.
fn by_stem(read: &ReadArgs, argument: &Path) -> anyhow::Result<BTreeMap<String, Dump>> {
    let mut dumps = BTreeMap::new();
    for dump in read.read_all(&[argument.to_owned()])?.found {
        let name = dump.name.clone();
        if let Some(other) = dumps.insert(screen_name(&dump.name).to_lowercase(), dump) {
            bail!("{} and {name} have the same file stem, so neither can be paired", other.name);
        }
    }
    Ok(dumps)
}
