//! The rules that keep a pair from being called the same, however high it scores.

use super::captures::Captures;
use super::comparison::Comparison;
use super::evidence::Evidence;
use super::profile::Label;
use super::reason::Reason;
use super::weights::{REWORDED, REWORDED_AND_MOVED};
use crate::dump::tree::{ControlType, Element};

/// Why the pair needs review whatever its score, if it does.
pub(super) fn about(pair: &Comparison, evidence: &Evidence) -> Option<Reason> {
    let old = &pair.old.signature;
    let new = &pair.new.signature;
    let may_be_another_copy =
        old.copies != new.copies || (old.copies > 1 && !evidence.has_same_place());
    if pair.has_same_content() && may_be_another_copy {
        return Some(Reason::Repeated);
    }
    if pair.is_either_renumbered() || has_swapped_word(pair) {
        return Some(Reason::LookAlike);
    }
    // A unique id or the same children vouch for a pair, unless its labels say otherwise.
    if pair.share_unique_id() || evidence.has_same_children() {
        if (pair.ids_differ() && pair.names_differ()) || has_traded_names(pair) {
            return Some(Reason::LookAlike);
        }
        return None;
    }
    if may_be_replacement(pair, evidence) || is_field_and_label(pair) {
        return Some(Reason::LookAlike);
    }
    if evidence.is_too_far {
        return Some(Reason::Strayed);
    }
    // Only its context tells one of many from the rest: its parent, or for a row what it holds.
    if (old.is_repeated && !evidence.has_same_container())
        || (old.is_list_item && old.own == new.own && !pair.has_same_content())
    {
        return Some(Reason::Repeated);
    }
    None
}

/// Whether their ids name two things, as `btnRemoveItem` and `btnRemoveAccount` do.
fn has_swapped_word(pair: &Comparison) -> bool {
    let caption = match pair.names() {
        Some((old, new)) if old == new => old,
        _ => Default::default(),
    };
    pair.ids().is_some_and(|(old, new)| pair.captures.lexicon.differ_by_key_word(old, new, caption))
}

/// Whether the old name has gone to another element, and the new name has come from one.
fn has_traded_names(pair: &Comparison) -> bool {
    let Captures { old, new, .. } = pair.captures;
    let before = pair.old.name;
    let after = pair.new.name;
    // The counts rule out a tab strip, which takes the name of its current tab: there the old name
    // has one element fewer afterwards, and the new name one more.
    let is_still_used = new.name_count(before) >= old.name_count(before).max(1);
    let was_already_used = old.name_count(after) >= new.name_count(after).max(1);
    before != after && is_still_used && was_already_used
}

/// Whether another control may have taken the place of one that is gone.
fn may_be_replacement(pair: &Comparison, evidence: &Evidence) -> bool {
    let Comparison { captures, from, to, old, new } = pair;
    let least_likeness = if evidence.has_same_place() { REWORDED } else { REWORDED_AND_MOVED };
    let is_emptied = from.child_count() > 0 && to.child_count() == 0;
    let has_other_name = match (old.name, new.name) {
        (Label::Known(a), Label::Known(b)) if a == b => return false,
        (Label::Known(a), Label::Known(b)) => {
            captures.lexicon.likeness(a, b) < least_likeness
                || captures.lexicon.differ_only_in_digits(a, b)
                || has_traded_names(pair)
        }
        // A container without a readable name is known by what it holds.
        (Label::None, Label::None) | (Label::Withheld, Label::Withheld) if is_emptied => true,
        (Label::None, Label::None) => false,
        (Label::None, _) | (_, Label::None) => true,
        _ => old.name_length != new.name_length,
    };
    let has_other_id = old.id != Label::None && new.id.known().is_some() && old.id != new.id;
    let is_unlabelled_of_other_type = from.control_type() != to.control_type()
        && old.id.known().is_none()
        && old.name.known().is_none()
        && !evidence.has_same_place();
    has_other_id || is_unlabelled_of_other_type || (has_other_name && !is_caption(pair, evidence))
}

/// Whether the two are the only text in a control with a unique id, as "Play" and "Pause" may be.
fn is_caption(pair: &Comparison, evidence: &Evidence) -> bool {
    let (Some(from), Some(to)) = (captioned_control(pair.from), captioned_control(pair.to)) else {
        return false;
    };
    evidence.has_same_parent()
        && pair.old.class == pair.new.class
        && Comparison::new(pair.captures, from.id(), to.id()).share_unique_id()
}

/// The parent of a Text that is an only child.
fn captioned_control(text: Element) -> Option<Element> {
    text.parent()
        .filter(|parent| parent.child_count() == 1 && text.control_type() == ControlType::Text)
}

/// Whether a field is paired with a mere label, which often repeats the field's name.
fn is_field_and_label(pair: &Comparison) -> bool {
    use ControlType::{CheckBox, ComboBox, Edit, RadioButton, Slider, Spinner, Text};
    match (pair.from.control_type(), pair.to.control_type()) {
        (Text, other) | (other, Text) => {
            matches!(other, Edit | ComboBox | CheckBox | RadioButton | Slider | Spinner)
        }
        _ => false,
    }
}
