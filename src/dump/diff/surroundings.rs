//! What the settled pairs say about where an unsettled element should be in the new capture.

use std::ops::Range;

use super::captures::{Capture, Captures};
use super::settled::Settled;
use super::weights::{NEIGHBOURS, SAMPLE, STEADY_WITHIN};
use crate::dump::tree::{Element, ElementId};

/// One old element's surroundings, carried over to the new capture.
pub(super) struct Surroundings {
    pub from: ElementId,
    /// The partner of its parent.
    pub parent: Option<ElementId>,
    /// The partner of its grandparent, if its parent has none.
    pub grandparent: Option<ElementId>,
    /// The subtree of the partner of its nearest settled ancestor, if that is near.
    pub region: Option<Range<u32>>,
    /// Its slot counted from the settled sibling before it, and from the one after it.
    pub slots: [Option<Slot>; 2],
    /// The partners of the landmarks just before it, and just after its subtree.
    pub previous: Option<ElementId>,
    pub next: Option<ElementId>,
    /// Where in document order to look for it.
    pub expected: ElementId,
    /// How far its neighbours and its nearest settled ancestor moved.
    pub shifts: [Option<Shift>; 2 * NEIGHBOURS + 1],
    /// Whether a neighbour before it and one after it moved alike, so that the layout was kept.
    pub is_steady: bool,
    /// How many landmarks lie below it.
    pub descendant_count: u32,
    /// The partners of an even sample of those.
    pub descendants: [Option<ElementId>; SAMPLE],
    /// The new parents of its first and last settled children.
    pub parents_of_children: [Option<ElementId>; 2],
}

/// A place among the children of a new element.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Slot {
    pub parent: ElementId,
    pub ordinal: usize,
}

/// A move on the screen, in pixels.
#[derive(Clone, Copy, Default)]
pub(super) struct Shift {
    pub x: i32,
    pub y: i32,
}

/// A settled pair that shows where things went.
#[derive(Clone, Copy)]
struct Landmark {
    from: ElementId,
    to: ElementId,
}

/// The settled pairs as they stand at the start of a round.
pub(super) struct Landmarks<'a> {
    captures: &'a Captures<'a>,
    pub settled: &'a Settled,
    /// In the old capture's order.
    list: Vec<Landmark>,
    /// By element: how many landmarks come before it.
    old_ranks: Vec<u32>,
    new_ranks: Vec<u32>,
    /// By old element: its nearest settled sibling on each side.
    siblings_before: Vec<Option<ElementId>>,
    siblings_after: Vec<Option<ElementId>>,
}

impl<'a> Landmarks<'a> {
    pub(super) fn new(captures: &'a Captures<'a>, settled: &'a Settled) -> Self {
        let Captures { old, new, .. } = captures;
        // An element without a label or bounds was paired by its place alone, so it adds nothing.
        let list: Vec<_> = old
            .ids()
            .filter(|&id| old[id].signature.is_labelled || old[id].bounds.is_some())
            .filter_map(|from| Some(Landmark { from, to: settled.partner(from)? }))
            .collect();
        let old_ranks = ranks(old, list.iter().map(|landmark| landmark.from));
        let new_ranks = ranks(new, list.iter().map(|landmark| landmark.to));
        Self {
            captures,
            settled,
            list,
            old_ranks,
            new_ranks,
            siblings_before: last_settled_siblings(old, old.tree.elements(), settled),
            siblings_after: last_settled_siblings(old, old.tree.elements().rev(), settled),
        }
    }

    pub(super) fn around(&self, from: ElementId) -> Surroundings {
        let element = self.captures.old.tree.get(from);
        let subtree_end = self.old_ranks[element.subtree().end as usize] as usize;
        let before = &self.list[..self.old_ranks[from.index()] as usize];
        let inside = &self.list[self.old_ranks[from.index() + 1] as usize..subtree_end];
        let after = &self.list[subtree_end..];

        let ancestor = element.ancestors().take(SAMPLE).find_map(|above| self.landmark(above));
        let parent = element.parent().and_then(|above| self.settled.partner(above.id()));
        let grandparent = match element.ancestors().nth(1) {
            Some(above) if parent.is_none() => self.settled.partner(above.id()),
            _ => None,
        };

        let earlier = self.first_shifts(before.iter().rev());
        let later = self.first_shifts(after.iter());
        let is_steady = earlier
            .clone()
            .any(|a| later.clone().any(|b| a.x.abs_diff(b.x) + a.y.abs_diff(b.y) <= STEADY_WITHIN));
        let mut shifts = [None; _];
        for (at, shift) in earlier.chain(later).enumerate() {
            shifts[at] = Some(shift);
        }
        shifts[2 * NEIGHBOURS] = ancestor.and_then(|ancestor| self.shift(ancestor));

        let mut descendants = [None; SAMPLE];
        let sampled = inside.len().min(SAMPLE);
        for at in 0..sampled {
            descendants[at] = Some(inside[at * inside.len() / sampled].to);
        }
        Surroundings {
            from,
            parent,
            grandparent,
            region: ancestor.map(|ancestor| self.captures.new.tree.get(ancestor.to).subtree()),
            slots: [self.slot_from_start(element, parent), self.slot_from_end(element, parent)],
            previous: before.last().map(|landmark| landmark.to),
            next: after.first().map(|landmark| landmark.to),
            expected: before
                .last()
                .map_or(from, |near| ElementId(near.to.0 + (from.0 - near.from.0))),
            shifts,
            is_steady,
            descendant_count: inside.len() as u32,
            descendants,
            parents_of_children: [
                inside.first().and_then(|first| self.new_parent_of_child(from, first.from, 1)),
                inside.last().and_then(|last| self.new_parent_of_child(from, last.from, SAMPLE)),
            ],
        }
    }

    /// How many landmarks lie below a new element.
    pub(super) fn count_below(&self, element: Element) -> u32 {
        self.new_ranks[element.subtree().end as usize] - self.new_ranks[element.id().index() + 1]
    }

    fn landmark(&self, from: Element) -> Option<Landmark> {
        Some(Landmark { from: from.id(), to: self.settled.partner(from.id())? })
    }

    fn first_shifts<'l>(
        &self,
        landmarks: impl Iterator<Item = &'l Landmark> + Clone,
    ) -> impl Iterator<Item = Shift> + Clone {
        landmarks.take(SAMPLE).filter_map(|landmark| self.shift(*landmark)).take(NEIGHBOURS)
    }

    /// How far the middle of its left edge moved.
    fn shift(&self, landmark: Landmark) -> Option<Shift> {
        let old = self.captures.old[landmark.from].bounds?;
        let new = self.captures.new[landmark.to].bounds?;
        Some(Shift { x: new.x - old.x, y: (new.y + new.height / 2) - (old.y + old.height / 2) })
    }

    /// The new parent of the child of `from` that is or holds `descendant`, which may lie at most
    /// `max_depth` levels below `from`.
    fn new_parent_of_child(
        &self,
        from: ElementId,
        descendant: ElementId,
        max_depth: usize,
    ) -> Option<ElementId> {
        let Captures { old, new, .. } = self.captures;
        let upwards = std::iter::successors(Some(descendant), |&id| old.parent(id));
        let child = upwards.take(max_depth).find(|&id| old.parent(id) == Some(from))?;
        new.parent(self.settled.partner(child)?)
    }

    /// Counted from the nearest settled sibling before it, or else from the first child.
    fn slot_from_start(&self, element: Element, new_parent: Option<ElementId>) -> Option<Slot> {
        match self.siblings_before[element.id().index()] {
            Some(sibling) => self.slot_beside(element, sibling),
            None => Some(Slot { parent: new_parent?, ordinal: element.ordinal() }),
        }
    }

    /// Counted from the nearest settled sibling after it, or else from the last child.
    fn slot_from_end(&self, element: Element, new_parent: Option<ElementId>) -> Option<Slot> {
        if let Some(sibling) = self.siblings_after[element.id().index()] {
            return self.slot_beside(element, sibling);
        }
        let parent = new_parent?;
        let ordinal = self.captures.new.tree.get(parent).child_count() + element.ordinal();
        Some(Slot { parent, ordinal: ordinal.checked_sub(element.parent()?.child_count())? })
    }

    /// As many places from the sibling's partner as the element was from the sibling.
    fn slot_beside(&self, element: Element, sibling: ElementId) -> Option<Slot> {
        let Captures { old, new, .. } = self.captures;
        let partner = new.tree.get(self.settled.partner(sibling)?);
        let ordinal =
            (partner.ordinal() + element.ordinal()).checked_sub(old.tree.get(sibling).ordinal())?;
        Some(Slot { parent: partner.parent()?.id(), ordinal })
    }
}

/// By old element: the last settled sibling that comes before it in `order`.
fn last_settled_siblings<'t>(
    old: &Capture,
    order: impl Iterator<Item = Element<'t>>,
    settled: &Settled,
) -> Vec<Option<ElementId>> {
    let mut siblings = vec![None; old.tree.slot_count()];
    // By parent: the last settled child that was passed.
    let mut last_seen = vec![None; old.tree.slot_count()];
    for child in order {
        let Some(parent) = child.parent() else { continue };
        siblings[child.id().index()] = last_seen[parent.id().index()];
        if settled.partner(child.id()).is_some() {
            last_seen[parent.id().index()] = Some(child.id());
        }
    }
    siblings
}

fn ranks(capture: &Capture, landmarks: impl Iterator<Item = ElementId>) -> Vec<u32> {
    let mut ranks = vec![0; capture.tree.slot_count() + 1];
    for id in landmarks {
        ranks[id.index() + 1] = 1;
    }
    for at in 1..ranks.len() {
        ranks[at] += ranks[at - 1];
    }
    ranks
}
