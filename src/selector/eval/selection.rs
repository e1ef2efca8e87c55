//! What a search found: the elements it is sure of, and those it cannot rule out.

use foldhash::HashSet;

use super::fallback::FallbackUse;
use super::truth::Reason;
use crate::dump::tree::ElementId;
use crate::selector::query::Span;

#[derive(Clone, Default)]
pub(crate) struct Selection {
    /// In the driver's order, so the first is the one that it takes.
    certain: Vec<ElementId>,
    possible: Vec<(ElementId, Reason)>,
    /// Set if more matches could lie where the capture was cut off.
    pub open_end: Option<Reason>,
    /// Puts the whole answer in doubt.
    pub doubt: Option<Reason>,
    pub fork: Option<Fork>,
    /// The driver raises an error in place of an answer.
    pub is_error: bool,
    /// Set if a step found nothing, and its fallback found something.
    pub fallback_use: Option<FallbackUse>,
    /// Whether the driver finds, or may find, an element below the `depth` that the query names.
    pub passes_depth_by_quirk: bool,
    /// Whether the query's other reading finds other elements.
    pub is_read_otherwise: bool,
    /// How many nodes there are at the origin of the query's path, and after each step.
    pub survivors: Vec<usize>,
}

/// A step before the last that found several elements, where the driver wants one.
#[derive(Clone)]
pub(crate) struct Fork {
    pub step: Span,
    pub candidates: Vec<ElementId>,
    /// Whether the driver fails there, rather than going on with the first.
    pub is_fatal: bool,
}

impl Selection {
    pub(crate) fn of(certain: Vec<ElementId>) -> Self {
        Self { certain, ..Self::default() }
    }

    pub(crate) fn certain(&self) -> &[ElementId] {
        &self.certain
    }

    /// The elements among which the driver cannot choose: its matches, or those of a fatal fork.
    pub(crate) fn ambiguous_candidates(&self) -> &[ElementId] {
        match &self.fork {
            Some(fork) if fork.is_fatal => &fork.candidates,
            _ => &self.certain,
        }
    }

    /// Whether it found nothing, and has nothing to add to that.
    pub(crate) fn is_blank(&self) -> bool {
        self.count_range() == (0, 0) && self.fork.is_none() && !self.is_read_otherwise
    }

    pub(crate) fn is_by_chance(&self) -> bool {
        self.fallback_use == Some(FallbackUse::Part)
    }

    pub(crate) fn possible_count(&self) -> usize {
        self.possible.len()
    }

    /// The certain elements, then the possible ones.
    pub(crate) fn found(&self) -> impl Iterator<Item = (ElementId, Option<Reason>)> {
        let possible = self.possible.iter().map(|&(id, reason)| (id, Some(reason)));
        self.certain.iter().map(|&id| (id, None)).chain(possible)
    }

    /// The fewest and the most matches that the driver could find.
    pub(crate) fn count_range(&self) -> (usize, usize) {
        match (self.doubt, self.open_end) {
            (Some(_), _) => (0, usize::MAX),
            (_, Some(_)) => (self.certain.len(), usize::MAX),
            _ => (self.certain.len(), self.certain.len() + self.possible.len()),
        }
    }

    /// Each reason why the count is not known, once.
    pub(crate) fn reasons(&self) -> Vec<Reason> {
        let of_elements = self.possible.iter().map(|&(_, reason)| reason);
        let mut reasons = Vec::new();
        for reason in self.doubt.into_iter().chain(of_elements).chain(self.open_end) {
            if !reasons.contains(&reason) {
                reasons.push(reason);
            }
        }
        reasons
    }

    pub(super) fn push(&mut self, id: ElementId, doubt: Option<Reason>) {
        match doubt {
            None => self.certain.push(id),
            Some(reason) => self.possible.push((id, reason)),
        }
    }

    pub(super) fn drop_repeats(&mut self) {
        let mut seen = HashSet::default();
        self.certain.retain(|&id| seen.insert(id));
        self.possible.retain(|&(id, _)| seen.insert(id));
    }

    pub(super) fn finds_the_same(&self, other: &Self) -> bool {
        self.certain == other.certain && self.count_range() == other.count_range()
    }
}
