//! Settles a control whose id alone has changed, where the old capture has no Names to prove it.
//!
//! Its old id is gone, and a new id stands in its place, on an element of the same type, class,
//! length of Name and neighbours. With Names on both sides, scoring has better evidence.

use super::captures::Captures;
use super::comparison::Comparison;
use super::pairing::Confidence;
use super::settled::Settled;
use super::weights::LEAD_OF_RENAME;
use crate::dump::tree::{Element, Property};
use crate::privacy::OldId;

/// Says whether it settled any.
pub(super) fn settle(captures: &Captures, settled: &mut Settled) -> bool {
    let Captures { old, new, .. } = captures;
    if !old.tree.coverage().is_redacted(Property::Name) {
        return false;
    }
    let mut has_settled = false;
    for parent in old.tree.elements() {
        let Some(partner) = settled.partner(parent.id()) else { continue };
        if parent.children().all(|child| settled.partner(child.id()).is_some()) {
            continue;
        }
        let ours: Vec<Element> = parent.children().collect();
        let theirs: Vec<Element> = new.tree.get(partner).children().collect();
        for &from in &ours {
            if let Some(to) = in_its_place(from, &ours, &theirs, settled)
                && is_renamed(&Comparison::new(captures, from.id(), to.id()))
            {
                settled.add(from.id(), to.id(), Confidence::from_lead(LEAD_OF_RENAME));
                has_settled = true;
            }
        }
    }
    has_settled
}

/// The unsettled one of `theirs` that has the neighbours which `from` has among `ours`.
fn in_its_place<'t>(
    from: Element,
    ours: &[Element],
    theirs: &[Element<'t>],
    settled: &Settled,
) -> Option<Element<'t>> {
    let before = neighbour_before(ours, from);
    let place = match before.and_then(|before| settled.partner(before.id())) {
        Some(partner) => theirs.binary_search_by_key(&partner, |one| one.id()).ok()? + 1,
        None => from.ordinal(),
    };
    let to = *theirs.get(place)?;
    let is_free = settled.partner(from.id()).is_none() && !settled.is_taken(to.id());
    let after = ours.get(from.ordinal() + 1).copied();
    let has_its_neighbours = is_same_neighbour(before, neighbour_before(theirs, to), settled)
        && is_same_neighbour(after, theirs.get(place + 1).copied(), settled);
    if is_free && has_its_neighbours { Some(to) } else { None }
}

fn neighbour_before<'t>(siblings: &[Element<'t>], element: Element) -> Option<Element<'t>> {
    Some(siblings[element.ordinal().checked_sub(1)?])
}

/// A neighbour may be renamed too, and so not be settled yet.
fn is_same_neighbour(old: Option<Element>, new: Option<Element>, settled: &Settled) -> bool {
    match (old, new) {
        (None, None) => true,
        (Some(old), Some(new)) => match settled.partner(old.id()) {
            Some(partner) => partner == new.id(),
            None => !settled.is_taken(new.id()) && old.looks_like(new),
        },
        _ => false,
    }
}

fn is_renamed(pair: &Comparison) -> bool {
    let Comparison { captures, from, to, old, new } = *pair;
    let Some((old_id, new_id)) = pair.ids() else { return false };
    let is_new_id = captures.old.id_count(old.id) == 1
        && captures.new.id_count(old.id) == 0
        && captures.new.id_count(new.id) == 1
        && captures.old.id_count(new.id) == 0;
    is_new_id
        && from.looks_like(to)
        && old.class.stable() == new.class.stable()
        && (from.child_count() == 0) == (to.child_count() == 0)
        && !from.is_row()
        && !captures.lexicon.differ_only_in_digits(old_id, new_id)
        && !is_resized_alone(from, to)
        && !names_another_control(from, to)
}

/// The same caption takes the same room, unless its container has changed size too.
fn is_resized_alone(from: Element, to: Element) -> bool {
    size(from) != size(to) && from.parent().and_then(size) == to.parent().and_then(size)
}

fn size(element: Element) -> Option<(i32, i32)> {
    element.bounds().map(|bounds| (bounds.width, bounds.height))
}

fn names_another_control(from: Element, to: Element) -> bool {
    let old_id = from.identifier(Property::AutomationId).known().unwrap_or_default();
    let new_id = to.identifier(Property::AutomationId).known().unwrap_or_default();
    let caption = to.text(Property::Name).known().unwrap_or_default();
    OldId::new(old_id).is_replaced_by(new_id, &caption)
}
