//! XAML and resource files as a tree of elements, each with its line.

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::QName;

use crate::files::limits::SOURCE_NESTING;
use crate::files::{Cause, LineIndex};

const NOT_XML: Cause = Cause::Damaged("not well-formed XML");

#[derive(Default)]
pub(in crate::source) struct Element {
    pub name: Name,
    pub line: usize,
    pub attributes: Vec<Attribute>,
    /// Its own text, without its children's.
    pub text: String,
    pub children: Vec<Element>,
}

pub(in crate::source) struct Attribute {
    pub name: Name,
    pub value: String,
    pub line: usize,
}

#[derive(Default)]
pub(in crate::source) struct Name {
    pub prefix: String,
    pub local: String,
}

pub(in crate::source) struct XmlFault {
    pub offset: usize,
    pub cause: Cause,
}

struct Parser<'a> {
    source: &'a str,
    lines: LineIndex,
    /// The elements that have not ended. The first stands for the document.
    open: Vec<Element>,
}

pub(in crate::source) fn parse(source: &str) -> Result<Element, XmlFault> {
    let mut parser =
        Parser { source, lines: LineIndex::of(source), open: vec![Element::default()] };
    let mut reader = quick_xml::Reader::from_str(source);
    loop {
        let offset = usize::try_from(reader.buffer_position()).unwrap_or(source.len());
        let taken = match reader.read_event() {
            Ok(Event::Eof) => return parser.finish(),
            Ok(event) => parser.take(event),
            Err(_) => Err(NOT_XML),
        };
        taken.map_err(|cause| XmlFault { offset, cause })?;
    }
}

impl Parser<'_> {
    fn take(&mut self, event: Event) -> Result<(), Cause> {
        match event {
            Event::Start(tag) => self.start(&tag)?,
            Event::Empty(tag) => {
                self.start(&tag)?;
                self.end();
            }
            Event::End(_) => self.end(),
            Event::Text(text) => self.add_text(&text),
            Event::CData(text) => self.add_text(&text),
            Event::GeneralRef(name) => {
                self.add_text(&unescape(&format!("&{};", &*name)).or(Err(NOT_XML))?);
            }
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, tag: &BytesStart) -> Result<(), Cause> {
        SOURCE_NESTING.check(self.open.len())?;
        let mut element = Element {
            name: Name::of(tag.name()),
            line: self.line_of(tag.name()),
            ..Element::default()
        };
        for attribute in tag.attributes() {
            let attribute = attribute.or(Err(NOT_XML))?;
            let value = attribute.normalized_value(XmlVersion::Explicit1_0).or(Err(NOT_XML))?;
            element.attributes.push(Attribute {
                name: Name::of(attribute.key),
                value: value.into_owned(),
                line: self.line_of(attribute.key),
            });
        }
        self.open.push(element);
        Ok(())
    }

    fn end(&mut self) {
        if let Some(element) = self.open.pop()
            && let Some(parent) = self.open.last_mut()
        {
            parent.children.push(element);
        }
    }

    fn add_text(&mut self, text: &str) {
        if let Some(element) = self.open.last_mut() {
            element.text += text;
        }
    }

    /// `name` is a slice of the source.
    fn line_of(&self, name: QName) -> usize {
        let first = name.0.as_bytes().first();
        let offset = first.and_then(|first| self.source.as_bytes().element_offset(first));
        self.lines.line_at(offset.unwrap_or(0))
    }

    fn finish(mut self) -> Result<Element, XmlFault> {
        match self.open.as_mut_slice() {
            [document] if document.children.len() == 1 => Ok(document.children.remove(0)),
            [_] => Err(XmlFault { offset: 0, cause: NOT_XML }),
            _ => Err(XmlFault {
                offset: self.source.len(),
                cause: Cause::Damaged("the XML ends before its elements do"),
            }),
        }
    }
}

impl Name {
    fn of(name: QName) -> Self {
        let (prefix, local) = name.0.split_once(':').unwrap_or(("", name.0));
        Self { prefix: prefix.to_owned(), local: local.to_owned() }
    }
}

impl Element {
    /// For a root: takes out what is only for the designer, which mostly has the prefix `d`.
    pub(super) fn without_design_time(mut self) -> Self {
        let mut namespaces = self.attributes.iter().filter(|it| it.name.prefix == "xmlns");
        if let Some(found) = namespaces.find(|it| it.value.contains("/expression/blend/")) {
            self.remove_prefix(&found.name.local.clone());
        }
        self
    }

    fn remove_prefix(&mut self, prefix: &str) {
        self.attributes.retain(|attribute| attribute.name.prefix != prefix);
        self.children.retain(|child| child.name.prefix != prefix);
        for child in &mut self.children {
            child.remove_prefix(prefix);
        }
    }

    /// By its name without a prefix.
    pub(super) fn attribute(&self, local: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|attribute| attribute.name.local == local);
        found.map(|attribute| attribute.value.as_str())
    }
}
