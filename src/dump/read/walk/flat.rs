//! Turns a flat list, whose items name a parent or a depth, into a tree.

use foldhash::HashMap;

use crate::dump::tree::{Builder, ElementId};
use crate::files::Cause;

/// One field's value for each element that has it, kept until the whole tree shows what it means.
pub(super) type Column = Vec<(ElementId, String)>;

/// Elements in document order, each with its depth.
type Order = Vec<(ElementId, usize)>;

#[derive(Default)]
pub(super) struct Links {
    pub indexes: Column,
    pub parents: Column,
    pub parents_are_indexes: bool,
    pub depths: Vec<(ElementId, usize)>,
}

impl Links {
    /// The order of the tree. `None` unless the elements are such a list.
    pub(super) fn order(&self, builder: &Builder, ids: &Column) -> Result<Option<Order>, Cause> {
        let count = builder.elements().len();
        if count < 2 || builder.is_nested() {
            return Ok(None);
        }
        let items: Vec<ElementId> = builder.elements().collect();
        let by_parent = self.by_parent(&items, ids);
        if by_parent.is_some() && !self.parents.is_empty() {
            return Ok(by_parent);
        }
        if self.depths.len() == count {
            return self.by_depth().map(Some);
        }
        if by_parent.is_none() {
            return Err(Cause::Damaged("the parents in its list of elements do not form a tree"));
        }
        Ok(None)
    }

    /// A parent is named by its index or its id, or failing those by its position in the list.
    fn by_parent(&self, items: &[ElementId], ids: &Column) -> Option<Order> {
        let first = items[0].index();
        let keys =
            if self.indexes.is_empty() && !self.parents_are_indexes { ids } else { &self.indexes };
        let mut keyed: HashMap<&str, usize> =
            keys.iter().map(|(id, key)| (key.as_str(), id.index() - first)).collect();
        // An `index` that repeats counts among siblings, and is no key.
        if keyed.len() < items.len() {
            keyed.clear();
        }
        // The position after the last item stands for the parent of the top elements.
        let top = items.len();
        let mut children = vec![Vec::new(); top + 1];
        let mut parents = vec![top; items.len()];
        for (id, key) in self.parents.iter().filter(|(_, key)| !matches!(key.as_str(), "" | "-1")) {
            parents[id.index() - first] = match keyed.get(key.as_str()) {
                Some(&parent) => parent,
                None if keyed.is_empty() => {
                    key.parse().ok().filter(|&parent| parent < items.len())?
                }
                None if key == "0" => top,
                None => return None,
            };
        }
        for (child, &parent) in parents.iter().enumerate().rev() {
            children[parent].push(child);
        }
        let mut order = Vec::with_capacity(items.len());
        let mut waiting: Vec<_> = children[top].iter().map(|&item| (item, 0)).collect();
        while let Some((item, depth)) = waiting.pop() {
            order.push((items[item], depth));
            waiting.extend(children[item].iter().map(|&child| (child, depth + 1)));
        }
        // The items of a cycle are never reached.
        if order.len() == items.len() { Some(order) } else { None }
    }

    fn by_depth(&self) -> Result<Order, Cause> {
        let top = self.depths[0].1;
        for &[(previous, previous_depth), (id, depth)] in self.depths.array_windows() {
            if id <= previous || depth < top || depth > previous_depth.saturating_add(1) {
                return Err(Cause::Damaged("the depths in its list of elements skip a level"));
            }
        }
        Ok(self.depths.iter().map(|&(id, depth)| (id, depth - top)).collect())
    }
}
