//! What is compared of each element, as numbers that mean the same in both captures.

use std::ops::Index;

use super::signature::{self, Signatures};
use crate::dump::tree::{Bounds, Element, ElementId, Fact, Property, Tree};
use crate::privacy::{Lexicon, Shape, Symbol, Term};

/// A string property of one element.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Label {
    /// Empty, or not recorded by both captures.
    #[default]
    None,
    Known(Term),
    /// An id or a class that another run or build is likely to change.
    Unstable(Term),
    Withheld,
}

impl Label {
    pub(super) fn known(self) -> Option<Term> {
        if let Self::Known(term) = self { Some(term) } else { None }
    }

    pub(super) fn term(self) -> Option<Term> {
        if let Self::Known(term) | Self::Unstable(term) = self { Some(term) } else { None }
    }

    /// With all unstable values as one.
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
}

pub(super) struct Side<'t> {
    pub tree: &'t Tree,
    profiles: Vec<Profile>,
    pub signatures: Vec<Signatures>,
    /// By term: how many elements have it as their id, and as their name. Both stop at 255.
    id_counts: Vec<u8>,
    name_counts: Vec<u8>,
    /// By term: the last element that has it as its name.
    name_bearers: Vec<ElementId>,
}

impl Index<ElementId> for Side<'_> {
    type Output = Profile;

    fn index(&self, id: ElementId) -> &Profile {
        &self.profiles[id.index()]
    }
}

impl<'t> Side<'t> {
    fn new(tree: &'t Tree, profiles: Vec<Profile>, term_count: usize) -> Self {
        let count = |label: fn(&Profile) -> Label| {
            let mut counts = vec![0_u8; term_count];
            for term in profiles.iter().filter_map(|profile| label(profile).known()) {
                counts[term.index()] = counts[term.index()].saturating_add(1);
            }
            counts
        };
        let (id_counts, name_counts) = (count(|p| p.id), count(|p| p.name));
        let mut name_bearers = vec![ElementId(0); term_count];
        for id in tree.elements().map(Element::id) {
            if let Some(name) = profiles[id.index()].name.known() {
                name_bearers[name.index()] = id;
            }
        }
        Self { tree, profiles, signatures: Vec::new(), id_counts, name_counts, name_bearers }
    }

    pub(super) fn signature(&self, id: ElementId) -> &Signatures {
        &self.signatures[id.index()]
    }

    pub(super) fn parent(&self, id: ElementId) -> Option<ElementId> {
        self.tree.get(id).parent().map(Element::id)
    }

    pub(super) fn id_count(&self, id: Label) -> u8 {
        id.known().map_or(0, |term| self.id_counts[term.index()])
    }

    fn only_bearer(&self, name: Label) -> Option<ElementId> {
        name.known().filter(|_| self.name_count(name) == 1).map(|t| self.name_bearers[t.index()])
    }

    pub(super) fn name_count(&self, name: Label) -> u8 {
        name.known().map_or(0, |term| self.name_counts[term.index()])
    }
}

pub(super) struct Captures<'t> {
    pub old: Side<'t>,
    pub new: Side<'t>,
    pub lexicon: Lexicon,
    /// Every signature is below this.
    pub signature_count: usize,
}

impl<'t> Captures<'t> {
    pub(super) fn read(old: &'t Tree, new: &'t Tree) -> Self {
        let mut lexicon = Lexicon::default();
        let old_profiles = Reader::new(old, new, &mut lexicon).profiles();
        let new_profiles = Reader::new(new, old, &mut lexicon).profiles();
        let mut old = Side::new(old, old_profiles, lexicon.term_count());
        let mut new = Side::new(new, new_profiles, lexicon.term_count());
        let signature_count = signature::sign([&mut old, &mut new]);
        Self { old, new, lexicon, signature_count }
    }

    /// Whether the two alone bear one name, under ids that differ as `step1` and `step2` do.
    pub(super) fn is_renumbered(&self, from: ElementId, to: ElementId) -> bool {
        let (before, after) = (&self.old[from], &self.new[to]);
        let ids = before.id.known().zip(after.id.known());
        self.old.only_bearer(after.name) == Some(from)
            && self.new.only_bearer(before.name) == Some(to)
            && ids.is_some_and(|(a, b)| self.lexicon.differ_only_in_digits(a, b))
    }

    /// Whether either was renumbered, so that its id says nothing of the other.
    pub(super) fn has_shifted_id(&self, from: ElementId, to: ElementId) -> bool {
        let Self { old, new, .. } = self;
        new.only_bearer(old[from].name).is_some_and(|to| self.is_renumbered(from, to))
            || old.only_bearer(new[to].name).is_some_and(|from| self.is_renumbered(from, to))
    }

    /// Whether the two have an authored id that no other element of either capture has.
    pub(super) fn share_unique_id(&self, from: ElementId, to: ElementId) -> bool {
        let id = self.old[from].id;
        id == self.new[to].id && self.old.id_count(id) == 1 && self.new.id_count(id) == 1
    }
}

/// Reads one tree, leaving out what the other cannot be compared on.
struct Reader<'a> {
    tree: &'a Tree,
    other: &'a Tree,
    lexicon: &'a mut Lexicon,
    other_is_redacted: bool,
    /// By property and symbol, so that each distinct string is read once.
    labels: [Vec<Label>; Property::ALL.len()],
}

impl<'a> Reader<'a> {
    fn new(tree: &'a Tree, other: &'a Tree, lexicon: &'a mut Lexicon) -> Self {
        let mut names = other.elements().filter(|e| e.has_name()).peekable();
        let other_is_redacted = names.peek().is_some()
            && names.all(|element| element.symbol(Property::Name).captured().is_none());
        Self { tree, other, lexicon, other_is_redacted, labels: Default::default() }
    }

    fn profiles(mut self) -> Vec<Profile> {
        let mut profiles = vec![Profile::default(); self.tree.slot_count()];
        for element in self.tree.elements() {
            profiles[element.id().index()] = self.profile(element);
        }
        profiles
    }

    fn profile(&mut self, element: Element) -> Profile {
        let mut id = self.label(element, Property::AutomationId);
        // Explorer and most grids give each row its position as its id.
        let is_row = element.is_row();
        if let Some(number) = id.known().filter(|&term| is_row && self.lexicon.is_number(term)) {
            id = Label::Unstable(number);
        }
        let (name, name_length) = match self.label(element, Property::Name) {
            Label::None => (self.readable(element, Property::HelpText), 0),
            name => (name, element.name_length() as u32),
        };
        let class = self.label(element, Property::ClassName);
        let value = self.readable(element, Property::Value);
        Profile { id, class, name, name_length, value, bounds: element.bounds() }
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
