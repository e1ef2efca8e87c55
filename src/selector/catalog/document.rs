//! A catalog as written, TOML or JSON, with the place of every key and value.

use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// No catalog nests this deep, and the JSON reader recurses.
const MAX_DEPTH: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    Toml,
    Json,
}

pub(crate) struct Node {
    /// Bytes of the source, quotes included. For a TOML table with a header, the header alone.
    pub span: Range<usize>,
    pub value: Value,
}

pub(crate) enum Value {
    /// A TOML date is read as its string.
    String(String),
    Integer(i64),
    Array(Vec<Node>),
    Table(Vec<Entry>),
    Null,
    Other,
}

pub(crate) struct Entry {
    pub key: String,
    /// Where the key starts; in JSON, where its value does.
    pub offset: usize,
    pub node: Node,
}

impl Syntax {
    pub(crate) fn of(source: &str) -> Self {
        if source.trim_start().starts_with('{') { Self::Json } else { Self::Toml }
    }

    /// The root table, or the offset of each syntax error. The parsers' own messages quote text.
    pub(crate) fn parse(self, source: &str) -> Result<Node, Vec<usize>> {
        match self {
            Self::Toml => parse_toml(source),
            Self::Json => parse_json(source),
        }
    }
}

impl Node {
    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        self.entries()?.iter().find(|entry| entry.key == key).map(|entry| &entry.node)
    }

    pub(crate) fn entries(&self) -> Option<&[Entry]> {
        if let Value::Table(entries) = &self.value { Some(entries) } else { None }
    }

    pub(crate) fn items(&self) -> Option<&[Node]> {
        if let Value::Array(items) = &self.value { Some(items) } else { None }
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        if let Value::String(string) = &self.value { Some(string) } else { None }
    }
}

fn parse_toml(source: &str) -> Result<Node, Vec<usize>> {
    let (table, errors) = DeTable::parse_recoverable(source);
    if !errors.is_empty() {
        return Err(errors.iter().map(|error| error.span().map_or(0, |span| span.start)).collect());
    }
    Ok(from_toml(Spanned::new(0..source.len(), DeValue::Table(table.into_inner()))))
}

fn from_toml(spanned: Spanned<DeValue>) -> Node {
    let span = spanned.span();
    let value = match spanned.into_inner() {
        DeValue::String(string) => Value::String(string.into_owned()),
        DeValue::Datetime(date) => Value::String(date.to_string()),
        DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix())
            .map_or(Value::Other, Value::Integer),
        DeValue::Array(items) => Value::Array(items.into_iter().map(from_toml).collect()),
        DeValue::Table(table) => {
            let entries = table.into_iter().map(|(key, value)| Entry {
                offset: key.span().start,
                key: key.into_inner().into_owned(),
                node: from_toml(value),
            });
            Value::Table(entries.collect())
        }
        DeValue::Float(_) | DeValue::Boolean(_) => Value::Other,
    };
    Node { span, value }
}

fn parse_json(source: &str) -> Result<Node, Vec<usize>> {
    match serde_json::from_str(source) {
        Ok(raw) => Ok(from_json(source, raw, 0)),
        Err(error) => {
            let lines = source.split_inclusive('\n').take(error.line().saturating_sub(1));
            Err(vec![lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1)])
        }
    }
}

/// A raw value borrows from the source, so its address gives its place.
fn from_json(source: &str, raw: &RawValue, depth: usize) -> Node {
    let text = raw.get();
    let start = text.as_ptr().addr() - source.as_ptr().addr();
    let value = json_value(source, text, depth).unwrap_or(Value::Other);
    Node { span: start..start + text.len(), value }
}

fn json_value(source: &str, text: &str, depth: usize) -> serde_json::Result<Value> {
    Ok(match text.as_bytes().first() {
        _ if depth > MAX_DEPTH => Value::Other,
        Some(b'"') => Value::String(serde_json::from_str(text)?),
        Some(b'n') => Value::Null,
        Some(b'[') => {
            let items: Vec<&RawValue> = serde_json::from_str(text)?;
            Value::Array(items.into_iter().map(|raw| from_json(source, raw, depth + 1)).collect())
        }
        Some(b'{') => {
            let Members(members) = serde_json::from_str(text)?;
            let entries = members.into_iter().map(|(key, raw)| {
                let node = from_json(source, raw, depth + 1);
                Entry { key, offset: node.span.start, node }
            });
            Value::Table(entries.collect())
        }
        _ => Value::Integer(serde_json::from_str(text)?),
    })
}

/// An object's members in their order, repeated keys included.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
