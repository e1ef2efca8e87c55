//! Positions in a list, some of whose members are only possible.
//!
//! A position is then a range: from 1 plus the certain members before it, to 1 plus the certain
//! and the possible ones. With `?` for a possible member:
//!
//! ```text
//! members     a     b?    c     d
//! positions   1     2     2-3   3-4
//! [1]         yes   no    no    no
//! [2]         no    ?     ?     no
//! ```
//!
//! So `[1]` is answered, although `b` is in doubt. A gap counts as any number of members.

use std::ops::Range;
use std::rc::Rc;

use super::evaluator::Evaluator;
use super::expressions::Context;
use super::node::{Hit, Node};
use super::truth::{Reason, Truth};
use crate::selector::query::{Axis, Bound, Condition, Filter, Window};

/// More than any tree holds, and small enough to add up.
const ANY_NUMBER: usize = 1 << 30;

/// A count that is known to lie in a range.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Count {
    pub least: usize,
    pub most: usize,
    pub doubt: Option<Reason>,
}

impl Count {
    pub(super) fn exactly(count: usize) -> Self {
        Self { least: count, most: count, doubt: None }
    }

    pub(super) fn of(hits: &[Hit]) -> Self {
        hits.iter().fold(Self::default(), |count, &hit| count.plus(Self::of_one(hit)))
    }

    fn of_one(hit: Hit) -> Self {
        let most = if hit.node.is_gap() { ANY_NUMBER } else { 1 };
        Self { least: usize::from(hit.doubt.is_none()), most, doubt: hit.doubt }
    }

    fn plus(self, other: Self) -> Self {
        let most = (self.most + other.most).min(ANY_NUMBER);
        Self { least: self.least + other.least, most, doubt: self.doubt.or(other.doubt) }
    }

    fn is_at_least(self, n: usize) -> Truth {
        match self.doubt {
            Some(reason) if self.least < n && n <= self.most => Truth::Unknown(reason),
            _ => (self.least >= n).into(),
        }
    }
}

/// The nodes that pass a step among one parent's children, or in the whole document.
pub(super) struct Pool {
    pub hits: Vec<Hit>,
    pub is_certain: bool,
}

impl Pool {
    pub(super) fn new(hits: Vec<Hit>) -> Self {
        Self { is_certain: hits.iter().all(|hit| hit.doubt.is_none()), hits }
    }

    pub(super) fn before(&self, node: Node) -> usize {
        self.hits.partition_point(|hit| hit.node < node)
    }

    pub(super) fn through(&self, node: Node) -> usize {
        self.hits.partition_point(|hit| hit.node <= node)
    }
}

/// What a step reaches from one node, in document order.
pub(super) enum Reach {
    Own(Vec<Hit>),
    Shared(Rc<Pool>, Range<usize>),
}

impl Reach {
    fn hits(&self) -> &[Hit] {
        match self {
            Self::Own(hits) => hits,
            Self::Shared(pool, range) => &pool.hits[range.clone()],
        }
    }

    pub(super) fn len(&self) -> usize {
        self.hits().len()
    }

    pub(super) fn into_hits(self) -> Vec<Hit> {
        if let Self::Own(hits) = self { hits } else { self.hits().to_vec() }
    }

    pub(super) fn count(&self) -> Count {
        match self {
            Self::Shared(pool, range) if pool.is_certain => Count::exactly(range.len()),
            _ => Count::of(self.hits()),
        }
    }

    /// Nearest first, with the conditions that are still to be applied. Where it can, it applies
    /// a leading window without looking at the nodes outside it.
    pub(super) fn in_axis_order(
        self,
        axis: Axis,
        conditions: &[Condition],
    ) -> (Vec<Hit>, &[Condition]) {
        let (all, length) = (self.hits(), self.hits().len());
        let (range, rest) = match conditions {
            [Condition { filter: Filter::Window(window), .. }, rest @ ..]
                if self.count().doubt.is_none() =>
            {
                (window.range(length), rest)
            }
            _ => (0..length, conditions),
        };
        if axis.is_reverse() {
            (all[length - range.end..length - range.start].iter().rev().copied().collect(), rest)
        } else {
            (all[range].to_vec(), rest)
        }
    }
}

/// How many of the nearest nodes decide these conditions.
pub(super) fn enough_for(conditions: &[Condition]) -> usize {
    match conditions.first().map(|condition| &condition.filter) {
        Some(&Filter::Window(Window { first: Bound::FromStart(_), last: Bound::FromStart(n) })) => {
            n
        }
        _ => usize::MAX,
    }
}

pub(super) fn within(hits: &[Hit], window: Window) -> Vec<Hit> {
    let keep = |(hit, from_start, from_end): (Hit, Count, Count)| {
        let is_late_enough = match window.first {
            Bound::FromStart(n) => from_start.is_at_least(n),
            Bound::FromEnd(n) => !from_end.is_at_least(n.saturating_add(1)),
        };
        let is_early_enough = match window.last {
            Bound::FromStart(n) => !from_start.is_at_least(n.saturating_add(1)),
            Bound::FromEnd(n) => from_end.is_at_least(n),
        };
        hit.given(is_late_enough & is_early_enough)
    };
    match hits.iter().all(|hit| hit.doubt.is_none()) {
        true => hits[window.range(hits.len())].to_vec(),
        false => placed(hits).filter_map(keep).collect(),
    }
}

/// Each hit with its position from the start and from the end, supposing that it is there.
fn placed(hits: &[Hit]) -> impl Iterator<Item = (Hit, Count, Count)> {
    let place = |passed: &mut Count, &hit: &Hit| {
        let own = if hit.node.is_gap() {
            Count { least: 1, ..Count::of_one(hit) }
        } else {
            Count::exactly(1)
        };
        let position = passed.plus(own);
        *passed = passed.plus(Count::of_one(hit));
        Some(position)
    };
    let from_end: Vec<Count> = hits.iter().rev().scan(Count::default(), place).collect();
    let from_start = hits.iter().scan(Count::default(), place);
    hits.iter().zip(from_start).zip(from_end.into_iter().rev()).map(|((&hit, a), b)| (hit, a, b))
}

impl<'a> Evaluator<'a> {
    /// `hits` are in the order in which their positions count.
    pub(super) fn filter(&mut self, mut hits: Vec<Hit>, conditions: &'a [Condition]) -> Vec<Hit> {
        for condition in conditions {
            if !self.spend(hits.len()) {
                return Vec::new();
            }
            hits = match &condition.filter {
                Filter::Window(window) => within(&hits, *window),
                Filter::BestMatch(name) => self.best_match(&hits, name),
                Filter::Holds(expr) | Filter::Positional(expr) => placed(&hits)
                    .filter_map(|(hit, position, from_end)| {
                        let both = position.plus(from_end);
                        let size = Count { least: both.least - 1, most: both.most - 1, ..both };
                        let context = Context { node: hit.node, position, size };
                        if hit.node.is_gap() {
                            Some(hit)
                        } else {
                            hit.given(self.truth(expr, context))
                        }
                    })
                    .collect(),
            };
        }
        hits
    }
}
