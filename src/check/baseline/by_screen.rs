//! A run by its screens, for reports that do not grow with the number of tests.

use super::Baseline;
use super::comparer::Comparer;
use crate::check::outcomes::Check;
use crate::check::status::overall;
use crate::report::render::words::counted;
use crate::report::{Code, Warning};

/// The dumps that are paired with one accepted screen, or that show one screen which is not.
pub(crate) struct ShownScreen {
    /// The accepted screen's name, or else the first dump's path.
    pub name: String,
    /// An index into the accepted screens.
    pub accepted: Option<usize>,
    /// Never empty.
    pub dumps: Vec<usize>,
}

impl Comparer<'_> {
    pub(super) fn shown_screens(&self) -> Vec<ShownScreen> {
        let mut shown = Vec::new();
        for screen in 0..self.then.layouts.len() {
            let dumps = self.recognition.dumps_of(screen).to_vec();
            // Of two screens with one state, the first stands for both.
            if dumps.first().is_some_and(|&dump| self.recognition.screen_of(dump) == Some(screen)) {
                let name = self.then.name_of(screen).to_owned();
                shown.push(ShownScreen { name, accepted: Some(screen), dumps });
            }
        }
        for group in self.recognition.groups.iter().filter(|group| group.screen.is_none()) {
            let name = self.now.check.screens[group.dumps[0]].dump.to_owned();
            shown.push(ShownScreen { name, accepted: None, dumps: group.dumps.clone() });
        }
        shown
    }

    pub(super) fn warnings(&self, shown: &[ShownScreen]) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for ShownScreen { name, dumps, .. } in
            shown.iter().filter(|screen| screen.accepted.is_none())
        {
            let mut message = format!("{name} is like no accepted screen");
            if dumps.len() > 1 {
                let others = counted(dumps.len() - 1, "other dump shows", "other dumps show");
                message += &format!(", and {others} the same");
            }
            warnings.push(Warning::new(Code::UnknownScreen, message + "; `accept` adds it"));
        }
        if shown.iter().all(|screen| screen.accepted.is_none()) {
            let message = if self.then.check.screens.is_empty() {
                "the baseline has no screens, so nothing was checked; run `accept --dump` once"
            } else {
                "no dump shows an accepted screen, so nothing was checked"
            };
            warnings.push(Warning::new(Code::NothingChecked, message));
        }
        warnings
    }
}

impl Baseline {
    /// Leaves each selector one dump of each screen: the one that is to blame, or else the first
    /// on which it has its status there. No verdict changes.
    pub(crate) fn keep_one_dump_a_screen(&self, check: &mut Check) {
        for (index, past) in self.selectors.iter().enumerate() {
            let blamed = past.worse_screen();
            let mut kept = Vec::new();
            for screen in &self.shown_screens {
                match blamed {
                    Some(dump) if screen.dumps.contains(&dump) => kept.push(dump),
                    _ => kept.extend(representative(check, index, &screen.dumps)),
                }
            }
            kept.sort_unstable();
            check.verdicts[index].tried = kept.into();
        }
    }
}

fn representative(check: &Check, index: usize, dumps: &[usize]) -> Option<usize> {
    let names_screens = check.catalog.selectors[index].names_screens();
    let mut tried =
        dumps.iter().copied().filter(|&dump| !names_screens || check.verdicts[index].counts(dump));
    let statuses = tried.clone().map(|dump| check.outcome(dump, index).status);
    let status = overall(statuses, names_screens)?;
    tried.find(|&dump| check.outcome(dump, index).status == status)
}
