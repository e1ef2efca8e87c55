//! The page source of WinAppDriver, Appium and NovaWindows: each tag is a control type.

use super::reader::Event;
use super::tag::Tag;
use crate::dump::read::format::Reading;
use crate::dump::read::values;
use crate::dump::read::walk::Field;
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

/// Whether a document whose first tag is `root` is a page source.
pub(super) fn starts_with(root: &Tag) -> bool {
    let fields: Vec<Field> = root.attribute_names().iter().map(|name| Field::named(name)).collect();
    let has_type_attribute =
        fields.contains(&Field::ControlType) || fields.contains(&Field::LooseType);
    fields.contains(&Field::Text(Property::LocalizedControlType))
        && fields.contains(&Field::Text(Property::RuntimeId))
        && (ControlType::from_name(root.name()).is_some() || !has_type_attribute)
}

#[derive(Default)]
pub(super) struct PageSource {
    builder: Builder,
    /// What each attribute means, by its key.
    roles: Vec<Role>,
}

impl PageSource {
    pub(super) fn add(&mut self, event: Event) -> Result<(), Cause> {
        match event {
            Event::Start(tag) => self.open(tag)?,
            Event::End => self.builder.close(),
            Event::Text(_) => {
                return Err(Cause::Damaged(
                    "ill-formed page source: text stands between tags, perhaps from a value that is not escaped",
                ));
            }
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Reading {
        self.builder.coverage().is_page_source = true;
        self.builder.coverage().is_control_view_only = true;
        Reading::Tree(Box::new(self.builder), Vec::new())
    }

    fn open(&mut self, tag: &Tag) -> Result<(), Cause> {
        let id = self.builder.open()?;
        self.set_control_type(id, tag.name());
        let names = tag.attribute_names();
        for name in &names[self.roles.len()..] {
            let role = Role::of(name);
            if let Role::Text(property) = role {
                self.builder.coverage().mark_recorded(property);
            }
            self.roles.push(role);
        }
        let mut coordinates = [Bounds::MISSING; 4];
        for (key, value) in tag.attributes() {
            match self.roles[key] {
                Role::Text(_) if value.is_empty() => {}
                Role::Text(property) => self.builder.set(id, property, value),
                Role::Flag(flag) => self.builder.set_flag(id, flag, values::truth(value)),
                Role::Edge(edge) => coordinates[edge] = values::coordinate(value),
                Role::Pattern => self.builder.add_pattern_attribute(id, &names[key], value),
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
        if let Some(property) = LISTED.into_iter().find(|p| p.name().eq_ignore_ascii_case(name)) {
            return Self::Text(property);
        }
        if let Some(flag) = Flag::ALL.into_iter().find(|f| f.name().eq_ignore_ascii_case(name)) {
            return Self::Flag(flag);
        }
        let edge = EDGES.iter().position(|edge| edge.eq_ignore_ascii_case(name));
        edge.map_or(Self::Pattern, Self::Edge)
    }
}
