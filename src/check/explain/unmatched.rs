//! Where a query runs out of elements.

use std::cmp::Reverse;

use super::Explainer;
use super::miss::{Miss, NearMiss};
use super::near_misses::{Finder, MOST, has_identifying_test};
use super::probe::Probe;
use crate::dump::tree::{ElementId, Flag};
use crate::report::Status;
use crate::selector::eval::{Search, Start};
use crate::selector::query::{Axis, Expr, Filter, NodeTest, Origin, Path, Query, Span, Step, Test};

#[derive(Default)]
pub(crate) struct Shortfall {
    /// Each step up to the first that leaves nothing, with how many it leaves.
    pub steps: Vec<(Span, usize)>,
    /// The part at which the count drops to zero.
    pub culprit: Option<Span>,
    /// The part that the likeliest near miss fails, where that is another.
    pub difference: Option<Span>,
    /// How many elements it does find.
    pub found: usize,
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
    /// The step names a control type that UI Automation does not have.
    UnknownType,
}

/// How far a selector is from holding on a screen. The closest sorts first, and on a tie the one
/// that gets through more steps.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Distance {
    FindsSome { found: Reverse<usize> },
    StartsAtDesktop,
    NearMiss { likeliest: Miss, steps: Reverse<usize> },
    LacksPosition { steps: Reverse<usize>, candidates: Reverse<usize> },
    Unexplained { steps: Reverse<usize>, near_misses: Reverse<usize> },
    Unknown,
}

impl Shortfall {
    pub(super) fn distance(&self) -> Distance {
        let steps = Reverse(self.steps.len());
        match (self.hint, self.near_misses.first()) {
            _ if self.found > 0 => Distance::FindsSome { found: Reverse(self.found) },
            (Some(Hint::StartsAtDesktop), _) => Distance::StartsAtDesktop,
            (_, Some(near)) if near.miss.explains() && near.miss != Miss::OtherPosition => {
                Distance::NearMiss { likeliest: near.miss, steps }
            }
            (Some(Hint::CountsPerParent), _) => {
                Distance::LacksPosition { steps, candidates: Reverse(usize::MAX) }
            }
            (Some(Hint::TooFewToPick(count)), _) => {
                Distance::LacksPosition { steps, candidates: Reverse(count) }
            }
            _ => Distance::Unexplained { steps, near_misses: Reverse(self.near_misses.len()) },
        }
    }
}

impl Explainer<'_> {
    pub(super) fn shortfall(&self, screen: usize, index: usize) -> Shortfall {
        let selector = &self.check.catalog.selectors[index];
        if selector.query.throws() {
            return Shortfall::default();
        }
        let search = self.check.search(screen, index);
        let (mut shortfall, mut misses) =
            self.trace(screen, search, &selector.query, &selector.query.expr);
        shortfall.found = self.check.outcome(screen, index).match_count();
        if shortfall.found == 0 {
            let is_likely = shortfall.steps.len() == 1 || misses.is_empty();
            if starts_at_desktop(search, &selector.query, is_likely) {
                shortfall.hint = Some(Hint::StartsAtDesktop);
                shortfall.difference = None;
                return shortfall;
            }
            if let Some(element) = search.tree.at_path(&selector.evidence.uia_path)
                && !self.lookalikes[screen].is_claimed(element)
            {
                misses.push((element.id(), Miss::AtEvidence));
            }
        }
        let listed = &mut shortfall.near_misses;
        listed.extend(self.on_another_screen(index));
        for (element, miss) in misses {
            let is_listed =
                listed.iter().any(|near| near.screen == screen && near.element == element);
            if listed.len() < MOST && !is_listed {
                listed.push(NearMiss { screen, element, miss });
            }
        }
        shortfall
    }

    /// Only among the screens that `screens` leaves out: holding on some of its own says nothing.
    fn on_another_screen(&self, index: usize) -> Option<NearMiss> {
        if self.check.found(index).any(|(_, outcome)| outcome.status == Status::Matched) {
            return None;
        }
        let mut found = self.check.found_anywhere(index);
        let (screen, outcome) = found.find(|(_, outcome)| outcome.status == Status::Matched)?;
        let element = *outcome.selection.certain().first()?;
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
            if count > 0
                && let Some(last) = conditions.last()
            {
                shortfall.culprit = Some(last.span.clone());
                shortfall.difference = None;
                shortfall.hint =
                    if last.is_positional() { Some(Hint::TooFewToPick(count)) } else { None };
            }
            return (shortfall, misses);
        }
        let Some(at) = steps.iter().position(|&(_, count)| count == 0) else {
            return (Shortfall { steps, ..Shortfall::default() }, Vec::new());
        };
        steps.truncate(at + 1);
        let probe = Probe { search, rules: query.rules, path, at };
        let step = probe.step();
        let fatal_count = (0..step.conditions.len()).find(|&count| {
            probe.finds(step.with_conditions(step.conditions[..count].to_vec()), 1).is_empty()
        });
        let needed = fatal_count.unwrap_or(step.conditions.len());
        let culprit = needed.checked_sub(1).map(|index| &step.conditions[index]);
        let (mut hint, misses) = match culprit.map(|condition| &condition.filter) {
            Some(Filter::BestMatch(_)) => no_close_name(probe),
            Some(Filter::Range(_) | Filter::Positional(_)) => wrong_position(probe),
            _ => (None, Finder::find(probe, &self.lookalikes[screen])),
        };
        let mut span = culprit.map_or(&step.span, |condition| &condition.span).clone();
        let mut difference = None;
        match misses.first() {
            Some((_, miss)) if miss.explains() => {
                difference = miss.failed_part(step).filter(|part| *part != span);
            }
            _ if names_unknown_type(step) && culprit.is_none() => {
                hint = Some(Hint::UnknownType);
                span = step.test_span.clone();
            }
            _ => {}
        }
        (Shortfall { steps, culprit: Some(span), difference, hint, ..Shortfall::default() }, misses)
    }
}

fn names_unknown_type(step: &Step) -> bool {
    matches!(step.test, NodeTest::Unknown(_)) && step.axis != Axis::Attribute
}

fn no_close_name(probe: Probe) -> (Option<Hint>, Vec<(ElementId, Miss)>) {
    if probe.step().axis == Axis::Child {
        let deeper = Step { axis: Axis::Descendant, ..probe.step().clone() };
        if let [only] = probe.finds(deeper, 2)[..]
            && probe.is_owned_window(only)
        {
            return (None, vec![(only, Miss::OwnedWindow)]);
        }
    }
    let mut even_hidden = probe.step().clone();
    even_hidden
        .conditions
        .retain(|condition| !matches!(condition.test(), Some(Test::PresumedVisible)));
    if let [only] = probe.finds(even_hidden, 2)[..]
        && probe.search.tree.get(only).flag(Flag::IsOffscreen) == Some(true)
    {
        return (None, vec![(only, Miss::Flag(Flag::IsOffscreen))]);
    }
    (Some(Hint::NoNameIsClose), Vec::new())
}

fn wrong_position(probe: Probe) -> (Option<Hint>, Vec<(ElementId, Miss)>) {
    if probe.step().axis == Axis::ChildAtAnyDepth {
        let counted_overall = Step { axis: Axis::Descendant, ..probe.step().clone() };
        if let [meant] = probe.finds(counted_overall, 1)[..] {
            return (Some(Hint::CountsPerParent), vec![(meant, Miss::OtherPosition)]);
        }
    }
    let candidates = probe.finds(probe.own_tests(), usize::MAX);
    let last = candidates.last().map(|&id| (id, Miss::OtherPosition));
    (Some(Hint::TooFewToPick(candidates.len())), Vec::from_iter(last))
}

/// A path of bare types can hold from the desktop by chance, so that counts only if `is_likely`.
fn starts_at_desktop(search: Search, query: &Query, is_likely: bool) -> bool {
    let is_one_window = search.tree.desktop().is_assumed_desktop();
    if !is_one_window || search.start == Start::Desktop || search.scope.is_some() {
        return false;
    }
    let Some(Path { steps, .. }) = query.main_path() else { return false };
    let Some(first) = steps.first() else { return false };
    if first.names_the_desktop() {
        return true;
    }
    // Any search of descendants finds the window from the desktop, and so does one for any window.
    let is_of_children =
        first.axis == Axis::Child || first.depth.is_some_and(|depth| depth.most == 1);
    let names_one_window = is_of_children && (steps.len() > 1 || has_identifying_test(first));
    let from_desktop = Search { start: Start::Desktop, ..search };
    is_likely
        && names_one_window
        && !from_desktop.run(&query.expr, query.rules).certain().is_empty()
}
