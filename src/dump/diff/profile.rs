//! What is compared of each element, as numbers that mean the same in both captures.

use crate::dump::tree::{Bounds, Element, Fact, Property, Tree};
use crate::privacy::{Lexicon, Symbol, Term};
use crate::strings::shape::Shape;

/// A string property of one element.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Label {
    /// Empty, or not recorded by both captures.
    #[default]
    None,
    /// Readable text, or an authored id or class.
    Known(Term),
    /// An id or a class that another run or build is likely to change.
    Unstable(Term),
    /// Redacted in either capture.
    Withheld,
}

impl Label {
    pub(super) fn known(self) -> Option<Term> {
        if let Self::Known(term) = self { Some(term) } else { None }
    }

    pub(super) fn term(self) -> Option<Term> {
        if let Self::Known(term) | Self::Unstable(term) = self { Some(term) } else { None }
    }

    /// Makes all unstable values equal, so that two window handles compare as the same.
    pub(super) fn stable(self) -> Self {
        if let Self::Unstable(_) = self { Self::Unstable(Term::EMPTY) } else { self }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Profile {
    pub id: Label,
    pub class: Label,
    /// The Name, or else the HelpText.
    pub name: Label,
    pub name_length: u32,
    pub value: Label,
    pub bounds: Option<Bounds>,
    pub signature: Signature,
}

/// Numbers that are equal where elements look the same. `Signer` fills them in.
#[derive(Clone, Copy, Default)]
pub(super) struct Signature {
    /// Stands for its type, its name, and its id and class if they are stable.
    pub own: u32,
    /// Stands for the `own` and the value of everything in its subtree.
    pub content: u32,
    /// A hash of `content`, the unstable ids and classes, and the subtree's layout.
    pub exact: u64,
    /// How many of its parent's children have its `content`, itself included.
    pub copies: u32,
    /// For one of several copies, the `own` of the siblings next to it.
    pub previous_sibling: Option<u32>,
    pub next_sibling: Option<u32>,
    /// Whether a sibling has its `own`, as the rows of a list do.
    pub is_list_item: bool,
    /// Whether any other element of its capture has its `own`.
    pub is_repeated: bool,
    /// Whether its subtree holds a name or an authored id.
    pub is_labelled: bool,
}

/// The x and y of an element, measured from its parent's corner.
pub(super) fn offset_in_parent(element: Element, profiles: &[Profile]) -> Option<(i32, i32)> {
    let bounds = profiles[element.id().index()].bounds?;
    match element.parent().and_then(|parent| profiles[parent.id().index()].bounds) {
        Some(origin) => Some((bounds.x - origin.x, bounds.y - origin.y)),
        None => Some((bounds.x, bounds.y)),
    }
}

/// The profiles of `tree`, by element. They leave out whatever `other` cannot be compared on.
pub(super) fn read(tree: &Tree, other: &Tree, lexicon: &mut Lexicon) -> Vec<Profile> {
    let mut named = other.elements().filter(|element| element.has_name()).peekable();
    let other_is_redacted = named.peek().is_some()
        && named.all(|element| element.symbol(Property::Name).captured().is_none());
    let mut reader = Reader { other, lexicon, other_is_redacted, labels: Default::default() };
    let mut profiles = vec![Profile::default(); tree.slot_count()];
    for element in tree.elements() {
        profiles[element.id().index()] = reader.profile(element);
    }
    profiles
}

struct Reader<'a> {
    other: &'a Tree,
    lexicon: &'a mut Lexicon,
    other_is_redacted: bool,
    /// By property and symbol, so that each distinct string is read once.
    labels: [Vec<Label>; Property::ALL.len()],
}

impl Reader<'_> {
    fn profile(&mut self, element: Element) -> Profile {
        let mut id = self.label(element, Property::AutomationId);
        // Explorer and most grids give each row its position as its id.
        if let Label::Known(term) = id
            && element.is_row()
            && self.lexicon.is_number(term)
        {
            id = Label::Unstable(term);
        }
        let (name, name_length) = match self.label(element, Property::Name) {
            Label::None => (self.readable(element, Property::HelpText), 0),
            name => (name, element.name_length() as u32),
        };
        let class = self.label(element, Property::ClassName);
        let value = self.readable(element, Property::Value);
        Profile {
            id,
            class,
            name,
            name_length,
            value,
            bounds: element.bounds(),
            signature: Signature::default(),
        }
    }

    fn readable(&mut self, element: Element, property: Property) -> Label {
        self.label(element, property).known().map_or(Label::None, Label::Known)
    }

    fn label(&mut self, element: Element, property: Property) -> Label {
        if !self.other.coverage().records(property) {
            return Label::None;
        }
        let symbol = match element.symbol(property) {
            Fact::Unrecorded | Fact::Known(Symbol::EMPTY) => return Label::None,
            Fact::Withheld { .. } => return Label::Withheld,
            _ if self.other_is_redacted && !property.is_identifier() => return Label::Withheld,
            Fact::Known(symbol) | Fact::Shortened(symbol) | Fact::Undecoded(symbol) => symbol,
        };
        let labels = &mut self.labels[property as usize];
        labels.resize(labels.len().max(symbol.index() + 1), Label::None);
        let label = &mut labels[symbol.index()];
        if *label == Label::None {
            let text = element.text(property).captured().unwrap_or_default();
            *label = match element.identifier(property).captured().map(|id| id.shape()) {
                Some(Shape::Authored) => Label::Known(self.lexicon.exact_term(&text)),
                Some(_) => Label::Unstable(self.lexicon.exact_term(&text)),
                None => match self.lexicon.term(&text) {
                    Term::EMPTY => Label::None,
                    term => Label::Known(term),
                },
            };
        }
        *label
    }
}
