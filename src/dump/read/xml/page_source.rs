//! The page source of WinAppDriver, Appium and NovaWindows: each tag is a control type.

use super::fields_of;
use super::tokens::{Tag, Token, Tokens};
use crate::dump::read::Reading;
use crate::dump::read::walk::{Field, values};
use crate::dump::tree::{Bounds, Builder, ControlType, ElementId, Fact, Flag, Property};
use crate::files::Cause;

/// What drivers write on every element. Any other attribute is the state of a pattern.
const LISTED: [Property; 13] = [
    Property::AcceleratorKey,
    Property::AccessKey,
    Property::AutomationId,
    Property::ClassName,
    Property::FrameworkId,
    Property::HelpText,
    Property::ItemStatus,
    Property::ItemType,
    Property::LocalizedControlType,
    Property::Name,
    Property::Orientation,
    Property::ProcessId,
    Property::RuntimeId,
];
const EDGES: [&str; 4] = ["x", "y", "width", "height"];

#[derive(Clone, Copy)]
enum Role {
    Text(Property),
    Flag(Flag),
    Edge(usize),
    Pattern,
}

pub(super) fn starts_with(tag: Tag) -> bool {
    let has = |wanted| fields_of(tag).any(|field| field == wanted);
    has(Field::Text(Property::LocalizedControlType))
        && has(Field::Text(Property::RuntimeId))
        && (ControlType::from_name(tag.name).is_some()
            || !has(Field::ControlType) && !has(Field::LooseType))
}

pub(super) fn read(tokens: &mut Tokens, mut token: Token) -> Result<Reading, Cause> {
    let mut source = PageSource::default();
    let coverage = source.builder.coverage();
    (coverage.is_page_source, coverage.is_control_view_only) = (true, true);
    loop {
        match token {
            Token::Start { is_empty } => {
                source.open(tokens.tag())?;
                if is_empty {
                    source.builder.close();
                }
            }
            Token::End => source.builder.close(),
            Token::Text => {
                return Err(Cause::Damaged(
                    "ill-formed page source: text stands between tags, perhaps from a value that is not escaped",
                ));
            }
            Token::Done => return Ok(Reading::Tree(Box::new(source.builder), Vec::new())),
        }
        token = tokens.next()?;
    }
}

#[derive(Default)]
struct PageSource {
    builder: Builder,
    /// By the number of the attribute's name.
    roles: Vec<Role>,
    scratch: String,
}

impl PageSource {
    fn open(&mut self, tag: Tag) -> Result<(), Cause> {
        let id = self.builder.open()?;
        self.set_control_type(id, tag.name);
        for number in self.roles.len()..tag.name_count() {
            let role = Role::of(tag.attribute_name(number));
            if let Role::Text(property) = role {
                self.builder.coverage().mark_recorded(property);
            }
            self.roles.push(role);
        }
        let mut coordinates = [Bounds::MISSING; 4];
        for attribute in tag.attributes {
            let value = tag.value(attribute, &mut self.scratch);
            match self.roles[attribute.name] {
                Role::Text(_) if value.is_empty() => {}
                Role::Text(property) => self.builder.set(id, property, value),
                Role::Flag(flag) => match values::truth(value) {
                    Some(value) => self.builder.set_flag(id, flag, value),
                    None => self.builder.set_flag_unknown(id, flag),
                },
                Role::Edge(edge) => coordinates[edge] = values::coordinate(value),
                Role::Pattern => self.builder.add_pattern_attribute(
                    id,
                    tag.attribute_name(attribute.name),
                    value,
                ),
            }
        }
        self.builder.set_coordinates(id, coordinates);
        Ok(())
    }

    fn set_control_type(&mut self, id: ElementId, tag: &str) {
        let standard = ControlType::from_any_spelling(tag);
        self.builder.set_control_type(id, standard.unwrap_or(ControlType::Other));
        if standard.is_none() {
            // Some drivers make the tag of an unknown type from the application's own words.
            let word =
                if tag == "Unknown" { Fact::Known(tag) } else { Fact::Withheld { length: 0 } };
            self.builder.set_fact(id, Property::OtherControlType, word);
        }
    }
}

impl Role {
    /// NovaWindows spells some names in another letter case.
    fn of(name: &str) -> Self {
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        let text = LISTED.into_iter().find(|property| is(property.name())).map(Self::Text);
        text.or(Flag::ALL.into_iter().find(|flag| is(flag.name())).map(Self::Flag))
            .or(EDGES.into_iter().position(is).map(Self::Edge))
            .unwrap_or(Self::Pattern)
    }
}
