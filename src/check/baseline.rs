//! Compares a check with a saved report, screen by screen.

use foldhash::HashMap;

use super::Check;
use super::status::overall;
use crate::privacy::Disclosed;
use crate::report::{ElementView, Report, SelectorReport, Status, screen_name};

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
        let pair = |dump: &str| {
            let has_its_name =
                |other: &&&str| screen_name(other).eq_ignore_ascii_case(screen_name(dump));
            let only = old.first().filter(|_| old.len() == 1 && check.screens.len() == 1);
            only.or(old.iter().find(|other| **other == dump))
                .or(old.iter().find(has_its_name))
                .copied()
        };
        let dumps: Vec<Option<&str>> =
            check.screens.iter().map(|screen| pair(screen.dump)).collect();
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
        let (saved, dump) = (self.selector(id)?, self.dumps[screen]?);
        let (_, count) = on_screen(saved, dump)?;
        let is_there =
            |element: &&ElementView| element.dump.as_deref().is_none_or(|its| its == dump);
        saved.matches.iter().find(is_there).filter(|_| count == 1)
    }

    pub(crate) fn anchor_id(&self, id: &str, screen: usize) -> Option<&'a Disclosed> {
        let (saved, dump) = (self.selector(id)?, self.dumps[screen]?);
        let there = saved.screens.iter().flatten().find(|screen| screen.dump == dump);
        there.map_or(&saved.anchor_id, |screen| &screen.anchor_id).as_ref()
    }

    pub(crate) fn change(&self, check: &Check, index: usize) -> Change {
        let (selector, now) = (&check.catalog.selectors[index], check.verdicts[index].status);
        let broken = Change::Broken { status: now, screen: None };
        let Some(saved) = self.selector(&selector.id) else {
            return if now.holds() { Change::None } else { broken };
        };
        let names_screens = !selector.screens.is_empty();
        let then = |screen: usize| Some(on_screen(saved, self.dumps[screen]?)?.0);
        let is_worse = |&(screen, status): &(usize, Status)| match then(screen) {
            _ if status.holds() => false,
            Some(was) if was.holds() || names_screens => status > was,
            // On a screen where it never held, only too many matches can fail it.
            was => {
                let finds_too_much = |s| matches!(s, Status::Ambiguous | Status::Unexpected);
                names_screens || (finds_too_much(status) && !was.is_some_and(finds_too_much))
            }
        };
        let by_screen = check.tried(index).map(|(screen, outcome)| (screen, outcome.status));
        if let Some((screen, status)) = by_screen.filter(is_worse).max_by_key(|&(_, status)| status)
        {
            return Change::Broken { status, screen: Some(screen) };
        }
        // A screen that has no dump now is reported once, and not through each of its selectors.
        let paired = check.verdicts[index].tried.iter().filter_map(|&screen| then(screen));
        let was = overall(paired, names_screens).filter(|_| !self.missing_screens.is_empty());
        let is_excused = now == Status::Unmatched && was == Some(Status::Unmatched);
        match (saved.status.holds(), now.holds()) {
            (false, true) => Change::Fixed,
            (_, false) if now > saved.status && !is_excused => broken,
            _ => Change::None,
        }
    }
}

/// The status and the match count, if it was tried there.
fn on_screen(saved: &SelectorReport, dump: &str) -> Option<(Status, usize)> {
    let Some(screens) = &saved.screens else { return Some((saved.status, saved.match_count)) };
    screens
        .iter()
        .find(|screen| screen.dump == dump)
        .map(|screen| (screen.status, screen.match_count))
}
