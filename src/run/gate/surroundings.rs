//! The elements from whose text an app could have built an element's id.

use std::iter::once;

use crate::dump::tree::{ControlType, Element, Fact, Property, Tree};
use crate::privacy::{Identifier, RevealingWords, Symbol, Text};
use crate::strings::repeats::WordFilter;

/// How far up, from an element itself, the row that holds it is looked for.
const ROW_LEVELS: usize = 4;
/// How many of a row's elements are searched for text.
const ROW_ELEMENTS: usize = 16;
/// A nameless element with no more than this many in its subtree counts as a row.
const SMALL_GROUP: usize = 4;
/// How many children, and siblings on each side, are looked at. It keeps a long list linear.
const MOST_NEIGHBOURS: usize = 12;

const NEARBY_TEXT: [Property; 2] = [Property::Name, Property::Value];

/// The neighbours of the current element, during a walk of a tree in document order.
pub(super) struct Surroundings<'t> {
    /// By depth: the children of the current element and of each of its ancestors.
    children: Vec<Vec<Element<'t>>>,
    filters: Filters,
}

/// By element. `None` until it is first needed.
struct Filters(Vec<Option<WordFilter>>);

impl<'t> Surroundings<'t> {
    pub(super) fn new(tree: &'t Tree) -> Self {
        Self { children: Vec::new(), filters: Filters(vec![None; tree.slot_count()]) }
    }

    /// Makes `element` the current one. Call it for every element, before asking about that one.
    pub(super) fn enter(&mut self, element: Element<'t>) {
        let depth = element.depth();
        if self.children.len() <= depth {
            self.children.push(Vec::new());
        }
        self.children[depth].clear();
        if element.child_count() > 0 {
            self.children[depth].extend(element.children());
        }
    }

    /// `false` only if its Name and its Value have none of `words`.
    pub(super) fn could_show(&mut self, element: Element, words: &RevealingWords) -> bool {
        words.could_be_in(self.filters.of(element))
    }

    /// Those texts of its parent, siblings and children that could have one of `words`.
    pub(super) fn texts_near(
        &mut self,
        element: Element<'t>,
        words: &RevealingWords,
    ) -> Vec<Text<'t>> {
        let Self { children, filters } = self;
        let siblings = nearest_siblings(children, element, MOST_NEIGHBOURS);
        let own = children[element.depth()].iter().take(MOST_NEIGHBOURS);
        let is_field = is_field(element);
        let mut texts = Vec::new();
        for other in siblings.iter().chain(own).copied().chain(element.parent()) {
            if !words.could_be_in(filters.of(other)) {
                continue;
            }
            for property in NEARBY_TEXT {
                texts.extend(text(other, property).filter(|text| !(is_field && text.is_label())));
            }
        }
        texts
    }

    /// Whether it stands for one record of the app's data, as a row, a tab or a card does.
    pub(super) fn is_record(&self, element: Element<'t>, id: Identifier) -> bool {
        use ControlType::{Button, Custom, Group, Hyperlink, Image, MenuItem, Pane};
        match element.control_type() {
            _ if is_row_or_tab(element) => true,
            Custom | Group | Pane => {
                is_in_list(element) || id.names_a_record() || self.has_similar_sibling(element, id)
            }
            Button | Hyperlink | Image | MenuItem => id.names_a_record() && id.has_prefix(),
            _ => false,
        }
    }

    /// Whether the element before or after it has its type, and an id with the same prefix.
    fn has_similar_sibling(&self, element: Element<'t>, id: Identifier) -> bool {
        nearest_siblings(&self.children, element, 1).iter().any(|other| {
            let other_id = other.identifier(Property::AutomationId).captured();
            other.id() != element.id()
                && other.control_type() == element.control_type()
                && other_id.is_some_and(|other_id| id.has_prefix_of(other_id))
        })
    }
}

/// Up to `on_each_side` siblings before and after `element`, and `element` itself.
fn nearest_siblings<'c, 't>(
    children: &'c [Vec<Element<'t>>],
    element: Element,
    on_each_side: usize,
) -> &'c [Element<'t>] {
    let Some(depth) = element.depth().checked_sub(1) else { return &[] };
    let all = &children[depth];
    let end = all.len().min(element.ordinal() + on_each_side + 1);
    all.get(element.ordinal().saturating_sub(on_each_side)..end).unwrap_or_default()
}

impl Filters {
    fn of(&mut self, element: Element) -> WordFilter {
        *self.0[element.id().index()].get_or_insert_with(|| {
            let texts = NEARBY_TEXT.into_iter().filter_map(|property| text(element, property));
            texts.fold(WordFilter::default(), |filter, text| filter.union(text.word_filter()))
        })
    }
}

/// Whether it is an input, whose id often repeats its label harmlessly: `txt_Surname`, "Surname:".
pub(super) fn is_field(element: Element) -> bool {
    use ControlType::{CheckBox, ComboBox, Edit, Slider, Spinner};
    matches!(element.control_type(), CheckBox | ComboBox | Edit | Slider | Spinner)
}

pub(super) fn is_row_or_tab(element: Element) -> bool {
    element.is_row() || element.control_type() == ControlType::TabItem
}

fn is_in_list(element: Element) -> bool {
    use ControlType::{DataGrid, List, Table, Tree};
    let parent = element.parent();
    parent.is_some_and(|parent| matches!(parent.control_type(), DataGrid | List | Table | Tree))
}

/// The row that an element lies in, or the tab whose button it is.
pub(super) fn record_around(element: Element<'_>) -> Option<Element<'_>> {
    let tab = element.parent().filter(|&parent| is_row_or_tab(parent) && is_small(parent));
    tab.or_else(|| element.ancestors().take(ROW_LEVELS - 1).find(|up| up.is_row()))
}

fn is_small(element: Element) -> bool {
    element.subtree().len() <= SMALL_GROUP
}

/// The elements that show a record's data, starting with the record itself. A large tab or pane
/// holds a whole page, so its descendants are left out.
pub(super) fn first_members(record: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    let is_page = !record.is_row() && record.subtree().len() > ROW_ELEMENTS;
    record.tree().range(record.subtree()).take(if is_page { 1 } else { ROW_ELEMENTS })
}

/// The first elements of the row that `element` is, or lies in. A small nameless group counts too.
pub(super) fn row_members(element: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    let row = once(element).chain(element.ancestors()).take(ROW_LEVELS).find(|up| up.is_row());
    let members = match row {
        Some(row) => row.subtree(),
        None if !element.has_name() && is_small(element) => element.subtree(),
        None => 0..0,
    };
    element.tree().range(members).take(ROW_ELEMENTS)
}

/// `None` if it is empty.
pub(super) fn text(element: Element<'_>, property: Property) -> Option<Text<'_>> {
    if element.symbol(property) == Fact::Known(Symbol::EMPTY) {
        return None;
    }
    element.text(property).captured()
}
