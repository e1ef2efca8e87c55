//! Gives meaning to the named values of an XML or JSON tree, in whatever order they come.

mod aliases;
mod finish;
mod flat;

pub(super) use aliases::Field;
pub(super) use finish::Wrappers;
pub(super) use flat::STEP;

use super::values::{self, count, truth};
use crate::dump::tree::{Bounds, Builder, ControlType, ElementId, Fact, Flag, NameNote, Property};
use crate::files::Cause;
use crate::privacy::Disclosed;
use flat::Column;

/// The items of a flat list stand at the top, or in a wrapper there.
const LIST_DEPTH: usize = 2;

#[derive(Default)]
pub(super) struct Walk {
    pub builder: Builder,
    /// The level, from 0, at which the author says the walk stopped.
    pub max_depth: Option<usize>,
    /// Children may be missing anywhere.
    pub is_cut_throughout: bool,
    /// The author left out some kinds of elements, wherever they stood.
    pub is_filtered: bool,
    /// An element may stand below one that is not its parent.
    pub has_false_parents: bool,
    /// An element without children has none, even if no element has any.
    pub states_children: bool,
    /// The elements that stay, if some only stood around the others.
    unwrapped: Option<flat::Order>,
    /// The properties that some element below the top has.
    inner_properties: [bool; Property::ALL.len()],
    open: Vec<Open>,
    has_ui_specific_field: bool,
    typed_count: usize,
    loose_ids: Column,
    loose_names: Column,
    rectangles: Vec<(ElementId, [i32; 4])>,
    child_counts: Vec<(ElementId, usize)>,
    links: flat::Links,
    /// Links from under keys such as `metadata`, which count only if they make a tree.
    inner_links: flat::Links,
}

/// What is known of an open element, and can be settled only at its end.
struct Open {
    id: ElementId,
    /// Indexed by `Edge`.
    edges: [i32; 6],
    control_type: Option<TypeSource>,
    is_named: bool,
    has_name: Option<bool>,
    name_length: usize,
    is_name_redacted: bool,
    knows_offscreen: bool,
}

#[derive(PartialEq, Eq)]
enum TypeSource {
    Standard,
    /// A word of the author's own, such as `Gauge`.
    Custom,
}

impl Walk {
    pub(super) fn open(&mut self) -> Result<(), Cause> {
        self.open.push(Open {
            id: self.builder.open()?,
            edges: [Bounds::MISSING; 6],
            control_type: None,
            is_named: false,
            has_name: None,
            name_length: 0,
            is_name_redacted: false,
            knows_offscreen: false,
        });
        Ok(())
    }

    pub(super) fn depth(&self) -> usize {
        self.open.len()
    }

    /// The innermost open element.
    pub(super) fn current(&self) -> ElementId {
        self.open.last().map_or(self.builder.added_root(), |open| open.id)
    }

    pub(super) fn is_typed(&self) -> bool {
        self.open.last().is_some_and(|open| open.control_type.is_some())
    }

    pub(super) fn set_control_type(&mut self, control_type: ControlType) {
        if let Some(open) = self.open.last_mut() {
            open.control_type = Some(TypeSource::Standard);
            self.builder.set_control_type(open.id, control_type);
        }
    }

    /// Sets a field of the innermost open element. A null is an empty `value`.
    pub(super) fn set(&mut self, field: Field, value: &str) {
        if matches!(field, Field::Text(Property::Name) | Field::LooseName) && self.may_be_in_list()
        {
            self.links.add_name(self.current(), value);
        }
        if let Field::Text(property) = field {
            self.inner_properties[property as usize] |= self.open.len() > 1;
        }
        let Some(open) = self.open.last_mut() else { return };
        let id = open.id;
        let builder = &mut self.builder;
        self.has_ui_specific_field |= field.is_ui_specific();
        match field {
            Field::Text(Property::Handle) => {
                builder.set(id, Property::Handle, &values::handle(value))
            }
            Field::Text(Property::Orientation) => {
                builder.set(id, Property::Orientation, values::orientation(value))
            }
            Field::Text(property) => {
                open.is_named |= property == Property::Name && !value.is_empty();
                builder.set_fact(id, property, fact(property, value));
            }
            Field::Flag(flag) => {
                open.knows_offscreen |= flag == Flag::IsOffscreen;
                builder.set_flag(id, flag, truth(value));
            }
            Field::IsVisible
                if !open.knows_offscreen
                    && let Some(is_visible) = truth(value) =>
            {
                builder.set_flag(id, Flag::IsOffscreen, Some(!is_visible));
            }
            Field::ControlType => self.set_type_named(value),
            Field::LooseType if open.control_type.is_none() => {
                if let Some(control_type) = ControlType::from_any_spelling(value) {
                    self.set_control_type(control_type);
                }
            }
            Field::LooseId => self.loose_ids.push((id, value.to_owned())),
            Field::LooseName if !builder.coverage().records(Property::Name) => {
                self.loose_names.push((id, value.to_owned()));
            }
            Field::Bounds | Field::Rectangle => match values::four_numbers(value) {
                // `(L1, T2, R3, B4)` and `[1,2][3,4]` give corners, whatever their key.
                Some(corners) if value.contains(['R', ']']) => {
                    self.set_rectangle(Field::Rectangle, corners)
                }
                Some(numbers) => self.set_rectangle(field, numbers),
                None => {}
            },
            Field::Edge(edge) => open.edges[edge as usize] = values::coordinate(value),
            Field::HasName => open.has_name = truth(value),
            Field::NameLength => {
                open.name_length = count(value);
                open.has_name.get_or_insert(open.name_length > 0);
            }
            Field::IsNameRedacted => open.is_name_redacted = truth(value) == Some(true),
            Field::AreNamesRedacted if truth(value) == Some(true) => builder.mark_names_redacted(),
            Field::HasHandle if count(value) > 0 => {
                builder.set_fact(id, Property::Handle, Fact::Withheld { length: 0 })
            }
            Field::CutBefore if count(value) > 0 => builder.cut_before(id),
            Field::CutAfter if count(value) > 0 => builder.cut_after(id),
            Field::ChildCount => self.child_counts.push((id, count(value))),
            Field::MaxDepth => self.max_depth = self.max_depth.or(value.parse().ok()),
            Field::AddedRoot if count(value) > 0 && self.open.len() == 1 => {
                self.set_control_type(ControlType::Added)
            }
            _ if field.is_link() && self.open.len() <= LIST_DEPTH => {
                self.links.add(id, field, value)
            }
            _ => {}
        }
    }

    /// Whether the innermost open element could be an item of a flat list.
    pub(super) fn may_be_in_list(&self) -> bool {
        self.open.len() <= LIST_DEPTH
    }

    /// Sets a link that stands in an object of unknown meaning.
    pub(super) fn set_inner_link(&mut self, field: Field, value: &str) {
        self.inner_links.add(self.current(), field, value);
    }

    fn set_type_named(&mut self, spelling: &str) {
        if let Some(control_type) = ControlType::from_any_spelling(spelling) {
            return self.set_control_type(control_type);
        }
        // A number of another scheme, or a phrase in the user's language, may be any type.
        let is_placeholder = ["nan", "infinity", "none", "null", "error", "true", "false"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(spelling));
        let is_word = !is_placeholder
            && spelling.starts_with(|c: char| c.is_ascii_alphabetic())
            && spelling.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte));
        let word = fact(Property::OtherControlType, spelling);
        let Some(open) = self.open.last_mut() else { return };
        if open.control_type == Some(TypeSource::Standard) {
            return;
        }
        if spelling == ControlType::MenuOrMenuBar.name() {
            self.set_control_type(ControlType::MenuOrMenuBar);
        } else if is_word || word.known().is_none() {
            open.control_type = Some(TypeSource::Custom);
            self.builder.set_control_type(open.id, ControlType::Other);
            self.builder.set_fact(open.id, Property::OtherControlType, word);
        }
    }

    /// For a value that its author replaced by a length, or by something that tells nothing.
    pub(super) fn set_redacted(&mut self, property: Property, length: Option<usize>) {
        let fact = match length {
            Some(0) => Fact::Known(""),
            Some(length) => Fact::Withheld { length },
            None => Fact::Unrecorded,
        };
        self.inner_properties[property as usize] |= self.open.len() > 1 && length.is_some();
        self.builder.set_fact(self.current(), property, fact);
    }

    /// For text of which only the start is sure.
    pub(super) fn set_shortened(&mut self, property: Property, start: &str) {
        self.builder.set_fact(self.current(), property, Fact::Shortened(start));
    }

    pub(super) fn set_rectangle(&mut self, field: Field, numbers: [i32; 4]) {
        let Some(open) = self.open.last_mut() else { return };
        match field {
            Field::Bounds => open.edges[..4].copy_from_slice(&numbers),
            _ => self.rectangles.push((open.id, numbers)),
        }
    }

    pub(super) fn close(&mut self) {
        let Some(open) = self.open.pop() else { return };
        let [x, y, width, height, right, bottom] = open.edges;
        if width == Bounds::MISSING && right != Bounds::MISSING {
            self.builder.set_coordinates(open.id, values::from_corners([x, y, right, bottom]));
        } else if open.edges[..4] != [Bounds::MISSING; 4] {
            self.builder.set_coordinates(open.id, [x, y, width, height]);
            self.rectangles.pop_if(|(id, _)| *id == open.id);
        }
        self.settle_name(&open);
        self.typed_count += usize::from(open.control_type == Some(TypeSource::Standard));
        self.builder.close();
    }

    /// Applies what the element says about its Name.
    fn settle_name(&mut self, open: &Open) {
        let &Open { id, has_name, name_length, is_name_redacted, .. } = open;
        if has_name.is_none() && !is_name_redacted {
            return;
        }
        if open.is_named {
            let is_stated = name_length > 0 || has_name == Some(false);
            let length = if is_stated { Some(name_length) } else { None };
            return self.builder.note_name(NameNote {
                element: id,
                length,
                is_redacted: is_name_redacted,
            });
        }
        let name = match has_name {
            Some(true) => Fact::Withheld { length: name_length },
            Some(false) => Fact::Known(""),
            None => Fact::Unrecorded,
        };
        self.builder.set_fact(id, Property::Name, name);
    }

    /// Whether what was walked so far is made of UI elements. Words such as `type` and `text`
    /// turn up in all kinds of files, so they need the support of a name or of children.
    pub(super) fn is_ui_tree(&mut self) -> bool {
        let is_mostly_typed = self.typed_count * 2 > self.builder.elements().len();
        let coverage = self.builder.coverage();
        let has_names = coverage.records(Property::Name) || coverage.records(Property::ClassName);
        self.has_ui_specific_field || is_mostly_typed && (has_names || self.builder.is_nested())
    }
}

/// An identifier that `redact` wrote as `<hidden:N>` is withheld.
fn fact(property: Property, value: &str) -> Fact<&str> {
    match Disclosed::hidden_length(value) {
        Some(length) if property.is_identifier() => Fact::Withheld { length },
        _ => Fact::Known(value),
    }
}
