//! The pairs that are settled so far. None is ever taken back.

use super::captures::Captures;
use super::pairing::Confidence;
use crate::dump::tree::ElementId;

pub(super) struct Settled {
    by_old: Vec<Option<(ElementId, Confidence)>>,
    /// By new element.
    is_taken: Vec<bool>,
}

impl Settled {
    pub(super) fn new(captures: &Captures) -> Self {
        Self {
            by_old: vec![None; captures.old.tree.slot_count()],
            is_taken: vec![false; captures.new.tree.slot_count()],
        }
    }

    pub(super) fn get(&self, from: ElementId) -> Option<(ElementId, Confidence)> {
        self.by_old[from.index()]
    }

    pub(super) fn partner(&self, from: ElementId) -> Option<ElementId> {
        self.get(from).map(|(to, _)| to)
    }

    pub(super) fn is_taken(&self, to: ElementId) -> bool {
        self.is_taken[to.index()]
    }

    /// Does nothing if either already has a partner.
    pub(super) fn add(&mut self, from: ElementId, to: ElementId, confidence: Confidence) {
        if self.partner(from).is_none() && !self.is_taken(to) {
            self.by_old[from.index()] = Some((to, confidence));
            self.is_taken[to.index()] = true;
        }
    }
}
