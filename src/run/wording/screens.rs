//! The part of a check's report that says what each selector does on each screen.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::check::baseline::Baseline;
use crate::check::{Check, Outcome};
use crate::dump::tree::Property;
use crate::privacy::Gate;
use crate::report::{ReportedId, ScreenList, ScreenReport, Status};

pub(super) struct ScreenLister<'a> {
    check: &'a Check<'a>,
    gate: &'a Gate,
    /// By dump: the screen that a baseline folder takes it for.
    screen_names: Vec<Option<&'a str>>,
    /// For a selector that finds nothing on any dump, by the status that this gives it.
    blank_rows: BTreeMap<Status, Arc<[ScreenReport]>>,
}

impl<'a> ScreenLister<'a> {
    pub(super) fn new(
        check: &'a Check<'a>,
        baseline: Option<&'a Baseline>,
        gate: &'a Gate,
    ) -> Self {
        let mut screen_names = vec![None; check.screens.len()];
        for shown in baseline.iter().flat_map(|baseline| &baseline.shown_screens) {
            for &dump in &shown.dumps {
                screen_names[dump] = Some(shown.name.as_str());
            }
        }
        let mut lister = Self { check, gate, screen_names, blank_rows: BTreeMap::new() };
        for blank in check.selectors().map(|index| check.blank_outcome(index)) {
            if !lister.blank_rows.contains_key(&blank.status) {
                let rows = (0..check.screens.len()).map(|screen| lister.row(screen, blank));
                lister.blank_rows.insert(blank.status, rows.collect());
            }
        }
        lister
    }

    pub(super) fn list(&self, index: usize) -> ScreenList {
        let check = self.check;
        if check.verdicts[index].tried.len() < check.screens.len() {
            return check.tried(index).map(|(screen, outcome)| self.row(screen, outcome)).collect();
        }
        let found = check.found(index).map(|(screen, outcome)| (screen, self.row(screen, outcome)));
        ScreenList::new(
            self.blank_rows[&check.blank_outcome(index).status].clone(),
            found.collect(),
        )
    }

    fn row(&self, screen: usize, outcome: &Outcome) -> ScreenReport {
        ScreenReport {
            dump: self.check.screens[screen].dump.to_owned(),
            status: outcome.status,
            match_count: outcome.match_count(),
            anchor_id: self.anchor_id(screen, outcome),
            screen: self.screen_names[screen].map(str::to_owned),
        }
    }

    /// Kept so that a later run can tell a match from its twin in another group.
    pub(super) fn anchor_id(&self, screen: usize, outcome: &Outcome) -> Option<ReportedId> {
        let &[only] = outcome.selection.certain() else { return None };
        let element = self.check.screens[screen].tree.get(only);
        if element.has_unique_id() {
            return None;
        }
        let anchor = element.ancestors().find(|ancestor| ancestor.has_unique_id())?;
        Some(anchor.disclose(Property::AutomationId, self.gate).into())
    }
}
