//! What a tree gives the privacy gate, and how its ids are printed through one.

use super::{ControlType, Element, Fact, Property, Tree};
use crate::privacy::{Disclosed, Gate, Text};

impl Property {
    /// All that is ever printed.
    pub(crate) const DISCLOSED: [Self; 4] =
        [Self::AutomationId, Self::ClassName, Self::FrameworkId, Self::OtherControlType];
}

impl Tree {
    /// Every distinct text of the tree, as one.
    pub(crate) fn all_text(&self) -> Text<'_> {
        self.texts.everything()
    }

    /// Whether it holds an id or a class name that `gate` would hide.
    pub(crate) fn shows_more_than(&self, gate: &Gate) -> bool {
        self.elements().any(|element| {
            let mut values = Property::DISCLOSED.into_iter().map(|one| element.identifier(one));
            values.any(|value| value.known().is_some_and(|value| !gate.shows(value)))
        })
    }

    /// Of the ids and class names that `redact` hid.
    pub(crate) fn withheld_identifier_lengths(&self) -> impl Iterator<Item = usize> {
        let columns = Property::DISCLOSED.map(|property| &self.columns[property as usize]);
        columns.into_iter().flatten().filter_map(|cell| match cell.unpack() {
            Fact::Withheld { length } => Some(length),
            _ => None,
        })
    }
}

impl Element<'_> {
    /// Empty where the dump does not record the identifier.
    pub(crate) fn disclose(self, property: Property, gate: &Gate) -> Disclosed {
        match self.identifier(property) {
            Fact::Known(identifier) => gate.disclose(identifier),
            Fact::Withheld { length } => Disclosed::hidden(length),
            Fact::Shortened(_) | Fact::Undecoded(_) => Disclosed::hidden(0),
            Fact::Unrecorded => Disclosed::default(),
        }
    }

    pub(crate) fn disclose_control_type(self, gate: &Gate) -> String {
        match self.control_type() {
            ControlType::Other => self.disclose(Property::OtherControlType, gate).to_string(),
            standard => standard.name().to_owned(),
        }
    }
}
