//! A pairing as `diff` shows it.

use super::element_view;
use crate::dump::diff::{self, Change, ChangeKind, Pair, Pairing, Reason, Verdict};
use crate::dump::tree::Tree;
use crate::privacy::Gate;
use crate::report::{ChangeSection, ChangeView, DiffListing, DiffSummary, DoubtView, PairView};

/// Of each kind. The JSON has them all.
const LISTED_CHANGES: usize = 25;

pub(crate) fn diff_listing(old: &Tree, new: &Tree, pairing: &Pairing) -> DiffListing {
    let mut elements = Vec::new();
    for element in old.elements() {
        let pair = pairing.of(element.id());
        // Scripts count on `to` under review. The root is the guess that says least.
        let guess = if pair.verdict == Verdict::Review { Some(new.root().id()) } else { None };
        elements.push(PairView {
            from: element.path(),
            to: pair.to.or(guess).map(|id| new.get(id).path()),
            verdict: match pair.verdict {
                Verdict::Same => "same",
                Verdict::Review => "review",
                Verdict::Removed => "removed",
            },
            confidence: pair.confidence.fraction(),
            reasons: codes(pair),
            candidates: pairing.runners_up(element.id()).map(|id| new.get(id).path()).collect(),
        });
    }
    DiffListing { elements, added: pairing.added().iter().map(|&id| new.get(id).path()).collect() }
}

pub(crate) fn diff_summary(old: &Tree, new: &Tree, pairing: &Pairing, gate: &Gate) -> DiffSummary {
    let mut summary = DiffSummary { added_count: pairing.added().len(), ..DiffSummary::default() };
    for element in old.elements() {
        match pairing.of(element.id()).verdict {
            Verdict::Same => summary.same_count += 1,
            Verdict::Review => summary.review_count += 1,
            Verdict::Removed => summary.removed_count += 1,
        }
    }
    if pairing.are_unrelated {
        return DiffSummary { are_unrelated: true, ..summary };
    }
    for changes in diff::changes(old, new, pairing).chunk_by(|a, b| a.kind == b.kind) {
        let listed = changes.iter().take(LISTED_CHANGES).map(|change: &Change| ChangeView {
            from: change.from.map(|id| element_view(old.get(id), gate)),
            to: change.to.map(|id| element_view(new.get(id), gate)),
            descendants: change.descendants,
            doubt: change.from.and_then(|id| doubt(pairing.of(id))),
        });
        summary.sections.push(ChangeSection {
            title: match changes[0].kind {
                ChangeKind::Removed => "Removed",
                ChangeKind::Added => "Added",
                ChangeKind::Moved => "Moved",
                ChangeKind::Reidentified => "Re-identified",
                ChangeKind::Review => "To review",
            },
            changes: listed.collect(),
            unlisted: changes.len().saturating_sub(LISTED_CHANGES),
        });
    }
    summary
}

fn doubt(pair: Pair) -> Option<DoubtView> {
    if pair.verdict != Verdict::Review && !pair.reasons.contains(Reason::CutOff) {
        return None;
    }
    Some(DoubtView { confidence: pair.confidence.fraction(), reasons: codes(pair) })
}

fn codes(pair: Pair) -> Vec<&'static str> {
    pair.reasons.iter().map(Reason::code).collect()
}
