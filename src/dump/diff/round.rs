//! One round: scores the candidates of every unsettled element, and settles the clear winners.

use rayon::prelude::*;

use super::candidates::CandidateIndex;
use super::captures::{Capture, Captures};
use super::comparison::Comparison;
use super::doubt;
use super::evidence::Evidence;
use super::pairing::Confidence;
use super::reason::Reason;
use super::settled::Settled;
use super::surroundings::{Landmarks, Surroundings};
use super::weights::{MARGIN, MIN_REACH, PLAUSIBLE, REACH_BUDGET, SHORTLIST, STRONG, SURE};
use crate::dump::tree::ElementId;

/// A pair that might be settled.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub from: ElementId,
    pub to: ElementId,
    pub score: f32,
}

impl Candidate {
    /// Of two equal scores, the one nearer to the expected place in document order is better.
    fn beats(self, other: Self, expected: ElementId) -> bool {
        let is_nearer = self.to.0.abs_diff(expected.0) < other.to.0.abs_diff(expected.0);
        self.score > other.score || (self.score == other.score && is_nearer)
    }
}

/// The best candidates of one unsettled old element.
pub(super) struct Shortlist {
    pub from: ElementId,
    /// The best first.
    candidates: [Option<Candidate>; SHORTLIST],
    /// These three are about the best candidate.
    pub doubt: Option<Reason>,
    is_near: bool,
    has_same_container: bool,
}

impl Shortlist {
    fn new(
        captures: &Captures,
        landmarks: &Landmarks,
        around: &Surroundings,
        found: &[ElementId],
    ) -> Self {
        let from = around.from;
        let mut candidates = [None; SHORTLIST];
        for &to in found {
            let pair = Comparison::new(captures, from, to);
            if pair.are_distinct() {
                continue;
            }
            let candidate =
                Candidate { from, to, score: Evidence::of(&pair, landmarks, around).score() };
            let place = candidates.iter().position(|other| {
                other.is_none_or(|other| candidate.beats(other, around.expected))
            });
            if let Some(place) = place {
                candidates[place..].rotate_right(1);
                candidates[place] = Some(candidate);
            }
        }
        let mut shortlist =
            Self { from, candidates, doubt: None, is_near: false, has_same_container: false };
        if let Some(best) = candidates[0] {
            let pair = Comparison::new(captures, from, best.to);
            let evidence = Evidence::of(&pair, landmarks, around);
            shortlist.doubt = doubt::about(&pair, &evidence);
            shortlist.is_near = evidence.is_near();
            shortlist.has_same_container = evidence.has_same_container();
        }
        shortlist
    }

    pub(super) fn candidates(&self) -> impl Iterator<Item = Candidate> {
        self.candidates.into_iter().flatten()
    }
}

/// What a pair needs in order to be settled.
#[derive(Clone, Copy)]
pub(super) enum Threshold {
    Strong,
    Sure,
}

pub(super) struct Round<'a> {
    captures: &'a Captures<'a>,
    /// In document order.
    pub shortlists: Vec<Shortlist>,
    /// By new element: the best two pairs that it is in. A score of 0 fills an empty place.
    contenders: Vec<[Candidate; 2]>,
}

impl<'a> Round<'a> {
    pub(super) fn score(captures: &'a Captures<'a>, settled: &Settled) -> Self {
        let unsettled: Vec<_> =
            captures.old.ids().filter(|&id| settled.partner(id).is_none()).collect();
        let landmarks = Landmarks::new(captures, settled);
        let reach = (REACH_BUDGET / unsettled.len().max(1)).max(MIN_REACH);
        let index = CandidateIndex::new(captures, settled, reach);
        let shortlists: Vec<_> = unsettled
            .par_iter()
            .map_init(Vec::new, |found, &from| {
                let around = landmarks.around(from);
                index.find(&around, found);
                Shortlist::new(captures, &landmarks, &around, found)
            })
            .collect();

        let nobody = Candidate { from: ElementId(0), to: ElementId(0), score: 0.0 };
        let mut contenders = vec![[nobody; 2]; captures.new.tree.slot_count()];
        for candidate in shortlists.iter().flat_map(Shortlist::candidates) {
            let [best, second] = &mut contenders[candidate.to.index()];
            if candidate.score > best.score {
                *second = *best;
                *best = candidate;
            } else if candidate.score > second.score {
                *second = candidate;
            }
        }
        Self { captures, shortlists, contenders }
    }

    /// Says whether it settled any pair.
    pub(super) fn settle(&self, settled: &mut Settled, threshold: Threshold) -> bool {
        let mut has_settled = false;
        for shortlist in self.shortlists.iter().filter(|shortlist| shortlist.doubt.is_none()) {
            let Some(best) = shortlist.candidates[0] else { continue };
            let is_enough = match threshold {
                Threshold::Strong => best.score >= STRONG && shortlist.is_near,
                Threshold::Sure => best.score >= SURE,
            };
            if !is_enough {
                continue;
            }
            let lead = self.lead(shortlist, best);
            if lead >= MARGIN {
                // "Removed" is a rival too: it wins wherever no pair is plausible.
                let lead_over_removal = best.score - PLAUSIBLE;
                let confidence = Confidence::from_lead(lead.min(lead_over_removal));
                settled.add(best.from, best.to, confidence);
                has_settled = true;
            }
        }
        has_settled
    }

    /// By how much `chosen` beats the best other pair for either of its elements.
    pub(super) fn lead(&self, shortlist: &Shortlist, chosen: Candidate) -> f32 {
        let mut best_rival = 0.0_f32;
        let mut is_tied = false;
        for other in shortlist.candidates() {
            if other.to == chosen.to || are_one_control(&self.captures.new, chosen.to, other.to) {
                continue;
            }
            best_rival = best_rival.max(other.score);
            if self.is_as_good(shortlist, chosen, other) {
                is_tied = true;
            }
        }
        for contender in self.contenders[chosen.to.index()] {
            if contender.from != chosen.from {
                best_rival = best_rival.max(contender.score);
            }
        }
        let lead = chosen.score - best_rival;
        if is_tied { lead.min(0.0) } else { lead }
    }

    /// Whether `other` ties with `chosen` even if it scores less.
    fn is_as_good(&self, shortlist: &Shortlist, chosen: Candidate, other: Candidate) -> bool {
        let pair = Comparison::new(self.captures, chosen.from, chosen.to);
        let other = &self.captures.new[other.to];
        // The old element has moved aside unchanged, and something else stands in its place.
        let is_unchanged =
            other.signature.exact == pair.old.signature.exact && !pair.has_same_content();
        // Only a settled parent tells apart two exact copies in one place.
        let is_copy =
            other.signature.exact == pair.new.signature.exact && other.bounds == pair.new.bounds;
        is_unchanged || (is_copy && !shortlist.has_same_container)
    }
}

/// Whether one is only a wrapper or a label of the other, and repeats its name.
fn are_one_control(capture: &Capture, a: ElementId, b: ElementId) -> bool {
    let is_nested = capture.parent(a) == Some(b) || capture.parent(b) == Some(a);
    is_nested
        && capture.tree.get(a).control_type() != capture.tree.get(b).control_type()
        && capture[a].name.known().is_some()
        && capture[a].name == capture[b].name
}
