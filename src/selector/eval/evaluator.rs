//! The state of one search. The other files in this folder add its methods.

use std::rc::Rc;

use foldhash::HashMap;

use super::fallback::FallbackUse;
use super::node::Node;
use super::positions::Pool;
use crate::dump::tree::{Element, ElementId, StoredAnswer, Tree, View};
use crate::privacy::QuestionList;
use crate::selector::query::DriverRules;

/// Nodes that a search may visit: far more than a sensible query needs, and still only seconds.
const BASE_FUEL: usize = 30_000_000;
const FUEL_PER_ELEMENT: usize = 200;

pub(super) struct Evaluator<'a> {
    pub tree: &'a Tree,
    pub view: View<'a>,
    pub rules: DriverRules,
    pub questions: Option<&'a QuestionList>,
    pub session_top: ElementId,
    /// The element whose subtree is the document.
    pub top: ElementId,
    fuel: usize,
    /// These three go into the `Selection`.
    pub fallback_use: Option<FallbackUse>,
    pub passes_depth_by_quirk: bool,
    pub has_left_the_dump: bool,
    /// Two caches, keyed by the address of a part of the query, which outlives the search.
    pub pools: HashMap<(usize, Node), Rc<Pool>>,
    pub answers: HashMap<usize, Option<&'a StoredAnswer>>,
}

pub(super) fn address<T>(part: &T) -> usize {
    std::ptr::from_ref(part).addr()
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(
        session_top: Element<'a>,
        questions: Option<&'a QuestionList>,
        rules: DriverRules,
    ) -> Self {
        let tree = session_top.tree();
        Self {
            tree,
            view: tree.view(rules.view),
            rules,
            questions,
            session_top: session_top.id(),
            top: session_top.id(),
            fuel: BASE_FUEL + FUEL_PER_ELEMENT * tree.element_count(),
            fallback_use: None,
            passes_depth_by_quirk: false,
            has_left_the_dump: false,
            pools: HashMap::default(),
            answers: HashMap::default(),
        }
    }

    /// Pays for visiting `nodes`. Once that fails, results are incomplete and are thrown away.
    pub(super) fn spend(&mut self, nodes: usize) -> bool {
        self.fuel = self.fuel.saturating_sub(nodes);
        self.has_fuel()
    }

    pub(super) fn has_fuel(&self) -> bool {
        self.fuel > 0
    }
}
