//! FlaUI's `Find*` calls and conditions, and System.Windows.Automation's, which mean the same.

use super::{Call, Reading, Step, quoted};
use crate::dump::tree::ControlType;
use crate::files::limits::QUERY_BYTES;
use crate::selector::dialect::Strategy;
use crate::source::locator::{Hints, Library, Reason};
use crate::source::resolve::value::{Argument, Origin, Trace, Value};

const SEARCHES: [&str; 14] = [
    "FindAt",
    "FindFirstWithOptions",
    "FindAllWithOptions",
    "FindFirstDescendant",
    "FindAllDescendants",
    "FindFirstChild",
    "FindAllChildren",
    "FindFirstNested",
    "FindAllNested",
    "FindChildAt",
    "FindFirstByXPath",
    "FindAllByXPath",
    "FindFirst",
    "FindAll",
];
const PROPERTIES: [&str; 11] = [
    "AutomationId",
    "Name",
    "Text",
    "ClassName",
    "ControlType",
    "FrameworkId",
    "FrameworkType",
    "HelpText",
    "Value",
    "LocalizedControlType",
    "ProcessId",
];
const COMBINERS: [&str; 9] = [
    "And",
    "Or",
    "Not",
    "Menu",
    "Grid",
    "AndCondition",
    "OrCondition",
    "NotCondition",
    "PropertyCondition",
];

type Condition = Result<(String, Hints), Reason>;

pub(crate) fn is_search(name: &str) -> bool {
    SEARCHES.contains(&name)
}

pub(crate) fn search(call: &Call) -> Option<Reading> {
    let is_plural = call.name.starts_with("FindAll");
    let (name, arguments) = match (call.name, call.arguments) {
        ("FindFirstByXPath" | "FindAllByXPath", [xpath]) => {
            return Some(
                Step::using(Library::FlaUi, Strategy::XPath, xpath, call.start())
                    .plural_if(is_plural)
                    .into(),
            );
        }
        ("FindFirst" | "FindAll", [scope, _]) => match (scope.value.symbol()?, is_plural) {
            ("Children", false) => ("FindFirstChild", &call.arguments[1..]),
            ("Children", true) => ("FindAllChildren", &call.arguments[1..]),
            ("Descendants", false) => ("FindFirstDescendant", &call.arguments[1..]),
            ("Descendants", true) => ("FindAllDescendants", &call.arguments[1..]),
            _ => (call.name, call.arguments),
        },
        ("FindAt" | "FindFirstWithOptions" | "FindAllWithOptions", [scope, _, _, ..])
            if scope.value.symbol().is_some() =>
        {
            return Some(Step::new(Library::FlaUi, Err(Reason::OtherSearch), call.start()).into());
        }
        ("FindFirst" | "FindAll" | "FindAt" | "FindFirstWithOptions" | "FindAllWithOptions", _) => {
            return None;
        }
        other => other,
    };
    let arguments = match arguments {
        [only] if matches!(only.value.symbol(), Some("TrueCondition" | "Default")) => &[],
        all => all,
    };
    let values = arguments.iter().flat_map(|argument| match &argument.value {
        Value::List(conditions) => conditions,
        one => std::slice::from_ref(one),
    });
    let parts: Result<Vec<_>, Reason> = values.map(search_argument).collect();
    let hints = parts.iter().flatten().last().map(|(_, hints)| hints.clone()).unwrap_or_default();
    let query = parts.map(|parts| {
        let parts: Vec<_> = parts.into_iter().map(|(text, _)| text).collect();
        format!("{name}({})", parts.join(", "))
    });
    let step = Step::link(Library::FlaUi, query, call.start()).plural_if(is_plural);
    // With no condition, it locates nothing unless a search leads up to it.
    Some(
        Step { hints, trace: Trace::of(arguments), only_continues: arguments.is_empty(), ..step }
            .into(),
    )
}

fn search_argument(value: &Value) -> Condition {
    match value {
        Value::Condition(text, hints) => Ok((format!("cf => {text}"), hints.clone())),
        Value::Text(id) => {
            Ok((quoted(id), Hints { automation_id: Some(id.clone()), ..Hints::default() }))
        }
        other => Ok((literal(other)?, Hints::default())),
    }
}

pub(crate) fn is_condition(name: &str) -> bool {
    COMBINERS.contains(&name)
        || name.strip_prefix("By").is_some_and(|property| PROPERTIES.contains(&property))
}

pub(crate) fn condition(call: &Call) -> Option<Reading> {
    let is_new = call.file.tokens.follows(call.site.at, "new");
    let operands =
        call.receiver.into_iter().chain(call.arguments.iter().map(|argument| &argument.value));
    let is_users = matches!(call.receiver, Some(Value::Class(_)))
        && !call.project.functions(call.name).is_empty();
    let condition = match (call.name, call.arguments) {
        _ if (is_users && call.qualifier() != Some("cf"))
            || (call.receiver.is_none() && !is_new) =>
        {
            return None;
        }
        ("And" | "AndCondition", _) => combined("And", operands),
        ("Or" | "OrCondition", _) => combined("Or", operands),
        ("Not" | "NotCondition", _) => {
            combined("And", operands).map(|(text, _)| (text + ".Not()", Hints::default()))
        }
        ("Menu" | "Grid", []) => Ok((format!("cf.{}()", call.name), Hints::default())),
        ("PropertyCondition", [_, values @ ..]) => {
            let tokens = &call.file.tokens;
            let written = tokens.word(tokens.expression(call.site.at + 2).end - 1)?;
            let property = written.strip_suffix("Property").unwrap_or(written);
            if PROPERTIES.contains(&property) {
                test(property, values)
            } else {
                Err(Reason::OtherProperty)
            }
        }
        (name, values) => test(name.strip_prefix("By").filter(|_| !is_new)?, values),
    };
    Some(Reading::Value(
        condition.map_or_else(Value::Unknown, |(text, hints)| Value::Condition(text, hints)),
    ))
}

fn combined<'a>(operator: &str, operands: impl Iterator<Item = &'a Value>) -> Condition {
    let mut whole: Option<(String, Hints)> = None;
    for operand in operands {
        let Value::Condition(text, hints) = operand else { return Err(operand.reason()) };
        let (text, hints) = match whole {
            Some((left, earlier)) => {
                (format!("{left}.{operator}({text})"), earlier.or(hints.clone()))
            }
            None => (text.clone(), hints.clone()),
        };
        QUERY_BYTES.check(text.len()).map_err(|_| Reason::TooInvolved)?;
        whole = Some((text, hints));
    }
    whole.ok_or(Reason::RunTime)
}

fn test(property: &str, values: &[Argument]) -> Condition {
    let literals: Vec<String> =
        values.iter().map(|argument| literal(&argument.value)).collect::<Result<_, _>>()?;
    let first = values.first().map(|argument| &argument.value);
    let hints = Hints {
        automation_id: first
            .and_then(|id| id.text().ok())
            .filter(|_| property == "AutomationId")
            .map(str::to_owned),
        control_type: first.and_then(Value::symbol).and_then(ControlType::from_name),
        constant: None,
    };
    Ok((format!("cf.By{property}({})", literals.join(", ")), hints))
}

fn literal(value: &Value) -> Result<String, Reason> {
    match value {
        Value::Text(text) => Ok(quoted(text)),
        Value::Number(digits) => Ok(digits.clone()),
        Value::Symbol(dotted) => match dotted.rsplit('.').take(2).collect::<Vec<_>>().as_slice() {
            [
                member,
                kind @ ("ControlType" | "FrameworkType" | "PropertyConditionFlags" | "TreeScope"),
            ] => Ok(format!("{kind}.{member}")),
            [member] if ControlType::from_name(member).is_some() => {
                Ok(format!("ControlType.{member}"))
            }
            _ => Err(Reason::Undefined),
        },
        other => Err(other.reason()),
    }
}

pub(crate) fn is_accessor(name: &str) -> bool {
    matches!(
        name,
        "GetDesktop" | "GetMainWindow" | "WhileNull" | "WaitUntilClickable" | "WaitUntilEnabled"
    ) || name
        .strip_prefix("As")
        .is_some_and(|kind| kind.chars().next().is_none_or(char::is_uppercase))
}

pub(crate) fn accessor(call: &Call) -> Option<Reading> {
    Some(match call.name {
        "GetDesktop" => Reading::Value(Value::Origin(Origin::Desktop)),
        "GetMainWindow" => Reading::Value(Value::Origin(Origin::Session)),
        "WhileNull" => Reading::Value(call.arguments.first()?.value.clone()),
        _ => call.receiver.map(|_| Reading::Same)?,
    })
}
