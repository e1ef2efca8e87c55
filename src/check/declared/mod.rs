//! What the app's source says of each selector.
//!
//! `needs` lists the ids and Names that a selector cannot do without. Each id is looked up in the app,
//! and set against the baseline's `record`, which may give a `fault`. `successor` finds the control
//! that once had it.

mod fault;
mod needs;
mod record;
mod successor;

use std::cmp::Reverse;

pub(crate) use fault::SourceFault;
pub(crate) use needs::Needs;
pub(crate) use record::{History, Record};

use super::{Check, Screen};
use crate::dump::tree::Property;
use crate::files::SourceLine;
use crate::privacy::Identifier;
use crate::report::DeclarationState;
use crate::selector::catalog::Selector;
use crate::source::app::{App, Lookup};
use record::IdRecord;

/// One selector, set against the app's source.
pub(crate) struct SourceVerdict<'a> {
    pub state: DeclarationState,
    /// Where the source has the id or the Name that decides the state.
    pub line: Option<SourceLine>,
    /// What it fails for, the worst first. An id that a screen vouches for is no fault.
    pub faults: Vec<SourceFault<'a>>,
    /// No screen shows what it looks for, and the source gives no cause for doubt.
    pub passes_on_source_alone: bool,
    /// The ids that the baseline has as declared, and of which the source can no longer tell.
    pub lapsed_ids: Vec<Identifier<'a>>,
    /// The ids that are still declared, and no longer by every control that had them.
    pub moved_ids: Vec<Identifier<'a>>,
    /// Whether a Name that the baseline has as declared is gone.
    pub has_lost_a_name: bool,
    /// Whether it held in the baseline.
    pub has_held: bool,
}

pub(crate) struct SourceCheck<'a> {
    pub app: &'a App,
    pub check: &'a Check<'a>,
    /// The dumps of this run, as against the accepted screens, which are older.
    pub dumps: &'a [Screen<'a>],
    pub accepted: &'a [Screen<'a>],
}

impl<'a> SourceVerdict<'a> {
    /// Whether the source could show the selector to break, or has just done so.
    pub(crate) fn is_guarded(&self, selector: &Selector) -> bool {
        selector.is_guarded_by_source(self.state)
            || self.fault().is_some_and(|fault| fault.was_declared)
    }

    /// The worst.
    pub(crate) fn fault(&self) -> Option<&SourceFault<'a>> {
        self.faults.first()
    }
}

impl<'a> SourceCheck<'a> {
    /// `histories` are by selector, and empty if there is no baseline.
    pub(crate) fn run(&self, histories: &[History]) -> Vec<SourceVerdict<'a>> {
        let none = History::default();
        let indexes = self.check.selectors();
        indexes.map(|index| self.judge(index, histories.get(index).unwrap_or(&none))).collect()
    }

    fn judge(&self, index: usize, history: &History) -> SourceVerdict<'a> {
        let needs = Needs::of(self.check.catalog, index);
        let mut verdict = SourceVerdict {
            state: needs.state(self.app),
            line: needs.line(self.app),
            faults: Vec::new(),
            passes_on_source_alone: false,
            lapsed_ids: Vec::new(),
            moved_ids: Vec::new(),
            has_lost_a_name: false,
            has_held: history.has_held,
        };
        let is_in_a_dump = !self.dumps.is_empty() && self.check.match_count(index) > 0;
        if !is_in_a_dump && !self.check.catalog.selectors[index].may_find_nothing() {
            for (&id, record) in needs.ids.iter().zip(history.ids(&needs)) {
                self.judge_id(index, id, needs.look_up(id, self.app), record, &mut verdict);
            }
            verdict.has_lost_a_name = history.has_lost_a_name(&needs, self.app);
        }
        verdict.faults.sort_by_key(|fault| (fault.is_known, Reverse(fault.standing())));
        if let Some(worst) = verdict.faults.first() {
            verdict.state = worst.state;
            verdict.line = worst.line();
            return verdict;
        }
        if !verdict.lapsed_ids.is_empty() {
            verdict.state = DeclarationState::Unknown;
        }
        verdict.passes_on_source_alone =
            !history.has_held && self.passes_on_source_alone(index, &needs, verdict.state);
        verdict
    }

    fn judge_id(
        &self,
        index: usize,
        id: Identifier<'a>,
        lookup: Lookup<'a>,
        record: Option<&IdRecord>,
        verdict: &mut SourceVerdict<'a>,
    ) {
        if is_on_any(self.dumps, id) {
            return;
        }
        if let Lookup::Declared(owner) = lookup {
            let traits = record.and_then(|record| record.control.as_ref());
            if traits.is_some_and(|it| successor::has_changed_hands(id, owner, it, self.app)) {
                verdict.moved_ids.push(id);
            }
            return;
        }
        let was_declared = record.is_some_and(IdRecord::is_declared);
        if let Some(fault) = SourceFault::of(id, lookup, record, self.app) {
            // The accepted screens are older than the change that took a declared id away.
            if was_declared || !self.is_on_accepted_screen(id, index) {
                verdict.faults.push(fault);
            }
        } else if was_declared {
            verdict.lapsed_ids.push(id);
        }
    }

    /// The id may be hidden there, and the selector still match.
    fn is_on_accepted_screen(&self, id: Identifier, index: usize) -> bool {
        is_on_any(self.accepted, id) || self.check.match_count(index) > 0
    }

    /// For a selector with no fault in the source.
    fn passes_on_source_alone(&self, index: usize, needs: &Needs, state: DeclarationState) -> bool {
        if self.dumps.is_empty() && self.accepted.is_empty() {
            return true;
        }
        let on_screens = &self.check.verdicts[index];
        if state != DeclarationState::Declared || on_screens.status.holds() {
            return false;
        }
        // Its `screens` name a dump on which it must hold.
        let names_screens = self.check.catalog.selectors[index].names_screens();
        if names_screens && !self.dumps.is_empty() && !on_screens.tried.is_empty() {
            return false;
        }
        // A Name says too little: every one is absent from a dump in another language.
        let Some(&own_id) = needs.ids.last() else { return false };
        !is_on_any(self.dumps, own_id) && !self.is_on_accepted_screen(own_id, index)
    }
}

fn is_on_any(screens: &[Screen], id: Identifier) -> bool {
    let id = id.text();
    screens.iter().any(|screen| !screen.tree.with_value(Property::AutomationId, &id).is_empty())
}
