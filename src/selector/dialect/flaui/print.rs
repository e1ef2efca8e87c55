//! How FlaUI's `Find...` chains are written and edited. The condition factory is called `cf`.

use crate::dump::tree::{ControlType, Property};
use crate::selector::dialect::chain::print::{self, call, string};
use crate::selector::dialect::notation::{Advice, Notation, Reach, StepPlan};

const ADVICE: Advice = Advice {
    part_of_name: "`ByName(\"...\", PropertyConditionFlags.MatchSubstring)`",
    any_depth: "`FindFirstDescendant` or `FindAllDescendants`",
};

pub(super) static NOTATION: Notation = Notation {
    deeper_searches: &[
        ("FindFirstChild", "FindFirstDescendant"),
        ("FindAllChildren", "FindAllDescendants"),
    ],
    test_brackets: Some((".And(cf.", ")")),
    ..print::notation(test, step, ADVICE)
};

/// Without `cf.`, so that it can replace a test whatever the author calls the factory.
fn test(property: Property, value: &str) -> Option<String> {
    Some(call(&format!("By{}", property.name()), &[string(value)]))
}

fn step(plan: &StepPlan, tests: Vec<String>) -> Option<String> {
    let search = match plan.reach {
        Reach::Start => return None,
        Reach::Child => "FindFirstChild",
        Reach::Descendant => "FindFirstDescendant",
    };
    let mut conditions: Vec<String> = tests.iter().map(|test| format!("cf.{test}")).collect();
    if let Some(control_type) = plan.control_type {
        conditions.push(by("ControlType", &[constant(control_type.name())?]));
    }
    let whole = conditions.into_iter().reduce(|left, right| and(&left, &right))?;
    Some(call(search, &[lambda(&whole)]))
}

/// The short form of `FindFirst(TreeScope.Children, ...)` and its like, where there is one.
pub(crate) fn search_of_scope(scope: &str, finds_all: bool) -> Option<&'static str> {
    match (scope, finds_all) {
        ("Children", false) => Some("FindFirstChild"),
        ("Children", true) => Some("FindAllChildren"),
        ("Descendants", false) => Some("FindFirstDescendant"),
        ("Descendants", true) => Some("FindAllDescendants"),
        _ => None,
    }
}

pub(crate) fn lambda(condition: &str) -> String {
    format!("cf => {condition}")
}

pub(crate) fn condition(method: &str, arguments: &[String]) -> String {
    format!("cf.{}", call(method, arguments))
}

pub(crate) fn by(property: &str, arguments: &[String]) -> String {
    condition(&format!("By{property}"), arguments)
}

pub(crate) fn and(left: &str, right: &str) -> String {
    format!("{left}.And({right})")
}

pub(crate) fn or(left: &str, right: &str) -> String {
    format!("{left}.Or({right})")
}

pub(crate) fn not(condition: &str) -> String {
    format!("{condition}.Not()")
}

/// A member of one of FlaUI's enums, without its namespace. A bare name must be a control type.
pub(crate) fn constant(dotted: &str) -> Option<String> {
    let mut names = dotted.rsplit('.');
    let member = names.next()?;
    let owner = match names.next() {
        Some(owner) => owner,
        None => ControlType::from_name(member).and(Some("ControlType"))?,
    };
    match owner {
        "ControlType" | "FrameworkType" | "PropertyConditionFlags" | "TreeScope" => {
            Some(format!("{owner}.{member}"))
        }
        _ => None,
    }
}
