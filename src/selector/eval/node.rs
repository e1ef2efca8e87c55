//! XPath's nodes, and the gaps where a capture was cut off. All sort in document order.

use super::truth::{Reason, Truth};
use crate::dump::tree::{Cut, ElementId, Tree};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node {
    pub at: ElementId,
    /// Orders the nodes that share an element.
    rank: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeKind {
    Document,
    Element,
    Namespace,
    /// An index: the driver's fixed attributes come first, then those of patterns.
    Attribute(usize),
    /// Where a capture was cut off: any number of unknown children of `owner`, with subtrees.
    Gap {
        owner: ElementId,
    },
}

// Ranks. A gap's rank is `u32::MAX` less its owner's id.
const DOCUMENT: u32 = 0;
const ELEMENT: u32 = 1;
const NAMESPACE: u32 = 2;
const FIRST_ATTRIBUTE: u32 = 3;
const FIRST_GAP: u32 = 1 << 31;

impl Node {
    pub(super) fn document(top: ElementId) -> Self {
        Self { at: top, rank: DOCUMENT }
    }

    pub(super) fn element(id: ElementId) -> Self {
        Self { at: id, rank: ELEMENT }
    }

    pub(super) fn namespace(id: ElementId) -> Self {
        Self { at: id, rank: NAMESPACE }
    }

    pub(super) fn attribute(id: ElementId, index: usize) -> Self {
        Self { at: id, rank: FIRST_ATTRIBUTE + index as u32 }
    }

    /// Comes after the last element captured before it, and after any deeper gap there.
    pub(super) fn gap(cut: Cut, tree: &Tree) -> Self {
        let last = if cut.is_leading { cut.owner.0 } else { tree.get(cut.owner).subtree().end - 1 };
        Self { at: ElementId(last), rank: u32::MAX - cut.owner.0 }
    }

    pub(super) fn kind(self) -> NodeKind {
        match self.rank {
            DOCUMENT => NodeKind::Document,
            ELEMENT => NodeKind::Element,
            NAMESPACE => NodeKind::Namespace,
            FIRST_GAP.. => NodeKind::Gap { owner: ElementId(u32::MAX - self.rank) },
            rank => NodeKind::Attribute((rank - FIRST_ATTRIBUTE) as usize),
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
        self.doubt.map_or(Truth::Yes, Truth::Unknown)
    }

    /// Applies one more test: `No` drops the hit, and `Unknown` makes it only possible.
    pub(super) fn given(self, truth: Truth) -> Option<Self> {
        match truth {
            Truth::Yes => Some(self),
            Truth::No => None,
            Truth::Unknown(reason) => Some(Self { doubt: self.doubt.or(Some(reason)), ..self }),
        }
    }
}

/// Sorts into document order and drops repeats. A certain hit wins over a possible one.
pub(super) fn normalize(hits: &mut Vec<Hit>) {
    if !hits.is_sorted_by(|a, b| a.node < b.node) {
        hits.sort_by_key(|hit| (hit.node, hit.doubt.is_some()));
        hits.dedup_by_key(|hit| hit.node);
    }
}

/// Each of them only possible.
pub(super) fn in_doubt(hits: &[Hit], reason: Reason) -> Vec<Hit> {
    hits.iter().filter_map(|hit| hit.given(Truth::Unknown(reason))).collect()
}
