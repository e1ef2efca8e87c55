//! Finds the ids of a dump that repeat its text, as `chat_Alice` does on a row named "Alice".
//!
//! Each dump is judged on its own, so the same ids are found in it whichever others a run reads.

use super::surroundings::{self, Surroundings, is_field, text};
use crate::dump::screen::has_caption;
use crate::dump::tree::{ControlType, Element, Property, Tree};
use crate::privacy::{Disguised, Families, IdKind, Leak, PrivateIds, RevealingWords, Symbol, Text};

/// An id is compared with nearby text, and searched for disguised text, only on its first few uses.
/// Later uses get only the cheaper comparison with the element's own text.
const USES_EXAMINED_IN_FULL: usize = 3;
/// An id that this many elements inside rows share comes from the row template, not from data.
const FEWEST_TEMPLATE_OWNERS: usize = 4;

struct Finder<'t> {
    /// By symbol.
    ids: Vec<Id<'t>>,
    surroundings: Surroundings<'t>,
    families: Families<'t>,
}

struct Id<'t> {
    words: RevealingWords<'t>,
    /// How many times the walk has met it so far, in any property.
    uses: usize,
    /// How many elements of the tree have it as their AutomationId.
    owner_count: usize,
    /// Saves looking up its family again for the same control type and property.
    last_kind_checked: Option<IdKind>,
    is_private: bool,
}

pub(super) fn find(tree: &Tree, private: &mut PrivateIds) {
    let mut finder = Finder::new(tree);
    for element in tree.elements() {
        finder.surroundings.enter(element);
        for property in Property::DISCLOSED {
            finder.examine(element, property, private);
        }
    }
    finder.add_family_members(tree, private);
}

impl<'t> Finder<'t> {
    fn new(tree: &'t Tree) -> Self {
        let mut ids = Vec::new();
        for symbol in 0..tree.identifiers().symbol_count() {
            let words = RevealingWords::of(tree.identifiers().get(Symbol(symbol as u32)));
            ids.push(Id {
                words,
                uses: 0,
                owner_count: 0,
                last_kind_checked: None,
                is_private: false,
            });
        }
        for symbol in tree.elements().filter_map(|one| symbol_of(one, Property::AutomationId)) {
            ids[symbol.index()].owner_count += 1;
        }
        Self { ids, surroundings: Surroundings::new(tree), families: Families::default() }
    }

    fn examine(&mut self, element: Element<'t>, property: Property, private: &mut PrivateIds) {
        let Some(symbol) = symbol_of(element, property) else { return };
        let id = &mut self.ids[symbol.index()];
        if id.is_private {
            return;
        }
        id.uses += 1;
        let mut leak = in_own_text(&id.words, element, property, &mut self.surroundings);
        if leak.is_none() && id.uses <= USES_EXAMINED_IN_FULL {
            leak = in_nearby_text(&id.words, element, &mut self.surroundings)
                .or_else(|| in_disguise(id, element, &self.surroundings));
        }
        if leak.is_none() && id.uses == 1 && element.is_row() {
            leak = Leak::by_shape(id.words.identifier());
        }
        if let Some(leak) = leak {
            id.is_private = true;
            private.add_leak(&leak);
            let is_likely_data = self.surroundings.is_record(element, id.words.identifier());
            self.families.note(&leak, kind(element, property), is_likely_data);
        }
    }

    /// Adds `chat_Q.Z` if `chat_Alice` carries text, on an element of the same type.
    fn add_family_members(&mut self, tree: &Tree, private: &mut PrivateIds) {
        if self.families.is_empty() {
            return;
        }
        private.add_families(&self.families);
        for element in tree.elements() {
            for property in [Property::AutomationId, Property::ClassName] {
                let Some(symbol) = symbol_of(element, property) else { continue };
                let id = &mut self.ids[symbol.index()];
                let kind = kind(element, property);
                // If other rows use their Name as their id, a nameless row's id is probably text
                // too, although there is no Name to compare it with.
                let is_nameless_row = element.is_row() && !element.has_name();
                if id.is_private || (id.last_kind_checked == Some(kind) && !is_nameless_row) {
                    continue;
                }
                id.last_kind_checked = Some(kind);
                let identifier = id.words.identifier();
                id.is_private = self.families.include(identifier, kind)
                    || (is_nameless_row && self.families.are_bare_text(kind));
                if id.is_private {
                    private.add(identifier);
                }
            }
        }
    }
}

fn symbol_of(element: Element, property: Property) -> Option<Symbol> {
    element.symbol(property).captured().filter(|&symbol| symbol != Symbol::EMPTY)
}

fn kind(element: Element, property: Property) -> IdKind {
    IdKind { control_type: element.control_type() as u8, property: property as u8 }
}

fn in_own_text<'t>(
    words: &RevealingWords<'t>,
    element: Element,
    property: Property,
    surroundings: &mut Surroundings,
) -> Option<Leak<'t>> {
    if words.is_empty() {
        return None;
    }
    let leak = shown_texts(element).find_map(|text| words.in_own_text(&text));
    if leak.is_some() || property != Property::AutomationId {
        return leak;
    }
    let members = surroundings::row_members(element);
    let likely = members.filter(|&member| surroundings.could_show(member, words));
    likely
        .filter_map(|member| text(member, Property::Name))
        .find_map(|name| words.in_own_text(&name))
}

fn in_nearby_text<'t>(
    words: &RevealingWords<'t>,
    element: Element<'t>,
    surroundings: &mut Surroundings<'t>,
) -> Option<Leak<'t>> {
    if words.is_empty() {
        return None;
    }
    surroundings.texts_near(element, words).iter().find_map(|text| words.in_nearby_text(text))
}

/// Looks in the id for the text of its row, tab or card in another form, as in `chat-ann-example`.
fn in_disguise<'t>(
    id: &Id<'t>,
    element: Element<'t>,
    surroundings: &Surroundings<'t>,
) -> Option<Leak<'t>> {
    let identifier = id.words.identifier();
    let is_record = surroundings.is_record(element, identifier) || identifier.has_escape();
    if !is_record && id.owner_count >= FEWEST_TEMPLATE_OWNERS {
        return None;
    }
    let record = if is_record { element } else { surroundings::record_around(element)? };
    let may_follow_caption = !is_record || element.control_type() == ControlType::TabItem;
    let disguised = Disguised::of(identifier, may_follow_caption)?;
    for member in surroundings::first_members(record) {
        // In a row, `btnArchive` is named after its caption, and a cell's field after its column.
        let is_named_by_data =
            member.id() == record.id() || !(has_caption(member) || is_field(member));
        let name = if is_named_by_data { text(member, Property::Name) } else { None };
        let mut texts = name.into_iter().chain(text(member, Property::Value));
        if let Some(leak) = texts.find_map(|text| disguised.in_text(&text)) {
            return Some(leak);
        }
    }
    None
}

/// An element's own text, and its children's Names if it has none, as a row shows its cells.
fn shown_texts(element: Element<'_>) -> impl Iterator<Item = Text<'_>> {
    let own = Property::CONTENT.into_iter().filter_map(move |property| text(element, property));
    let children = if element.has_name() { None } else { Some(element.children()) };
    let child_names =
        children.into_iter().flatten().filter_map(|child| text(child, Property::Name));
    let values = element.pattern_attributes().filter(|(name, _)| *name == Text::new("Value"));
    own.chain(child_names).chain(values.map(|(_, value)| value))
}
