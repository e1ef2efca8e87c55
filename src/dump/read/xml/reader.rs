//! Reads XML that may stand among console output, as tags and text. It knows nothing of UI trees.
//!
//! quick-xml reads the markup, except for the start tags that `read_simple_tag` takes first. Its
//! errors quote the input, so only their variant is used. What it lacks is added here: it does not
//! notice a file that is cut off between tags, nor where the XML ends and a log goes on, and it
//! takes a form feed for part of a tag's name. Text is taken whole, since quick-xml would split it
//! at each `&`.

use std::io::{self, BufRead, Read};

use quick_xml::events::Event as Markup;

use super::tag::{Fault, Tag, is_name_character, unescape_into};
use crate::dump::read::input::Input;
use crate::files::{Cause, limits};

pub(super) const CUT_OFF: &str = "the XML is cut off: the file ends before its elements do";
const TEXT_FIRST: &str = "ill-formed XML: text stands before the first element";
const WRONG_END: &str = "ill-formed XML: an end tag does not match its start tag";
const ENTITIES: &str = "the XML declares entities of its own, which are never expanded";

/// Enough text to tell the next tag from a line of console output.
const PEEK: usize = 256;
/// Home-made trees put tags such as `<Children>` between the levels of the tree.
const TAGS_PER_LEVEL: usize = 3;

pub(super) enum Event<'r> {
    Start(&'r Tag),
    /// Also follows a tag that closes itself.
    End,
    /// Text other than white space.
    Text(&'r str),
}

pub(super) struct Reader<'i, 's> {
    parser: quick_xml::Reader<Cursor<'i, 's>>,
    buffer: Vec<u8>,
    tag: Tag,
    text: String,
    /// The names of the open tags, outermost first.
    open: Vec<String>,
    has_started: bool,
    owes_end: bool,
}

impl<'i, 's> Reader<'i, 's> {
    pub(super) fn new(input: &'i mut Input<'s>) -> Self {
        let mut parser = quick_xml::Reader::from_reader(Cursor { input, read_ahead: 0 });
        parser.config_mut().check_end_names = false;
        parser.config_mut().allow_unmatched_ends = true;
        Self {
            parser,
            buffer: Vec::new(),
            tag: Tag::default(),
            text: String::new(),
            open: Vec::new(),
            has_started: false,
            owes_end: false,
        }
    }

    /// `None` once the top elements are closed, and the file ends or goes on with something else.
    pub(super) fn next(&mut self) -> Result<Option<Event<'_>>, Cause> {
        if std::mem::take(&mut self.owes_end) {
            return Ok(Some(Event::End));
        }
        loop {
            let cursor = self.parser.get_mut();
            cursor.input.advance(std::mem::take(&mut cursor.read_ahead));
            cursor.input.peek_past_space()?;
            let ahead = cursor.input.look_ahead(PEEK)?;
            if self.has_started && self.open.is_empty() && !continues_document(ahead) {
                return Ok(None);
            }
            match ahead.as_bytes() {
                [] => return Err(cursor.input.cut_off(CUT_OFF)),
                [b'<', b'!', b'[', ..] => {
                    let section = cursor.take_until("]]>")?;
                    section.strip_prefix("<![CDATA[").unwrap_or(section).clone_into(&mut self.text);
                    cursor.read_ahead += "]]>".len();
                    return Ok(Some(Event::Text(&self.text)));
                }
                [b'<', ..] if is_doctype_or_stub(ahead) => {
                    if cursor.take_until(">")?.contains('[') {
                        return Err(Cause::Damaged(ENTITIES));
                    }
                    cursor.read_ahead += ">".len();
                    continue;
                }
                [b'<', ..] => {}
                _ if self.open.is_empty() => return Err(Cause::Damaged(TEXT_FIRST)),
                _ => {
                    self.text.clear();
                    unescape_into(cursor.take_until("<")?.trim_end(), &mut self.text);
                    return Ok(Some(Event::Text(&self.text)));
                }
            }
            if let Some(closes_itself) = self.read_simple_tag() {
                return self.start(closes_itself).map(Some);
            }
            self.buffer.clear();
            let markup = self.parser.read_event_into(&mut self.buffer);
            let input = &mut *self.parser.get_mut().input;
            match &markup {
                Ok(start @ (Markup::Start(content) | Markup::Empty(content))) => {
                    self.tag.parse(content).map_err(|fault| refuse(input, fault))?;
                    let closes_itself = matches!(start, Markup::Empty(_));
                    return self.start(closes_itself).map(Some);
                }
                Ok(Markup::End(name)) => {
                    if self.open.pop().as_deref() != Some(name.trim_ascii_end()) {
                        return Err(Cause::Damaged(WRONG_END));
                    }
                    return Ok(Some(Event::End));
                }
                // A comment, a declaration or a processing instruction.
                Ok(_) => {}
                Err(error) => return Err(cause_of(error, input)),
            }
        }
    }

    /// Reads a well-formed start tag that ends at its first `>`, and says whether it closes itself.
    /// Nearly all do, and quick-xml's search for their end would stop at every quote.
    fn read_simple_tag(&mut self) -> Option<bool> {
        let cursor = self.parser.get_mut();
        let rest = cursor.input.rest().strip_prefix('<').filter(|rest| !rest.starts_with('/'))?;
        let inside = rest.get(..memchr::memchr(b'>', rest.as_bytes())?)?;
        self.tag.parse(inside.strip_suffix('/').unwrap_or(inside)).ok()?;
        cursor.read_ahead = inside.len() + "<>".len();
        Some(inside.ends_with('/'))
    }

    /// Opens the tag that was just read.
    fn start(&mut self, closes_itself: bool) -> Result<Event<'_>, Cause> {
        self.has_started = true;
        self.owes_end = closes_itself;
        if !closes_itself {
            limits::DEPTH.check(self.open.len() / TAGS_PER_LEVEL)?;
            self.open.push(self.tag.name().to_owned());
        }
        Ok(Event::Start(&self.tag))
    }
}

fn cause_of(error: &quick_xml::Error, input: &mut Input) -> Cause {
    if let quick_xml::Error::Io(error) = error {
        let cause = error.get_ref().and_then(|inner| inner.downcast_ref());
        return cause.copied().unwrap_or(Cause::Io(error.kind()));
    }
    // The markup never closes. Either the file is cut off, or a stray quote has hidden the `>`.
    let content = input.rest().get(1..).unwrap_or_default();
    let is_end_tag = content.starts_with('/');
    if matches!(error, quick_xml::Error::IllFormed(_)) || is_end_tag && content.contains('>') {
        return Cause::Damaged(WRONG_END);
    }
    if !content.starts_with(['/', '?', '!']) {
        let content = content.trim_end();
        let content = content.strip_suffix('/').unwrap_or(content);
        if let Err(fault) = Tag::default().parse(content)
            && fault.offset < content.len()
        {
            return refuse(input, fault);
        }
    }
    input.cut_off(CUT_OFF)
}

/// Moves from a tag's `<` to its fault, so that the error points there.
fn refuse(input: &mut Input, fault: Fault) -> Cause {
    input.advance(input.rest().floor_char_boundary(1 + fault.offset));
    Cause::Damaged(fault.cause)
}

/// A DOCTYPE, or ill-formed markup that is harmless to skip, and that quick-xml would refuse.
fn is_doctype_or_stub(text: &str) -> bool {
    text.starts_with("<!") && !text.starts_with("<!--")
        || ["<!-->", "<!--->", "<?>"].iter().any(|stub| text.starts_with(stub))
}

/// Whether the text after a top element is more of the same XML. It may also be the declaration
/// of the next capture, or console output such as `<bound method of ...>`.
fn continues_document(text: &str) -> bool {
    match text.as_bytes() {
        [b'<', b'?', ..] => false,
        [b'<', b'/', ..] => true,
        [b'<', ..] => starts(text) || text.lines().next().is_some_and(|line| line.contains("/>")),
        _ => false,
    }
}

/// Whether `text` starts with XML, rather than with something like Python's `<module>` in a log.
///
/// - XML: `<?xml`, `<!--`, `<Window Name="`, `<Tree><Node`, and a tag cut off as in `<Window Na`.
/// - Not XML: `<module> failed`, `<bound method of`, `<Element id=7>`.
pub(crate) fn starts(text: &str) -> bool {
    let Some(tag) = text.trim_start_matches([' ', '\t']).strip_prefix('<') else { return false };
    if !tag.starts_with(is_latin_name) {
        return tag.starts_with(['?', '!']);
    }
    let after_name = tag.trim_start_matches(is_latin_name);
    if let Some(after_tag) = after_name.strip_prefix('>') {
        return after_tag.trim_start().starts_with('<');
    }
    let after_key = after_name.trim_start().trim_start_matches(is_latin_name).trim_start();
    match after_key.strip_prefix('=').map(str::trim_start) {
        Some(value) => value.is_empty() || value.starts_with(['"', '\'']),
        None => after_key.is_empty(),
    }
}

/// Words of other scripts in angle brackets are more likely a log's than a dump's first tag.
fn is_latin_name(c: char) -> bool {
    is_name_character(c) && c <= '\u{FF}'
}

/// Reads ahead in the input without consuming it, so that an error can point at the current markup.
struct Cursor<'i, 's> {
    input: &'i mut Input<'s>,
    /// How many bytes it has read that `input` has not consumed yet.
    read_ahead: usize,
}

impl Cursor<'_, '_> {
    fn take_until(&mut self, mark: &str) -> Result<&str, Cause> {
        let found = self.input.find(|bytes| memchr::memmem::find(bytes, mark.as_bytes()))?;
        self.read_ahead = found.ok_or_else(|| self.input.cut_off(CUT_OFF))?;
        Ok(self.input.rest().get(..self.read_ahead).unwrap_or_default())
    }
}

impl BufRead for Cursor<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.read_ahead == self.input.bytes().len() {
            self.input.refill().map_err(io::Error::other)?;
        }
        Ok(&self.input.bytes()[self.read_ahead..])
    }

    fn consume(&mut self, amount: usize) {
        self.read_ahead += amount;
    }
}

impl Read for Cursor<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
