//! Spells a value in TOML or JSON.

use super::{Fields, Item};
use crate::selector::catalog::document::Syntax;

/// A TOML list longer than this gets a line for each item.
const WIDEST_LIST: usize = 88;

pub(crate) fn one_line(syntax: Syntax, item: &Item) -> String {
    match item {
        Item::String(text) => string(syntax, text),
        Item::Integer(integer) => integer.to_string(),
        Item::List(items) => {
            let items: Vec<_> = items.iter().map(|item| one_line(syntax, item)).collect();
            format!("[{}]", items.join(", "))
        }
        Item::Table(fields) => format!("{{ {} }}", pairs(syntax, fields).join(", ")),
    }
}

/// As [`one_line`], but for long TOML lists.
pub(crate) fn value(syntax: Syntax, item: &Item) -> String {
    let line = one_line(syntax, item);
    match item {
        Item::List(items) if syntax == Syntax::Toml && line.len() > WIDEST_LIST => {
            let lines = items.iter().map(|item| format!("    {},\n", one_line(syntax, item)));
            format!("[\n{}]", lines.collect::<String>())
        }
        _ => line,
    }
}

pub(crate) fn pair(syntax: Syntax, key: &str, value: &str) -> String {
    match syntax {
        Syntax::Toml => format!("{key} = {value}"),
        Syntax::Json => format!("\"{key}\": {value}"),
    }
}

pub(crate) fn pairs(syntax: Syntax, fields: &Fields) -> Vec<String> {
    fields.iter().map(|(key, item)| pair(syntax, key, &value(syntax, item))).collect()
}

/// A TOML string in the quotes of `old`, which is one as written, if they can hold `text`.
pub(crate) fn quoted_like(old: &str, text: &str) -> String {
    let quotes = ["'''", "\"\"\"", "'"].into_iter().find(|quotes| old.starts_with(quotes));
    let Some(quotes) = quotes else { return escaped(text) };
    let is_multiline = quotes.len() == 3;
    let is_bare = |line: &str| !line.contains(|c: char| c.is_control() && c != '\t');
    let is_writable = if is_multiline { text.lines().all(is_bare) } else { is_bare(text) };
    // A line end right after the opening quotes is not part of the value.
    let opens_line = |text: &str| ["\n", "\r\n"].into_iter().find(|end| text.starts_with(end));
    let lead =
        old.strip_prefix(quotes).and_then(opens_line).or(opens_line(text)).unwrap_or_default();
    let body = match quotes {
        _ if !is_writable => return string(Syntax::Toml, text),
        "\"\"\"" => text.replace('\\', "\\\\").replace(quotes, "\"\"\\\""),
        _ if text.contains(quotes) => return string(Syntax::Toml, text),
        _ => text.to_owned(),
    };
    format!("{quotes}{lead}{body}{quotes}")
}

fn string(syntax: Syntax, text: &str) -> String {
    let reads_better_raw = text.contains(['"', '\\']) && !text.contains(char::is_control);
    if syntax == Syntax::Toml && reads_better_raw && !text.contains('\'') {
        return format!("'{text}'");
    }
    escaped(text)
}

/// JSON's escapes are TOML's too, but TOML also forbids a bare DEL.
fn escaped(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7F}', "\\u007F")
}
