//! The edits that bring a catalog up to date with the code, and leave the rest to its user.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::doubts::Doubts;
use super::entries::{Entry, Scope, ids};
use super::locator::{Expect, Library};
use super::naming::Ids;
use super::pairing::{Existing, Pairs, pair};
use super::settings::webdriver_named;
use crate::files::SourceLine;
use crate::selector::catalog::document::Node;
use crate::selector::catalog::edit::{Edits, Fields, Item};
use crate::selector::dialect::{Strategy, has_variable};

pub(crate) struct Change {
    pub kind: ChangeKind,
    pub id: String,
    pub source: SourceLine,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ChangeKind {
    Added,
    Changed,
    Removed,
    /// Gone from the code, but left to the user, whose selector searches within it.
    Released,
    /// Not found, but kept: code that could not be resolved may still hold it.
    InDoubt,
}

const SCOPE_KEYS: [&str; 3] = ["within", "start", "scope"];

struct Updater<'a> {
    entries: &'a [Entry],
    existing: &'a [Existing<'a>],
    by_id: HashMap<&'a str, usize>,
    pairs: Pairs,
    /// Of each entry.
    ids: Vec<String>,
    defaults: Option<&'a Node>,
    edits: &'a mut Edits,
    changes: Vec<Change>,
}

pub(super) fn update(
    catalog: &Node,
    entries: &[Entry],
    doubts: &Doubts,
    edits: &mut Edits,
) -> Vec<Change> {
    let selectors = catalog.get("selector").and_then(Node::items).unwrap_or_default();
    let existing: Vec<_> =
        selectors.iter().map(|node| Existing::read(node, doubts.sources)).collect();
    let pairs = pair(entries, &existing, doubts);
    let mut in_source_order: Vec<usize> = (0..entries.len()).collect();
    in_source_order.sort_by_key(|index| entries[*index].sources.first());

    let mut free = Ids::default();
    for old in existing.iter().filter(|old| old.has_search()) {
        free.reserve(old.id());
    }
    let kept: Vec<_> = pairs.of_entry.iter().map(|at| at.map(|at| existing[at].id())).collect();
    let ids = ids(entries, &kept, free);
    let by_id = existing.iter().enumerate().map(|(index, old)| (old.id(), index)).collect();
    let defaults = catalog.get("defaults");
    let mut updater = Updater {
        entries,
        existing: &existing,
        by_id,
        pairs,
        ids,
        defaults,
        edits,
        changes: Vec::new(),
    };
    for index in in_source_order {
        match updater.pairs.of_entry[index] {
            Some(old) => updater.refresh(index, old),
            None => updater.add(index),
        }
    }
    updater.remove_the_rest();
    updater.changes
}

impl<'a> Updater<'a> {
    fn add(&mut self, index: usize) {
        let entry = &self.entries[index];
        let mut fields: Fields =
            vec![("id", self.ids[index].as_str().into()), ("dialect", entry.dialect.name.into())];
        if entry.using != Strategy::XPath {
            fields.push(("using", entry.using.name().into()));
        }
        fields.push(("query", entry.query.as_str().into()));
        if let Some(expect) = expect(entry) {
            fields.push(("expect", expect.into()));
        }
        fields.extend(self.scope_fields(entry));
        fields.push(("source", source_item(&entry.sources, &[])));
        match self.by_id.get(self.ids[index].as_str()) {
            // The user has given its id some keys, such as a waiver, and those stand.
            Some(&at) => {
                for (key, item) in fields {
                    if self.existing[at].node.get(key).is_none() {
                        self.edits.set(at, &[key], item);
                    }
                }
            }
            None => self.edits.append(fields),
        }
        self.note(ChangeKind::Added, index);
    }

    /// Also overrides a `within` or `start` in `[defaults]` that does not apply to the entry.
    fn scope_fields(&self, entry: &Entry) -> Fields {
        let mut fields = Fields::new();
        match entry.scope {
            Scope::Within(outer) => fields.push(("within", self.ids[outer].as_str().into())),
            _ if self.default("within").is_some() => fields.push(("within", "".into())),
            _ => {}
        }
        match entry.scope {
            Scope::Desktop => fields.push(("start", "desktop".into())),
            _ if self.default("start") == Some("desktop") => fields.push(("start", "root".into())),
            _ => {}
        }
        if entry.scope == Scope::Unknown {
            fields.push(("scope", "unknown".into()));
        }
        fields
    }

    /// Brings the selector at `at` up to date with the entry at `index`.
    fn refresh(&mut self, index: usize, at: usize) {
        let entry = &self.entries[index];
        let old = &self.existing[at];
        let has_new_query = old.using() != entry.using.name() || old.query() != entry.query;
        if has_new_query {
            self.edits.set(at, &["query"], entry.query.as_str());
            match entry.using {
                Strategy::XPath => self.edits.unset(at, &["using"]),
                using => self.edits.set(at, &["using"], using.name()),
            }
            // The code does not say which server answers WebDriver, so the user's choice stands.
            let dialect =
                old.string("dialect").or(self.default("dialect")).unwrap_or("winappdriver");
            let is_users_choice =
                entry.library == Library::WebDriver && webdriver_named(dialect).is_ok();
            if !is_users_choice && dialect != entry.dialect.name {
                self.edits.set(at, &["dialect"], entry.dialect.name);
            }
        }
        let new_expectation = if old.node.get("expect").is_none() { expect(entry) } else { None };
        if let Some(expect) = new_expectation {
            self.edits.set(at, &["expect"], expect);
        }
        let has_new_scope = self.has_new_scope(entry, old);
        if has_new_scope {
            let fields = self.scope_fields(entry);
            for key in SCOPE_KEYS {
                match fields.iter().find(|(name, _)| *name == key) {
                    Some((_, item)) => self.edits.set(at, &[key], item.clone()),
                    None => self.edits.unset(at, &[key]),
                }
            }
        }
        if !entry.sources.iter().eq(&old.covered) {
            self.edits.set(at, &["source"], source_item(&entry.sources, &old.elsewhere));
        }
        if has_new_query || has_new_scope || new_expectation.is_some() {
            self.note(ChangeKind::Changed, index);
        }
    }

    /// A scope that the user could have set on purpose is never new.
    fn has_new_scope(&self, entry: &Entry, old: &Existing) -> bool {
        let outer = old.within().and_then(|id| self.by_id.get(id)).copied();
        let is_unset = SCOPE_KEYS.iter().all(|key| old.node.get(key).is_none());
        match (entry.scope, outer) {
            (_, Some(outer)) if self.is_gone(outer) => true,
            (Scope::Within(new), Some(outer)) => {
                self.pairs.of_existing[outer].is_some_and(|paired| paired != new)
            }
            (Scope::Within(_) | Scope::Desktop, None) => is_unset,
            _ => false,
        }
    }

    /// Whether import wrote the selector, and the code no longer has its locator.
    fn is_gone(&self, at: usize) -> bool {
        let old = &self.existing[at];
        // Import writes no `${variable}`, so the user wrote this one for a call that is skipped.
        let is_users = has_variable(old.query());
        self.pairs.of_existing[at].is_none()
            && !old.covered.is_empty()
            && old.elsewhere.is_empty()
            && !is_users
            && !self.pairs.is_in_doubt[at]
    }

    fn remove_the_rest(&mut self) {
        let unpaired: Vec<_> =
            (0..self.existing.len()).filter(|at| self.pairs.of_existing[*at].is_none()).collect();
        let is_needed = self.needed_as_scopes(&unpaired);
        for at in unpaired {
            let old = &self.existing[at];
            let Some(source) = old.covered.first().cloned() else { continue };
            let id = old.id().to_owned();
            if self.pairs.is_in_doubt[at] && !has_variable(old.query()) {
                self.changes.push(Change { kind: ChangeKind::InDoubt, id, source });
            } else if is_needed[at] {
                self.edits.unset(at, &["source"]);
                self.changes.push(Change { kind: ChangeKind::Released, id, source });
            } else if self.is_gone(at) {
                self.edits.remove(at);
                self.changes.push(Change { kind: ChangeKind::Removed, id, source });
            } else if !old.elsewhere.is_empty() {
                self.edits.set(at, &["source"], source_item(&BTreeSet::new(), &old.elsewhere));
            }
        }
    }

    /// By selector: whether it is gone, but `[defaults]` or one that stays is `within` it.
    fn needed_as_scopes(&self, unpaired: &[usize]) -> Vec<bool> {
        let mut is_needed = vec![false; self.existing.len()];
        let kept = unpaired.iter().filter(|at| !self.is_gone(**at));
        for mut outer in kept.map(|at| self.existing[*at].within()).chain([self.default("within")])
        {
            while let Some(&at) = outer.and_then(|id| self.by_id.get(id))
                && self.is_gone(at)
                && !is_needed[at]
            {
                is_needed[at] = true;
                outer = self.existing[at].within();
            }
        }
        is_needed
    }

    fn default(&self, key: &str) -> Option<&'a str> {
        self.defaults?.get(key)?.as_str()
    }

    fn note(&mut self, kind: ChangeKind, index: usize) {
        let source = self.entries[index].sources.first().cloned().unwrap_or_default();
        self.changes.push(Change { kind, id: self.ids[index].clone(), source });
    }
}

fn expect(entry: &Entry) -> Option<&'static str> {
    match entry.expect {
        Expect::One => None,
        Expect::Some => Some("some"),
        Expect::Optional => Some("optional"),
    }
}

/// One string for a single line, and otherwise a list.
fn source_item(lines: &BTreeSet<SourceLine>, elsewhere: &[&str]) -> Item {
    let mut items: Vec<Item> = lines.iter().map(|line| line.to_string().as_str().into()).collect();
    items.extend(elsewhere.iter().map(|&source| source.into()));
    if items.len() == 1 { items.remove(0) } else { Item::List(items) }
}
