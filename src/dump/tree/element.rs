//! A handle to one element, and everything that can be asked of it.

use std::iter::{once, successors};
use std::ops::Range;

use super::{ControlType, ElementId, Fact, Flag, Property, Slot, Tree, ViewKind};
use crate::privacy::{Identifier, Symbol, Text};

#[derive(Clone, Copy)]
pub(crate) struct Element<'t> {
    tree: &'t Tree,
    id: ElementId,
}

/// A rectangle in pixels, with some area.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Bounds {
    /// Special coordinates. .NET's UI Automation client gives an empty rectangle infinite ones.
    pub(crate) const INFINITY: i32 = i32::MAX;
    pub(crate) const NEGATIVE_INFINITY: i32 = i32::MIN;
    pub(crate) const MISSING: i32 = i32::MIN + 1;
    /// No screen is this large, and sums of such coordinates cannot overflow.
    const FARTHEST: u32 = 1 << 28;
}

impl<'t> Element<'t> {
    pub(super) fn new(tree: &'t Tree, id: ElementId) -> Self {
        Self { tree, id }
    }

    pub(super) fn slot(self) -> &'t Slot {
        &self.tree.slots[self.id.index()]
    }

    pub(crate) fn tree(self) -> &'t Tree {
        self.tree
    }

    pub(crate) fn id(self) -> ElementId {
        self.id
    }

    /// Whether this is the desktop above a dump that does not hold one.
    pub(crate) fn is_assumed_desktop(self) -> bool {
        self.id.0 < self.tree.root
    }

    /// `None` for the root.
    pub(crate) fn parent(self) -> Option<Self> {
        let is_below_root = self.id.0 > self.tree.root;
        if is_below_root { Some(self.tree.get(ElementId(self.slot().parent))) } else { None }
    }

    /// Nearest first.
    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> {
        successors(self.parent(), |element| element.parent())
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        self.tree.view(ViewKind::Dump).children(self.id).map(|id| self.tree.get(id))
    }

    pub(crate) fn child_count(self) -> usize {
        self.slot().child_count as usize
    }

    /// Its place among its parent's children, from 0.
    pub(crate) fn ordinal(self) -> usize {
        self.slot().ordinal as usize
    }

    /// Such as `root/0/3`, the fourth child of the root's first child.
    pub(crate) fn path(self) -> String {
        let mut ordinals: Vec<usize> =
            once(self).chain(self.ancestors()).map(Element::ordinal).collect();
        ordinals.pop();
        let mut path = String::with_capacity(4 + 3 * ordinals.len());
        path.push_str("root");
        for &ordinal in ordinals.iter().rev() {
            path.push('/');
            path.push_str(itoa::Buffer::new().format(ordinal));
        }
        path
    }

    /// The root's depth is 0.
    pub(crate) fn depth(self) -> usize {
        usize::from(self.slot().depth.saturating_sub(self.tree.root().slot().depth))
    }

    /// The ids of this element and its descendants.
    pub(crate) fn subtree(self) -> Range<u32> {
        self.id.0..self.slot().end
    }

    pub(crate) fn control_type(self) -> ControlType {
        self.slot().control_type
    }

    /// Whether it is a row of data, which comes and goes without any change to the app.
    pub(crate) fn is_row(self) -> bool {
        use ControlType::{DataItem, ListItem, TreeItem};
        matches!(self.control_type(), DataItem | ListItem | TreeItem)
    }

    /// `None` if the dump does not say.
    pub(crate) fn flag(self, flag: Flag) -> Option<bool> {
        let slot = self.slot();
        let is_known = slot.flags_known & flag.bit() != 0;
        if is_known { Some(slot.flags_set & flag.bit() != 0) } else { None }
    }

    /// Within one tree, equal values of a property that is not volatile have equal symbols.
    #[inline]
    pub(crate) fn symbol(self, property: Property) -> Fact<Symbol> {
        if !self.tree.coverage.records(property) && !self.is_assumed_desktop() {
            return Fact::Unrecorded;
        }
        let column = &self.tree.columns[property as usize];
        column.get(self.id.index()).copied().unwrap_or_default().unpack()
    }

    #[inline]
    pub(crate) fn text(self, property: Property) -> Fact<Text<'t>> {
        self.symbol(property).map(|symbol| match property {
            _ if property.is_identifier() => self.tree.identifiers.get(symbol).text(),
            _ if property.is_volatile() => self.tree.volatile.get(symbol),
            _ => self.tree.texts.get(symbol),
        })
    }

    /// Unrecorded for any property that holds text: text never becomes an identifier.
    pub(crate) fn identifier(self, property: Property) -> Fact<Identifier<'t>> {
        if !property.is_identifier() {
            return Fact::Unrecorded;
        }
        self.symbol(property).map(|symbol| self.tree.identifiers.get(symbol))
    }

    pub(crate) fn has_unique_id(self) -> bool {
        let id = self.symbol(Property::AutomationId).known().filter(|&id| id != Symbol::EMPTY);
        id.is_some_and(|id| self.tree.with_symbol(Property::AutomationId, id).len() == 1)
    }

    pub(crate) fn has_name(self) -> bool {
        !matches!(self.symbol(Property::Name), Fact::Known(Symbol::EMPTY) | Fact::Unrecorded)
    }

    /// 0 where it is unknown, and for a password field.
    pub(crate) fn name_length(self) -> usize {
        match self.text(Property::Name) {
            _ if self.flag(Flag::IsPassword) == Some(true) => 0,
            Fact::Known(name) => name.length(),
            Fact::Withheld { length } => length,
            Fact::Shortened(_) | Fact::Undecoded(_) | Fact::Unrecorded => 0,
        }
    }

    /// Whether the two have one control type, and Names of one length.
    pub(crate) fn looks_like(self, other: Element) -> bool {
        self.control_type() == other.control_type() && self.name_length() == other.name_length()
    }

    /// `None` unless the element takes up some room.
    pub(crate) fn bounds(self) -> Option<Bounds> {
        let coordinates = self.coordinates();
        let [x, y, width, height] = coordinates;
        let is_finite = coordinates.iter().all(|value| value.unsigned_abs() < Bounds::FARTHEST);
        let has_area = width > 0 && height > 0;
        if is_finite && has_area { Some(Bounds { x, y, width, height }) } else { None }
    }

    /// x, y, width and height as captured, with the special values that [`Bounds`] names.
    pub(crate) fn coordinates(self) -> [i32; 4] {
        self.tree.bounds.get(self.id.index()).copied().unwrap_or([Bounds::MISSING; 4])
    }

    /// Names and values, in the page source's order.
    pub(crate) fn pattern_attributes(self) -> impl Iterator<Item = (Text<'t>, Text<'t>)> {
        let Tree { pattern_attributes, texts, volatile, .. } = self.tree;
        let first = pattern_attributes.partition_point(|attribute| attribute.owner < self.id);
        pattern_attributes[first..]
            .iter()
            .take_while(move |attribute| attribute.owner == self.id)
            .map(|attribute| (volatile.get(attribute.name), texts.get(attribute.value)))
    }
}
