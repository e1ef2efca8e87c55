//! What the app's source says of each selector.
//!
//! `needs` lists the ids and Names that a selector cannot do without. Each is looked up in the app,
//! and set against the `record` that the baseline has. `successor` finds the control that once had an id.

mod needs;
mod record;
mod successor;

pub(crate) use needs::Needs;
pub(crate) use record::{History, Record};
pub(crate) use successor::Successor;

use super::{Check, Screen};
use crate::dump::tree::Property;
use crate::files::SourceLine;
use crate::privacy::Identifier;
use crate::report::{DeclarationState, Standing};
use crate::selector::catalog::Selector;
use crate::source::app::{App, AppFile, Lookup};
use record::IdRecord;

/// One selector, set against the app's source.
pub(crate) struct Declared<'a> {
    pub state: DeclarationState,
    /// Where the source has the id or the Name that decides the state.
    pub line: Option<SourceLine>,
    pub ruling: SourceRuling<'a>,
    /// The ids that the baseline has as declared, and of which the source can no longer tell.
    pub lapsed_ids: Vec<Identifier<'a>>,
    /// Whether a Name that the baseline has as declared is gone.
    pub has_lost_a_name: bool,
    /// Whether it held in the baseline.
    pub has_held: bool,
}

pub(crate) enum SourceRuling<'a> {
    /// The dumps and the accepted screens decide alone.
    None,
    /// No screen shows what it looks for, and the source gives no cause for doubt.
    Passes,
    /// Not empty, and the worst first.
    Faults(Vec<Fault<'a>>),
}

/// An id that a selector needs, and that no control has.
pub(crate) struct Fault<'a> {
    pub id: Identifier<'a>,
    pub state: DeclarationState,
    /// The baseline has it as declared.
    pub was_declared: bool,
    /// The baseline has this fault too.
    pub is_known: bool,
    /// The file that declared it, if that is still there.
    pub file: Option<&'a AppFile>,
    pub successor: Option<Successor<'a>>,
}

pub(crate) struct SourceCheck<'a> {
    pub app: &'a App,
    pub check: &'a Check<'a>,
    /// The dumps of this run, as against the accepted screens, which are older.
    pub dumps: &'a [Screen<'a>],
    pub accepted: &'a [Screen<'a>],
}

impl Fault<'_> {
    /// If it is not known.
    pub(crate) fn standing(&self) -> Standing {
        if self.was_declared || self.state == DeclarationState::Overridden {
            Standing::TooFew
        } else {
            Standing::NeedsReview
        }
    }

    /// What the app's author would look at.
    pub(crate) fn line(&self) -> Option<SourceLine> {
        match &self.successor {
            Some(successor) => Some(successor.control.line.clone()),
            None => Some(SourceLine { file: self.file?.name.clone(), line: None }),
        }
    }
}

impl<'a> Declared<'a> {
    /// Whether the source could show the selector to break, or has just done so.
    pub(crate) fn is_guarded(&self, selector: &Selector) -> bool {
        selector.is_guarded_by_source(self.state)
            || self.fault().is_some_and(|fault| fault.was_declared)
    }

    pub(crate) fn fault(&self) -> Option<&Fault<'a>> {
        if let SourceRuling::Faults(faults) = &self.ruling { faults.first() } else { None }
    }
}

impl<'a> SourceCheck<'a> {
    /// `histories` are by selector, and empty if there is no baseline.
    pub(crate) fn run(&self, histories: &[History]) -> Vec<Declared<'a>> {
        let none = History::default();
        let indexes = self.check.selectors();
        indexes.map(|index| self.judge(index, histories.get(index).unwrap_or(&none))).collect()
    }

    fn judge(&self, index: usize, history: &History) -> Declared<'a> {
        let needs = Needs::of(self.check.catalog, index);
        let mut declared = Declared {
            state: needs.state(self.app),
            line: needs.line(self.app),
            ruling: SourceRuling::None,
            lapsed_ids: Vec::new(),
            has_lost_a_name: false,
            has_held: history.has_held,
        };
        let may_find_nothing = self.check.catalog.selectors[index].may_find_nothing();
        let is_in_a_dump = !self.dumps.is_empty() && self.check.match_count(index) > 0;
        let mut faults = Vec::new();
        if !may_find_nothing && !is_in_a_dump {
            for (&id, record) in needs.ids.iter().zip(history.ids(&needs)) {
                if is_on_any(self.dumps, id) {
                    continue;
                }
                let was_declared = record.is_some_and(IdRecord::is_declared);
                match self.fault(id, record) {
                    Some(fault) if was_declared || !self.is_accepted(id, index) => {
                        faults.push(fault);
                    }
                    None if was_declared
                        && !matches!(self.app.look_up(id), Lookup::Declared(_)) =>
                    {
                        declared.lapsed_ids.push(id);
                    }
                    _ => {}
                }
            }
            declared.has_lost_a_name = history.has_lost_a_name(&needs, self.app);
        }

        faults.sort_by_key(|fault| (fault.is_known, std::cmp::Reverse(fault.standing())));
        if let Some(worst) = faults.first() {
            declared.state = worst.state;
            declared.line = worst.line();
            declared.ruling = SourceRuling::Faults(faults);
        } else if self.is_excused(index, &needs, &declared) {
            declared.ruling = SourceRuling::Passes;
        }
        if declared.fault().is_none() && !declared.lapsed_ids.is_empty() {
            declared.state = DeclarationState::Unknown;
        }
        declared
    }

    fn fault(&self, id: Identifier<'a>, record: Option<&IdRecord>) -> Option<Fault<'a>> {
        let old_place = record.and_then(|record| record.place.as_ref());
        if old_place.is_some_and(|place| self.app.is_unparsed(&place.file)) {
            return None;
        }
        let file = old_place.and_then(|place| self.app.file(&place.file));
        let mut fault = Fault {
            id,
            state: DeclarationState::Missing,
            was_declared: record.is_some_and(IdRecord::is_declared),
            is_known: record.is_some_and(|record| record.state.is_fault()),
            file,
            successor: None,
        };
        let lookup = self.app.look_up(id);
        match (&lookup, old_place.zip(file)) {
            (Lookup::Declared(_) | Lookup::MayBeSet, _) => return None,
            (Lookup::Overridden(controls), _) => {
                fault.state = DeclarationState::Overridden;
                fault.successor = Successor::of_name(controls, self.app);
            }
            (_, Some((place, file))) => {
                fault.successor = Successor::of_place(place, file, self.app)
            }
            (_, None) => {}
        }
        // A toolkit's own `CloseButton` does not excuse the renaming of the app's.
        let is_renamed = fault.successor.as_ref().is_some_and(Successor::is_sure_rename);
        if matches!(lookup, Lookup::MayBeSupplied) && !is_renamed {
            return None;
        }
        Some(fault)
    }

    /// Whether an accepted screen has the id. It may be hidden there, and the selector still match.
    fn is_accepted(&self, id: Identifier, index: usize) -> bool {
        is_on_any(self.accepted, id) || self.check.match_count(index) > 0
    }

    fn is_excused(&self, index: usize, needs: &Needs, declared: &Declared) -> bool {
        if self.dumps.is_empty() && self.accepted.is_empty() {
            return !declared.has_held;
        }
        // A Name says too little: every one is absent from a dump in another language.
        let Some(&target) = needs.ids.last() else { return false };
        let must_be_in_a_dump = self.check.catalog.selectors[index].names_screens()
            && !self.dumps.is_empty()
            && !self.check.verdicts[index].tried.is_empty();
        declared.state == DeclarationState::Declared
            && !self.check.verdicts[index].status.holds()
            && !declared.has_held
            && !must_be_in_a_dump
            && !is_on_any(self.dumps, target)
            && !self.is_accepted(target, index)
    }
}

fn is_on_any(screens: &[Screen], id: Identifier) -> bool {
    let id = id.text();
    screens.iter().any(|screen| !screen.tree.with_value(Property::AutomationId, &id).is_empty())
}
