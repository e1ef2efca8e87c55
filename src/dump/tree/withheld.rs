//! Treats placeholders such as `[REDACTED]`, left in a dump by another program, as withheld text.

use super::fact::Cell;
use super::{ControlType, ElementId, Fact, Flag, Property, Tree};
use crate::privacy::Symbol;
use crate::strings::placeholders::Placeholder;

/// What a dump says about a Name in other fields, such as `name_length` and `name_redacted`.
pub(crate) struct NameNote {
    pub element: ElementId,
    /// `None` if the dump states no length, and 0 if it says that the element has no Name.
    pub length: Option<usize>,
    pub is_redacted: bool,
}

impl Tree {
    pub(super) fn withhold_placeholders(&mut self, notes: &[NameNote], is_all_redacted: bool) {
        let mut names = self.placeholders(Property::Name);
        if is_all_redacted {
            let named = self.elements().filter(|element| element.has_name());
            let readable = named.filter(|one| one.symbol(Property::Name).captured().is_some());
            names = readable.map(|element| (element.id(), Placeholder::Label)).collect();
        }
        self.drop_masks_that_the_app_shows(&mut names);

        // Notes are chosen before any Name is replaced, since `contradicts` reads the original.
        // They are applied last, so that a stated length replaces a placeholder's unknown one.
        let mut stated = Vec::new();
        for note in notes {
            let is_placeholder = names.binary_search_by_key(&note.element, |&(id, _)| id).is_ok();
            if is_placeholder || note.is_redacted || self.contradicts(note) {
                stated.push(note);
            }
        }
        for &(id, _) in &names {
            self.replace(id, Property::Name, Fact::Withheld { length: 0 });
        }
        for note in stated {
            let fact = match note.length {
                Some(0) => Fact::Known(Symbol::EMPTY),
                length => Fact::Withheld { length: length.unwrap_or(0) },
            };
            self.replace(note.element, Property::Name, fact);
        }

        for property in Property::CONTENT.into_iter().filter(|&one| one != Property::Name) {
            for (id, placeholder) in self.placeholders(property) {
                if placeholder == Placeholder::Label {
                    self.replace(id, property, Fact::Withheld { length: 0 });
                }
            }
        }
    }

    /// In document order.
    fn placeholders(&self, property: Property) -> Vec<(ElementId, Placeholder)> {
        let mut found = Vec::new();
        for (index, cell) in self.columns[property as usize].iter().enumerate() {
            if let Fact::Known(symbol) = cell.unpack()
                && symbol != Symbol::EMPTY
                && let Some(placeholder) = self.texts.get(symbol).placeholder()
            {
                found.push((ElementId(index as u32), placeholder));
            }
        }
        found
    }

    /// In a dump that has real Names too, some masks are the app's own text and not redaction: a
    /// short one, one on an Edit or a password field, and one that is the only placeholder left.
    fn drop_masks_that_the_app_shows(&self, names: &mut Vec<(ElementId, Placeholder)>) {
        let readable = self.elements().filter(|element| {
            element.symbol(Property::Name).captured().is_some_and(|name| name != Symbol::EMPTY)
        });
        if names.is_empty() || readable.count() == names.len() {
            return;
        }
        names.retain(|&(id, placeholder)| match placeholder {
            Placeholder::Label => true,
            Placeholder::Mask => {
                let element = self.get(id);
                element.control_type() != ControlType::Edit
                    && element.flag(Flag::IsPassword) != Some(true)
            }
            Placeholder::ShortMask => false,
        });
        if let [(_, Placeholder::Mask)] = names.as_slice() {
            names.clear();
        }
    }

    /// Whether the stated length does not fit the Name, which must then be a placeholder. A length
    /// of 0 contradicts nothing, since programs write it for a password.
    fn contradicts(&self, note: &NameNote) -> bool {
        let name = self.get(note.element).text(Property::Name).known();
        match (name, note.length) {
            (Some(name), Some(length)) => length > 0 && !name.could_have_length(length),
            _ => false,
        }
    }

    fn replace(&mut self, id: ElementId, property: Property, fact: Fact<Symbol>) {
        if let Some(cell) = self.columns[property as usize].get_mut(id.index()) {
            *cell = Cell::pack(fact);
        }
    }
}
