//! One old element beside one new element, and what their ids and names say of them.

use super::captures::Captures;
use super::profile::Profile;
use super::weights::REWORDED;
use crate::dump::tree::{Element, ElementId};
use crate::privacy::Term;

#[derive(Clone, Copy)]
pub(super) struct Comparison<'a> {
    pub captures: &'a Captures<'a>,
    pub from: Element<'a>,
    pub to: Element<'a>,
    /// The profiles of `from` and `to`.
    pub old: &'a Profile,
    pub new: &'a Profile,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(captures: &'a Captures<'a>, from: ElementId, to: ElementId) -> Self {
        let Captures { old, new, .. } = captures;
        Self {
            captures,
            from: old.tree.get(from),
            to: new.tree.get(to),
            old: &old[from],
            new: &new[to],
        }
    }

    /// The old id and the new, if both are authored.
    pub(super) fn ids(&self) -> Option<(Term, Term)> {
        self.old.id.known().zip(self.new.id.known())
    }

    /// The old name and the new, if both can be read.
    pub(super) fn names(&self) -> Option<(Term, Term)> {
        self.old.name.known().zip(self.new.name.known())
    }

    pub(super) fn ids_differ(&self) -> bool {
        self.ids().is_some_and(|(old, new)| old != new)
    }

    pub(super) fn names_differ(&self) -> bool {
        self.names().is_some_and(|(old, new)| old != new)
    }

    pub(super) fn has_same_content(&self) -> bool {
        self.old.signature.content == self.new.signature.content
    }

    /// Whether the two have an authored id that no other element of either capture has.
    pub(super) fn share_unique_id(&self) -> bool {
        let id = self.old.id;
        id == self.new.id
            && self.captures.old.id_count(id) == 1
            && self.captures.new.id_count(id) == 1
    }

    /// Whether only these two have their name, under ids that differ as `step1` and `step2` do.
    fn is_renumbered(&self) -> bool {
        let Captures { old, new, lexicon, .. } = self.captures;
        old.only_named(self.new.name) == Some(self.from.id())
            && new.only_named(self.old.name) == Some(self.to.id())
            && self.ids().is_some_and(|(a, b)| lexicon.differ_only_in_digits(a, b))
    }

    /// Whether either is part of a renumbered pair, so that its id is no evidence.
    pub(super) fn is_either_renumbered(&self) -> bool {
        let Self { captures, from, to, old, new } = *self;
        let successor = captures.new.only_named(old.name);
        let predecessor = captures.old.only_named(new.name);
        successor.is_some_and(|to| Self::new(captures, from.id(), to).is_renumbered())
            || predecessor.is_some_and(|from| Self::new(captures, from, to.id()).is_renumbered())
    }

    /// Two authored ids that both captures have are two elements, unless they were renumbered.
    pub(super) fn are_distinct(&self) -> bool {
        self.old.id != self.new.id
            && self.captures.new.id_count(self.old.id) > 0
            && self.captures.old.id_count(self.new.id) > 0
            && !self.is_renumbered()
    }

    /// Whether their ids and their names both say that they are two elements.
    pub(super) fn are_unrelated(&self) -> bool {
        self.ids_differ()
            && self.names().is_some_and(|(a, b)| self.captures.lexicon.likeness(a, b) < REWORDED)
    }
}
