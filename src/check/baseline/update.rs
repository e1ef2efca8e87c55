//! What `accept` changes: as little as makes the run that it is given pass.
//!
//! An accepted screen stays as it is, with its old bounds, handles and rows, for as long as each
//! selector does on it what it does on some dump of that state.

use std::collections::BTreeSet;

use super::Change;
use super::drift::DriftFinder;
use super::entry::Entry;
use super::folder::Comparer;
use super::recognition::Sighting;
use crate::check::outcomes::{Check, Outcome};
use crate::check::status::overall;
use crate::privacy::Gate;
use crate::report::Status;
use crate::selector::catalog::Selector;

/// What becomes of an accepted screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    /// It stands for this sighting, as it is.
    Shown(usize),
    /// A partial run does not show it, so it stays.
    NotShown,
    /// This sighting is what it has become.
    Replaced(usize),
    Removed,
}

pub(crate) struct Update<'a> {
    comparer: Comparer<'a>,
    /// By selector: its entry, if that is still true.
    still_true: Vec<Option<&'a Entry>>,
    /// By accepted screen.
    pub fates: Vec<Fate>,
}

/// What a selector does on one dump, as far as any verdict depends on it.
#[derive(PartialEq)]
struct Behaviour {
    status: Status,
    count: usize,
}

impl Fate {
    pub(crate) fn sighting(self) -> Option<usize> {
        match self {
            Self::Shown(sighting) | Self::Replaced(sighting) => Some(sighting),
            Self::NotShown | Self::Removed => None,
        }
    }
}

impl<'a> Update<'a> {
    pub(crate) fn new(comparer: Comparer<'a>, gate: &Gate) -> Self {
        let selectors = comparer.now.check.selectors();
        let still_true = selectors.map(|index| entry_if_true(comparer, index)).collect();
        let mut update = Self { comparer, still_true, fates: Vec::new() };
        let outdated = update.outdated_screens(gate);
        let accepted = 0..comparer.then.layouts.len();
        update.fates = accepted.map(|one| update.fate(one, outdated.contains(&one))).collect();
        update
    }

    /// Sets what an entry says of a selector. `stored` is a check of the screens that the folder is
    /// to hold, and `of_sighting` says which of them stands for each sighting.
    pub(crate) fn record(
        &self,
        entry: &mut Entry,
        index: usize,
        stored: &Check,
        of_sighting: &[usize],
    ) {
        let Comparer { now, entries, is_partial, .. } = self.comparer;
        let kept = self.still_true[index];
        let on_dumps = now.check.verdicts[index].status;
        entry.status = match kept {
            Some(old) => old.status,
            None if is_partial => status_in_partial_run(now.check, index, stored, of_sighting),
            None => on_dumps,
        };
        let did_vary = entries.of(index).is_some_and(|old| old.varies);
        entry.varies =
            (did_vary && (kept.is_some() || is_partial)) || self.varies(index, stored, of_sighting);

        // A check with no dump must pass too, as it may not after two branches are merged.
        let on_stored = stored.verdicts[index].status;
        if entry.is_refuted_by(on_stored) {
            if on_dumps.holds() {
                entry.varies = true;
            } else {
                entry.status = on_stored;
            }
        }
    }

    /// Whether a selector does different things on the dumps of one state and on its stored screen.
    fn varies(&self, index: usize, stored: &Check, of_sighting: &[usize]) -> bool {
        let Comparer { now, recognition, .. } = self.comparer;
        let selector = &now.check.catalog.selectors[index];
        let mut sightings = self.sightings_with_finds(index);
        for (screen, _) in stored.found_anywhere(index) {
            sightings.extend(of_sighting.iter().position(|&other| other == screen));
        }
        // Other data is no reason to touch an entry and a screen that are both still true.
        if self.still_true[index].is_some() {
            sightings.retain(|&sighting| !self.fates.contains(&Fate::Shown(sighting)));
        }
        sightings.into_iter().any(|sighting| {
            let dumps = recognition.sightings[sighting].dumps.iter();
            let mut outcomes: Vec<_> = dumps.map(|&dump| now.check.outcome(dump, index)).collect();
            let on_stored = stored.outcome(of_sighting[sighting], index);
            if on_stored.status != Status::Undecidable {
                outcomes.push(on_stored);
            }
            let first = Behaviour::of(selector, outcomes[0]);
            outcomes.iter().any(|other| Behaviour::of(selector, other) != first)
        })
    }

    fn fate(&self, accepted: usize, is_outdated: bool) -> Fate {
        let Comparer { recognition, is_partial, .. } = self.comparer;
        let all = recognition.sightings.iter().enumerate();
        let mut paired = all.filter(|(_, sighting)| sighting.accepted == Some(accepted));
        if let Some((exact, _)) = paired.clone().find(|(_, sighting)| sighting.is_exact) {
            return if is_outdated { Fate::Replaced(exact) } else { Fate::Shown(exact) };
        }
        match paired.find(|(_, one)| !is_partial || !self.is_another_state(accepted, one)) {
            Some((successor, _)) => Fate::Replaced(successor),
            None if is_partial => Fate::NotShown,
            None => Fate::Removed,
        }
    }

    /// A partial run cannot show that a state is gone. One with a panel closed, or with more for
    /// the selectors to find, is taken for another state of the screen, and not for a new build's.
    fn is_another_state(&self, accepted: usize, sighting: &Sighting) -> bool {
        let Comparer { now, then, .. } = self.comparer;
        let dump = sighting.dumps[0];
        let mut has_gained = false;
        let mut has_lost = false;
        for index in now.check.selectors() {
            let before = then.check.outcome(accepted, index);
            let outcome = now.check.outcome(dump, index);
            if !then.finds_only_rows(accepted, before) && !now.finds_only_rows(dump, outcome) {
                has_gained |= before.status == Status::Unmatched && outcome.status.holds();
                has_lost |= before.status.holds() && !outcome.status.holds();
            }
        }
        let old = &then.layouts[accepted];
        let new = &now.layouts[dump];
        old.has_panel_that_is_not_in(new) || (has_gained && !has_lost && new.has_every_id_of(old))
    }

    /// Those that have the controls of their dumps, and still misrepresent them.
    fn outdated_screens(&self, gate: &Gate) -> BTreeSet<usize> {
        let Comparer { now, then, recognition, .. } = self.comparer;
        let drifts = DriftFinder::new(self.comparer, gate);
        let mut outdated = BTreeSet::new();
        for index in now.check.selectors() {
            let drifted = drifts.all(index).into_iter();
            outdated.extend(drifted.filter_map(|drift| recognition.accepted_of(drift.screen)));
            let mut screens: BTreeSet<usize> =
                then.check.found_anywhere(index).map(|(accepted, _)| accepted).collect();
            let sightings = self.sightings_with_finds(index).into_iter();
            screens.extend(sightings.filter_map(|one| recognition.sightings[one].accepted));
            outdated.extend(screens.into_iter().filter(|&one| self.misrepresents(one, index)));
        }
        outdated
    }

    fn misrepresents(&self, accepted: usize, index: usize) -> bool {
        let Comparer { now, then, recognition, entries, .. } = self.comparer;
        let selector = &now.check.catalog.selectors[index];
        let before = then.check.outcome(accepted, index);
        // A variable's value, for one, is in no stored screen, however new.
        if before.status == Status::Undecidable {
            return false;
        }
        let had_rows = then.finds_only_rows(accepted, before);
        let mut has_rows = false;
        for &dump in recognition.dumps_of(accepted) {
            if !recognition.sightings[recognition.sighting_of(dump)].is_exact {
                continue;
            }
            let outcome = now.check.outcome(dump, index);
            if Behaviour::of(selector, outcome) == Behaviour::of(selector, before) {
                return false;
            }
            has_rows |= now.finds_only_rows(dump, outcome);
        }
        let is_other_data = match self.still_true[index] {
            Some(entry) => entry.varies || had_rows || has_rows,
            None => entries.of(index).is_none() && had_rows && has_rows,
        };
        !is_other_data
    }

    fn sightings_with_finds(&self, index: usize) -> BTreeSet<usize> {
        let found = self.comparer.now.check.found_anywhere(index);
        found.map(|(dump, _)| self.comparer.recognition.sighting_of(dump)).collect()
    }
}

fn entry_if_true<'a>(comparer: Comparer<'a>, index: usize) -> Option<&'a Entry> {
    let entry = comparer.entries.of(index)?;
    let status = comparer.now.check.verdicts[index].status;
    let is_true = match comparer.change(index) {
        Change::None | Change::NotSeen(_) => {
            comparer.is_partial || status == entry.status || status.holds() && entry.status.holds()
        }
        Change::Fixed | Change::Suspect { .. } | Change::Broken { .. } => false,
    };
    if is_true { Some(entry) } else { None }
}

/// On the run's dumps, and on the stored screens that it does not show.
fn status_in_partial_run(now: &Check, index: usize, stored: &Check, shown: &[usize]) -> Status {
    let on_dumps = now.tried(index).map(|(_, outcome)| outcome.status);
    let status = if now.catalog.selectors[index].screens.is_empty() {
        let not_shown = stored.found(index).filter(|(screen, _)| !shown.contains(screen));
        overall(on_dumps.chain(not_shown.map(|(_, outcome)| outcome.status)), false)
    } else {
        overall(on_dumps, true)
    };
    status.unwrap_or(stored.verdicts[index].status)
}

impl Behaviour {
    fn of(selector: &Selector, outcome: &Outcome) -> Self {
        let count = match outcome.status {
            Status::Unmatched => outcome.match_count(),
            // Under an unknown scope, it holds with one match and with several.
            Status::Matched if selector.wants_one() => outcome.match_count().min(2),
            _ => 0,
        };
        Self { status: outcome.status, count }
    }
}
