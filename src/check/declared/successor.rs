//! Finds the control that had an id, now that it has another, or none.

use super::record::Place;
use crate::privacy::{Identifier, Literal, Text};
use crate::source::app::{App, AppFile, Control, Lookup, Placed};

pub(crate) struct Successor<'a> {
    pub control: &'a Control,
    /// Whether it is certainly the same control, and its id is no other control's.
    pub is_sure: bool,
}

impl<'a> Successor<'a> {
    /// For an id that is only the name of these controls.
    pub(super) fn of_name(controls: &[Placed<'a>], app: &App) -> Option<Self> {
        Some(Self::new(controls.first()?.control(), controls.len() == 1, app))
    }

    /// The one control with a mark that it had. Failing that, the one between its old neighbours,
    /// which is sure only if the length of its caption is the same too.
    pub(super) fn of_place(place: &Place, file: &'a AppFile, app: &App) -> Option<Self> {
        let mut marked: Vec<&Control> = file.controls.iter().collect();
        marked.retain(|control| place.marks.iter().any(|mark| has_mark(control, mark)));
        if let [only] = marked.as_slice() {
            return Some(Self::new(only, !place.is_shared, app));
        }
        let mut in_its_place: Vec<&Control> = between(place, &file.controls)?.iter().collect();
        in_its_place.retain(|control| control.class.text() == Text::new(&place.class));
        let [only] = in_its_place.as_slice() else { return None };
        let has_same_caption = place.name_length > 0 && only.caption_length == place.name_length;
        Some(Self::new(only, has_same_caption && place.marks.is_empty() && !place.is_shared, app))
    }

    pub(super) fn is_sure_rename(&self) -> bool {
        self.is_sure && self.control.fixed_id().is_some()
    }

    fn new(control: &'a Control, is_same_control: bool, app: &App) -> Self {
        let lookup = control.fixed_id().map(|id| app.look_up(id));
        let is_taken = matches!(lookup, Some(Lookup::Declared(owners)) if owners.len() > 1);
        Self { control, is_sure: is_same_control && !is_taken }
    }
}

fn has_mark(control: &Control, mark: &str) -> bool {
    control.marks.iter().map(Literal::text).any(|own| own == Text::new(mark))
}

/// `None` if a neighbour is gone too.
fn between<'a>(place: &Place, controls: &'a [Control]) -> Option<&'a [Control]> {
    let mut rest = controls;
    if !place.after.is_empty() {
        rest = &rest[position_of(&place.after, rest)? + 1..];
    }
    if !place.before.is_empty() {
        rest = &rest[..position_of(&place.before, rest)?];
    }
    Some(rest)
}

fn position_of(id: &str, controls: &[Control]) -> Option<usize> {
    controls.iter().position(|control| control.fixed_id() == Some(Identifier::new(id)))
}
