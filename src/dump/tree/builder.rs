//! Builds a tree from a reader's walk: open an element, set what is known of it, close it.

use super::fact::Cell;
use super::{
    Bounds, ControlType, Coverage, Cut, DESKTOP_CLASS, ElementId, Fact, Flag, NameNote,
    PatternAttribute, Property, Slot, Tree,
};
use crate::files::limits::{self, Limit};
use crate::privacy::Symbol;

/// Two slots come first, for the assumed desktop and for a root that may have to be added.
const ADDED_ROOT: u32 = 1;
const FIRST: u32 = 2;

pub(crate) struct Builder {
    tree: Tree,
    open: Vec<u32>,
    /// The last value of each property, since neighbours often share it.
    recent: [Symbol; Property::ALL.len()],
    /// The flags that have their usual value wherever they are not set.
    usual_flags: u16,
    unknown_flags: Vec<(ElementId, Flag)>,
    name_notes: Vec<NameNote>,
    are_names_redacted: bool,
}

impl Default for Builder {
    fn default() -> Self {
        let slots = vec![Slot::default(), Slot { depth: 1, ..Slot::default() }];
        Self {
            tree: Tree { slots, ..Tree::default() },
            open: vec![ADDED_ROOT],
            recent: Default::default(),
            usual_flags: 0,
            unknown_flags: Vec::new(),
            name_notes: Vec::new(),
            are_names_redacted: false,
        }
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

        let parent = self.open.last().copied().unwrap_or(ADDED_ROOT);
        let ordinal = slots[parent as usize].child_count;
        slots[parent as usize].child_count += 1;
        slots.push(Slot { parent, ordinal, depth: self.open.len() as u16 + 1, ..Slot::default() });
        self.open.push(id);
        Ok(ElementId(id))
    }

    pub(crate) fn close(&mut self) {
        if let Some(id) = self.open.pop_if(|id| *id != ADDED_ROOT) {
            self.tree.slots[id as usize].end = self.tree.slots.len() as u32;
        }
    }

    /// The elements that are still open, outermost first.
    pub(crate) fn open_elements(&self) -> Vec<ElementId> {
        self.open[1..].iter().map(|&id| ElementId(id)).collect()
    }

    /// The root that is added if there are several top elements, or if this one has a cut.
    pub(crate) fn added_root(&self) -> ElementId {
        ElementId(ADDED_ROOT)
    }

    pub(crate) fn coverage(&mut self) -> &mut Coverage {
        &mut self.tree.coverage
    }

    /// Also marks the property as recorded: where it is not set, it is then empty.
    pub(crate) fn set(&mut self, id: ElementId, property: Property, value: &str) {
        self.tree.coverage.mark_recorded(property);
        let symbol = self.symbol_for(property, value);
        self.store_cell(id, property, Cell::pack(Fact::Known(symbol)));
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

    /// `None` keeps the flag unknown here, whatever other elements suggest.
    #[inline]
    pub(crate) fn set_flag(&mut self, id: ElementId, flag: Flag, value: Option<bool>) {
        let Some(value) = value else { return self.unknown_flags.push((id, flag)) };
        let slot = &mut self.tree.slots[id.index()];
        slot.flags_known |= flag.bit();
        if value {
            slot.flags_set |= flag.bit();
        } else {
            slot.flags_set &= !flag.bit();
        }
    }

    pub(crate) fn note_name(&mut self, note: NameNote) {
        self.name_notes.push(note);
    }

    /// Says that every Name is a placeholder, whatever it looks like.
    pub(crate) fn mark_names_redacted(&mut self) {
        self.are_names_redacted = true;
    }

    /// Says that the flag has its usual value wherever it is not set.
    pub(crate) fn assume_usual(&mut self, flag: Flag) {
        self.usual_flags |= flag.bit();
    }

    /// Says that `owner` may have more children before those listed.
    pub(crate) fn cut_before(&mut self, owner: ElementId) {
        self.tree.coverage.cuts.push(Cut { owner, is_leading: true });
    }

    pub(crate) fn cut_after(&mut self, owner: ElementId) {
        self.tree.coverage.cuts.push(Cut { owner, is_leading: false });
    }

    /// x, y, width and height.
    pub(crate) fn set_coordinates(&mut self, id: ElementId, coordinates: [i32; 4]) {
        put(&mut self.tree.bounds, id, coordinates, [Bounds::MISSING; 4]);
    }

    /// Must be called in document order.
    pub(crate) fn add_pattern_attribute(&mut self, owner: ElementId, name: &str, value: &str) {
        let name = self.tree.volatile.intern(name);
        let value = self.tree.texts.intern(value);
        self.tree.pattern_attributes.push(PatternAttribute { owner, name, value });
    }

    pub(crate) fn child_count(&self, id: ElementId) -> usize {
        self.tree.slots[id.index()].child_count as usize
    }

    /// Its place among its parent's children, from 0.
    pub(crate) fn ordinal(&self, id: ElementId) -> usize {
        self.tree.slots[id.index()].ordinal as usize
    }

    pub(crate) fn control_type(&self, id: ElementId) -> ControlType {
        self.tree.slots[id.index()].control_type
    }

    /// Every element so far, in the order of opening.
    pub(crate) fn elements(&self) -> impl ExactSizeIterator<Item = ElementId> + use<> {
        (FIRST..self.tree.slots.len() as u32).map(ElementId)
    }

    /// A top element's depth is 0.
    pub(crate) fn depth(&self, id: ElementId) -> usize {
        usize::from(self.tree.slots[id.index()].depth) - 2
    }

    pub(crate) fn is_nested(&self) -> bool {
        self.elements().any(|id| self.depth(id) > 0)
    }

    /// Rebuilds the tree. `order` gives each element that stays, in the new document order, with
    /// its depth from 0. Returns the new ids, indexed by the old ones; the rest get the added root.
    pub(crate) fn rearrange(
        &mut self,
        order: &[(ElementId, usize)],
    ) -> Result<Vec<ElementId>, Limit> {
        let old = self.tree.slots.split_off(FIRST as usize);
        self.tree.slots[ADDED_ROOT as usize].child_count = 0;
        let mut moved = vec![ElementId(ADDED_ROOT); old.len() + FIRST as usize];
        for &(id, depth) in order {
            self.close_to(depth);
            let new = self.open()?;
            let Slot { control_type, flags_known, flags_set, .. } =
                old[id.index() - FIRST as usize];
            let slot = &mut self.tree.slots[new.index()];
            *slot = Slot { control_type, flags_known, flags_set, ..*slot };
            moved[id.index()] = new;
        }
        self.close_to(0);
        for column in &mut self.tree.columns {
            permute(column, &moved, Cell::default());
        }
        permute(&mut self.tree.bounds, &moved, [Bounds::MISSING; 4]);
        for cut in &mut self.tree.coverage.cuts {
            cut.owner = moved[cut.owner.index()];
        }
        for (id, _) in &mut self.unknown_flags {
            *id = moved[id.index()];
        }
        for note in &mut self.name_notes {
            note.element = moved[note.element.index()];
        }
        self.name_notes.retain(|note| note.element.0 != ADDED_ROOT);
        Ok(moved)
    }

    /// For a file whose code page is unknown: only its ASCII values stay known.
    pub(crate) fn mark_non_ascii_undecoded(&mut self) {
        let Tree { columns, identifiers, texts, .. } = &mut self.tree;
        for property in Property::ALL.into_iter().filter(|property| !property.is_volatile()) {
            for cell in &mut columns[property as usize] {
                let Some(symbol) = cell.unpack().captured() else { continue };
                let value = if property.is_identifier() {
                    identifiers.get(symbol).text()
                } else {
                    texts.get(symbol)
                };
                if !value.is_ascii() {
                    *cell = Cell::pack(Fact::Undecoded(symbol));
                }
            }
        }
    }

    fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth + 1 {
            self.close();
        }
    }

    /// Closes what is still open. `None` if no element was ever opened.
    pub(crate) fn finish(mut self) -> Option<Tree> {
        self.close_to(0);
        let cuts = &mut self.tree.coverage.cuts;
        cuts.sort_unstable();
        cuts.dedup();
        let is_fragment = cuts.first().is_some_and(|cut| cut.owner.0 == ADDED_ROOT);
        self.tree.root = match self.tree.slots[ADDED_ROOT as usize].child_count {
            0 => return None,
            1 if !is_fragment => FIRST,
            _ => ADDED_ROOT,
        };
        self.fill_omitted_flags();
        self.fill_desktop_and_added_root();
        self.tree.withhold_placeholders(&self.name_notes, self.are_names_redacted);
        Some(self.tree)
    }

    /// Capture tools often omit a flag's usual value. So if some element says `IsEnabled=false`
    /// and none says `true`, the rest are enabled. If one says `true`, the rest stay unknown.
    fn fill_omitted_flags(&mut self) {
        let slots = &mut self.tree.slots[ADDED_ROOT as usize..];
        let known = slots.iter().fold(0, |bits, slot| bits | slot.flags_known);
        let set = slots.iter().fold(0, |bits, slot| bits | slot.flags_set);
        let usually_true: u16 = Flag::ALL.iter().filter(|f| f.usual()).map(|f| f.bit()).sum();
        let implied = (known & !(set & usually_true)) | self.usual_flags;
        for slot in slots {
            slot.flags_set |= implied & usually_true & !slot.flags_known;
            slot.flags_known |= implied;
        }
        for (id, flag) in &self.unknown_flags {
            self.tree.slots[id.index()].flags_known &= !flag.bit();
        }
    }

    fn fill_desktop_and_added_root(&mut self) {
        let end = self.tree.slots.len() as u32;
        let desktop = ElementId(self.tree.root - 1);
        self.tree.slots[0].child_count = 1;
        for slot in &mut self.tree.slots[..FIRST as usize] {
            slot.end = end;
            slot.control_type = ControlType::Added;
        }
        self.set_control_type(desktop, ControlType::Pane);
        for flag in Flag::ALL {
            self.set_flag(desktop, flag, Some(flag.usual()));
        }
        self.store(desktop, Property::ClassName, Fact::Known(DESKTOP_CLASS));
        self.store(desktop, Property::FrameworkId, Fact::Known("Win32"));
        self.store(desktop, Property::Name, Fact::Known("Desktop 1"));
    }

    fn store(&mut self, id: ElementId, property: Property, fact: Fact<&str>) {
        let cell = Cell::pack(fact.map(|value| self.symbol_for(property, value)));
        self.store_cell(id, property, cell);
    }

    fn store_cell(&mut self, id: ElementId, property: Property, cell: Cell) {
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
    while column.len() <= id.index() {
        column.push(filler);
    }
    column[id.index()] = value;
}

fn permute<T: Copy>(column: &mut Vec<T>, moved: &[ElementId], filler: T) {
    for (value, &id) in std::mem::take(column).into_iter().zip(moved).skip(FIRST as usize) {
        if id.0 != ADDED_ROOT {
            put(column, id, value, filler);
        }
    }
}
