//! The strategy `-windows uiautomation`: a .NET condition, written as in C# or PowerShell.
//!
//! The driver reads it with regular expressions, which know much less than either language.

use super::values::test_by_english_name;
use crate::dump::tree::{ControlType, Property};
use crate::selector::dialect::chain::{self, Argument, Link, Term, Value};
use crate::selector::dialect::fault::Fault;
use crate::selector::dialect::notes::Notes;
use crate::selector::query::{
    Axis, Condition, Expr, Live, Match, NodeTest, Span, Step, Subject, Test,
};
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

const NAMESPACE: &str = ".system.windows.automation.";

/// How a member is named.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    /// `Button`
    Bare,
    /// `ControlType.Button`
    Dotted,
    /// `[ControlType]::Button`
    Bracketed,
}

pub(super) fn parse(query: &str, notes: &mut Notes) -> Result<Step, Fault> {
    let value = chain::parse(query, Language::CSharp, notes)?;
    let mut step = Step::new(Axis::Descendant, NodeTest::Principal, 0..query.len());
    let mut expr = condition(&value, &step.span, notes);
    if expr.parts().any(|part| matches!(part, Expr::Test(Test::Live(_)))) {
        expr = Expr::Test(Test::Live(Live::DriverBehaviour));
    }
    // Each part of an `AndCondition` stands alone, so that an explanation can name the one that fails.
    match expr {
        Expr::And(parts) => {
            let arguments = last_link(&value).map_or(&[][..], Link::arguments);
            for (part, argument) in parts.into_iter().zip(arguments) {
                step.conditions.push(Condition::holds(part, argument.span.clone()));
            }
        }
        whole => step.conditions.push(Condition::holds(whole, step.span.clone())),
    }
    Ok(step)
}

/// `place` is the whole query or argument. The driver skips neither spaces nor brackets in it.
fn condition(value: &Value, place: &Span, notes: &mut Notes) -> Expr {
    let Some(last) = last_link(value) else { return throws(value, ONLY_CONSTRUCTORS, notes) };
    let name = last.name.to_ascii_lowercase();
    let kind = name.strip_suffix("condition").unwrap_or(&name);
    if value.span != *place {
        return unknown(value, notes);
    }
    if last.arguments.is_none() {
        return constant(kind, value, notes);
    }
    let is_one_call = value
        .links()
        .is_ok_and(|links| links.iter().filter(|link| link.arguments.is_some()).count() == 1);
    match (kind, last.arguments()) {
        _ if !is_one_call => throws(value, ONLY_CONSTRUCTORS, notes),
        ("property" | "and" | "or" | "not", _) if !is_constructor(value, &name) => {
            unknown(value, notes)
        }
        ("property", [property, wanted]) => property_test(property, wanted, notes),
        ("property", _) => throws(value, "a `PropertyCondition` takes no flags", notes),
        ("and", all @ [_, _, ..]) => Expr::And(conditions(all, notes)),
        ("or", all @ [_, _, ..]) => Expr::Or(conditions(all, notes)),
        ("not", [only]) => condition(&only.value, &only.span, notes).negated(),
        _ => throws(value, ONLY_CONSTRUCTORS, notes),
    }
}

fn conditions(arguments: &[Argument], notes: &mut Notes) -> Vec<Expr> {
    arguments.iter().map(|argument| condition(&argument.value, &argument.span, notes)).collect()
}

/// Such as `[PropertyCondition]::TrueCondition`.
fn constant(kind: &str, value: &Value, notes: &mut Notes) -> Expr {
    match (kind, spelling(value, "propertycondition")) {
        ("true" | "false", Some(Spelling::Bare | Spelling::Bracketed)) => {
            Expr::Test(Test::Constant(kind == "true"))
        }
        ("true" | "false", _) => {
            throws(value, "it knows `TrueCondition` only after `[PropertyCondition]::`", notes)
        }
        _ => unknown(value, notes),
    }
}

fn property_test(property: &Argument, wanted: &Argument, notes: &mut Notes) -> Expr {
    let value = &wanted.value;
    let name = last_name(&property.value).to_ascii_lowercase();
    let name = name.strip_suffix("property").unwrap_or(&name);
    let is_plain = spelling(&property.value, "automationelement").is_some()
        && [property, wanted].iter().all(|one| one.span.len() == one.value.written.len());
    let string_property =
        STRING_PROPERTIES.into_iter().find(|known| known.name().eq_ignore_ascii_case(name));
    let control_type = ControlType::STANDARD
        .into_iter()
        .find(|known| name == "controltype" && known.name().eq_ignore_ascii_case(last_name(value)));
    let is_plain_string =
        value.written.starts_with('\'') && value.written.matches("''").count() < 2;
    match (&value.term, string_property, control_type, spelling(value, "controltype")) {
        (Term::Boolean(_), ..) => throws(value, "it cannot read a boolean", notes),
        (Term::String(string), ..) if value.written.starts_with('"') && !string.contains('\'') => {
            throws(value, "it drops double quotes, so a string needs single ones", notes)
        }
        (Term::String(_), Some(property), ..) if is_plain && is_plain_string => {
            Expr::Test(value.string_test(Subject::Property(property), Match::Equals, notes))
        }
        (_, _, Some(_), Some(Spelling::Dotted)) => {
            throws(value, "it reads a control type only as `[ControlType]::Button`", notes)
        }
        (_, _, Some(control_type), Some(_)) if is_plain => Expr::Test(
            test_by_english_name(control_type, &value.span).unwrap_or(Test::Type(control_type)),
        ),
        _ => {
            property.value.mask(notes);
            unknown(value, notes)
        }
    }
}

/// `None` unless `value` names a member of the type `owner`, which is in lower case.
fn spelling(value: &Value, owner: &str) -> Option<Spelling> {
    let before = value.written.strip_suffix(last_name(value))?.to_ascii_lowercase();
    if before.is_empty() {
        return Some(Spelling::Bare);
    }
    let (spelling, written) = match before.strip_prefix('[') {
        Some(rest) => (Spelling::Bracketed, rest.strip_suffix("]::")?),
        None => (Spelling::Dotted, before.strip_suffix('.')?),
    };
    if names_type(written, owner) { Some(spelling) } else { None }
}

/// As `new PropertyCondition(` and `[PropertyCondition]::new(` are, with no space before the bracket.
fn is_constructor(call: &Value, name: &str) -> bool {
    let head = call.written.split('(').next().unwrap_or_default().to_ascii_lowercase();
    let written = match head.strip_prefix('[') {
        Some(rest) => rest.strip_suffix("]::new").unwrap_or_default(),
        None => head.trim_start_matches("new ").trim_start(),
    };
    names_type(written, name)
}

/// Whether `written` is `name`, after any end of its namespace.
fn names_type(written: &str, name: &str) -> bool {
    written.strip_suffix(name).is_some_and(|before| NAMESPACE.ends_with(&format!(".{before}")))
}

fn last_link<'l, 's>(value: &'l Value<'s>) -> Option<&'l Link<'s>> {
    value.links().ok()?.last()
}

/// `Button` for `ControlType.Button`, and for `Button` alone.
fn last_name<'s>(value: &Value<'s>) -> &'s str {
    last_link(value).filter(|link| link.arguments.is_none()).map_or("", |link| link.name)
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
