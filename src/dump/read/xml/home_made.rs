//! A script's own XML, with properties as attributes or as child tags. No tag's name is kept.

use super::NO_ELEMENTS;
use super::tokens::{Tag, Token, Tokens};
use crate::dump::read::Reading;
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
struct HomeMade {
    walk: Walk,
    /// By the number of the attribute's name.
    fields: Vec<Field>,
    open: Vec<Role>,
    scratch: String,
}

pub(super) fn read(
    tokens: &mut Tokens,
    first: Token,
    looks_like_dump: &mut bool,
) -> Result<Reading, Cause> {
    let mut reader = HomeMade::default();
    let outcome = reader.read_from(tokens, first);
    let is_tree = reader.walk.is_ui_tree();
    *looks_like_dump |= is_tree;
    outcome?;
    if is_tree { reader.walk.finish() } else { Ok(Reading::Other(NO_ELEMENTS)) }
}

impl HomeMade {
    fn read_from(&mut self, tokens: &mut Tokens, mut token: Token) -> Result<(), Cause> {
        loop {
            match token {
                Token::Start { is_empty } => {
                    self.start(tokens.tag())?;
                    if is_empty {
                        self.end();
                    }
                }
                Token::End => self.end(),
                Token::Text => {
                    if let Some(&Role::Property(field)) = self.open.last() {
                        self.walk.set(field, tokens.text(&mut self.scratch));
                    }
                }
                Token::Done => return Ok(()),
            }
            token = tokens.next()?;
        }
    }

    fn start(&mut self, tag: Tag) -> Result<(), Cause> {
        let new_names = self.fields.len()..tag.name_count();
        self.fields.extend(new_names.map(|number| Field::named(tag.attribute_name(number))));
        let control_type = ControlType::from_any_spelling(tag.name);
        let role = self.role_of(tag, control_type.is_some());
        self.open.push(role);
        match role {
            Role::Element => drop(self.walk.open()?),
            Role::Property(field @ Field::Text(_)) => self.walk.set(field, ""),
            _ => {}
        }
        for attribute in tag.attributes {
            let value = tag.value(attribute, &mut self.scratch);
            match (role, self.fields[attribute.name]) {
                (Role::Element, field) | (Role::Property(_), field @ Field::Edge(_)) => {
                    self.walk.set(field, value)
                }
                (Role::Wrapper, Field::MaxDepth) => self.walk.max_depth = value.parse().ok(),
                _ => {}
            }
        }
        if let (Role::Element, Some(control_type), false) =
            (role, control_type, self.walk.is_typed())
        {
            self.walk.set_control_type(control_type);
        }
        Ok(())
    }

    fn role_of(&self, tag: Tag, is_control_type: bool) -> Role {
        let has = |test: fn(Field) -> bool| {
            tag.attributes.iter().any(|attribute| test(self.fields[attribute.name]))
        };
        if let Some(Role::Ignored) = self.open.last() {
            return Role::Ignored;
        }
        if has(|field| field.is_telling() || field == Field::Text(Property::ClassName))
            || is_control_type
            || ELEMENT_TAGS.iter().any(|name| name.eq_ignore_ascii_case(tag.name))
        {
            return Role::Element;
        }
        match Field::named(tag.name) {
            Field::Patterns => Role::Ignored,
            Field::Unknown | Field::Children | Field::Elements | Field::Group | Field::Root => {
                Role::Wrapper
            }
            field => Role::Property(field),
        }
    }

    fn end(&mut self) {
        if let Some(Role::Element) = self.open.pop() {
            self.walk.close();
        }
    }
}
