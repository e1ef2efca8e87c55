//! Runs a catalog on its screens, and gives each selector a status.

use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;
use wildmatch::WildMatch;

use super::status::{self, status_of};
use super::{chance_matches, unknown_scope};
use crate::dump::tree::Tree;
use crate::privacy::QuestionList;
use crate::report::{Status, screen_name};
use crate::selector::catalog::{Catalog, Selector};
use crate::selector::eval::{NeededValue, Search, Selection};

#[derive(Clone, Copy)]
pub(crate) struct Screen<'a> {
    /// The dump's path, as outputs show it.
    pub dump: &'a str,
    pub tree: &'a Tree,
}

pub(crate) struct Check<'a> {
    pub catalog: &'a Catalog,
    pub screens: &'a [Screen<'a>],
    pub questions: Option<&'a QuestionList>,
    /// By selector. Each is run everywhere, to say where else it would hold.
    outcomes: Vec<Outcomes>,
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

/// One selector on every screen. It finds nothing on most, and those share one outcome.
struct Outcomes {
    blank: Outcome,
    /// With their screens, in order.
    others: Vec<(usize, Outcome)>,
}

/// One selector on all screens.
pub(crate) struct Verdict {
    pub status: Status,
    /// The screens that count, in order.
    pub tried: Arc<[usize]>,
    /// Its patterns in `screens` that name no dump.
    pub idle_patterns: Vec<String>,
}

impl<'a> Check<'a> {
    pub(crate) fn run(
        catalog: &'a Catalog,
        screens: &'a [Screen<'a>],
        questions: Option<&'a QuestionList>,
    ) -> Self {
        let runner = Runner::new(catalog, questions);
        let by_screen = match screens {
            [only] => vec![runner.run_on(only.tree)],
            several => several.par_iter().map(|screen| runner.run_on(screen.tree)).collect(),
        };
        let mut outcomes = Vec::new();
        for blank in runner.blanks {
            outcomes.push(Outcomes { blank, others: Vec::new() });
        }
        for (screen, found) in by_screen.into_iter().enumerate() {
            for (selector, outcome) in found {
                outcomes[selector].others.push((screen, outcome));
            }
        }
        let mut check = Self { catalog, screens, questions, outcomes, verdicts: Vec::new() };
        check.settle(chance_matches::find(&check, None));
        check
    }

    /// For a run that may not show the screens on which a selector has its own element.
    pub(crate) fn ignore_chance_failures(&mut self, accepted: &Self) {
        let by_chance = chance_matches::find(self, Some(accepted));
        if by_chance.iter().any(|screens| !screens.is_empty()) {
            self.settle(by_chance);
        }
    }

    /// Gives each selector its verdict, as if it found nothing on its screens in `ignored`.
    fn settle(&mut self, ignored: Vec<Vec<usize>>) {
        for (outcomes, ignored) in self.outcomes.iter_mut().zip(ignored) {
            outcomes.others.retain(|(screen, _)| ignored.binary_search(screen).is_err());
        }
        let all = (0..self.screens.len()).collect();
        self.verdicts = self.selectors().map(|selector| self.verdict(selector, &all)).collect();
    }

    /// For screens that have no test's name, as accepted ones do not. A selector that names its
    /// screens is taken to mean those on which it holds.
    pub(crate) fn without_screen_names(mut self) -> Self {
        for selector in self.selectors() {
            if !self.catalog.selectors[selector].names_screens() {
                continue;
            }
            let mut tried: Vec<usize> = (0..self.screens.len()).collect();
            if tried.iter().any(|&screen| self.outcome(screen, selector).status.holds()) {
                tried.retain(|&screen| self.outcome(screen, selector).status.holds());
            }
            let statuses = tried.iter().map(|&screen| self.outcome(screen, selector).status);
            let status = status::overall(statuses, false).unwrap_or_default();
            self.verdicts[selector] =
                Verdict { status, tried: tried.into(), idle_patterns: vec![] };
        }
        self
    }

    /// The indexes of the catalog's selectors.
    pub(crate) fn selectors(&self) -> std::ops::Range<usize> {
        0..self.catalog.selectors.len()
    }

    pub(crate) fn outcome(&self, screen: usize, selector: usize) -> &Outcome {
        let Outcomes { blank, others } = &self.outcomes[selector];
        match others.binary_search_by_key(&screen, |&(screen, _)| screen) {
            Ok(index) => &others[index].1,
            Err(_) => blank,
        }
    }

    /// Its outcome on a screen where it finds nothing, and nothing is in doubt.
    pub(crate) fn blank_outcome(&self, selector: usize) -> &Outcome {
        &self.outcomes[selector].blank
    }

    /// A selector's outcome on each screen that counts.
    pub(crate) fn tried(&self, selector: usize) -> impl Iterator<Item = (usize, &Outcome)> + Clone {
        let screens = self.verdicts[selector].tried.iter();
        screens.map(move |&screen| (screen, self.outcome(screen, selector)))
    }

    /// As [`Self::tried`], less the blank outcomes: it finds something there, or may. On many screens it is far quicker.
    pub(crate) fn found(&self, selector: usize) -> impl Iterator<Item = (usize, &Outcome)> + Clone {
        let verdict = &self.verdicts[selector];
        self.found_anywhere(selector).filter(|&(screen, _)| verdict.counts(screen))
    }

    /// As [`Self::found`], also on the screens that do not count.
    pub(crate) fn found_anywhere(
        &self,
        selector: usize,
    ) -> impl Iterator<Item = (usize, &Outcome)> + Clone {
        self.outcomes[selector].others.iter().map(|(screen, outcome)| (*screen, outcome))
    }

    /// How many elements a selector is certain to find on the screens that count.
    pub(crate) fn match_count(&self, selector: usize) -> usize {
        self.found(selector).map(|(_, outcome)| outcome.match_count()).sum()
    }

    /// The search that gave [`Check::outcome`], for trying other queries in its place.
    pub(crate) fn search(&self, screen: usize, selector: usize) -> Search<'_> {
        let Selector { start, within, .. } = self.catalog.selectors[selector];
        let scope = within.map(|scope| &self.outcome(screen, scope).selection);
        Search { tree: self.screens[screen].tree, start, scope, questions: self.questions }
    }

    fn verdict(&self, selector: usize, all: &Arc<[usize]>) -> Verdict {
        let patterns = &self.catalog.selectors[selector].screens;
        let mut verdict = if patterns.is_empty() {
            Verdict { status: Status::default(), tried: all.clone(), idle_patterns: Vec::new() }
        } else {
            self.on_named_screens(patterns)
        };
        let found = self.found_anywhere(selector).filter(|&(screen, _)| verdict.counts(screen));
        let mut statuses: Vec<Status> = found.map(|(_, outcome)| outcome.status).collect();
        if statuses.len() < verdict.tried.len() {
            statuses.push(self.blank_outcome(selector).status);
        }
        // A screen that it must hold on, and that has no dump, could go either way.
        if !verdict.idle_patterns.is_empty() {
            statuses.push(Status::Undecidable);
        }
        verdict.status = status::overall(statuses, !patterns.is_empty()).unwrap_or_default();
        verdict
    }

    fn on_named_screens(&self, patterns: &[String]) -> Verdict {
        let mut tried = Vec::new();
        let mut idle_patterns = Vec::new();
        for pattern in patterns {
            let wildcard = WildMatch::new_case_insensitive(pattern);
            let count_before = tried.len();
            for (index, screen) in self.screens.iter().enumerate() {
                if wildcard.matches(screen_name(screen.dump)) {
                    tried.push(index);
                }
            }
            if tried.len() == count_before {
                idle_patterns.push(pattern.clone());
            }
        }
        tried.sort_unstable();
        tried.dedup();
        Verdict { status: Status::default(), tried: tried.into(), idle_patterns }
    }
}

impl Verdict {
    pub(crate) fn counts(&self, screen: usize) -> bool {
        self.tried.binary_search(&screen).is_ok()
    }
}

impl Outcome {
    /// `scope` is the outcome of the selector that it searches within.
    pub(crate) fn of(selector: &Selector, search: Search, scope: Option<&Self>) -> Self {
        if scope.is_some_and(|scope| !scope.status.holds()) {
            return Self::blank(selector, scope);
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

    /// For a selector that finds nothing.
    fn blank(selector: &Selector, scope: Option<&Self>) -> Self {
        let selection = Selection::default();
        match scope.filter(|scope| !scope.status.holds()) {
            Some(scope) => {
                let failed_scope = scope.failed_scope.or(selector.within);
                Self { status: scope.status, selection, failed_scope }
            }
            None => Self {
                status: status_of(&selection, selector.expect),
                selection,
                failed_scope: None,
            },
        }
    }

    pub(crate) fn match_count(&self) -> usize {
        self.selection.certain().len()
    }

    /// Whether it is undecidable, without even one certain match.
    pub(crate) fn tells_nothing(&self) -> bool {
        self.status == Status::Undecidable && self.match_count() == 0
    }

    fn says_no_more_than(&self, blank: &Self) -> bool {
        self.selection.is_blank()
            && self.status == blank.status
            && self.failed_scope == blank.failed_scope
    }
}

/// A catalog, made ready to run on one screen after another.
struct Runner<'a> {
    catalog: &'a Catalog,
    questions: Option<&'a QuestionList>,
    /// Both by selector.
    blanks: Vec<Outcome>,
    needed: Vec<Option<NeededValue<'a>>>,
}

impl<'a> Runner<'a> {
    fn new(catalog: &'a Catalog, questions: Option<&'a QuestionList>) -> Self {
        let mut blanks = Vec::new();
        let mut needed = Vec::new();
        for selector in &catalog.selectors {
            blanks.push(Outcome::blank(selector, None));
            // A scope brings its own failures and doubts.
            needed.push(match selector.within {
                Some(_) => None,
                None => NeededValue::of(&selector.query),
            });
        }
        for &index in &catalog.scopes_first {
            let selector = &catalog.selectors[index];
            blanks[index] = Outcome::blank(selector, selector.within.map(|scope| &blanks[scope]));
        }
        Self { catalog, questions, blanks, needed }
    }

    /// The outcomes that are not blank, by selector.
    fn run_on(&self, tree: &Tree) -> HashMap<usize, Outcome> {
        let search = Search { questions: self.questions, ..Search::from_root(tree) };
        let mut found = HashMap::default();
        for &index in &self.catalog.scopes_first {
            if self.needed[index].as_ref().is_some_and(|value| value.is_missing_from(tree)) {
                continue;
            }
            let selector = &self.catalog.selectors[index];
            let scope =
                selector.within.map(|scope| found.get(&scope).unwrap_or(&self.blanks[scope]));
            let outcome = Outcome::of(selector, search, scope);
            if !outcome.says_no_more_than(&self.blanks[index]) {
                found.insert(index, outcome);
            }
        }
        found
    }
}
