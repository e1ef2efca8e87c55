//! Finds the ids of a dump that repeat its text, as `chat_Alice` does on a row named "Alice".

use std::iter::once;

use crate::dump::tree::{Element, Fact, Property, Tree};
use crate::privacy::{PrivateIds, RevealingWords, Symbol, Text};

/// How far up, from an element itself, the row that holds it is looked for.
const ROW_LEVELS: usize = 4;
/// How many of a row's elements lend it their Names.
const ROW_ELEMENTS: usize = 16;
/// A nameless element with no more than this many in its subtree counts as a row.
const SMALL_GROUP: usize = 4;

pub(super) fn find(tree: &Tree, private: &mut PrivateIds) {
    // By symbol. `None` if an id has no revealing words, or is already known to repeat text.
    let mut words_to_check: Vec<Option<RevealingWords>> = Vec::new();
    for symbol in 0..tree.identifiers().symbol_count() {
        let words = RevealingWords::of(tree.identifiers().get(Symbol(symbol as u32)));
        words_to_check.push(if words.is_empty() { None } else { Some(words) });
    }
    for element in tree.elements() {
        for property in Property::DISCLOSED {
            let Some(symbol) = element.symbol(property).captured() else { continue };
            let Some(words) = &words_to_check[symbol.index()] else { continue };
            let mut is_repeated = shown_texts(element).any(|t| private.add_if_repeated(words, &t));
            if !is_repeated && property == Property::AutomationId {
                is_repeated = names_in_row(element).any(|t| private.add_if_repeated(words, &t));
            }
            if is_repeated {
                words_to_check[symbol.index()] = None;
            }
        }
    }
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

fn text(element: Element<'_>, property: Property) -> Option<Text<'_>> {
    if element.symbol(property) == Fact::Known(Symbol::EMPTY) {
        return None;
    }
    element.text(property).captured()
}

/// The Names in the row of data that an element is, or lies in.
fn names_in_row(element: Element<'_>) -> impl Iterator<Item = Text<'_>> {
    let row = once(element).chain(element.ancestors()).take(ROW_LEVELS).find(|up| up.is_row());
    let members = match row {
        Some(row) => row.subtree(),
        None if !element.has_name() && element.subtree().len() <= SMALL_GROUP => element.subtree(),
        None => 0..0,
    };
    element.tree().range(members).take(ROW_ELEMENTS).filter_map(|one| text(one, Property::Name))
}
