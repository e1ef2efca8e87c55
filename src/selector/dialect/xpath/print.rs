//! How XPath is written and edited.

use crate::dump::tree::{ControlType, Property};
use crate::selector::dialect::notation::{Advice, Notation, Reach, StepPlan};

pub(in crate::selector::dialect) static NOTATION: Notation = Notation {
    test,
    step,
    query: None,
    escape,
    joint: "",
    scope_prefix: ".",
    has_receiver: false,
    deeper_searches: &[("/", "//")],
    test_brackets: Some(("[", "]")),
    test_separator: "and",
    advice: Advice {
        part_of_name: "an XPath with `starts-with(@Name, '...')` or `contains(@Name, '...')`",
        any_depth: "`//` in place of `/`",
    },
};

fn test(property: Property, value: &str) -> Option<String> {
    let quote = if value.contains('\'') { '"' } else { '\'' };
    Some(format!("@{}={quote}{}{quote}", property.name(), escape(value, quote)?))
}

fn step(plan: &StepPlan, tests: Vec<String>) -> Option<String> {
    let slashes = if plan.reach == Reach::Descendant { "//" } else { "/" };
    let tag = plan.control_type.map_or("*", ControlType::name);
    let predicates: String = tests.iter().flat_map(|test| ["[", test, "]"]).collect();
    Some(format!("{slashes}{tag}{predicates}"))
}

/// XPath has no escapes, so a string cannot hold its own quote.
fn escape(value: &str, quote: char) -> Option<String> {
    if value.contains(quote) { None } else { Some(value.to_owned()) }
}
