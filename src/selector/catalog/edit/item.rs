//! A value to write, and how TOML and JSON spell it.

use crate::selector::catalog::document::Syntax;

/// A TOML list longer than this gets a line for each item.
const WIDEST_LIST: usize = 88;

#[derive(Clone, PartialEq)]
pub(crate) enum Item {
    String(String),
    List(Vec<Item>),
    Table(Fields),
}

pub(crate) type Fields = Vec<(&'static str, Item)>;

impl Item {
    /// Nested in a table for each key of `path`.
    pub(super) fn under(self, path: &[&'static str]) -> Self {
        path.iter().rfold(self, |item, key| Self::Table(vec![(*key, item)]))
    }
}

impl From<&str> for Item {
    fn from(string: &str) -> Self {
        Self::String(string.to_owned())
    }
}

impl From<String> for Item {
    fn from(string: String) -> Self {
        Self::String(string)
    }
}

pub(super) fn one_line(syntax: Syntax, item: &Item) -> String {
    match item {
        Item::String(text) => string(syntax, text),
        Item::List(items) => {
            let items: Vec<_> = items.iter().map(|item| one_line(syntax, item)).collect();
            format!("[{}]", items.join(", "))
        }
        Item::Table(fields) => format!("{{ {} }}", pairs(syntax, fields).join(", ")),
    }
}

/// Like [`one_line`], except that a long TOML list is broken into lines.
pub(super) fn value(syntax: Syntax, item: &Item) -> String {
    let line = one_line(syntax, item);
    match item {
        Item::List(items) if syntax == Syntax::Toml && line.len() > WIDEST_LIST => {
            let lines = items.iter().map(|item| format!("    {},\n", one_line(syntax, item)));
            format!("[\n{}]", lines.collect::<String>())
        }
        _ => line,
    }
}

pub(super) fn pair(syntax: Syntax, key: &str, value: &str) -> String {
    match syntax {
        Syntax::Toml => format!("{key} = {value}"),
        Syntax::Json => format!("\"{key}\": {value}"),
    }
}

pub(super) fn pairs(syntax: Syntax, fields: &Fields) -> Vec<String> {
    fields.iter().map(|(key, item)| pair(syntax, key, &value(syntax, item))).collect()
}

/// Spells `text` in the same TOML quotes as `old`, if they can hold it: `'a'` becomes `'b'`.
pub(super) fn quoted_like(old: &str, text: &str) -> String {
    let quotes = ["'''", "\"\"\"", "'"].into_iter().find(|quotes| old.starts_with(quotes));
    let Some(quotes) = quotes else { return escaped(text) };
    let is_multiline = quotes.len() == 3;
    let is_writable =
        if is_multiline { text.lines().all(is_printable) } else { is_printable(text) };
    let body = match quotes {
        _ if !is_writable => return string(Syntax::Toml, text),
        "\"\"\"" => text.replace('\\', "\\\\").replace(quotes, "\"\"\\\""),
        _ if text.contains(quotes) => return string(Syntax::Toml, text),
        _ => text.to_owned(),
    };
    // A line end right after the opening quotes is not part of the value.
    let lead = old.strip_prefix(quotes).and_then(leading_line_end).or(leading_line_end(text));
    format!("{quotes}{}{body}{quotes}", lead.unwrap_or_default())
}

fn is_printable(line: &str) -> bool {
    !line.contains(|c: char| c.is_control() && c != '\t')
}

fn leading_line_end(text: &str) -> Option<&'static str> {
    ["\n", "\r\n"].into_iter().find(|end| text.starts_with(end))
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
