//! UI Automation's own search conditions, as FlaUI's factory and constructors write them.

use crate::dump::tree::{ControlType, Flag, Property};
use crate::files::limits;
use crate::privacy::Literal;
use crate::selector::dialect::chain::{Argument, Link, Term, Value};
use crate::selector::dialect::fault::Fault;
use crate::selector::dialect::notes::Notes;
use crate::selector::query::{Condition, Expr, Live, Match, NodeTest, Span, Step, Subject, Test};

pub(crate) const FACTORY_METHODS: [&str; 18] = [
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
    "HorizontalScrollBar",
    "VerticalScrollBar",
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
pub(super) type Parts = Vec<(Expr, Span)>;

pub(super) fn add_to_step(step: &mut Step, parts: Parts) {
    for (expr, span) in parts {
        match (expr, &step.test) {
            (Expr::Test(Test::Type(wanted)), NodeTest::Principal) if !step.has_position() => {
                step.require_type(wanted, span)
            }
            (expr, _) => step.conditions.push(Condition::holds(expr, span)),
        }
    }
}

pub(super) fn condition(value: &Value, notes: &mut Notes) -> Result<Parts, Fault> {
    let links = value.links().unwrap_or_default();
    let Some(first_call) = links.iter().position(|link| link.arguments.is_some()) else {
        let expr = match constant(links) {
            Some(test) => Expr::Test(test),
            None if value.string().is_some() => property_test("AutomationId", value, None, notes)?,
            None => Expr::Test(value.live(Live::ComputedArgument, notes)),
        };
        return Ok(vec![(expr, value.span.clone())]);
    };
    limits::QUERY_NESTING.check(links.len())?;
    let (receiver, calls) = links.split_at(first_call);
    let mut parts = Parts::new();
    // In `isButton.And(...)` the receiver is a condition, and in `cf.ByName(...)` a factory.
    if let Some(last) = receiver.last()
        && matches!(calls[0].name, "And" | "Or" | "Not")
    {
        let test = constant(receiver).unwrap_or(Test::Live(Live::ComputedArgument));
        parts.push((Expr::Test(test), value.span.start..last.span.end));
    }
    for link in calls {
        let so_far = value.span.start..link.span.end;
        match link.name {
            "And" | "AndCondition" => parts.extend(operands(link, notes)?.concat()),
            "Or" | "OrCondition" => {
                let all = std::iter::once(parts).chain(operands(link, notes)?);
                let alternatives = all.filter(|parts| !parts.is_empty()).map(joined);
                parts = vec![(any_of(alternatives.collect()), so_far)];
            }
            "Not" | "NotCondition" => {
                parts.extend(operands(link, notes)?.concat());
                parts = vec![(joined(parts).negated(), so_far)];
            }
            "HorizontalScrollBar" | "VerticalScrollBar" => parts.extend(scroll_bar(link, notes)),
            _ => parts.push((basic(link, notes)?, link.name_span.start..link.span.end)),
        }
    }
    Ok(parts)
}

fn constant(links: &[Link]) -> Option<Test> {
    links.iter().find_map(|link| match link.name {
        "TrueCondition" => Some(Test::Constant(true)),
        "FalseCondition" => Some(Test::Constant(false)),
        _ => None,
    })
}

/// An alternative that only the running test knows could come before every other match, so the
/// element that the driver takes is not known either.
pub(super) fn any_of(alternatives: Vec<Expr>) -> Expr {
    let unknown = alternatives.iter().flat_map(Expr::parts).find_map(|part| match part {
        Expr::Test(Test::Live(live)) => Some(*live),
        _ => None,
    });
    match unknown {
        Some(live) => Expr::Test(Test::Live(live)),
        None => Expr::Or(alternatives),
    }
}

/// FlaUI knows a scroll bar by the ids that WPF and Windows Forms give it.
fn scroll_bar(link: &Link, notes: &mut Notes) -> Parts {
    let direction = link.name.trim_end_matches("ScrollBar");
    let mut ids = Vec::new();
    for id in
        [link.name.to_owned(), format!("{direction} ScrollBar"), format!("NonClient{}", link.name)]
    {
        let subject = Subject::Property(Property::AutomationId);
        let span = link.name_span.clone();
        ids.push(Expr::Test(notes.test(subject, Match::Equals, Literal::new(id), span)));
    }
    let span = link.name_span.start..link.span.end;
    vec![(Expr::Test(Test::Type(ControlType::ScrollBar)), span.clone()), (Expr::Or(ids), span)]
}

fn operands(link: &Link, notes: &mut Notes) -> Result<Vec<Parts>, Fault> {
    link.arguments().iter().map(|argument| condition(&argument.value, notes)).collect()
}

fn either_type(one: ControlType, other: ControlType) -> Expr {
    Expr::Or(vec![Expr::Test(Test::Type(one)), Expr::Test(Test::Type(other))])
}

pub(super) fn joined(parts: Parts) -> Expr {
    Expr::And(parts.into_iter().map(|(expr, _)| expr).collect())
}

/// A condition that combines no others.
fn basic(link: &Link, notes: &mut Notes) -> Result<Expr, Fault> {
    let (property, value, flags) = match (link.name, link.arguments()) {
        ("Menu", []) => return Ok(either_type(ControlType::Menu, ControlType::MenuBar)),
        ("Grid", []) => return Ok(either_type(ControlType::DataGrid, ControlType::List)),
        ("PropertyCondition", [property, value, flags @ ..]) => {
            let Some(name) = property.value.member() else {
                link.mask_arguments(notes);
                return Ok(Expr::Test(Test::Live(Live::ComputedArgument)));
            };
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
    property_test(property, &value.value, flags.first(), notes)
}

/// `flags` are the `PropertyConditionFlags`.
fn property_test(
    name: &str,
    value: &Value,
    flags: Option<&Argument>,
    notes: &mut Notes,
) -> Result<Expr, Fault> {
    let Some(Argument { value: flags, .. }) = flags else {
        return Ok(Expr::Test(test(name, value, Match::Equals, notes)?));
    };
    if let Some(members) = flags.members_of("PropertyConditionFlags") {
        let how = match (members.contains(&"MatchSubstring"), members.contains(&"IgnoreCase")) {
            (false, false) => Match::Equals,
            (false, true) => Match::EqualsInAnyCase,
            (true, false) => Match::Contains,
            (true, true) => Match::ContainsInAnyCase,
        };
        return Ok(Expr::Test(test(name, value, how, notes)?));
    }
    // Whatever the flags are, they allow no more than this.
    let loosest = test(name, value, Match::ContainsInAnyCase, notes)?;
    Ok(Expr::And(vec![Expr::Test(loosest), Expr::Test(flags.live(Live::ComputedArgument, notes))]))
}

/// A test of the property that FlaUI calls `name`. `how` applies to a string.
pub(super) fn test(
    name: &str,
    value: &Value,
    how: Match,
    notes: &mut Notes,
) -> Result<Test, Fault> {
    if let Term::Boolean(wanted) = value.term
        && let Some(flag) = Flag::ALL.into_iter().find(|flag| flag.name() == name)
    {
        return Ok(Test::Flag(flag, wanted));
    }
    match name {
        "ControlType" => control_type(value, notes),
        "FrameworkType" => framework_type(value, notes),
        "ProcessId" => Ok(value.live(Live::Process, notes)),
        _ => {
            let name = if name == "Text" { "Name" } else { name };
            let property = Property::ALL.into_iter().find(|p| p.name() == name && !p.is_volatile());
            let Some(property) = property else {
                return Ok(value.live(Live::UnsavedProperty, notes));
            };
            if value.string().is_none() && !value.is_computed() {
                return Err(value.fault("expected a string"));
            }
            Ok(value.string_test(Subject::Property(property), how, notes))
        }
    }
}

fn control_type(value: &Value, notes: &mut Notes) -> Result<Test, Fault> {
    if let Some(known) = value.member().and_then(ControlType::from_name) {
        return Ok(Test::Type(known));
    }
    match value.members_of("ControlType").as_deref() {
        Some(["Unknown"]) => Ok(Test::Constant(false)),
        Some([member, ..]) => Err(value.unknown_control_type(member)),
        _ if value.is_computed() => Ok(value.live(Live::ComputedArgument, notes)),
        _ => Err(value.fault("expected a control type, such as `ControlType.Button`")),
    }
}

fn framework_type(value: &Value, notes: &mut Notes) -> Result<Test, Fault> {
    match FRAMEWORK_TYPES.iter().find(|(member, _)| value.member() == Some(member)) {
        Some(&(_, id)) => {
            let subject = Subject::Property(Property::FrameworkId);
            Ok(notes.test(subject, Match::Equals, Literal::new(id), value.span.clone()))
        }
        None if value.members_of("FrameworkType").is_some() => {
            Err(value.fault("FlaUI has no framework id for this type"))
        }
        None => Ok(value.live(Live::ComputedArgument, notes)),
    }
}
