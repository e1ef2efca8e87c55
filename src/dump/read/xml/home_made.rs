//! A script's own XML, with properties as attributes or as child tags. No tag's name is kept.

use super::reader::Event;
use super::tag::Tag;
use crate::dump::read::walk::{Field, Walk};
use crate::dump::tree::{ControlType, Property};
use crate::files::Cause;

/// Tags that stand for an element of any type.
const ELEMENT_TAGS: [&str; 8] = [
    "element",
    "node",
    "control",
    "uielement",
    "uinode",
    "uiaelement",
    "uianode",
    "automationelement",
];

#[derive(Clone, Copy)]
enum Role {
    Element,
    /// Its text is a property of the element around it.
    Property(Field),
    Wrapper,
    /// A list of patterns, where `Text` and `Window` are no control types.
    Ignored,
}

#[derive(Default)]
pub(super) struct HomeMade {
    pub walk: Walk,
    /// What each attribute means, by its key.
    fields: Vec<Field>,
    open: Vec<Role>,
}

impl HomeMade {
    pub(super) fn add(&mut self, event: Event) -> Result<(), Cause> {
        match event {
            Event::Start(tag) => self.start(tag)?,
            Event::End => {
                if let Some(Role::Element) = self.open.pop() {
                    self.walk.close();
                }
            }
            Event::Text(text) => {
                if let Some(&Role::Property(field)) = self.open.last() {
                    self.walk.set(field, text);
                }
            }
        }
        Ok(())
    }

    fn start(&mut self, tag: &Tag) -> Result<(), Cause> {
        for name in &tag.attribute_names()[self.fields.len()..] {
            self.fields.push(Field::named(name));
        }
        let control_type = ControlType::from_any_spelling(tag.name());
        let role = self.role_of(tag, control_type.is_some());
        self.open.push(role);
        match role {
            Role::Element => self.walk.open()?,
            Role::Property(field @ Field::Text(_)) => self.walk.set(field, ""),
            _ => {}
        }
        for (key, value) in tag.attributes() {
            match (role, self.fields[key]) {
                (Role::Element, field) | (Role::Property(_), field @ Field::Edge(_)) => {
                    self.walk.set(field, value)
                }
                (Role::Wrapper, Field::MaxDepth) => self.walk.max_depth = value.parse().ok(),
                _ => {}
            }
        }
        if let Role::Element = role
            && let Some(control_type) = control_type
            && !self.walk.is_typed()
        {
            self.walk.set_control_type(control_type);
        }
        Ok(())
    }

    fn role_of(&self, tag: &Tag, is_control_type: bool) -> Role {
        if let Some(Role::Ignored) = self.open.last() {
            return Role::Ignored;
        }
        let mut fields = tag.attributes().map(|(key, _)| self.fields[key]);
        if is_control_type
            || fields
                .any(|field| field.is_ui_specific() || field == Field::Text(Property::ClassName))
            || ELEMENT_TAGS.iter().any(|name| name.eq_ignore_ascii_case(tag.name()))
        {
            return Role::Element;
        }
        match Field::named(tag.name()) {
            Field::Patterns => Role::Ignored,
            Field::Unknown | Field::Children | Field::Elements | Field::Group | Field::Root => {
                Role::Wrapper
            }
            field => Role::Property(field),
        }
    }
}
