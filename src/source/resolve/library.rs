//! The standard libraries' ways to build a string, a list or a dictionary.

use crate::files::limits::QUERY_BYTES;
use crate::source::language::Language;
use crate::source::locator::{Reason, fold};
use crate::source::syntax::Node;
use crate::source::value::{Argument, Value};
use crate::strings::is_among;

type Built = Result<String, Reason>;

/// The names that `built_in` knows, as `fold` spells them.
const NAMES: &str = "\
    arguments aslist concat dict enumerate format formatted freeze get getenumerator items join of \
    param replace repr str stream testcasedata toarray tolist tostring valueof values";

pub(in crate::source) fn is_built_in(name: &str) -> bool {
    let name = fold(name);
    is_among(NAMES, &name)
}

pub(super) fn joined<'v, 'a: 'v>(parts: impl IntoIterator<Item = &'v Value<'a>>) -> Built {
    let mut text = String::new();
    for part in parts {
        push(&mut text, part)?;
    }
    Ok(text)
}

pub(super) fn sum<'a>(left: &Value<'a>, right: &Value<'a>) -> Value<'a> {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => {
            match (left.parse::<i32>(), right.parse::<i32>()) {
                (Ok(left), Ok(right)) => {
                    Value::Number((i64::from(left) + i64::from(right)).to_string())
                }
                _ => Value::RUN_TIME,
            }
        }
        _ => joined([left, right]).into(),
    }
}

/// `None` if the call is not one of them.
pub(super) fn built_in<'a>(
    call: Node<'a>,
    receiver: Option<&Value<'a>>,
    arguments: &[Argument<'a>],
) -> Option<Value<'a>> {
    let name = fold(call.text());
    let values: Vec<Value> = arguments.iter().map(|argument| argument.value.clone()).collect();
    let own = match receiver {
        None => return of_class("", &name, arguments, values, call.language()),
        Some(Value::Symbol(_)) => {
            return of_class(&fold(receiver?.symbol()?), &name, arguments, values, call.language());
        }
        Some(
            own @ (Value::Text(_)
            | Value::Number(_)
            | Value::List(_)
            | Value::Table(_)
            | Value::Unknown(_)),
        ) => own,
        Some(_) => return None,
    };
    Some(match (name.as_str(), own, values.as_slice()) {
        ("format" | "formatted", ..) => {
            Value::from(formatted(own, arguments, call.language())).filled_with(&values)
        }
        ("concat", ..) => joined([own].into_iter().chain(&values)).into(),
        ("tostring" | "tolist" | "toarray" | "stream", _, []) => own.clone(),
        ("replace", _, [from, to]) => replaced(own, from, to, call.language()).into(),
        ("join", Value::Text(_), [Value::List(parts)]) => separated(own, parts).into(),
        ("get", Value::Table(_) | Value::List(_), [key]) => own.item(key),
        ("values", Value::Table(entries), []) => {
            Value::List(entries.iter().map(|(_, value)| value.clone()).collect())
        }
        ("getenumerator", Value::Table(entries), []) if call.language() == Language::PowerShell => {
            let mut pairs = Vec::new();
            for (key, value) in entries.iter() {
                let members = [
                    ("key", Value::built(key)),
                    ("name", Value::built(key)),
                    ("value", value.clone()),
                ];
                pairs.push(Value::Table(
                    members.map(|(name, value)| (name.to_owned(), value)).into(),
                ));
            }
            Value::List(pairs.into())
        }
        ("items", Value::Table(entries), []) => {
            let pairs = entries.iter().map(|(key, value)| [Value::built(key), value.clone()]);
            Value::List(pairs.map(|pair| Value::List(pair.into())).collect())
        }
        _ => return None,
    })
}

/// A static method, or with no `class`, a function or a constructor.
fn of_class<'a>(
    class: &str,
    name: &str,
    arguments: &[Argument<'a>],
    values: Vec<Value<'a>>,
    language: Language,
) -> Option<Value<'a>> {
    Some(match (class, name, values.as_slice()) {
        ("string", "format", [template, holes @ ..]) => {
            Value::from(formatted(template, &arguments[1..], language)).filled_with(holes)
        }
        ("string", "concat", _) | ("", "str", [_]) => joined(&values).into(),
        ("string", "join", [separator, Value::List(parts)]) => separated(separator, parts).into(),
        ("string", "join", [separator, parts @ ..]) => separated(separator, parts).into(),
        ("string", "valueof", [only]) | ("object", "freeze", [only]) => only.clone(),
        ("", "repr", [only]) => quoted(only).into(),
        ("list" | "set" | "stream" | "arguments", "of", _)
        | ("arrays", "aslist", _)
        | ("", "testcasedata" | "arguments", _) => Value::List(values.into()),
        ("pytest", "param", _) => {
            let cells = &values[..arguments.iter().take_while(|it| it.keyword.is_none()).count()];
            if let [only] = cells { only.clone() } else { Value::List(cells.into()) }
        }
        ("", "enumerate", [Value::List(items)]) => {
            let pairs = items.iter().enumerate();
            let pairs = pairs.map(|(at, item)| [Value::Number(at.to_string()), item.clone()]);
            Value::List(pairs.map(|pair| Value::List(pair.into())).collect())
        }
        ("map", "of", _) => dictionary(values.chunks(2))?,
        ("", "dict", _) => {
            let entries = arguments.iter().map(|it| Some((it.keyword.clone()?, it.value.clone())));
            Value::Table(entries.collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

/// From pairs of a key and a value.
pub(super) fn dictionary<'v, 'a: 'v>(
    pairs: impl Iterator<Item = &'v [Value<'a>]>,
) -> Option<Value<'a>> {
    let entries =
        pairs.map(|pair| Some((pair.first()?.text().ok()?.to_owned(), pair.get(1)?.clone())));
    Some(Value::Table(entries.collect::<Option<_>>()?))
}

fn separated(separator: &Value, parts: &[Value]) -> Built {
    let mut text = String::new();
    for (at, part) in parts.iter().enumerate() {
        if at > 0 {
            push(&mut text, separator)?;
        }
        push(&mut text, part)?;
    }
    Ok(text)
}

/// Python's `repr`, of a string that needs no escapes.
fn quoted(value: &Value) -> Built {
    let text = value.text()?;
    match (text.contains('\''), text.contains('"')) {
        _ if matches!(value, Value::Number(_)) => Ok(text.to_owned()),
        _ if text
            .contains(|c: char| c == '\\' || c.is_control() || (c.is_whitespace() && c != ' ')) =>
        {
            Err(Reason::RunTime)
        }
        (false, _) => Ok(format!("'{text}'")),
        (true, false) => Ok(format!("\"{text}\"")),
        (true, true) => Err(Reason::RunTime),
    }
}

/// JavaScript replaces only the first occurrence.
fn replaced(text: &Value, from: &Value, to: &Value, language: Language) -> Built {
    let [text, from, to] = [text.text()?, from.text()?, to.text()?];
    let count = if language == Language::JavaScript { 1 } else { text.matches(from).count() };
    QUERY_BYTES.check(count * to.len()).map_err(|_| Reason::TooInvolved)?;
    Ok(text.replacen(from, to, count))
}

/// Java's templates have `%s`, and the others' have braces.
fn formatted(template: &Value, arguments: &[Argument], language: Language) -> Built {
    if language == Language::Java {
        let values = arguments.iter().map(|argument| argument.value.clone());
        return percent(template, &Value::List(values.collect()));
    }
    braces(template, arguments)
}

pub(in crate::source) fn braces(template: &Value, arguments: &[Argument]) -> Built {
    let mut rest = template.text()?;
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

pub(super) fn percent(template: &Value, values: &Value) -> Built {
    let Value::Text(template) = template else { return Err(template.reason()) };
    let mut rest = template.value.as_str();
    let mut values = values.items().iter();
    let mut text = String::new();
    while let Some((before, after)) = rest.split_once('%') {
        text += before;
        let letter;
        (letter, rest) = after.split_at_checked(1).ok_or(Reason::RunTime)?;
        if letter == "%" {
            text.push('%');
            continue;
        }
        let value = values.next().ok_or(Reason::RunTime)?;
        match letter {
            "s" => push(&mut text, value)?,
            "d" if !value.text()?.contains('.') => push(&mut text, value)?,
            "r" => text += &quoted(value)?,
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
