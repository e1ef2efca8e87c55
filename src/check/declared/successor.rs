//! Finds the control that had an id, now that it has another, or none.

use super::record::Traits;
use crate::privacy::{Identifier, Literal, Text};
use crate::source::app::{App, AppFile, Control, Lookup, Owner};

pub(crate) struct Successor<'a> {
    pub control: &'a Control,
    /// Whether it is certainly the same control, and its id is no other control's.
    pub is_sure: bool,
}

impl<'a> Successor<'a> {
    pub(super) fn new(control: &'a Control, is_same_control: bool, app: &App) -> Self {
        let lookup = control.fixed_id().map(|id| app.look_up(id));
        let is_taken = matches!(lookup, Some(Lookup::Declared(owner)) if owner.count > 1);
        Self { control, is_sure: is_same_control && !is_taken }
    }

    /// The one control with a mark that it had, or else the one between its old neighbours.
    pub(super) fn with_traits(traits: &Traits, file: &'a AppFile, app: &App) -> Option<Self> {
        let in_its_place = between_neighbours(traits, &file.controls);
        let mut marked: Vec<&Control> = file.controls.iter().collect();
        marked.retain(|control| traits.marks.iter().any(|mark| has_mark(control, mark)));
        if let &[only] = marked.as_slice() {
            // A handler can pass to a control that was there before, somewhere else.
            let has_stayed = in_its_place.is_none_or(|near| near.element_offset(only).is_some());
            let is_same = has_stayed && has_class(only, traits) && traits.twin_count == 0;
            return Some(Self::new(only, is_same, app));
        }
        let alike: Vec<&Control> =
            in_its_place?.iter().filter(|it| has_class(it, traits)).collect();
        let &[only] = alike.as_slice() else { return None };
        let has_new_mark = only.marks.iter().any(|mark| mark.identifier() != only.fixed_id());
        let is_same = traits.marks.is_empty()
            && !has_new_mark
            && traits.caption_length == Some(only.caption_length)
            && traits.twin_count == 0;
        Some(Self::new(only, is_same, app))
    }

    /// Not if it has only fallen back on its name, since code may now give it the old id.
    pub(super) fn is_sure_rename(&self, traits: &Traits) -> bool {
        let Some(id) = self.control.fixed_id() else { return false };
        self.is_sure && traits.marks.iter().all(|mark| Identifier::new(mark) != id)
    }
}

/// For an id that is still declared: whether a control that had it has it no longer.
pub(super) fn has_changed_hands(id: Identifier, owner: Owner, traits: &Traits, app: &App) -> bool {
    let successor = file_of(traits, app).and_then(|file| Successor::with_traits(traits, file, app));
    owner.count <= traits.twin_count
        || successor.is_some_and(|it| it.is_sure && it.control.fixed_id() != Some(id))
}

/// The file with the old path. One that has moved is known by its name and an old neighbour.
pub(super) fn file_of<'a>(traits: &Traits, app: &'a App) -> Option<&'a AppFile> {
    let same_path = app.namesakes(&traits.file).find(|file| file.below_root == traits.file);
    same_path.or_else(|| app.namesakes(&traits.file).find(|file| has_a_neighbour(file, traits)))
}

fn has_a_neighbour(file: &AppFile, traits: &Traits) -> bool {
    let mut neighbours = traits.previous_id.iter().chain(&traits.next_id);
    neighbours.any(|id| position_of(id, &file.controls).is_some())
}

fn has_class(control: &Control, traits: &Traits) -> bool {
    control.class.text() == Text::new(&traits.class)
}

fn has_mark(control: &Control, mark: &str) -> bool {
    control.marks.iter().map(Literal::text).any(|own| own == Text::new(mark))
}

/// `None` if a neighbour is gone too.
pub(super) fn between_neighbours<'a>(
    traits: &Traits,
    controls: &'a [Control],
) -> Option<&'a [Control]> {
    let mut rest = controls;
    if let Some(previous) = &traits.previous_id {
        rest = &rest[position_of(previous, rest)? + 1..];
    }
    if let Some(next) = &traits.next_id {
        rest = &rest[..position_of(next, rest)?];
    }
    Some(rest)
}

fn position_of(id: &str, controls: &[Control]) -> Option<usize> {
    controls.iter().position(|control| control.fixed_id() == Some(Identifier::new(id)))
}
