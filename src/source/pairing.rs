//! Pairs each locator in the code with the selector that an earlier import wrote for it.

use std::collections::{BTreeMap, VecDeque};
use std::hash::Hash;
use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::doubts::Doubts;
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
    /// By selector: it has no locator, but code that could not be resolved may hold it still.
    pub is_in_doubt: Vec<bool>,
}

/// Where a line of the last import may be now.
pub(super) struct Whereabouts<'a> {
    pub file: &'a str,
    /// If it moved as its nearest neighbour did.
    pub likely: usize,
    /// From the locator before it to the one after it.
    pub possible: RangeInclusive<usize>,
}

impl<'a> Existing<'a> {
    pub(crate) fn read(node: &'a Node, sources: &Sources) -> Self {
        let mut existing = Self { node, covered: Vec::new(), elsewhere: Vec::new() };
        let (Some(written), Some(_)) = (node.get("source"), node.get("query")) else {
            return existing;
        };
        let written = written.items().unwrap_or(std::slice::from_ref(written));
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

    /// Without one, it only adds keys to the locator that gets its id.
    pub(crate) fn has_search(&self) -> bool {
        self.node.get("query").is_some() || self.node.get("required").is_some()
    }

    pub(crate) fn string(&self, key: &str) -> Option<&'a str> {
        self.node.get(key)?.as_str()
    }

    pub(crate) fn id(&self) -> &'a str {
        self.string("id").unwrap_or_default().trim()
    }

    pub(crate) fn using(&self) -> &'a str {
        self.string("using").unwrap_or("xpath")
    }

    pub(crate) fn query(&self) -> &'a str {
        self.string("query").unwrap_or_default()
    }

    pub(crate) fn within(&self) -> Option<&'a str> {
        self.string("within").filter(|id| !id.is_empty())
    }
}

/// What an entry, or a selector that the catalog has, can be recognised by.
struct Identity<'a> {
    /// Its strategy and its query.
    search: (&'a str, &'a str),
    /// With the query of the outer selector.
    scope: Scope<&'a str>,
    lines: Vec<SourceLine>,
    /// The id that it has, or those that it could be given.
    ids: Vec<String>,
    /// A selector without a `source` is the user's own, and is never paired.
    has_source: bool,
}

impl<'a> Identity<'a> {
    fn of_entry(entry: &'a Entry, entries: &'a [Entry]) -> Self {
        Self {
            search: (entry.using.name(), &entry.query),
            scope: match entry.scope {
                Scope::Root => Scope::Root,
                Scope::Desktop => Scope::Desktop,
                Scope::Unknown => Scope::Unknown,
                Scope::Within(outer) => Scope::Within(entries[outer].query.as_str()),
            },
            lines: entry.sources.iter().cloned().collect(),
            ids: entry.name.choices().collect(),
            has_source: true,
        }
    }

    fn of_existing(old: &Existing<'a>, by_id: &HashMap<&str, &Existing<'a>>) -> Self {
        Self {
            search: (old.using(), old.query()),
            scope: match old.within().and_then(|id| by_id.get(id)) {
                Some(outer) => Scope::Within(outer.query()),
                None if old.string("scope").is_some() => Scope::Unknown,
                None if old.string("start") == Some("desktop") => Scope::Desktop,
                None => Scope::Root,
            },
            lines: old.covered.clone(),
            ids: vec![old.id().to_owned()],
            has_source: !old.covered.is_empty() || !old.elsewhere.is_empty(),
        }
    }

    fn files(&self) -> impl Iterator<Item = &str> {
        self.lines.chunk_by(|a, b| a.file == b.file).map(|lines| lines[0].file.as_str())
    }
}

/// From the strongest evidence to the weakest. The user may have edited any key but `source`.
pub(super) fn pair(entries: &[Entry], existing: &[Existing], doubts: &Doubts) -> Pairs {
    let by_id = existing.iter().map(|old| (old.id(), old)).collect();
    let new: Vec<_> = entries.iter().map(|entry| Identity::of_entry(entry, entries)).collect();
    let mut old: Vec<_> = existing.iter().map(|old| Identity::of_existing(old, &by_id)).collect();
    let mut pairs = Pairs {
        of_entry: vec![None; new.len()],
        of_existing: vec![None; old.len()],
        is_in_doubt: Vec::new(),
    };
    pairs.by(&new, &old, |it| it.lines.iter().map(|line| (line, it.search, it.scope)).collect());
    pairs.by(&new, &old, |it| it.files().map(|file| (file, it.search, it.scope)).collect());
    pairs.by(&new, &old, |it| it.files().map(|file| (file, it.search)).collect());
    pairs.by(&new, &old, |it| vec![(it.search, it.scope)]);
    pairs.by(&new, &old, |it| if it.lines.is_empty() { vec![] } else { vec![it.search] });

    // What is left has a new query, which must not replace one that other files still use.
    for (identity, selector) in old.iter_mut().zip(existing) {
        if !selector.elsewhere.is_empty() {
            identity.lines.clear();
        }
    }
    pairs.by(&new, &old, |it| {
        it.ids.iter().flat_map(|id| it.files().map(move |file| (file, id))).collect()
    });
    let moves = pairs.line_moves(entries, existing);
    for place in old.iter_mut().flat_map(|identity| &mut identity.lines) {
        place.line = Some(whereabouts(place, &moves).likely);
    }
    pairs.by(&new, &old, |it| it.lines.iter().collect());
    for (selector, entry) in existing.iter().zip(&pairs.of_existing) {
        let mut places = selector.covered.iter().map(|place| whereabouts(place, &moves));
        let is_in_doubt =
            entry.is_none() && places.any(|place| doubts.may_hold(&place, selector.query()));
        pairs.is_in_doubt.push(is_in_doubt);
    }
    pairs
}

fn whereabouts<'a>(
    place: &'a SourceLine,
    moves: &BTreeMap<&SourceLine, &SourceLine>,
) -> Whereabouts<'a> {
    let line = place.line.unwrap_or(0);
    let neighbours = [
        moves.range::<SourceLine, _>(..=place).next_back(),
        moves.range::<SourceLine, _>(place..).next(),
    ];
    let [before, after] = neighbours.map(|neighbour| {
        let (old, new) = neighbour.filter(|(old, _)| old.file == place.file)?;
        old.line.zip(new.line)
    });
    let nearest = before.into_iter().chain(after).min_by_key(|(old, _)| old.abs_diff(line));
    let possible = before.map_or(0, |(_, new)| new)..=after.map_or(usize::MAX, |(_, new)| new);
    Whereabouts {
        file: &place.file,
        likely: nearest.map_or(line, |(old, new)| line.saturating_add(new).saturating_sub(old)),
        // If the neighbours changed places, it may be anywhere.
        possible: if possible.is_empty() { 0..=usize::MAX } else { possible },
    }
}

impl Pairs {
    /// Of those not paired yet, pairs the ones that share a key, in order.
    fn by<'a, 'b, K: Hash + Eq>(
        &mut self,
        new: &'a [Identity<'b>],
        old: &'a [Identity<'b>],
        keys: impl Fn(&'a Identity<'b>) -> Vec<K>,
    ) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::default();
        for (at, identity) in old.iter().enumerate().filter(|(_, identity)| identity.has_source) {
            for key in keys(identity) {
                waiting.entry(key).or_default().push_back(at);
            }
        }
        for (index, identity) in new.iter().enumerate() {
            for key in keys(identity) {
                while self.of_entry[index].is_none()
                    && let Some(at) = waiting.get_mut(&key).and_then(VecDeque::pop_front)
                {
                    if self.of_existing[at].is_none() {
                        self.of_entry[index] = Some(at);
                        self.of_existing[at] = Some(index);
                    }
                }
            }
        }
    }

    /// From the old line to the new, for the locators that are paired so far.
    fn line_moves<'a>(
        &self,
        entries: &'a [Entry],
        existing: &'a [Existing],
    ) -> BTreeMap<&'a SourceLine, &'a SourceLine> {
        let mut moves = BTreeMap::new();
        for (entry, at) in entries.iter().zip(&self.of_entry) {
            if let Some(at) = *at
                && existing[at].covered.len() == entry.sources.len()
            {
                let lines = existing[at].covered.iter().zip(&entry.sources);
                moves.extend(lines.filter(|(old, new)| old.file == new.file));
            }
        }
        moves
    }
}
