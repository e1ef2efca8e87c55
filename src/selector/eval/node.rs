//! XPath's nodes, which sort in document order, and one more kind: the gap.

use super::truth::{Reason, Truth};
use crate::dump::tree::{Cut, ElementId, Tree};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node {
    pub at: ElementId,
    /// Orders the nodes that share an element.
    rank: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Document,
    Element,
    Namespace,
    /// The fixed attributes, then those of patterns.
    Attribute(usize),
    /// Where a capture was cut off: any number of unknown children of `owner`, with subtrees.
    Gap {
        owner: ElementId,
    },
}

const FIRST_ATTRIBUTE: u32 = 3;
const FIRST_GAP: u32 = 1 << 31;

impl Node {
    pub(super) fn document(top: ElementId) -> Self {
        Self { at: top, rank: 0 }
    }

    pub(super) fn element(id: ElementId) -> Self {
        Self { at: id, rank: 1 }
    }

    pub(super) fn namespace(id: ElementId) -> Self {
        Self { at: id, rank: 2 }
    }

    pub(super) fn attribute(id: ElementId, index: usize) -> Self {
        Self { at: id, rank: FIRST_ATTRIBUTE + index as u32 }
    }

    /// Comes after the last element captured before it, and after any deeper gap there.
    pub(super) fn gap(cut: Cut, tree: &Tree) -> Self {
        let last = if cut.is_leading { cut.owner.0 } else { tree.get(cut.owner).subtree().end - 1 };
        Self { at: ElementId(last), rank: u32::MAX - cut.owner.0 }
    }

    pub(super) fn kind(self) -> Kind {
        match self.rank {
            0 => Kind::Document,
            1 => Kind::Element,
            2 => Kind::Namespace,
            FIRST_GAP.. => Kind::Gap { owner: ElementId(u32::MAX - self.rank) },
            rank => Kind::Attribute((rank - FIRST_ATTRIBUTE) as usize),
        }
    }

    pub(super) fn is_gap(self) -> bool {
        self.rank >= FIRST_GAP
    }
}

/// A member of a set: certain, or possible for a reason.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Hit {
    pub node: Node,
    pub doubt: Option<Reason>,
}

impl Hit {
    pub(super) fn certain(node: Node) -> Self {
        Self { node, doubt: None }
    }

    pub(super) fn truth(self) -> Truth {
        Truth::unless(self.doubt)
    }

    /// The hit, as far as it survives one more test.
    pub(super) fn given(self, truth: Truth) -> Option<Self> {
        match truth {
            Truth::Yes => Some(self),
            Truth::No => None,
            Truth::Unknown(reason) => Some(Self { doubt: self.doubt.or(Some(reason)), ..self }),
        }
    }
}

/// Document order, each node once. A node that is reached both ways is certain.
pub(super) fn normalize(hits: &mut Vec<Hit>) {
    if !hits.is_sorted_by(|a, b| a.node < b.node) {
        hits.sort_by_key(|hit| (hit.node, hit.doubt.is_some()));
        hits.dedup_by_key(|hit| hit.node);
    }
}
