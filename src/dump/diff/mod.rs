//! Pairs the elements of two captures one to one, and declines where it is unsure.
//!
//! `profile` reads both trees into comparable numbers, and `anchors` settles what is identical.
//! In `rounds`, each open element's `candidates` are weighed by the `evidence`, which draws on the
//! `surroundings` that are settled so far. A clear winner is settled unless there is a `doubt`.

mod anchors;
mod candidates;
mod changes;
mod doubt;
mod evidence;
mod links;
mod profile;
mod reason;
mod rounds;
mod signature;
mod surroundings;

pub(crate) use changes::{Change, ChangeKind, changes};
pub(crate) use reason::{Reason, Reasons};

use crate::dump::tree::{ElementId, Tree};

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
    /// `None` exactly if it was removed.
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
    const FULL: Self = Self(10);
    const EVEN: Self = Self(5);

    /// From a lead over the next best answer, in points of evidence. A tie gives one half.
    fn from_lead(lead: f32) -> Self {
        Self((5.5 + 5.0 * lead / (1.0 + lead.abs())) as u8)
    }

    /// From 0 to 1.
    pub(crate) fn fraction(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

pub(crate) struct Pairing {
    /// By the old element's index.
    pairs: Vec<Pair>,
    /// In order of the old elements, and for each the best first.
    runners_up: Vec<(ElementId, ElementId)>,
    added: Vec<ElementId>,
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

pub(crate) fn pair(old: &Tree, new: &Tree) -> Pairing {
    rounds::run(&profile::Captures::read(old, new))
}
