//! Finds each element of one dump in another dump of the same state.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::layout::Layout;
use crate::dump::tree::{Element, ElementId};

/// By element of `from`. Every control has one. A row has one if `to` has a row that looks the same.
pub(crate) fn counterparts(from: &Layout, to: &Layout) -> Vec<Option<ElementId>> {
    let mut counterparts = vec![None; from.tree.slot_count()];
    let mut pairs = vec![(from.tree.root(), to.tree.root())];
    while let Some((ours, theirs)) = pairs.pop() {
        counterparts[ours.id().index()] = Some(theirs.id());
        // Siblings that look the same are paired in order.
        let mut free: HashMap<u64, VecDeque<Element>> = HashMap::default();
        for child in theirs.children() {
            free.entry(to.part(child).content).or_default().push_back(child);
        }
        for child in ours.children() {
            let alike = free.get_mut(&from.part(child).content);
            if let Some(counterpart) = alike.and_then(VecDeque::pop_front) {
                pairs.push((child, counterpart));
            }
        }
    }
    counterparts
}
