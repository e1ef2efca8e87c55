//! The pairs that are settled so far. None is ever taken back.

use super::Confidence;
use super::profile::Captures;
use crate::dump::tree::ElementId;

pub(super) struct Links {
    forward: Vec<Option<(ElementId, Confidence)>>,
    backward: Vec<Option<ElementId>>,
}

impl Links {
    pub(super) fn new(captures: &Captures) -> Self {
        Self {
            forward: vec![None; captures.old.tree.slot_count()],
            backward: vec![None; captures.new.tree.slot_count()],
        }
    }

    pub(super) fn get(&self, from: ElementId) -> Option<(ElementId, Confidence)> {
        self.forward[from.index()]
    }

    pub(super) fn partner(&self, from: ElementId) -> Option<ElementId> {
        self.get(from).map(|(to, _)| to)
    }

    pub(super) fn is_taken(&self, to: ElementId) -> bool {
        self.backward[to.index()].is_some()
    }

    /// Does nothing if either already has a partner.
    pub(super) fn settle(&mut self, from: ElementId, to: ElementId, confidence: Confidence) {
        if self.partner(from).is_none() && !self.is_taken(to) {
            self.forward[from.index()] = Some((to, confidence));
            self.backward[to.index()] = Some(from);
        }
    }
}
