//! Finds the few new elements that are worth weighing against an old one.

use super::links::Links;
use super::profile::{Captures, Side};
use super::surroundings::Surroundings;
use crate::dump::tree::{Element, ElementId};
use crate::privacy::Term;

type Key = fn(&Side, ElementId) -> Option<usize>;

/// A candidate shares one of these with the old element. The last is shared by all.
const KEYS: [Key; 5] = [
    |side, id| side[id].id.known().map(Term::index),
    |side, id| side[id].name.known().map(Term::index),
    |side, id| Some(side.signature(id).content as usize),
    |side, id| Some(side.tree.get(id).control_type() as usize),
    |_, _| Some(0),
];

/// The open new elements under each key.
pub(super) struct Candidates<'a> {
    captures: &'a Captures<'a>,
    links: &'a Links,
    groups: [Groups; KEYS.len()],
    /// How many of a group are taken on each side of the expected place.
    reach: usize,
}

impl<'a> Candidates<'a> {
    pub(super) fn new(captures: &'a Captures<'a>, links: &'a Links, reach: usize) -> Self {
        let new = &captures.new;
        let open: Vec<_> =
            new.tree.elements().map(Element::id).filter(|&id| !links.is_taken(id)).collect();
        let groups = KEYS.map(|key| Groups::new(&open, |id| key(new, id)));
        Self { captures, links, groups, reach }
    }

    /// Replaces the contents of `found`.
    pub(super) fn find(&self, around: &Surroundings, found: &mut Vec<ElementId>) {
        let Captures { old, new, .. } = self.captures;
        found.clear();
        for (key, groups) in KEYS.iter().zip(&self.groups) {
            let group = key(old, around.from).map_or(&[][..], |key| groups.get(key));
            let middle = group.partition_point(|&id| id < around.expected);
            let end = (middle.saturating_sub(self.reach) + 2 * self.reach).min(group.len());
            found.extend(&group[end.saturating_sub(2 * self.reach)..end]);
        }
        let above = around.descendants[0].into_iter().flat_map(|id| new.tree.get(id).ancestors());
        let relatives = above.take(2 * self.reach).map(Element::id);
        let relatives = relatives.chain(around.adopters.into_iter().flatten());
        found.extend(relatives.filter(|&id| !self.links.is_taken(id)));
        found.sort_unstable();
        found.dedup();
    }
}

/// Elements by a small key, each group in document order.
struct Groups {
    /// Group `key` lies between `bounds[key]` and `bounds[key + 1]`.
    bounds: Vec<u32>,
    elements: Vec<ElementId>,
}

impl Groups {
    fn new(open: &[ElementId], key: impl Fn(ElementId) -> Option<usize>) -> Self {
        let mut keyed: Vec<_> = open.iter().filter_map(|&id| Some((key(id)? as u32, id))).collect();
        keyed.sort_unstable();
        let mut bounds = Vec::new();
        for (at, &(key, _)) in keyed.iter().enumerate() {
            bounds.resize(key as usize + 1, at as u32);
        }
        bounds.push(keyed.len() as u32);
        Self { bounds, elements: keyed.into_iter().map(|(_, id)| id).collect() }
    }

    fn get(&self, key: usize) -> &[ElementId] {
        match self.bounds.get(key..key + 2) {
            Some(&[start, end]) => &self.elements[start as usize..end as usize],
            _ => &[],
        }
    }
}
