//! C# wrappers that take the element's type, as PowerToys' `Find<Button>("Save")` does.

use super::call::{Call, Reading, Step};
use super::webdriver::is_by_class;
use crate::dump::tree::ControlType;
use crate::selector::dialect::Strategy;
use crate::source::locator::{Expect, Library, Start, strategy_named};
use crate::source::platform::Sign;
use crate::source::syntax::{Kind, Node};
use crate::source::value::Value;

pub(super) fn is_named(name: &str) -> bool {
    matches!(name, "Find" | "FindAll" | "Has" | "HasOne")
}

pub(super) fn read<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    let overloads = call.project.functions(call.name);
    let is_defined = overloads.iter().any(|it| it.has_modifier("generic") && takes(*it, "By"));
    let is_powertoys = overloads.is_empty() && call.project.shows(call.node.file, Sign::PowerToys);
    if !is_defined && !is_powertoys {
        return None;
    }
    let first = call.arguments.first()?;
    let start = match (call.receiver, call.start()) {
        (None | Some(Value::Class(_)), _) if is_in_test(call.node) => Start::Root,
        (_, start) => start,
    };
    let mut step = match &first.value {
        Value::By(by) => {
            Step { trace: first.trace.and(by.argument.trace), ..Step::by(by, start, Expect::One) }
        }
        Value::Text(_) | Value::Unknown(_)
            if call.node.type_name().is_some() || first.value.text().is_ok() =>
        {
            let strategy =
                if is_powertoys { Strategy::Name } else { strategy_of_string(overloads)? };
            Step::using(Library::WebDriver, strategy, first, start)
        }
        _ => return None,
    };
    if let Some(xpath) = with_type(call, &step) {
        step.query = Ok(xpath);
        step.using = Strategy::XPath;
    }
    step.is_typed = true;
    Some(step.plural_if(call.name == "FindAll").optional_if(call.name.starts_with("Has")).into())
}

fn takes(function: Node, type_name: &str) -> bool {
    function.all(Kind::Parameter).next().and_then(Node::type_name) == Some(type_name)
}

/// A test's own `Find` starts at its session. That of an element's class starts at the element.
fn is_in_test(call: Node) -> bool {
    let is_own = call.qualifier().is_none_or(|word| matches!(word, "this" | "Session"));
    let mut bases = call.class_around().into_iter().flat_map(|class| class.all(Kind::Type));
    is_own && !call.child(0).is(Kind::Call) && bases.any(|base| base.text().contains("Test"))
}

/// The `By` that the overloads which take a string make of it, if they agree.
fn strategy_of_string(overloads: &[Node]) -> Option<Strategy> {
    let bodies = overloads.iter().filter(|it| takes(**it, "string")).flat_map(|it| it.subtree());
    let makers = bodies.filter(|node| node.qualifier().is_some_and(is_by_class));
    let strategies: Vec<_> = makers.filter_map(|node| strategy_named(node.text())).collect();
    strategies.first().copied().filter(|first| strategies.iter().all(|other| other == first))
}

/// The search as an XPath that also tests the type.
fn with_type(call: &Call, step: &Step) -> Option<String> {
    let attribute = match step.using {
        Strategy::AccessibilityId => "AutomationId",
        Strategy::Name => "Name",
        Strategy::ClassName => "ClassName",
        _ => return None,
    };
    let value = step.query.as_ref().ok().filter(|value| !value.is_empty())?;
    let quote = ['\'', '"'].into_iter().find(|quote| !value.contains(*quote))?;
    Some(format!("//{}[@{attribute}={quote}{value}{quote}]", control_type(call)?.name()))
}

/// What the class says of itself, as in `"ControlType.Edit"`. Without its source, what its name says.
fn control_type(call: &Call) -> Option<ControlType> {
    let name = call.node.type_name()?;
    let Some(class) = call.project.class(name, call.node.file) else {
        return match name {
            "TextBox" => ControlType::from_name("Edit"),
            "TextBlock" => ControlType::from_name("Text"),
            // It may stand for the strip or for one of its items.
            "Tab" => None,
            _ => ControlType::from_name(name),
        };
    };
    let declarations = call.project.lineage(class).into_iter().flat_map(Node::subtree);
    let mut fields =
        declarations.filter(|node| node.parent().text() == "=" || node.parent().is(Kind::Declare));
    fields.find_map(|node| match node.kind() {
        Kind::Text => ControlType::from_name(node.text().strip_prefix("ControlType.")?),
        Kind::Member if node.qualifier() == Some("ControlType") => {
            ControlType::from_name(node.text())
        }
        _ => None,
    })
}
