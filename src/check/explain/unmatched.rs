//! Where a query runs out of elements.

use std::cmp::Reverse;

use super::Explainer;
use super::near_misses::{Finder, MOST, Miss, NearMiss};
use super::probe::Probe;
use crate::dump::tree::ElementId;
use crate::report::Status;
use crate::selector::eval::{Search, Start};
use crate::selector::query::{Axis, Expr, Filter, Origin, Path, Query, Span, Step};

#[derive(Default)]
pub(crate) struct Shortfall {
    /// Each step up to the first that leaves nothing, with how many it leaves.
    pub steps: Vec<(Span, usize)>,
    /// The condition, or the bare step, at which the count drops to zero.
    pub culprit: Option<Span>,
    pub near_misses: Vec<NearMiss>,
    pub hint: Option<Hint>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hint {
    /// The query starts at the desktop, and the session at a window.
    StartsAtDesktop,
    /// `//X[n]` was written for `(//X)[n]`.
    CountsPerParent,
    /// The position asked for lies past this many candidates.
    TooFewToPick(usize),
    NoNameIsClose,
}

impl Shortfall {
    /// Smaller for a screen on which the selector comes closer.
    pub(super) fn vagueness(&self) -> (bool, Option<Miss>, Reverse<usize>) {
        let likeliest = self.near_misses.first().map(|near| near.miss);
        (likeliest.is_none() && self.hint.is_none(), likeliest, Reverse(self.steps.len()))
    }
}

impl Explainer<'_> {
    pub(super) fn shortfall(&self, screen: usize, index: usize) -> Shortfall {
        let (selector, search) =
            (&self.check.catalog.selectors[index], self.check.search(screen, index));
        let (mut shortfall, misses) =
            self.trace(screen, search, &selector.query, &selector.query.expr);
        let finds_nothing = self.check.outcome(screen, index).selection.certain().is_empty();
        if finds_nothing
            && starts_at_desktop(
                search,
                &selector.query,
                shortfall.steps.len() == 1 || misses.is_empty(),
            )
        {
            shortfall.hint = Some(Hint::StartsAtDesktop);
            return shortfall;
        }
        let at_evidence = search.tree.at_path(&selector.evidence.uia_path);
        let at_evidence =
            at_evidence.filter(|&e| finds_nothing && !self.lookalikes[screen].is_claimed(e));
        let here = misses.into_iter().chain(at_evidence.map(|e| (e.id(), Miss::AtEvidence)));
        let here = here.map(|(element, miss)| NearMiss { screen, element, miss });
        for near in self.on_another_screen(index).into_iter().chain(here) {
            let is_same =
                |other: &NearMiss| (other.screen, other.element) == (near.screen, near.element);
            if shortfall.near_misses.len() < MOST && !shortfall.near_misses.iter().any(is_same) {
                shortfall.near_misses.push(near);
            }
        }
        shortfall
    }

    /// Only among the screens that `screens` leaves out: holding on some of its own says nothing.
    fn on_another_screen(&self, index: usize) -> Option<NearMiss> {
        let tried = &self.check.verdicts[index].tried;
        let holds_on =
            |screen: &usize| self.check.outcome(*screen, index).status == Status::Matched;
        let screen =
            (0..self.check.screens.len()).find(holds_on).filter(|_| !tried.iter().any(holds_on))?;
        let element = *self.check.outcome(screen, index).selection.certain().first()?;
        Some(NearMiss { screen, element, miss: Miss::OtherScreen })
    }

    fn trace(
        &self,
        screen: usize,
        search: Search,
        query: &Query,
        expr: &Expr,
    ) -> (Shortfall, Vec<(ElementId, Miss)>) {
        let Expr::Path(path) = expr else {
            let first = expr.operands().first();
            return first.map(|first| self.trace(screen, search, query, first)).unwrap_or_default();
        };
        let survivors = search.run(expr, query.rules).survivors;
        let counts = survivors.iter().skip(1).copied();
        let mut steps: Vec<(Span, usize)> =
            path.steps.iter().map(|step| step.span.clone()).zip(counts).collect();
        if let (Origin::Group(inner, conditions), Some(0)) = (&path.origin, survivors.first()) {
            let (mut shortfall, misses) = self.trace(screen, search, query, inner);
            let count = search.run(inner, query.rules).certain().len();
            if let Some(last) = conditions.last().filter(|_| count > 0) {
                shortfall.culprit = Some(last.span.clone());
                shortfall.hint = last.is_positional().then_some(Hint::TooFewToPick(count));
            }
            return (shortfall, misses);
        }
        let Some(at) = steps.iter().position(|&(_, count)| count == 0) else {
            return (Shortfall { steps, ..Shortfall::default() }, Vec::new());
        };
        steps.truncate(at + 1);
        let probe = Probe { search, rules: query.rules, path, at };
        let step = probe.step();
        let fails_by = |count: &usize| {
            probe.finds(step.with_conditions(step.conditions[..*count].to_vec()), 1).is_empty()
        };
        let needed = (0..step.conditions.len()).find(fails_by).unwrap_or(step.conditions.len());
        let culprit = needed.checked_sub(1).map(|index| &step.conditions[index]);
        let span = culprit.map_or(&step.span, |condition| &condition.span).clone();
        let (hint, misses) = match culprit.map(|condition| &condition.filter) {
            Some(Filter::BestMatch(_)) => (Some(Hint::NoNameIsClose), Vec::new()),
            Some(Filter::Range(_) | Filter::Positional(_)) => wrong_position(probe),
            _ => (None, Finder::find(probe, &self.lookalikes[screen])),
        };
        (Shortfall { steps, culprit: Some(span), near_misses: Vec::new(), hint }, misses)
    }
}

fn wrong_position(probe: Probe) -> (Option<Hint>, Vec<(ElementId, Miss)>) {
    let candidates = probe.finds(probe.own_tests(), usize::MAX);
    let overall = Step { axis: Axis::Descendant, ..probe.step().clone() };
    let counted_overall = match probe.step().axis {
        Axis::ChildAtAnyDepth => probe.finds(overall, 1),
        _ => Vec::new(),
    };
    let (hint, shown) = match counted_overall.is_empty() {
        true => (
            Hint::TooFewToPick(candidates.len()),
            &candidates[candidates.len().saturating_sub(1)..],
        ),
        false => (Hint::CountsPerParent, &counted_overall[..]),
    };
    (Some(hint), shown.iter().map(|&id| (id, Miss::OtherPosition)).collect())
}

/// A path of bare types can hold from the desktop by chance, so that counts only if `is_likely`.
fn starts_at_desktop(search: Search, query: &Query, is_likely: bool) -> bool {
    let is_one_window = search.tree.desktop().is_assumed_desktop();
    if !is_one_window || search.start == Start::Desktop || search.scope.is_some() {
        return false;
    }
    let Some(Path { steps, .. }) = query.main_path() else { return false };
    let names_it = steps.first().is_some_and(Step::names_the_desktop);
    let holds_from_it = || {
        !Search { start: Start::Desktop, ..search }
            .run(&query.expr, query.rules)
            .certain()
            .is_empty()
    };
    names_it || (is_likely && holds_from_it())
}
