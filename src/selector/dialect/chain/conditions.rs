//! UI Automation's own search conditions, as FlaUI's factory and .NET's constructors write them.

use super::value::{Argument, Link, Term, Value};
use crate::dump::tree::{ControlType, Flag, Property};
use crate::files::limits;
use crate::privacy::Literal;
use crate::selector::dialect::fault::Fault;
use crate::selector::dialect::notes::Notes;
use crate::selector::query::{
    Condition, Expr, Filter, Live, Match, NodeTest, Span, Step, Subject, Test,
};

pub(crate) const FACTORY_METHODS: [&str; 16] = [
    "ByAutomationId",
    "ByName",
    "ByText",
    "ByClassName",
    "ByControlType",
    "ByFrameworkId",
    "ByFrameworkType",
    "ByHelpText",
    "ByValue",
    "ByLocalizedControlType",
    "ByProcessId",
    "Menu",
    "Grid",
    "And",
    "Or",
    "Not",
];

/// Each member of FlaUI's `FrameworkType`, and the FrameworkId that it stands for.
const FRAMEWORK_TYPES: [(&str, &str); 6] = [
    ("Wpf", "WPF"),
    ("WinForms", "WinForm"),
    ("Win32", "Win32"),
    ("Xaml", "XAML"),
    ("Qt", "Qt"),
    ("None", ""),
];

/// Parts that must all hold, kept apart so that an explanation can name the one that fails.
type Parts = Vec<(Expr, Span)>;

pub(crate) fn add_to_step(step: &mut Step, value: &Value, notes: &mut Notes) -> Result<(), Fault> {
    for (expr, span) in condition(value, notes)? {
        match (expr, &step.test) {
            (Expr::Test(Test::Type(wanted)), NodeTest::Principal) => {
                step.test = NodeTest::Type(wanted)
            }
            (expr, _) => step.conditions.push(Condition { filter: Filter::Holds(expr), span }),
        }
    }
    Ok(())
}

fn condition(value: &Value, notes: &mut Notes) -> Result<Parts, Fault> {
    let links = value.links().unwrap_or_default();
    let Some(first_call) = links.iter().position(|link| link.arguments.is_some()) else {
        let test = if value.string().is_some() {
            property_test("AutomationId", value, None, notes)?
        } else if links.iter().any(|link| link.name == "TrueCondition") {
            Test::Constant(true)
        } else {
            value.live(Live::ComputedArgument, notes)
        };
        return Ok(vec![(Expr::Test(test), value.span.clone())]);
    };
    limits::QUERY_NESTING.check(links.len())?;
    let mut parts = Parts::new();
    for link in &links[first_call..] {
        let so_far = value.span.start..link.span.end;
        match link.name {
            "And" | "AndCondition" => parts.extend(operands(link, notes)?.concat()),
            "Or" | "OrCondition" => {
                let all = std::iter::once(parts).chain(operands(link, notes)?);
                let alternatives = all.filter(|parts| !parts.is_empty()).map(joined);
                parts = vec![(Expr::Or(alternatives.collect()), so_far)];
            }
            "Not" | "NotCondition" => {
                parts.extend(operands(link, notes)?.concat());
                parts = vec![(joined(parts).negated(), so_far)];
            }
            _ => parts.push((basic(link, notes)?, link.name_span.start..link.span.end)),
        }
    }
    Ok(parts)
}

fn operands(link: &Link, notes: &mut Notes) -> Result<Vec<Parts>, Fault> {
    link.arguments().iter().map(|argument| condition(&argument.value, notes)).collect()
}

fn either_type(one: ControlType, other: ControlType) -> Expr {
    Expr::Or(vec![Expr::Test(Test::Type(one)), Expr::Test(Test::Type(other))])
}

fn joined(parts: Parts) -> Expr {
    Expr::And(parts.into_iter().map(|(expr, _)| expr).collect())
}

/// A condition that combines no others.
fn basic(link: &Link, notes: &mut Notes) -> Result<Expr, Fault> {
    let (property, value, flags) = match (link.name, link.arguments()) {
        ("Menu", []) => return Ok(either_type(ControlType::Menu, ControlType::MenuBar)),
        ("Grid", []) => return Ok(either_type(ControlType::DataGrid, ControlType::List)),
        ("PropertyCondition", [property, value, flags @ ..]) => {
            let name = property.value.member().ok_or(link.fault("expected a property"))?;
            (name.strip_suffix("Property").unwrap_or(name), value, flags)
        }
        (method, [value, flags @ ..]) if FACTORY_METHODS.contains(&method) => {
            (method.strip_prefix("By").unwrap_or(method), value, flags)
        }
        (method, _) => {
            let fault = link.fault("no such condition, or none with these arguments");
            return Err(fault.near(method, FACTORY_METHODS));
        }
    };
    property_test(property, &value.value, flags.first(), notes).map(Expr::Test)
}

fn property_test(
    name: &str,
    value: &Value,
    flags: Option<&Argument>,
    notes: &mut Notes,
) -> Result<Test, Fault> {
    if let Term::Boolean(wanted) = value.term
        && let Some(flag) = Flag::ALL.into_iter().find(|flag| flag.name() == name)
    {
        return Ok(Test::Flag(flag, wanted));
    }
    match (name, value.member()) {
        ("ControlType", Some("Unknown")) => Ok(Test::Constant(false)),
        ("ControlType", Some(member)) => {
            ControlType::from_name(member).map(Test::Type).ok_or(value.unknown_control_type(member))
        }
        ("ControlType", None) if !value.is_computed() => {
            Err(value.fault("expected a control type, such as `ControlType.Button`"))
        }
        ("FrameworkType", Some(member)) => {
            let known = FRAMEWORK_TYPES.iter().find(|(known, _)| *known == member);
            let (_, id) = known.ok_or(value.fault("FlaUI has no framework id for this type"))?;
            let subject = Subject::Property(Property::FrameworkId);
            Ok(notes.test(subject, Match::Equals, Literal::new(*id), value.span.clone()))
        }
        ("ProcessId", _) => Ok(value.live(Live::Process, notes)),
        _ => {
            let name = if name == "Text" { "Name" } else { name };
            let property = Property::ALL.into_iter().find(|p| p.name() == name && !p.is_volatile());
            let Some(property) = property else {
                return Ok(value.live(Live::UnsavedProperty, notes));
            };
            if value.string().is_none() && !value.is_computed() {
                return Err(value.fault("expected a string"));
            }
            let how = flags.map_or(Match::Equals, |flags| matching(&flags.value));
            Ok(value.string_test(Subject::Property(property), how, notes))
        }
    }
}

/// What `PropertyConditionFlags` ask for.
fn matching(flags: &Value) -> Match {
    match (flags.written.contains("MatchSubstring"), flags.written.contains("IgnoreCase")) {
        (false, false) => Match::Equals,
        (false, true) => Match::EqualsInAnyCase,
        (true, false) => Match::Contains,
        (true, true) => Match::ContainsInAnyCase,
    }
}
