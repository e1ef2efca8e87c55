//! Settles the pairs that need no scoring: identical subtrees, and a pair's unchanged children.

use super::captures::{Capture, Captures};
use super::pairing::Confidence;
use super::profile::offset_in_parent;
use super::settled::Settled;
use super::signature::hash;
use super::weights::SMALLEST_ANCHOR;
use crate::dump::tree::{Element, ElementId};

/// Which elements of a capture have one `content`.
#[derive(Clone, Copy)]
enum Holders {
    None,
    One(ElementId),
    Several,
}

/// Pairs the subtrees that occur once in each capture, and roots whose trees look the same.
pub(super) fn settle_unique_subtrees(captures: &Captures, settled: &mut Settled) {
    let Captures { old, new, signature_count, .. } = captures;
    let old_holders = holders_by_content(old, *signature_count);
    let new_holders = holders_by_content(new, *signature_count);
    for holders in old_holders.into_iter().zip(new_holders) {
        let (Holders::One(from), Holders::One(to)) = holders else { continue };
        let is_distinctive = old.tree.get(from).subtree().len() >= SMALLEST_ANCHOR
            && old[from].signature.is_labelled;
        if is_distinctive || (old.parent(from).is_none() && new.parent(to).is_none()) {
            settled.add(from, to, Confidence::FULL);
        }
    }
}

fn holders_by_content(capture: &Capture, signature_count: usize) -> Vec<Holders> {
    let mut all = vec![Holders::None; signature_count];
    for id in capture.ids() {
        let holders = &mut all[capture[id].signature.content as usize];
        *holders = if let Holders::None = holders { Holders::One(id) } else { Holders::Several };
    }
    all
}

/// What must be equal for two children of a pair to be a pair. `None` leaves a child out.
///
/// The first two keys include the number of copies: once one of several identical siblings is
/// gone, the rest move up, and no position tells which it was.
type Key = fn(&Capture, Element) -> Option<u64>;

/// Strictest first.
const KEYS: [Key; 3] = [exact_key, content_key, label_key];

fn exact_key(capture: &Capture, child: Element) -> Option<u64> {
    let signature = &capture[child.id()].signature;
    Some(match offset_in_parent(child, &capture.profiles) {
        Some(offset) => hash((signature.exact, signature.copies, offset)),
        None => hash((signature.exact, content_key(capture, child))),
    })
}

fn content_key(capture: &Capture, child: Element) -> Option<u64> {
    let signature = &capture[child.id()].signature;
    Some(hash((
        signature.content,
        signature.copies,
        signature.previous_sibling,
        signature.next_sibling,
    )))
}

fn label_key(capture: &Capture, child: Element) -> Option<u64> {
    let profile = &capture[child.id()];
    let has_label = profile.id.known().is_some() || profile.name.known().is_some();
    if has_label && !profile.signature.is_list_item {
        Some(profile.signature.own.into())
    } else {
        None
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Child {
    key: u64,
    id: ElementId,
}

/// Goes down from every settled pair, and pairs the children that are as they were. Children with
/// one key pair in order, if both captures have equally many of them.
pub(super) fn settle_children(captures: &Captures, settled: &mut Settled) {
    let Captures { old, new, .. } = captures;
    let mut old_children = Vec::new();
    let mut new_children = Vec::new();
    for parent in old.tree.elements().filter(|element| element.child_count() > 0) {
        let Some((partner, confidence)) = settled.get(parent.id()) else { continue };
        for key in KEYS {
            let unsettled = parent.children().filter(|child| settled.partner(child.id()).is_none());
            sort_into(&mut old_children, old, unsettled, key);
            if old_children.is_empty() {
                break;
            }
            let free =
                new.tree.get(partner).children().filter(|child| !settled.is_taken(child.id()));
            sort_into(&mut new_children, new, free, key);
            for group in old_children.chunk_by(|a, b| a.key == b.key) {
                let start = new_children.partition_point(|child| child.key < group[0].key);
                let end = new_children.partition_point(|child| child.key <= group[0].key);
                if end - start == group.len() {
                    for (from, to) in group.iter().zip(&new_children[start..end]) {
                        settled.add(from.id, to.id, confidence);
                    }
                }
            }
        }
    }
}

/// Replaces the contents of `sorted`.
fn sort_into<'t>(
    sorted: &mut Vec<Child>,
    capture: &Capture,
    children: impl Iterator<Item = Element<'t>>,
    key: Key,
) {
    sorted.clear();
    sorted.extend(
        children.filter_map(|child| Some(Child { key: key(capture, child)?, id: child.id() })),
    );
    sorted.sort_unstable();
}
