//! Of very many screens, the few on which a selector that finds too little is worth explaining.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::Explainer;
use crate::dump::screen::{Layout, State, Visibility};
use crate::privacy::Reveal;

/// Up to this many screens, each is searched for near misses.
const MOST_SEARCHED: usize = 20;
/// Of more, this many are.
const SHORTLIST: usize = 5;

impl Explainer<'_> {
    /// Takes one dump of each state, and of those the ones whose values are most like the query's.
    pub(super) fn closest_screens(&self, selector: usize, mut screens: Vec<usize>) -> Vec<usize> {
        if screens.len() <= MOST_SEARCHED {
            return screens;
        }
        let states = self.states.get_or_init(|| self.find_states());
        let mut seen = HashSet::default();
        screens.retain(|&screen| {
            seen.insert((states[screen], self.check.outcome(screen, selector).match_count()))
        });
        if screens.len() <= MOST_SEARCHED {
            return screens;
        }
        let query = &self.check.catalog.selectors[selector].query;
        screens.sort_by_cached_key(|&screen| {
            let lookalikes = &self.lookalikes[screen];
            let closeness: f32 = query.property_tests().map(|one| lookalikes.closeness(one)).sum();
            let outcome = self.check.outcome(screen, selector);
            let is_in_scope = outcome.failed_scope.is_none();
            let survivors = self.check.search(screen, selector).select(query).survivors;
            let steps_passed = survivors.iter().filter(|&&count| count > 0).count();
            Reverse((is_in_scope, outcome.match_count(), (closeness * 1000.0) as u32, steps_passed))
        });
        screens.truncate(SHORTLIST);
        screens.sort_unstable();
        screens
    }

    fn find_states(&self) -> Vec<State> {
        let visibility = Visibility { gate: self.gate, reveal: Reveal::Identifiers };
        self.check.screens.iter().map(|one| Layout::of(one.tree, visibility).state()).collect()
    }
}
