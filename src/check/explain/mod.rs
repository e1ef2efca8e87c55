//! Why a selector fails: facts found by running the same evaluator on parts and variations of it.

mod distinctions;
mod lookalikes;
mod near_misses;
mod probe;
mod unmatched;

pub(crate) use distinctions::Distinction;
pub(crate) use near_misses::{Miss, NearMiss};
pub(crate) use unmatched::{Hint, Shortfall};

use crate::check::Check;
use crate::report::Status;
use crate::selector::eval::Reason;
use lookalikes::Lookalikes;
use unmatched::Distance;

pub(crate) struct Explainer<'a> {
    check: &'a Check<'a>,
    /// By screen.
    lookalikes: Vec<Lookalikes<'a>>,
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

impl<'a> Explainer<'a> {
    pub(crate) fn new(check: &'a Check<'a>) -> Self {
        let lookalikes = check.screens.iter().map(|screen| Lookalikes::new(screen.tree, check));
        Self { check, lookalikes: lookalikes.collect() }
    }

    /// Explains `status` on `screen`, or else on the screen where the selector comes closest.
    pub(crate) fn explain(
        &self,
        selector: usize,
        status: Status,
        screen: Option<usize>,
    ) -> Explanation {
        let mut explanations = Vec::new();
        for (index, outcome) in self.check.tried(selector) {
            if outcome.status == status && screen.is_none_or(|wanted| wanted == index) {
                explanations
                    .push(Explanation { screen: Some(index), cause: self.cause(index, selector) });
                if status != Status::Unmatched {
                    break;
                }
            }
        }
        let closest = explanations.into_iter().min_by_key(|explanation| match &explanation.cause {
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
