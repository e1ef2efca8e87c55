//! Turns a flat list, whose items name a parent, a depth or a path, into a tree.

use foldhash::HashMap;

use super::Field;
use crate::dump::tree::ElementId;
use crate::files::Cause;

/// One field's value for each element that has it, kept until the whole tree shows what it means.
pub(super) type Column = Vec<(ElementId, String)>;

/// Elements in document order, each with its depth.
pub(super) type Order = Vec<(ElementId, usize)>;

/// Joins the steps of a path that came as a list.
pub(crate) const STEP: &str = "\u{1F}";
const PATH_SEPARATORS: [&str; 7] = [STEP, "/", ">", "\\", "|", ".", ","];

pub(super) enum Structure {
    Tree(Order),
    Unknown,
    /// Its depths skip levels, so elements were left out, and any of them may be a parent.
    Filtered,
}

#[derive(Default)]
pub(super) struct Links {
    pub indexes: Column,
    pub parents: Column,
    pub parents_are_indexes: bool,
    depths: Vec<(ElementId, usize)>,
    paths: Column,
    /// Names that hold a separator, since a path may be made of Names.
    names: HashMap<ElementId, String>,
}

impl Links {
    pub(super) fn add(&mut self, id: ElementId, field: Field, value: &str) {
        match field {
            Field::Index => self.indexes.push((id, value.to_owned())),
            Field::Parent | Field::ParentIndex => {
                self.parents_are_indexes = field == Field::ParentIndex;
                self.parents.push((id, value.to_owned()));
            }
            Field::Depth if let Ok(depth) = value.parse() => self.depths.push((id, depth)),
            Field::Path => self.paths.push((id, value.to_owned())),
            _ => {}
        }
    }

    pub(super) fn add_name(&mut self, id: ElementId, name: &str) {
        if PATH_SEPARATORS.iter().any(|separator| name.contains(separator)) {
            self.names.insert(id, name.to_owned());
        }
    }

    /// Keeps the links of `items`, which are in order, and one depth and path of each.
    pub(super) fn retain(&mut self, items: &[ElementId]) {
        for column in [&mut self.indexes, &mut self.parents, &mut self.paths] {
            column.retain(|(id, _)| items.binary_search(id).is_ok());
        }
        self.depths.retain(|(id, _)| items.binary_search(id).is_ok());
        self.depths.dedup();
        self.paths.dedup_by_key(|(id, _)| *id);
    }

    pub(super) fn structure(&self, items: &[ElementId], ids: &Column) -> Result<Structure, Cause> {
        if !self.parents.is_empty()
            && let Some(order) = self.by_parent(items, ids)
        {
            return Ok(Structure::Tree(order));
        }
        if self.depths.iter().map(|(id, _)| id).eq(items) {
            return Ok(self.by_depth());
        }
        if self.paths.len() == items.len()
            && let Some(order) =
                PATH_SEPARATORS.iter().find_map(|separator| self.by_path(separator))
        {
            return Ok(Structure::Tree(order));
        }
        if !self.parents.is_empty() {
            return Err(Cause::Damaged("the parents in its list of elements do not form a tree"));
        }
        Ok(Structure::Unknown)
    }

    /// A parent is named by its index or its id, or failing those by its position in the list.
    fn by_parent(&self, items: &[ElementId], ids: &Column) -> Option<Order> {
        let keys =
            if self.indexes.is_empty() && !self.parents_are_indexes { ids } else { &self.indexes };
        let mut keyed: HashMap<&str, usize> = HashMap::default();
        for (id, key) in keys {
            keyed.insert(key, items.binary_search(id).ok()?);
        }
        // An `index` that repeats counts among siblings, and is no key.
        if keyed.len() < items.len() {
            keyed.clear();
        }
        // The position after the last item stands for the parent of the top elements.
        let top = items.len();
        let mut children = vec![Vec::new(); top + 1];
        let mut parents = vec![top; items.len()];
        for (id, key) in self.parents.iter().filter(|(_, key)| !matches!(key.as_str(), "" | "-1")) {
            parents[items.binary_search(id).ok()?] = match keyed.get(key.as_str()) {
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

    fn by_depth(&self) -> Structure {
        let top = self.depths[0].1;
        for &[(_, previous), (_, depth)] in self.depths.array_windows() {
            if depth < top || depth > previous.saturating_add(1) {
                return Structure::Filtered;
            }
        }
        let order: Order = self.depths.iter().map(|&(id, depth)| (id, depth - top)).collect();
        if may_be_by_level(&order) { Structure::Unknown } else { Structure::Tree(order) }
    }

    /// Each path is that of an element above it in the list, with one more step.
    fn by_path(&self, separator: &str) -> Option<Order> {
        let (first, first_path) = &self.paths[0];
        let top_parent = self.parent_path(*first, first_path, separator);
        let mut open: Vec<&str> = Vec::new();
        let mut order = Vec::with_capacity(self.paths.len());
        for (id, path) in &self.paths {
            let parent = self.parent_path(*id, path, separator);
            while open.pop_if(|last| Some(*last) != parent).is_some() {}
            if open.is_empty() && parent != top_parent {
                return None;
            }
            order.push((*id, open.len()));
            open.push(path.trim());
        }
        let is_nested = order.iter().any(|&(_, depth)| depth > 0);
        if is_nested && !may_be_by_level(&order) { Some(order) } else { None }
    }

    fn parent_path<'p>(&self, id: ElementId, path: &'p str, separator: &str) -> Option<&'p str> {
        if path.is_empty() {
            return None;
        }
        let name = self.names.get(&id).map_or("", String::as_str);
        let before_name = path.strip_suffix(name).unwrap_or(path);
        Some(before_name.rsplit_once(separator).map_or("", |(parent, _)| parent.trim()))
    }
}

/// Whether the list may go level by level, and so not put children below their parent. Of a tree
/// that is listed depth first, that would mean that on two levels only the last element has any.
/// So `0 1 1 2` is taken to be depth first, and `0 1 1 2 2 3` is not.
fn may_be_by_level(order: &Order) -> bool {
    let levels = order.chunk_by(|(_, a), (_, b)| a == b);
    let crowded_count = levels.rev().skip(1).filter(|level| level.len() > 1).count();
    crowded_count > 1 && order.is_sorted_by_key(|&(_, depth)| depth)
}
