//! The parts of a parsed call chain, and the tests and steps that they stand for.

use crate::dump::tree::ControlType;
use crate::privacy::Literal;
use crate::selector::dialect::fault::Fault;
use crate::selector::dialect::notes::Notes;
use crate::selector::query::{
    Axis, Bound, Live, Match, NodeTest, Quirk, Span, Step, Subject, Take, Test,
};

pub(crate) struct Value<'s> {
    pub term: Term<'s>,
    /// For a string, between its quotes.
    pub span: Span,
    pub written: &'s str,
}

pub(crate) enum Term<'s> {
    String(String),
    /// `${name}` outside quotes: a string, or a number where one is needed.
    Variable(String),
    Integer(i64),
    Boolean(bool),
    Null,
    Chain(Vec<Link<'s>>),
    Operation(Operator, Vec<Value<'s>>),
    /// Code whose value is known only when it runs. It is masked.
    Opaque,
}

/// Those of C#'s operators that searches use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    /// `??`
    Otherwise,
    Or,
    And,
    /// `|`, between flags.
    Union,
    Equal,
    NotEqual,
    Not,
    /// `^`, in an index.
    FromEnd,
}

/// `.name`, `.name(arguments)` or, with no name, `[argument]`.
pub(crate) struct Link<'s> {
    pub name: &'s str,
    pub name_span: Span,
    pub arguments: Option<Vec<Argument<'s>>>,
    pub span: Span,
}

pub(crate) struct Argument<'s> {
    pub keyword: Option<&'s str>,
    /// The `e` of `e => ...`.
    pub parameter: Option<&'s str>,
    pub value: Value<'s>,
    pub span: Span,
}

impl<'s> Link<'s> {
    pub(crate) fn arguments(&self) -> &[Argument<'s>] {
        self.arguments.as_deref().unwrap_or_default()
    }

    pub(crate) fn subscript(&self) -> Option<&Value<'s>> {
        if self.name.is_empty() { Some(&self.arguments().first()?.value) } else { None }
    }

    /// The link as a step that tests nothing yet.
    pub(crate) fn step(&self, axis: Axis, take: Take) -> Step {
        Step { take, ..Step::new(axis, NodeTest::Principal, self.span.clone()) }
    }

    /// The position that a Python subscript such as `[-1]` names.
    pub(crate) fn index(&self) -> Result<Bound, Fault> {
        let index = self.subscript().ok_or(self.fault("expected an index after a list"))?;
        Ok(Bound::of_index(index.integer()?))
    }

    /// Makes the link part of the step before it, of whose matches it picks one.
    pub(crate) fn pick_from(&self, list: &mut Step, position: Bound, take: Take) {
        list.pick(position, self.span.clone());
        list.take = take;
        list.span.end = self.span.end;
    }

    /// A step for a call whose result no dump shows. It may lead to any element.
    pub(crate) fn unknown_step(&self, live: Live, notes: &mut Notes) -> Step {
        self.mask_arguments(notes);
        let mut step = self.step(Axis::DescendantOrSelf, Take::All);
        step.require(Test::Live(live), self.span.clone());
        step
    }

    pub(crate) fn mask_arguments(&self, notes: &mut Notes) {
        for argument in self.arguments() {
            if !matches!(argument.value.term, Term::Integer(_)) {
                argument.value.mask(notes);
            }
        }
    }

    pub(crate) fn fault(&self, cause: &'static str) -> Fault {
        Fault::at(self.name_span.start, cause)
    }
}

impl<'s> Value<'s> {
    pub(crate) fn links(&self) -> Result<&[Link<'s>], Fault> {
        let Term::Chain(links) = &self.term else { return Err(self.fault("expected a call")) };
        Ok(links)
    }

    pub(crate) fn string(&self) -> Option<&str> {
        match &self.term {
            Term::String(string) | Term::Variable(string) => Some(string),
            _ => None,
        }
    }

    pub(crate) fn integer(&self) -> Result<i64, Fault> {
        let integer = match &self.term {
            Term::Integer(integer) => Some(*integer),
            Term::Variable(value) => value.trim().parse().ok(),
            _ => None,
        };
        integer.ok_or(self.fault("expected a whole number or a `${variable}`"))
    }

    /// The last word of a name such as `ControlType.Button`.
    pub(crate) fn member(&self) -> Option<&'s str> {
        let links = self.links().ok()?;
        let is_dotted = links.len() > 1 && links.iter().all(|link| link.arguments.is_none());
        if is_dotted { Some(links.last()?.name) } else { None }
    }

    /// The members that `|` joins, as in `TreeScope.Element | TreeScope.Children`. `None` if any is
    /// not written out as a member of `owner`.
    pub(crate) fn members_of(&self, owner: &str) -> Option<Vec<&'s str>> {
        if let Term::Operation(Operator::Union, operands) = &self.term {
            let each: Option<Vec<_>> = operands.iter().map(|one| one.members_of(owner)).collect();
            return Some(each?.concat());
        }
        let member = self.member()?;
        let [.., before, _] = self.links().ok()? else { return None };
        if before.name == owner { Some(vec![member]) } else { None }
    }

    pub(crate) fn is_computed(&self) -> bool {
        matches!(self.term, Term::Chain(_) | Term::Operation(..) | Term::Opaque)
    }

    /// Hides the value in reports. A string was hidden when it was read.
    pub(crate) fn mask(&self, notes: &mut Notes) {
        if self.string().is_none() {
            notes.mask(&self.span, self.written);
        }
    }

    /// The test of a value that no dump can supply.
    pub(crate) fn live(&self, live: Live, notes: &mut Notes) -> Test {
        self.mask(notes);
        Test::Live(live)
    }

    /// Both Python libraries compare exactly, so a number never equals a string.
    pub(crate) fn string_test(&self, subject: Subject, how: Match, notes: &mut Notes) -> Test {
        match self.string() {
            Some(string) => notes.test(subject, how, Literal::new(string), self.span.clone()),
            None if self.is_computed() => self.live(Live::ComputedArgument, notes),
            None => {
                self.mask(notes);
                notes.quirks.push(Quirk::NumberForString);
                Test::Constant(false)
            }
        }
    }

    pub(crate) fn regex_test(&self, subject: Subject, notes: &mut Notes) -> Result<Test, Fault> {
        match self.string() {
            Some(_) => notes.regex_test(subject, self.span.clone()),
            None if self.is_computed() => Ok(self.live(Live::ComputedArgument, notes)),
            None => Err(self.fault("a regular expression must be a string")),
        }
    }

    pub(crate) fn control_type_by_id(&self) -> Option<ControlType> {
        ControlType::from_id(self.integer().ok()?)
    }

    pub(crate) fn unknown_control_type(&self, written: &str) -> Fault {
        let names = ControlType::STANDARD.map(ControlType::name);
        self.fault("the driver knows no such control type").near(written, names)
    }

    pub(crate) fn fault(&self, cause: &'static str) -> Fault {
        Fault::at(self.span.start, cause)
    }
}
