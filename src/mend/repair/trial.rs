//! Tries the proposed edits on every screen, and keeps the smallest that passes all checks.

use foldhash::HashSet;

use super::breakage::{Breakage, Doubt};
use super::criteria;
use super::model::{Edit, Proposal, Upgrade};
use super::splices::Splicer;
use super::written::Written;
use crate::check::{Outcome, status_of};
use crate::dump::tree::ElementId;
use crate::privacy::Shape;
use crate::report::Status;
use crate::selector::catalog::Selector;
use crate::selector::dialect::Editor;
use crate::selector::eval::{Search, Selection};
use crate::selector::query::{Expr, Match, PropertyTest, Query, Step};

/// What an edit must find on one new screen.
pub(super) enum Expected<'a> {
    Exactly(Vec<ElementId>),
    AtLeast(&'a [ElementId]),
    /// What the selector finds there as it is.
    Kept(&'a Selection),
    /// It may find one element or none, on a screen where it did not hold.
    NoWorseThan(Status),
}

/// One new screen on which an edit is tried.
pub(super) struct Case<'a> {
    pub search: Search<'a>,
    pub expected: Expected<'a>,
    /// The search on the same screen of the old build, and what the selector found there.
    pub before: Option<(Search<'a>, &'a Outcome)>,
}

pub(super) struct Trial<'a> {
    upgrade: &'a Upgrade<'a>,
    index: usize,
    selector: &'a Selector,
    written: Written,
    breakage: &'a Breakage,
}

impl<'a> Trial<'a> {
    pub(super) fn new(upgrade: &'a Upgrade, index: usize, breakage: &'a Breakage) -> Option<Self> {
        let selector = &upgrade.new.catalog.selectors[index];
        let written = Written::read(upgrade.document, index, selector)?;
        Some(Self { upgrade, index, selector, written, breakage })
    }

    /// The first case is the breakage's screen.
    pub(super) fn sure_edit(&self, cases: &[Case]) -> Result<Edit, Doubt> {
        let pairing = &self.upgrade.pairings[self.breakage.screen];
        let (from, to) = self.breakage.first_survivor(pairing).ok_or(Doubt::Removed)?;
        let mut doubt = if self.written.has_variable() { Doubt::Variable } else { Doubt::NoEdit };
        for edit in self.edits(from, to, cases) {
            doubt = match cases.iter().position(|case| !self.meets(&edit.query, case)) {
                Some(0) => doubt,
                Some(_) => Doubt::OtherScreens,
                None if edit.is_rerouted && self.selector.has_unknown_scope => Doubt::UnknownStart,
                None if cases.iter().any(|case| self.is_traded(&edit.query, case)) => Doubt::Traded,
                None => return Ok(edit),
            };
        }
        Err(doubt)
    }

    pub(super) fn smallest_edit(
        &self,
        from: ElementId,
        to: ElementId,
        cases: &[Case],
    ) -> Option<Edit> {
        self.edits(from, to, cases)
            .find(|edit| cases.iter().all(|case| self.meets(&edit.query, case)))
    }

    /// The proposals that parse and test only stable values, the smallest first.
    fn edits(&self, from: ElementId, to: ElementId, cases: &[Case]) -> impl Iterator<Item = Edit> {
        let Upgrade { old, new, pairings, gate, variables, .. } = *self.upgrade;
        let Breakage { screen, is_single, .. } = *self.breakage;
        let selector = self.selector;
        let target = new.screens[screen].tree.get(to);
        let proposals = match &self.written {
            Written::Criteria(values) => {
                criteria::proposals(values, &selector.query, target, is_single, gate)
            }
            Written::Query { text, .. } => {
                let searches: Vec<Search> = cases.iter().map(|case| case.search).collect();
                let editor = Editor { source: text, printer: selector.printer() };
                let old = old.search(screen, self.index);
                let pairing = &pairings[screen];
                Splicer { selector, editor, old, from, pairing, target, is_single, gate }
                    .proposals(&searches)
            }
        };
        proposals.into_iter().filter_map(move |Proposal { written, is_rerouted }| {
            let query = written.parse(selector, variables)?;
            let adds_quirk =
                query.quirks.iter().any(|quirk| !selector.query.quirks.contains(quirk));
            if adds_quirk || !is_anchored(&query) {
                return None;
            }
            Some(Edit { written, query, is_rerouted })
        })
    }

    fn meets(&self, query: &Query, case: &Case) -> bool {
        let selection = case.search.select(query);
        let found = selection.certain();
        let count = found.len();
        let is_certain = selection.count_range() == (count, count) && selection.fork.is_none();
        match &case.expected {
            Expected::Exactly(wanted) => {
                is_certain && count == wanted.len() && includes(found, wanted)
            }
            Expected::AtLeast(wanted) => includes(found, wanted),
            Expected::Kept(kept) => is_certain && found == kept.certain(),
            Expected::NoWorseThan(now) => {
                let status = status_of(&selection, self.selector.expect);
                status.holds() || status == Status::Unmatched || status == *now
            }
        }
    }

    /// Whether it would hold on the old dump too, but for other elements.
    fn is_traded(&self, query: &Query, case: &Case) -> bool {
        let Some((search, was)) = case.before else { return false };
        if !was.status.holds() {
            return false;
        }
        let selection = search.select(query);
        status_of(&selection, self.selector.expect) == Status::Matched
            && !includes(was.selection.certain(), selection.certain())
    }
}

fn includes(all: &[ElementId], some: &[ElementId]) -> bool {
    let all: HashSet<&ElementId> = all.iter().collect();
    some.iter().all(|id| all.contains(id))
}

/// It tests some value, and none that a toolkit makes up. Text that the user wrote may stay.
fn is_anchored(query: &Query) -> bool {
    let tests_a_value = query.property_tests().next().is_some()
        || query.expr.parts().any(|expr| matches!(expr, Expr::Asked(..)))
        || query.steps().any(Step::has_best_match);
    tests_a_value && query.property_tests().all(is_stable)
}

fn is_stable(test: &PropertyTest) -> bool {
    let shape = test.literal.identifier().map(|id| id.shape());
    let is_made_up = matches!(shape, Some(Shape::Generated(_) | Shape::BuildSpecific(_)))
        && !matches!(test.how, Match::Regex(_));
    !is_made_up && !test.property().is_volatile()
}
