//! The immutable element tree, and what its capture could and could not see.
//!
//! Elements lie in a vector in document order, so a subtree is a range and nothing recurses.

mod builder;
mod control_type;
mod coverage;
mod disclose;
mod element;
mod fact;
mod index;
mod property;
mod view;
mod withheld;

use std::ops::Range;

pub(crate) use builder::Builder;
pub(crate) use control_type::ControlType;
pub(crate) use coverage::{Coverage, Cut, StoredAnswer};
pub(crate) use element::{Bounds, Element};
pub(crate) use fact::Fact;
pub(crate) use property::{Flag, Property};
pub(crate) use view::{View, ViewKind};
pub(crate) use withheld::NameNote;

use crate::privacy::{IdentifierStore, Symbol, Text, TextStore};
use fact::Cell;

/// An element's place in document order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ElementId(pub u32);

impl ElementId {
    /// For vectors of length [`Tree::slot_count`].
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Default)]
pub(crate) struct Tree {
    /// The slot before the root is the desktop that is assumed above a dump of one window.
    root: u32,
    slots: Vec<Slot>,
    bounds: Vec<[i32; 4]>,
    /// One per property. A column ends at its last value, so an unused one costs nothing.
    columns: [Vec<Cell>; Property::ALL.len()],
    pattern_attributes: Vec<PatternAttribute>,
    identifiers: IdentifierStore,
    texts: TextStore,
    /// Runtime ids, process ids and handles: never printed, and never visible text either.
    volatile: TextStore,
    coverage: Coverage,
    index: index::Index,
    views: view::Views,
}

/// One element's place in the tree, its type and its flags.
#[derive(Clone, Copy, Default)]
struct Slot {
    parent: u32,
    /// One past the last descendant.
    end: u32,
    /// Among the parent's children, from 0.
    ordinal: u32,
    child_count: u32,
    depth: u16,
    control_type: ControlType,
    flags_known: u16,
    flags_set: u16,
}

/// State that a page source lists only on some elements, such as `IsSelected`.
struct PatternAttribute {
    owner: ElementId,
    name: Symbol,
    value: Symbol,
}

impl Tree {
    pub(crate) fn root(&self) -> Element<'_> {
        self.get(ElementId(self.root))
    }

    /// The root if the capture starts at the desktop, otherwise a desktop assumed above it.
    pub(crate) fn desktop(&self) -> Element<'_> {
        let root = self.root();
        let is_desktop = root.text(Property::ClassName) == Fact::Known(Text::new(DESKTOP_CLASS));
        if is_desktop { root } else { self.get(ElementId(self.root - 1)) }
    }

    pub(crate) fn get(&self, id: ElementId) -> Element<'_> {
        Element::new(self, id)
    }

    /// The inverse of [`Element::path`].
    pub(crate) fn at_path(&self, path: &str) -> Option<Element<'_>> {
        let mut parts = path.split('/');
        if parts.next() != Some("root") {
            return None;
        }
        parts
            .try_fold(self.root(), |element, ordinal| element.children().nth(ordinal.parse().ok()?))
    }

    /// The dump's own elements, in document order.
    pub(crate) fn elements(
        &self,
    ) -> impl DoubleEndedIterator<Item = Element<'_>> + ExactSizeIterator {
        self.range(self.root().subtree())
    }

    pub(crate) fn range(
        &self,
        ids: Range<u32>,
    ) -> impl DoubleEndedIterator<Item = Element<'_>> + ExactSizeIterator {
        ids.map(|id| self.get(ElementId(id)))
    }

    pub(crate) fn element_count(&self) -> usize {
        self.slots.len() - self.root as usize
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    /// Of two answers to one test, the one that leaves fewer elements undecided is kept.
    pub(crate) fn add_answer(&mut self, answer: StoredAnswer) {
        let answers = &mut self.coverage.answers;
        match answers.binary_search_by_key(&answer.key, |other| other.key) {
            Err(place) => answers.insert(place, answer),
            Ok(place) if answer.undecided.len() < answers[place].undecided.len() => {
                answers[place] = answer;
            }
            Ok(_) => {}
        }
    }

    pub(crate) fn identifiers(&self) -> &IdentifierStore {
        &self.identifiers
    }

    /// The number by which [`Element::symbol`] knows `value`, if this tree holds it.
    pub(crate) fn find_symbol(&self, property: Property, value: &Text) -> Option<Symbol> {
        if property.is_identifier() { self.identifiers.find(value) } else { self.texts.find(value) }
    }
}

pub(crate) const DESKTOP_CLASS: &str = "#32769";
