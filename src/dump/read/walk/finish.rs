//! Settles what only a whole walk shows: its structure, its cuts, and what loose keys mean.

use super::Walk;
use super::flat::{Order, Structure};
use crate::dump::read::format::Reading;
use crate::dump::read::values;
use crate::dump::tree::{ControlType, ElementId, Property};
use crate::files::Cause;

/// What the objects are that stand around the real elements.
#[derive(PartialEq)]
pub(crate) enum Wrappers {
    /// Each has a title or a handle. The elements of all are kept.
    Windows,
    /// The elements of the last are kept.
    Captures,
}

impl Walk {
    /// Has `finish` leave out the top elements if none has a type. Says how many captures there are.
    pub(crate) fn leave_out_wrappers(&mut self, kind: Wrappers) -> usize {
        let builder = &mut self.builder;
        let tops: Vec<ElementId> =
            builder.elements().filter(|&id| builder.depth(id) == 0).collect();
        let has_types = tops.iter().any(|&id| builder.control_type(id) != ControlType::Unrecorded);
        let filled: Vec<ElementId> =
            tops.into_iter().filter(|&id| builder.child_count(id) > 0).collect();
        if has_types || filled.is_empty() || self.typed_count == 0 {
            return 1;
        }
        let first = filled[if kind == Wrappers::Windows { 0 } else { filled.len() - 1 }];
        let inner = builder.elements().filter(|&id| id > first && builder.depth(id) > 0);
        self.unwrapped = Some(inner.map(|id| (id, builder.depth(id) - 1)).collect());
        for property in Property::ALL {
            if !self.inner_properties[property as usize] {
                builder.coverage().mark_unrecorded(property);
            }
        }
        if kind == Wrappers::Captures {
            return filled.len();
        }
        if filled.len() > 1 {
            // Each window numbers its own elements.
            self.links.parents.clear();
            self.inner_links.parents.clear();
        }
        1
    }

    pub(crate) fn finish(mut self) -> Result<Reading, Cause> {
        let mut order = self.unwrapped.take();
        let mut items: Vec<ElementId> = Vec::new();
        let mut is_list = !self.builder.is_nested();
        if let Some(order) = &order {
            items.extend(order.iter().map(|&(id, _)| id));
            is_list = order.iter().all(|&(_, depth)| depth == 0);
            self.loose_ids.retain(|(id, _)| items.binary_search(id).is_ok());
            self.loose_names.retain(|(id, _)| items.binary_search(id).is_ok());
        } else {
            items.extend(self.builder.elements());
        }
        let mut is_linked = false;
        let mut is_flat = self.has_false_parents;
        if is_list && items.len() > 1 && !self.states_children {
            match self.structure(&items)? {
                Structure::Tree(linked) => {
                    order = Some(linked);
                    is_linked = true;
                }
                Structure::Unknown => is_flat = true,
                Structure::Filtered => {
                    is_flat = true;
                    self.is_filtered = true;
                }
            }
        }
        if self.has_false_parents {
            order = Some(items.iter().map(|&id| (id, 0)).collect());
        }
        self.builder.coverage().is_flat |= is_flat;
        self.settle_loose_values(items.len(), is_linked);
        self.settle_rectangles();
        if let Some(order) = order {
            self.rearrange(&order)?;
        }
        self.settle_cuts(is_flat);
        Ok(Reading::Tree(Box::new(self.builder), Vec::new()))
    }

    /// Leaves in `links` those that gave the structure, which may be the inner ones.
    fn structure(&mut self, items: &[ElementId]) -> Result<Structure, Cause> {
        self.links.retain(items);
        let structure = self.links.structure(items, &self.loose_ids)?;
        if !matches!(structure, Structure::Unknown) {
            return Ok(structure);
        }
        std::mem::swap(&mut self.links, &mut self.inner_links);
        self.links.retain(items);
        if self.links.indexes.is_empty() {
            self.links.indexes = std::mem::take(&mut self.inner_links.indexes);
        }
        Ok(self.links.structure(items, &self.loose_ids).unwrap_or(Structure::Unknown))
    }

    fn rearrange(&mut self, order: &Order) -> Result<(), Cause> {
        let moved = self.builder.rearrange(order)?;
        for (id, _) in &mut self.child_counts {
            *id = moved[id.index()];
        }
        // Those of the wrappers that were left out.
        self.child_counts.retain(|(id, _)| *id != self.builder.added_root());
        Ok(())
    }

    fn settle_cuts(&mut self, is_flat: bool) {
        let builder = &mut self.builder;
        for &(id, stated) in &self.child_counts {
            if stated > builder.child_count(id) {
                builder.cut_after(id);
            }
        }
        for id in builder.elements() {
            let is_at_limit = self.max_depth.is_some_and(|most| builder.depth(id) >= most);
            let is_cut = self.is_cut_throughout || (is_at_limit && builder.child_count(id) == 0);
            if is_cut || self.is_filtered {
                builder.cut_after(id);
            }
            if self.is_filtered && builder.child_count(id) > 0 {
                builder.cut_before(id);
            }
        }
        if is_flat && (self.is_filtered || self.is_cut_throughout) {
            builder.cut_after(builder.added_root());
        }
    }

    /// Takes `id` for the AutomationId and `title` for the Name, if no element has the real thing.
    fn settle_loose_values(&mut self, count: usize, is_linked: bool) {
        // Ids such as `n1`, `n2` number the elements, and are not the application's.
        let are_serial = self.loose_ids.len() == count
            && self.loose_ids.iter().all(|(_, id)| id.contains(|c: char| c.is_ascii_digit()))
            && self.loose_ids.array_windows().all(|[(_, a), (_, b)]| letters(a).eq(letters(b)));
        let are_links = is_linked
            && !self.links.parents_are_indexes
            && !self.links.parents.is_empty()
            && self.links.indexes.is_empty();
        if !(are_serial || are_links || self.builder.coverage().records(Property::AutomationId)) {
            for (id, value) in &self.loose_ids {
                self.builder.set(*id, Property::AutomationId, value);
            }
        }
        if !self.loose_names.is_empty() && !self.builder.coverage().records(Property::Name) {
            self.builder.coverage().names_are_titles = true;
            self.builder.coverage().mark_recorded(Property::Name);
            for (id, value) in self.loose_names.iter().filter(|(_, value)| !value.is_empty()) {
                self.builder.set(*id, Property::Name, value);
            }
        }
    }

    /// Decides between left, top, right, bottom and x, y, width, height. In a real window some
    /// control's width is less than its x, or its height less than its y. If none is, they are corners.
    fn settle_rectangles(&mut self) {
        let are_corners = self.rectangles.iter().all(|(_, [a, b, c, d])| a <= c && b <= d);
        for &(id, numbers) in &self.rectangles {
            self.builder.set_coordinates(
                id,
                if are_corners { values::from_corners(numbers) } else { numbers },
            );
        }
    }
}

fn letters(id: &str) -> impl Iterator<Item = char> {
    id.chars().filter(|c| c.is_alphabetic())
}
