//! A pairing as `diff` shows it.

use super::element_view;
use crate::dump::diff::{self, Change, ChangeKind, Pair, Pairing, Reason, Verdict};
use crate::dump::tree::{Element, Tree};
use crate::privacy::Gate;
use crate::report::{ChangeSection, ChangeView, DiffListing, DiffSummary, PairView};

/// Of each kind. The JSON has them all.
const LISTED_CHANGES: usize = 25;

pub(crate) fn diff_listing(old: &Tree, new: &Tree, pairing: &Pairing) -> DiffListing {
    let path = |id| new.get(id).path();
    let view = |element: Element| {
        let pair = pairing.of(element.id());
        PairView {
            from: element.path(),
            to: pair.to.map(path),
            verdict: match pair.verdict {
                Verdict::Same => "same",
                Verdict::Review => "review",
                Verdict::Removed => "removed",
            },
            confidence: pair.confidence.fraction(),
            reasons: codes(pair),
            candidates: pairing.runners_up(element.id()).map(path).collect(),
        }
    };
    DiffListing {
        elements: old.elements().map(view).collect(),
        added: pairing.added().iter().copied().map(path).collect(),
    }
}

pub(crate) fn diff_summary(old: &Tree, new: &Tree, pairing: &Pairing, gate: &Gate) -> DiffSummary {
    let count = |verdict| old.elements().filter(|e| pairing.of(e.id()).verdict == verdict).count();
    let is_unsure =
        |pair: &Pair| pair.verdict == Verdict::Review || pair.reasons.contains(Reason::CutOff);
    let view = |change: &Change| ChangeView {
        from: change.from.map(|id| element_view(old.get(id), gate)),
        to: change.to.map(|id| element_view(new.get(id), gate)),
        descendants: change.descendants,
        doubt: (change.from.map(|id| pairing.of(id)).filter(is_unsure))
            .map(|pair| (pair.confidence.fraction(), codes(pair))),
    };
    let section = |changes: &[Change]| ChangeSection {
        title: match changes[0].kind {
            ChangeKind::Removed => "Removed",
            ChangeKind::Added => "Added",
            ChangeKind::Moved => "Moved",
            ChangeKind::Reidentified => "Re-identified",
            ChangeKind::Review => "To review",
        },
        changes: changes.iter().take(LISTED_CHANGES).map(view).collect(),
        unlisted: changes.len().saturating_sub(LISTED_CHANGES),
    };
    let changes = diff::changes(old, new, pairing);
    DiffSummary {
        same_count: count(Verdict::Same),
        review_count: count(Verdict::Review),
        removed_count: count(Verdict::Removed),
        added_count: pairing.added().len(),
        sections: changes.chunk_by(|a, b| a.kind == b.kind).map(section).collect(),
    }
}

fn codes(pair: Pair) -> Vec<&'static str> {
    pair.reasons.iter().map(Reason::code).collect()
}
