//! UI Automation's own search conditions, as FlaUI's factory and .NET's constructors write them.

use super::Fault;
use super::chain::{Argument, Kind, Link, Value};
use super::literals::Literals;
use crate::dump::tree::{ControlType, Flag, Property};
use crate::files::limits;
use crate::privacy::Literal;
use crate::selector::query::{
    Condition, Expr, Filter, Live, Match, NodeTest, Span, Step, Subject, Test,
};

const FACTORY_METHODS: [&str; 16] = [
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

pub(super) fn add_to_step(
    step: &mut Step,
    value: &Value,
    literals: &mut Literals,
) -> Result<(), Fault> {
    for (expr, span) in condition(value, literals)? {
        match (expr, &step.test) {
            (Expr::Test(Test::Type(kind)), NodeTest::Principal) => step.test = NodeTest::Type(kind),
            (expr, _) => step.conditions.push(Condition { filter: Filter::Holds(expr), span }),
        }
    }
    Ok(())
}

fn condition(value: &Value, literals: &mut Literals) -> Result<Parts, Fault> {
    let whole = |test| vec![(Expr::Test(test), value.span.clone())];
    if value.string().is_some() {
        return Ok(whole(property_test("AutomationId", value, None, literals)?));
    }
    let links = value.links().unwrap_or_default();
    let Some(first) = links.iter().position(|link| link.arguments.is_some()) else {
        let is_always = links.iter().any(|link| link.name == "TrueCondition");
        let computed = || value.live(Live::ComputedArgument, literals);
        return Ok(whole(
            Some(Test::Constant(true)).filter(|_| is_always).unwrap_or_else(computed),
        ));
    };
    limits::QUERY_NESTING.check(links.len())?;
    let mut parts = Parts::new();
    for link in &links[first..] {
        let so_far = value.span.start..link.span.end;
        let mut operands = || -> Result<Vec<Parts>, Fault> {
            link.arguments().iter().map(|argument| condition(&argument.value, literals)).collect()
        };
        match link.name {
            "And" | "AndCondition" => parts.extend(operands()?.into_iter().flatten()),
            "Or" | "OrCondition" => {
                let all = std::iter::once(parts).chain(operands()?).filter(|all| !all.is_empty());
                parts = vec![(Expr::Or(all.map(joined).collect()), so_far)];
            }
            "Not" | "NotCondition" => {
                parts.extend(operands()?.into_iter().flatten());
                parts = vec![(joined(parts).negated(), so_far)];
            }
            _ => parts.push((basic(link, literals)?, link.name_span.start..link.span.end)),
        }
    }
    Ok(parts)
}

fn joined(parts: Parts) -> Expr {
    Expr::And(parts.into_iter().map(|(expr, _)| expr).collect())
}

fn basic(link: &Link, literals: &mut Literals) -> Result<Expr, Fault> {
    let either =
        |kinds: [ControlType; 2]| Expr::Or(kinds.map(|k| Expr::Test(Test::Type(k))).into());
    let (property, value, flags) = match (link.name, link.arguments()) {
        ("Menu", []) => return Ok(either([ControlType::Menu, ControlType::MenuBar])),
        ("Grid", []) => return Ok(either([ControlType::DataGrid, ControlType::List])),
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
    property_test(property, &value.value, flags.first(), literals).map(Expr::Test)
}

fn property_test(
    name: &str,
    value: &Value,
    flags: Option<&Argument>,
    literals: &mut Literals,
) -> Result<Test, Fault> {
    let flag = Flag::ALL.into_iter().find(|flag| flag.name() == name);
    let name = if name == "Text" { "Name" } else { name };
    let property = Property::ALL.into_iter().find(|p| p.name() == name && !p.is_volatile());
    Ok(match (name, value.member(), &value.kind, flag, property) {
        ("ControlType", Some("Unknown"), ..) => Test::Constant(false),
        ("ControlType", Some(member), ..) => {
            Test::Type(ControlType::from_name(member).ok_or(value.unknown_control_type(member))?)
        }
        ("ControlType", ..) if !value.is_computed() => {
            return Err(value.fault("expected a control type, such as `ControlType.Button`"));
        }
        ("FrameworkType", Some(member), ..) => {
            let known = FRAMEWORK_TYPES.iter().find(|(known, _)| *known == member);
            let (_, id) = known.ok_or(value.fault("FlaUI has no framework id for this type"))?;
            let subject = Subject::Property(Property::FrameworkId);
            literals.test(subject, Match::Equals, Literal::new(*id), value.span.clone())
        }
        ("ProcessId", ..) => value.live(Live::Process, literals),
        (_, _, Kind::Boolean(wanted), Some(flag), _) => Test::Flag(flag, *wanted),
        (.., Some(_)) if value.string().is_none() && !value.is_computed() => {
            return Err(value.fault("expected a string"));
        }
        (.., Some(property)) => {
            value.string_test(Subject::Property(property), how(flags), literals, &mut Vec::new())
        }
        _ => value.live(Live::UnsavedProperty, literals),
    })
}

fn how(flags: Option<&Argument>) -> Match {
    let has = |flag: &str| flags.is_some_and(|flags| flags.value.mentions(flag));
    match (has("MatchSubstring"), has("IgnoreCase")) {
        (false, false) => Match::Equals,
        (false, true) => Match::EqualsInAnyCase,
        (true, false) => Match::Contains,
        (true, true) => Match::ContainsInAnyCase,
    }
}
