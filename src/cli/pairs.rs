//! Reads the old and the new captures, and pairs their dumps by file stem.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{bail, ensure};

use super::dumps::{Dump, ReadArgs, STDIN, names_several};
use crate::files::display_path;
use crate::report::{Compared, ComparedScreen};

pub(crate) struct DumpPairs {
    /// Old and new, in order of their stems.
    pub paired: Vec<(Dump, Dump)>,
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
            return Ok(Self { paired, only_in_old, only_in_new: Vec::new(), is_several });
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
        Ok(Self { paired, only_in_old, only_in_new: news.into_values().collect(), is_several })
    }

    /// Every dump that was read, paired or not.
    pub(crate) fn dumps(&self) -> impl Iterator<Item = &Dump> {
        let paired = self.paired.iter().flat_map(|(old, new)| [old, new]);
        paired.chain(&self.only_in_old).chain(&self.only_in_new)
    }

    pub(crate) fn compare<T>(&self, compare: impl Fn(&Dump, &Dump) -> T) -> Compared<T> {
        if let ([(old, new)], false) = (self.paired.as_slice(), self.is_several) {
            return Compared::Dumps(compare(old, new));
        }
        let screen = |(old, new): &(Dump, Dump)| ComparedScreen {
            old_dump: old.name.clone(),
            new_dump: new.name.clone(),
            outcome: compare(old, new),
        };
        let names = |dumps: &[Dump]| dumps.iter().map(|dump| dump.name.clone()).collect();
        Compared::Folders {
            screens: self.paired.iter().map(screen).collect(),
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
        if let Some(other) = dumps.insert(dump.stem.to_lowercase(), dump) {
            bail!("{} and {name} have the same file stem, so neither can be paired", other.name);
        }
    }
    Ok(dumps)
}
