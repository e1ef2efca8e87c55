//! Call chains as Python and C# write them, such as `a.b(1, key="x")[0]`. Nothing is run.

mod parser;
mod strings;

pub(super) use parser::parse;

use super::Fault;
use super::literals::Literals;
use crate::dump::tree::ControlType;
use crate::privacy::Literal;
use crate::selector::query::{Live, Match, Quirk, Span, Subject, Test};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Language {
    Python,
    /// With PowerShell's `[Type]::Member` too.
    CSharp,
}

pub(super) struct Value<'s> {
    pub kind: Kind<'s>,
    /// For a string, between its quotes.
    pub span: Span,
    written: &'s str,
}

pub(super) enum Kind<'s> {
    String(String),
    /// `${name}` outside quotes: a string, or a number where one is needed.
    Variable(String),
    Integer(i64),
    Boolean(bool),
    Null,
    Chain(Vec<Link<'s>>),
    /// Code whose value is known only when it runs. It is masked.
    Opaque,
}

/// `.name`, `.name(arguments)` or, with no name, `[argument]`.
pub(super) struct Link<'s> {
    pub name: &'s str,
    pub name_span: Span,
    pub arguments: Option<Vec<Argument<'s>>>,
    pub span: Span,
}

pub(super) struct Argument<'s> {
    pub keyword: Option<&'s str>,
    pub value: Value<'s>,
    pub span: Span,
}

impl<'s> Link<'s> {
    pub(super) fn arguments(&self) -> &[Argument<'s>] {
        self.arguments.as_deref().unwrap_or_default()
    }

    pub(super) fn subscript(&self) -> Option<&Value<'s>> {
        self.arguments().first().filter(|_| self.name.is_empty()).map(|argument| &argument.value)
    }

    pub(super) fn fault(&self, cause: &'static str) -> Fault {
        Fault::at(self.name_span.start, cause)
    }
}

impl<'s> Value<'s> {
    pub(super) fn links(&self) -> Result<&[Link<'s>], Fault> {
        let Kind::Chain(links) = &self.kind else { return Err(self.fault("expected a call")) };
        Ok(links)
    }

    pub(super) fn string(&self) -> Option<&str> {
        match &self.kind {
            Kind::String(string) | Kind::Variable(string) => Some(string),
            _ => None,
        }
    }

    pub(super) fn integer(&self) -> Result<i64, Fault> {
        let integer = match &self.kind {
            Kind::Integer(integer) => Some(*integer),
            Kind::Variable(value) => value.trim().parse().ok(),
            _ => None,
        };
        integer.ok_or(self.fault("expected a whole number or a `${variable}`"))
    }

    /// The last word of a name such as `ControlType.Button`.
    pub(super) fn member(&self) -> Option<&'s str> {
        let links = self.links().ok()?;
        let is_dotted = links.len() > 1 && links.iter().all(|link| link.arguments.is_none());
        links.last().filter(|_| is_dotted).map(|link| link.name)
    }

    pub(super) fn mentions(&self, word: &str) -> bool {
        self.written.contains(word)
    }

    pub(super) fn is_computed(&self) -> bool {
        matches!(self.kind, Kind::Chain(_) | Kind::Opaque)
    }

    pub(super) fn mask(&self, literals: &mut Literals) {
        if self.string().is_none() {
            literals.mask(&self.span, self.written);
        }
    }

    /// The test of a value that no dump can supply.
    pub(super) fn live(&self, live: Live, literals: &mut Literals) -> Test {
        self.mask(literals);
        Test::Live(live)
    }

    /// Both Python libraries compare exactly, so a number never equals a string.
    pub(super) fn string_test(
        &self,
        subject: Subject,
        how: Match,
        literals: &mut Literals,
        quirks: &mut Vec<Quirk>,
    ) -> Test {
        match self.string() {
            Some(string) => literals.test(subject, how, Literal::new(string), self.span.clone()),
            None if self.is_computed() => self.live(Live::ComputedArgument, literals),
            None => {
                self.mask(literals);
                quirks.push(Quirk::NumberForString);
                Test::Constant(false)
            }
        }
    }

    pub(super) fn regex_test(
        &self,
        subject: Subject,
        literals: &mut Literals,
    ) -> Result<Test, Fault> {
        match self.string() {
            Some(_) => literals.regex_test(subject, self.span.clone()),
            None if self.is_computed() => Ok(self.live(Live::ComputedArgument, literals)),
            None => Err(self.fault("a regular expression must be a string")),
        }
    }

    pub(super) fn unknown_control_type(&self, written: &str) -> Fault {
        let names = ControlType::STANDARD.map(ControlType::name);
        self.fault("the driver knows no such control type").near(written, names)
    }

    pub(super) fn fault(&self, cause: &'static str) -> Fault {
        Fault::at(self.span.start, cause)
    }
}
