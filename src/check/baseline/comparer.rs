//! A run's dumps beside the accepted screens.
//!
//! In this folder, a `dump` is an index into the first and a `screen` one into the second.

use super::drift::DriftFinder;
use super::entry::EntryList;
use super::recognition::Recognition;
use super::screens::CheckedScreens;
use super::{Baseline, Change, Past, Unseen};
use crate::check::lint::Subject;
use crate::check::outcomes::{Check, Outcome, Verdict};
use crate::check::status::overall;
use crate::privacy::Gate;
use crate::report::{Code, Status};

pub(crate) struct Comparer<'a> {
    pub now: CheckedScreens<'a>,
    pub then: CheckedScreens<'a>,
    pub recognition: Recognition,
    pub entries: EntryList<'a>,
    /// Whether the run is meant to show only some screens.
    pub is_partial: bool,
}

impl<'a> Comparer<'a> {
    pub(crate) fn new(
        mut now: CheckedScreens<'a>,
        then: CheckedScreens<'a>,
        entries: EntryList<'a>,
        is_partial: bool,
    ) -> Self {
        now.check.ignore_chance_failures(&then.check);
        let recognition = Recognition::new(&now, &then, &entries);
        let mut comparer = Self { now, then, recognition, entries, is_partial };
        for index in comparer.now.check.selectors() {
            if let Some(verdict) = comparer.verdict_with_renamed_tests(index) {
                comparer.now.check.verdicts[index] = verdict;
            }
        }
        comparer
    }

    /// What has changed, and the run's check.
    pub(crate) fn finish(mut self, gate: &Gate) -> (Baseline, Check<'a>) {
        for index in self.now.check.selectors() {
            self.excuse_absence_from_unknown_screens(index);
        }
        let drifts = DriftFinder::new(&self, gate);
        let mut selectors = Vec::new();
        for index in self.now.check.selectors() {
            let is_in_baseline = self.entries.of(index).is_some();
            selectors.push(Past {
                change: self.change(index),
                is_in_baseline,
                warnings: warning_codes(&self.then.check, index, gate),
                drift: drifts.all(index).next(),
            });
        }
        let screens = 0..self.then.layouts.len();
        let missing = screens.filter(|&screen| self.recognition.dumps_of(screen).is_empty());
        let shown_screens = self.shown_screens();
        let baseline = Baseline {
            selectors,
            left_catalog: self.entries.left(self.now.check.catalog),
            missing_screens: missing.map(|screen| self.then.name_of(screen).to_owned()).collect(),
            warnings: self.warnings(&shown_screens),
            shown_screens,
        };
        (baseline, self.now.check)
    }

    /// A selector's outcomes on the dumps that are paired with an accepted screen.
    pub(super) fn on_dumps_of(&self, screen: usize, index: usize) -> Vec<(usize, &Outcome)> {
        let check = &self.now.check;
        let dumps = self.recognition.dumps_of(screen).iter();
        let tried = dumps.filter(|&&dump| check.verdicts[index].counts(dump));
        tried.map(|&dump| (dump, check.outcome(dump, index))).collect()
    }

    /// Whether the selector did different things on the dumps that `screen` stands for.
    pub(super) fn varies_on(&self, screen: usize, index: usize) -> bool {
        let name = self.then.name_of(screen);
        self.entries.of(index).is_some_and(|entry| entry.varies_on.contains(name))
    }

    /// Where a pattern in `screens` names no dump, its test may have a new name. The dumps of the
    /// screens on which the selector held then count in its place.
    fn verdict_with_renamed_tests(&self, index: usize) -> Option<Verdict> {
        let check = &self.now.check;
        if check.verdicts[index].idle_patterns.is_empty() || !self.entries.of(index)?.status.holds()
        {
            return None;
        }
        let mut tried = check.verdicts[index].tried.to_vec();
        let mut statuses: Vec<Status> = check.tried(index).map(|(_, one)| one.status).collect();
        for (screen, _) in self.then.check.tried(index) {
            let dumps = self.recognition.dumps_of(screen);
            statuses
                .extend(overall(dumps.iter().map(|&one| check.outcome(one, index).status), false));
            tried.extend(dumps);
        }
        tried.sort_unstable();
        tried.dedup();
        Some(Verdict {
            status: overall(statuses, true)?,
            tried: tried.into(),
            idle_patterns: vec![],
        })
    }

    /// Even a selector whose `screens` name a dump does not fail for being absent from it, if that
    /// dump is like no accepted screen.
    fn excuse_absence_from_unknown_screens(&mut self, index: usize) {
        let check = &self.now.check;
        if !check.catalog.selectors[index].names_screens() {
            return;
        }
        let kept = check.tried(index).filter(|&(dump, outcome)| {
            outcome.status != Status::Unmatched || self.recognition.screen_of(dump).is_some()
        });
        let (tried, mut statuses): (Vec<usize>, Vec<Status>) =
            kept.map(|(dump, outcome)| (dump, outcome.status)).unzip();
        let verdict = &mut self.now.check.verdicts[index];
        if tried.len() < verdict.tried.len() {
            statuses.extend(verdict.idle_patterns.iter().map(|_| Status::Undecidable));
            verdict.status = overall(statuses, true).unwrap_or(Status::Undecidable);
            verdict.tried = tried.into();
        }
    }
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
            let warnings = warning_codes(check, index, gate);
            baseline.selectors.push(Past { change, is_in_baseline: true, warnings, drift: None });
        }
        baseline
    }
}

fn warning_codes(check: &Check, index: usize, gate: &Gate) -> Vec<Code> {
    Subject { check, index, gate }.warnings().iter().map(|warning| warning.code).collect()
}
