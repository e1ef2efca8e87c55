//! Settles the pairs that need no weighing: identical subtrees, and a pair's unchanged children.

use super::Confidence;
use super::links::Links;
use super::profile::{Captures, Label, Side};
use super::signature::{hash, offset};
use crate::dump::tree::{Element, ElementId};

/// A lone link or a label with its text can well recur elsewhere by chance.
const SMALLEST_ANCHOR: usize = 4;

/// Pairs the subtrees that occur once in each capture, and roots whose trees look the same.
pub(super) fn settle_unique_subtrees(captures: &Captures, links: &mut Links) {
    let Captures { old, new, .. } = captures;
    let holders = |side: &Side| {
        let mut holders = vec![(0_u32, ElementId(0)); captures.signature_count];
        for id in side.tree.elements().map(Element::id) {
            let holder = &mut holders[side.signature(id).content as usize];
            *holder = (holder.0 + 1, id);
        }
        holders
    };
    for ((old_count, from), (new_count, to)) in holders(old).into_iter().zip(holders(new)) {
        if (old_count, new_count) != (1, 1) {
            continue;
        }
        let is_telling = old.tree.get(from).subtree().len() >= SMALLEST_ANCHOR
            && old.signature(from).is_labelled;
        if is_telling || (old.parent(from), new.parent(to)) == (None, None) {
            links.settle(from, to, Confidence::FULL);
        }
    }
}

/// What must be equal for two children of a pair to be a pair. `None` leaves a child out.
type Key = fn(&Side, Element) -> Option<u64>;

/// Strictest first. The number of twins is part of each: once one of several identical siblings
/// is gone, the rest close ranks, and no position tells which it was.
const KEYS: [Key; 3] = [
    |side, child| {
        let signatures = side.signature(child.id());
        let place = offset(side, child.id()).ok_or(signatures.flanks);
        Some(hash((signatures.exact, signatures.twins, place)))
    },
    |side, child| {
        let signatures = side.signature(child.id());
        Some(hash((signatures.content, signatures.twins, signatures.flanks)))
    },
    |side, child| {
        let (profile, signatures) = (&side[child.id()], side.signature(child.id()));
        let is_named = matches!(profile.id, Label::Known(_)) || profile.name.known().is_some();
        (is_named && !signatures.is_item).then_some(u64::from(signatures.own))
    },
];

/// Goes down from every settled pair, and pairs the children that are as they were.
pub(super) fn settle_children(captures: &Captures, links: &mut Links) {
    let Captures { old, new, .. } = captures;
    let (mut olds, mut news) = (Vec::new(), Vec::new());
    for parent in old.tree.elements().filter(|element| element.child_count() > 0) {
        let Some((partner, confidence)) = links.get(parent.id()) else { continue };
        for key in KEYS {
            let open = parent.children().filter(|child| links.partner(child.id()).is_none());
            sort_by_key(&mut olds, old, open, key);
            if olds.is_empty() {
                break;
            }
            let open = new.tree.get(partner).children().filter(|c| !links.is_taken(c.id()));
            sort_by_key(&mut news, new, open, key);
            let mut groups = news.chunk_by(|a, b| a.0 == b.0).peekable();
            for group in olds.chunk_by(|a, b| a.0 == b.0) {
                while groups.next_if(|other| other[0].0 < group[0].0).is_some() {}
                let fits = |other: &&[_]| other.len() == group.len();
                let equal = groups.next_if(|other| other[0].0 == group[0].0).filter(fits);
                for (&(_, from), &(_, to)) in group.iter().zip(equal.unwrap_or_default()) {
                    links.settle(from, to, confidence);
                }
            }
        }
    }
}

fn sort_by_key<'t>(
    keyed: &mut Vec<(u64, ElementId)>,
    side: &Side,
    children: impl Iterator<Item = Element<'t>>,
    key: Key,
) {
    keyed.clear();
    keyed.extend(children.filter_map(|child| Some((key(side, child)?, child.id()))));
    keyed.sort_unstable();
}
