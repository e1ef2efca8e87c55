//! The result of comparing two captures: what became of each element.

use super::reason::Reasons;
use crate::dump::tree::ElementId;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Same,
    /// There is only a best guess.
    Review,
    Removed,
}

/// What became of one element of the old capture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Pair {
    /// `None` if it was removed, or if the captures are unrelated and there is not even a guess.
    pub to: Option<ElementId>,
    pub verdict: Verdict,
    pub confidence: Confidence,
    pub reasons: Reasons,
}

/// How strongly the evidence favours an answer. In tenths, since a finer figure would tell how
/// alike two texts are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Confidence(u8);

impl Confidence {
    pub(super) const FULL: Self = Self(10);
    pub(super) const NONE: Self = Self(0);
    pub(super) const EVEN: Self = Self(5);

    /// From a lead in points over the next best answer: a tie gives 5 tenths, and one point 8.
    pub(super) fn from_lead(lead: f32) -> Self {
        // The extra half makes the cast round to the nearest tenth.
        Self((5.5 + 5.0 * lead / (1.0 + lead.abs())) as u8)
    }

    /// From 0 to 1.
    pub(crate) fn fraction(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

pub(crate) struct Pairing {
    /// By the old element's index.
    pub(super) pairs: Vec<Pair>,
    /// Each is `(from, to)`. In order of the old elements, and for each the best first.
    pub(super) runners_up: Vec<(ElementId, ElementId)>,
    pub(super) added: Vec<ElementId>,
    /// Whether they have next to nothing in common, so that nothing can be called removed.
    pub are_unrelated: bool,
}

impl Pairing {
    pub(crate) fn of(&self, old: ElementId) -> Pair {
        self.pairs[old.index()]
    }

    /// For an element under review, a few candidates besides the best guess, the best first.
    pub(crate) fn runners_up(&self, old: ElementId) -> impl Iterator<Item = ElementId> {
        let first = self.runners_up.partition_point(|&(from, _)| from < old);
        self.runners_up[first..].iter().take_while(move |(from, _)| *from == old).map(|&(_, to)| to)
    }

    /// The new elements that are no old one's partner or best guess, in document order.
    pub(crate) fn added(&self) -> &[ElementId] {
        &self.added
    }
}
