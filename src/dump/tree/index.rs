//! Look-ups from a value to the elements that have it, each built on first use.

use std::sync::OnceLock;

use strum::EnumCount;

use super::{ControlType, Element, ElementId, Fact, Property, Tree};
use crate::privacy::{Symbol, Text};

#[derive(Default)]
pub(super) struct Index {
    by_control_type: OnceLock<Postings>,
    by_property: [OnceLock<Postings>; Property::ALL.len()],
    by_hidden_length: [OnceLock<Postings>; Property::ALL.len()],
}

/// Hidden identifiers of this length or more share one list.
const LONGEST_HIDDEN: usize = 255;
/// Searching this many bytes for a substring costs about as much as testing one element.
const BYTES_PER_TEST: usize = 400;
/// Looking up one value's elements costs about as much as this many tests.
const TESTS_PER_VALUE: usize = 4;

/// Elements grouped by a small key, each group in document order.
struct Postings {
    starts: Vec<u32>,
    elements: Vec<ElementId>,
}

impl Postings {
    fn build(tree: &Tree, key_count: usize, key_of: impl Fn(Element) -> usize) -> Self {
        let ids = tree.root - 1..tree.slots.len() as u32;
        let mut starts = vec![0; key_count + 1];
        for element in tree.range(ids.clone()) {
            starts[key_of(element)] += 1;
        }
        for key in 1..starts.len() {
            starts[key] += starts[key - 1];
        }
        // Each entry now marks its group's end, and moves to the start as the group is filled.
        let mut elements = vec![ElementId(0); ids.len()];
        for element in tree.range(ids).rev() {
            let start = &mut starts[key_of(element)];
            *start -= 1;
            elements[*start as usize] = element.id();
        }
        Self { starts, elements }
    }

    fn get(&self, key: usize) -> &[ElementId] {
        &self.elements[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}

/// These lists can hold the assumed desktop.
impl Tree {
    pub(crate) fn with_control_type(&self, control_type: ControlType) -> &[ElementId] {
        self.index
            .by_control_type
            .get_or_init(|| {
                Postings::build(self, ControlType::COUNT, |e| e.control_type() as usize)
            })
            .get(control_type as usize)
    }

    /// The elements known to have `value`. Volatile properties have no index.
    pub(crate) fn with_value(&self, property: Property, value: &Text) -> &[ElementId] {
        let symbol = self.find_symbol(property, value);
        symbol.map_or(&[], |symbol| self.with_symbol(property, symbol))
    }

    /// The elements with each value that contains `part`. `None` if testing `to_beat` elements
    /// one by one would be quicker than searching all values.
    pub(crate) fn with_part(
        &self,
        property: Property,
        part: &Text,
        to_beat: usize,
    ) -> Option<Vec<&[ElementId]>> {
        let is_identifier = property.is_identifier();
        let bytes =
            if is_identifier { self.identifiers.byte_count() } else { self.texts.byte_count() };
        if part.is_empty() || to_beat <= bytes / BYTES_PER_TEST {
            return None;
        }
        let most = to_beat / TESTS_PER_VALUE;
        let symbols: Vec<Symbol> = if is_identifier {
            self.identifiers.containing(part).take(most).collect()
        } else {
            self.texts.containing(part).take(most).collect()
        };
        if symbols.len() == most {
            return None;
        }
        Some(symbols.iter().map(|&symbol| self.with_symbol(property, symbol)).collect())
    }

    pub(crate) fn with_symbol(&self, property: Property, symbol: Symbol) -> &[ElementId] {
        self.postings(property).get(symbol.index())
    }

    /// The elements with each known value of a property.
    pub(crate) fn by_value(&self, property: Property) -> impl Iterator<Item = &[ElementId]> {
        let postings = self.postings(property);
        (0..self.unknown_key(property)).map(|key| postings.get(key)).filter(|all| !all.is_empty())
    }

    /// The elements whose value is not fully known.
    pub(crate) fn with_unknown(&self, property: Property) -> &[ElementId] {
        self.postings(property).get(self.unknown_key(property))
    }

    /// Those of them that could have `value`: the ones whose length is unknown, and the hidden
    /// identifiers that are as long.
    pub(crate) fn with_unknown_like(&self, property: Property, value: &Text) -> [&[ElementId]; 2] {
        let unknown = self.with_unknown(property);
        if unknown.is_empty() || !property.is_identifier() || value.is_empty() {
            return [unknown, &[]];
        }
        let postings = self.index.by_hidden_length[property as usize].get_or_init(|| {
            Postings::build(self, LONGEST_HIDDEN + 2, |element| match element.symbol(property) {
                Fact::Known(_) => LONGEST_HIDDEN + 1,
                Fact::Withheld { length } => length.min(LONGEST_HIDDEN),
                _ => 0,
            })
        });
        [postings.get(0), postings.get(value.length().min(LONGEST_HIDDEN))]
    }

    fn unknown_key(&self, property: Property) -> usize {
        if property.is_identifier() {
            self.identifiers.symbol_count()
        } else {
            self.texts.symbol_count()
        }
    }

    fn postings(&self, property: Property) -> &Postings {
        self.index.by_property[property as usize].get_or_init(|| {
            let unknown = self.unknown_key(property);
            Postings::build(self, unknown + 1, |element| match element.symbol(property) {
                Fact::Known(symbol) if !property.is_volatile() => symbol.index(),
                _ => unknown,
            })
        })
    }
}
