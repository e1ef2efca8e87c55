//! What `accept` does with each accepted screen: as little as makes the run that it is given pass.
//!
//! A screen stays as it is, with its old bounds, handles and rows, for as long as each selector does
//! on it what it does on some dump of that state.

use std::collections::BTreeSet;

use super::Change;
use super::comparer::Comparer;
use super::drift::DriftFinder;
use super::entry::Entry;
use super::recognition::DumpGroup;
use crate::check::outcomes::Outcome;
use crate::privacy::Gate;
use crate::report::Status;
use crate::selector::catalog::Selector;

/// In a partial run, a dump that is less like its screen than this is added beside it.
const LEAST_LIKENESS_OF_UPDATE: f64 = 0.75;

/// What becomes of an accepted screen. A number is an index into the run's groups of dumps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    /// It stands for this group, as it is.
    Shown(usize),
    /// A partial run does not show it, so it stays.
    NotShown,
    /// This group is what it has become.
    Replaced(usize),
    Removed,
}

pub(crate) struct Update<'a> {
    pub comparer: &'a Comparer<'a>,
    /// By selector: its entry, if the run bears out its status.
    pub(super) confirmed: Vec<Option<&'a Entry>>,
    /// By accepted screen.
    pub fates: Vec<Fate>,
}

/// What a selector does on one dump, as far as any verdict depends on it.
#[derive(PartialEq)]
pub(super) struct Behaviour {
    status: Status,
    count: usize,
}

impl Fate {
    pub(crate) fn group(self) -> Option<usize> {
        match self {
            Self::Shown(group) | Self::Replaced(group) => Some(group),
            Self::NotShown | Self::Removed => None,
        }
    }
}

impl<'a> Update<'a> {
    pub(crate) fn new(comparer: &'a Comparer<'a>, gate: &Gate) -> Self {
        let selectors = comparer.now.check.selectors();
        let confirmed = selectors.map(|index| confirmed_entry(comparer, index)).collect();
        let mut update = Self { comparer, confirmed, fates: Vec::new() };
        let outdated = update.outdated_screens(gate);
        let screens = 0..comparer.then.layouts.len();
        update.fates = screens.map(|one| update.fate(one, outdated.contains(&one))).collect();
        update
    }

    /// The groups of dumps on some of which a selector finds something, or may.
    pub(super) fn groups_with_finds(&self, index: usize) -> BTreeSet<usize> {
        let found = self.comparer.now.check.found_anywhere(index);
        found.map(|(dump, _)| self.comparer.recognition.group_of(dump)).collect()
    }

    fn fate(&self, screen: usize, is_outdated: bool) -> Fate {
        let Comparer { recognition, is_partial, .. } = self.comparer;
        let all = recognition.groups.iter().enumerate();
        let paired = all.filter(|(_, group)| group.screen == Some(screen));
        if let Some((exact, _)) = paired.clone().find(|(_, group)| group.is_exact) {
            return if is_outdated { Fate::Replaced(exact) } else { Fate::Shown(exact) };
        }
        let is_second_copy =
            paired.clone().next().is_none() && !recognition.dumps_of(screen).is_empty();
        let successors =
            paired.filter(|(_, group)| !is_partial || !self.is_another_state(screen, group));
        // Of several, any will do, as long as the order of the files does not choose.
        match successors.min_by_key(|(_, group)| group.state) {
            Some((successor, _)) => Fate::Replaced(successor),
            None if *is_partial && !is_second_copy => Fate::NotShown,
            None => Fate::Removed,
        }
    }

    /// A partial run cannot show that a state is gone. So only a small change is taken for a new
    /// build's: not a closed panel, and not one that gives the selectors something else to find.
    fn is_another_state(&self, screen: usize, group: &DumpGroup) -> bool {
        let Comparer { now, then, .. } = self.comparer;
        let dump = group.dumps[0];
        let mut has_gained = false;
        let mut has_lost = false;
        for index in now.check.selectors() {
            let before = then.check.outcome(screen, index);
            let outcome = now.check.outcome(dump, index);
            if !then.finds_only_rows(screen, before) && !now.finds_only_rows(dump, outcome) {
                has_gained |= before.status == Status::Unmatched && outcome.status.holds();
                has_lost |= before.status.holds() && !outcome.status.holds();
            }
        }
        let old = &then.layouts[screen];
        let new = &now.layouts[dump];
        // A renamed id, with its selector already mended, gains one, loses none, and lacks an id.
        let may_be_rename = !has_lost && !new.has_every_id_of(old);
        group.likeness < LEAST_LIKENESS_OF_UPDATE
            || old.has_panel_that_is_not_in(new)
            || (has_gained && !may_be_rename)
    }

    /// Those that have the state of some dumps, and still misrepresent them.
    fn outdated_screens(&self, gate: &Gate) -> BTreeSet<usize> {
        let Comparer { now, then, recognition, .. } = self.comparer;
        let drifts = DriftFinder::new(self.comparer, gate);
        let mut outdated = BTreeSet::new();
        for index in now.check.selectors() {
            outdated.extend(drifts.all(index).filter_map(|one| recognition.screen_of(one.screen)));
            let mut groups = self.groups_with_finds(index);
            for (screen, _) in then.check.found_anywhere(index) {
                groups.extend(
                    recognition.dumps_of(screen).iter().map(|&one| recognition.group_of(one)),
                );
            }
            for group in groups.into_iter().map(|group| &recognition.groups[group]) {
                if let Some(screen) = group.screen
                    && group.is_exact
                    && self.misrepresents(screen, group, index)
                {
                    outdated.insert(screen);
                }
            }
        }
        outdated
    }

    fn misrepresents(&self, screen: usize, group: &DumpGroup, index: usize) -> bool {
        let Comparer { now, then, entries, .. } = self.comparer;
        let selector = &now.check.catalog.selectors[index];
        let before = then.check.outcome(screen, index);
        // A variable's value, for one, is in no stored screen, however new.
        if before.tells_nothing() {
            return false;
        }
        let had_rows = then.finds_only_rows(screen, before);
        let mut has_rows = false;
        for &dump in &group.dumps {
            let outcome = now.check.outcome(dump, index);
            if Behaviour::of(selector, outcome) == Behaviour::of(selector, before) {
                return false;
            }
            has_rows |= now.finds_only_rows(dump, outcome);
        }
        let is_only_other_data = match self.confirmed[index] {
            Some(_) => had_rows || has_rows || self.comparer.varies_on(screen, index),
            None => had_rows && has_rows && entries.of(index).is_none(),
        };
        !is_only_other_data
    }
}

fn confirmed_entry<'a>(comparer: &Comparer<'a>, index: usize) -> Option<&'a Entry> {
    let entry = comparer.entries.of(index)?;
    let status = comparer.now.check.verdicts[index].status;
    let is_no_worse = matches!(comparer.change(index), Change::None | Change::NotSeen(_));
    let is_alike = status == entry.status || (status.holds() && entry.status.holds());
    if is_no_worse && (is_alike || comparer.is_partial) { Some(entry) } else { None }
}

impl Behaviour {
    pub(super) fn of(selector: &Selector, outcome: &Outcome) -> Self {
        let count = match outcome.status {
            Status::Unmatched => outcome.match_count(),
            // Under an unknown scope, it holds with one match and with several.
            Status::Matched if selector.wants_one() => outcome.match_count().min(2),
            Status::Undecidable => outcome.match_count().min(1),
            _ => 0,
        };
        Self { status: outcome.status, count }
    }
}
