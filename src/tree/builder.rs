//! Builds a tree from a reader's walk: open an element, set what is known of it, close it.

use super::fact::Cell;
use super::{
    Bounds, ControlType, Coverage, DESKTOP_CLASS, ElementId, Fact, Flag, PatternAttribute,
    Property, Slot, Tree,
};
use crate::files::limits::{self, Limit};
use crate::privacy::Symbol;

/// Two slots come first, for the imagined desktop and for a root that may have to be added.
const SPARE: u32 = 1;
const FIRST: u32 = 2;

pub(crate) struct Builder {
    tree: Tree,
    open: Vec<u32>,
    /// The last value of each property, since neighbours often share it.
    recent: [Symbol; Property::ALL.len()],
}

impl Default for Builder {
    fn default() -> Self {
        let slots = vec![Slot::new(0, 0, 0), Slot::new(0, 0, 1)];
        let tree = Tree { slots, ..Tree::default() };
        Self { tree, open: vec![SPARE], recent: Default::default() }
    }
}

impl Builder {
    /// Starts a child of the innermost open element, or a top element.
    pub(crate) fn open(&mut self) -> Result<ElementId, Limit> {
        let Tree { slots, texts, identifiers, volatile, .. } = &mut self.tree;
        let id = slots.len() as u32;
        limits::ELEMENTS.check((id + 1 - FIRST) as usize)?;
        limits::DEPTH.check(self.open.len())?;
        limits::STORED_TEXT
            .check(texts.byte_count() + identifiers.byte_count() + volatile.byte_count())?;

        let parent = self.open.last().copied().unwrap_or(SPARE);
        let ordinal = slots[parent as usize].child_count;
        slots[parent as usize].child_count += 1;
        slots.push(Slot::new(parent, ordinal, self.open.len() as u16 + 1));
        self.open.push(id);
        Ok(ElementId(id))
    }

    pub(crate) fn close(&mut self) {
        if let Some(id) = self.open.pop_if(|id| *id != SPARE) {
            self.tree.slots[id as usize].end = self.tree.slots.len() as u32;
        }
    }

    /// The elements that are still open, outermost first.
    pub(crate) fn open_elements(
        &self,
    ) -> impl DoubleEndedIterator<Item = ElementId> + ExactSizeIterator {
        self.open[1..].iter().map(|&id| ElementId(id))
    }

    /// The root that is added if there are several top elements, or if this one has a cut.
    pub(crate) fn added_root(&self) -> ElementId {
        ElementId(SPARE)
    }

    pub(crate) fn coverage(&mut self) -> &mut Coverage {
        &mut self.tree.coverage
    }

    /// Also marks the property as recorded: where it is not set, it is then empty.
    pub(crate) fn set(&mut self, id: ElementId, property: Property, value: &str) {
        self.set_fact(id, property, Fact::Known(value));
    }

    pub(crate) fn set_fact(&mut self, id: ElementId, property: Property, fact: Fact<&str>) {
        if fact != Fact::Unrecorded {
            self.tree.coverage.mark_recorded(property);
        }
        self.store(id, property, fact);
    }

    pub(crate) fn set_control_type(&mut self, id: ElementId, control_type: ControlType) {
        self.tree.slots[id.index()].control_type = control_type;
    }

    /// Takes any usual spelling, and keeps a word that is none as an identifier.
    pub(crate) fn set_control_type_named(&mut self, id: ElementId, spelling: &str) {
        let control_type = ControlType::from_any_spelling(spelling).unwrap_or_else(|| {
            self.set(id, Property::OtherControlType, spelling);
            if spelling.is_empty() { ControlType::Unrecorded } else { ControlType::Other }
        });
        self.set_control_type(id, control_type);
    }

    pub(crate) fn set_flag(&mut self, id: ElementId, flag: Flag, value: bool) {
        self.tree.slots[id.index()].set_flag(flag, value);
    }

    /// x, y, width and height.
    pub(crate) fn set_coordinates(&mut self, id: ElementId, coordinates: [i32; 4]) {
        put(&mut self.tree.bounds, id, coordinates, [Bounds::MISSING; 4]);
    }

    /// Must be called in document order.
    pub(crate) fn add_pattern_attribute(&mut self, owner: ElementId, name: &str, value: &str) {
        let (name, value) = (self.tree.volatile.intern(name), self.tree.texts.intern(value));
        self.tree.pattern_attributes.push(PatternAttribute { owner, name, value });
    }

    /// Closes what is still open. `None` if no element was ever opened.
    pub(crate) fn finish(mut self) -> Option<Tree> {
        while self.open.len() > 1 {
            self.close();
        }
        let cuts = &mut self.tree.coverage.cuts;
        cuts.sort_unstable();
        cuts.dedup();
        let is_fragment = cuts.first().is_some_and(|cut| cut.owner.0 == SPARE);
        self.tree.root = match self.tree.slots[SPARE as usize].child_count {
            0 => return None,
            1 if !is_fragment => FIRST,
            _ => SPARE,
        };
        self.fill_omitted_flags();
        self.furnish_spare_slots();
        Some(self.tree)
    }

    /// Writers leave out a flag's usual value. For one that is usually true, that reading is
    /// safe only if no element spells out `true`.
    fn fill_omitted_flags(&mut self) {
        let slots = &mut self.tree.slots[SPARE as usize..];
        let (known, set) = slots
            .iter()
            .fold((0, 0), |(known, set), slot| (known | slot.flags_known, set | slot.flags_set));
        let usually_true: u8 = Flag::ALL.iter().filter(|f| f.usual()).map(|f| f.bit()).sum();
        let implied = known & !(set & usually_true);
        for slot in slots {
            slot.flags_set |= implied & usually_true & !slot.flags_known;
            slot.flags_known |= implied;
        }
    }

    fn furnish_spare_slots(&mut self) {
        let end = self.tree.slots.len() as u32;
        let desktop = ElementId(self.tree.root - 1);
        self.tree.slots[0].child_count = 1;
        for slot in &mut self.tree.slots[..FIRST as usize] {
            slot.end = end;
            slot.control_type = ControlType::Added;
        }
        self.set_control_type(desktop, ControlType::Pane);
        for flag in Flag::ALL {
            self.set_flag(desktop, flag, flag.usual());
        }
        for (property, value) in [
            (Property::ClassName, DESKTOP_CLASS),
            (Property::FrameworkId, "Win32"),
            (Property::Name, "Desktop 1"),
        ] {
            self.store(desktop, property, Fact::Known(value));
        }
    }

    fn store(&mut self, id: ElementId, property: Property, fact: Fact<&str>) {
        let cell = Cell::pack(fact.map(|value| self.symbol_for(property, value)));
        let column = &mut self.tree.columns[property as usize];
        if cell != Cell::default() || id.index() < column.len() {
            put(column, id, cell, Cell::default());
        }
    }

    fn symbol_for(&mut self, property: Property, value: &str) -> Symbol {
        if value.is_empty() {
            return Symbol::EMPTY;
        }
        let Tree { identifiers, texts, volatile, .. } = &mut self.tree;
        let recent = &mut self.recent[property as usize];
        if property.is_identifier() {
            if !identifiers.holds_at(*recent, value) {
                *recent = identifiers.intern(value);
            }
        } else if property.is_volatile() {
            if !volatile.holds_at(*recent, value) {
                *recent = volatile.append(value);
            }
        } else if !texts.holds_at(*recent, value) {
            *recent = texts.intern(value);
        }
        *recent
    }
}

fn put<T: Copy>(column: &mut Vec<T>, id: ElementId, value: T, filler: T) {
    if let Some(place) = column.get_mut(id.index()) {
        *place = value;
    } else {
        column.resize(id.index(), filler);
        column.push(value);
    }
}

impl Slot {
    fn new(parent: u32, ordinal: u32, depth: u16) -> Self {
        let control_type = ControlType::Unrecorded;
        Self {
            parent,
            end: 0,
            ordinal,
            child_count: 0,
            depth,
            control_type,
            flags_known: 0,
            flags_set: 0,
        }
    }

    fn set_flag(&mut self, flag: Flag, value: bool) {
        self.flags_known |= flag.bit();
        self.flags_set = self.flags_set & !flag.bit() | if value { flag.bit() } else { 0 };
    }
}
