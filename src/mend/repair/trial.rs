//! Tries the proposed edits on every screen, and keeps the smallest that passes all checks.

use foldhash::HashSet;

use super::breakage::{Breakage, Doubt};
use super::criteria;
use super::model::{Edit, Proposal, Upgrade};
use super::splices::Splicer;
use super::written::Written;
use crate::check::status_of;
use crate::dump::tree::ElementId;
use crate::report::Status;
use crate::selector::catalog::Selector;
use crate::selector::dialect::Editor;
use crate::selector::eval::{Search, Selection};
use crate::selector::query::{Expr, Match, PropertyTest, Query, Step};
use crate::strings::shape::Shape;

/// What an edit must find on one new screen.
pub(super) enum Expected<'a> {
    Exactly(&'a [ElementId]),
    AtLeast(&'a [ElementId]),
    /// What the selector finds there as it is.
    Kept(&'a Selection),
    /// It may find one element or none, on a screen where it did not hold.
    NoWorseThan(Status),
}

/// One new screen on which an edit is tried.
pub(super) struct Case<'a> {
    pub screen: usize,
    pub search: Search<'a>,
    pub expected: Expected<'a>,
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
            if !self.meets(&edit.query, &cases[0]) {
                continue;
            }
            doubt = if !cases[1..].iter().all(|case| self.meets(&edit.query, case)) {
                Doubt::OtherScreens
            } else if edit.is_rerouted && self.selector.has_unknown_scope {
                Doubt::UnknownStart
            } else if cases.iter().any(|case| self.finds_others_on_old(&edit.query, case.screen)) {
                Doubt::Traded
            } else {
                return Ok(edit);
            };
        }
        Err(doubt)
    }

    pub(super) fn smallest_edit(
        &self,
        from: ElementId,
        to: ElementId,
        case: &Case,
    ) -> Option<Edit> {
        self.edits(from, to, std::slice::from_ref(case)).find(|edit| self.meets(&edit.query, case))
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
        proposals.into_iter().filter_map(move |Proposal { written, is_rerouted, .. }| {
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
    fn finds_others_on_old(&self, query: &Query, screen: usize) -> bool {
        if !self.upgrade.is_paired(screen) {
            return false;
        }
        let old = self.upgrade.old;
        let was = old.outcome(screen, self.index);
        let selection = old.search(screen, self.index).select(query);
        was.status.holds()
            && status_of(&selection, self.selector.expect) == Status::Matched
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
