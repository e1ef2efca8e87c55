//! The nodes on each axis that pass a step's own tests, in the driver's view of the tree.

use std::iter::successors;
use std::ops::Range;
use std::rc::Rc;

use super::evaluator::{Evaluator, address};
use super::facts::may_lack_pattern;
use super::node::{Hit, Node, NodeKind, in_doubt, normalize};
use super::positions::{Pool, Reach};
use super::truth::{Reason, Truth};
use crate::dump::tree::{Element, ElementId, Property, ViewKind};
use crate::selector::query::{Axis, Depth, Frame, Live, NodeTest, Step};

/// With fewer children than this, walking them costs less than asking an index.
const FEW_CHILDREN: usize = 24;

impl<'a> Evaluator<'a> {
    /// What `step` reaches from `from`, before any position is counted. It may stop once it has
    /// the nearest `enough` certain nodes.
    pub(super) fn reach(&mut self, from: Node, step: &'a Step, enough: usize) -> Reach {
        if !self.spend(1) {
            return Reach::Own(Vec::new());
        }
        let hits = match step.axis {
            Axis::FollowingSibling if from.kind() == NodeKind::Document => {
                self.siblings_of_start(step)
            }
            Axis::FollowingSibling | Axis::PrecedingSibling => return self.siblings(from, step),
            Axis::Following => return self.following(from, step),
            Axis::Preceding => self.preceding(from, step, enough),
            Axis::Parent if let Some(parent) = self.large_parent(from) => {
                self.pool(step, parent, Self::itself).hits.clone()
            }
            Axis::Parent | Axis::Ancestor | Axis::AncestorOrSelf => self.upward(from, step),
            Axis::RawParent if !from.is_gap() => {
                let parent = self.tree.view(ViewKind::Raw).parent(from.at);
                self.passing(parent.map(Node::element), step, enough)
            }
            // Whatever lies inside a gap is part of it.
            _ if from.is_gap() => self.itself(from, step, enough),
            Axis::Itself | Axis::RawParent => self.itself(from, step, enough),
            Axis::Child => self.children(from, step, enough),
            Axis::Descendant | Axis::ChildAtAnyDepth => self.descendants(from, step, enough),
            Axis::DescendantOrSelf => {
                let mut hits = self.itself(from, step, enough);
                hits.extend(self.descendants(from, step, enough));
                hits
            }
            Axis::Attribute | Axis::Namespace if !self.has_attributes(from) => Vec::new(),
            Axis::Attribute => self.attributes(from.at, step),
            Axis::Namespace => self.itself(Node::namespace(from.at), step, enough),
        };
        Reach::Own(hits)
    }

    pub(super) fn parent(&self, node: Node) -> Option<Node> {
        match node.kind() {
            NodeKind::Document => None,
            NodeKind::Element if node.at == self.top => Some(Node::document(self.top)),
            NodeKind::Element => self.view.parent(node.at).map(|id| self.node_of(id.max(self.top))),
            NodeKind::Namespace | NodeKind::Attribute(_) => Some(self.node_of(node.at)),
            NodeKind::Gap { owner } if owner == self.top || self.view.shows(owner) => {
                Some(self.node_of(owner))
            }
            NodeKind::Gap { owner } => self.parent(Node::element(owner)),
        }
    }

    /// An element's parent, if it has enough children to make caching for them worthwhile.
    pub(super) fn large_parent(&self, node: Node) -> Option<Node> {
        let parent = self.parent(node)?;
        let is_large = self.tree.get(parent.at).child_count() > FEW_CHILDREN;
        if is_large && node.kind() == NodeKind::Element { Some(parent) } else { None }
    }

    /// A slice of a pool is free, unless a doubt forces its user to look at every member.
    pub(super) fn share(&mut self, pool: Rc<Pool>, range: Range<usize>) -> Reach {
        self.spend(if pool.is_certain { 0 } else { range.len() });
        Reach::Shared(pool, range)
    }

    /// The elements below a node.
    pub(super) fn inside(&self, node: Node) -> Range<u32> {
        let subtree = self.tree.get(node.at).subtree();
        match node.kind() {
            NodeKind::Document if self.rules.frame != Frame::StartIsDocument => subtree,
            NodeKind::Document | NodeKind::Element => subtree.start + 1..subtree.end,
            _ => subtree.start + 1..subtree.start + 1,
        }
    }

    /// Where the start is the document node, it keeps its attributes.
    pub(super) fn has_attributes(&self, node: Node) -> bool {
        node.kind() == NodeKind::Element || node == self.node_of(node.at)
    }

    fn node_of(&self, id: ElementId) -> Node {
        let is_document = id == self.top && self.rules.frame == Frame::StartIsDocument;
        if is_document { Node::document(id) } else { Node::element(id) }
    }

    /// Those of `nodes` that pass the step's own tests, until `enough` are certain.
    fn passing(
        &mut self,
        nodes: impl IntoIterator<Item = Node>,
        step: &'a Step,
        enough: usize,
    ) -> Vec<Hit> {
        let (own_conditions, _) = step.split_conditions();
        let mut hits = Vec::new();
        let mut certain = 0;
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

    fn itself(&mut self, node: Node, step: &'a Step, enough: usize) -> Vec<Hit> {
        self.passing([node], step, enough)
    }

    fn children(&mut self, parent: Node, step: &'a Step, enough: usize) -> Vec<Hit> {
        let inside = self.inside(parent);
        // The only child of a document is its top element.
        if inside.start == parent.at.0 {
            return self.itself(Node::element(parent.at), step, enough);
        }
        let view = self.view;
        let child_count = self.tree.get(parent.at).child_count();
        let mut hits = if inside.is_empty() {
            Vec::new()
        } else if child_count > FEW_CHILDREN
            && let Some(ids) = self.candidates(step, &inside, child_count)
        {
            let children = ids.iter().copied().filter(|&id| {
                view.shows(id) && view.parent(id).is_some_and(|above| above <= parent.at)
            });
            self.passing(children.map(Node::element), step, enough)
        } else {
            self.passing(view.children(parent.at).map(Node::element), step, enough)
        };
        self.add_gaps(&mut hits, parent, step, |this, gap| this.parent(gap) == Some(parent));
        hits
    }

    fn descendants(&mut self, from: Node, step: &'a Step, enough: usize) -> Vec<Hit> {
        let inside = self.inside(from);
        let enough = if step.depth.is_some() { usize::MAX } else { enough };
        let mut hits = match self.candidates(step, &inside, inside.len()) {
            Some(ids) => self.passing_in_view(ids.iter().copied(), step, enough),
            None => self.passing_in_view(inside.map(ElementId), step, enough),
        };
        self.add_gaps(&mut hits, from, step, |_, _| true);
        let Some(depth) = step.depth else { return hits };
        hits.iter().filter_map(|hit| hit.given(self.is_at_depth(from, hit.node, depth))).collect()
    }

    fn passing_in_view(
        &mut self,
        ids: impl Iterator<Item = ElementId>,
        step: &'a Step,
        enough: usize,
    ) -> Vec<Hit> {
        let Self { view, top, .. } = *self;
        let shown = ids.filter(|&id| view.shows(id) || id == top);
        self.passing(shown.map(Node::element), step, enough)
    }

    fn is_at_depth(&mut self, from: Node, node: Node, depth: Depth) -> Truth {
        let is_in_reach = match node.kind() {
            NodeKind::Gap { owner } => self.view.levels_between(from.at, owner) < depth.most,
            _ => (depth.least..=depth.most).contains(&self.view.levels_between(from.at, node.at)),
        };
        let start = self.tree.get(from.at);
        let is_top_level = from.at == self.tree.root().id()
            || start.parent().is_some_and(|parent| parent.id() == self.tree.desktop().id());
        if is_in_reach || !depth.needs_handle || is_top_level || has_handle(start) == Some(true) {
            return is_in_reach.into();
        }
        self.passes_depth_by_quirk = true;
        // pywinauto knows the start by its Win32 control id. Without a handle that is `None`, so
        // any other element without one is taken for the start itself.
        match (has_handle(start), has_handle(self.tree.get(node.at))) {
            (Some(false), Some(false)) if !node.is_gap() => Truth::Yes,
            _ => Truth::Unknown(Reason::DepthNeedsHandle),
        }
    }

    fn add_gaps(
        &mut self,
        hits: &mut Vec<Hit>,
        below: Node,
        step: &'a Step,
        keeps: impl Fn(&Self, Node) -> bool,
    ) {
        let cuts = self.tree.coverage().cuts_among(self.tree.get(below.at).subtree());
        let can_hold_gaps = matches!(below.kind(), NodeKind::Document | NodeKind::Element);
        if can_hold_gaps && !cuts.is_empty() && self.spend(cuts.len()) {
            let gaps = cuts.iter().map(|&cut| Node::gap(cut, self.tree));
            let gaps: Vec<Node> = gaps.filter(|&gap| keeps(self, gap)).collect();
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
        let has_siblings = matches!(from.kind(), NodeKind::Element | NodeKind::Gap { .. });
        let parent = match self.parent(from) {
            Some(parent) if has_siblings => parent,
            _ => return Reach::Own(Vec::new()),
        };
        let pool = self.pool(step, parent, Self::children);
        // A gap can hold its own siblings, so it stays in the range.
        let range = match (step.axis, from.kind()) {
            (Axis::PrecedingSibling, NodeKind::Gap { .. }) => 0..pool.through(from),
            (Axis::PrecedingSibling, _) => 0..pool.before(from),
            (_, NodeKind::Gap { .. }) => pool.before(from)..pool.hits.len(),
            _ => pool.through(from)..pool.hits.len(),
        };
        self.share(pool, range)
    }

    /// FlaUI's source lets a search step from its start to the next element, out of the document.
    fn siblings_of_start(&mut self, step: &'a Step) -> Vec<Hit> {
        let Self { view, top, .. } = *self;
        let parent = match view.parent(top) {
            Some(parent) if self.rules.frame == Frame::StartIsDocument => parent,
            _ => return Vec::new(),
        };
        let later = view.children(parent).filter(|&id| id > top).map(Node::element);
        in_doubt(&self.passing(later, step, usize::MAX), Reason::Live(Live::DriverBehaviour))
    }

    fn following(&mut self, from: Node, step: &'a Step) -> Reach {
        let pool = self.pool(step, Node::document(self.top), Self::descendants);
        let last_inside = self.inside(from).end - 1;
        let first = pool.hits.partition_point(|hit| match hit.node.kind() {
            _ if from.is_gap() => hit.node < from,
            NodeKind::Gap { owner } if from.kind() != NodeKind::Document && owner < from.at => {
                hit.node < from
            }
            _ => hit.node.at.0 <= last_inside,
        });
        let range = first..pool.hits.len();
        self.share(pool, range)
    }

    fn preceding(&mut self, from: Node, step: &'a Step, enough: usize) -> Vec<Hit> {
        let pool = self.pool(step, Node::document(self.top), Self::descendants);
        let earlier = &pool.hits[..pool.through(from)];
        let nearest_first = earlier.iter().rev().filter(|hit| !self.encloses(hit.node, from));
        let wanted = if pool.is_certain { enough } else { usize::MAX };
        let mut hits: Vec<Hit> = nearest_first.take(wanted).copied().collect();
        self.spend(hits.len());
        hits.reverse();
        hits
    }

    fn encloses(&self, outer: Node, inner: Node) -> bool {
        let subtree = self.tree.get(outer.at).subtree();
        !outer.is_gap() && !inner.is_gap() && subtree.contains(&inner.at.0)
    }

    /// Caches `find`. Without it, `//ListItem/following-sibling::*[1]` would take quadratic time.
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
        let attributes = self.rules.attributes;
        if let NodeTest::Attribute(index) = step.test {
            return self.itself(Node::attribute(id, index), step, usize::MAX);
        }
        let element = self.tree.get(id);
        let of_patterns =
            if attributes.has_patterns { element.pattern_attributes().count() } else { 0 };
        let count = attributes.fixed.len() + of_patterns;
        let mut hits = self.passing((0..count).map(|i| Node::attribute(id, i)), step, usize::MAX);
        if attributes.has_patterns && may_lack_pattern(element, &step.test) {
            let node = Node::attribute(id, count);
            hits.push(Hit { node, doubt: Some(Reason::UnrecordedPatterns) });
        }
        hits
    }
}

fn has_handle(element: Element) -> Option<bool> {
    Some(!element.text(Property::Handle).known()?.is_empty())
}
