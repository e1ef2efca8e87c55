//! Runs a failing query again, with a change to the step at which it finds nothing.

use crate::dump::tree::{ControlType, ElementId};
use crate::selector::eval::Search;
use crate::selector::query::{
    Axis, Bound, Condition, DriverRules, Expr, Filter, Origin, Path, PositionRange, Step, Test,
};

#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub search: Search<'a>,
    pub rules: DriverRules,
    pub path: &'a Path,
    /// The index of the failing step.
    pub at: usize,
}

impl<'a> Probe<'a> {
    pub(super) fn step(&self) -> &'a Step {
        &self.path.steps[self.at]
    }

    /// The failing step, less the conditions that count positions.
    pub(super) fn own_tests(&self) -> Step {
        self.step().with_conditions(self.step().split_conditions().0.to_vec())
    }

    /// The first `most` elements that `step` finds in place of the failing one.
    pub(super) fn finds(&self, mut step: Step, most: usize) -> Vec<ElementId> {
        if step.split_conditions().1.is_empty() {
            // A range lets the evaluator stop early, and `//X` would count it per parent.
            if step.axis == Axis::ChildAtAnyDepth {
                step.axis = Axis::Descendant;
            }
            let range = PositionRange { first: Bound::FromStart(1), last: Bound::FromStart(most) };
            step.conditions.push(Condition { filter: Filter::Range(range), span: 0..0 });
        }
        let mut found = self.run([&self.path.steps[..self.at], &[step]].concat());
        found.truncate(most);
        found
    }

    /// Whether the rest of the query finds something from `id`, which `step` reaches.
    pub(super) fn leads_on(&self, step: &Step, id: ElementId) -> bool {
        if self.at + 1 == self.path.steps.len() {
            return true;
        }
        let mut steps = self.path.steps.clone();
        steps[self.at] = step.clone();
        steps[self.at].require(Test::OneOf(vec![id]), 0..0);
        !self.run(steps).is_empty()
    }

    pub(super) fn run(&self, steps: Vec<Step>) -> Vec<ElementId> {
        self.search.run(&Expr::path(self.path.origin.clone(), steps), self.rules).certain().to_vec()
    }

    /// Whether the failing step tests the desktop's children.
    pub(super) fn is_top_level(&self) -> bool {
        self.at == 0
            && self.step().axis == Axis::Child
            && matches!(self.path.origin, Origin::Desktop)
    }

    /// Whether `id`, which lies deeper than the failing step searches, is a window that it was meant for.
    pub(super) fn is_owned_window(&self, id: ElementId) -> bool {
        self.is_top_level() && self.search.tree.get(id).control_type() == ControlType::Window
    }

    /// Every element that passes a step's own tests, wherever it lies.
    pub(super) fn anywhere(&self, step: &Step) -> Vec<ElementId> {
        let search = Search { scope: None, ..self.search };
        search.run(&step.anywhere(), self.rules.unframed()).certain().to_vec()
    }
}
