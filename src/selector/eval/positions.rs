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

use super::node::{Hit, Node};
use super::truth::{Reason, Truth};
use crate::selector::query::{Axis, Bound, Condition, Filter, PositionRange};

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
        hits.iter().copied().map(Self::of_one).fold(Self::default(), Self::plus)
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

/// A cached result, such as those children of one parent that pass a step.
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

    /// The hits, nearest first, and the conditions still to be applied. If all hits are certain,
    /// a leading position such as `[2]` is applied here, without copying the other nodes.
    pub(super) fn in_axis_order(
        self,
        axis: Axis,
        conditions: &[Condition],
    ) -> (Vec<Hit>, &[Condition]) {
        let all = self.hits();
        let length = all.len();
        let (range, rest) = match conditions {
            [Condition { filter: Filter::Range(range), .. }, rest @ ..]
                if self.count().doubt.is_none() =>
            {
                (range.indexes(length), rest)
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

/// How many of the nearest nodes decide these conditions: 3 for `[3]`, all for `[last()]`.
pub(super) fn enough_for(conditions: &[Condition]) -> usize {
    match conditions.first().map(|condition| &condition.filter) {
        Some(&Filter::Range(PositionRange {
            first: Bound::FromStart(_),
            last: Bound::FromStart(n),
        })) => n,
        _ => usize::MAX,
    }
}

/// The hits whose positions lie, or may lie, in `range`.
pub(super) fn within(hits: &[Hit], range: PositionRange) -> Vec<Hit> {
    if hits.iter().all(|hit| hit.doubt.is_none()) {
        return hits[range.indexes(hits.len())].to_vec();
    }
    with_positions(hits).filter_map(|(hit, position)| hit.given(position.is_in(range))).collect()
}

/// A hit's position, counted from 1, supposing that the hit is there.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub from_start: Count,
    from_end: Count,
}

impl Position {
    /// XPath's `last()`. Both ends count the hit itself.
    pub(super) fn list_size(self) -> Count {
        let sum = self.from_start.plus(self.from_end);
        Count { least: sum.least - 1, most: sum.most - 1, ..sum }
    }

    fn is_in(self, range: PositionRange) -> Truth {
        let is_late_enough = match range.first {
            Bound::FromStart(n) => self.from_start.is_at_least(n),
            Bound::FromEnd(n) => !self.from_end.is_at_least(n.saturating_add(1)),
        };
        let is_early_enough = match range.last {
            Bound::FromStart(n) => !self.from_start.is_at_least(n.saturating_add(1)),
            Bound::FromEnd(n) => self.from_end.is_at_least(n),
        };
        is_late_enough & is_early_enough
    }
}

pub(super) fn with_positions(hits: &[Hit]) -> impl Iterator<Item = (Hit, Position)> {
    let from_end: Vec<Count> = hits.iter().rev().map(position_counter()).collect();
    let mut from_start = position_counter();
    let pairs = hits.iter().zip(from_end.into_iter().rev());
    pairs.map(move |(hit, from_end)| (*hit, Position { from_start: from_start(hit), from_end }))
}

/// Given each hit in turn, returns its position.
fn position_counter() -> impl FnMut(&Hit) -> Count {
    let mut passed = Count::default();
    move |&hit| {
        let own = Count::of_one(hit);
        let position = passed.plus(if hit.node.is_gap() {
            Count { least: 1, ..own }
        } else {
            Count::exactly(1)
        });
        passed = passed.plus(own);
        position
    }
}
