//! A dump's controls, told apart from its data.

use std::hash::{BuildHasher, Hash};

use foldhash::HashSet;
use foldhash::quality::FixedState;

use crate::dump::tree::{ControlType, Element, ElementId, Fact, Property, Tree};
use crate::privacy::{Gate, Identifier, Reveal};
use crate::strings::shape::Shape;

/// A number with so many digits may be a window handle.
const SHORTEST_HANDLE: usize = 5;
/// A panel holds at least this many controls.
const SMALLEST_PANEL: usize = 2;

/// Which ids and classes a redacted dump would keep.
#[derive(Clone, Copy)]
pub(crate) struct Visibility<'g> {
    pub gate: &'g Gate,
    pub reveal: Reveal,
}

/// Equal for two dumps that have the same controls inside each other, in any order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct State(u64);

pub(crate) struct Layout<'t> {
    pub tree: &'t Tree,
    /// By element.
    parts: Vec<Part>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Part {
    role: Role,
    /// A hash of its id, if that is the same on every run.
    pub id: Option<u64>,
    /// A hash of its control type, and of its class if that is the same on every run.
    pub kind: u64,
    /// A hash of it and all that it holds. A control's leaves out the data.
    pub content: u64,
}

/// What lies inside an element has that element's role, or a later one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    #[default]
    Control,
    /// It comes and goes with the data or the mouse, as a scroll bar or a tooltip does.
    Transient,
    Row,
}

impl<'t> Layout<'t> {
    pub(crate) fn of(tree: &'t Tree, visibility: Visibility) -> Self {
        let mut layout = Self { tree, parts: vec![Part::default(); tree.slot_count()] };
        let mut names = LastingNames::new(tree, visibility);
        for element in tree.elements() {
            let id = names.of(element, Property::AutomationId);
            let kind = hash((element.control_type(), names.of(element, Property::ClassName)));
            let inherited = element.parent().map(|parent| layout.part(parent).role);
            let role = own_role(element, id.is_some()).max(inherited.unwrap_or_default());
            layout.parts[element.id().index()] = Part { role, id, kind, content: 0 };
        }
        // Backwards, so that children come before their parent.
        for element in tree.elements().rev() {
            layout.parts[element.id().index()].content = layout.content(element);
        }
        layout
    }

    pub(crate) fn state(&self) -> State {
        State(self.part(self.tree.root()).content)
    }

    /// The elements that are no data, in document order.
    pub(crate) fn controls(&self) -> impl Iterator<Item = Element<'t>> {
        self.tree.elements().filter(|&element| self.part(element).role == Role::Control)
    }

    /// Whether it is a row of data, or lies in one.
    pub(crate) fn is_in_row(&self, id: ElementId) -> bool {
        self.parts[id.index()].role == Role::Row
    }

    /// Whether it is one of several rows that a programmer has named, as a navigation menu's are.
    pub(crate) fn is_named_item(&self, id: ElementId) -> bool {
        let row = self.tree.get(id);
        let mut siblings = row.parent().into_iter().flat_map(Element::children);
        self.has_name_of_its_own(row)
            && siblings.any(|other| other.id() != id && self.has_name_of_its_own(other))
    }

    fn has_name_of_its_own(&self, row: Element) -> bool {
        let is_numbered =
            row.identifier(Property::AutomationId).known().is_some_and(Identifier::is_number);
        row.is_row() && self.has_lasting_id(row.id()) && row.has_unique_id() && !is_numbered
    }

    /// Equal for elements of one control type and class.
    pub(crate) fn kind_of(&self, element: Element) -> u64 {
        self.part(element).kind
    }

    /// Whether it has an id that may be printed, and that is the same on every run.
    pub(crate) fn has_lasting_id(&self, id: ElementId) -> bool {
        self.parts[id.index()].id.is_some()
    }

    /// Whether this dump has, without any row, the list in which `other` has `row`.
    pub(crate) fn has_empty_list(&self, other: &Layout, row: ElementId) -> bool {
        let mut around = other.tree.get(row).ancestors().map(|ancestor| other.part(ancestor));
        let Some(list) = around.find(|part| part.role == Role::Control) else {
            return false;
        };
        self.controls().any(|control| {
            let part = self.part(control);
            part.kind == list.kind
                && part.id == list.id
                && !control.subtree().any(|inner| self.is_in_row(ElementId(inner)))
        })
    }

    /// Whether it has a panel, such as an open menu or a tab's page, that `other` lacks whole.
    pub(crate) fn has_panel_that_is_not_in(&self, other: &Layout) -> bool {
        let their_ids = other.ids();
        let their_contents: HashSet<u64> = other.parts.iter().map(|part| part.content).collect();
        // An id shows that a control is still there. Without one, it takes a whole subtree.
        let mut is_gone = vec![false; self.parts.len()];
        for control in self.controls() {
            let Part { id, content, .. } = self.part(control);
            is_gone[control.id().index()] = match id {
                Some(id) => !their_ids.contains(&id),
                None => !their_contents.contains(&content),
            };
        }
        self.controls().filter(|panel| is_gone[panel.id().index()]).any(|panel| {
            let inside = panel.children().filter(|&child| self.part(child).role == Role::Control);
            let (gone, kept): (Vec<_>, Vec<_>) = inside.partition(|one| is_gone[one.id().index()]);
            gone.len() >= SMALLEST_PANEL && gone.len() > kept.len()
        })
    }

    pub(crate) fn has_every_id_of(&self, other: &Layout) -> bool {
        let ids = self.ids();
        other.controls().filter_map(|control| other.part(control).id).all(|id| ids.contains(&id))
    }

    /// How many of its lists have rows.
    pub(crate) fn filled_list_count(&self) -> usize {
        self.controls().filter(|list| list.children().any(|one| self.is_in_row(one.id()))).count()
    }

    fn ids(&self) -> HashSet<u64> {
        self.parts.iter().filter_map(|part| part.id).collect()
    }

    pub(super) fn part(&self, element: Element) -> Part {
        self.parts[element.id().index()]
    }

    fn content(&self, element: Element) -> u64 {
        let Part { role, id, kind, .. } = self.part(element);
        let is_known_by_name = role != Role::Control || (id.is_none() && has_caption(element));
        let name_length = if is_known_by_name { element.name_length() } else { 0 };
        // A sum, since siblings can change places from run to run, as overlapping windows do.
        let mut children: u64 = 0;
        for child in element.children().map(|child| self.part(child)) {
            if role != Role::Control || child.role == Role::Control {
                children = children.wrapping_add(child.content);
            }
        }
        hash((role != Role::Control, id, kind, name_length, children))
    }
}

fn own_role(element: Element, has_lasting_id: bool) -> Role {
    use ControlType::{Custom, DataGrid, Group, List, ScrollBar, Table, ToolTip, Tree};
    let is_in_list = element
        .parent()
        .is_some_and(|parent| matches!(parent.control_type(), DataGrid | List | Table | Tree));
    let is_list_content = is_in_list && !has_lasting_id;
    match element.control_type() {
        _ if element.is_row() => Role::Row,
        // Windows Forms grids and web views have no control type for a row.
        Custom | Group if is_list_content => Role::Row,
        ScrollBar | ToolTip => Role::Transient,
        _ if is_list_content => Role::Transient,
        _ => Role::Control,
    }
}

/// Whether its Name is usually a programmer's words, where a label's or a field's may be data.
pub(crate) fn has_caption(element: Element) -> bool {
    use ControlType::{Button, CheckBox, MenuItem, RadioButton, SplitButton};
    matches!(element.control_type(), Button | CheckBox | MenuItem | RadioButton | SplitButton)
}

pub(super) fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// A hash of each id and class that may be printed, and that is the same on every run.
struct LastingNames<'g> {
    visibility: Visibility<'g>,
    /// By symbol. `None` until it is first asked for.
    known: Vec<Option<Option<u64>>>,
}

impl<'g> LastingNames<'g> {
    fn new(tree: &Tree, visibility: Visibility<'g>) -> Self {
        Self { visibility, known: vec![None; tree.identifiers().symbol_count()] }
    }

    fn of(&mut self, element: Element, property: Property) -> Option<u64> {
        let Fact::Known(symbol) = element.symbol(property) else { return None };
        let identifier = element.identifier(property).known()?;
        let Visibility { gate, reveal } = self.visibility;
        *self.known[symbol.index()].get_or_insert_with(|| {
            if is_lasting(identifier) && gate.shows_under(reveal, identifier) {
                Some(hash(gate.disclose(identifier)))
            } else {
                None
            }
        })
    }
}

fn is_lasting(identifier: Identifier) -> bool {
    let may_be_handle = identifier.is_number() && identifier.text().length() >= SHORTEST_HANDLE;
    !identifier.is_empty() && !may_be_handle && identifier.shape() == Shape::Authored
}
