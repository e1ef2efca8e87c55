//! Proposes edits to a query. An edit is made of splices, each of which replaces one part of the
//! source. This file decides what to change, and the dialect's [`Editor`] how that is written.

use super::conditions::{is_about_state, passes};
use super::model::Proposal;
use super::written::Written;
use crate::dump::diff::Pairing;
use crate::dump::tree::{ControlType, Element, ElementId, Flag, Property};
use crate::mend::suggest::{Finder, lasting};
use crate::privacy::Gate;
use crate::selector::catalog::Selector;
use crate::selector::dialect::{
    Editor, Reach, Replacement, StepPlan, Strategy, has_variable, unquoted,
};
use crate::selector::eval::{Search, Selection};
use crate::selector::query::{Axis, Condition, Expr, NodeTest, Origin, PropertyTest, Step, Test};

/// What a splice does. The number is its cost, and the cheapest edit that holds is made.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// An id, a class or a control type gets its new value.
    NewValue = 1,
    /// A test that no longer holds is removed, or a step searches deeper.
    Loosen = 2,
    /// A test or a position is replaced by the element's id.
    UseId = 3,
    /// An ancestor's id is put before the last step.
    AddAnchor = 4,
    /// The steps are written anew, as `suggest` would.
    Rewrite = 7,
}

/// A longer query is not edited step by step.
const MOST_STEPS: usize = 64;
/// Every combination of this many splices is tried.
const MOST_SPLICES: usize = 8;
const MOST_ANCHORS: usize = 2;

struct Splice {
    change: Change,
    replacement: Replacement,
}

impl Change {
    fn by(self, replacement: Option<Replacement>) -> Option<Splice> {
        Some(Splice { change: self, replacement: replacement? })
    }
}

/// One element in both builds.
#[derive(Clone, Copy)]
struct Pair<'a> {
    old: Element<'a>,
    new: Element<'a>,
}

pub(super) struct Splicer<'a> {
    pub selector: &'a Selector,
    pub editor: Editor<'a>,
    /// The selector's search on the old dump, and what it found there.
    pub old: Search<'a>,
    pub from: ElementId,
    pub pairing: &'a Pairing,
    pub target: Element<'a>,
    /// A selector of several elements must not be narrowed to those that there are today.
    pub is_single: bool,
    pub gate: &'a Gate,
}

impl<'a> Splicer<'a> {
    /// Cheapest first. `searches` has one search for each new screen, the target's first.
    pub(super) fn proposals(&self, searches: &[Search]) -> Vec<Proposal> {
        let steps = match self.selector.query.main_path() {
            Some(path) if path.steps.len() <= MOST_STEPS => path.steps.as_slice(),
            _ => &[],
        };
        // By step: the element that it found on the way to the old match.
        let found: Vec<_> = (0..steps.len()).map(|last| self.found_by(&steps[..=last])).collect();
        let splices = self.splices(steps, &found);
        let rewrite = Change::Rewrite.by(self.rewrite(steps, &found, searches));

        let mut combinations: Vec<Vec<&Splice>> = vec![Vec::new()];
        for splice in splices.iter().take(MOST_SPLICES).chain(&rewrite) {
            for index in 0..combinations.len() {
                combinations.push([&combinations[index][..], &[splice]].concat());
            }
        }
        // The first is still empty. It becomes the one that renews every value, however many.
        combinations[0].extend(splices.iter().filter(|splice| splice.change == Change::NewValue));
        combinations.retain(|splices| !splices.is_empty());

        let applied = combinations.into_iter().filter_map(|splices| self.apply(splices));
        let mut proposals: Vec<Proposal> = applied.chain(self.by_accessibility_id()).collect();
        proposals.sort_by_key(|proposal| proposal.cost);
        proposals
    }

    /// Every small change that could help, cheapest first. None overwrites a variable.
    fn splices(&self, steps: &[Step], found: &[Option<Pair<'a>>]) -> Vec<Splice> {
        // A search by `name` or the like is only a value, with no steps to edit.
        let has_steps = self.selector.using == Strategy::XPath;
        let mut splices = Vec::new();
        for test in self.selector.query.property_tests() {
            let index = steps.iter().position(|step| step.span.contains(&test.span.start));
            let of_step = index.and_then(|index| found[index]);
            splices.extend(Change::NewValue.by(self.new_value(test, of_step)));
        }
        for (index, step) in steps.iter().enumerate() {
            let Some(Pair { new, .. }) = found[index] else { continue };
            splices.extend(Change::NewValue.by(self.new_type(step, new)));
            if has_steps {
                let previous = if index == 0 { None } else { found[index - 1] };
                splices.extend(Change::Loosen.by(self.search_deeper(step, previous, new)));
                self.change_tests(step, new, index + 1 == steps.len(), &mut splices);
            }
        }
        if has_steps && let Some(last) = steps.last() {
            let anchors = self.target.ancestors().filter_map(|above| self.anchor(last, above));
            splices.extend(anchors.take(MOST_ANCHORS));
        }
        splices.retain(|splice| !has_variable(self.editor.text_at(&splice.replacement.span)));
        splices.sort_by_key(|splice| splice.change as usize);
        splices
    }

    /// `None` if two splices overlap.
    fn apply(&self, mut splices: Vec<&Splice>) -> Option<Proposal> {
        splices.sort_by_key(|splice| (splice.replacement.span.start, splice.replacement.span.end));
        let mut text = String::new();
        let mut copied = 0;
        for Splice { replacement, .. } in &splices {
            text += self.editor.source.get(copied..replacement.span.start)?;
            text += &replacement.text;
            copied = replacement.span.end;
        }
        text += self.editor.source.get(copied..)?;
        let is_rewritten = splices.iter().any(|splice| splice.change == Change::Rewrite);
        let is_rerouted = is_rewritten || splices.iter().any(|s| s.change == Change::AddAnchor);
        let using = if is_rewritten { Strategy::XPath } else { self.selector.using };
        let cost = splices.iter().map(|splice| splice.change as usize).sum();
        Some(Proposal { written: Written::Query { using, text }, cost, is_rerouted })
    }

    /// The element that the query's first `steps` found on the way to the old match.
    fn found_by(&self, steps: &[Step]) -> Option<Pair<'a>> {
        let query = &self.selector.query;
        let path = query.main_path()?;
        if steps.len() == path.steps.len() {
            return Some(self.matched());
        }
        let reached = self.old.run(&Expr::path(path.origin.clone(), steps.to_vec()), query.rules);
        let above = reached
            .certain()
            .iter()
            .copied()
            .filter(|&id| self.old.tree.get(id).subtree().contains(&self.from.0));
        self.pair(above.max().or(reached.certain().first().copied())?)
    }

    fn matched(&self) -> Pair<'a> {
        Pair { old: self.old.tree.get(self.from), new: self.target }
    }

    fn pair(&self, id: ElementId) -> Option<Pair<'a>> {
        let old = self.old.tree.get(id);
        if old.is_assumed_desktop() {
            return None;
        }
        Some(Pair { old, new: self.target.tree().get(self.pairing.of(id).to?) })
    }

    /// Follows the element that had the tested id or class: the one that the test's own step found,
    /// or else the match, or else the first in the dump.
    fn new_value(&self, test: &PropertyTest, of_step: Option<Pair<'a>>) -> Option<Replacement> {
        if test.literal.identifier().is_none() || !test.is_equality() {
            return None;
        }
        let property = test.property();
        let value = test.literal.text();
        let first =
            self.old.tree.with_value(property, &value).first().and_then(|&id| self.pair(id));
        let mut pairs = [of_step, Some(self.matched()), first].into_iter().flatten();
        let pair = pairs.find(|pair| pair.old.text(property).known().as_ref() == Some(&value))?;
        if pair.new.text(property).known().as_ref() == Some(&value) {
            return None;
        }
        self.editor.set_literal(&test.span, &lasting(pair.new, property, self.gate)?)
    }

    fn new_type(&self, step: &Step, element: Element) -> Option<Replacement> {
        let NodeTest::Type(old) = step.test else { return None };
        let new = ControlType::from_name(element.control_type().name())?;
        if new == old { None } else { self.editor.set_type(step, old, new) }
    }

    /// For a child that has been wrapped in a new container.
    fn search_deeper(
        &self,
        step: &Step,
        previous: Option<Pair>,
        element: Element,
    ) -> Option<Replacement> {
        let parent = element.tree().view(self.selector.query.rules.view).parent(element.id());
        let is_still_child = previous.is_some_and(|previous| parent == Some(previous.new.id()));
        if is_still_child || step.axis != Axis::Child || step.has_position() {
            return None;
        }
        self.editor.search_deeper(step)
    }

    /// Removes each test that no longer holds, or puts the id in its place. The id may also replace
    /// a test of the last step that does hold, since that may now find too much.
    fn change_tests(&self, step: &Step, element: Element, is_last: bool, out: &mut Vec<Splice>) {
        let id_test = match lasting(element, Property::AutomationId, self.gate) {
            Some(id) if self.is_single || !is_last => {
                self.editor.printer.test(Property::AutomationId, &id)
            }
            _ => None,
        };
        let tests_id = step.tests(Property::AutomationId);
        let stays_identified = (tests_id && id_test.is_some())
            || step.conditions.iter().any(|c| {
                (c.tests(Property::AutomationId) || c.tests(Property::Name))
                    && !self.is_stale(c, element)
            });
        for condition in &step.conditions {
            // A condition with its step's own span is implied, and has no source to change.
            if condition.span == step.span || is_about_state(condition) {
                continue;
            }
            let is_stale = self.is_stale(condition, element);
            if is_stale && stays_identified {
                out.extend(Change::Loosen.by(self.editor.remove_test(&condition.span)));
            }
            if (is_stale || is_last)
                && (!tests_id || condition.tests(Property::AutomationId))
                && let Some(text) = id_test.clone()
            {
                let replacement = Replacement { span: condition.span.clone(), text };
                out.push(Splice { change: Change::UseId, replacement });
            }
        }
    }

    fn is_stale(&self, condition: &Condition, element: Element) -> bool {
        condition.is_positional() || !passes(element, condition, &self.selector.query)
    }

    fn anchor(&self, last: &Step, ancestor: Element) -> Option<Splice> {
        if !matches!(last.axis, Axis::Descendant | Axis::ChildAtAnyDepth) || last.has_position() {
            return None;
        }
        let id = lasting(ancestor, Property::AutomationId, self.gate)?;
        let plan = StepPlan {
            reach: Reach::Descendant,
            control_type: ControlType::from_name(ancestor.control_type().name()),
            tests: vec![(Property::AutomationId, id)],
            is_offscreen: ancestor.flag(Flag::IsOffscreen) == Some(true),
        };
        Change::AddAnchor.by(self.editor.insert_before(last, &plan))
    }

    /// Whether the query only names one element, so that any other query for it means the same.
    fn may_be_rewritten(&self) -> bool {
        let is_offscreen = self.target.flag(Flag::IsOffscreen) == Some(true);
        let mut conditions = self.selector.query.steps().flat_map(|step| &step.conditions);
        let tests_state = conditions.any(|condition| {
            is_about_state(condition)
                || (is_offscreen && matches!(condition.test(), Some(Test::PresumedVisible)))
        });
        self.is_single && !tests_state && !has_variable(self.editor.source)
    }

    /// A chain keeps its receiver, and its first step if that picks a window on the desktop.
    fn rewrite(
        &self,
        steps: &[Step],
        found: &[Option<Pair>],
        searches: &[Search],
    ) -> Option<Replacement> {
        if !self.may_be_rewritten() {
            return None;
        }
        let origin = self.selector.query.main_path().map(|path| &path.origin);
        if self.editor.keeps_receiver() && matches!(origin, Some(Origin::Desktop)) {
            let window = Selection::of(vec![(*found.first()?)?.new.id()]);
            let in_window = Search { scope: Some(&window), ..*searches.first()? };
            return self.editor.replace_steps(steps.get(1..)?, self.suggestion(vec![in_window])?);
        }
        self.editor.replace_steps(steps, self.suggestion(searches.to_vec())?)
    }

    fn suggestion(&self, searches: Vec<Search>) -> Option<String> {
        let mut finder = Finder::new(searches, self.editor.printer, self.gate);
        Some(finder.locate(0, self.target.id()).ok()?.query)
    }

    /// For a search by `name` or the like, another strategy is a smaller change than XPath.
    fn by_accessibility_id(&self) -> Option<Proposal> {
        if self.selector.using == Strategy::XPath || !self.may_be_rewritten() {
            return None;
        }
        let text = unquoted(&lasting(self.target, Property::AutomationId, self.gate)?)?;
        let written = Written::Query { using: Strategy::AccessibilityId, text };
        Some(Proposal { written, cost: Change::UseId as usize, is_rerouted: false })
    }
}
