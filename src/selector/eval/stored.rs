//! Answers to text tests: worked out before a dump is redacted, and looked up afterwards.

use super::evaluator::{Evaluator, address};
use super::expressions::Context;
use super::node::Node;
use super::search::Search;
use super::truth::Truth;
use crate::dump::tree::{ElementId, StoredAnswer};
use crate::privacy::Question;
use crate::selector::query::{DriverRules, Expr, Query, Test};

/// Each test in `query` that redaction could leave unanswered.
pub(crate) fn questions_of(query: &Query) -> Vec<(Question, &Expr)> {
    let mut exprs: Vec<&Expr> = query.expr.parts().collect();
    if let Some(reading) = &query.other_reading {
        exprs.extend(reading.expr.parts());
    }
    for fallback in query.steps().filter_map(|step| step.fallback.as_ref()) {
        exprs.extend(fallback.exprs().flat_map(Expr::parts));
    }
    exprs.retain(
        |expr| !matches!(expr, Expr::Test(Test::Property(test)) if test.property().is_volatile()),
    );
    exprs.into_iter().filter_map(|expr| Some((question(expr, query.rules)?, expr))).collect()
}

fn question(expr: &Expr, rules: DriverRules) -> Option<Question> {
    match expr {
        Expr::Test(Test::Property(test)) if rules.trims_for(test) => Some(test.trimmed_question()),
        _ => expr.question(),
    }
}

/// How each element answers `test`, which came from [`questions_of`].
pub(crate) fn answer_of(search: Search, test: &Expr, rules: DriverRules) -> StoredAnswer {
    let mut evaluator = search.evaluator(rules);
    let mut answer = StoredAnswer::default();
    for id in evaluator.could_pass(test) {
        let truth = evaluator.truth(test, Context::alone(Node::element(id)));
        match truth {
            Truth::Yes if evaluator.has_fuel() => answer.passed.push(id),
            Truth::No if evaluator.has_fuel() => {}
            _ => answer.undecided.push(id),
        }
    }
    answer
}

/// Whether the search's own tree answers `test` for every element but those in `undecided`.
pub(crate) fn is_answered(
    search: Search,
    test: &Expr,
    rules: DriverRules,
    undecided: &[ElementId],
) -> bool {
    let mut evaluator = search.evaluator(rules);
    evaluator.could_pass(test).into_iter().all(|id| {
        let truth = evaluator.truth(test, Context::alone(Node::element(id)));
        truth.known().is_ok() || undecided.binary_search(&id).is_ok()
    })
}

impl<'a> Evaluator<'a> {
    /// `truth`, or the stored answer where the dump itself can no longer give one.
    pub(super) fn or_stored(&mut self, truth: Truth, expr: &Expr, node: Node) -> Truth {
        if truth.known().is_ok() || !self.has_attributes(node) {
            return truth;
        }
        match self.stored_answer(expr) {
            Some(answer) if answer.undecided.binary_search(&node.at).is_err() => {
                answer.passed.binary_search(&node.at).is_ok().into()
            }
            _ => truth,
        }
    }

    pub(super) fn stored_answer(&mut self, expr: &Expr) -> Option<&'a StoredAnswer> {
        self.questions?;
        if let Some(&known) = self.answers.get(&address(expr)) {
            return known;
        }
        // A dump that an earlier release redacted has only the answer for the untrimmed value.
        let questions = [question(expr, self.rules), expr.question()];
        let answer = questions.iter().flatten().find_map(|question| self.answer_to(question));
        self.answers.insert(address(expr), answer);
        answer
    }

    pub(super) fn answer_to(&self, question: &Question) -> Option<&'a StoredAnswer> {
        let answers = &self.tree.coverage().answers;
        let keys = self.questions?.keys_of(question).iter();
        let places = keys.filter_map(|key| answers.binary_search_by_key(key, |one| one.key).ok());
        places.map(|place| &answers[place]).min_by_key(|answer| answer.undecided.len())
    }
}
