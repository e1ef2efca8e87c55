//! Finds FlaUI's `Find*` calls and conditions in C#, and System.Windows.Automation's, which mean
//! the same. The dialect writes the query.

use super::{Call, Reading, Step};
use crate::dump::tree::ControlType;
use crate::files::limits::QUERY_BYTES;
use crate::selector::dialect::Strategy;
use crate::selector::dialect::chain;
use crate::selector::dialect::flaui::{self, FACTORY_METHODS, print};
use crate::source::locator::{Expect, Hints, Library, Reason, Start};
use crate::source::platform::Sign;
use crate::source::syntax::{Kind, Node};
use crate::source::value::{Argument, Origin, Trace, Value};

/// Searches that a catalog cannot express.
const OTHER_SEARCHES: [&str; 2] = ["FindFirstWithOptions", "FindAllWithOptions"];
const CONSTRUCTORS: [&str; 4] =
    ["AndCondition", "OrCondition", "NotCondition", "PropertyCondition"];

/// A piece of a query, and what in it could name the selector.
type Condition<'a> = Result<(String, Hints<'a>), Reason>;

pub(in crate::source) fn is_search(name: &str) -> bool {
    flaui::is_search(name)
        || OTHER_SEARCHES.contains(&name)
        || matches!(name, "FindAt" | "FindChildAt" | "FindFirstByXPath" | "FindAllByXPath")
}

pub(in crate::source) fn search<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    let is_plural = call.name.starts_with("FindAll");
    let step = match (call.name, call.arguments) {
        ("FindFirstByXPath" | "FindAllByXPath", [xpath]) => {
            Step::using(Library::FlaUi, Strategy::XPath, xpath, call.start())
        }
        ("FindFirst" | "FindAll", [scope, _]) if is_scoped_search(call) => {
            match print::search_of_scope(scope.value.symbol().unwrap_or_default(), is_plural) {
                Some(method) => chain_step(call, method, &call.arguments[1..]),
                None => chain_step(call, call.name, call.arguments),
            }
        }
        // Other libraries use these names too, but without a `TreeScope`.
        ("FindFirst" | "FindAll", _) => return None,
        ("FindAt", _) if !is_scoped_search(call) => return None,
        (method, arguments) if OTHER_SEARCHES.contains(&method) => {
            if arguments.len() < 3 || !is_scoped_search(call) {
                return None;
            }
            return Some(Step::new(Library::FlaUi, Err(Reason::OtherSearch), call.start()).into());
        }
        (method, arguments) => chain_step(call, method, arguments),
    };
    Some(step.plural_if(is_plural).into())
}

/// Whether it is given a `TreeScope`, or else a condition after a scope that is in a variable.
fn is_scoped_search(call: &Call) -> bool {
    let [scope, rest @ ..] = call.arguments else { return false };
    // An override that passes its caller's search on, as in the capture helper.
    if call.node.qualifier() == Some("base") {
        return false;
    }
    let is_in_ui_code = call.node.file.signs.has(Sign::FlaUi) && scope.value.is_unknown();
    let names_scope = call.node.child(1).subtree().any(|word| word.text() == "TreeScope");
    let has_condition = rest.iter().any(|one| matches!(one.value, Value::Condition(..)));
    !rest.is_empty()
        && (scope.value.symbol().is_some() || is_in_ui_code || names_scope || has_condition)
}

pub(in crate::source) fn is_filter(name: &str) -> bool {
    matches!(name.trim_end_matches("OrDefault"), "Where" | "First" | "Single" | "Last" | "Any")
}

/// LINQ that picks among what `FindAll...` found. The entry lacks that test, so it is listed.
pub(in crate::source) fn filter<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    call.arguments.first()?;
    let is_on_result = match call.receiver? {
        Value::Element(list) => {
            list.search.library == Library::FlaUi && list.expect == Expect::Some
        }
        _ => follows_find_all(call.node),
    };
    let step = Step::new(Library::FlaUi, Err(Reason::Callback), Start::Unknown);
    if is_on_result { Some(step.into()) } else { None }
}

fn follows_find_all(mut link: Node) -> bool {
    while link.is(Kind::Call) {
        link = link.child(0);
        if link.text().starts_with("FindAll") && link.text() != "FindAll" {
            return is_search(link.text());
        }
    }
    false
}

fn chain_step<'a>(call: &Call<'_, 'a>, method: &str, arguments: &[Argument<'a>]) -> Step<'a> {
    let arguments = match arguments {
        [only] if matches!(only.value.symbol(), Some("TrueCondition" | "Default")) => &[],
        all => all,
    };
    let values = arguments.iter().flat_map(|argument| argument.value.items());
    let parts: Result<(Vec<String>, Vec<Hints>), Reason> = values.map(search_argument).collect();
    let (query, hints) = match parts {
        Ok((texts, hints)) => {
            (Ok(chain::print::call(method, &texts)), hints.into_iter().rev().reduce(Hints::or))
        }
        Err(reason) => (Err(reason), None),
    };
    Step {
        hints: hints.unwrap_or_default(),
        trace: Trace::of(arguments),
        // With no condition, it locates nothing unless a search leads up to it.
        only_continues: arguments.is_empty(),
        ..Step::link(Library::FlaUi, query, call.start())
    }
}

fn search_argument<'a>(value: &Value<'a>) -> Condition<'a> {
    match value {
        Value::Condition(text, hints) => Ok((print::lambda(text), hints.clone())),
        Value::Text(id) => {
            let literals = id.literal.into_iter().collect();
            Ok((
                literal(value)?,
                Hints { automation_id: Some(id.value.clone()), literals, ..Hints::default() },
            ))
        }
        other => Ok((literal(other)?, Hints::default())),
    }
}

pub(in crate::source) fn is_condition(name: &str) -> bool {
    FACTORY_METHODS.contains(&name) || CONSTRUCTORS.contains(&name)
}

pub(in crate::source) fn condition<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    let is_new = call.node.has_modifier("new");
    let is_users_method = matches!(call.receiver, Some(Value::Class(_)))
        && !call.project.functions(call.name).is_empty()
        && call.node.qualifier() != Some("cf");
    if is_users_method || (call.receiver.is_none() && !is_new) {
        return None;
    }
    let condition = match (call.name, call.arguments) {
        ("And" | "AndCondition", _) => combined(call, print::and),
        ("Or" | "OrCondition", _) => combined(call, print::or),
        ("Not" | "NotCondition", _) => {
            combined(call, print::and).map(|(text, Hints { literals, .. })| {
                (print::not(&text), Hints { literals, ..Hints::default() })
            })
        }
        ("Menu" | "Grid" | "HorizontalScrollBar" | "VerticalScrollBar", []) => {
            Ok((print::condition(call.name, &[]), Hints::default()))
        }
        ("PropertyCondition", [_, values @ ..]) => {
            // The last word of the first argument, as in `AutomationElement.NameProperty`.
            let written = call.node.arguments().next()?.text();
            test(written.strip_suffix("Property").unwrap_or(written), values)
        }
        _ if is_new => return None,
        (name, values) => test(name.strip_prefix("By")?, values),
    };
    Some(Reading::Value(match condition {
        Ok((text, hints)) => Value::Condition(text, hints),
        Err(reason) => Value::Unknown(reason),
    }))
}

/// Joins the call's receiver and arguments, which must all be conditions.
fn combined<'a>(call: &Call<'_, 'a>, join: fn(&str, &str) -> String) -> Condition<'a> {
    let arguments = call.arguments.iter().map(|argument| &argument.value);
    let mut whole: Option<(String, Hints)> = None;
    for operand in call.receiver.into_iter().chain(arguments) {
        let Value::Condition(text, hints) = operand else { return Err(operand.reason()) };
        let (text, hints) = match whole {
            Some((left, earlier)) => (join(&left, text), earlier.or(hints.clone())),
            None => (text.clone(), hints.clone()),
        };
        QUERY_BYTES.check(text.len()).map_err(|_| Reason::TooInvolved)?;
        whole = Some((text, hints));
    }
    whole.ok_or(Reason::RunTime)
}

fn test<'a>(property: &str, values: &[Argument<'a>]) -> Condition<'a> {
    if !FACTORY_METHODS.iter().any(|method| method.strip_prefix("By") == Some(property)) {
        return Err(Reason::OtherProperty);
    }
    let literals: Vec<String> =
        values.iter().map(|argument| literal(&argument.value)).collect::<Result<_, _>>()?;
    let mut hints = Hints::default();
    if let Some(Argument { value, .. }) = values.first() {
        hints.control_type = value.symbol().and_then(ControlType::from_name);
        hints.literals.extend(value.literal());
        if property == "AutomationId" {
            hints.automation_id = value.text().ok().map(str::to_owned);
        }
    }
    Ok((print::by(property, &literals), hints))
}

fn literal(value: &Value) -> Result<String, Reason> {
    match value {
        Value::Text(text) => Ok(chain::print::string(&text.value)),
        Value::Number(digits) => Ok(digits.clone()),
        Value::Symbol(dotted) => print::constant(dotted).ok_or(Reason::Undefined),
        other => Err(other.reason()),
    }
}

pub(in crate::source) fn is_accessor(name: &str) -> bool {
    matches!(
        name,
        "GetDesktop" | "GetMainWindow" | "WhileNull" | "WaitUntilClickable" | "WaitUntilEnabled"
    ) || name
        .strip_prefix("As")
        .is_some_and(|cast| cast.chars().next().is_none_or(char::is_uppercase))
}

pub(in crate::source) fn accessor<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    Some(match call.name {
        "GetDesktop" => Reading::Value(Value::Origin(Origin::Desktop)),
        "GetMainWindow" => Reading::Value(Value::Origin(Origin::Session)),
        "WhileNull" => Reading::Value(call.arguments.first()?.value.clone()),
        _ => call.receiver.map(|_| Reading::Same)?,
    })
}
