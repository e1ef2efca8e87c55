//! Splits XML into tags and text, and checks that it is well-formed. No entity is ever expanded.
//!
//! Elements list the same attributes in the same order, so each name remembers the one that
//! followed it, and the usual attribute costs one comparison and one search for its end.

use std::ops::Range;

use foldhash::HashMap;

use crate::dump::read::input::Input;
use crate::dump::read::scan::{CodePoints, Literal, first_of};
use crate::files::{Cause, limits};

pub(super) const CUT_OFF: &str = "the XML is cut off: the file ends before its elements do";
const BAD_TAG: &str =
    "ill-formed XML: a tag is broken, perhaps by a quote or a `<` that is not escaped";

pub(super) enum Token {
    /// A start tag, which [`Tokens::tag`] then describes.
    Start {
        is_empty: bool,
    },
    End,
    /// Text other than white space, which [`Tokens::text`] then gives.
    Text,
    /// The top elements are over: the file ends, or goes on with something else.
    Done,
}

pub(super) struct Tokens<'i, 's> {
    input: &'i mut Input<'s>,
    /// The length of the current token, which is consumed when the next is asked for.
    length: usize,
    name_end: usize,
    attributes: Vec<Attribute>,
    names: Names,
    /// The open tags' names, end to end, and where each starts.
    open_names: Vec<u8>,
    open: Vec<usize>,
    has_started: bool,
}

pub(super) struct Attribute {
    /// Numbers names in order of first appearance, from 1.
    pub name: usize,
    value: Range<usize>,
    is_plain: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Tag<'t> {
    source: &'t str,
    pub name: &'t str,
    pub attributes: &'t [Attribute],
    names: &'t [Name],
}

struct Names {
    /// The first entry stands for the start of a tag.
    list: Vec<Name>,
    numbers: HashMap<Box<[u8]>, usize>,
    tag_count: u64,
}

struct Name {
    text: Box<str>,
    /// As in ` Name="`.
    lead: Literal,
    follower: usize,
    last_tag: u64,
}

enum Stop {
    NeedsMore,
    Fault(usize, &'static str),
}

impl<'i, 's> Tokens<'i, 's> {
    pub(super) fn new(input: &'i mut Input<'s>) -> Self {
        let names = Names {
            list: vec![Name::new(b"", Literal::NEVER)],
            numbers: HashMap::default(),
            tag_count: 0,
        };
        let (attributes, open_names, open) = Default::default();
        Self {
            input,
            length: 0,
            name_end: 0,
            attributes,
            names,
            open_names,
            open,
            has_started: false,
        }
    }

    pub(super) fn next(&mut self) -> Result<Token, Cause> {
        loop {
            self.input.advance(std::mem::take(&mut self.length));
            let is_outside = self.open.is_empty();
            let is_over = is_outside && self.has_started;
            match self.input.peek_past_space()? {
                Some(b'<') => {}
                _ if is_over => return Ok(Token::Done),
                None => return Err(self.input.cut_off(CUT_OFF)),
                Some(_) if is_outside => {
                    return Err(Cause::Damaged(
                        "ill-formed XML: text stands before the first element",
                    ));
                }
                Some(_) => {
                    self.length = self.distance_to(b"<")?;
                    return Ok(Token::Text);
                }
            }
            if self.input.bytes().len() < 4 {
                self.input.look_ahead(4)?;
            }
            let is_other_text = is_over && is_prose(self.input.look_ahead(256)?);
            match self.input.bytes() {
                [_, b'/', ..] => return self.end_tag(),
                [_, b'?', ..] if is_over => return Ok(Token::Done),
                [_, b'?', ..] => self.length = self.distance_to(b"?>")? + 2,
                [_, b'!', b'-', b'-', ..] => self.length = self.distance_to(b"-->")? + 3,
                [_, b'!', b'[', ..] => {
                    self.length = self.distance_to(b"]]>")? + 3;
                    return Ok(Token::Text);
                }
                [_, b'!', ..] => self.skip_doctype()?,
                _ if is_other_text => {
                    return Ok(Token::Done);
                }
                _ => return self.start_tag(),
            }
        }
    }

    pub(super) fn tag(&self) -> Tag<'_> {
        let source = self.input.rest();
        let name = source.get(1..self.name_end).unwrap_or_default();
        Tag { source, name, attributes: &self.attributes, names: &self.names.list }
    }

    pub(super) fn text<'t>(&'t self, scratch: &'t mut String) -> &'t str {
        let text = self.input.rest().get(..self.length).unwrap_or_default();
        let literal = text.strip_prefix("<![CDATA[").and_then(|text| text.strip_suffix("]]>"));
        literal.unwrap_or_else(|| unescape(text.trim_end(), scratch))
    }

    fn distance_to(&mut self, mark: &[u8]) -> Result<usize, Cause> {
        let found = self.input.find(|bytes| memchr::memmem::find(bytes, mark))?;
        found.ok_or_else(|| self.input.cut_off(CUT_OFF))
    }

    fn skip_doctype(&mut self) -> Result<(), Cause> {
        self.length = self.distance_to(b">")? + 1;
        match self.input.bytes()[..self.length].contains(&b'[') {
            true => Err(Cause::Damaged(
                "the XML declares entities of its own, which are never expanded",
            )),
            false => Ok(()),
        }
    }

    fn end_tag(&mut self) -> Result<Token, Cause> {
        let end = self.input.find(|bytes| first_of([b'>'], bytes))?;
        let end = end.ok_or_else(|| self.input.cut_off(CUT_OFF))?;
        let name = self.input.bytes()[2..end].trim_ascii_end();
        let start = self.open.pop().filter(|&start| self.open_names[start..] == *name);
        let start = start
            .ok_or(Cause::Damaged("ill-formed XML: an end tag does not match its start tag"))?;
        self.open_names.truncate(start);
        self.length = end + 1;
        Ok(Token::End)
    }

    fn start_tag(&mut self) -> Result<Token, Cause> {
        loop {
            match self.split_tag() {
                Ok(is_empty) => {
                    self.has_started = true;
                    if !is_empty {
                        // Home-made trees put a tag such as `Children` between levels.
                        limits::DEPTH.check(self.open.len() / 3)?;
                        self.open.push(self.open_names.len());
                        self.open_names.extend_from_slice(&self.input.bytes()[1..self.name_end]);
                    }
                    return Ok(Token::Start { is_empty });
                }
                Err(Stop::NeedsMore) if self.input.refill()? => {}
                Err(Stop::NeedsMore) => return Err(self.input.cut_off(CUT_OFF)),
                Err(Stop::Fault(at, cause)) => {
                    self.input.advance(self.input.rest().floor_char_boundary(at));
                    return Err(Cause::Damaged(cause));
                }
            }
        }
    }

    /// Says whether the tag closes itself.
    fn split_tag(&mut self) -> Result<bool, Stop> {
        let bytes = self.input.bytes();
        let names = &mut self.names;
        names.tag_count += 1;
        self.attributes.clear();
        self.name_end = name_end(bytes, 1)?;
        let (mut at, mut previous) = (self.name_end, 0);
        loop {
            let mut name = names.list[previous].follower;
            let (value, is_plain) = if let Some(length) = names.list[name].lead.starts(&bytes[at..])
            {
                value_from(bytes, at + length, b'"')?
            } else {
                let start = past_space(bytes, at);
                let end_length = match bytes[start..] {
                    [] | [b'/'] => return Err(Stop::NeedsMore),
                    [b'>', ..] => 1,
                    [b'/', b'>', ..] => 2,
                    _ if start == at => return Err(Stop::Fault(at, BAD_TAG)),
                    _ => 0,
                };
                if end_length > 0 {
                    self.length = start + end_length;
                    return Ok(end_length == 2);
                }
                let end = name_end(bytes, start)?;
                let quote = past_space(bytes, expect(bytes, past_space(bytes, end), b"=")?);
                let value = value_from(bytes, expect(bytes, quote, b"\"'")?, bytes[quote])?;
                name = names.number(&bytes[start..end]);
                names.list[previous].follower = name;
                value
            };
            if std::mem::replace(&mut names.list[name].last_tag, names.tag_count) == names.tag_count
            {
                return Err(Stop::Fault(at, "ill-formed XML: a tag repeats an attribute"));
            }
            (at, previous) = (value.end + 1, name);
            self.attributes.push(Attribute { name, value, is_plain });
        }
    }
}

impl<'t> Tag<'t> {
    pub(super) fn attribute_name(self, number: usize) -> &'t str {
        &self.names[number].text
    }

    /// One more than the highest number of an attribute name so far.
    pub(super) fn name_count(self) -> usize {
        self.names.len()
    }

    #[inline]
    pub(super) fn value<'v>(self, attribute: &Attribute, scratch: &'v mut String) -> &'v str
    where
        't: 'v,
    {
        let raw = self.source.get(attribute.value.clone()).unwrap_or_default();
        if attribute.is_plain { raw } else { unescape(raw, scratch) }
    }
}

impl Names {
    fn number(&mut self, name: &[u8]) -> usize {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            self.numbers.insert(name.into(), self.list.len());
            self.list.push(Name::new(name, Literal::new(&[b" ", name, b"=\""].concat())));
            self.list.len() - 1
        })
    }
}

impl Name {
    fn new(name: &[u8], lead: Literal) -> Self {
        Self { text: String::from_utf8_lossy(name).into(), lead, follower: 0, last_tag: 0 }
    }
}

/// Whether what follows the top element is a console's, such as `<bound method of ...>`.
fn is_prose(text: &str) -> bool {
    let line = text.lines().next().unwrap_or_default();
    !super::starts(text) && !line.contains("/>")
}

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.' | b':' | 0x80..)
}

fn name_end(bytes: &[u8], start: usize) -> Result<usize, Stop> {
    match bytes[start..].iter().position(|&byte| !is_name_byte(byte)) {
        None => Err(Stop::NeedsMore),
        Some(0) => Err(Stop::Fault(start, BAD_TAG)),
        Some(length) => Ok(start + length),
    }
}

fn past_space(bytes: &[u8], at: usize) -> usize {
    bytes.len() - bytes[at..].trim_ascii_start().len()
}

fn expect(bytes: &[u8], at: usize, any_of: &[u8]) -> Result<usize, Stop> {
    let byte = bytes.get(at).ok_or(Stop::NeedsMore)?;
    if any_of.contains(byte) { Ok(at + 1) } else { Err(Stop::Fault(at, BAD_TAG)) }
}

/// The value's extent, and whether it needs no unescaping.
#[inline(always)]
fn value_from(bytes: &[u8], start: usize, quote: u8) -> Result<(Range<usize>, bool), Stop> {
    // A page source leaves a third of its values empty.
    if bytes.get(start) == Some(&quote) {
        return Ok((start..start, true));
    }
    let (mut at, mut is_plain) = (start, true);
    loop {
        at += first_of([quote, b'&', b'<', b'\r'], &bytes[at..]).ok_or(Stop::NeedsMore)?;
        match bytes[at] {
            byte if byte == quote => return Ok((start..at, is_plain)),
            b'<' => return Err(Stop::Fault(at, BAD_TAG)),
            _ => (at, is_plain) = (at + 1, false),
        }
    }
}

/// Takes references that XML forbids, since drivers write them, and leaves a bare `&` as it is.
fn unescape<'t>(mut raw: &str, text: &'t mut String) -> &'t str {
    text.clear();
    let mut code_points = CodePoints::default();
    while let Some(at) = raw.find(['&', '\r']) {
        let (plain, rest) = raw.split_at(at);
        text.push_str(plain);
        let (code, length) = match rest.as_bytes() {
            [b'\r', b'\n', ..] => (0x0A, 2),
            [b'\r', ..] => (0x0A, 1),
            _ => reference(rest).unwrap_or((u32::from(b'&'), 1)),
        };
        code_points.push(code, text);
        raw = rest.split_at(length).1;
    }
    text.push_str(raw);
    text
}

/// The code point and the length of the reference that `text` starts with.
fn reference(text: &str) -> Option<(u32, usize)> {
    let end = text.bytes().take(16).position(|byte| byte == b';')?;
    let code = match text.get(1..end)? {
        "amp" => u32::from(b'&'),
        "lt" => u32::from(b'<'),
        "gt" => u32::from(b'>'),
        "quot" => u32::from(b'"'),
        "apos" => u32::from(b'\''),
        other => {
            let number = other.strip_prefix('#')?;
            let (digits, radix) =
                number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
            u32::from_str_radix(digits, radix).ok()?
        }
    };
    Some((code, end + 1))
}
