//! Decides which entry of the catalog each locator in the code is the successor of.

use std::collections::{BTreeMap, VecDeque};
use std::hash::Hash;

use foldhash::HashMap;

use super::entries::{Entry, Scope};
use super::sources::Sources;
use crate::files::SourceLine;
use crate::selector::catalog::document::Node;

/// A selector that the catalog already has.
pub(crate) struct Existing<'a> {
    pub node: &'a Node,
    /// Its `source` lines in the files that this run reads. With any, the code owns its query.
    pub covered: Vec<SourceLine>,
    /// The rest of its `source`, as written.
    pub elsewhere: Vec<&'a str>,
}

/// Indexes, each into the other list.
pub(crate) struct Pairs {
    pub of_entry: Vec<Option<usize>>,
    pub of_existing: Vec<Option<usize>>,
}

impl<'a> Existing<'a> {
    pub(crate) fn read(node: &'a Node, sources: &Sources) -> Self {
        let mut existing = Self { node, covered: Vec::new(), elsewhere: Vec::new() };
        let written = node.get("source").filter(|_| node.get("query").is_some());
        let written = written
            .map_or(&[][..], |source| source.items().unwrap_or(std::slice::from_ref(source)));
        for source in written.iter().filter_map(Node::as_str) {
            let place = SourceLine::parse(source);
            if place.line.is_some() && sources.covers(&place.file) {
                existing.covered.push(place);
            } else {
                existing.elsewhere.push(source);
            }
        }
        existing
    }

    pub(crate) fn string(&self, key: &str) -> Option<&'a str> {
        self.node.get(key)?.as_str()
    }

    pub(crate) fn id(&self) -> &'a str {
        self.string("id").unwrap_or_default().trim()
    }

    pub(crate) fn has_source(&self) -> bool {
        !self.covered.is_empty() || !self.elsewhere.is_empty()
    }

    pub(crate) fn search(&self) -> (&'a str, &'a str) {
        (self.string("using").unwrap_or("xpath"), self.string("query").unwrap_or_default())
    }

    pub(crate) fn within(&self) -> Option<&'a str> {
        self.string("within").filter(|id| !id.is_empty())
    }
}

/// From the strongest evidence to the weakest. The user may have edited any key but `source`.
pub(crate) fn pair(entries: &[Entry], existing: &[Existing]) -> Pairs {
    let mut pairs =
        Pairs { of_entry: vec![None; entries.len()], of_existing: vec![None; existing.len()] };
    let by_id: HashMap<&str, &Existing> = existing.iter().map(|old| (old.id(), old)).collect();
    let new_scope = |entry: &Entry| match entry.scope {
        Scope::Root => ("root", String::new()),
        Scope::Desktop => ("desktop", String::new()),
        Scope::Unknown => ("unknown", String::new()),
        Scope::Within(outer) => ("within", entries[outer].query.clone()),
    };
    let old_scope = |old: &Existing| match old.within().and_then(|id| by_id.get(id)) {
        Some(outer) => ("within", outer.search().1.to_owned()),
        None if old.string("scope").is_some() => ("unknown", String::new()),
        None => {
            (if old.string("start") == Some("desktop") { "desktop" } else { "root" }, String::new())
        }
    };
    let new_search = |entry: &Entry| (entry.using.name().to_owned(), entry.query.clone());
    let old_search = |old: &Existing| (old.search().0.to_owned(), old.search().1.to_owned());
    let new_lines = |entry: &Entry| entry.sources.iter().cloned().collect::<Vec<_>>();
    let old_lines = |old: &Existing| old.covered.clone();
    let lists = (entries, existing);

    let (new_whole, old_whole) = (
        |new: &Entry| (new_search(new), new_scope(new)),
        |old: &Existing| (old_search(old), old_scope(old)),
    );
    pairs.by(
        lists,
        |new| each(new_lines(new), new_whole(new)),
        |old| each(old_lines(old), old_whole(old)),
    );
    pairs.by(
        lists,
        |new| each(files(new_lines(new)), new_whole(new)),
        |old| each(files(old_lines(old)), old_whole(old)),
    );
    pairs.by(
        lists,
        |new| each(files(new_lines(new)), new_search(new)),
        |old| each(files(old_lines(old)), old_search(old)),
    );
    pairs.by(lists, |new| vec![new_whole(new)], |old| vec![old_whole(old)]);
    pairs.by(
        lists,
        |new| vec![new_search(new)],
        |old| old.covered.first().map(|_| old_search(old)).into_iter().collect(),
    );

    // What is left has a new query, which must not replace one that other files still use.
    let own_lines =
        |old: &Existing| if old.elsewhere.is_empty() { old_lines(old) } else { Vec::new() };
    let new_ids =
        |new: &Entry| new.name.choices().flat_map(|id| each(files(new_lines(new)), id)).collect();
    pairs.by(lists, new_ids, |old| each(files(own_lines(old)), old.id().to_owned()));
    let moves = pairs.moves(lists);
    pairs.by(lists, new_lines, |old| {
        own_lines(old).into_iter().map(|line| moved(line, &moves)).collect()
    });
    pairs
}

fn each<A, B: Clone>(items: Vec<A>, with: B) -> Vec<(A, B)> {
    items.into_iter().map(|item| (item, with.clone())).collect()
}

fn files(lines: Vec<SourceLine>) -> Vec<String> {
    let mut files: Vec<_> = lines.into_iter().map(|line| line.file).collect();
    files.dedup();
    files
}

/// Where a line is now, if it moved as the nearest known line of its file did.
fn moved(place: SourceLine, moves: &BTreeMap<SourceLine, SourceLine>) -> SourceLine {
    let neighbours = [moves.range(..=&place).next_back(), moves.range(&place..).next()];
    let known = neighbours
        .into_iter()
        .flatten()
        .filter(|(old, _)| old.file == place.file)
        .filter_map(|(old, new)| old.line.zip(new.line));
    let Some(line) = place.line else { return place };
    match known.min_by_key(|(old, _)| old.abs_diff(line)) {
        Some((old, new)) => {
            SourceLine::new(&place.file, line.saturating_add(new).saturating_sub(old))
        }
        None => place,
    }
}

impl Pairs {
    /// Pairs, in order, those still single that share a key.
    fn by<K: Hash + Eq>(
        &mut self,
        (entries, existing): (&[Entry], &[Existing]),
        new_keys: impl Fn(&Entry) -> Vec<K>,
        old_keys: impl Fn(&Existing) -> Vec<K>,
    ) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::default();
        for (index, old) in existing
            .iter()
            .enumerate()
            .filter(|(index, old)| old.has_source() && self.of_existing[*index].is_none())
        {
            old_keys(old)
                .into_iter()
                .for_each(|key| waiting.entry(key).or_default().push_back(index));
        }
        for (index, entry) in entries.iter().enumerate() {
            if self.of_entry[index].is_some() {
                continue;
            }
            let single = new_keys(entry).iter().find_map(|key| {
                let queue = waiting.get_mut(key)?;
                std::iter::from_fn(|| queue.pop_front())
                    .find(|old| self.of_existing[*old].is_none())
            });
            if let Some(old) = single {
                (self.of_entry[index], self.of_existing[old]) = (single, Some(index));
            }
        }
    }

    /// The new line of each old one whose locator is known again.
    fn moves(
        &self,
        (entries, existing): (&[Entry], &[Existing]),
    ) -> BTreeMap<SourceLine, SourceLine> {
        let pairs = entries
            .iter()
            .zip(&self.of_entry)
            .filter_map(|(entry, old)| Some((entry, &existing[(*old)?])));
        let lines = pairs
            .filter(|(entry, old)| entry.sources.len() == old.covered.len())
            .flat_map(|(entry, old)| old.covered.iter().zip(&entry.sources));
        lines
            .filter(|(old, new)| old.file == new.file)
            .map(|(old, new)| (old.clone(), new.clone()))
            .collect()
    }
}
