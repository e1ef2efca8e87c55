//! What `best_match` chose: worked out before a dump is redacted, and looked up afterwards.
//!
//! `best_match` compares all its candidates, so its result depends on the whole step and on the
//! element that the step starts from. The stored question therefore describes the step and the
//! depth of its start, and one answer lists the choices from every element at that depth. Their
//! subtrees do not overlap, so the choice from one start is the part of the list in its subtree.

use super::evaluator::Evaluator;
use super::node::{Hit, Node, NodeKind};
use super::search::Search;
use crate::dump::tree::{Element, ElementId, StoredAnswer};
use crate::privacy::Question;
use crate::selector::query::{Axis, Depth, Expr, Filter, NodeTest, Query, Step, Test};

/// A step with a `best_match`, taken from any element at one depth.
#[derive(Clone, Copy)]
pub(crate) struct Choice<'q> {
    step: &'q Step,
    /// `None` for the desktop that is assumed above a dump.
    start_depth: Option<usize>,
}

/// What a [`Choice`] gives from one element.
pub(crate) struct Chosen {
    pub start: ElementId,
    /// In document order. An element is listed twice if two of its names tie for the best match.
    /// `None` if the dump cannot tell.
    pub elements: Option<Vec<ElementId>>,
}

/// A stored answer is a set, so a choice needs two: `once` for the elements that were chosen at
/// all, and `twice` for those chosen twice. In the answer to `once`, `undecided` holds the starts
/// from which the choice is not known.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct ChoiceQuestions {
    pub once: Question,
    pub twice: Question,
}

/// Each choice that `query` makes in this search.
pub(crate) fn choices_of<'q>(search: Search, query: &'q Query) -> Vec<Choice<'q>> {
    let Some(path) = query.main_path() else { return Vec::new() };
    let mut choices = Vec::new();
    for (index, step) in path.steps.iter().enumerate().filter(|(_, step)| step.has_best_match()) {
        let earlier_steps = Expr::path(path.origin.clone(), path.steps[..index].to_vec());
        let starts = search.run(&earlier_steps, query.rules);
        let mut depths: Vec<_> =
            starts.found().map(|(start, _)| depth_of(search.tree.get(start))).collect();
        depths.sort_unstable();
        depths.dedup();
        choices.extend(depths.into_iter().map(|start_depth| Choice { step, start_depth }));
    }
    choices
}

fn depth_of(element: Element) -> Option<usize> {
    if element.is_assumed_desktop() { None } else { Some(element.depth()) }
}

impl<'q> Choice<'q> {
    /// A choice with a fixed start, so that two steps can be compared by their questions alone.
    pub(crate) fn from_desktop(step: &'q Step) -> Self {
        Self { step, start_depth: None }
    }

    pub(crate) fn step(self) -> &'q Step {
        self.step
    }

    /// Lists of text tests store these words, so they must not change. `None` for any step but a
    /// plain `best_match`.
    pub(crate) fn questions(self) -> Option<ChoiceQuestions> {
        let (tests, choosers) = self.step.split_conditions();
        let Filter::BestMatch(wanted) = &choosers.first()?.filter else { return None };
        let mut literals = vec![wanted];
        let mut words = vec![match self.step.axis {
            Axis::Child => "children".to_owned(),
            Axis::Descendant => "descendants".to_owned(),
            _ => return None,
        }];
        words.push(self.start_depth.map_or("of the desktop".into(), |n| format!("of level {n}")));
        if let Some(Depth { least, most, needs_handle }) = self.step.depth {
            let proviso = if needs_handle { " given a handle" } else { "" };
            words.push(format!("depth {least}-{most}{proviso}"));
        }
        match self.step.test {
            NodeTest::Any | NodeTest::Principal => {}
            NodeTest::Type(control_type) => words.push(control_type.name().to_owned()),
            _ => return None,
        }
        for condition in tests {
            words.push(match condition.test()? {
                Test::PresumedVisible => "visible".to_owned(),
                Test::Flag(flag, value) => format!("{}={value}", flag.name()),
                Test::Property(test) if !test.property().is_volatile() => {
                    literals.push(&test.literal);
                    test.question_words()
                }
                _ => return None,
            });
        }
        let candidates = words.join(", ");
        Some(ChoiceQuestions {
            once: Question::new(&format!("best match among {candidates}"), literals.clone()),
            twice: Question::new(&format!("best match twice among {candidates}"), literals),
        })
    }

    /// Runs the step, up to and including its `best_match`, from each element at the start depth.
    pub(crate) fn make(self, search: Search, query: &Query) -> Vec<Chosen> {
        let up_to_the_choice = self.step.split_conditions().0.len() + 1;
        let step = self.step.with_conditions(self.step.conditions[..up_to_the_choice].to_vec());
        let mut evaluator = search.evaluator(query.rules);
        evaluator.top = search.tree.desktop().id();
        let mut all = Vec::new();
        for start in search.tree.range(search.tree.desktop().subtree()) {
            if depth_of(start) != self.start_depth {
                continue;
            }
            let hits = evaluator.advance(&[Hit::certain(Node::element(start.id()))], &step);
            let is_known = evaluator.has_fuel() && hits.iter().all(|hit| hit.doubt.is_none());
            let elements = hits.iter().map(|hit| hit.node.at).collect();
            all.push(Chosen {
                start: start.id(),
                elements: if is_known { Some(elements) } else { None },
            });
        }
        all
    }

    /// Whether the tree being searched already stores this choice.
    pub(crate) fn is_stored(self, search: Search, query: &Query) -> bool {
        search.evaluator(query.rules).answers_for_choice(self).is_some()
    }
}

impl<'a> Evaluator<'a> {
    /// What `step` has left after its `best_match`, if the dump stores that.
    pub(super) fn stored_choice(&self, from: Node, step: &Step) -> Option<Vec<Hit>> {
        if self.tree.coverage().answers.is_empty() || from.kind() != NodeKind::Element {
            return None;
        }
        let start = self.tree.get(from.at);
        let [once, twice] =
            self.answers_for_choice(Choice { step, start_depth: depth_of(start) })?;
        if once.undecided.binary_search(&from.at).is_ok() {
            return None;
        }
        let mut chosen =
            [descendants_among(start, &once.passed), descendants_among(start, &twice.passed)]
                .concat();
        chosen.sort_unstable();
        Some(chosen.into_iter().map(|id| Hit::certain(Node::element(id))).collect())
    }

    fn answers_for_choice(&self, choice: Choice) -> Option<[&'a StoredAnswer; 2]> {
        let ChoiceQuestions { once, twice } = choice.questions()?;
        Some([self.answer_to(&once)?, self.answer_to(&twice)?])
    }
}

/// Those of the sorted `elements` that are descendants of `start`.
fn descendants_among<'e>(start: Element, elements: &'e [ElementId]) -> &'e [ElementId] {
    let first = elements.partition_point(|&id| id <= start.id());
    let end = elements.partition_point(|id| id.0 < start.subtree().end);
    &elements[first..end]
}
