//! Compares a check with a saved report, in which screens are known by their files' names.

use std::path::{Component, Path};

use foldhash::{HashMap, HashSet};

use super::{Baseline, Change, Past, Unseen, saved_drift};
use crate::check::outcomes::Check;
use crate::check::status::overall;
use crate::privacy::Gate;
use crate::report::{
    Code, ElementView, Report, ReportedId, ScreenKey, SelectorReport, Status, Warning, screen_name,
};

/// What a saved report says of one selector.
pub(super) struct Saved<'a> {
    report: &'a SelectorReport,
    /// By dump, for those that it was tried on.
    outcomes: HashMap<&'a str, SavedOutcome<'a>>,
    /// For each screen of the check, its dump in the saved report.
    partners: &'a [Option<&'a str>],
}

#[derive(Clone, Copy)]
pub(super) struct SavedOutcome<'a> {
    status: Status,
    match_count: usize,
    pub anchor_id: Option<&'a ReportedId>,
}

impl Baseline {
    pub(crate) fn of_saved_report(
        report: &Report,
        check: &Check,
        gate: &Gate,
        is_partial: bool,
    ) -> Self {
        let old: Vec<&str> = report.provenance.dumps.iter().map(|one| one.path.as_str()).collect();
        let partners = partners(check, &old);
        let paired: HashSet<&str> = partners.iter().flatten().copied().collect();
        let missing: Vec<&str> = old.iter().copied().filter(|one| !paired.contains(one)).collect();
        let by_id: HashMap<&str, &SelectorReport> =
            report.selectors.iter().map(|saved| (saved.selector_id.as_str(), saved)).collect();

        let mut baseline = Self::default();
        for (index, selector) in check.catalog.selectors.iter().enumerate() {
            baseline.selectors.push(match by_id.get(selector.id.as_str()) {
                None => Past::of_new_selector(check.verdicts[index].status),
                Some(saved) => {
                    let saved = Saved::new(saved, &old, &partners);
                    Past {
                        change: saved.change(check, index, &missing, is_partial),
                        is_in_baseline: true,
                        warnings: saved.report.warnings.iter().map(|one| one.code).collect(),
                        drift: saved_drift::find(check, index, &saved, gate),
                    }
                }
            });
        }
        let ids: HashSet<&String> = check.catalog.selectors.iter().map(|one| &one.id).collect();
        let saved_ids = report.selectors.iter().map(|saved| &saved.selector_id);
        baseline.left_catalog = saved_ids.filter(|id| !ids.contains(id)).cloned().collect();
        for name in missing.into_iter().map(screen_name) {
            baseline.missing_screens.push(name.to_owned());
            if !is_partial {
                let message =
                    format!("the baseline has the screen `{name}`, and no dump has that name now");
                baseline.warnings.push(Warning::new(Code::MissingScreen, message));
            }
        }
        baseline
    }
}

impl<'a> Saved<'a> {
    fn new(report: &'a SelectorReport, dumps: &[&'a str], partners: &'a [Option<&'a str>]) -> Self {
        let mut outcomes = HashMap::default();
        for row in report.screen_rows() {
            let anchor_id = row.anchor_id.as_ref();
            let outcome =
                SavedOutcome { status: row.status, match_count: row.match_count, anchor_id };
            outcomes.insert(row.dump.as_str(), outcome);
        }
        if let (None, &[only]) = (&report.screens, dumps) {
            let SelectorReport { status, match_count, .. } = *report;
            let anchor_id = report.anchor_id.as_ref();
            outcomes.insert(only, SavedOutcome { status, match_count, anchor_id });
        }
        Self { report, outcomes, partners }
    }

    /// `None` if the baseline has no such screen, or did not try the selector there.
    pub(super) fn on_screen(&self, screen: usize) -> Option<SavedOutcome<'a>> {
        self.outcomes.get(self.partners[screen]?).copied()
    }

    /// The one element that it found on a screen, if it found just one.
    pub(super) fn only_match(&self, screen: usize) -> Option<&'a ElementView> {
        if self.on_screen(screen)?.match_count != 1 {
            return None;
        }
        let mut matches = self.report.matches.iter();
        matches.find(|element| {
            element.dump.is_none() || element.dump.as_deref() == self.partners[screen]
        })
    }

    fn change(&self, check: &Check, index: usize, missing: &[&str], is_partial: bool) -> Change {
        let now = check.verdicts[index].status;
        let names_screens = check.catalog.selectors[index].names_screens();
        let worse = check.tried(index).filter(|(screen, outcome)| {
            is_worse(self.status_on(*screen), outcome.status, names_screens)
        });
        if let Some((screen, outcome)) = worse.max_by_key(|(_, outcome)| outcome.status) {
            return Change::Broken { status: outcome.status, screen: Some(screen) };
        }
        let on_missing = missing.iter().filter_map(|&dump| Some((dump, self.outcomes.get(dump)?)));
        if now.holds() {
            let may_still_fail = on_missing.clone().any(|(_, then)| then.status.finds_too_many());
            let is_fixed = !self.report.status.holds() && !may_still_fail;
            return if is_fixed { Change::Fixed } else { Change::None };
        }
        let broken = Change::Broken { status: now, screen: None };
        if let Some((dump, _)) = on_missing.clone().find(|(_, then)| then.status == Status::Matched)
            && !now.finds_too_many()
            && (!names_screens || self.report.status.holds())
        {
            let unseen = Unseen::Screen(screen_name(dump).to_owned());
            // A dump that the baseline lacks may be that screen, under a test's new name.
            let may_be_renamed = !is_partial && self.partners.contains(&None);
            return if may_be_renamed { broken } else { Change::NotSeen(unseen) };
        }
        // A failure on a screen that has no dump now has not turned into another.
        let paired = check.tried(index).filter_map(|(screen, _)| self.status_on(screen));
        let is_as_before = !missing.is_empty()
            && now == Status::Unmatched
            && overall(paired, names_screens) == Some(Status::Unmatched);
        if now > self.report.status && !is_as_before { broken } else { Change::None }
    }

    fn status_on(&self, screen: usize) -> Option<Status> {
        Some(self.on_screen(screen)?.status)
    }
}

/// For each screen, the saved dump with the same path, or else with the same screen name.
fn partners<'a>(check: &Check, saved: &[&'a str]) -> Vec<Option<&'a str>> {
    if let (&[only], [_]) = (saved, check.screens) {
        return vec![Some(only)];
    }
    let mut by_path = HashMap::default();
    let mut by_name = HashMap::default();
    for &dump in saved {
        by_path.entry(path_parts(dump)).or_insert(dump);
        by_name.entry(ScreenKey::of(dump)).or_insert(dump);
    }
    let mut partners = Vec::new();
    for screen in check.screens {
        let same_path = by_path.get(&path_parts(screen.dump));
        partners.push(same_path.or_else(|| by_name.get(&ScreenKey::of(screen.dump))).copied());
    }
    partners
}

/// The same for `./en/a.xml`, `en//a.xml` and `en/a.xml`.
fn path_parts(dump: &str) -> Vec<Component<'_>> {
    Path::new(dump).components().filter(|part| *part != Component::CurDir).collect()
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
