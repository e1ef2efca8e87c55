//! The standard libraries' ways to build a string.

use crate::files::limits::QUERY_BYTES;
use crate::source::locator::{Reason, fold};
use crate::source::value::{Argument, Value};

type Built = Result<String, Reason>;

pub(crate) fn joined<'a>(parts: impl IntoIterator<Item = &'a Value>) -> Built {
    let mut text = String::new();
    parts.into_iter().try_for_each(|part| push(&mut text, part))?;
    Ok(text)
}

/// `None` if the call is not one of them.
pub(crate) fn built_in(
    receiver: Option<&Value>,
    name: &str,
    arguments: &[Argument],
) -> Option<Value> {
    let class = receiver.and_then(Value::symbol).map(fold);
    let values = arguments.iter().map(|argument| &argument.value);
    let own = receiver
        .filter(|value| matches!(value, Value::Text(_) | Value::Number(_) | Value::Unknown(_)));
    Some(match (class.as_deref(), fold(name).as_str(), own, arguments) {
        (Some("string"), "format", _, [template, rest @ ..]) => {
            formatted(&template.value, rest).into()
        }
        (Some("string"), "concat", ..) => joined(values).into(),
        (Some("string"), "valueof", _, [only]) | (Some("object"), "freeze", _, [only]) => {
            only.value.clone()
        }
        (_, "format" | "formatted", Some(template), _) => formatted(template, arguments).into(),
        (_, "concat", Some(first), _) => joined([first].into_iter().chain(values)).into(),
        (_, "tostring", Some(own), []) => own.clone(),
        (_, "replace", Some(own), [from, to]) => replaced(own, &from.value, &to.value).into(),
        (_, "str", _, [only]) if receiver.is_none() => joined([&only.value]).into(),
        (Some("map"), "of", ..) => {
            let entry = |pair: &[Argument]| {
                Some((pair[0].value.text().ok()?.to_owned(), pair.get(1)?.value.clone()))
            };
            Value::Table(arguments.chunks(2).map(entry).collect::<Option<_>>()?)
        }
        (_, "get", _, [key]) if matches!(receiver, Some(Value::Table(_))) => {
            super::names::item(receiver?, &key.value)
        }
        (_, "dict", ..) if receiver.is_none() => {
            let entry =
                |argument: &Argument| Some((argument.keyword.clone()?, argument.value.clone()));
            Value::Table(arguments.iter().map(entry).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

/// Languages disagree on whether all occurrences are replaced, so there may be only one.
fn replaced(text: &Value, from: &Value, to: &Value) -> Built {
    let (text, from, to) = (text.text()?, from.text()?, to.text()?);
    if text.matches(from).count() > 1 { Err(Reason::RunTime) } else { Ok(text.replace(from, to)) }
}

fn formatted(template: &Value, arguments: &[Argument]) -> Built {
    let mut rest = template.text()?;
    if !rest.contains('{') {
        return percent(
            rest,
            &Value::List(arguments.iter().map(|argument| argument.value.clone()).collect()),
        );
    }
    let mut text = String::new();
    let mut unnumbered = arguments.iter();
    while let Some((before, after)) = rest.split_once('{') {
        text += &before.replace("}}", "}");
        if let Some(after) = after.strip_prefix('{') {
            text.push('{');
            rest = after;
            continue;
        }
        let field;
        (field, rest) = after.split_once('}').ok_or(Reason::RunTime)?;
        let argument = match field.parse::<usize>() {
            Ok(index) => arguments.get(index),
            Err(_) if field.is_empty() => unnumbered.next(),
            Err(_) => arguments.iter().find(|argument| argument.keyword.as_deref() == Some(field)),
        };
        push(&mut text, &argument.ok_or(Reason::RunTime)?.value)?;
    }
    Ok(text + &rest.replace("}}", "}"))
}

pub(crate) fn percent(mut rest: &str, values: &Value) -> Built {
    let mut values = match values {
        Value::List(items) => items.iter(),
        only => std::slice::from_ref(only).iter(),
    };
    let mut text = String::new();
    while let Some((before, after)) = rest.split_once('%') {
        text += before;
        let letter;
        (letter, rest) = after.split_at_checked(1).ok_or(Reason::RunTime)?;
        match letter {
            "%" => text.push('%'),
            "s" | "d" => push(&mut text, values.next().ok_or(Reason::RunTime)?)?,
            _ => return Err(Reason::RunTime),
        }
    }
    Ok(text + rest)
}

/// Constants can double a string at each step, so its length is bounded.
fn push(text: &mut String, part: &Value) -> Result<(), Reason> {
    *text += part.text()?;
    QUERY_BYTES.check(text.len()).map_err(|_| Reason::TooInvolved)
}
