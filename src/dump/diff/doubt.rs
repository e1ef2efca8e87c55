//! The rules that keep a pair from being called the same, however many points it has.

use super::Reason;
use super::evidence::{Agreement, BARELY_REWORDED, REWORDED};
use super::profile::{Captures, Label};
use crate::dump::tree::{ControlType, Element, ElementId};

/// Two authored ids that both captures have are two elements, unless they were renumbered.
pub(super) fn are_distinct(captures: &Captures, from: ElementId, to: ElementId) -> bool {
    let Captures { old, new, .. } = captures;
    old[from].id != new[to].id
        && new.id_count(old[from].id) > 0
        && old.id_count(new[to].id) > 0
        && !captures.is_renumbered(from, to)
}

/// Whether their ids and their names both say that they are two elements.
pub(super) fn are_unrelated(captures: &Captures, from: ElementId, to: ElementId) -> bool {
    let (before, after) = (&captures.old[from], &captures.new[to]);
    let names = before.name.known().zip(after.name.known());
    differ(before.id, after.id)
        && names.is_some_and(|(a, b)| captures.lexicon.likeness(a, b) < REWORDED)
}

/// Why a pair that has the points still needs review, if it does.
pub(super) fn about(
    captures: &Captures,
    agreement: &Agreement,
    from: ElementId,
    to: ElementId,
) -> Option<Reason> {
    let (before, after) = (captures.old.signature(from), captures.new.signature(to));
    let is_identical = before.content == after.content;
    let is_lost_twin =
        before.twins != after.twins || (before.twins > 1 && !agreement.has_same_place());
    if is_identical && is_lost_twin {
        return Some(Reason::Repeated);
    }
    if captures.has_shifted_id(from, to) || has_swapped_word(captures, from, to) {
        return Some(Reason::LookAlike);
    }
    if captures.share_unique_id(from, to) || agreement.has_same_children() {
        let (was, now) = (&captures.old[from], &captures.new[to]);
        let is_successor = differ(was.id, now.id) && differ(was.name, now.name);
        return (is_successor || has_traded_names(captures, from, to)).then_some(Reason::LookAlike);
    }
    if may_be_replacement(captures, agreement, from, to)
        || is_field_and_label(captures.old.tree.get(from), captures.new.tree.get(to))
    {
        return Some(Reason::LookAlike);
    }
    if agreement.has_strayed() {
        return Some(Reason::Strayed);
    }
    // Only its context tells one of many from the rest: its parent, or for a row what it holds.
    let is_one_of_many = (before.is_repeated && !agreement.has_same_container())
        || (before.is_item && before.own == after.own && !is_identical);
    is_one_of_many.then_some(Reason::Repeated)
}

fn differ(old: Label, new: Label) -> bool {
    old.known().zip(new.known()).is_some_and(|(old, new)| old != new)
}

/// Whether their ids name two things, which one caption may well fit.
fn has_swapped_word(captures: &Captures, from: ElementId, to: ElementId) -> bool {
    let (before, after) = (&captures.old[from], &captures.new[to]);
    let caption = before.name.known().filter(|_| before.name == after.name).unwrap_or_default();
    let ids = before.id.known().zip(after.id.known());
    ids.is_some_and(|(old, new)| captures.lexicon.swap_a_word(old, new, caption))
}

/// Whether the name of either is now, or was, another element's: ids may have been dealt anew.
fn has_traded_names(captures: &Captures, from: ElementId, to: ElementId) -> bool {
    let Captures { old, new, .. } = captures;
    let (before, after) = (old[from].name, new[to].name);
    // A tab strip bears its current tab's name: there, each name loses or gains a bearer.
    let has_moved_on = new.name_count(before) >= old.name_count(before).max(1);
    let was_there = old.name_count(after) >= new.name_count(after).max(1);
    before != after && has_moved_on && was_there
}

/// Whether another control may have taken the place of one that is gone.
fn may_be_replacement(
    captures: &Captures,
    agreement: &Agreement,
    from: ElementId,
    to: ElementId,
) -> bool {
    let Captures { old, new, lexicon, .. } = captures;
    let (before, after) = (&old[from], &new[to]);
    let least_likeness = if agreement.has_same_place() { REWORDED } else { BARELY_REWORDED };
    let is_emptied = old.tree.get(from).child_count() > 0 && new.tree.get(to).child_count() == 0;
    let has_other_name = match (before.name, after.name) {
        (Label::Known(a), Label::Known(b)) if a == b => return false,
        (Label::Known(a), Label::Known(b)) => {
            lexicon.likeness(a, b) < least_likeness
                || lexicon.differ_only_in_digits(a, b)
                || has_traded_names(captures, from, to)
        }
        // A container without a readable name is known by what it holds.
        (Label::None, Label::None) | (Label::Withheld, Label::Withheld) if is_emptied => true,
        (Label::None, Label::None) => false,
        (Label::None, _) | (_, Label::None) => true,
        _ => before.name_length != after.name_length,
    };
    let has_other_id =
        before.id != Label::None && after.id.known().is_some() && before.id != after.id;
    let is_other_kind = old.tree.get(from).control_type() != new.tree.get(to).control_type()
        && before.id.known().is_none()
        && before.name.known().is_none()
        && !agreement.has_same_place();
    has_other_id || is_other_kind || (has_other_name && !is_caption(captures, agreement, from, to))
}

/// Whether the two are the only label of a control with an id, which changes with its state.
fn is_caption(captures: &Captures, agreement: &Agreement, from: ElementId, to: ElementId) -> bool {
    let Captures { old, new, .. } = captures;
    let owner = |label: Element| {
        let parent = label.parent().filter(|parent| parent.child_count() == 1)?;
        (label.control_type() == ControlType::Text).then(|| parent.id())
    };
    let owners = owner(old.tree.get(from)).zip(owner(new.tree.get(to)));
    agreement.has_same_parent()
        && old[from].class == new[to].class
        && owners.is_some_and(|(from, to)| captures.share_unique_id(from, to))
}

/// Whether a field is matched with a mere label, which often repeats the field's name.
fn is_field_and_label(old: Element, new: Element) -> bool {
    use ControlType::{CheckBox, ComboBox, Edit, RadioButton, Slider, Spinner, Text};
    let is_field =
        |kind| matches!(kind, Edit | ComboBox | CheckBox | RadioButton | Slider | Spinner);
    let (before, after) = (old.control_type(), new.control_type());
    (is_field(before) && after == Text) || (before == Text && is_field(after))
}
