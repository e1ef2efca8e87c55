//! A start tag, with its attributes checked and unescaped.
//!
//! quick-xml splits the attributes, but it accepts `a="1"b="2"`, any character in a name and a `<`
//! in a value. Those are signs of a quote that was not escaped, after which visible text could pose
//! as an id, so they are refused here. Its unescaping is too strict for what drivers write.

use std::ops::Range;

use foldhash::HashMap;
use quick_xml::events::attributes::{AttrError, Attributes};

use crate::strings::escapes::join_surrogates;

const BROKEN: &str =
    "ill-formed XML: a tag is broken, perhaps by a quote or a `<` that is not escaped";
const REPEATED: &str = "ill-formed XML: a tag repeats an attribute";
/// From the `&` to the `;`.
const LONGEST_REFERENCE: usize = 16;

/// Each tag of a document is parsed into the same `Tag`, so that none allocates.
#[derive(Default)]
pub(super) struct Tag {
    /// The tag as written, followed by the values that had to be unescaped.
    text: String,
    name_length: usize,
    /// Each attribute's key, and where `text` has its value.
    attributes: Vec<(usize, Range<usize>)>,
    /// Every attribute name in the document so far. A key is an index into it.
    names: Vec<String>,
    keys: HashMap<String, usize>,
    /// For each key, the number of the last tag that had it.
    last_seen_in: Vec<u64>,
    number: u64,
}

pub(super) struct Fault {
    /// In the text given to [`Tag::parse`].
    pub offset: usize,
    pub cause: &'static str,
}

impl Tag {
    pub(super) fn name(&self) -> &str {
        self.text.get(..self.name_length).unwrap_or_default()
    }

    /// The key and the value of each. Keys let a caller work out what a name means only once.
    pub(super) fn attributes(&self) -> impl Iterator<Item = (usize, &str)> {
        let attributes = self.attributes.iter();
        attributes.map(|(key, value)| (*key, self.text.get(value.clone()).unwrap_or_default()))
    }

    /// By key, for this tag and all those before it.
    pub(super) fn attribute_names(&self) -> &[String] {
        &self.names
    }

    /// `content` is what stands between `<` and `>` or `/>`.
    pub(super) fn parse(&mut self, content: &str) -> Result<(), Fault> {
        if let Some(offset) = memchr::memchr(b'<', content.as_bytes()) {
            self.parse(content.split_at(offset).0)?;
            return Err(broken(offset));
        }
        self.number += 1;
        self.attributes.clear();
        content.clone_into(&mut self.text);
        self.name_length = name_length(content);
        if self.name_length == 0 {
            return Err(broken(0));
        }
        let has_escapes = memchr::memchr2(b'&', b'\r', content.as_bytes()).is_some();
        let mut end = self.name_length;
        for attribute in Attributes::new(content, end).with_checks(false) {
            if !content.as_bytes()[end].is_ascii_whitespace() {
                return Err(broken(end));
            }
            let attribute = attribute.map_err(|error| broken(offset_of_error(&error)))?;
            let key = self.key_of(attribute.key.0, content)?;
            if std::mem::replace(&mut self.last_seen_in[key], self.number) == self.number {
                return Err(Fault { offset: end, cause: REPEATED });
            }
            let raw = &*attribute.value;
            let start = offset_in(content, raw);
            let mut value = start..start + raw.len();
            end = value.end + 1;
            if has_escapes && raw.contains(['&', '\r']) {
                value.start = self.text.len();
                unescape_into(raw, &mut self.text);
                value.end = self.text.len();
            }
            self.attributes.push((key, value));
        }
        Ok(())
    }

    fn key_of(&mut self, name: &str, content: &str) -> Result<usize, Fault> {
        if let Some(&key) = self.keys.get(name) {
            return Ok(key);
        }
        if name_length(name) < name.len() {
            return Err(broken(offset_in(content, name) + name_length(name)));
        }
        self.keys.insert(name.to_owned(), self.names.len());
        self.names.push(name.to_owned());
        self.last_seen_in.push(0);
        Ok(self.names.len() - 1)
    }
}

fn broken(offset: usize) -> Fault {
    Fault { offset, cause: BROKEN }
}

fn offset_of_error(error: &AttrError) -> usize {
    match *error {
        AttrError::ExpectedName(offset)
        | AttrError::ExpectedEq(offset)
        | AttrError::ExpectedValue(offset)
        | AttrError::UnquotedValue(offset)
        | AttrError::ExpectedQuote(offset, _)
        | AttrError::Duplicated(offset, _) => offset,
    }
}

/// Where `part`, which is a slice of `whole`, starts.
fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

pub(super) fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.' | ':') || !c.is_ascii()
}

fn name_length(text: &str) -> usize {
    text.find(|c| !is_name_character(c)).unwrap_or(text.len())
}

/// Appends `raw` with `\n` line ends, and with its references resolved. That includes those that
/// XML forbids, such as `&#x0;`. A bare `&` and an entity such as `&nbsp;` stay as they are.
pub(super) fn unescape_into(mut raw: &str, text: &mut String) {
    while let Some(at) = raw.find(['&', '\r']) {
        let (plain, rest) = raw.split_at(at);
        let (character, after) = split_escape(rest);
        text.push_str(plain);
        text.push(character);
        raw = after;
    }
    text.push_str(raw);
}

/// The character that the `&` or `\r` at the start of `text` stands for, and what follows.
fn split_escape(text: &str) -> (char, &str) {
    if let Some(after) = text.strip_prefix("\r\n").or(text.strip_prefix('\r')) {
        return ('\n', after);
    }
    let Some((code, after)) = split_reference(text) else { return ('&', text.split_at(1).1) };
    // Windows text is UTF-16, and drivers escape each half of a pair: `&#xD83D;&#xDE00;`.
    if let Some((low, after_pair)) = split_reference(after)
        && let Some(joined) = join_surrogates(code, low)
    {
        return (joined, after_pair);
    }
    (char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER), after)
}

/// The code point of the reference at the start of `text`, and what follows.
fn split_reference(text: &str) -> Option<(u32, &str)> {
    let end = text.bytes().take(LONGEST_REFERENCE).position(|byte| byte == b';')?;
    let name = text.get(..end)?.strip_prefix('&')?;
    let code = if let Some(digits) = name.strip_prefix("#x").or(name.strip_prefix("#X")) {
        u32::from_str_radix(digits, 16).ok()?
    } else if let Some(digits) = name.strip_prefix('#') {
        digits.parse().ok()?
    } else {
        quick_xml::escape::resolve_xml_entity(name)?.chars().next()?.into()
    };
    Some((code, text.get(end + 1..)?))
}
