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

    /// Explains `status` on `screen`, or else on the most telling screen where the selector has it.
    pub(crate) fn explain(
        &self,
        selector: usize,
        status: Status,
        screen: Option<usize>,
    ) -> Explanation {
        let failing = self.check.tried(selector).filter(|(_, outcome)| outcome.status == status);
        let screens =
            failing.map(|(index, _)| index).filter(|&index| screen.is_none_or(|s| s == index));
        let considered = if status == Status::Unmatched { usize::MAX } else { 1 };
        let explained = screens.take(considered).map(|screen| Explanation {
            screen: Some(screen),
            cause: self.cause(screen, selector),
        });
        let vagueness = |explanation: &Explanation| match &explanation.cause {
            Cause::TooFew(shortfall) => (false, Some(shortfall.vagueness())),
            _ => (true, None),
        };
        explained
            .min_by_key(vagueness)
            .unwrap_or(Explanation { screen: None, cause: Cause::NoScreen })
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
