//! The state of one search, and its outermost loop.

use std::rc::Rc;

use foldhash::HashMap;

use super::node::{Hit, Kind, Node};
use super::positions::Pool;
use super::{Fork, Reason, Search, Selection};
use crate::dump::tree::{ElementId, StoredAnswer, Tree, View};
use crate::privacy::QuestionList;
use crate::selector::query::{Bound, Expr, Frame, Habits, Path, Step, Take, Window};

/// Nodes that a search may visit: far more than a sound query needs, and still only seconds.
const BASE_FUEL: usize = 30_000_000;
const FUEL_PER_ELEMENT: usize = 200;

pub(super) struct Evaluator<'a> {
    pub tree: &'a Tree,
    pub view: View<'a>,
    pub habits: Habits,
    pub questions: Option<&'a QuestionList>,
    pub session_top: ElementId,
    /// The element whose subtree is the document.
    pub top: ElementId,
    fuel: usize,
    /// These are keyed by the address of a part of the query, which outlives the search.
    pub pools: HashMap<(usize, Node), Rc<Pool>>,
    pub answers: HashMap<usize, Option<&'a StoredAnswer>>,
}

pub(super) fn address<T>(part: &T) -> usize {
    std::ptr::from_ref(part).addr()
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(search: Search<'a>, habits: Habits) -> Self {
        let Search { tree, questions, .. } = search;
        let session_top = search.session_top().id();
        Self {
            tree,
            view: tree.view(habits.view),
            habits,
            questions,
            session_top,
            top: session_top,
            fuel: BASE_FUEL + FUEL_PER_ELEMENT * tree.element_count(),
            pools: HashMap::default(),
            answers: HashMap::default(),
        }
    }

    /// Pays for visiting `nodes`. Once that fails, results are incomplete and are thrown away.
    pub(super) fn spend(&mut self, nodes: usize) -> bool {
        self.fuel = self.fuel.saturating_sub(nodes);
        self.fuel > 0
    }

    pub(super) fn search_from(
        &mut self,
        start: ElementId,
        doubt: Option<Reason>,
        expr: &'a Expr,
        selection: &mut Selection,
    ) {
        let context = self.enter(start);
        let mut hits = match expr {
            Expr::Path(path) => self.follow_spine(path, context, selection),
            _ => self.nodes(expr, context),
        };
        if !self.spend(0) {
            selection.doubt = Some(Reason::TooCostly);
            return;
        }
        if !matches!(expr, Expr::Sequence(_)) {
            self.put_in_drivers_order(&mut hits);
        }
        let is_forgiving = self.habits.frame == Frame::StartIsDocument;
        for hit in hits {
            let is_imagined = self.tree.get(hit.node.at).is_imagined();
            match hit.node.kind() {
                Kind::Gap { .. } => selection.open_end = hit.doubt,
                // FlaUI gives the element behind any node. For the others, the rest is no match.
                kind if kind != Kind::Element && !is_forgiving => {}
                _ if is_imagined => selection.push(hit.node.at, Some(Reason::Desktop)),
                _ => selection.push(hit.node.at, doubt.or(hit.doubt)),
            }
        }
        if is_forgiving {
            selection.drop_repeats();
        }
    }

    pub(super) fn put_in_drivers_order(&self, hits: &mut [Hit]) {
        if self.habits.lists_children_first {
            hits.sort_by_key(|hit| self.parent(hit.node));
        }
    }

    /// Gives the context node.
    fn enter(&mut self, start: ElementId) -> Node {
        let (top, context) = match self.habits.frame {
            Frame::DocumentAboveStart | Frame::StartIsDocument => (start, Node::document(start)),
            Frame::WholeSession => (self.session_top, Node::element(start)),
            Frame::WholeDesktop => (self.tree.desktop().id(), Node::element(start)),
        };
        if std::mem::replace(&mut self.top, top) != top {
            self.pools.clear();
        }
        context
    }

    /// Like any path, but it counts survivors and does what the driver does between steps.
    fn follow_spine(
        &mut self,
        path: &'a Path,
        context: Node,
        selection: &mut Selection,
    ) -> Vec<Hit> {
        let mut hits = self.origin(&path.origin, context);
        selection.survivors.resize(path.steps.len() + 1, 0);
        selection.survivors[0] += hits.len();
        for (index, step) in path.steps.iter().enumerate() {
            hits = self.advance(&hits, step);
            selection.survivors[index + 1] += hits.len();
            if index + 1 < path.steps.len() && step.take != Take::All && hits.len() > 1 {
                hits = take_one(hits, step, selection);
            }
        }
        hits
    }
}

fn take_one(hits: Vec<Hit>, step: &Step, selection: &mut Selection) -> Vec<Hit> {
    let certain = hits.iter().filter(|hit| hit.doubt.is_none());
    let candidates: Vec<ElementId> = certain.map(|hit| hit.node.at).collect();
    let is_fatal = step.take == Take::Only;
    if candidates.len() > 1 && (is_fatal || selection.fork.is_none()) {
        selection.fork = Some(Fork { step: step.span.clone(), candidates, is_fatal });
    } else if is_fatal {
        selection.doubt = selection.doubt.or(hits.iter().find_map(|hit| hit.doubt));
    }
    if is_fatal {
        Vec::new()
    } else {
        super::positions::within(&hits, Window::at(Bound::FromStart(1)))
    }
}
