//! How winapp's queries are written and edited.

use super::arguments::{Arguments, CLASS_NAME, ROOT, TYPE, option_at};
use super::{is_slug, is_written_as_an_id};
use crate::dump::tree::Property;
use crate::selector::dialect::notation::{Advice, Notation, Reach, StepPlan};
use crate::selector::dialect::notes::unquoted;

pub(super) static NOTATION: Notation = Notation {
    test,
    step: |plan, _| anchor(plan),
    query: Some(route),
    escape: |text, quote| Some(escape(text, quote)),
    joint: " ",
    scope_prefix: "",
    has_receiver: false,
    deeper_searches: &[],
    test_brackets: Some(("", "")),
    test_separator: " ",
    advice: Advice { part_of_name: "just that part", any_depth: "the selector alone" },
};

/// The parts of a query, as the command line gives them. Each may hold variables.
#[derive(Default)]
pub(crate) struct Call {
    pub selector: Option<String>,
    pub root: Option<String>,
    pub control_type: Option<String>,
    pub class_name: Option<String>,
}

impl Call {
    pub(crate) fn parse(query: &str) -> Option<Self> {
        let arguments = Arguments::parse(query).ok()?;
        Some(Self {
            selector: arguments.selector.map(|word| word.value),
            root: arguments.root.map(|word| word.value),
            control_type: arguments.control_type.map(|word| word.value),
            class_name: arguments.class_name.map(|word| word.value),
        })
    }

    pub(crate) fn parts(&self) -> [Option<&str>; 4] {
        [&self.selector, &self.root, &self.control_type, &self.class_name].map(Option::as_deref)
    }

    /// The selector, unless it may be a caption, or a slug that is made of one.
    pub(crate) fn automation_id(&self) -> Option<&str> {
        self.selector.as_deref().filter(|it| is_written_as_an_id(it) && !is_slug(it))
    }

    pub(crate) fn query(&self) -> String {
        let mut words: Vec<String> = self.selector.iter().map(|value| selector(value)).collect();
        let options =
            [(ROOT, &self.root), (TYPE, &self.control_type), (CLASS_NAME, &self.class_name)];
        for (name, value) in options {
            words.extend(value.iter().map(|value| option(name, value)));
        }
        words.join(" ")
    }
}

fn test(property: Property, value: &str) -> Option<String> {
    Some(if property == Property::AutomationId {
        selector(value)
    } else {
        option(CLASS_NAME, value)
    })
}

/// An ancestor can only be named by its id.
fn anchor(plan: &StepPlan) -> Option<String> {
    Some(option(ROOT, &value_of(plan, Property::AutomationId)?))
}

/// An id stands alone where it can, since older versions of the CLI have no filters.
fn route(plans: &[StepPlan]) -> Option<String> {
    let (last, before) = plans.split_last()?;
    let mut call = Call {
        selector: value_of(last, Property::AutomationId),
        class_name: value_of(last, Property::ClassName),
        ..Call::default()
    };
    match before {
        [] => {}
        [root] => call.root = Some(value_of(root, Property::AutomationId)?),
        _ => return None,
    }
    if call.selector.is_none() || call.class_name.is_some() {
        call.control_type = last.control_type.map(|control_type| control_type.name().to_owned());
    }
    if last.reach == Reach::Descendant { Some(call.query()) } else { None }
}

fn value_of(plan: &StepPlan, property: Property) -> Option<String> {
    unquoted(&plan.tests.iter().find(|(tested, _)| *tested == property)?.1)
}

fn selector(value: &str) -> String {
    let holds_an_option = value.split_whitespace().any(|word| option_at(word).is_some());
    if holds_an_option || value.trim() != value { quoted(value) } else { word(value, true) }
}

fn option(name: &str, value: &str) -> String {
    format!("{name} {}", word(value, false))
}

fn word(value: &str, may_have_spaces: bool) -> String {
    let is_split = !may_have_spaces && value.contains(char::is_whitespace);
    if is_split || value.is_empty() || value.starts_with(['"', '\'']) {
        quoted(value)
    } else {
        value.to_owned()
    }
}

fn quoted(value: &str) -> String {
    format!("'{}'", escape(value, '\''))
}

fn escape(text: &str, quote: char) -> String {
    text.replace(quote, &format!("{quote}{quote}"))
}
