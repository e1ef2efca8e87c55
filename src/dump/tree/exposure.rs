//! Shows a gate which of a tree's identifiers repeat its text, and prints them through it.

use super::{ControlType, Element, Fact, Property, Tree};
use crate::privacy::{Disclosed, Echo, Gate, Identifier, Symbol, Text};

const SCREENED: [Property; 4] = [
    Property::AutomationId,
    Property::ClassName,
    Property::FrameworkId,
    Property::OtherControlType,
];

impl Tree {
    /// A copy of `gate` that also hides the identifiers which carry this tree's text.
    pub(crate) fn screened(&self, gate: &Gate) -> Gate {
        let mut gate = gate.clone();
        let identifier = |symbol: usize| self.identifiers.get(Symbol(symbol as u32));
        // An entry is emptied once there is nothing more to learn about its identifier.
        let mut echoes: Vec<Option<Echo>> = (0..self.identifiers.symbol_count())
            .map(|symbol| Some(Echo::new(identifier(symbol))).filter(|echo| !echo.is_silent()))
            .collect();
        for element in self.elements() {
            for property in SCREENED {
                let Some(symbol) = element.symbol(property).captured() else { continue };
                let Some(echo) = &echoes[symbol.index()] else { continue };
                let mut learn = |text: Text| gate.learn(identifier(symbol.index()), echo, &text);
                let is_id = property == Property::AutomationId;
                if element.shown_texts().any(&mut learn)
                    || (is_id && element.names_nearby().any(learn))
                {
                    echoes[symbol.index()] = None;
                }
            }
        }
        gate
    }

    /// Of the ids and class names that `redact` hid.
    pub(crate) fn withheld_identifier_lengths(&self) -> impl Iterator<Item = usize> {
        let cells = SCREENED.into_iter().flat_map(|property| &self.columns[property as usize]);
        cells.filter_map(|cell| {
            if let Fact::Withheld { length } = cell.unpack() { Some(length) } else { None }
        })
    }

    /// Screens selectors' literals that no element has: any text of the tree could be theirs.
    pub(crate) fn screen_strays(&self, literals: &[(Identifier, Echo)], gate: &mut Gate) {
        gate.learn_from_all(literals, &self.texts.everything());
    }
}

impl<'t> Element<'t> {
    /// Its own text; and its children's Names if it has none, as a row shows its cells.
    fn shown_texts(self) -> impl Iterator<Item = Text<'t>> {
        let own = Property::CONTENT.into_iter().map(move |property| (self, property));
        let lent = self.children().take_while(move |_| !self.has_name());
        let values = self
            .pattern_attributes()
            .filter(|(name, _)| *name == Text::new("Value"))
            .map(|(_, value)| value);
        own.chain(lent.map(|child| (child, Property::Name)))
            .filter(|(element, property)| element.symbol(*property) != Fact::Known(Symbol::EMPTY))
            .filter_map(|(element, property)| element.text(property).captured())
            .chain(values)
    }

    /// The Names in the row of data that it is or lies in, or else in a small nameless group.
    fn names_nearby(self) -> impl Iterator<Item = Text<'t>> {
        const LEVELS: usize = 4;
        const ELEMENTS: usize = 16;
        let mut upward = std::iter::once(self).chain(self.ancestors()).take(LEVELS);
        let row = upward.find(|element| element.is_row());
        let group =
            row.or(Some(self).filter(|_| !self.has_name() && self.subtree().len() <= LEVELS));
        let members = group
            .into_iter()
            .flat_map(move |group| self.tree().range(group.subtree()).take(ELEMENTS));
        members.filter_map(|member| member.text(Property::Name).captured())
    }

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
