//! Whether a selector that held on a screen is broken there, and where its elements went.

use foldhash::HashSet;

use crate::check::Outcome;
use crate::dump::diff::{Pairing, Reason, Verdict};
use crate::dump::tree::ElementId;
use crate::report::Status;
use crate::selector::catalog::{Expect, Selector};

#[derive(Clone)]
pub(crate) struct Breakage {
    pub screen: usize,
    /// On the new dump. If that holds, the selector finds other elements than it did.
    pub status: Status,
    /// What it found.
    pub from: Vec<ElementId>,
    /// Their partners and best guesses.
    pub to: Vec<ElementId>,
    /// Whether it is meant to find one element, and did.
    pub is_single: bool,
    pub doubt: Option<Doubt>,
}

/// Why a repair is not sure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Doubt {
    Removed,
    UnsurePair,
    Undecidable,
    /// It found nothing, as it should, and now finds something.
    Appeared,
    Scope,
    MissingScreen,
    NoEdit,
    /// An edit would do for one screen, and none for all.
    OtherScreens,
    Variable,
    /// The edit would find another element on the old dump, so a second run would undo it.
    Traded,
    UnknownStart,
}

impl Breakage {
    pub(super) fn of(
        screen: usize,
        selector: &Selector,
        was: &Outcome,
        now: &Outcome,
        pairing: &Pairing,
    ) -> Option<Self> {
        if !was.status.holds() {
            return None;
        }
        let from = was.selection.certain();
        let pairs = || from.iter().map(|&id| pairing.of(id));
        let any = |verdict| pairs().any(|pair| pair.verdict == verdict);
        let is_single =
            from.len() == 1 && matches!(selector.expect, Expect::Exactly(1) | Expect::Optional);
        let to: Vec<ElementId> = pairs().filter_map(|pair| pair.to).collect();
        let has_drifted = if is_single {
            // A look-alike can take over a position, a Name or an id, so a match vouches for none.
            let is_in_doubt = pairs().any(|pair| pair.reasons.contains(Reason::LookAlike));
            let found = now.selection.certain();
            let is_lost = to.first().map_or(!found.is_empty(), |to| !found.contains(to));
            is_lost || is_in_doubt
        } else {
            // Rows come and go. Only one that lives on, and is no longer found, is a loss.
            let found: HashSet<ElementId> = now.selection.found().map(|(id, _)| id).collect();
            pairs().any(|pair| {
                pair.verdict == Verdict::Same && pair.to.is_some_and(|to| !found.contains(&to))
            })
        };
        let doubts = [
            (Doubt::Undecidable, now.status == Status::Undecidable && !selector.has_unknown_scope),
            (Doubt::Appeared, from.is_empty()),
            (Doubt::Removed, any(Verdict::Removed)),
            (Doubt::UnsurePair, any(Verdict::Review)),
        ];
        let doubt = doubts.into_iter().find_map(|(doubt, applies)| applies.then_some(doubt));
        (has_drifted || !now.status.holds()).then(|| Self {
            screen,
            status: now.status,
            from: from.to_vec(),
            to,
            is_single,
            doubt,
        })
    }

    pub(super) fn first_survivor(&self, pairing: &Pairing) -> Option<(ElementId, ElementId)> {
        self.from.iter().find_map(|&from| Some((from, pairing.of(from).to?)))
    }
}
