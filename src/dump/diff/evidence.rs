//! Scores how much speaks for two elements being one, with the numbers in `weights`.
//!
//! Only the four basic operations are used, which round alike on every system.

use super::captures::Captures;
use super::comparison::Comparison;
use super::profile::Label;
use super::reason::{Reason, Reasons};
use super::surroundings::{Landmarks, Shift, Slot, Surroundings};
use super::weights;
use crate::dump::tree::{Bounds, ControlType, Element};

/// The agreement of two elements in each respect: about 1 is full, and below 0 is disagreement.
pub(super) struct Evidence {
    id: f32,
    /// Of their names.
    text: f32,
    control_type: f32,
    class: f32,
    /// Whether their subtrees are identical.
    subtree: f32,
    /// On the screen, allowing for how the neighbours moved.
    position: f32,
    size: f32,
    parent: f32,
    /// Whether it has the same place among its siblings.
    place_among_siblings: f32,
    /// Whether it lies between the same landmarks in document order.
    order: f32,
    descendants: f32,
    pub is_too_far: bool,
}

impl Evidence {
    pub(super) fn of(pair: &Comparison, landmarks: &Landmarks, around: &Surroundings) -> Self {
        let bounds = pair.old.bounds.zip(pair.new.bounds);
        let distance = bounds.map(|(old, new)| least_distance(old, new, around));
        let too_far =
            if around.is_steady { weights::TOO_FAR_IN_STEADY_LAYOUT } else { weights::TOO_FAR };
        Self {
            id: id(pair),
            text: text(pair),
            control_type: control_type(pair),
            class: class(pair),
            subtree: f32::from(pair.has_same_content()),
            position: distance.map_or(0.0, |distance| position(distance, around.is_steady)),
            size: bounds.map_or(0.0, |(old, new)| size(old, new)),
            parent: parent(pair, landmarks, around),
            place_among_siblings: place_among_siblings(pair, around),
            order: order(pair, around),
            descendants: descendants(pair.to, landmarks, around),
            is_too_far: distance.is_some_and(|distance| distance > too_far),
        }
    }

    pub(super) fn score(&self) -> f32 {
        weights::ID * self.id
            + weights::TEXT * self.text
            + weights::TYPE * self.control_type
            + weights::CLASS * self.class
            + weights::SUBTREE * self.subtree
            + weights::POSITION * self.position
            + weights::SIZE * self.size
            + weights::PARENT * self.parent
            + weights::PLACE_AMONG_SIBLINGS * self.place_among_siblings
            + weights::ORDER * self.order
            + weights::DESCENDANTS * self.descendants
    }

    pub(super) fn has_same_place(&self) -> bool {
        self.position >= weights::SAME_PLACE || self.place_among_siblings == 1.0
    }

    pub(super) fn is_near(&self) -> bool {
        self.position >= 0.0
    }

    pub(super) fn has_same_parent(&self) -> bool {
        self.parent == 1.0
    }

    /// The same parent, allowing for a wrapper that came or went.
    pub(super) fn has_same_container(&self) -> bool {
        self.parent > 0.0
    }

    /// Whether most of what is settled below either lies below the other.
    pub(super) fn has_same_children(&self) -> bool {
        self.descendants > weights::SAME_CHILDREN
    }

    pub(super) fn reasons(&self, pair: &Comparison) -> Reasons {
        let Comparison { captures, old, new, .. } = pair;
        let is_similar = pair
            .names()
            .is_some_and(|(a, b)| a != b && captures.lexicon.likeness(a, b) >= weights::REWORDED);
        let is_other_text = match pair.names() {
            Some((a, b)) => a != b && !is_similar,
            None => old.name_length != new.name_length,
        };
        Reasons::default()
            .with_if(pair.has_same_content(), Reason::Identical)
            .with_if(pair.ids().is_some_and(|(a, b)| a == b), Reason::SameId)
            .with_if(pair.names().is_some_and(|(a, b)| a == b), Reason::SameText)
            .with_if(is_similar, Reason::SimilarText)
            .with_if(self.has_same_parent(), Reason::SameParent)
            .with_if(self.has_same_children(), Reason::SameChildren)
            .with_if(self.has_same_place(), Reason::SamePlace)
            .with_if(has_changed(old.id, new.id), Reason::IdChanged)
            .with_if(has_same_type(pair) == Some(false), Reason::TypeChanged)
            .with_if(has_changed(old.class, new.class), Reason::ClassChanged)
            .with_if(is_other_text, Reason::TextChanged)
    }
}

fn has_changed(old: Label, new: Label) -> bool {
    old != new && old != Label::Withheld && new != Label::Withheld
}

/// `None` if the dumps cannot tell.
fn has_same_type(pair: &Comparison) -> Option<bool> {
    let old = pair.from.control_type();
    let new = pair.to.control_type();
    old.is(new).and(new.is(old))
}

fn id(pair: &Comparison) -> f32 {
    if pair.is_either_renumbered() {
        return 0.0;
    }
    if pair.share_unique_id() {
        return 1.0;
    }
    let Captures { old, new, lexicon, .. } = pair.captures;
    match (pair.old.id, pair.new.id) {
        (Label::Known(a), Label::Known(b)) if a == b => weights::SAME_REPEATED_ID,
        (Label::Unstable(a), Label::Unstable(b)) if a == b => weights::SAME_UNSTABLE_ID,
        (a, b) if new.id_count(a) > 0 || old.id_count(b) > 0 => weights::ID_FOUND_ELSEWHERE,
        (Label::Known(a), Label::Known(b)) => weights::SIMILAR_ID.at(lexicon.likeness(a, b)),
        _ => 0.0,
    }
}

fn text(pair: &Comparison) -> f32 {
    let lexicon = &pair.captures.lexicon;
    match (pair.old.name, pair.new.name) {
        (Label::Known(a), Label::Known(b)) if a == b => 1.0,
        (Label::Known(a), Label::Known(b)) => weights::SIMILAR_NAME.at(lexicon.likeness(a, b)),
        (Label::None, Label::None) => weights::BOTH_UNNAMED,
        (Label::None, _) | (_, Label::None) => weights::ONE_UNNAMED,
        _ if pair.old.name_length == pair.new.name_length => weights::SAME_NAME_LENGTH,
        _ => weights::OTHER_NAME_LENGTH,
    }
}

fn control_type(pair: &Comparison) -> f32 {
    match has_same_type(pair) {
        // One of a screen's two edits says more than one of its hundred links.
        Some(true) => {
            let count = pair.to.tree().with_control_type(pair.to.control_type()).len() as f32;
            weights::SAME_TYPE + weights::RARE_TYPE_BONUS / (weights::RARE_TYPE_DAMPING + count)
        }
        Some(false) if is_clicked(pair.from) && is_clicked(pair.to) => weights::RELATED_TYPE,
        Some(false) => weights::OTHER_TYPE,
        None => 0.0,
    }
}

fn is_clicked(element: Element) -> bool {
    use ControlType::{Button, Hyperlink, MenuItem, SplitButton};
    matches!(element.control_type(), Button | SplitButton | Hyperlink | MenuItem)
}

fn class(pair: &Comparison) -> f32 {
    match (pair.old.class.term(), pair.new.class.term()) {
        (Some(a), Some(b)) => weights::SIMILAR_CLASS.at(pair.captures.lexicon.likeness(a, b)),
        _ => 0.0,
    }
}

/// How far it is from where it was, or from where it would be had it moved as a neighbour did.
fn least_distance(old: Bounds, new: Bounds, around: &Surroundings) -> f32 {
    let shifted = around.shifts.into_iter().flatten().map(|shift| distance(old, new, shift));
    shifted.fold(distance(old, new, Shift::default()), f32::min)
}

fn distance(old: Bounds, new: Bounds, shift: Shift) -> f32 {
    let left = (new.x - old.x - shift.x) as f32;
    let growth = (new.width - old.width) as f32;
    // It may be aligned left, centred or aligned right.
    let across = left.abs().min((left + growth / 2.0).abs()).min((left + growth).abs());
    let down = (new.y - old.y - shift.y) as f32 + (new.height - old.height) as f32 / 2.0;
    across + down.abs()
}

fn position(distance: f32, is_steady: bool) -> f32 {
    let exact =
        weights::EXACT_HALF_CREDIT_DISTANCE / (weights::EXACT_HALF_CREDIT_DISTANCE + distance);
    let near = weights::NEAR_HALF_CREDIT_DISTANCE / (weights::NEAR_HALF_CREDIT_DISTANCE + distance);
    let closeness = exact + near - 1.0;
    if closeness >= 0.0 {
        closeness
    } else if is_steady {
        weights::FAR_IN_STEADY_LAYOUT * closeness
    } else {
        weights::FAR_IN_CHANGED_LAYOUT * closeness
    }
}

fn size(old: Bounds, new: Bounds) -> f32 {
    let widths = old.width.min(new.width) as f32 / old.width.max(new.width) as f32;
    let heights = old.height.min(new.height) as f32 / old.height.max(new.height) as f32;
    weights::SIMILAR_SIZE.slope * widths * heights + weights::SIMILAR_SIZE.offset
}

fn parent(pair: &Comparison, landmarks: &Landmarks, around: &Surroundings) -> f32 {
    if pair.from.tree().coverage().is_flat || pair.to.tree().coverage().is_flat {
        return 0.0;
    }
    match pair.to.parent().map(Element::id) {
        None if pair.from.parent().is_none() => return 1.0,
        None => {}
        Some(parent) if around.parent == Some(parent) => return 1.0,
        Some(parent) => {
            let is_new_wrapper = around.parent.is_some()
                && pair.captures.new.parent(parent) == around.parent
                && !landmarks.settled.is_taken(parent);
            if is_new_wrapper || around.grandparent == Some(parent) {
                return weights::REWRAPPED;
            }
        }
    }
    match &around.region {
        Some(region) if !region.contains(&pair.to.id().0) => weights::LEFT_ITS_ANCESTOR,
        _ => 0.0,
    }
}

fn place_among_siblings(pair: &Comparison, around: &Surroundings) -> f32 {
    match pair.to.parent() {
        Some(parent) => {
            share_equal(around.slots, Slot { parent: parent.id(), ordinal: pair.to.ordinal() })
        }
        None => f32::from(pair.from.parent().is_none()),
    }
}

fn order(pair: &Comparison, around: &Surroundings) -> f32 {
    let to = pair.to.id();
    let is_between =
        around.previous.is_none_or(|id| id < to) && around.next.is_none_or(|id| to < id);
    f32::from(is_between && (around.previous.is_some() || around.next.is_some()))
}

/// By the Dice coefficient of the landmarks below each, estimated from a sample.
fn descendants(candidate: Element, landmarks: &Landmarks, around: &Surroundings) -> f32 {
    let old_count = around.descendant_count;
    let new_count = landmarks.count_below(candidate);
    if old_count == 0 {
        return if new_count == 0 { 0.0 } else { weights::SHARED_DESCENDANTS.offset };
    }
    let sample = around.descendants.iter().flatten();
    let subtree = candidate.subtree();
    let kept = sample.clone().filter(|id| subtree.contains(&id.0)).count() as f32;
    let shared = (kept / sample.count() as f32 * old_count as f32).min(new_count as f32);
    let overlap = 2.0 * shared / (old_count + new_count) as f32;
    weights::SHARED_DESCENDANTS.at(overlap)
        + weights::KEPT_CHILDREN_BONUS * share_equal(around.parents_of_children, candidate.id())
}

/// How many of two predictions came true: 0, 0.5 or 1.
fn share_equal<T: PartialEq>(predictions: [Option<T>; 2], actual: T) -> f32 {
    predictions.iter().flatten().filter(|prediction| **prediction == actual).count() as f32 / 2.0
}
