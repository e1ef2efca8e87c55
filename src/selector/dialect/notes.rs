//! What a parser notes on its way: the driver's quirks, and each literal, so that it is masked.
//!
//! A variable is filled in after its literal has been cut out of the query, so a value can never
//! change the query's structure.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::fault::Fault;
use crate::files::limits;
use crate::privacy::{Disclosed, Literal, Pattern};
use crate::selector::query::{
    Hole, Match, PropertyTest, Query, Quirk, Span, Subject, Test, Wording,
};

pub(crate) type Variables = BTreeMap<String, String>;

pub(crate) struct Notes<'v> {
    variables: &'v Variables,
    /// By where each starts.
    holes: BTreeMap<usize, Entry>,
    pub(super) quirks: Vec<Quirk>,
}

struct Entry {
    end: usize,
    /// With escapes decoded, and variables by name.
    written: String,
    is_identifier: bool,
}

impl<'v> Notes<'v> {
    pub(super) fn new(variables: &'v Variables) -> Self {
        Self { variables, holes: BTreeMap::new(), quirks: Vec::new() }
    }

    /// Masks `span`, whose decoded contents are `written`, and gives them with variables filled in.
    pub(super) fn literal<'w>(
        &mut self,
        span: &Span,
        written: &'w str,
    ) -> Result<Cow<'w, str>, Fault> {
        self.mask(span, written);
        self.filled(written, |value| value.into())
    }

    pub(super) fn mask(&mut self, span: &Span, written: &str) {
        while let Some((&start, _)) = self.holes.range(span.clone()).next() {
            self.holes.remove(&start);
        }
        let entry = Entry { end: span.end, written: written.to_owned(), is_identifier: false };
        self.holes.insert(span.start, entry);
    }

    /// For a literal that turns out to be one of the driver's own words, such as `Button`.
    pub(super) fn unmask(&mut self, span: &Span) {
        if self.holes.get(&span.start).is_some_and(|entry| !entry.written.contains("${")) {
            self.holes.remove(&span.start);
        }
    }

    /// Notes that the driver raises an error on the query, which therefore finds nothing.
    pub(super) fn throws(&mut self, why: &'static str) -> Test {
        self.quirks.push(Quirk::Throws(why));
        Test::Constant(false)
    }

    /// Leaves it to the privacy gate whether the literal at `span` is printed.
    pub(super) fn identifier(&mut self, span: &Span, literal: Literal) -> Literal {
        if let Some(entry) = self.holes.get_mut(&span.start) {
            entry.is_identifier = true;
        }
        literal.into_identifier()
    }

    pub(super) fn test(
        &mut self,
        subject: Subject,
        how: Match,
        literal: Literal,
        span: Span,
    ) -> Test {
        let is_identifier = subject.property().is_identifier();
        let literal = if is_identifier { self.identifier(&span, literal) } else { literal };
        Test::Property(PropertyTest { subject, how, literal, span })
    }

    /// A test by the Python regex at `span`, in which a variable's value matches only itself.
    pub(super) fn regex_test(&mut self, subject: Subject, span: Span) -> Result<Test, Fault> {
        let written = self.holes.get(&span.start).map_or("", |entry| &entry.written);
        let source = self.filled(written, fancy_regex::escape)?;
        limits::REGEX_BYTES.check(source.len())?;
        let literal = Literal::new(source);
        let pattern = Pattern::python(&literal.text())
            .ok_or(Fault::at(span.start, "Python would not compile this regular expression"))?;
        Ok(self.test(subject, Match::Regex(pattern), literal, span))
    }

    /// Gives the query that was parsed from `source` its quirks and its masked wording.
    pub(super) fn attach_to(mut self, query: Query, source: &str) -> Query {
        self.quirks.sort_unstable();
        self.quirks.dedup();
        let mut holes = Vec::with_capacity(self.holes.len());
        for (start, Entry { end, written, is_identifier }) in self.holes {
            let hole = match variable_at(&written) {
                Some((name, "")) => Hole::Variable(name.into()),
                _ if is_identifier => Hole::Identifier(Literal::new(written).into_identifier()),
                _ => Hole::Text(written.chars().count()),
            };
            holes.push((start..end, hole));
        }
        Query { quirks: self.quirks, wording: Wording::new(source, holes), ..query }
    }

    /// `$${` stands for a plain `${`.
    fn filled<'w>(
        &self,
        written: &'w str,
        escape: fn(&str) -> Cow<str>,
    ) -> Result<Cow<'w, str>, Fault> {
        if !written.contains('$') {
            return Ok(Cow::Borrowed(written));
        }
        let mut filled = String::new();
        let mut rest = written;
        loop {
            if let Some(after) = rest.strip_prefix("$${") {
                filled.push_str("${");
                rest = after;
            } else if let Some((name, after)) = variable_at(rest) {
                let value = self.variables.get(name);
                filled.push_str(&escape(value.ok_or_else(|| Fault::undefined_variable(name))?));
                limits::QUERY_BYTES.check(filled.len())?;
                rest = after;
            } else {
                let mut characters = rest.chars();
                let Some(c) = characters.next() else { return Ok(Cow::Owned(filled)) };
                filled.push(c);
                rest = characters.as_str();
            }
        }
    }
}

/// The name of the `${variable}` that `text` starts with, and what follows it.
pub(super) fn variable_at(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix("${")?;
    let length = inside.find(|c: char| !c.is_alphanumeric() && !"_-.".contains(c))?;
    let (name, rest) = inside.split_at(length);
    if name.is_empty() { None } else { Some((name, rest.strip_prefix('}')?)) }
}

pub(crate) fn has_variable(text: &str) -> bool {
    text.replace("$${", "").contains("${")
}

/// `value` as a catalog holds it, before any quoting. `None` if it is hidden or has a control code.
pub(crate) fn unquoted(value: &Disclosed) -> Option<String> {
    if value.is_hidden() || value.as_str().contains(char::is_control) {
        return None;
    }
    Some(value.as_str().replace("${", "$${"))
}
