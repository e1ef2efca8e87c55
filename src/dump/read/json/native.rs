//! What `redact` adds to a native dump to keep answers true: its `coverage` and stored answers.

use std::collections::BTreeMap;

use super::tokens::Tokens;
use crate::dump::read::values;
use crate::dump::read::walk::{Field, Walk};
use crate::dump::tree::{Builder, Coverage, ElementId, Fact, Flag, Property, StoredAnswer};
use crate::files::Cause;

/// How a redacted dump names a property. It never holds the bare words for Name and Value.
pub(crate) fn property_label(property: Property) -> &'static str {
    match property {
        Property::AutomationId => "automation_id",
        Property::ClassName => "class_name",
        Property::FrameworkId => "framework_id",
        Property::OtherControlType => "control_type",
        Property::Name => "name_text",
        Property::Value => "value_text",
        Property::HelpText => "help_text",
        Property::FullDescription => "full_description",
        Property::ItemStatus => "item_status",
        Property::ItemType => "item_type",
        Property::LocalizedControlType => "localized_control_type",
        Property::AcceleratorKey => "accelerator_key",
        Property::AccessKey => "access_key",
        Property::Orientation => "orientation",
        Property::RuntimeId => "runtime_ids",
        Property::ProcessId => "process_ids",
        Property::Handle => "handles",
    }
}

pub(crate) fn flag_label(flag: Flag) -> &'static str {
    match flag {
        Flag::IsEnabled => "is_enabled",
        Flag::IsControlElement => "is_control_element",
        Flag::IsContentElement => "is_content_element",
        Flag::IsOffscreen => "is_offscreen",
        Flag::IsPassword => "is_password",
        Flag::IsKeyboardFocusable => "is_keyboard_focusable",
        Flag::IsRequiredForForm => "is_required_for_form",
        Flag::HasKeyboardFocus => "has_keyboard_focus",
        Flag::IsInvokable => "is_invokable",
    }
}

fn property_labelled(label: &str) -> Option<Property> {
    Property::ALL.into_iter().find(|&property| property_label(property) == label)
}

pub(super) fn set_unrecorded(walk: &mut Walk, label: &str) {
    if let Some(property) = property_labelled(label) {
        walk.builder.set_fact(walk.current(), property, Fact::Unrecorded);
    }
}

/// The `coverage` object.
#[derive(Default)]
pub(super) struct Header {
    coverage: Coverage,
    flags: Vec<Flag>,
    answer_keys: Vec<u64>,
}

impl Header {
    pub(super) fn read(&mut self, tokens: &mut Tokens) -> Result<(), Cause> {
        tokens.entries(|tokens, key| {
            let switch = match key {
                "control_view_only" => &mut self.coverage.is_control_view_only,
                "flat" => &mut self.coverage.is_flat,
                "names_are_titles" => &mut self.coverage.names_are_titles,
                "page_source" => &mut self.coverage.is_page_source,
                _ => return tokens.scalars(|item| self.note(key, item)),
            };
            *switch = values::truth(tokens.scalar()?) == Some(true);
            Ok(())
        })
    }

    fn note(&mut self, list: &str, item: &str) {
        let flag = Flag::ALL.into_iter().find(|&flag| flag_label(flag) == item);
        match list {
            "recorded" if let Some(flag) = flag => self.flags.push(flag),
            "recorded" if let Some(property) = property_labelled(item) => {
                self.coverage.mark_recorded(property)
            }
            "redacted" if let Some(property) = property_labelled(item) => {
                self.coverage.mark_redacted(property)
            }
            "answers" if let Some(key) = answer_key(item) => self.answer_keys.push(key),
            _ => {}
        }
    }

    pub(super) fn apply(self, builder: &mut Builder, mut answers: Answers) {
        for flag in self.flags {
            builder.assume_usual(flag);
        }
        let stated = self.coverage;
        let coverage = builder.coverage();
        coverage.is_control_view_only |= stated.is_control_view_only;
        coverage.is_flat |= stated.is_flat;
        coverage.names_are_titles |= stated.names_are_titles;
        coverage.is_page_source = stated.is_page_source;
        coverage.are_patterns_redacted = stated.is_page_source;
        for property in Property::ALL {
            if stated.records(property) {
                coverage.mark_recorded(property);
            }
            if stated.is_redacted(property) {
                coverage.mark_redacted(property);
            }
        }
        let mut keys = self.answer_keys;
        keys.sort_unstable();
        keys.dedup();
        for key in keys {
            let mut answer = answers.0.remove(&key).unwrap_or_default();
            // A tool that sorts keys moves an element's answers behind its children's.
            answer.passed.sort_unstable();
            answer.undecided.sort_unstable();
            coverage.answers.push(StoredAnswer { key, ..answer });
        }
    }
}

/// For the key of each stored text test, the elements that passed it or left it undecided.
#[derive(Default)]
pub(super) struct Answers(BTreeMap<u64, StoredAnswer>);

impl Answers {
    pub(super) fn note(&mut self, key: &str, id: ElementId, list: Field) {
        if let Some(answer) = answer_key(key).map(|key| self.0.entry(key).or_default()) {
            if list == Field::Passed { answer.passed.push(id) } else { answer.undecided.push(id) }
        }
    }
}

fn answer_key(hexadecimal: &str) -> Option<u64> {
    u64::from_str_radix(hexadecimal, 16).ok()
}
