//! The two trees under comparison, with each element's profile and an index of ids and names.

use std::ops::Index;

use super::profile::{self, Label, Profile};
use super::signature::Signer;
use crate::dump::tree::{Element, ElementId, Tree};
use crate::privacy::Lexicon;

pub(super) struct Captures<'t> {
    pub old: Capture<'t>,
    pub new: Capture<'t>,
    pub lexicon: Lexicon,
    /// Every signature's `own` and `content` are below this.
    pub signature_count: usize,
}

impl<'t> Captures<'t> {
    pub(super) fn read(old: &'t Tree, new: &'t Tree) -> Self {
        let mut lexicon = Lexicon::default();
        let mut old_profiles = profile::read(old, new, &mut lexicon);
        let mut new_profiles = profile::read(new, old, &mut lexicon);
        let mut signer = Signer::new(lexicon.term_count());
        signer.sign(old, &mut old_profiles);
        signer.sign(new, &mut new_profiles);
        Self {
            old: Capture::new(old, old_profiles, lexicon.term_count()),
            new: Capture::new(new, new_profiles, lexicon.term_count()),
            lexicon,
            signature_count: signer.count(),
        }
    }
}

pub(super) struct Capture<'t> {
    pub tree: &'t Tree,
    pub profiles: Vec<Profile>,
    /// By term.
    uses: Vec<TermUses>,
}

/// How many elements have one term as their id, and as their name. Both counts stop at 255.
#[derive(Clone, Copy)]
struct TermUses {
    as_id: u8,
    as_name: u8,
    last_named: ElementId,
}

impl Index<ElementId> for Capture<'_> {
    type Output = Profile;

    fn index(&self, id: ElementId) -> &Profile {
        &self.profiles[id.index()]
    }
}

impl<'t> Capture<'t> {
    fn new(tree: &'t Tree, profiles: Vec<Profile>, term_count: usize) -> Self {
        let mut uses =
            vec![TermUses { as_id: 0, as_name: 0, last_named: ElementId(0) }; term_count];
        for element in tree.elements() {
            let profile = &profiles[element.id().index()];
            if let Label::Known(id) = profile.id {
                let uses = &mut uses[id.index()];
                uses.as_id = uses.as_id.saturating_add(1);
            }
            if let Label::Known(name) = profile.name {
                let uses = &mut uses[name.index()];
                uses.as_name = uses.as_name.saturating_add(1);
                uses.last_named = element.id();
            }
        }
        Self { tree, profiles, uses }
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = ElementId> {
        self.tree.elements().map(Element::id)
    }

    pub(super) fn parent(&self, id: ElementId) -> Option<ElementId> {
        self.tree.get(id).parent().map(Element::id)
    }

    pub(super) fn id_count(&self, id: Label) -> u8 {
        id.known().map_or(0, |term| self.uses[term.index()].as_id)
    }

    pub(super) fn name_count(&self, name: Label) -> u8 {
        name.known().map_or(0, |term| self.uses[term.index()].as_name)
    }

    /// The element with this name, if there is exactly one.
    pub(super) fn only_named(&self, name: Label) -> Option<ElementId> {
        let uses = self.uses[name.known()?.index()];
        if uses.as_name == 1 { Some(uses.last_named) } else { None }
    }
}
