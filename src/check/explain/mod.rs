//! Why a selector fails: facts found by running the same evaluator on parts and variations of it.

mod closest;
mod distinctions;
mod lookalikes;
mod misreadings;
mod miss;
mod near_misses;
mod probe;
mod retyping;
mod unmatched;

pub(crate) use distinctions::Distinction;
pub(crate) use miss::{Miss, NearMiss};
pub(crate) use unmatched::{Hint, Shortfall};

use std::sync::OnceLock;

use crate::check::Check;
use crate::dump::screen::State;
use crate::privacy::Gate;
use crate::report::Status;
use crate::selector::catalog::Selector;
use crate::selector::eval::Reason;
use lookalikes::Lookalikes;
use unmatched::Distance;

pub(crate) struct Explainer<'a> {
    check: &'a Check<'a>,
    gate: &'a Gate,
    /// Both by screen.
    lookalikes: Vec<Lookalikes<'a>>,
    states: OnceLock<Vec<State>>,
}

pub(crate) struct Explanation {
    /// `None` if the selector was tried on no screen.
    pub screen: Option<usize>,
    pub cause: Cause,
}

pub(crate) enum Cause {
    NoScreen,
    /// The selector that it searches within does not hold, or finds nothing.
    Scope(usize),
    TooFew(Shortfall),
    TooMany(Vec<Distinction>),
    Undecidable(Vec<Reason>),
}

impl Explanation {
    /// Whether the dumps have nothing like what the selector looks for, and its query looks sound.
    pub(crate) fn has_no_lead(&self, selector: &Selector) -> bool {
        let Cause::TooFew(shortfall) = &self.cause else { return false };
        shortfall.near_misses.iter().all(|near| near.miss == Miss::Namesake)
            && shortfall.culprit.is_some()
            && matches!(shortfall.hint, None | Some(Hint::NoNameIsClose))
            && selector.query.quirks.is_empty()
    }
}

impl<'a> Explainer<'a> {
    pub(crate) fn new(check: &'a Check<'a>, gate: &'a Gate) -> Self {
        let lookalikes = check.screens.iter().map(|screen| Lookalikes::new(screen.tree, check));
        Self { check, gate, lookalikes: lookalikes.collect(), states: OnceLock::new() }
    }

    /// Explains `status` on `screen`, or else on the screen where the selector comes closest.
    pub(crate) fn explain(
        &self,
        selector: usize,
        status: Status,
        screen: Option<usize>,
    ) -> Explanation {
        let failing = self.check.tried(selector).filter(|(_, outcome)| outcome.status == status);
        let failing = failing.map(|(screen, _)| screen);
        let screens = match screen {
            Some(blamed) => vec![blamed],
            None if status == Status::Unmatched => {
                self.closest_screens(selector, failing.collect())
            }
            None => failing.take(1).collect(),
        };
        let explanations = screens.into_iter().map(|screen| Explanation {
            screen: Some(screen),
            cause: self.cause(screen, selector),
        });
        let closest = explanations.min_by_key(|explanation| match &explanation.cause {
            Cause::TooFew(shortfall) => shortfall.distance(),
            _ => Distance::Unknown,
        });
        closest.unwrap_or(Explanation { screen: None, cause: Cause::NoScreen })
    }

    fn cause(&self, screen: usize, selector: usize) -> Cause {
        let outcome = self.check.outcome(screen, selector);
        let within = self.check.catalog.selectors[selector].within;
        let absent_scope =
            within.filter(|&scope| self.check.outcome(screen, scope).status == Status::Absent);
        match (outcome.failed_scope.or(absent_scope), outcome.status) {
            (Some(scope), _) => Cause::Scope(scope),
            (_, Status::Unmatched) => Cause::TooFew(self.shortfall(screen, selector)),
            (_, Status::Undecidable) => Cause::Undecidable(outcome.selection.reasons()),
            _ => {
                let tree = self.check.screens[screen].tree;
                Cause::TooMany(distinctions::among(tree, outcome.selection.ambiguous_candidates()))
            }
        }
    }
}
