//! Settles the clear winners round by round, each adding to what the next one knows, and then
//! gives a best guess for what is left.

use rayon::prelude::*;

use super::candidates::Candidates;
use super::evidence::{Agreement, MARGIN, PLAUSIBLE, STRONG, SURE};
use super::links::Links;
use super::profile::Captures;
use super::surroundings::Landmarks;
use super::{Confidence, Pair, Pairing, Reason, Reasons, Verdict, anchors, doubt};
use crate::dump::tree::{Element, ElementId};

const SHORTLIST: usize = 4;
/// Shared among a round's open elements, so that in a small dump each meets every candidate.
const REACH_BUDGET: usize = 100_000;
const LEAST_REACH: usize = 2;
/// The rounds end once they have weighed every element this many times, and so many more.
const PASSES: usize = 2;
const SPARE_WEIGHINGS: usize = 80_000;
const MOST_ROUNDS: usize = 24;

#[derive(Clone, Copy)]
struct Bid {
    to: ElementId,
    points: f32,
}

impl Bid {
    fn is_plausible(self, captures: &Captures, from: ElementId) -> bool {
        self.points >= if doubt::are_unrelated(captures, from, self.to) { SURE } else { PLAUSIBLE }
    }
}

/// An open old element's best candidates.
struct Shortlist {
    from: ElementId,
    /// The best first.
    bids: [Option<Bid>; SHORTLIST],
    /// These three are about the best.
    doubt: Option<Reason>,
    is_near: bool,
    has_same_container: bool,
}

impl Shortlist {
    fn is_strong(&self) -> bool {
        self.is_near && self.bids[0].is_some_and(|best| best.points >= STRONG)
    }

    fn is_sure(&self) -> bool {
        self.bids[0].is_some_and(|best| best.points >= SURE)
    }

    fn bids(&self) -> impl Iterator<Item = Bid> {
        self.bids.into_iter().flatten()
    }
}

/// The outcome of weighing every open element once.
struct Round {
    shortlists: Vec<Shortlist>,
    /// By new element: the two best bids for it, as their points and bidders.
    claims: Vec<[(f32, ElementId); 2]>,
}

pub(super) fn run(captures: &Captures) -> Pairing {
    let mut links = Links::new(captures);
    anchors::settle_unique_subtrees(captures, &mut links);
    let mut budget = PASSES * captures.old.tree.element_count() + SPARE_WEIGHINGS;
    let mut number = 0;
    loop {
        anchors::settle_children(captures, &mut links);
        let round = Round::weigh(captures, &links);
        budget = budget.saturating_sub(round.shortlists.len());
        number += 1;
        let is_last = budget == 0 || number == MOST_ROUNDS;
        // The strong pairs go first, so that the weaker ones are judged in their light.
        let has_settled = !is_last
            && ((number <= 2 && round.settle(captures, &mut links, Shortlist::is_strong))
                || round.settle(captures, &mut links, Shortlist::is_sure));
        if !has_settled {
            return round.conclude(captures, &links);
        }
    }
}

impl Round {
    fn weigh(captures: &Captures, links: &Links) -> Self {
        let elements = captures.old.tree.elements().map(Element::id);
        let open: Vec<_> = elements.filter(|&id| links.partner(id).is_none()).collect();
        let landmarks = Landmarks::new(captures, links);
        let reach = (REACH_BUDGET / open.len().max(1)).max(LEAST_REACH);
        let candidates = Candidates::new(captures, links, reach);
        let shortlist = |found: &mut Vec<ElementId>, &from: &ElementId| {
            let around = landmarks.around(from);
            let agreement = |to| Agreement::of(captures, &landmarks, &around, to);
            let rank = |bid: Bid| (-bid.points, bid.to.0.abs_diff(around.expected.0));
            candidates.find(&around, found);
            let mut bids = [None; SHORTLIST];
            for &to in found.iter().filter(|&&to| !doubt::are_distinct(captures, from, to)) {
                let bid = Bid { to, points: agreement(to).points() };
                let beats = |other: &Option<Bid>| other.is_none_or(|other| rank(bid) < rank(other));
                if let Some(place) = bids.iter().position(beats) {
                    bids[place..].rotate_right(1);
                    bids[place] = Some(bid);
                }
            }
            let best = bids[0].map(|best| (best.to, agreement(best.to)));
            let doubt =
                best.as_ref().and_then(|(to, best)| doubt::about(captures, best, from, *to));
            let holds =
                |test: fn(&Agreement) -> bool| best.as_ref().is_some_and(|(_, best)| test(best));
            let (is_near, has_same_container) =
                (holds(Agreement::is_near), holds(Agreement::has_same_container));
            Shortlist { from, bids, doubt, is_near, has_same_container }
        };
        let shortlists: Vec<_> = open.par_iter().map_init(Vec::new, shortlist).collect();

        let mut claims = vec![[(0.0, ElementId(0)); 2]; captures.new.tree.slot_count()];
        for shortlist in &shortlists {
            for Bid { to, points } in shortlist.bids() {
                let [best, second] = &mut claims[to.index()];
                if points > best.0 {
                    *second = std::mem::replace(best, (points, shortlist.from));
                } else if points > second.0 {
                    *second = (points, shortlist.from);
                }
            }
        }
        Self { shortlists, claims }
    }

    /// By how much `bid` beats the best other pair for either of its elements.
    fn lead(&self, captures: &Captures, shortlist: &Shortlist, bid: Bid) -> f32 {
        let new = &captures.new;
        // A control and the wrapper or label that repeats its name are no two answers.
        let is_part_of_it = |other: &Bid| {
            let is_nested =
                new.parent(other.to) == Some(bid.to) || new.parent(bid.to) == Some(other.to);
            let name = new[bid.to].name;
            let is_other_type =
                new.tree.get(other.to).control_type() != new.tree.get(bid.to).control_type();
            is_nested && is_other_type && name.known().is_some() && name == new[other.to].name
        };
        let others = shortlist.bids().filter(|other| other.to != bid.to && !is_part_of_it(other));
        let (was, now) = (captures.old.signature(shortlist.from), new.signature(bid.to));
        let worth = |other: Bid| {
            let exact = new.signature(other.to).exact;
            // What stands in its place does not beat its unchanged self, moved aside; and only
            // a settled parent tells two exact copies apart.
            let is_unchanged = exact == was.exact && now.content != was.content;
            let is_copy = exact == now.exact && new[other.to].bounds == new[bid.to].bounds;
            let is_as_good = is_unchanged || (is_copy && !shortlist.has_same_container);
            if is_as_good { other.points.max(bid.points) } else { other.points }
        };
        let claims = self.claims[bid.to.index()].into_iter().filter(|c| c.1 != shortlist.from);
        let rivals = others.map(worth).chain(claims.map(|(points, _)| points));
        bid.points - rivals.fold(0.0, f32::max)
    }

    /// Says whether any pair had the points.
    fn settle(
        &self,
        captures: &Captures,
        links: &mut Links,
        has_enough: fn(&Shortlist) -> bool,
    ) -> bool {
        let mut has_settled = false;
        for shortlist in self.shortlists.iter().filter(|shortlist| shortlist.doubt.is_none()) {
            let Some(best) = shortlist.bids[0].filter(|_| has_enough(shortlist)) else {
                continue;
            };
            let lead = self.lead(captures, shortlist, best);
            if lead >= MARGIN {
                let confidence = Confidence::from_lead(lead.min(best.points - PLAUSIBLE));
                links.settle(shortlist.from, best.to, confidence);
                has_settled = true;
            }
        }
        has_settled
    }

    /// One to one, the bids with the most points first: by shortlist, and which new elements got one.
    fn best_guesses(&self, captures: &Captures) -> (Vec<Option<Bid>>, Vec<bool>) {
        let mut bids: Vec<(usize, Bid)> = (self.shortlists.iter().enumerate())
            .flat_map(|(at, shortlist)| shortlist.bids().map(move |bid| (at, bid)))
            .filter(|&(at, bid)| bid.is_plausible(captures, self.shortlists[at].from))
            .collect();
        bids.sort_by(|(_, a), (_, b)| b.points.total_cmp(&a.points));
        let mut guesses = vec![None; self.shortlists.len()];
        let mut is_guessed = vec![false; captures.new.tree.slot_count()];
        for (at, bid) in bids {
            if guesses[at].is_none() && !is_guessed[bid.to.index()] {
                guesses[at] = Some(bid);
                is_guessed[bid.to.index()] = true;
            }
        }
        (guesses, is_guessed)
    }

    fn conclude(&self, captures: &Captures, links: &Links) -> Pairing {
        let Captures { old, new, .. } = captures;
        let landmarks = Landmarks::new(captures, links);
        let reasons = |from, to| {
            let agreement = Agreement::of(captures, &landmarks, &landmarks.around(from), to);
            agreement.reasons(captures, from, to)
        };
        let mut pairs = vec![removed(None, false); old.tree.slot_count()];
        for from in old.tree.elements().map(Element::id) {
            if let Some((to, confidence)) = links.get(from) {
                let (verdict, reasons) = (Verdict::Same, reasons(from, to));
                pairs[from.index()] = Pair { to: Some(to), verdict, confidence, reasons };
            }
        }
        let (guesses, is_guessed) = self.best_guesses(captures);
        let mut runners_up = Vec::new();
        for (shortlist, guess) in self.shortlists.iter().zip(guesses) {
            let from = shortlist.from;
            let Some(guess) = guess else {
                let best = shortlist.bids().find(|bid| bid.is_plausible(captures, from));
                pairs[from.index()] = removed(best, !new.tree.coverage().cuts.is_empty());
                continue;
            };
            let lead = self.lead(captures, shortlist, guess);
            let mut reasons = reasons(from, guess.to)
                .with_if(guess.points < SURE, Reason::WeakEvidence)
                .with_if(lead < MARGIN, Reason::CloseRival);
            reasons = shortlist.doubt.into_iter().fold(reasons, Reasons::with);
            // A guess never looks as good as a settled pair.
            let confidence = Confidence::from_lead(lead.min(guess.points - SURE).min(MARGIN / 2.0));
            pairs[from.index()] =
                Pair { to: Some(guess.to), verdict: Verdict::Review, confidence, reasons };
            let others =
                shortlist.bids().filter(|b| b.to != guess.to && b.is_plausible(captures, from));
            runners_up.extend(others.map(|bid| (from, bid.to)));
        }
        let is_added = |id: &ElementId| !links.is_taken(*id) && !is_guessed[id.index()];
        let added = new.tree.elements().map(Element::id).filter(is_added).collect();
        Pairing { pairs, runners_up, added }
    }
}

/// For an element without a plausible candidate, or whose `best` one went to another.
fn removed(best: Option<Bid>, is_cut_off: bool) -> Pair {
    let points = best.map_or(0.0, |best| best.points);
    let reason = if best.is_none() { Reason::NoCandidate } else { Reason::CandidateTaken };
    let confidence = match is_cut_off {
        true => Confidence::EVEN,
        false => Confidence::from_lead(SURE - points).max(Confidence::EVEN),
    };
    let reasons = Reasons::default().with(reason).with_if(is_cut_off, Reason::CutOff);
    Pair { to: None, verdict: Verdict::Removed, confidence, reasons }
}
