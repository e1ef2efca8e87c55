//! What `accept` says of each selector in its entry, once the screens are settled.

use std::collections::BTreeSet;

use super::comparer::Comparer;
use super::entry::Entry;
use super::update::{Behaviour, Fate, Update};
use crate::check::outcomes::{Check, Outcome};
use crate::check::status::overall;
use crate::report::{Status, screen_name};

pub(crate) struct Recorder<'a> {
    pub update: &'a Update<'a>,
    /// A check of the screens that the folder is to hold.
    pub stored: &'a Check<'a>,
    /// By group of dumps: the one of those screens that stands for it.
    pub stored_by_group: &'a [usize],
}

impl Recorder<'_> {
    /// Sets the entry's status, and what the stored screens cannot show of its selector.
    pub(crate) fn record(&self, entry: &mut Entry, index: usize) {
        let Comparer { now, is_partial, .. } = self.update.comparer;
        entry.status = match self.update.confirmed[index] {
            Some(old) => old.status,
            None if *is_partial => self.status_in_partial_run(index),
            None => now.check.verdicts[index].status,
        };
        self.keep_notes_that_still_hold(entry, index);
        for group in self.groups_to_look_at(index) {
            if self.varies(group, index) {
                entry.varies_on.insert(self.name_of(group));
            } else if self.holds_unseen(group, index) {
                entry.holds_on.insert(self.name_of(group));
            }
        }
        // It seemed that it might still fail elsewhere, but that screen or data is gone now.
        if !entry.status.holds()
            && now.check.verdicts[index].status.holds()
            && entry.varies_on.is_empty()
        {
            entry.status = self.status_in_partial_run(index);
        }

        // A check with no dump must pass too, as it may not after two branches are merged.
        let on_stored = self.stored.verdicts[index].status;
        if entry.is_refuted_by(on_stored) {
            let holding = now.check.tried(index).filter(|(_, outcome)| outcome.status.holds());
            let groups = holding.map(|(dump, _)| self.update.comparer.recognition.group_of(dump));
            entry.varies_on.extend(groups.map(|group| self.name_of(group)));
        }
        if entry.is_refuted_by(on_stored) {
            entry.status = on_stored;
        }
    }

    fn name_of(&self, group: usize) -> String {
        screen_name(self.stored.screens[self.stored_by_group[group]].dump).to_owned()
    }

    /// On the run's dumps, and on the stored screens that it does not show.
    fn status_in_partial_run(&self, index: usize) -> Status {
        let now = &self.update.comparer.now.check;
        let names_screens = now.catalog.selectors[index].names_screens();
        let mut statuses: Vec<Status> = now.tried(index).map(|(_, one)| one.status).collect();
        for (screen, outcome) in self.stored.found(index) {
            if !names_screens && !self.stored_by_group.contains(&screen) {
                statuses.push(outcome.status);
            }
        }
        overall(statuses, names_screens).unwrap_or(self.stored.verdicts[index].status)
    }

    /// A note is about one stored screen, and goes with it. It also goes if the run shows that
    /// screen and contradicts the entry.
    fn keep_notes_that_still_hold(&self, entry: &mut Entry, index: usize) {
        let is_confirmed = self.update.confirmed[index].is_some();
        let mut names = BTreeSet::new();
        for (screen, stored) in self.stored.screens.iter().enumerate() {
            if is_confirmed || !self.stored_by_group.contains(&screen) {
                names.insert(screen_name(stored.dump));
            }
        }
        let old = self.update.comparer.entries.of(index);
        entry.varies_on = old.map(|old| old.varies_on.clone()).unwrap_or_default();
        entry.holds_on = old.map(|old| old.holds_on.clone()).unwrap_or_default();
        entry.varies_on.retain(|name| names.contains(name.as_str()));
        entry.holds_on.retain(|name| names.contains(name.as_str()));
    }

    fn groups_to_look_at(&self, index: usize) -> BTreeSet<usize> {
        let mut groups = self.update.groups_with_finds(index);
        for (screen, _) in self.stored.found_anywhere(index) {
            groups.extend(self.stored_by_group.iter().position(|&other| other == screen));
        }
        // Other data is no reason to touch an entry and a screen that are both still true.
        if self.update.confirmed[index].is_some() {
            groups.retain(|&group| !self.update.fates.contains(&Fate::Shown(group)));
        }
        groups
    }

    fn on_dumps(&self, group: usize, index: usize) -> Vec<(usize, &Outcome)> {
        let Comparer { now, recognition, .. } = self.update.comparer;
        let dumps = recognition.groups[group].dumps.iter();
        dumps.map(|&dump| (dump, now.check.outcome(dump, index))).collect()
    }

    /// Whether the selector does different things on a group's dumps and its stored screen. An
    /// empty list does not count, since a check can see that for itself.
    fn varies(&self, group: usize, index: usize) -> bool {
        let now = &self.update.comparer.now;
        let selector = &now.check.catalog.selectors[index];
        let mut dumps = self.on_dumps(group, index);
        if let Some(&(filled, rows)) =
            dumps.iter().find(|(dump, one)| now.finds_only_rows(*dump, one))
        {
            dumps.retain(|&(dump, outcome)| {
                outcome.match_count() > 0 || !now.is_emptied_in(&now.layouts[dump], filled, rows)
            });
        }
        let mut outcomes: Vec<&Outcome> = dumps.into_iter().map(|(_, outcome)| outcome).collect();
        let on_stored = self.stored.outcome(self.stored_by_group[group], index);
        if !on_stored.tells_nothing() {
            outcomes.push(on_stored);
        }
        outcomes
            .windows(2)
            .any(|two| Behaviour::of(selector, two[0]) != Behaviour::of(selector, two[1]))
    }

    /// Whether it finds a control on a group's dumps, where the stored screen cannot tell.
    fn holds_unseen(&self, group: usize, index: usize) -> bool {
        let now = &self.update.comparer.now;
        self.stored.outcome(self.stored_by_group[group], index).status == Status::Undecidable
            && self.on_dumps(group, index).into_iter().all(|(dump, outcome)| {
                outcome.status == Status::Matched && !now.finds_only_rows(dump, outcome)
            })
    }
}
