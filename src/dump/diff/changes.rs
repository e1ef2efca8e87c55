//! Boils a pairing down to what a person wants to read: each change once, at its topmost element.

use super::pairing::{Pair, Pairing, Verdict};
use super::reason::Reason;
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

impl Change {
    fn of_old(kind: ChangeKind, from: ElementId, descendants: usize, pairing: &Pairing) -> Self {
        Self { kind, from: Some(from), to: pairing.of(from).to, descendants }
    }
}

const REIDENTIFYING: [Reason; 3] = [Reason::IdChanged, Reason::TypeChanged, Reason::ClassChanged];

/// By kind, and then in document order.
pub(crate) fn changes(old: &Tree, new: &Tree, pairing: &Pairing) -> Vec<Change> {
    let mut changes = Vec::new();
    for (from, descendants) in topmost(old, with_verdict(old, pairing, Verdict::Removed)) {
        changes.push(Change::of_old(ChangeKind::Removed, from, descendants, pairing));
    }
    for (to, descendants) in topmost(new, pairing.added().iter().copied()) {
        changes.push(Change { kind: ChangeKind::Added, from: None, to: Some(to), descendants });
    }
    for from in moved(old, new, pairing) {
        changes.push(Change::of_old(ChangeKind::Moved, from, 0, pairing));
    }
    for from in with_verdict(old, pairing, Verdict::Same) {
        if REIDENTIFYING.iter().any(|&reason| pairing.of(from).reasons.contains(reason)) {
            changes.push(Change::of_old(ChangeKind::Reidentified, from, 0, pairing));
        }
    }
    for (from, descendants) in topmost(old, with_verdict(old, pairing, Verdict::Review)) {
        changes.push(Change::of_old(ChangeKind::Review, from, descendants, pairing));
    }
    changes
}

fn with_verdict(
    old: &Tree,
    pairing: &Pairing,
    verdict: Verdict,
) -> impl Iterator<Item = ElementId> {
    old.elements().map(Element::id).filter(move |&id| pairing.of(id).verdict == verdict)
}

/// The members whose parent is not a member, each with the number of members joined to it below.
fn topmost(tree: &Tree, members: impl Iterator<Item = ElementId>) -> Vec<(ElementId, usize)> {
    let mut tops = Vec::new();
    // By member: the index in `tops` of the one that it is listed under.
    let mut top_of: Vec<Option<usize>> = vec![None; tree.slot_count()];
    for id in members {
        let above = tree.get(id).parent().and_then(|parent| top_of[parent.id().index()]);
        top_of[id.index()] = above.or(Some(tops.len()));
        match above {
            None => tops.push((id, 0)),
            Some(top) => tops[top].1 += 1,
        }
    }
    tops
}

/// Nothing, if either dump does not say where its elements are.
fn moved(old: &Tree, new: &Tree, pairing: &Pairing) -> Vec<ElementId> {
    let mut moved = Vec::new();
    if old.coverage().is_flat || new.coverage().is_flat {
        return moved;
    }
    for parent in old.elements() {
        let mut stayed = Vec::new();
        for child in parent.children().map(Element::id) {
            let Pair { to: Some(to), verdict: Verdict::Same, .. } = pairing.of(child) else {
                continue;
            };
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

/// The fewest siblings whose moves explain the new order: all but a longest increasing
/// subsequence. Each sibling is `(from, to)`.
fn out_of_order(siblings: &[(ElementId, ElementId)]) -> Vec<ElementId> {
    // `ends[n]` is the last sibling of the best subsequence of length n + 1.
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
