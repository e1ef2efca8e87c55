//! Runs a catalog on its screens, and gives each selector a status.

use rayon::prelude::*;
use wildmatch::WildMatch;

use super::status::{self, status_of};
use super::unknown_scope;
use crate::dump::tree::Tree;
use crate::privacy::QuestionList;
use crate::report::{Status, screen_name};
use crate::selector::catalog::{Catalog, Selector};
use crate::selector::eval::{Search, Selection};

#[derive(Clone, Copy)]
pub(crate) struct Screen<'a> {
    /// The dump's path, as outputs show it.
    pub dump: &'a str,
    pub tree: &'a Tree,
}

pub(crate) struct Check<'a> {
    pub catalog: &'a Catalog,
    pub screens: &'a [Screen<'a>],
    questions: Option<&'a QuestionList>,
    /// By screen, then by selector. Each is run everywhere, to say where else it would hold.
    outcomes: Vec<Vec<Outcome>>,
    /// By selector.
    pub verdicts: Vec<Verdict>,
}

/// One selector on one screen.
#[derive(Clone)]
pub(crate) struct Outcome {
    pub status: Status,
    pub selection: Selection,
    /// The selector further out that does not hold, and whose status this one takes.
    pub failed_scope: Option<usize>,
}

/// One selector on all screens.
pub(crate) struct Verdict {
    pub status: Status,
    /// The screens that count.
    pub tried: Vec<usize>,
    /// Its patterns in `screens` that name no dump.
    pub idle_patterns: Vec<String>,
}

impl<'a> Check<'a> {
    pub(crate) fn run(
        catalog: &'a Catalog,
        screens: &'a [Screen<'a>],
        questions: Option<&'a QuestionList>,
    ) -> Self {
        let outcomes = match screens {
            [only] => vec![run_on(catalog, only.tree, questions)],
            several => several.par_iter().map(|one| run_on(catalog, one.tree, questions)).collect(),
        };
        let mut check = Self { catalog, screens, questions, outcomes, verdicts: Vec::new() };
        check.verdicts =
            (0..catalog.selectors.len()).map(|selector| check.verdict(selector)).collect();
        check
    }

    pub(crate) fn outcome(&self, screen: usize, selector: usize) -> &Outcome {
        &self.outcomes[screen][selector]
    }

    /// A selector's outcome on each screen that counts.
    pub(crate) fn tried(&self, selector: usize) -> impl Iterator<Item = (usize, &Outcome)> + Clone {
        self.verdicts[selector]
            .tried
            .iter()
            .map(move |&screen| (screen, self.outcome(screen, selector)))
    }

    /// How many elements a selector is certain to find on the screens that count.
    pub(crate) fn match_count(&self, selector: usize) -> usize {
        self.tried(selector).map(|(_, outcome)| outcome.selection.certain().len()).sum()
    }

    /// The search that gave [`Check::outcome`], for trying other queries in its place.
    pub(crate) fn search(&self, screen: usize, selector: usize) -> Search<'_> {
        let Selector { start, within, .. } = self.catalog.selectors[selector];
        let scope = within.map(|scope| &self.outcome(screen, scope).selection);
        Search { tree: self.screens[screen].tree, start, scope, questions: self.questions }
    }

    fn verdict(&self, selector: usize) -> Verdict {
        let patterns = &self.catalog.selectors[selector].screens;
        let mut tried = Vec::new();
        let mut idle_patterns = Vec::new();
        if patterns.is_empty() {
            tried.extend(0..self.screens.len());
        }
        for pattern in patterns {
            let named = self.screens_named(pattern);
            if named.is_empty() {
                idle_patterns.push(pattern.clone());
            }
            tried.extend(named);
        }
        tried.sort_unstable();
        tried.dedup();
        let statuses = tried.iter().map(|&screen| self.outcome(screen, selector).status);
        // A screen that it must hold on, and that has no dump, could go either way.
        let statuses = statuses.chain(idle_patterns.iter().map(|_| Status::Undecidable));
        let status = status::overall(statuses, !patterns.is_empty()).unwrap_or(Status::Undecidable);
        Verdict { status, tried, idle_patterns }
    }

    fn screens_named(&self, pattern: &str) -> Vec<usize> {
        let pattern = WildMatch::new_case_insensitive(pattern);
        let all = 0..self.screens.len();
        all.filter(|&index| pattern.matches(screen_name(self.screens[index].dump))).collect()
    }
}

impl Outcome {
    /// `scope` is the outcome of the selector that it searches within.
    pub(crate) fn of(selector: &Selector, search: Search, scope: Option<&Self>) -> Self {
        if let Some(scope) = scope.filter(|scope| !scope.status.holds()) {
            let failed_scope = scope.failed_scope.or(selector.within);
            return Self { status: scope.status, selection: Selection::default(), failed_scope };
        }
        let search = Search { start: selector.start, scope: scope.map(|s| &s.selection), ..search };
        let mut selection = search.select(&selector.query);
        let status = if selector.has_unknown_scope {
            unknown_scope::status(selector, search, &mut selection)
        } else {
            status_of(&selection, selector.expect)
        };
        Self { status, selection, failed_scope: None }
    }
}

fn run_on(catalog: &Catalog, tree: &Tree, questions: Option<&QuestionList>) -> Vec<Outcome> {
    let search = Search { questions, ..Search::from_root(tree) };
    let unrun =
        Outcome { status: Status::Absent, selection: Selection::default(), failed_scope: None };
    let mut outcomes = vec![unrun; catalog.selectors.len()];
    for &index in &catalog.scopes_first {
        let selector = &catalog.selectors[index];
        outcomes[index] = Outcome::of(selector, search, selector.within.map(|s| &outcomes[s]));
    }
    outcomes
}
