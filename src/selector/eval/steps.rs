//! Takes a set of nodes through one step.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::evaluator::{Evaluator, address};
use super::expressions::Context;
use super::facts::has_other_type;
use super::node::{Hit, Node, NodeKind, normalize};
use super::positions::{Pool, Reach, enough_for, with_positions, within};
use super::truth::{Reason, Truth};
use crate::dump::tree::{ControlType, Property};
use crate::privacy::Text;
use crate::selector::query::{
    Axis, Bound, Condition, Filter, Frame, NodeTest, Order, Origin, Path, Step,
};

impl<'a> Evaluator<'a> {
    pub(super) fn path(&mut self, path: &'a Path, context: Node) -> Reach {
        // Many contexts get the same result from a path that starts at the top or at their parent.
        let shared_start = match (&path.origin, path.steps.first().map(|step| step.axis)) {
            (Origin::Document | Origin::SessionTop, _) => Some(Node::document(self.top)),
            (Origin::Context, Some(Axis::Parent)) => self.large_parent(context),
            _ => None,
        };
        let Some(start) = shared_start else { return Reach::Own(self.follow(path, context)) };
        let key = (address(path), start);
        let pool = match self.pools.get(&key) {
            Some(pool) => Rc::clone(pool),
            None => Rc::new(Pool::new(self.follow(path, context))),
        };
        self.pools.insert(key, Rc::clone(&pool));
        let whole = 0..pool.hits.len();
        self.share(pool, whole)
    }

    fn follow(&mut self, path: &'a Path, context: Node) -> Vec<Hit> {
        let origin = self.origin(&path.origin, context);
        path.steps.iter().fold(origin, |hits, step| self.advance(&hits, step))
    }

    pub(super) fn collect(&mut self, reach: Reach) -> Vec<Hit> {
        if self.spend(reach.len()) { reach.into_hits() } else { Vec::new() }
    }

    pub(super) fn origin(&mut self, origin: &'a Origin, context: Node) -> Vec<Hit> {
        let root = self.tree.root();
        let node = match origin {
            Origin::Context => context,
            // A search may climb to the desktop, and `/` is still the session's document.
            Origin::Document if self.rules.frame == Frame::WholeDesktop => {
                Node::document(self.session_top)
            }
            Origin::Document => Node::document(self.top),
            Origin::SessionTop => Node::element(self.session_top),
            // A root that was added above several windows stands where the desktop does.
            Origin::Desktop if root.control_type() == ControlType::Added => {
                Node::element(root.id())
            }
            Origin::Desktop => Node::element(self.tree.desktop().id()),
            Origin::Group(inner, conditions) => {
                let hits = self.nodes(inner, context);
                return self.filter(hits, conditions);
            }
        };
        vec![Hit::certain(node)]
    }

    pub(super) fn advance(&mut self, contexts: &[Hit], step: &'a Step) -> Vec<Hit> {
        if let [only] = contexts
            && only.doubt.is_none()
            && !only.node.is_gap()
        {
            // Repeats stay: a tie in `best_match` can name one element twice.
            return self.step_from(only.node, step);
        }
        let mut hits = Vec::new();
        let mut tidy_at = 2 * self.tree.slot_count();
        for is_certain in [true, false] {
            let group = contexts.iter().filter(|hit| hit.doubt.is_none() == is_certain);
            for context in self.without_redundant(group.copied().collect(), step) {
                let reached = self.step_from(context.node, step);
                hits.extend(reached.into_iter().filter_map(|hit| hit.given(context.truth())));
                // Overlapping results would otherwise fill memory long before the fuel ran out.
                if hits.len() > tidy_at {
                    normalize(&mut hits);
                    tidy_at = tidy_at.max(2 * hits.len());
                }
            }
        }
        normalize(&mut hits);
        hits
    }

    /// Drops contexts that add nothing: for `//A//B`, an `A` inside another `A`.
    fn without_redundant(&self, mut contexts: Vec<Hit>, step: &Step) -> Vec<Hit> {
        let is_positional = match (step.split_conditions().1, step.axis) {
            ([], _) | (_, Axis::ChildAtAnyDepth) => false,
            // `[position()>1]` from one sibling includes what it gives from any further on.
            (
                [Condition { filter: Filter::Range(range), .. }],
                Axis::FollowingSibling | Axis::PrecedingSibling,
            ) => !matches!(range.last, Bound::FromEnd(_)),
            _ => true,
        };
        if is_positional || step.depth.is_some() {
            return contexts;
        }
        match step.axis {
            Axis::Descendant | Axis::DescendantOrSelf | Axis::ChildAtAnyDepth => {
                let mut covered = 0..0;
                contexts.retain(|hit| {
                    let is_new = !covered.contains(&hit.node.at.0);
                    if is_new && matches!(hit.node.kind(), NodeKind::Document | NodeKind::Element) {
                        covered = self.inside(hit.node);
                    }
                    is_new || !is_element(hit)
                });
            }
            Axis::FollowingSibling | Axis::PrecedingSibling | Axis::Parent | Axis::Ancestor => {
                if step.axis == Axis::PrecedingSibling {
                    contexts.reverse();
                }
                let mut parents = HashSet::default();
                contexts.retain(|hit| !is_element(hit) || parents.insert(self.parent(hit.node)));
            }
            Axis::Following if contexts.iter().all(is_element) => {
                let ends_first = contexts.iter().rev().min_by_key(|hit| self.inside(hit.node).end);
                if let Some(&hit) = ends_first {
                    return vec![hit];
                }
            }
            Axis::Preceding if contexts.iter().all(is_element) => {
                contexts.drain(..contexts.len().saturating_sub(1));
            }
            _ => {}
        }
        contexts
    }

    /// The whole step from one node, in document order.
    pub(super) fn step_from(&mut self, from: Node, step: &'a Step) -> Vec<Hit> {
        let hits = self.without_fallback(from, step);
        match &step.fallback {
            Some(fallback) => self.or_fall_back(hits, from, fallback),
            None => hits,
        }
    }

    fn without_fallback(&mut self, from: Node, step: &'a Step) -> Vec<Hit> {
        let (_, positional) = step.split_conditions();
        // From a gap, no position is known.
        if positional.is_empty() || from.is_gap() {
            let reach = self.reach(from, step, usize::MAX);
            return self.collect(reach);
        }
        if let Some(chosen) = self.stored_choice(from, step) {
            return self.filter(chosen, &positional[1..]);
        }
        if step.axis == Axis::ChildAtAnyDepth {
            let hits = self.reach(from, step, usize::MAX).into_hits();
            return self.filter_within_parents(hits, positional);
        }
        let is_reordered = self.rules.order == Order::StepByStep && step.axis == Axis::Descendant;
        let enough = if is_reordered { usize::MAX } else { enough_for(positional) };
        let mut reach = self.reach(from, step, enough);
        if is_reordered && let Reach::Own(hits) = &mut reach {
            self.put_children_first(from, hits);
        }
        let (mut hits, positional) = reach.in_axis_order(step.axis, positional);
        self.spend(hits.len());
        hits = self.filter(hits, positional);
        hits.sort_by_key(|hit| hit.node);
        hits
    }

    /// `hits` are in the order in which their positions count.
    fn filter(&mut self, mut hits: Vec<Hit>, conditions: &'a [Condition]) -> Vec<Hit> {
        for condition in conditions {
            if !self.spend(hits.len()) {
                return Vec::new();
            }
            hits = match &condition.filter {
                Filter::Range(range) => within(&hits, *range),
                Filter::BestMatch(name) => self.best_match(&hits, name),
                Filter::Holds(expr) | Filter::Positional(expr) => with_positions(&hits)
                    .filter_map(|(hit, position)| {
                        if hit.node.is_gap() {
                            return Some(hit);
                        }
                        hit.given(self.truth(expr, Context::at(hit.node, position)))
                    })
                    .collect(),
            };
        }
        hits
    }

    fn filter_within_parents(&mut self, hits: Vec<Hit>, conditions: &'a [Condition]) -> Vec<Hit> {
        // A gap also stands for elements further down, whose positions are free.
        let mut kept: Vec<Hit> = hits.iter().filter(|hit| hit.node.is_gap()).copied().collect();
        let mut by_parent: HashMap<Option<Node>, Vec<Hit>> = HashMap::default();
        for hit in hits {
            by_parent.entry(self.parent(hit.node)).or_default().push(hit);
        }
        for siblings in by_parent.into_values() {
            kept.extend(self.filter(siblings, conditions));
        }
        normalize(&mut kept);
        kept
    }

    /// The node test and `conditions`, none of which depends on a position.
    pub(super) fn passes(
        &mut self,
        node: Node,
        step: &'a Step,
        conditions: &'a [Condition],
    ) -> Truth {
        let mut truth = self.passes_node_test(node, step);
        if truth == Truth::No || node.is_gap() {
            return truth;
        }
        let is_named_desktop =
            self.tree.get(node.at).is_assumed_desktop() && step.names_the_desktop();
        for condition in conditions {
            // The desktop's Name varies with the language, so any Name is accepted for it.
            if is_named_desktop && condition.tests(Property::Name) {
                continue;
            }
            let Some(expr) = condition.expr() else { continue };
            truth = truth & self.truth(expr, Context::alone(node));
            if truth == Truth::No {
                break;
            }
        }
        truth
    }

    fn passes_node_test(&self, node: Node, step: &Step) -> Truth {
        let element = self.tree.get(node.at);
        let is_attribute_axis = matches!(step.axis, Axis::Attribute | Axis::Namespace);
        match (&step.test, node.kind()) {
            (NodeTest::Nothing, _) => Truth::No,
            (_, NodeKind::Gap { .. }) => Truth::Unknown(Reason::CutOff),
            (NodeTest::Any, _) | (NodeTest::Principal, NodeKind::Element) => Truth::Yes,
            (NodeTest::Type(wanted), NodeKind::Element) => self.is_of_type(element, *wanted),
            (NodeTest::Unknown(tag), NodeKind::Element) => has_other_type(element, tag),
            _ if !is_attribute_axis => Truth::No,
            (NodeTest::Principal | NodeTest::Attribute(_), _) => Truth::Yes,
            (NodeTest::PatternAttribute(name), _) => {
                (self.name_of(node) == Ok(Text::new(*name))).into()
            }
            (NodeTest::Unknown(name), _) => (self.name_of(node) == Ok(name.text())).into(),
            (NodeTest::Type(_), _) => Truth::No,
        }
    }
}

fn is_element(hit: &Hit) -> bool {
    hit.node.kind() == NodeKind::Element
}
