//! One side of a comparison: a run's dumps or the accepted screens, and what the catalog does there.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;

use super::entry::EntryList;
use crate::check::outcomes::{Check, Outcome};
use crate::dump::screen::{Layout, State, Visibility};
use crate::report::{Input, Status, screen_name};

pub(crate) struct CheckedScreens<'a> {
    pub check: Check<'a>,
    /// By screen.
    pub layouts: Vec<Layout<'a>>,
}

impl<'a> CheckedScreens<'a> {
    pub(crate) fn new(check: Check<'a>, visibility: Visibility) -> Self {
        let layouts = check.screens.par_iter().map(|screen| Layout::of(screen.tree, visibility));
        Self { layouts: layouts.collect(), check }
    }

    /// For each state, the dump to store: the one on which most selectors find something, and then
    /// the smallest. `hashes` settle a tie, so that the files' names and order never do.
    pub(crate) fn samples(&self, hashes: &[Input]) -> HashMap<State, usize> {
        let mut finding = vec![Vec::new(); self.layouts.len()];
        for selector in self.check.selectors() {
            for (dump, outcome) in self.check.found_anywhere(selector) {
                if outcome.match_count() > 0 {
                    finding[dump].push(selector);
                }
            }
        }
        let mut best_first: Vec<usize> = (0..self.layouts.len()).collect();
        best_first.sort_by_cached_key(|&dump| {
            let layout = &self.layouts[dump];
            let richness = Reverse((finding[dump].len(), layout.filled_list_count()));
            (richness, layout.tree.element_count(), &finding[dump], &hashes[dump].sha256)
        });
        let mut samples = HashMap::default();
        for dump in best_first {
            samples.entry(self.layouts[dump].state()).or_insert(dump);
        }
        samples
    }

    pub(super) fn name_of(&self, screen: usize) -> &'a str {
        screen_name(self.check.screens[screen].dump)
    }

    /// Whether a selector finds something on `screen`, and only in rows of data.
    pub(super) fn finds_only_rows(&self, screen: usize, outcome: &Outcome) -> bool {
        let found = outcome.selection.certain();
        !found.is_empty() && found.iter().all(|&id| self.layouts[screen].is_in_row(id))
    }

    /// Whether `other` has, without any row, a list in which a selector finds rows on `screen`.
    pub(super) fn is_emptied_in(&self, other: &Layout, screen: usize, outcome: &Outcome) -> bool {
        let rows = outcome.selection.certain();
        let mut ends = [rows.first(), rows.last()].into_iter().flatten();
        self.finds_only_rows(screen, outcome)
            && ends.any(|&row| other.has_empty_list(&self.layouts[screen], row))
    }

    /// By screen: the accepted selectors that find a control there.
    pub(super) fn holding(&self, entries: &EntryList) -> Vec<Vec<usize>> {
        let mut holding = vec![Vec::new(); self.layouts.len()];
        for selector in self.check.selectors().filter(|&index| entries.of(index).is_some()) {
            for (screen, outcome) in self.check.found_anywhere(selector) {
                if outcome.status == Status::Matched && !self.finds_only_rows(screen, outcome) {
                    holding[screen].push(selector);
                }
            }
        }
        holding
    }
}
