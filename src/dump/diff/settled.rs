//! The pairs that are settled so far. None is ever taken back.

use super::captures::Captures;
use super::pairing::Confidence;
use crate::dump::tree::ElementId;

pub(super) type Settled = Matching<Confidence>;

/// Pairs in which no element stands twice, each with a measure of how good it is.
pub(super) struct Matching<T> {
    by_old: Vec<Option<(ElementId, T)>>,
    /// By new element.
    is_taken: Vec<bool>,
}

impl<T: Copy> Matching<T> {
    pub(super) fn new(captures: &Captures) -> Self {
        Self {
            by_old: vec![None; captures.old.tree.slot_count()],
            is_taken: vec![false; captures.new.tree.slot_count()],
        }
    }

    pub(super) fn get(&self, from: ElementId) -> Option<(ElementId, T)> {
        self.by_old[from.index()]
    }

    pub(super) fn partner(&self, from: ElementId) -> Option<ElementId> {
        self.get(from).map(|(to, _)| to)
    }

    pub(super) fn is_taken(&self, to: ElementId) -> bool {
        self.is_taken[to.index()]
    }

    /// Does nothing if either already has a partner.
    pub(super) fn add(&mut self, from: ElementId, to: ElementId, measure: T) {
        if self.partner(from).is_none() && !self.is_taken(to) {
            self.by_old[from.index()] = Some((to, measure));
            self.is_taken[to.index()] = true;
        }
    }
}
