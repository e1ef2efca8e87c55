//! What an attribute is worth to a selector.

use crate::dump::tree::{ControlType, Element, Fact, Property};
use crate::privacy::{Disclosed, Gate, Identifier, Reveal, Text};
use crate::strings::shape::Shape;

/// In digits.
const SHORTEST_HANDLE: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    AuthoredId,
    StableClass,
    Structure,
    Generated,
    BuildSpecific,
    UserText,
    Position,
    /// The capture cut it short, or its code page is unknown.
    Unreadable,
    /// It would last, but `--reveal catalog` keeps it from being written.
    Unrevealed,
}

impl Role {
    pub(crate) fn lasts(self) -> bool {
        matches!(self, Self::AuthoredId | Self::StableClass)
    }
}

/// Of the AutomationId or the class name. `None` if the element has none.
pub(crate) fn role_of(element: Element, property: Property, gate: &Gate) -> Option<Role> {
    let value = match element.identifier(property) {
        Fact::Known(value) if !value.is_empty() => value,
        Fact::Known(_) | Fact::Unrecorded => return None,
        Fact::Withheld { .. } => return Some(Role::UserText),
        Fact::Shortened(_) | Fact::Undecoded(_) => return Some(Role::Unreadable),
    };
    let shape = value.shape();
    // A serial number or a time is hidden too, but the advice for it is another.
    let is_serial = matches!(shape, Shape::Generated(_)) && value.has_long_number();
    if !is_serial && !gate.shows_under(Reveal::Identifiers, value) {
        return Some(Role::UserText);
    }
    let role = match shape {
        Shape::Generated(_) => Role::Generated,
        Shape::BuildSpecific(_) => Role::BuildSpecific,
        Shape::Position => Role::Position,
        Shape::Authored if property == Property::AutomationId => role_of_id(element, value),
        // A list of CSS classes follows the style sheet and the control's state.
        Shape::Authored if value.text().contains(&Text::new(" ")) => Role::BuildSpecific,
        Shape::Authored => Role::StableClass,
    };
    Some(if role.lasts() && !gate.shows(value) { Role::Unrevealed } else { role })
}

/// The value of the AutomationId or the class name, if a selector may rest on it.
pub(crate) fn lasting(element: Element, property: Property, gate: &Gate) -> Option<Disclosed> {
    let role = role_of(element, property, gate)?;
    if role.lasts() { Some(element.disclose(property, gate)) } else { None }
}

/// A bare number is a dialog's control id, unless its element shows it to be something else.
fn role_of_id(element: Element, id: Identifier) -> Role {
    if id.has_letters() {
        // On a row, a number is the row's place or its record's key.
        let is_numbered_row = element.is_row() && id.ends_in_number();
        return if is_numbered_row { Role::Position } else { Role::AuthoredId };
    }
    let is_counted = element.is_row()
        || matches!(element.control_type(), ControlType::TabItem | ControlType::HeaderItem);
    // Windows Forms has no control ids: it puts the handle where a control has no name.
    let is_forms = element.text(Property::FrameworkId) == Fact::Known(Text::new("WinForm"));
    if is_counted || !id.is_number() {
        Role::Position
    } else if element.text(Property::Handle) == Fact::Known(id.text())
        || (is_forms && id.text().length() >= SHORTEST_HANDLE)
    {
        Role::Generated
    } else {
        Role::AuthoredId
    }
}
