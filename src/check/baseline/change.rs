//! Whether a selector does worse on a run's dumps than on the accepted screens.
//!
//! `docs/gate.md` has these rules as a table.

use super::comparer::Comparer;
use super::{Change, Unseen};
use crate::check::outcomes::Outcome;
use crate::check::status::overall;
use crate::report::Status;

/// What has become of what a selector found on one accepted screen.
enum Finding {
    StillThere,
    NotSeen(Unseen),
    /// With the selector's status on that screen's dumps, and one dump that gives it.
    Lost(Status, usize),
}

/// What a selector found on one accepted screen.
struct Found {
    held: bool,
    count: usize,
}

impl Found {
    fn is_lost_in(&self, now: &Outcome) -> bool {
        match now.status {
            Status::Unmatched => self.held || now.match_count() < self.count,
            Status::Undecidable => self.held || now.match_count() == 0,
            _ => false,
        }
    }
}

impl Comparer<'_> {
    pub(super) fn change(&self, index: usize) -> Change {
        // Too few: it fails on every dump of a screen where it found something.
        let mut unseen = None;
        for (screen, before) in self.then.check.found_anywhere(index) {
            match self.finding(index, screen, before) {
                Finding::Lost(status, dump) => {
                    return Change::Broken { status, screen: Some(dump) };
                }
                Finding::NotSeen(reason) if self.held_on(screen, index) => {
                    unseen = unseen.or(Some(reason));
                }
                Finding::NotSeen(_) | Finding::StillThere => {}
            }
        }
        // Too many, on a dump of a screen where it was not so.
        if let Some(surplus) = self.surplus(index) {
            return surplus;
        }
        let status = self.now.check.verdicts[index].status;
        if status.holds() {
            return if self.is_fixed(index) { Change::Fixed } else { Change::None };
        }
        // It fails, and yet is no worse on any accepted screen that has a dump.
        if let Some(change) = self.on_named_screens(index) {
            return change;
        }
        match unseen {
            Some(reason) if !status.finds_too_many() => Change::NotSeen(reason),
            _ => self.by_status_alone(index, status),
        }
    }

    fn held_on(&self, screen: usize, index: usize) -> bool {
        let name = self.then.name_of(screen);
        self.then.check.outcome(screen, index).status == Status::Matched
            || self.entries.of(index).is_some_and(|entry| entry.holds_on.contains(name))
    }

    fn finding(&self, index: usize, screen: usize, before: &Outcome) -> Finding {
        let found = Found { held: self.held_on(screen, index), count: before.match_count() };
        let is_optional = self.now.check.blank_outcome(index).status.holds();
        if (!found.held && found.count == 0) || is_optional {
            return Finding::StillThere;
        }
        let name = self.then.name_of(screen).to_owned();
        let dumps = self.on_dumps_of(screen, index);
        if dumps.iter().any(|(_, outcome)| !found.is_lost_in(outcome)) {
            return Finding::StillThere;
        }
        let mut whole = dumps.iter().filter(|(_, outcome)| outcome.selection.open_end.is_none());
        let status = overall(whole.clone().map(|(_, outcome)| outcome.status), false);
        let Some(&(blamed, outcome)) = whole.find(|(_, outcome)| Some(outcome.status) == status)
        else {
            // The screen has no dump, or only some that are cut off.
            return Finding::NotSeen(Unseen::Screen(name));
        };

        let varies = self.varies_on(screen, index);
        if varies || self.then.finds_only_rows(screen, before) {
            let is_shown_elsewhere =
                self.now.check.found(index).any(|(_, other)| !found.is_lost_in(other));
            if is_shown_elsewhere || (varies && self.fails_as_accepted(index)) {
                return Finding::StillThere;
            }
            let mut layouts = dumps.iter().map(|&(dump, _)| &self.now.layouts[dump]);
            if layouts.all(|layout| self.then.is_emptied_in(layout, screen, before)) {
                return Finding::NotSeen(Unseen::EmptyList(name));
            }
            if varies && self.is_partial {
                return Finding::NotSeen(Unseen::Elsewhere);
            }
        }
        Finding::Lost(outcome.status, blamed)
    }

    fn fails_as_accepted(&self, index: usize) -> bool {
        let status = self.now.check.verdicts[index].status;
        !status.holds() && self.entries.of(index).is_some_and(|entry| entry.status == status)
    }

    fn surplus(&self, index: usize) -> Option<Change> {
        let had_too_many = self.entries.of(index).is_some_and(|one| one.status.finds_too_many());
        let mut suspect = None;
        for (dump, outcome) in self.now.check.found(index) {
            let status = outcome.status;
            let Some(screen) = self.recognition.screen_of(dump) else {
                if status.finds_too_many() && !had_too_many {
                    suspect = suspect.or(Some(Change::Suspect { status, screen: dump }));
                }
                continue;
            };
            let is_known_here = had_too_many
                && (self.may_have_found_too_many(screen, index)
                    || self.now.finds_only_rows(dump, outcome));
            if status.finds_too_many() && !is_known_here {
                return Some(Change::Broken { status, screen: Some(dump) });
            }
            if status.holds() && self.has_gained_twin(index, screen, dump) {
                return Some(Change::Broken { status: Status::Ambiguous, screen: Some(dump) });
            }
        }
        suspect
    }

    fn may_have_found_too_many(&self, screen: usize, index: usize) -> bool {
        let status = self.then.check.outcome(screen, index).status;
        let is_unknown = status == Status::Undecidable && !self.held_on(screen, index);
        status.finds_too_many() || is_unknown || self.varies_on(screen, index)
    }

    /// An unknown scope excuses several matches, but not a second where there was one. A second
    /// row is only more data.
    fn has_gained_twin(&self, index: usize, screen: usize, dump: usize) -> bool {
        let before = &self.then.check.outcome(screen, index).selection;
        let now = self.now.check.outcome(dump, index);
        let &[was] = before.certain() else { return false };
        let is_data =
            self.now.finds_only_rows(dump, now) && !self.then.layouts[screen].is_named_item(was);
        self.entries.of(index).is_some()
            && self.now.check.catalog.selectors[index].wants_one()
            && before.count_range() == (1, 1)
            && now.match_count() > 1
            && !is_data
            && !self.varies_on(screen, index)
    }

    /// For a selector that holds now. It may still fail on a screen, or with data, that the run
    /// does not show.
    fn is_fixed(&self, index: usize) -> bool {
        let Some(entry) = self.entries.of(index) else { return false };
        let may_fail_elsewhere = self.then.check.found(index).any(|(screen, before)| {
            before.status.finds_too_many() && self.recognition.dumps_of(screen).is_empty()
        });
        let may_fail_with_other_data = self.is_partial && !entry.varies_on.is_empty();
        !entry.status.holds() && !may_fail_elsewhere && !may_fail_with_other_data
    }

    /// A selector with `screens` must hold on every dump that they name, unless it never did.
    fn on_named_screens(&self, index: usize) -> Option<Change> {
        let check = &self.now.check;
        if !check.catalog.selectors[index].names_screens() {
            return None;
        }
        if self.entries.of(index).is_some_and(|entry| !entry.status.holds()) {
            return Some(self.by_status_alone(index, check.verdicts[index].status));
        }
        let (dump, outcome) = check.tried(index).find(|(_, outcome)| !outcome.status.holds())?;
        Some(Change::Broken { status: outcome.status, screen: Some(dump) })
    }

    /// For a selector that fails, where no accepted screen shows what it did before.
    fn by_status_alone(&self, index: usize, status: Status) -> Change {
        let broken = Change::Broken { status, screen: None };
        let Some(entry) = self.entries.of(index) else { return broken };
        let verdict = &self.now.check.verdicts[index];
        let shows_everything = !self.is_partial
            && self.recognition.shows_every_screen()
            && verdict.idle_patterns.is_empty()
            && !verdict.tried.is_empty();
        if entry.status.holds() {
            return if shows_everything { broken } else { Change::NotSeen(Unseen::Elsewhere) };
        }
        // It was accepted before any dump could answer it, and now all say no.
        let is_refuted = entry.status == Status::Undecidable && status == Status::Unmatched;
        if is_refuted && shows_everything { broken } else { Change::None }
    }
}
