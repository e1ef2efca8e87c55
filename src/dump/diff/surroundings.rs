//! What the settled pairs say about where an open element should be now.

use std::ops::Range;

use super::links::Links;
use super::profile::{Captures, Side};
use crate::dump::tree::{Bounds, Element, ElementId};

/// How many settled descendants stand for them all.
const SAMPLE: usize = 8;
/// How many settled elements on each side, in document order, show how the region moved.
const NEIGHBOURS: usize = 2;
/// In pixels: a few rows may have come or gone between two neighbours.
const STEADY_WITHIN: u32 = 100;

/// The settled pairs as they stand at the start of a round.
pub(super) struct Landmarks<'a> {
    captures: &'a Captures<'a>,
    pub links: &'a Links,
    /// In the old capture's order.
    settled: Vec<(ElementId, ElementId)>,
    /// By element: how many settled ones come before it.
    old_ranks: Vec<u32>,
    new_ranks: Vec<u32>,
    /// By old element: the nearest settled siblings before and after it.
    siblings: Vec<[Option<ElementId>; 2]>,
}

/// One old element's surroundings, carried over to the new capture.
pub(super) struct Surroundings {
    pub from: ElementId,
    /// The partner of its parent.
    pub parent: Option<ElementId>,
    /// The partner of its grandparent, if its parent has none.
    pub grandparent: Option<ElementId>,
    /// The subtree of the partner of its nearest settled ancestor, if that is near.
    pub region: Option<Range<u32>>,
    /// The parent and ordinal it would have, counted from the sibling before, and the one after.
    pub slots: [Option<(ElementId, usize)>; 2],
    /// The partners of the settled elements just before it, and just after its subtree.
    pub between: [Option<ElementId>; 2],
    /// Where in document order to look for it.
    pub expected: ElementId,
    /// How far its neighbours moved.
    pub shifts: [Option<(i32, i32)>; 2 * NEIGHBOURS + 1],
    /// Whether a neighbour before it and one after it moved alike: the layout here still stands.
    pub is_steady: bool,
    pub settled_descendants: u32,
    /// The partners of a sample of those.
    pub descendants: [Option<ElementId>; SAMPLE],
    /// The parents of the partners of its first and last settled children.
    pub adopters: [Option<ElementId>; 2],
}

impl<'a> Landmarks<'a> {
    pub(super) fn new(captures: &'a Captures<'a>, links: &'a Links) -> Self {
        let Captures { old, new, .. } = captures;
        let is_settled = |id| links.partner(id).is_some();
        // A blank element was paired for where it stands, so it shows nothing new.
        let landmark = |id| {
            links.partner(id).filter(|_| old.signature(id).is_labelled || old[id].bounds.is_some())
        };
        let settled: Vec<_> =
            old.tree.elements().filter_map(|e| Some((e.id(), landmark(e.id())?))).collect();
        let mut siblings = vec![[None; 2]; old.tree.slot_count()];
        let mut children = Vec::new();
        for parent in old.tree.elements() {
            children.clear();
            children.extend(parent.children().map(Element::id));
            for direction in [0, 1] {
                let mut nearest = None;
                for &child in &children {
                    siblings[child.index()][direction] = nearest;
                    nearest = Some(child).filter(|&child| is_settled(child)).or(nearest);
                }
                children.reverse();
            }
        }
        let old_ranks = ranks(old, settled.iter().map(|&(from, _)| from));
        let new_ranks = ranks(new, settled.iter().map(|&(_, to)| to));
        Self { captures, links, settled, old_ranks, new_ranks, siblings }
    }

    pub(super) fn around(&self, from: ElementId) -> Surroundings {
        let Captures { old, new, .. } = self.captures;
        let element = old.tree.get(from);
        let rank = |id: u32| self.old_ranks[id as usize] as usize;
        let before = &self.settled[..rank(from.0)];
        let inside = &self.settled[rank(from.0 + 1)..rank(element.subtree().end)];
        let after = &self.settled[rank(element.subtree().end)..];
        let ancestor = (element.ancestors().take(SAMPLE))
            .find_map(|ancestor| Some((ancestor.id(), self.links.partner(ancestor.id())?)));
        let parent = element.parent().and_then(|parent| self.links.partner(parent.id()));

        let mut shifts = [None; _];
        let shift =
            |&(from, to): &(ElementId, ElementId)| shift(old[from].bounds?, new[to].bounds?);
        let earlier = before.iter().rev().take(SAMPLE).filter_map(shift).take(NEIGHBOURS);
        let later = after.iter().take(SAMPLE).filter_map(shift).take(NEIGHBOURS);
        let is_steady = earlier.clone().any(|(x, y)| {
            later.clone().any(|(dx, dy)| x.abs_diff(dx) + y.abs_diff(dy) <= STEADY_WITHIN)
        });
        let found = earlier.chain(later).chain(ancestor.as_ref().and_then(shift));
        shifts.iter_mut().zip(found).for_each(|(place, shift)| *place = Some(shift));

        let sampled = inside.len().min(SAMPLE);
        let adopter = |pair: Option<&(ElementId, ElementId)>| {
            pair.filter(|(child, _)| old.parent(*child) == Some(from))
                .and_then(|&(_, to)| new.parent(to))
        };
        let last_child = inside.last().and_then(|&(last, _)| {
            let line = std::iter::once(last).chain(old.tree.get(last).ancestors().map(Element::id));
            let child = line.take(SAMPLE).find(|&id| old.parent(id) == Some(from))?;
            Some((child, self.links.partner(child)?))
        });
        Surroundings {
            from,
            parent,
            grandparent: (element.ancestors().nth(1).filter(|_| parent.is_none()))
                .and_then(|above| self.links.partner(above.id())),
            region: ancestor.map(|(_, to)| new.tree.get(to).subtree()),
            slots: self.slots(element, parent),
            between: [before.last(), after.first()].map(|pair| pair.map(|&(_, to)| to)),
            expected: before.last().map_or(from, |(near, to)| ElementId(to.0 + (from.0 - near.0))),
            shifts,
            is_steady,
            settled_descendants: inside.len() as u32,
            descendants: std::array::from_fn(|at| {
                (at < sampled).then(|| inside[at * inside.len() / sampled].1)
            }),
            adopters: [adopter(inside.first()), adopter(last_child.as_ref())],
        }
    }

    /// How many of a new element's descendants have a partner.
    pub(super) fn taken_below(&self, element: Element) -> u32 {
        self.new_ranks[element.subtree().end as usize] - self.new_ranks[element.id().index() + 1]
    }

    fn slots(
        &self,
        element: Element,
        parent: Option<ElementId>,
    ) -> [Option<(ElementId, usize)>; 2] {
        let Captures { old, new, .. } = self.captures;
        let from_sibling = |sibling: ElementId| {
            let partner = new.tree.get(self.links.partner(sibling)?);
            let ordinal = partner.ordinal() + element.ordinal();
            Some((partner.parent()?.id(), ordinal.checked_sub(old.tree.get(sibling).ordinal())?))
        };
        let from_start = || Some((parent?, element.ordinal()));
        let from_end = || {
            let ordinal = new.tree.get(parent?).child_count() + element.ordinal();
            Some((parent?, ordinal.checked_sub(element.parent()?.child_count())?))
        };
        let [before, after] = self.siblings[element.id().index()];
        [before.map_or_else(from_start, from_sibling), after.map_or_else(from_end, from_sibling)]
    }
}

fn ranks(side: &Side, settled: impl Iterator<Item = ElementId>) -> Vec<u32> {
    let mut ranks = vec![0; side.tree.slot_count() + 1];
    settled.for_each(|id| ranks[id.index() + 1] = 1);
    for at in 1..ranks.len() {
        ranks[at] += ranks[at - 1];
    }
    ranks
}

fn shift(old: Bounds, new: Bounds) -> Option<(i32, i32)> {
    Some((new.x - old.x, (new.y + new.height / 2) - (old.y + old.height / 2)))
}
