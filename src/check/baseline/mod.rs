//! What has changed since the baseline, which is a folder that `accept` wrote or a saved report.
//!
//! For a folder, data flows one way:
//! 1. `entry` finds what the folder's list says of each selector.
//! 2. `recognition` pairs each dump with an accepted screen, by its content.
//! 3. A `comparer` holds both. `change` compares each selector's outcomes, and `drift` its elements.
//! 4. `by_screen` cuts the check down for a report. Or, for `accept`, `update` settles the screens
//!    and `record` the entries.

mod by_screen;
mod change;
mod comparer;
mod drift;
mod entry;
mod recognition;
mod record;
mod saved_drift;
mod saved_report;
mod screens;
mod update;

pub(crate) use by_screen::ShownScreen;
pub(crate) use comparer::Comparer;
pub(crate) use entry::{Entry, EntryList};
pub(crate) use record::Recorder;
pub(crate) use screens::CheckedScreens;
pub(crate) use update::{Fate, Update};

use crate::report::{Code, Status, Warning};

#[derive(Default)]
pub(crate) struct Baseline {
    /// By selector.
    pub selectors: Vec<Past>,
    /// The ids that the baseline has, and the catalog no longer does.
    pub left_catalog: Vec<String>,
    /// The names of its screens that have no dump now.
    pub missing_screens: Vec<String>,
    /// The screens that the dumps show. Only a folder can tell.
    pub shown_screens: Vec<ShownScreen>,
    pub warnings: Vec<Warning>,
}

/// One selector, set against the baseline.
pub(crate) struct Past {
    pub change: Change,
    pub is_in_baseline: bool,
    /// Those that it had.
    pub warnings: Vec<Code>,
    pub drift: Option<Drift>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Change {
    /// It is no worse, whether it holds or fails.
    None,
    Fixed,
    /// It held, and this run shows neither that it still does nor that it does not.
    NotSeen(Unseen),
    /// It finds too many on a dump that is like no accepted screen.
    Suspect {
        status: Status,
        screen: usize,
    },
    /// New and failing, or worse than it was; on `screen`, if one is to blame.
    Broken {
        status: Status,
        screen: Option<usize>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Unseen {
    /// No dump shows this screen, on which it held.
    Screen(String),
    /// It held on a row of this screen, whose list is empty now.
    EmptyList(String),
    /// It depends on data or on a variable, so the baseline cannot say where it must hold.
    Elsewhere,
}

/// The selector finds one element on `screen`, and not the one that it found in the baseline.
pub(crate) struct Drift {
    pub screen: usize,
    path: String,
    difference: String,
}

impl Past {
    fn of_new_selector(status: Status) -> Self {
        let change =
            if status.holds() { Change::None } else { Change::Broken { status, screen: None } };
        Self { change, is_in_baseline: false, warnings: Vec::new(), drift: None }
    }

    /// For a selector that finds nothing now: whether the baseline shows that it once did.
    pub(crate) fn has_held(&self) -> bool {
        match self.change {
            Change::NotSeen(_) | Change::Broken { screen: Some(_), .. } => true,
            Change::Broken { screen: None, .. } => self.is_in_baseline,
            Change::None | Change::Fixed | Change::Suspect { .. } => false,
        }
    }

    /// The screen on which it fails or has drifted.
    pub(crate) fn worse_screen(&self) -> Option<usize> {
        self.blamed_screen().or(self.drift.as_ref().map(|drift| drift.screen))
    }

    /// The screen that shows what went wrong, if one does.
    pub(crate) fn blamed_screen(&self) -> Option<usize> {
        match self.change {
            Change::Broken { screen, .. } => screen,
            Change::Suspect { screen, .. } => Some(screen),
            Change::None | Change::Fixed | Change::NotSeen(_) => None,
        }
    }
}

impl Drift {
    pub(crate) fn warning(&self) -> Warning {
        let Self { path, difference, .. } = self;
        let message =
            format!("it finds another element than in the baseline, at {path}: {difference}");
        Warning::new(Code::Drifted, message)
    }
}
