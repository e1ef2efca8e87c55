//! The looser search that the winapp CLI makes where no element has the id.

use super::evaluator::Evaluator;
use super::expressions::Context;
use super::node::{Hit, Node, in_doubt, normalize};
use super::truth::Reason;
use crate::selector::query::{Expr, Fallback};

/// What a fallback's matches have of what was asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FallbackUse {
    /// One of them has it as its whole Name, or may have.
    Whole,
    Part,
}

impl<'a> Evaluator<'a> {
    /// `exact` is what the step itself found.
    pub(super) fn or_fall_back(
        &mut self,
        exact: Vec<Hit>,
        from: Node,
        fallback: &'a Fallback,
    ) -> Vec<Hit> {
        if exact.iter().any(|hit| hit.doubt.is_none()) {
            return exact;
        }
        let loose = self.step_from(from, &fallback.step);
        let mut hits = match self.preferred(&loose, fallback) {
            Ok(Some(only)) => vec![only],
            Ok(None) => loose,
            Err(reason) => in_doubt(&loose, reason),
        };
        if !hits.is_empty() {
            let is_whole = !self.passing_test(&hits, &fallback.is_whole).is_empty();
            // One step that matches by a part makes the whole search do so.
            if !is_whole {
                self.fallback_use = Some(FallbackUse::Part);
            }
            self.fallback_use.get_or_insert(FallbackUse::Whole);
        }
        // If an element does have the id, the driver never gets this far.
        if let Some(reason) = exact.iter().find_map(|hit| hit.doubt) {
            hits = in_doubt(&[exact, hits].concat(), reason);
            normalize(&mut hits);
        }
        hits
    }

    /// The one that the driver takes, if `hits` are several and it can choose.
    fn preferred(&mut self, hits: &[Hit], fallback: &'a Fallback) -> Result<Option<Hit>, Reason> {
        if hits.len() < 2 {
            return Ok(None);
        }
        for test in std::iter::once(&fallback.is_whole).chain(&fallback.tie_break) {
            let passing = self.passing_test(hits, test);
            if let Some(reason) = passing.iter().find_map(|hit| hit.doubt) {
                return Err(reason);
            }
            if let [only] = passing[..] {
                return Ok(Some(only));
            }
        }
        Ok(None)
    }

    fn passing_test(&mut self, hits: &[Hit], test: &'a Expr) -> Vec<Hit> {
        let mut passing = Vec::new();
        for &hit in hits {
            if hit.node.is_gap() {
                passing.push(hit);
            } else {
                passing.extend(hit.given(self.truth(test, Context::alone(hit.node))));
            }
        }
        passing
    }
}
