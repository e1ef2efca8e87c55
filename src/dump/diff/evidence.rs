//! Weighs how much speaks for two elements being one. Every weight is in this file.
//!
//! Only the four basic operations are used, which round alike on every system.

use super::profile::{Captures, Label};
use super::surroundings::{Landmarks, Surroundings};
use super::{Reason, Reasons};
use crate::dump::tree::{Bounds, ControlType, Element, ElementId};

// Points for full agreement. Disagreement costs a share of them, and a missing property nothing.
const ID: f32 = 5.0;
const TEXT: f32 = 5.0;
const TYPE: f32 = 1.5;
const CLASS: f32 = 1.5;
const CONTENT: f32 = 1.0;
const POSITION: f32 = 3.0;
const SIZE: f32 = 1.0;
const PARENT: f32 = 1.5;
const SLOT: f32 = 1.5;
const ORDER: f32 = 1.5;
const DESCENDANTS: f32 = 4.0;

/// Enough to settle a pair before anything is known of its surroundings.
pub(super) const STRONG: f32 = 9.0;
/// Enough to settle a pair.
pub(super) const SURE: f32 = 5.5;
/// Enough for a best guess.
pub(super) const PLAUSIBLE: f32 = 1.5;
/// By how much a pair must beat every other that either element could be in.
pub(super) const MARGIN: f32 = 1.0;
/// The likeness from which two texts count as one that was reworded.
pub(super) const REWORDED: f32 = 0.6;
/// The same, for an element that is not where it was.
pub(super) const BARELY_REWORDED: f32 = 0.7;

/// Distances in pixels at which a position has lost half its claim to be exact, and to be near.
const EXACT_WITHIN: f32 = 10.0;
const NEAR_WITHIN: f32 = 300.0;
/// The distance from which it is more likely a namesake: in a layout that stands, and in any.
const STRAYED_FROM: f32 = 300.0;
const FAR_FROM: f32 = 2000.0;

/// How far two elements agree in each respect, where about 1 is fully, and below 0 is not at all.
pub(super) struct Agreement {
    id: f32,
    text: f32,
    control_type: f32,
    class: f32,
    content: f32,
    position: f32,
    size: f32,
    parent: f32,
    slot: f32,
    order: f32,
    descendants: f32,
    has_strayed: bool,
}

impl Agreement {
    pub(super) fn of(
        captures: &Captures,
        landmarks: &Landmarks,
        around: &Surroundings,
        to: ElementId,
    ) -> Self {
        let Captures { old, new, .. } = captures;
        let from = around.from;
        let (before, after) = (old.tree.get(from), new.tree.get(to));
        let bounds = old[from].bounds.zip(new[to].bounds);
        let distance = bounds.map(|(old, new)| distance(around, old, new));
        let too_far = if around.is_steady { STRAYED_FROM } else { FAR_FROM };
        let parent = after.parent().map(Element::id);
        let are_roots = parent.is_none() && before.parent().is_none();
        let is_wrapped = parent.is_some_and(|parent| {
            around.parent.is_some()
                && new.parent(parent) == around.parent
                && !landmarks.links.is_taken(parent)
        });
        let is_unwrapped = parent.is_some() && parent == around.grandparent;
        let place = parent.map(|parent| (parent, after.ordinal()));
        let [earlier, later] = around.between;
        let is_in_order = earlier.is_none_or(|id| id < to) && later.is_none_or(|id| to < id);
        Self {
            id: id(captures, from, to),
            text: text(captures, from, to),
            control_type: control_type(before, after),
            class: class(captures, from, to),
            content: f32::from(old.signature(from).content == new.signature(to).content),
            position: distance.map_or(0.0, |distance| position(distance, around.is_steady)),
            size: bounds.map_or(0.0, |(old, new)| size(old, new)),
            parent: match &around.region {
                _ if are_roots || (parent.is_some() && parent == around.parent) => 1.0,
                _ if is_wrapped || is_unwrapped => 0.5,
                Some(region) if !region.contains(&to.0) => -0.5,
                _ => 0.0,
            },
            slot: share(around.slots.map(|slot| are_roots || (slot.is_some() && slot == place))),
            order: f32::from(is_in_order && around.between != [None; 2]),
            descendants: descendants(landmarks, around, after),
            has_strayed: distance.is_some_and(|distance| distance > too_far),
        }
    }

    pub(super) fn points(&self) -> f32 {
        ID * self.id
            + TEXT * self.text
            + TYPE * self.control_type
            + CLASS * self.class
            + CONTENT * self.content
            + POSITION * self.position
            + SIZE * self.size
            + PARENT * self.parent
            + SLOT * self.slot
            + ORDER * self.order
            + DESCENDANTS * self.descendants
    }

    pub(super) fn has_same_place(&self) -> bool {
        self.position >= 0.5 || self.slot == 1.0
    }

    pub(super) fn is_near(&self) -> bool {
        self.position >= 0.0
    }

    pub(super) fn has_strayed(&self) -> bool {
        self.has_strayed
    }

    pub(super) fn has_same_parent(&self) -> bool {
        self.parent == 1.0
    }

    /// The same, but for a wrapper that came or went.
    pub(super) fn has_same_container(&self) -> bool {
        self.parent > 0.0
    }

    /// Whether most of what is settled below either lies below the other.
    pub(super) fn has_same_children(&self) -> bool {
        self.descendants > 0.25
    }

    pub(super) fn reasons(&self, captures: &Captures, from: ElementId, to: ElementId) -> Reasons {
        let Captures { old, new, lexicon, .. } = captures;
        let (before, after) = (&old[from], &new[to]);
        let (was, now) = (old.tree.get(from).control_type(), new.tree.get(to).control_type());
        let differ = |a: Label, b: Label| a != b && a != Label::Withheld && b != Label::Withheld;
        let names = before.name.known().zip(after.name.known());
        let is_similar = names.is_some_and(|(a, b)| a != b && lexicon.likeness(a, b) >= REWORDED);
        let is_other_text = match names {
            Some((a, b)) => a != b && !is_similar,
            None => before.name_length != after.name_length,
        };
        Reasons::default()
            .with_if(self.content == 1.0, Reason::Identical)
            .with_if(before.id.known().is_some() && before.id == after.id, Reason::SameId)
            .with_if(names.is_some_and(|(a, b)| a == b), Reason::SameText)
            .with_if(is_similar, Reason::SimilarText)
            .with_if(self.has_same_parent(), Reason::SameParent)
            .with_if(self.has_same_children(), Reason::SameChildren)
            .with_if(self.has_same_place(), Reason::SamePlace)
            .with_if(differ(before.id, after.id), Reason::IdChanged)
            .with_if(was.is(now).and(now.is(was)) == Some(false), Reason::TypeChanged)
            .with_if(differ(before.class, after.class), Reason::ClassChanged)
            .with_if(is_other_text, Reason::TextChanged)
    }
}

fn id(captures: &Captures, from: ElementId, to: ElementId) -> f32 {
    let Captures { old, new, lexicon, .. } = captures;
    let (before, after) = (old[from].id, new[to].id);
    match (before, after) {
        _ if captures.has_shifted_id(from, to) => 0.0,
        _ if captures.share_unique_id(from, to) => 1.0,
        (Label::Known(a), Label::Known(b)) if a == b => 0.5,
        (Label::Unstable(a), Label::Unstable(b)) if a == b => 0.3,
        _ if new.id_count(before) > 0 || old.id_count(after) > 0 => -0.5,
        (Label::Known(a), Label::Known(b)) => 0.5 * lexicon.likeness(a, b) - 0.3,
        _ => 0.0,
    }
}

fn text(captures: &Captures, from: ElementId, to: ElementId) -> f32 {
    let (before, after) = (&captures.old[from], &captures.new[to]);
    match (before.name, after.name) {
        (Label::Known(a), Label::Known(b)) if a == b => 1.0,
        (Label::Known(a), Label::Known(b)) => 1.1 * captures.lexicon.likeness(a, b) - 0.3,
        (Label::None, Label::None) => 0.2,
        (Label::None, _) | (_, Label::None) => -0.2,
        _ if before.name_length == after.name_length => 0.4,
        _ => -0.3,
    }
}

fn control_type(old: Element, new: Element) -> f32 {
    use ControlType::{Button, Hyperlink, MenuItem, SplitButton};
    let is_command = |kind| matches!(kind, Button | SplitButton | Hyperlink | MenuItem);
    let (before, after) = (old.control_type(), new.control_type());
    match before.is(after).and(after.is(before)) {
        // One of a screen's two edits says more than one of its hundred links.
        Some(true) => {
            let count = new.tree().with_control_type(after).len() as f32;
            0.75 + 4.0 / (3.0 + count)
        }
        Some(false) if is_command(before) && is_command(after) => 0.25,
        Some(false) => -0.5,
        None => 0.0,
    }
}

fn class(captures: &Captures, from: ElementId, to: ElementId) -> f32 {
    match (captures.old[from].class.term(), captures.new[to].class.term()) {
        (Some(a), Some(b)) => 1.25 * captures.lexicon.likeness(a, b) - 0.25,
        _ => 0.0,
    }
}

/// How far it is from where it was, or from where it would be had it moved as a neighbour did.
fn distance(around: &Surroundings, old: Bounds, new: Bounds) -> f32 {
    let distance = |(dx, dy): (i32, i32)| {
        // It may be aligned left, centred or aligned right.
        let (left, growth) = ((new.x - old.x - dx) as f32, (new.width - old.width) as f32);
        let across = left.abs().min((left + growth / 2.0).abs()).min((left + growth).abs());
        across + ((new.y - old.y - dy) as f32 + (new.height - old.height) as f32 / 2.0).abs()
    };
    let shifts = around.shifts.into_iter().flatten();
    shifts.map(distance).fold(distance((0, 0)), f32::min)
}

fn position(distance: f32, is_steady: bool) -> f32 {
    let within = |scale: f32| scale / (scale + distance);
    let closeness = within(EXACT_WITHIN) + within(NEAR_WITHIN) - 1.0;
    // To stray from a layout that still stands says much; in a redesign, everything strays.
    match (closeness < 0.0, is_steady) {
        (true, true) => 1.5 * closeness,
        (true, false) => 0.5 * closeness,
        (false, _) => closeness,
    }
}

fn size(old: Bounds, new: Bounds) -> f32 {
    let ratio = |a: i32, b: i32| a.min(b) as f32 / a.max(b) as f32;
    1.5 * ratio(old.width, new.width) * ratio(old.height, new.height) - 0.5
}

fn descendants(landmarks: &Landmarks, around: &Surroundings, candidate: Element) -> f32 {
    let (old_count, new_count) = (around.settled_descendants, landmarks.taken_below(candidate));
    if old_count == 0 {
        return if new_count == 0 { 0.0 } else { -0.5 };
    }
    let (sample, subtree) = (around.descendants.iter().flatten(), candidate.subtree());
    let kept = sample.clone().filter(|id| subtree.contains(&id.0)).count() as f32;
    let shared = (kept / sample.count() as f32 * old_count as f32).min(new_count as f32);
    let overlap = 2.0 * shared / (old_count + new_count) as f32;
    1.25 * overlap - 0.5 + 0.25 * share(around.adopters.map(|id| id == Some(candidate.id())))
}

fn share(tests: [bool; 2]) -> f32 {
    (f32::from(tests[0]) + f32::from(tests[1])) / 2.0
}
