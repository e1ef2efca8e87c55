//! Compares what each selector does on a run's dumps with what it does on the accepted screens.
//!
//! `docs/gate.md` has these rules as a table.

use super::drift::DriftFinder;
use super::entry::{Entry, EntryList};
use super::recognition::{Recognition, Side};
use super::{Baseline, Change, Past, Unseen};
use crate::check::lint::Subject;
use crate::check::outcomes::{Check, Outcome};
use crate::check::status::overall;
use crate::privacy::Gate;
use crate::report::{Code, Status, screen_name};

#[derive(Clone, Copy)]
pub(crate) struct Comparer<'a> {
    pub now: &'a Side<'a>,
    pub then: &'a Side<'a>,
    pub recognition: &'a Recognition,
    pub entries: &'a EntryList<'a>,
    /// Whether the run is meant to show only some screens.
    pub is_partial: bool,
}

impl Baseline {
    /// For a check of the accepted screens themselves, which only a change to the selectors, or a
    /// merge of two branches' baselines, can fail.
    pub(crate) fn of_accepted_screens(check: &Check, entries: &EntryList, gate: &Gate) -> Self {
        let mut baseline = Self { left_catalog: entries.left(check.catalog), ..Self::default() };
        for index in check.selectors() {
            let status = check.verdicts[index].status;
            let Some(entry) = entries.of(index) else {
                baseline.selectors.push(Past::of_new_selector(status));
                continue;
            };
            let change = if entry.is_refuted_by(status) {
                Change::Broken { status, screen: None }
            } else if entry.status.holds() && !status.holds() {
                Change::NotSeen(Unseen::Elsewhere)
            } else {
                Change::None
            };
            let warnings = Some(warning_codes(check, index, gate));
            baseline.selectors.push(Past { change, warnings, drift: None });
        }
        baseline
    }
}

impl Comparer<'_> {
    pub(crate) fn baseline(&self, gate: &Gate) -> Baseline {
        let Self { now, then, recognition, entries, .. } = *self;
        let drifts = DriftFinder::new(*self, gate);
        let mut selectors = Vec::new();
        for index in now.check.selectors() {
            selectors.push(Past {
                change: self.change(index),
                warnings: entries.of(index).map(|_| warning_codes(then.check, index, gate)),
                drift: drifts.all(index).into_iter().next(),
            });
        }
        let missing = (0..then.layouts.len()).filter(|&one| recognition.dumps_of(one).is_empty());
        let shown_screens = self.shown_screens();
        Baseline {
            selectors,
            left_catalog: entries.left(now.check.catalog),
            missing_screens: missing.map(|accepted| self.name_of(accepted)).collect(),
            warnings: self.warnings(&shown_screens),
            shown_screens,
        }
    }

    pub(super) fn name_of(&self, accepted: usize) -> String {
        screen_name(self.then.check.screens[accepted].dump).to_owned()
    }

    /// A selector's outcomes on the dumps that are paired with an accepted screen.
    pub(super) fn on_dumps_of(&self, accepted: usize, index: usize) -> Vec<(usize, &Outcome)> {
        let check = self.now.check;
        let dumps = self.recognition.dumps_of(accepted).iter();
        let tried = dumps.filter(|&&dump| check.verdicts[index].counts(dump));
        tried.map(|&dump| (dump, check.outcome(dump, index))).collect()
    }

    pub(super) fn change(&self, index: usize) -> Change {
        let status = self.now.check.verdicts[index].status;
        let entry = self.entries.of(index);
        // The accepted screens show only one of the things that such a selector does.
        if entry.is_some_and(|entry| entry.varies && !status.holds() && entry.status == status) {
            return Change::None;
        }
        let mut unseen = None;
        for (accepted, before) in self.then.check.found_anywhere(index) {
            match self.loss(index, accepted, before) {
                Change::NotSeen(reason) if before.status.holds() => {
                    unseen = unseen.or(Some(reason))
                }
                Change::NotSeen(_) | Change::None => {}
                broken => return broken,
            }
        }
        if let Some(surplus) = self.surplus(index) {
            return surplus;
        }
        if status.holds() {
            return if self.is_fixed(index) { Change::Fixed } else { Change::None };
        }
        self.failure_on_no_one_screen(index, entry, unseen)
    }

    /// Whether the dumps have lost what the selector found on one accepted screen.
    fn loss(&self, index: usize, accepted: usize, before: &Outcome) -> Change {
        let is_optional = self.now.check.blank_outcome(index).status.holds();
        if before.match_count() == 0 || is_optional {
            return Change::None;
        }
        let dumps = self.on_dumps_of(accepted, index);
        let Some(status) = overall(dumps.iter().map(|(_, outcome)| outcome.status), false) else {
            return Change::NotSeen(Unseen::Screen(self.name_of(accepted)));
        };
        if !dumps.iter().all(|(_, outcome)| has_lost(before, outcome)) {
            return Change::None;
        }
        if dumps.iter().all(|(_, outcome)| outcome.selection.open_end.is_some()) {
            return Change::NotSeen(Unseen::Screen(self.name_of(accepted)));
        }

        let varies = self.entries.of(index).is_some_and(|entry| entry.varies);
        let is_in_rows = self.then.finds_only_rows(accepted, before);
        if varies || is_in_rows {
            if self.now.check.found(index).any(|(_, outcome)| !has_lost(before, outcome)) {
                return Change::None;
            }
            if is_in_rows && dumps.iter().all(|&(dump, _)| self.is_emptied(dump, accepted, before))
            {
                return Change::NotSeen(Unseen::EmptyList(self.name_of(accepted)));
            }
            if varies && self.is_partial {
                return Change::NotSeen(Unseen::Elsewhere);
            }
        }
        let blamed = dumps.iter().find(|(_, outcome)| outcome.status == status);
        Change::Broken { status, screen: blamed.map(|&(dump, _)| dump) }
    }

    /// Whether `dump` has, without any row, a list in which the selector found something before.
    fn is_emptied(&self, dump: usize, accepted: usize, before: &Outcome) -> bool {
        let rows = before.selection.certain();
        let ends = [rows.first(), rows.last()].into_iter().flatten();
        let accepted = &self.then.layouts[accepted];
        ends.copied().any(|row| self.now.layouts[dump].has_empty_list(accepted, row))
    }

    /// Whether it finds too many on a dump, and did not on the accepted screen.
    fn surplus(&self, index: usize) -> Option<Change> {
        let entry = self.entries.of(index);
        let had_too_many = entry.is_some_and(|entry| entry.status.finds_too_many());
        let mut suspect = None;
        for (screen, outcome) in self.now.check.found(index) {
            let status = outcome.status;
            let Some(accepted) = self.recognition.accepted_of(screen) else {
                if status.finds_too_many() && !had_too_many {
                    suspect = suspect.or(Some(Change::Suspect { status, screen }));
                }
                continue;
            };
            let before = self.then.check.outcome(accepted, index);
            let is_data = entry.is_some_and(|entry| entry.varies)
                || self.now.finds_only_rows(screen, outcome);
            if status.finds_too_many() {
                let could_have = before.status.finds_too_many()
                    || before.status == Status::Undecidable
                    || is_data;
                if !(had_too_many && could_have) {
                    return Some(Change::Broken { status, screen: Some(screen) });
                }
            } else if entry.is_some() && !is_data && self.has_gained_twin(index, before, outcome) {
                return Some(Change::Broken { status: Status::Ambiguous, screen: Some(screen) });
            }
        }
        suspect
    }

    /// An unknown scope excuses several matches, but not a second where there was one.
    fn has_gained_twin(&self, index: usize, before: &Outcome, now: &Outcome) -> bool {
        self.now.check.catalog.selectors[index].wants_one()
            && before.selection.count_range() == (1, 1)
            && now.match_count() > 1
    }

    /// For a selector that holds now. A screen on which it failed, and that has no dump, may still
    /// fail it.
    fn is_fixed(&self, index: usize) -> bool {
        let Some(entry) = self.entries.of(index) else { return false };
        let mut found = self.then.check.found(index);
        let may_still_fail = found.any(|(accepted, before)| {
            before.status.finds_too_many() && self.recognition.dumps_of(accepted).is_empty()
        });
        let may_vary = entry.varies && self.is_partial;
        !entry.status.holds() && !may_still_fail && !may_vary
    }

    /// For a selector that fails, although it is no worse on any accepted screen that has a dump.
    fn failure_on_no_one_screen(
        &self,
        index: usize,
        entry: Option<&Entry>,
        unseen: Option<Unseen>,
    ) -> Change {
        let check = self.now.check;
        let verdict = &check.verdicts[index];
        let status = verdict.status;
        let held = entry.is_some_and(|entry| entry.status.holds());
        let is_known_failure = entry.is_some() && !held;
        let names_screens = !check.catalog.selectors[index].screens.is_empty();
        if names_screens
            && !is_known_failure
            && let Some((screen, outcome)) = check.tried(index).find(|(_, one)| !one.status.holds())
        {
            return Change::Broken { status: outcome.status, screen: Some(screen) };
        }
        let fails_as_accepted = names_screens && is_known_failure;
        if let Some(reason) = unseen
            && !status.finds_too_many()
            && !fails_as_accepted
        {
            return Change::NotSeen(reason);
        }
        let is_whole = !self.is_partial
            && self.recognition.shows_every_screen()
            && verdict.idle_patterns.is_empty();
        match entry {
            Some(entry) if is_known_failure => {
                // It was accepted before any dump could answer it, and now all say no.
                let is_refuted =
                    is_whole && entry.status == Status::Undecidable && status == Status::Unmatched;
                if is_refuted { Change::Broken { status, screen: None } } else { Change::None }
            }
            Some(_) if !is_whole => Change::NotSeen(Unseen::Elsewhere),
            _ => Change::Broken { status, screen: None },
        }
    }
}

/// Whether `now` lacks something that the selector found `before`.
fn has_lost(before: &Outcome, now: &Outcome) -> bool {
    match now.status {
        Status::Unmatched => now.match_count() < before.match_count(),
        Status::Undecidable => before.status.holds(),
        _ => false,
    }
}

fn warning_codes(check: &Check, index: usize, gate: &Gate) -> Vec<Code> {
    Subject { check, index, gate }.warnings().iter().map(|warning| warning.code).collect()
}
