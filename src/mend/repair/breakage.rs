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
    /// On the new dump. It can be a passing one, if the selector now finds other elements.
    pub status: Status,
    /// What it found on the old dump.
    pub from: Vec<ElementId>,
    /// What `diff` says, or guesses, that those are on the new dump.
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
    /// In the app's source, no control has taken over from the one that had its id.
    NoNewId,
    /// One may have, but nothing proves it.
    UnsureRename,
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
        let pairs: Vec<_> = from.iter().map(|&id| pairing.of(id)).collect();
        let is_single =
            from.len() == 1 && matches!(selector.expect, Expect::Exactly(1) | Expect::Optional);
        let to: Vec<ElementId> = pairs.iter().filter_map(|pair| pair.to).collect();
        let has_drifted = if is_single {
            // A match proves nothing if a look-alike may have taken over the position, Name or id.
            let is_in_doubt = pairs.iter().any(|pair| pair.reasons.contains(Reason::LookAlike));
            let found = now.selection.certain();
            let is_lost = to.first().map_or(!found.is_empty(), |to| !found.contains(to));
            is_lost || is_in_doubt
        } else {
            // Rows come and go. Only one that lives on, and is no longer found, is a loss.
            let found: HashSet<ElementId> = now.selection.found().map(|(id, _)| id).collect();
            pairs.iter().any(|pair| {
                pair.verdict == Verdict::Same && pair.to.is_some_and(|to| !found.contains(&to))
            })
        };
        if now.status.holds() && !has_drifted {
            return None;
        }
        let doubt = if now.status == Status::Undecidable && !selector.has_unknown_scope {
            Some(Doubt::Undecidable)
        } else if from.is_empty() {
            Some(Doubt::Appeared)
        } else if pairs.iter().any(|pair| pair.verdict == Verdict::Removed) {
            Some(Doubt::Removed)
        } else if pairs.iter().any(|pair| pair.verdict == Verdict::Review) {
            Some(Doubt::UnsurePair)
        } else {
            None
        };
        Some(Self { screen, status: now.status, from: from.to_vec(), to, is_single, doubt })
    }

    /// The first element that it found and that has a partner, and that partner.
    pub(super) fn first_survivor(&self, pairing: &Pairing) -> Option<(ElementId, ElementId)> {
        self.from.iter().find_map(|&from| Some((from, pairing.of(from).to?)))
    }
}
