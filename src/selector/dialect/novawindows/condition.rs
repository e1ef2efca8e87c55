//! The strategy `-windows uiautomation`: a .NET condition, written as in C# or PowerShell.
//!
//! The driver reads it with regular expressions, which know much less than either language.

use super::english_name;
use crate::dump::tree::{ControlType, Property};
use crate::privacy::Literal;
use crate::selector::dialect::chain::{self, Argument, Link, Term, Value};
use crate::selector::dialect::fault::Fault;
use crate::selector::dialect::notes::Notes;
use crate::selector::query::{Axis, Condition, Expr, Live, Match, NodeTest, Step, Subject, Test};
use crate::strings::escapes::Language;

/// The properties that it can compare with a string.
const STRING_PROPERTIES: [Property; 10] = [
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
];

const ONLY_CONSTRUCTORS: &str =
    "it knows only `PropertyCondition`, `AndCondition`, `OrCondition` and `NotCondition`";

pub(super) fn parse(query: &str, notes: &mut Notes) -> Result<Step, Fault> {
    let value = chain::parse(query, Language::CSharp, notes)?;
    let mut step = Step::new(Axis::Descendant, NodeTest::Principal, 0..query.len());
    let mut expr = condition(&value, notes);
    if expr.parts().any(|part| matches!(part, Expr::Test(Test::Live(_)))) {
        expr = Expr::Test(Test::Live(Live::DriverBehaviour));
    }
    if query.trim_end().ends_with(';') {
        notes.throws("it takes no `;` after the condition");
    }
    // Each part of an `AndCondition` stands alone, so that an explanation can name the one that fails.
    let arguments = value.links().ok().and_then(<[Link]>::last).map_or(&[][..], Link::arguments);
    match expr {
        Expr::And(parts) => {
            for (part, argument) in parts.into_iter().zip(arguments) {
                step.conditions.push(Condition::holds(part, argument.span.clone()));
            }
        }
        whole => step.conditions.push(Condition::holds(whole, step.span.clone())),
    }
    Ok(step)
}

fn condition(value: &Value, notes: &mut Notes) -> Expr {
    let Some((last, before)) = value.links().ok().and_then(<[Link]>::split_last) else {
        return throws(value, ONLY_CONSTRUCTORS, notes);
    };
    let name = last.name.to_ascii_lowercase();
    let name = name.strip_suffix("condition").unwrap_or(&name);
    if last.arguments.is_none() {
        return constant(name, before.last(), value, notes);
    }
    let is_method = before.last().is_some_and(|link| !link.name.eq_ignore_ascii_case("automation"));
    match (name, last.arguments()) {
        _ if is_method => throws(value, ONLY_CONSTRUCTORS, notes),
        ("property", [property, wanted]) => property_test(&property.value, &wanted.value, notes),
        ("property", _) => throws(value, "a `PropertyCondition` takes no flags", notes),
        ("and", all @ [_, _, ..]) => Expr::And(conditions(all, notes)),
        ("or", all @ [_, _, ..]) => Expr::Or(conditions(all, notes)),
        ("not", [only]) => condition(&only.value, notes).negated(),
        _ => throws(value, ONLY_CONSTRUCTORS, notes),
    }
}

fn conditions(arguments: &[Argument], notes: &mut Notes) -> Vec<Expr> {
    arguments.iter().map(|argument| condition(&argument.value, notes)).collect()
}

/// Such as `[PropertyCondition]::TrueCondition`, whose `owner` is the type in brackets.
fn constant(name: &str, owner: Option<&Link>, value: &Value, notes: &mut Notes) -> Expr {
    let is_known_owner =
        owner.is_none_or(|link| link.name.eq_ignore_ascii_case("PropertyCondition"));
    match name {
        "true" | "false" if is_known_owner => Expr::Test(Test::Constant(name == "true")),
        "true" | "false" => {
            throws(value, "it knows `TrueCondition` only on `PropertyCondition`", notes)
        }
        _ => unknown(value, notes),
    }
}

fn property_test(property: &Value, value: &Value, notes: &mut Notes) -> Expr {
    let name = last_name(property).to_ascii_lowercase();
    let name = name.strip_suffix("property").unwrap_or(&name);
    let string_property =
        STRING_PROPERTIES.into_iter().find(|p| p.name().eq_ignore_ascii_case(name));
    let control_type =
        ControlType::STANDARD.into_iter().find(|t| t.name().eq_ignore_ascii_case(last_name(value)));
    let is_plain_string =
        value.written.starts_with('\'') && value.written.matches("''").count() < 2;
    match (&value.term, string_property, control_type) {
        (Term::Boolean(_), ..) => throws(value, "it cannot read a boolean", notes),
        (Term::String(string), ..) if value.written.starts_with('"') && !string.contains('\'') => {
            throws(value, "it drops double quotes, so a string needs single ones", notes)
        }
        (Term::String(_), Some(property), _) if is_plain_string => {
            Expr::Test(value.string_test(Subject::Property(property), Match::Equals, notes))
        }
        (_, _, Some(control_type)) if name == "controltype" => {
            type_test(control_type, value, notes)
        }
        _ => {
            property.mask(notes);
            unknown(value, notes)
        }
    }
}

fn type_test(control_type: ControlType, value: &Value, notes: &mut Notes) -> Expr {
    let Some(name) = english_name(control_type) else {
        return Expr::Test(Test::Type(control_type));
    };
    let subject = Subject::Property(Property::LocalizedControlType);
    Expr::Test(notes.test(subject, Match::Equals, Literal::new(name), value.span.clone()))
}

/// `Button` for `ControlType.Button`, and for `Button` alone.
fn last_name<'s>(value: &Value<'s>) -> &'s str {
    let last = value.links().ok().and_then(<[Link]>::last);
    last.filter(|link| link.arguments.is_none()).map_or("", |link| link.name)
}

fn throws(value: &Value, why: &'static str, notes: &mut Notes) -> Expr {
    if !matches!(value.term, Term::Boolean(_)) {
        value.mask(notes);
    }
    Expr::Test(notes.throws(why))
}

fn unknown(value: &Value, notes: &mut Notes) -> Expr {
    Expr::Test(value.live(Live::DriverBehaviour, notes))
}
