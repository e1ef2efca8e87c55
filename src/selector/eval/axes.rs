//! The nodes on each axis that pass a step's own tests, in the driver's view of the tree.

use std::iter::successors;
use std::ops::Range;
use std::rc::Rc;

use super::evaluator::{Evaluator, address};
use super::node::{Hit, Kind, Node, normalize};
use super::positions::{Pool, Reach};
use super::truth::{Reason, Truth};
use crate::dump::tree::{ElementId, Fact, Property};
use crate::selector::query::{Axis, Depth, Frame, NodeTest, Step};

/// With fewer children than this, walking them costs less than asking an index.
const FEW_CHILDREN: usize = 24;

impl<'a> Evaluator<'a> {
    /// What `step` reaches from `from`, before any position is counted. It may stop once it has
    /// the nearest `enough` certain nodes.
    pub(super) fn reach(&mut self, from: Node, step: &'a Step, enough: usize) -> Reach {
        if !self.spend(1) {
            return Reach::Own(Vec::new());
        }
        let itself = std::iter::once(from);
        let hits = match step.axis {
            Axis::FollowingSibling | Axis::PrecedingSibling => return self.siblings(from, step),
            Axis::Following => return self.following(from, step),
            Axis::Preceding => self.preceding(from, step, enough),
            Axis::Parent if let Some(parent) = self.crowded_parent(from) => {
                let pool = self
                    .pool(step, parent, |this, node, step, all| this.passing([node], step, all));
                pool.hits.clone()
            }
            Axis::Parent | Axis::Ancestor | Axis::AncestorOrSelf => self.upward(from, step),
            // Whatever lies inside a gap is part of it.
            _ if from.is_gap() => self.passing(itself, step, enough),
            Axis::Itself => self.passing(itself, step, enough),
            Axis::Child => self.children(from, step, enough),
            Axis::Descendant | Axis::ChildAtAnyDepth => self.descendants(from, step, enough),
            Axis::DescendantOrSelf => {
                let mut hits = self.passing(itself, step, enough);
                hits.extend(self.descendants(from, step, enough));
                hits
            }
            Axis::Attribute | Axis::Namespace if from.kind() != Kind::Element => Vec::new(),
            Axis::Attribute => self.attributes(from.at, step),
            Axis::Namespace => self.passing([Node::namespace(from.at)], step, enough),
        };
        Reach::Own(hits)
    }

    pub(super) fn parent(&self, node: Node) -> Option<Node> {
        match node.kind() {
            Kind::Document => None,
            Kind::Element if node.at == self.top => Some(Node::document(self.top)),
            Kind::Element => self.view.parent(node.at).map(|id| self.node_of(id.max(self.top))),
            Kind::Namespace | Kind::Attribute(_) => Some(Node::element(node.at)),
            Kind::Gap { owner } if owner == self.top || self.view.shows(owner) => {
                Some(self.node_of(owner))
            }
            Kind::Gap { owner } => self.parent(Node::element(owner)),
        }
    }

    /// The parent, if it has so many children that what they each ask of it is worth keeping.
    pub(super) fn crowded_parent(&self, node: Node) -> Option<Node> {
        let parent = self.parent(node).filter(|_| node.kind() == Kind::Element)?;
        (self.tree.get(parent.at).child_count() > FEW_CHILDREN).then_some(parent)
    }

    /// A doubt in the pool means that whoever draws on it must look at every member.
    pub(super) fn share(&mut self, pool: Rc<Pool>, range: Range<usize>) -> Reach {
        self.spend(if pool.is_certain { 0 } else { range.len() });
        Reach::Shared(pool, range)
    }

    /// The elements below a node.
    pub(super) fn inside(&self, node: Node) -> Range<u32> {
        let subtree = self.tree.get(node.at).subtree();
        match node.kind() {
            Kind::Document if self.habits.frame != Frame::StartIsDocument => subtree,
            Kind::Document | Kind::Element => subtree.start + 1..subtree.end,
            _ => subtree.start + 1..subtree.start + 1,
        }
    }

    fn node_of(&self, id: ElementId) -> Node {
        let is_document = id == self.top && self.habits.frame == Frame::StartIsDocument;
        if is_document { Node::document(id) } else { Node::element(id) }
    }

    fn passing(
        &mut self,
        nodes: impl IntoIterator<Item = Node>,
        step: &'a Step,
        enough: usize,
    ) -> Vec<Hit> {
        let (own_conditions, _) = step.split_conditions();
        let (mut hits, mut certain) = (Vec::new(), 0);
        for node in nodes {
            if certain >= enough || !self.spend(1) {
                break;
            }
            let truth = self.passes(node, step, own_conditions);
            certain += usize::from(truth == Truth::Yes);
            hits.extend(Hit::certain(node).given(truth));
        }
        hits
    }

    fn children(&mut self, parent: Node, step: &'a Step, enough: usize) -> Vec<Hit> {
        let (inside, view) = (self.inside(parent), self.view);
        if inside.start == parent.at.0 {
            return self.passing([Node::element(parent.at)], step, enough);
        }
        let child_count = self.tree.get(parent.at).child_count();
        let narrowed =
            (child_count > FEW_CHILDREN).then(|| self.candidates(step, &inside, child_count));
        let mut hits = match narrowed.flatten() {
            _ if inside.is_empty() => Vec::new(),
            Some(ids) => {
                let is_child = |id: &&ElementId| {
                    view.shows(**id) && view.parent(**id).is_some_and(|above| above <= parent.at)
                };
                self.passing(ids.iter().filter(is_child).copied().map(Node::element), step, enough)
            }
            None => self.passing(view.children(parent.at).map(Node::element), step, enough),
        };
        self.add_gaps(&mut hits, parent, step, |evaluator, gap| {
            evaluator.parent(gap) == Some(parent)
        });
        hits
    }

    fn descendants(&mut self, from: Node, step: &'a Step, enough: usize) -> Vec<Hit> {
        let (inside, view, top) = (self.inside(from), self.view, self.top);
        let enough = if step.depth.is_some() { usize::MAX } else { enough };
        let shown = move |id: ElementId| (view.shows(id) || id == top).then(|| Node::element(id));
        let mut hits = match self.candidates(step, &inside, inside.len()) {
            Some(ids) => self.passing(ids.iter().copied().filter_map(shown), step, enough),
            None => self.passing(inside.map(ElementId).filter_map(shown), step, enough),
        };
        self.add_gaps(&mut hits, from, step, |_, _| true);
        let Some(depth) = step.depth else { return hits };
        hits.into_iter()
            .filter_map(|hit| hit.given(self.is_at_depth(from, hit.node, depth)))
            .collect()
    }

    fn is_at_depth(&self, from: Node, node: Node, depth: Depth) -> Truth {
        let is_in_reach = match node.kind() {
            Kind::Gap { owner } => self.view.levels_between(from.at, owner) < depth.most,
            _ => (depth.least..=depth.most).contains(&self.view.levels_between(from.at, node.at)),
        };
        let start = self.tree.get(from.at);
        let is_top_level = from.at == self.tree.root().id()
            || start.parent().is_some_and(|parent| parent.id() == self.tree.desktop().id());
        let has_handle = matches!(start.text(Property::Handle), Fact::Known(h) if !h.is_empty());
        match is_in_reach || !depth.needs_handle || is_top_level || has_handle {
            true => is_in_reach.into(),
            false => Truth::Unknown(Reason::DepthNeedsHandle),
        }
    }

    fn add_gaps(
        &mut self,
        hits: &mut Vec<Hit>,
        below: Node,
        step: &'a Step,
        keeps: impl Fn(&Self, Node) -> bool,
    ) {
        let tree = self.tree;
        let cuts = tree.coverage().cuts_among(tree.get(below.at).subtree());
        if !cuts.is_empty()
            && matches!(below.kind(), Kind::Document | Kind::Element)
            && self.spend(cuts.len())
        {
            let gaps: Vec<Node> = cuts
                .iter()
                .map(|&cut| Node::gap(cut, tree))
                .filter(|&gap| keeps(self, gap))
                .collect();
            hits.extend(self.passing(gaps, step, usize::MAX));
            normalize(hits);
        }
    }

    fn upward(&mut self, from: Node, step: &'a Step) -> Vec<Hit> {
        let has_itself = step.axis == Axis::AncestorOrSelf || from.is_gap();
        let height = if step.axis == Axis::Parent { 2 } else { usize::MAX };
        let chain = successors(Some(from), |&node| self.parent(node)).take(height);
        let chain: Vec<Node> = chain.skip(usize::from(!has_itself)).collect();
        self.passing(chain.into_iter().rev(), step, usize::MAX)
    }

    fn siblings(&mut self, from: Node, step: &'a Step) -> Reach {
        let has_siblings = matches!(from.kind(), Kind::Element | Kind::Gap { .. });
        let Some(parent) = self.parent(from).filter(|_| has_siblings) else {
            return Reach::Own(Vec::new());
        };
        let pool = self.pool(step, parent, Self::children);
        // A gap can hold its own siblings.
        let (before, through) = (pool.before(from), pool.through(from));
        let (end, start) = if from.is_gap() { (through, before) } else { (before, through) };
        let range = if step.axis.is_reverse() { 0..end } else { start..pool.hits.len() };
        self.share(pool, range)
    }

    fn following(&mut self, from: Node, step: &'a Step) -> Reach {
        let pool = self.pool(step, Node::document(self.top), Self::descendants);
        let last_inside = self.inside(from).end - 1;
        let is_passed = |hit: &Hit| match hit.node.kind() {
            _ if from.is_gap() => hit.node < from,
            Kind::Gap { owner } if from.kind() != Kind::Document && owner < from.at => {
                hit.node < from
            }
            _ => hit.node.at.0 <= last_inside,
        };
        let range = pool.hits.partition_point(is_passed)..pool.hits.len();
        self.share(pool, range)
    }

    fn preceding(&mut self, from: Node, step: &'a Step, enough: usize) -> Vec<Hit> {
        let pool = self.pool(step, Node::document(self.top), Self::descendants);
        let earlier = &pool.hits[..pool.through(from)];
        let is_ancestor = |node: Node| {
            !from.is_gap()
                && !node.is_gap()
                && self.tree.get(node.at).subtree().contains(&from.at.0)
        };
        let nearest_first = earlier.iter().rev().filter(|hit| !is_ancestor(hit.node));
        let mut hits: Vec<Hit> = nearest_first
            .take(if pool.is_certain { enough } else { usize::MAX })
            .copied()
            .collect();
        self.spend(hits.len());
        hits.reverse();
        hits
    }

    /// Found once for all the nodes that draw on it, which keeps a long list from being quadratic.
    fn pool(
        &mut self,
        step: &'a Step,
        parent: Node,
        find: fn(&mut Self, Node, &'a Step, usize) -> Vec<Hit>,
    ) -> Rc<Pool> {
        let key = (address(step), parent);
        if let Some(pool) = self.pools.get(&key) {
            return Rc::clone(pool);
        }
        let pool = Rc::new(Pool::new(find(self, parent, step, usize::MAX)));
        self.pools.insert(key, Rc::clone(&pool));
        pool
    }

    fn attributes(&mut self, id: ElementId, step: &'a Step) -> Vec<Hit> {
        let attributes = self.habits.attributes;
        let node = move |index| Node::attribute(id, index);
        if let NodeTest::Attribute(index) = step.test {
            return self.passing([node(index)], step, usize::MAX);
        }
        let element = self.tree.get(id);
        let of_patterns =
            if attributes.has_patterns { element.pattern_attributes().count() } else { 0 };
        let count = attributes.fixed.len() + of_patterns;
        let mut hits = self.passing((0..count).map(node), step, usize::MAX);
        if attributes.has_patterns && super::facts::may_lack(element, &step.test) {
            hits.push(Hit { node: node(count), doubt: Some(Reason::UnrecordedPatterns) });
        }
        hits
    }
}
