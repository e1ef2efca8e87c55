//! Runs rounds until nothing more settles, and then gives each old element its verdict.

use super::captures::Captures;
use super::comparison::Comparison;
use super::evidence::Evidence;
use super::pairing::{Confidence, Pair, Pairing, Verdict};
use super::reason::{Reason, Reasons};
use super::round::{Candidate, Round, Shortlist, Threshold};
use super::settled::{Matching, Settled};
use super::surroundings::Landmarks;
use super::weights::{self, MARGIN, PLAUSIBLE, SURE};
use super::{anchors, renames};
use crate::dump::tree::{ElementId, Tree};

pub(crate) fn pair(old: &Tree, new: &Tree) -> Pairing {
    let captures = Captures::read(old, new);
    let mut settled = Settled::new(&captures);
    anchors::settle_unique_subtrees(&captures, &mut settled);
    let mut budget =
        weights::SHORTLISTS_PER_ELEMENT * old.element_count() + weights::SPARE_SHORTLISTS;
    let mut number = 0;
    loop {
        anchors::settle_children(&captures, &mut settled);
        if renames::settle(&captures, &mut settled) {
            anchors::settle_children(&captures, &mut settled);
        }
        let round = Round::score(&captures, &settled);
        budget = budget.saturating_sub(round.shortlists.len());
        number += 1;
        if budget > 0 && number < weights::MAX_ROUNDS {
            if number <= weights::STRONG_ROUNDS && round.settle(&mut settled, Threshold::Strong) {
                continue;
            }
            if round.settle(&mut settled, Threshold::Sure) {
                continue;
            }
        }
        return conclude(&captures, &settled, &round);
    }
}

fn conclude(captures: &Captures, settled: &Settled, last_round: &Round) -> Pairing {
    let Captures { old, new, .. } = captures;
    let landmarks = Landmarks::new(captures, settled);
    let mut pairs = vec![removed(None, false); old.tree.slot_count()];
    for from in old.ids() {
        if let Some((to, confidence)) = settled.get(from) {
            let reasons = reasons(captures, &landmarks, from, to);
            pairs[from.index()] =
                Pair { to: Some(to), verdict: Verdict::Same, confidence, reasons };
        }
    }

    let guesses = best_guesses(captures, last_round);
    let mut runners_up = Vec::new();
    for shortlist in &last_round.shortlists {
        let from = shortlist.from;
        let mut plausible = plausible_candidates(captures, shortlist);
        let Some((_, guess)) = guesses.get(from) else {
            pairs[from.index()] = removed(plausible.next(), !new.tree.coverage().cuts.is_empty());
            continue;
        };
        let lead = last_round.lead(shortlist, guess);
        let mut reasons = reasons(captures, &landmarks, from, guess.to)
            .with_if(guess.score < SURE, Reason::WeakEvidence)
            .with_if(lead < MARGIN, Reason::CloseRival);
        if let Some(doubt) = shortlist.doubt {
            reasons = reasons.with(doubt);
        }
        let confidence =
            Confidence::from_lead(lead.min(guess.score - SURE).min(weights::MAX_LEAD_OF_GUESS));
        pairs[from.index()] =
            Pair { to: Some(guess.to), verdict: Verdict::Review, confidence, reasons };
        runners_up
            .extend(plausible.filter(|other| other.to != guess.to).map(|other| (from, other.to)));
    }
    let added = new.ids().filter(|&id| !settled.is_taken(id) && !guesses.is_taken(id));
    let are_unrelated = are_unrelated(captures, settled);
    if are_unrelated {
        for pair in pairs.iter_mut().filter(|pair| pair.verdict == Verdict::Removed) {
            let reasons = Reasons::default().with(Reason::Unrelated);
            *pair =
                Pair { to: None, verdict: Verdict::Review, confidence: Confidence::NONE, reasons };
        }
    }
    Pairing { pairs, runners_up, added: added.collect(), are_unrelated }
}

/// Two screens, two apps and a build that changed everything all look like this.
fn are_unrelated(captures: &Captures, settled: &Settled) -> bool {
    let Captures { old, new, .. } = captures;
    let paired = old.ids().skip(1).filter(|&from| settled.partner(from).is_some()).count();
    let smaller = old.tree.element_count().min(new.tree.element_count());
    old.tree.element_count() >= weights::SMALLEST_UNRELATED
        && weights::UNRELATED_BELOW_ONE_IN * paired < smaller
}

fn reasons(captures: &Captures, landmarks: &Landmarks, from: ElementId, to: ElementId) -> Reasons {
    let pair = Comparison::new(captures, from, to);
    Evidence::of(&pair, landmarks, &landmarks.around(from)).reasons(&pair)
}

/// Those that are good enough for a guess, the best first.
fn plausible_candidates(
    captures: &Captures,
    shortlist: &Shortlist,
) -> impl Iterator<Item = Candidate> {
    shortlist.candidates().filter(|candidate| {
        let are_unrelated = Comparison::new(captures, candidate.from, candidate.to).are_unrelated();
        candidate.score >= if are_unrelated { SURE } else { PLAUSIBLE }
    })
}

/// One to one, with the highest scores choosing first.
fn best_guesses(captures: &Captures, round: &Round) -> Matching<Candidate> {
    let mut candidates: Vec<_> =
        round.shortlists.iter().flat_map(|list| plausible_candidates(captures, list)).collect();
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut guesses = Matching::new(captures);
    for candidate in candidates {
        guesses.add(candidate.from, candidate.to, candidate);
    }
    guesses
}

/// For an element without a plausible candidate, or whose `best` one went to another.
fn removed(best: Option<Candidate>, is_cut_off: bool) -> Pair {
    let score = best.map_or(0.0, |best| best.score);
    let reason = if best.is_none() { Reason::NoCandidate } else { Reason::CandidateTaken };
    let confidence = if is_cut_off {
        Confidence::EVEN
    } else {
        Confidence::from_lead(SURE - score).max(Confidence::EVEN)
    };
    let reasons = Reasons::default().with(reason).with_if(is_cut_off, Reason::CutOff);
    Pair { to: None, verdict: Verdict::Removed, confidence, reasons }
}
