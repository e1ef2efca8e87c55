//! Answers to text tests: worked out before a dump is redacted, and looked up afterwards.

use super::Search;
use super::evaluator::{Evaluator, address};
use super::expressions::Context;
use super::node::{Kind, Node};
use super::truth::Truth;
use crate::dump::tree::StoredAnswer;
use crate::privacy::Question;
use crate::selector::query::{Expr, Habits, Query, Test};

/// Each test in `query` that redaction could leave unanswered.
pub(crate) fn questions_of(query: &Query) -> Vec<(Question, &Expr)> {
    let mut questions = Vec::new();
    let other_reading = query.other_reading.iter().map(|reading| &reading.expr);
    for whole in std::iter::once(&query.expr).chain(other_reading) {
        whole.walk(&mut |expr| {
            let is_volatile =
                matches!(expr, Expr::Test(Test::Property(test)) if test.property().is_volatile());
            questions
                .extend(expr.question().filter(|_| !is_volatile).map(|question| (question, expr)));
        });
    }
    questions
}

/// How each element answers `test`, which came from [`questions_of`].
pub(crate) fn answer_of(search: Search, test: &Expr, habits: Habits) -> StoredAnswer {
    let mut evaluator = Evaluator::new(search, habits);
    let mut answer = StoredAnswer::default();
    let narrowed = evaluator.could_pass(test);
    for id in narrowed {
        let truth = evaluator.truth(test, Context::alone(Node::element(id)));
        match (truth, evaluator.spend(0)) {
            (Truth::Yes, true) => answer.passed.push(id),
            (Truth::No, true) => {}
            _ => answer.undecided.push(id),
        }
    }
    answer
}

/// Whether the search's own tree answers `test` for every element that `answer` decides.
pub(crate) fn is_answered(
    search: Search,
    test: &Expr,
    habits: Habits,
    answer: &StoredAnswer,
) -> bool {
    let mut evaluator = Evaluator::new(search, habits);
    let narrowed = evaluator.could_pass(test);
    let mut is_lost = |id| {
        let truth = evaluator.truth(test, Context::alone(Node::element(id)));
        truth.known().is_err() && answer.undecided.binary_search(&id).is_err()
    };
    !narrowed.into_iter().any(&mut is_lost)
}

impl<'a> Evaluator<'a> {
    /// `truth`, or the stored answer where the dump itself can no longer give one.
    pub(super) fn or_stored(&mut self, truth: Truth, expr: &Expr, node: Node) -> Truth {
        if truth.known().is_ok() || node.kind() != Kind::Element {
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
        let (questions, answers) = (self.questions?, &self.tree.coverage().answers);
        *self.answers.entry(address(expr)).or_insert_with(|| {
            let key = questions.key_of(&expr.question()?)?;
            answers.iter().find(|answer| answer.key == key)
        })
    }
}
