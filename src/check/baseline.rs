//! Compares a check with a saved report, screen by screen.

use foldhash::HashMap;

use super::outcomes::Check;
use super::status::overall;
use crate::report::{
    ElementView, Report, ReportedId, ScreenKey, SelectorReport, Status, screen_name,
};

pub(crate) struct Baseline<'a> {
    selectors: HashMap<&'a str, &'a SelectorReport>,
    /// For each screen of the check, its dump in the saved report.
    dumps: Vec<Option<&'a str>>,
    pub missing_screens: Vec<&'a str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    /// It is no worse, whether it holds or fails.
    None,
    Fixed,
    /// New and failing, or worse than it was; on `screen`, if one is to blame.
    Broken {
        status: Status,
        screen: Option<usize>,
    },
}

impl<'a> Baseline<'a> {
    pub(crate) fn new(saved: &'a Report, check: &Check) -> Self {
        let old: Vec<&str> = saved.provenance.dumps.iter().map(|dump| dump.path.as_str()).collect();
        let dumps: Vec<Option<&str>> = match (old.as_slice(), check.screens) {
            (&[only], [_]) => vec![Some(only)],
            _ => check.screens.iter().map(|screen| partner(screen.dump, &old)).collect(),
        };
        let unpaired = old.iter().filter(|dump| !dumps.contains(&Some(dump)));
        Self {
            selectors: saved.selectors.iter().map(|s| (s.selector_id.as_str(), s)).collect(),
            missing_screens: unpaired.map(|dump| screen_name(dump)).collect(),
            dumps,
        }
    }

    pub(crate) fn selector(&self, id: &str) -> Option<&'a SelectorReport> {
        self.selectors.get(id).copied()
    }

    /// The one element that a selector found on a screen, if it found just one.
    pub(crate) fn only_match(&self, id: &str, screen: usize) -> Option<&'a ElementView> {
        let saved = self.selector(id)?;
        let dump = self.dumps[screen]?;
        if on_screen(saved, dump)?.match_count != 1 {
            return None;
        }
        saved.matches.iter().find(|element| element.dump.as_deref().is_none_or(|its| its == dump))
    }

    pub(crate) fn anchor_id(&self, id: &str, screen: usize) -> Option<&'a ReportedId> {
        on_screen(self.selector(id)?, self.dumps[screen]?)?.anchor_id
    }

    pub(crate) fn change(&self, check: &Check, index: usize) -> Change {
        let selector = &check.catalog.selectors[index];
        let now = check.verdicts[index].status;
        let broken = Change::Broken { status: now, screen: None };
        let Some(saved) = self.selector(&selector.id) else {
            return if now.holds() { Change::None } else { broken };
        };
        let names_screens = !selector.screens.is_empty();
        let worse = check.tried(index).filter(|(screen, outcome)| {
            is_worse(self.status_then(saved, *screen), outcome.status, names_screens)
        });
        if let Some((screen, outcome)) = worse.max_by_key(|(_, outcome)| outcome.status) {
            return Change::Broken { status: outcome.status, screen: Some(screen) };
        }
        if now.holds() {
            return if saved.status.holds() { Change::None } else { Change::Fixed };
        }
        // A screen that has no dump now is reported once, and not through each of its selectors.
        let paired = check.tried(index).filter_map(|(screen, _)| self.status_then(saved, screen));
        let is_on_missing_screen = !self.missing_screens.is_empty()
            && now == Status::Unmatched
            && overall(paired, names_screens) == Some(Status::Unmatched);
        if now > saved.status && !is_on_missing_screen { broken } else { Change::None }
    }

    fn status_then(&self, saved: &SelectorReport, screen: usize) -> Option<Status> {
        Some(on_screen(saved, self.dumps[screen]?)?.status)
    }
}

/// The saved dump with the same path, or else with the same screen name.
fn partner<'a>(dump: &str, saved: &[&'a str]) -> Option<&'a str> {
    let screen = ScreenKey::of(dump);
    let same_path = saved.iter().find(|other| **other == dump);
    same_path.or_else(|| saved.iter().find(|other| ScreenKey::of(other) == screen)).copied()
}

/// On one screen. `then` is `None` if the baseline did not try the selector there.
fn is_worse(then: Option<Status>, now: Status, names_screens: bool) -> bool {
    match then {
        _ if now.holds() => false,
        Some(then) if then.holds() || names_screens => now > then,
        // On a screen where it never held, only too many matches can fail it.
        _ => names_screens || (now.finds_too_many() && !then.is_some_and(Status::finds_too_many)),
    }
}

/// What a saved report says of one selector on one dump.
struct SavedOutcome<'a> {
    status: Status,
    match_count: usize,
    anchor_id: Option<&'a ReportedId>,
}

/// `None` if the selector was not tried there.
fn on_screen<'a>(saved: &'a SelectorReport, dump: &str) -> Option<SavedOutcome<'a>> {
    let (status, match_count, anchor_id) = match &saved.screens {
        None => (saved.status, saved.match_count, &saved.anchor_id),
        Some(screens) => {
            let screen = screens.iter().find(|screen| screen.dump == dump)?;
            (screen.status, screen.match_count, &screen.anchor_id)
        }
    };
    Some(SavedOutcome { status, match_count, anchor_id: anchor_id.as_ref() })
}
