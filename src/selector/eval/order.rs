//! The order of the matches, for a driver that does not sort them into document order.
//!
//! NovaWindows runs each step from each match of the step before, and joins the lists.
//!
//! | axis | order |
//! | --- | --- |
//! | ancestors, preceding siblings | the nearest first |
//! | descendants | an element's children, then what lies below each child in turn |
//! | any other | document order |
//!
//! Its search for a single element has yet another order. Where `a`, `b` and `c` match:
//!
//! ```text
//! Window             document order   a, b, c
//!   List             search for all   a, c, b
//!     a              search for one   b
//!       b
//!     c
//! ```

use std::iter::successors;

use foldhash::HashMap;

use super::evaluator::Evaluator;
use super::node::{Hit, Node};
use crate::selector::query::{Expr, Frame, Order, Origin, Step, Take};

impl<'a> Evaluator<'a> {
    pub(super) fn nodes_in_order(&mut self, expr: &'a Expr, context: Node) -> Vec<Hit> {
        if self.rules.order == Order::Document {
            return self.nodes(expr, context);
        }
        if let Expr::Path(path) = expr {
            let origin = self.origin_in_order(&path.origin, context);
            return path.steps.iter().fold(origin, |hits, step| self.advance_in_order(&hits, step));
        }
        let mut hits = Vec::new();
        if let Expr::Union(operands) | Expr::Sequence(operands) = expr {
            for operand in operands {
                hits.extend(self.nodes_in_order(operand, context));
            }
        }
        if matches!(expr, Expr::Union(_)) { without_repeats(hits) } else { hits }
    }

    pub(super) fn origin_in_order(&mut self, origin: &'a Origin, context: Node) -> Vec<Hit> {
        match origin {
            Origin::Group(inner, conditions) if conditions.is_empty() => {
                self.nodes_in_order(inner, context)
            }
            _ => self.origin(origin, context),
        }
    }

    /// A step of the query's own path, as against one inside a condition.
    pub(super) fn advance_in_order(&mut self, contexts: &[Hit], step: &'a Step) -> Vec<Hit> {
        let hits = match self.rules.order {
            Order::Document => self.advance(contexts, step),
            Order::StepByStep => self.advance_one_by_one(contexts, step),
        };
        let climbs = step.axis.is_upward() && self.rules.frame == Frame::WholeDesktop;
        self.has_left_the_dump |=
            climbs && hits.iter().any(|hit| self.tree.get(hit.node.at).is_assumed_desktop());
        hits
    }

    fn advance_one_by_one(&mut self, contexts: &[Hit], step: &'a Step) -> Vec<Hit> {
        let mut hits = Vec::new();
        for context in contexts {
            let mut reached = self.step_from(context.node, step);
            if step.axis.is_reverse() {
                reached.reverse();
            } else if step.axis.is_deep() {
                self.put_children_first(context.node, &mut reached);
                if step.take == Take::First {
                    self.put_single_result_first(context.node, &mut reached);
                }
            }
            hits.extend(reached.into_iter().filter_map(|hit| hit.given(context.truth())));
            // Overlapping results would otherwise fill memory long before the fuel ran out.
            if hits.len() > 4 * self.tree.slot_count() {
                hits = without_repeats(hits);
            }
        }
        without_repeats(hits)
    }

    /// `hits` are in document order. If `from` is among them, it comes after its children.
    pub(super) fn put_children_first(&self, from: Node, hits: &mut [Hit]) {
        hits.sort_by_key(|hit| {
            let is_start = hit.node == from;
            (if is_start { Some(from) } else { self.parent(hit.node) }, is_start)
        });
    }

    /// The search for a single element has an order of its own. It takes the start, or else a
    /// child. Failing that, it goes into the first child that holds a match, and there it prefers
    /// what lies deeper to that child's own children.
    fn put_single_result_first(&self, from: Node, hits: &mut [Hit]) {
        let start = hits.iter().position(|hit| hit.node == from);
        if let Some(single) = start.or_else(|| self.deeper_in_first_branch(from, hits)) {
            hits[..=single].rotate_right(1);
        }
    }

    fn deeper_in_first_branch(&self, from: Node, hits: &[Hit]) -> Option<usize> {
        let mut above = successors(self.parent(hits.first()?.node), |&node| self.parent(node));
        let branch = above.find(|&node| self.parent(node) == Some(from))?;
        let inside = self.inside(branch);
        hits.iter().position(|hit| {
            inside.contains(&hit.node.at.0) && self.parent(hit.node) != Some(branch)
        })
    }
}

/// Each node keeps its first place. A certain hit wins over a possible one.
fn without_repeats(hits: Vec<Hit>) -> Vec<Hit> {
    let mut kept: Vec<Hit> = Vec::with_capacity(hits.len());
    let mut places = HashMap::default();
    for hit in hits {
        let place = *places.entry(hit.node).or_insert(kept.len());
        if place == kept.len() {
            kept.push(hit);
        } else if hit.doubt.is_none() {
            kept[place] = hit;
        }
    }
    kept
}
