//! Finds the few new elements that are worth scoring against an old one.

use super::captures::{Capture, Captures};
use super::settled::Settled;
use super::surroundings::Surroundings;
use crate::dump::tree::{Element, ElementId};

const KEY_COUNT: usize = 5;

/// A candidate shares one of these with the old element. The last is shared by all.
fn keys(capture: &Capture, id: ElementId) -> [Option<u32>; KEY_COUNT] {
    [
        capture[id].id.known().map(|term| term.index() as u32),
        capture[id].name.known().map(|term| term.index() as u32),
        Some(capture[id].signature.content),
        Some(capture.tree.get(id).control_type() as u32),
        Some(0),
    ]
}

pub(super) struct CandidateIndex<'a> {
    captures: &'a Captures<'a>,
    settled: &'a Settled,
    /// For each kind of key, the new elements without a partner: by key, then in document order.
    lists: [Vec<(u32, ElementId)>; KEY_COUNT],
    /// How many with one key are taken on each side of the expected place.
    reach: usize,
}

impl<'a> CandidateIndex<'a> {
    pub(super) fn new(captures: &'a Captures<'a>, settled: &'a Settled, reach: usize) -> Self {
        let mut lists: [Vec<_>; KEY_COUNT] = Default::default();
        for to in captures.new.ids().filter(|&id| !settled.is_taken(id)) {
            for (list, key) in lists.iter_mut().zip(keys(&captures.new, to)) {
                if let Some(key) = key {
                    list.push((key, to));
                }
            }
        }
        for list in &mut lists {
            list.sort_unstable();
        }
        Self { captures, settled, lists, reach }
    }

    /// Replaces the contents of `found`.
    pub(super) fn find(&self, around: &Surroundings, found: &mut Vec<ElementId>) {
        let width = 2 * self.reach;
        found.clear();
        for (list, key) in self.lists.iter().zip(keys(&self.captures.old, around.from)) {
            let Some(key) = key else { continue };
            let rest = &list[list.partition_point(|&(other, _)| other < key)..];
            let group = &rest[..rest.partition_point(|&(other, _)| other == key)];
            let middle = group.partition_point(|&(_, id)| id < around.expected);
            let end = (middle.saturating_sub(self.reach) + width).min(group.len());
            found.extend(group[end.saturating_sub(width)..end].iter().map(|&(_, id)| id));
        }
        // Whatever holds its descendants now is a candidate too.
        if let Some(descendant) = around.descendants[0] {
            found.extend(
                self.captures.new.tree.get(descendant).ancestors().take(width).map(Element::id),
            );
        }
        found.extend(around.parents_of_children.into_iter().flatten());
        found.retain(|&id| !self.settled.is_taken(id));
        found.sort_unstable();
        found.dedup();
    }
}
