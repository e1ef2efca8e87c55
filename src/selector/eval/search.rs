//! One search: where it starts, and how the nodes that it reaches become a [`Selection`].

use super::evaluator::Evaluator;
use super::node::{Hit, Node, NodeKind};
use super::positions::within;
use super::selection::{Fork, Selection};
use super::truth::Reason;
use crate::dump::tree::{Element, ElementId, Tree};
use crate::privacy::QuestionList;
use crate::selector::query::{
    Bound, DriverRules, Expr, Frame, Path, PositionRange, Query, Step, Take,
};

/// Where a driver's session is attached.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Start {
    #[default]
    Root,
    Desktop,
}

/// Everything but the query that decides what a search finds.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub tree: &'a Tree,
    pub start: Start,
    /// What another selector found, if the search starts there.
    pub scope: Option<&'a Selection>,
    pub questions: Option<&'a QuestionList>,
}

impl<'a> Search<'a> {
    pub(crate) fn from_root(tree: &'a Tree) -> Self {
        Self { tree, start: Start::Root, scope: None, questions: None }
    }

    pub(crate) fn select(self, query: &Query) -> Selection {
        if query.throws() {
            let mut selection = Selection::default();
            selection.is_error = true;
            return selection;
        }
        let mut selection = self.run(&query.expr, query.rules);
        if let Some(reading) = &query.other_reading {
            let other = self.run(&reading.expr, query.rules);
            selection.is_read_otherwise = !other.finds_the_same(&selection);
            if selection.is_read_otherwise && reading.casts_doubt {
                selection.doubt = selection.doubt.or(Some(Reason::DriverQuirk));
            }
        }
        selection.doubt = selection.doubt.or_else(|| self.blind_spot(query, &selection));
        selection
    }

    /// Runs part of a query, or a variation on one.
    pub(crate) fn run(self, expr: &Expr, rules: DriverRules) -> Selection {
        let mut evaluator = self.evaluator(rules);
        let mut selection = Selection::default();
        let starts: Vec<(ElementId, Option<Reason>)> = match self.scope {
            Some(scope) => scope.found().collect(),
            None => vec![(self.session_top().id(), None)],
        };
        for &(start, doubt) in &starts {
            evaluator.search_from(start, doubt, expr, &mut selection);
        }
        if starts.len() > 1 {
            selection.drop_repeats();
        }
        if evaluator.has_left_the_dump {
            selection.doubt = selection.doubt.or(Some(Reason::Desktop));
        }
        selection.fallback_use = evaluator.fallback_use;
        selection.passes_depth_by_quirk = evaluator.passes_depth_by_quirk;
        selection.open_end = selection.open_end.or(self.scope.and_then(|scope| scope.open_end));
        selection
    }

    pub(crate) fn session_top(self) -> Element<'a> {
        match self.start {
            Start::Root => self.tree.root(),
            Start::Desktop => self.tree.desktop(),
        }
    }

    pub(super) fn evaluator(self, rules: DriverRules) -> Evaluator<'a> {
        Evaluator::new(self.session_top(), self.questions, rules)
    }
}

impl<'a> Evaluator<'a> {
    fn search_from(
        &mut self,
        start: ElementId,
        doubt: Option<Reason>,
        expr: &'a Expr,
        selection: &mut Selection,
    ) {
        let context = self.enter(start);
        let hits = match expr {
            Expr::Path(path) => self.follow_main_path(path, context, selection),
            _ => self.nodes_in_order(expr, context),
        };
        if !self.has_fuel() {
            selection.doubt = Some(Reason::TooCostly);
            return;
        }
        let takes_any_node = self.rules.frame == Frame::StartIsDocument;
        for hit in hits {
            let is_assumed_desktop = self.tree.get(hit.node.at).is_assumed_desktop();
            match hit.node.kind() {
                NodeKind::Gap { .. } => selection.open_end = hit.doubt,
                // For `//@Name`, FlaUI gives the attribute's element. Other drivers give nothing.
                kind if kind != NodeKind::Element && !takes_any_node => {}
                _ if is_assumed_desktop => selection.push(hit.node.at, Some(Reason::Desktop)),
                _ => selection.push(hit.node.at, doubt.or(hit.doubt)),
            }
        }
        if takes_any_node {
            selection.drop_repeats();
        }
    }

    /// Sets the document for a search from `start`, and returns the context node.
    fn enter(&mut self, start: ElementId) -> Node {
        let (top, context) = match self.rules.frame {
            Frame::DocumentAboveStart | Frame::StartIsDocument => (start, Node::document(start)),
            Frame::WholeSession => (self.session_top, Node::element(start)),
            Frame::WholeDesktop => (self.tree.desktop().id(), Node::element(start)),
        };
        if self.top != top {
            self.top = top;
            self.pools.clear();
        }
        context
    }

    /// Follows the outermost path, counting the nodes left after each step.
    fn follow_main_path(
        &mut self,
        path: &'a Path,
        context: Node,
        selection: &mut Selection,
    ) -> Vec<Hit> {
        let mut hits = self.origin_in_order(&path.origin, context);
        selection.survivors.resize(path.steps.len() + 1, 0);
        selection.survivors[0] += hits.len();
        for (index, step) in path.steps.iter().enumerate() {
            hits = self.advance_in_order(&hits, step);
            selection.survivors[index + 1] += hits.len();
            if index + 1 < path.steps.len() && step.take != Take::All && hits.len() > 1 {
                hits = take_one(hits, step, selection);
            }
        }
        hits
    }
}

/// Where a driver wants one element and finds several, it fails or goes on with the first.
fn take_one(hits: Vec<Hit>, step: &Step, selection: &mut Selection) -> Vec<Hit> {
    let certain = hits.iter().filter(|hit| hit.doubt.is_none());
    let candidates: Vec<ElementId> = certain.map(|hit| hit.node.at).collect();
    let is_fatal = step.take == Take::Only;
    if candidates.len() > 1 && (is_fatal || selection.fork.is_none()) {
        selection.fork = Some(Fork { step: step.span.clone(), candidates, is_fatal });
    } else if is_fatal {
        selection.doubt = selection.doubt.or(hits.iter().find_map(|hit| hit.doubt));
    }
    if is_fatal { Vec::new() } else { within(&hits, PositionRange::at(Bound::FromStart(1))) }
}
