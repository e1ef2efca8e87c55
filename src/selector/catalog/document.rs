//! A catalog as written, TOML or JSON, with the place of every key and value.

use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::toml_pieces::{self, Piece};
use crate::files::limits::{self, Limit};

/// No catalog nests this deep, and the JSON reader recurses.
const MAX_DEPTH: usize = 16;

/// The offset of what is not in the file, since it comes from the test code. Its line is 0.
pub(super) const NOWHERE: usize = usize::MAX;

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

pub(crate) enum ParseError {
    /// The offset of each error. The parsers' own messages quote text.
    Syntax(Vec<usize>),
    TooLarge(Limit),
}

/// Makes nodes, and counts them, since a few bytes of source can stand for one.
struct Reader<'s> {
    source: &'s str,
    value_count: usize,
}

impl From<Limit> for ParseError {
    fn from(limit: Limit) -> Self {
        Self::TooLarge(limit)
    }
}

impl Syntax {
    pub(crate) fn of(source: &str) -> Self {
        if source.trim_start().starts_with('{') { Self::Json } else { Self::Toml }
    }

    /// The root table.
    pub(crate) fn parse(self, source: &str) -> Result<Node, ParseError> {
        let mut reader = Reader { source, value_count: 0 };
        match self {
            Self::Toml => reader.toml(),
            Self::Json => reader.json(),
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

impl Reader<'_> {
    fn count(&mut self, values: usize) -> Result<(), Limit> {
        self.value_count += values;
        limits::CATALOG_VALUES.check(self.value_count)
    }

    fn toml(&mut self) -> Result<Node, ParseError> {
        let batches = toml_pieces::batches(self.source);
        let mut errors = Vec::new();
        let mut root = self.toml_piece(&Piece::of_rest(self.source, &batches), &mut errors)?;
        for batch in &batches {
            let mut piece = self.toml_piece(&Piece::of_batch(self.source, batch), &mut errors)?;
            if let (Some(all), Some(more)) = (selectors_in(&mut root), selectors_in(&mut piece)) {
                all.append(more);
            }
        }
        if !errors.is_empty() {
            if !batches.is_empty() {
                errors.sort_unstable();
            }
            return Err(ParseError::Syntax(errors));
        }
        if let Some(all) = selectors_in(&mut root) {
            all.sort_by_key(|selector| selector.span.start);
            all.shrink_to_fit();
        }
        Ok(root)
    }

    fn toml_piece(&mut self, piece: &Piece, errors: &mut Vec<usize>) -> Result<Node, Limit> {
        let text = &piece.text;
        if text.len() > limits::TOML_TOKENS.most {
            limits::TOML_TOKENS.check(toml_parser::Source::new(text).lex().count())?;
        }
        let (table, found) = DeTable::parse_recoverable(text);
        for error in found {
            errors.push(piece.offset_in_source(error.span().map_or(0, |span| span.start)));
        }
        self.toml_node(Spanned::new(0..text.len(), DeValue::Table(table.into_inner())), piece)
    }

    fn toml_node(&mut self, spanned: Spanned<DeValue>, piece: &Piece) -> Result<Node, Limit> {
        let Range { start, end } = spanned.span();
        let value = match spanned.into_inner() {
            DeValue::String(string) => Value::String(string.into_owned()),
            DeValue::Datetime(date) => Value::String(date.to_string()),
            DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix())
                .map_or(Value::Other, Value::Integer),
            DeValue::Array(array) => {
                self.count(array.len())?;
                let mut items = Vec::with_capacity(array.len());
                for item in array {
                    items.push(self.toml_node(item, piece)?);
                }
                Value::Array(items)
            }
            DeValue::Table(table) => {
                self.count(table.len())?;
                let mut entries = Vec::with_capacity(table.len());
                for (key, value) in table {
                    entries.push(Entry {
                        offset: piece.offset_in_source(key.span().start),
                        key: key.into_inner().into_owned(),
                        node: self.toml_node(value, piece)?,
                    });
                }
                Value::Table(entries)
            }
            DeValue::Float(_) | DeValue::Boolean(_) => Value::Other,
        };
        Ok(Node { span: piece.offset_in_source(start)..piece.offset_in_source(end), value })
    }

    fn json(&mut self) -> Result<Node, ParseError> {
        match serde_json::from_str(self.source) {
            Ok(raw) => Ok(self.json_node(raw, 0)?),
            Err(error) => {
                let lines = self.source.split_inclusive('\n').take(error.line().saturating_sub(1));
                let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
                Err(ParseError::Syntax(vec![offset]))
            }
        }
    }

    /// A raw value borrows from the source, so its address gives its place.
    fn json_node(&mut self, raw: &RawValue, depth: usize) -> Result<Node, Limit> {
        let text = raw.get();
        let start = text.as_ptr().addr() - self.source.as_ptr().addr();
        let value = match text.as_bytes().first() {
            _ if depth > MAX_DEPTH => Value::Other,
            Some(b'"') => serde_json::from_str(text).map_or(Value::Other, Value::String),
            Some(b'n') => Value::Null,
            Some(b'[') => self.json_array(text, depth)?,
            Some(b'{') => self.json_object(text, depth)?,
            _ => serde_json::from_str(text).map_or(Value::Other, Value::Integer),
        };
        Ok(Node { span: start..start + text.len(), value })
    }

    fn json_array(&mut self, text: &str, depth: usize) -> Result<Value, Limit> {
        let Ok(array) = serde_json::from_str::<Vec<&RawValue>>(text) else {
            return Ok(Value::Other);
        };
        self.count(array.len())?;
        let mut items = Vec::with_capacity(array.len());
        for raw in array {
            items.push(self.json_node(raw, depth + 1)?);
        }
        Ok(Value::Array(items))
    }

    fn json_object(&mut self, text: &str, depth: usize) -> Result<Value, Limit> {
        let Ok(Members(members)) = serde_json::from_str(text) else { return Ok(Value::Other) };
        self.count(members.len())?;
        let mut entries = Vec::with_capacity(members.len());
        for (key, raw) in members {
            let node = self.json_node(raw, depth + 1)?;
            entries.push(Entry { key, offset: node.span.start, node });
        }
        Ok(Value::Table(entries))
    }
}

pub(super) fn selectors_in(root: &mut Node) -> Option<&mut Vec<Node>> {
    let Value::Table(entries) = &mut root.value else { return None };
    let list = entries.iter_mut().find(|entry| entry.key == "selector")?;
    if let Value::Array(items) = &mut list.node.value { Some(items) } else { None }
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
