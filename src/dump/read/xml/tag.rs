//! A start tag, with its attributes checked and unescaped.
//!
//! quick-xml's own attribute iterator accepts `a="1"b="2"`, any character in a name and a `<` in a
//! value. Those are signs of a quote that was not escaped, after which visible text could pose as
//! an id. Checking its results takes as much code as splitting the attributes here, and makes a
//! whole run a fifth slower. Its unescaping refuses references that drivers write.

use std::ops::Range;

use foldhash::HashMap;
use memchr::memchr;

use crate::strings::escapes::join_surrogates;

const BROKEN: &str =
    "ill-formed XML: a tag is broken, perhaps by a quote or a `<` that is not escaped";
const REPEATED: &str = "ill-formed XML: a tag repeats an attribute";
/// From the `&` to the `;`.
const LONGEST_REFERENCE: usize = 16;

/// Each tag of a document is parsed into the same `Tag`, so that none allocates.
#[derive(Default)]
pub(super) struct Tag {
    /// The tag as written, followed by its unescaped values if it has any escape.
    text: String,
    name_length: usize,
    attributes: Vec<Attribute>,
    /// Every attribute name in the document so far. A key is an index into it.
    names: Vec<String>,
    keys: HashMap<String, usize>,
    /// For each key, what `tags_seen` was at the last tag that had it.
    last_seen_in: Vec<u64>,
    tags_seen: u64,
}

struct Attribute {
    key: usize,
    /// Where the tag's `text` has it.
    value: Range<usize>,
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
        attributes.map(|one| (one.key, self.text.get(one.value.clone()).unwrap_or_default()))
    }

    /// By key, for this tag and all those before it.
    pub(super) fn attribute_names(&self) -> &[String] {
        &self.names
    }

    /// `content` is what stands between `<` and `>` or `/>`.
    pub(super) fn parse(&mut self, content: &str) -> Result<(), Fault> {
        if let Some(offset) = memchr(b'<', content.as_bytes()) {
            // No tag may hold a `<`. What stands before it is parsed only to find an earlier fault,
            // such as a stray quote, since the error should point at the first one.
            self.parse(content.split_at(offset).0)?;
            return Err(broken(offset));
        }
        self.tags_seen += 1;
        self.attributes.clear();
        content.clone_into(&mut self.text);
        self.name_length = name_length(content);
        if self.name_length == 0 {
            return Err(broken(0));
        }
        let has_escapes = memchr::memchr2(b'&', b'\r', content.as_bytes()).is_some();
        let mut end = self.name_length;
        loop {
            let mut attribute = match self.usual_attribute_at(content, end) {
                Some(attribute) => attribute,
                None if past_space(content, end) == content.len() => return Ok(()),
                None => self.attribute_at(content, end)?,
            };
            let key = attribute.key;
            let is_repeated = self.last_seen_in[key] == self.tags_seen;
            if is_repeated {
                return Err(Fault { offset: end, cause: REPEATED });
            }
            self.last_seen_in[key] = self.tags_seen;
            end = attribute.value.end + 1;
            if has_escapes {
                let unescaped_start = self.text.len();
                unescape_into(content.get(attribute.value).unwrap_or_default(), &mut self.text);
                attribute.value = unescaped_start..self.text.len();
            }
            self.attributes.push(attribute);
        }
    }

    /// Drivers write ` Name="value"` for the same names, in the same order, on every tag. Trying
    /// that first spares a search for the name's end, and a look-up.
    fn usual_attribute_at(&self, content: &str, offset: usize) -> Option<Attribute> {
        let key = self.attributes.last().map_or(0, |previous| previous.key + 1);
        let name = self.names.get(key)?.as_bytes();
        let [b' ', rest @ ..] = &content.as_bytes()[offset..] else { return None };
        let [b'=', b'"', rest @ ..] = rest.strip_prefix(name)? else { return None };
        let start = content.len() - rest.len();
        let length = rest.iter().position(|&byte| byte == b'"')?;
        Some(Attribute { key, value: start..start + length })
    }

    /// The attribute after the white space at `offset`.
    #[cold]
    fn attribute_at(&mut self, content: &str, offset: usize) -> Result<Attribute, Fault> {
        let start = past_space(content, offset);
        if start == offset {
            return Err(broken(offset));
        }
        let (key, equals) = self.key_at(content, start)?;
        Ok(Attribute { key, value: quoted_at(content, past_space(content, equals + 1))? })
    }

    /// The key of the attribute name at `start`, and the offset of the `=` after it.
    fn key_at(&mut self, content: &str, start: usize) -> Result<(usize, usize), Fault> {
        let rest = content.get(start..).unwrap_or_default();
        let equals = memchr(b'=', rest.as_bytes()).unwrap_or(rest.len());
        let name = rest.split_at(equals).0.trim_ascii_end();
        if equals < rest.len()
            && let Some(&key) = self.keys.get(name)
        {
            return Ok((key, start + equals));
        }
        let after_name = past_space(rest, name_length(name));
        if name.is_empty() || rest.as_bytes().get(after_name) != Some(&b'=') {
            return Err(broken(start + after_name));
        }
        self.keys.insert(name.to_owned(), self.names.len());
        self.names.push(name.to_owned());
        self.last_seen_in.push(0);
        Ok((self.names.len() - 1, start + equals))
    }
}

/// What stands between the quote at `start` and its partner.
fn quoted_at(content: &str, start: usize) -> Result<Range<usize>, Fault> {
    let [quote @ (b'"' | b'\''), rest @ ..] = &content.as_bytes()[start..] else {
        return Err(broken(start));
    };
    let length = memchr(*quote, rest).ok_or(broken(content.len()))?;
    Ok(start + 1..start + 1 + length)
}

fn past_space(text: &str, offset: usize) -> usize {
    text.len() - text.as_bytes()[offset..].trim_ascii_start().len()
}

fn broken(offset: usize) -> Fault {
    Fault { offset, cause: BROKEN }
}

pub(super) fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.' | ':') || !c.is_ascii()
}

fn name_length(text: &str) -> usize {
    text.bytes().position(|byte| !is_name_character(byte.into())).unwrap_or(text.len())
}

/// Appends `raw` with `\n` line ends, and with its references resolved. That includes those that
/// XML forbids, such as `&#x0;`. A bare `&` and an entity such as `&nbsp;` stay as they are.
pub(super) fn unescape_into(mut raw: &str, text: &mut String) {
    while let Some(at) = memchr::memchr2(b'&', b'\r', raw.as_bytes()) {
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
