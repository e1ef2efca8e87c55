//! Boils a pairing down to what a person wants to read: each change once, at its topmost element.

use super::{Pairing, Reason, Verdict};
use crate::dump::tree::{Element, ElementId, Tree};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ChangeKind {
    Removed,
    Added,
    /// It has another parent, or changed places with its siblings.
    Moved,
    /// It has another id, control type or class.
    Reidentified,
    Review,
}

pub(crate) struct Change {
    pub kind: ChangeKind,
    pub from: Option<ElementId>,
    pub to: Option<ElementId>,
    /// How many elements below it share its fate, and are not listed.
    pub descendants: usize,
}

/// By kind, and then in document order.
pub(crate) fn changes(old: &Tree, new: &Tree, pairing: &Pairing) -> Vec<Change> {
    let with = |verdict| {
        old.elements().map(Element::id).filter(move |&id| pairing.of(id).verdict == verdict)
    };
    let of_old = |kind, (from, descendants)| Change {
        kind,
        from: Some(from),
        to: pairing.of(from).to,
        descendants,
    };
    let is_reidentified = |&id: &ElementId| {
        let changes = [Reason::IdChanged, Reason::TypeChanged, Reason::ClassChanged];
        changes.into_iter().any(|change| pairing.of(id).reasons.contains(change))
    };
    let mut changes = Vec::new();
    let removed = topmost(old, with(Verdict::Removed));
    changes.extend(removed.into_iter().map(|top| of_old(ChangeKind::Removed, top)));
    changes.extend(topmost(new, pairing.added().iter().copied()).into_iter().map(
        |(to, descendants)| Change {
            kind: ChangeKind::Added,
            from: None,
            to: Some(to),
            descendants,
        },
    ));
    changes
        .extend(moved(old, new, pairing).into_iter().map(|id| of_old(ChangeKind::Moved, (id, 0))));
    let reidentified = with(Verdict::Same).filter(is_reidentified);
    changes.extend(reidentified.map(|id| of_old(ChangeKind::Reidentified, (id, 0))));
    let unsure = topmost(old, with(Verdict::Review));
    changes.extend(unsure.into_iter().map(|top| of_old(ChangeKind::Review, top)));
    changes
}

/// Those of `members` whose parent is none, each with the number that hang together below it.
fn topmost(tree: &Tree, members: impl Iterator<Item = ElementId>) -> Vec<(ElementId, usize)> {
    let mut tops: Vec<(ElementId, usize)> = Vec::new();
    let mut top_of: Vec<Option<u32>> = vec![None; tree.slot_count()];
    for id in members {
        let above = tree.get(id).parent().and_then(|parent| top_of[parent.id().index()]);
        top_of[id.index()] = above.or(Some(tops.len() as u32));
        match above {
            Some(top) => tops[top as usize].1 += 1,
            None => tops.push((id, 0)),
        }
    }
    tops
}

fn moved(old: &Tree, new: &Tree, pairing: &Pairing) -> Vec<ElementId> {
    let mut moved = Vec::new();
    for parent in old.elements() {
        let mut stayed = Vec::new();
        for child in parent.children().map(Element::id) {
            let pair = pairing.of(child);
            let Some(to) = pair.to.filter(|_| pair.verdict == Verdict::Same) else { continue };
            match new.get(to).parent() {
                Some(now) if Some(now.id()) == pairing.of(parent.id()).to => {
                    stayed.push((child, to))
                }
                _ => moved.push(child),
            }
        }
        moved.extend(out_of_order(&stayed));
    }
    moved.sort_unstable();
    moved
}

/// The fewest siblings whose moves explain the new order: all but a longest rising run.
fn out_of_order(siblings: &[(ElementId, ElementId)]) -> Vec<ElementId> {
    // `ends[n]` is where the best run of n + 1 ends.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = Vec::with_capacity(siblings.len());
    for (at, &(_, to)) in siblings.iter().enumerate() {
        let length = ends.partition_point(|&end| siblings[end].1 < to);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = at,
            None => ends.push(at),
        }
    }
    let mut run = std::iter::successors(ends.last().copied(), |&at| previous[at]).peekable();
    let outside = (0..siblings.len()).rev().filter(|at| run.next_if_eq(at).is_none());
    outside.map(|at| siblings[at].0).collect()
}
