//! Turns a flat list, whose items name a parent or a depth, into a tree.

use foldhash::HashMap;

use super::Column;
use crate::dump::tree::{Builder, ElementId};
use crate::files::Cause;

#[derive(Default)]
pub(super) struct Links {
    pub indexes: Column,
    pub parents: Column,
    pub parents_are_indexes: bool,
    pub depths: Vec<(ElementId, usize)>,
}

impl Links {
    /// The new document order, with depths. `None` unless the elements are such a list.
    pub(super) fn order(
        &self,
        builder: &Builder,
        ids: &Column,
    ) -> Result<Option<Vec<(ElementId, usize)>>, Cause> {
        let count = builder.outline().len();
        if count < 2 || builder.outline().any(|(_, depth, _)| depth > 0) {
            return Ok(None);
        }
        let items: Vec<ElementId> = builder.outline().map(|(id, ..)| id).collect();
        match (self.by_parent(&items, ids), self.depths.len() == count) {
            (Some(order), _) if !self.parents.is_empty() => Ok(Some(order)),
            (_, true) => self.by_depth().map(Some),
            (Some(_), false) => Ok(None),
            (None, false) => {
                Err(Cause::Damaged("the parents in its list of elements do not form a tree"))
            }
        }
    }

    fn by_parent(&self, items: &[ElementId], ids: &Column) -> Option<Vec<(ElementId, usize)>> {
        let position = |id: ElementId| id.index() - items[0].index();
        let keys =
            if self.indexes.is_empty() && !self.parents_are_indexes { ids } else { &self.indexes };
        let mut keyed: HashMap<&str, usize> =
            keys.iter().map(|(id, key)| (key.as_str(), position(*id))).collect();
        // An `index` that repeats counts among siblings, and is no key.
        if keyed.len() < items.len() {
            keyed.clear();
        }
        // The last list holds the top elements.
        let mut children = vec![Vec::new(); items.len() + 1];
        let mut parents = vec![items.len(); items.len()];
        for (id, key) in self.parents.iter().filter(|(_, key)| !matches!(key.as_str(), "" | "-1")) {
            parents[position(*id)] = match keyed.get(key.as_str()) {
                Some(&parent) => parent,
                None if keyed.is_empty() => {
                    key.parse().ok().filter(|&parent| parent < items.len())?
                }
                None if key == "0" => items.len(),
                None => return None,
            };
        }
        for (child, &parent) in parents.iter().enumerate().rev() {
            children[parent].push(child);
        }
        let mut order = Vec::with_capacity(items.len());
        let mut waiting: Vec<_> = children[items.len()].iter().map(|&top| (top, 0)).collect();
        while let Some((item, depth)) = waiting.pop() {
            order.push((items[item], depth));
            waiting.extend(children[item].iter().map(|&child| (child, depth + 1)));
        }
        // The items of a cycle are never reached.
        (order.len() == items.len()).then_some(order)
    }

    fn by_depth(&self) -> Result<Vec<(ElementId, usize)>, Cause> {
        let top = self.depths[0].1;
        let follows = |pair: &[(ElementId, usize)]| {
            pair[0].0 < pair[1].0 && (top..=pair[0].1.saturating_add(1)).contains(&pair[1].1)
        };
        if !self.depths.windows(2).all(follows) {
            return Err(Cause::Damaged("the depths in its list of elements skip a level"));
        }
        Ok(self.depths.iter().map(|&(id, depth)| (id, depth - top)).collect())
    }
}
