//! Narrows a search to the elements that an index cannot rule out. They still face the full test.

use std::borrow::Cow;
use std::ops::Range;

use super::evaluator::Evaluator;
use crate::dump::tree::{ControlType, ElementId, Property};
use crate::selector::query::{Condition, Expr, Match, NodeTest, PropertyTest, Step, Subject, Test};

/// So few candidates that looking for a better index would cost more than testing them.
const FEW: usize = 8;

/// Sorted lists, whose union holds every element that could pass.
type Lists<'a> = Vec<&'a [ElementId]>;

impl<'a> Evaluator<'a> {
    /// The elements in `range` that could pass `step`; `None` unless fewer than `to_beat`.
    pub(super) fn candidates(
        &mut self,
        step: &'a Step,
        range: &Range<u32>,
        to_beat: usize,
    ) -> Option<Cow<'a, [ElementId]>> {
        let mut best = Best { range, lists: None, count: to_beat };
        let tests = step.split_conditions().0.iter().filter_map(Condition::expr);
        // Cheap look-ups come first, so that a costly substring search has more to beat.
        for expr in tests.clone() {
            best.consider(|_| self.lists(expr, 0));
        }
        if let NodeTest::Type(control_type) = step.test {
            best.consider(|_| Some(self.of_type(control_type)));
        }
        for expr in tests {
            best.consider(|count| self.lists(expr, count));
        }
        best.union()
    }

    pub(super) fn could_pass(&mut self, test: &'a Expr) -> Vec<ElementId> {
        let range = &self.tree.root().subtree();
        let mut best = Best { range, lists: None, count: range.len() };
        best.consider(|count| self.lists(test, count));
        best.union().map_or_else(|| range.clone().map(ElementId).collect(), Cow::into_owned)
    }

    /// A substring search is made only if it costs less than testing `to_beat` elements.
    fn lists(&mut self, expr: &'a Expr, to_beat: usize) -> Option<Lists<'a>> {
        if let Some(answer) = self.stored_answer(expr) {
            return Some(vec![&answer.passed, &answer.undecided]);
        }
        match expr {
            Expr::Test(Test::Property(test)) => self.with_value(test, to_beat),
            Expr::Test(Test::Type(control_type)) => Some(self.of_type(*control_type)),
            Expr::Test(Test::OneOf(ids)) => Some(vec![ids]),
            Expr::Test(Test::Constant(false)) => Some(Vec::new()),
            Expr::And(operands) => operands.iter().find_map(|operand| self.lists(operand, to_beat)),
            Expr::Or(operands) => {
                let each: Option<Vec<Lists>> =
                    operands.iter().map(|e| self.lists(e, to_beat)).collect();
                Some(each?.concat())
            }
            _ => None,
        }
    }

    fn with_value(&self, test: &PropertyTest, to_beat: usize) -> Option<Lists<'a>> {
        let tree = self.tree;
        let property = test.property();
        let value = test.literal.text();
        let mut lists = match test.how {
            _ if property.is_volatile() => return None,
            Match::Equals => vec![tree.with_value(property, &value)],
            Match::Contains | Match::StartsWith => tree.with_part(property, &value, to_beat)?,
            _ => return None,
        };
        match test.how {
            Match::Equals => lists.extend(tree.with_unknown_like(property, &value)),
            _ => lists.push(tree.with_unknown(property)),
        }
        // The title of an Edit or a Document is not its Name, so the index cannot rule them out.
        let is_title = test.subject == Subject::Title;
        if property == Property::Name && is_title != tree.coverage().names_are_titles {
            lists.push(tree.with_control_type(ControlType::Edit));
            lists.push(tree.with_control_type(ControlType::Document));
        }
        Some(lists)
    }

    fn of_type(&self, wanted: ControlType) -> Lists<'a> {
        let tree = self.tree;
        let mut lists =
            vec![tree.with_control_type(wanted), tree.with_control_type(ControlType::Unrecorded)];
        match wanted {
            ControlType::Custom => lists.push(tree.with_control_type(ControlType::Other)),
            ControlType::Menu | ControlType::MenuBar => {
                lists.push(tree.with_control_type(ControlType::MenuOrMenuBar))
            }
            _ => {}
        }
        lists
    }
}

/// The shortest lists of candidates found so far.
struct Best<'r, 'a> {
    range: &'r Range<u32>,
    lists: Option<Lists<'a>>,
    count: usize,
}

impl<'a> Best<'_, 'a> {
    fn consider(&mut self, plan: impl FnOnce(usize) -> Option<Lists<'a>>) {
        if self.count <= FEW {
            return;
        }
        let Some(mut lists) = plan(self.count) else { return };
        for list in &mut lists {
            let start = list.partition_point(|id| id.0 < self.range.start);
            let end = list.partition_point(|id| id.0 < self.range.end);
            *list = &list[start..end];
        }
        let count = lists.iter().map(|list| list.len()).sum();
        if count < self.count {
            self.lists = Some(lists);
            self.count = count;
        }
    }

    fn union(self) -> Option<Cow<'a, [ElementId]>> {
        let mut lists = self.lists?;
        lists.retain(|list| !list.is_empty());
        if let [only] = lists.as_slice() {
            return Some(Cow::Borrowed(only));
        }
        let mut merged = lists.concat();
        merged.sort();
        merged.dedup();
        Some(Cow::Owned(merged))
    }
}
