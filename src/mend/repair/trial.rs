//! Runs proposed edits through the gates on every screen, and keeps the smallest that passes.

use foldhash::HashSet;

use super::splices::Splicer;
use super::{Breakage, Doubt, Upgrade, Written, criteria};
use crate::check::{Outcome, status_of};
use crate::dump::tree::ElementId;
use crate::privacy::Shape;
use crate::report::Status;
use crate::selector::catalog::Selector;
use crate::selector::eval::{Search, Selection};
use crate::selector::query::{Expr, Filter, Match, Query};

pub(crate) struct Edit {
    pub written: Written,
    pub query: Query,
    /// Whether it goes through ancestors that the selector did not name.
    pub(super) is_rerouted: bool,
}

/// What an edit must find on one new screen.
pub(super) enum Demand<'a> {
    Exactly(Vec<ElementId>),
    AtLeast(&'a [ElementId]),
    /// What the selector finds there as it is.
    Kept(&'a Selection),
    /// It may find one element or none, on a screen where it did not hold.
    NoWorseThan(Status),
}

pub(super) struct Stage<'a> {
    pub search: Search<'a>,
    pub demand: Demand<'a>,
    /// The same screen of the old build.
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

    /// The first stage is the breakage's screen.
    pub(super) fn sure_edit(&self, stages: &[Stage]) -> Result<Edit, Doubt> {
        let pairing = &self.upgrade.pairings[self.breakage.screen];
        let (from, to) = self.breakage.first_survivor(pairing).ok_or(Doubt::Removed)?;
        let mut doubt = if self.written.has_variable() { Doubt::Variable } else { Doubt::NoEdit };
        for edit in self.edits(from, to, stages) {
            doubt = match stages.iter().position(|stage| !self.meets(&edit.query, stage)) {
                Some(0) => doubt,
                Some(_) => Doubt::OtherScreens,
                None if edit.is_rerouted && self.selector.has_unknown_scope => Doubt::UnknownStart,
                None if stages.iter().any(|stage| self.strays(&edit.query, stage)) => Doubt::Traded,
                None => return Ok(edit),
            };
        }
        Err(doubt)
    }

    pub(super) fn smallest_edit(
        &self,
        from: ElementId,
        to: ElementId,
        stages: &[Stage],
    ) -> Option<Edit> {
        self.edits(from, to, stages)
            .find(|edit| stages.iter().all(|stage| self.meets(&edit.query, stage)))
    }

    /// Those that parse and rest on what lasts, the smallest first.
    fn edits(
        &self,
        from: ElementId,
        to: ElementId,
        stages: &[Stage],
    ) -> impl Iterator<Item = Edit> {
        let Upgrade { old, new, pairings, gate, variables, .. } = *self.upgrade;
        let (selector, Breakage { screen, is_single, .. }) = (self.selector, self.breakage);
        let target = new.screens[*screen].tree.get(to);
        let proposals = match &self.written {
            Written::Criteria(values) => {
                criteria::proposals(values, &selector.query, target, *is_single, gate)
            }
            Written::Query { text, .. } => {
                let searches: Vec<Search> = stages.iter().map(|stage| stage.search).collect();
                let (old, pairing) = (old.search(*screen, self.index), &pairings[*screen]);
                let splicer = Splicer {
                    selector,
                    text,
                    old,
                    pairing,
                    from,
                    target,
                    is_single: *is_single,
                    gate,
                };
                splicer.proposals(&searches)
            }
        };
        proposals.into_iter().filter_map(move |(written, is_rerouted)| {
            let query = written.parse(selector, variables)?;
            let is_no_odder =
                query.quirks.iter().all(|quirk| selector.query.quirks.contains(quirk));
            (is_no_odder && is_anchored(&query)).then_some(Edit { written, query, is_rerouted })
        })
    }

    fn meets(&self, query: &Query, stage: &Stage) -> bool {
        let selection = stage.search.select(query);
        let (found, count) = (selection.certain(), selection.certain().len());
        let is_certain = selection.count_range() == (count, count) && selection.fork.is_none();
        match &stage.demand {
            Demand::Exactly(wanted) => {
                is_certain && count == wanted.len() && includes(found, wanted)
            }
            Demand::AtLeast(wanted) => includes(found, wanted),
            Demand::Kept(kept) => is_certain && found == kept.certain(),
            Demand::NoWorseThan(now) => {
                let status = status_of(&selection, self.selector.expect);
                status.holds() || status == Status::Unmatched || status == *now
            }
        }
    }

    /// Whether it would hold on the old dump too, but for other elements.
    fn strays(&self, query: &Query, stage: &Stage) -> bool {
        stage.before.filter(|(_, was)| was.status.holds()).is_some_and(|(search, was)| {
            let selection = search.select(query);
            status_of(&selection, self.selector.expect) == Status::Matched
                && !includes(was.selection.certain(), selection.certain())
        })
    }
}

fn includes(all: &[ElementId], some: &[ElementId]) -> bool {
    let all: HashSet<&ElementId> = all.iter().collect();
    some.iter().all(|id| all.contains(id))
}

/// It tests some value, and none that a toolkit makes up. Text that the user wrote may stay.
fn is_anchored(query: &Query) -> bool {
    let (mut has_anchor, mut is_stable) = (false, true);
    query.each_property_test(|test| {
        let literal = test.literal.identifier().filter(|_| !matches!(test.how, Match::Regex(_)));
        let is_made_up = literal
            .is_some_and(|id| matches!(id.shape(), Shape::Generated(_) | Shape::BuildSpecific(_)));
        has_anchor = true;
        is_stable &= !is_made_up && !test.property().is_volatile();
    });
    query.expr.walk(&mut |expr| has_anchor |= matches!(expr, Expr::Asked(..)));
    query.each_step(|step| {
        has_anchor |= step.conditions.iter().any(|c| matches!(c.filter, Filter::BestMatch(_)));
    });
    has_anchor && is_stable
}
