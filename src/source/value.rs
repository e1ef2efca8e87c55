//! What an expression is known to be without running it.

use std::rc::Rc;

use super::locator::{Hints, Library, Locator, Reason};
use super::project::{ScopeRef, Site};
use crate::selector::dialect::Strategy;

#[derive(Clone, PartialEq)]
pub(crate) enum Value {
    Text(String),
    Number(String),
    /// A dotted name that the sources do not define, such as `ControlType.Button` or `True`.
    Symbol(String),
    List(Rc<[Value]>),
    Table(Rc<[(String, Value)]>),
    /// A class, or an instance of it.
    Class(ScopeRef),
    /// A constant of a Java enum, and the call that makes it.
    Variant(ScopeRef, Frame),
    Module(usize),
    Origin(Origin),
    Element(Rc<Locator>),
    /// `By.NAME`, and where it is written.
    Strategy(Strategy, Site),
    By(Rc<By>),
    /// A FlaUI condition, spelled with `cf`.
    Condition(String, Hints),
    Unknown(Reason),
}

/// A call that is taken to have entered a function.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Frame {
    pub function: ScopeRef,
    pub call: Site,
    /// The first token of the call's chain.
    pub head: usize,
}

/// Something to search from that no locator found.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Session,
    Desktop,
    /// pywinauto's `Application` or `Desktop`.
    Application,
    /// Some pywinauto window specification.
    Window,
}

/// A strategy with its value, yet to be searched for.
#[derive(Clone, PartialEq)]
pub(crate) struct By {
    pub strategy: Strategy,
    pub value: Result<String, Reason>,
    /// The token that names the strategy.
    pub maker: Site,
    pub trace: Trace,
}

/// Where a value came from.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Trace {
    /// The outermost call that supplied it, after that call's depth among the frames.
    pub via: Option<(usize, Site)>,
    /// The constant that holds all of it.
    pub constant: Option<Site>,
}

pub(crate) struct Argument {
    pub keyword: Option<String>,
    pub value: Value,
    pub trace: Trace,
}

impl Argument {
    /// One without a keyword.
    pub(crate) fn new(value: Value, trace: Trace) -> Self {
        Self { keyword: None, value, trace }
    }
}

impl Value {
    pub(crate) const RUN_TIME: Self = Self::Unknown(Reason::RunTime);

    pub(crate) fn text(&self) -> Result<&str, Reason> {
        match self {
            Self::Text(text) | Self::Number(text) => Ok(text),
            _ => Err(self.reason()),
        }
    }

    /// Why it is not what a locator needs.
    pub(crate) fn reason(&self) -> Reason {
        match self {
            Self::Unknown(reason) => *reason,
            Self::Symbol(_) if !self.is_null() => Reason::Undefined,
            _ => Reason::RunTime,
        }
    }

    /// A symbol's last word.
    pub(crate) fn symbol(&self) -> Option<&str> {
        if let Self::Symbol(dotted) = self { dotted.rsplit('.').next() } else { None }
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self.symbol(), Some("null" | "None" | "undefined"))
    }

    pub(crate) fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown(_) | Self::Symbol(_))
    }

    /// The one value that all of these have, nulls aside.
    pub(crate) fn agreed(values: impl Iterator<Item = Self>) -> Self {
        let mut agreed: Option<Self> = None;
        for value in values {
            match (&agreed, &value) {
                (None, _) => agreed = Some(value),
                (Some(first), _) if value.is_null() || *first == value => {}
                (Some(first), _) if first.is_null() => agreed = Some(value),
                (Some(first), _) if first.is_unknown() || value.is_unknown() => {
                    return Self::RUN_TIME;
                }
                (_, Self::Element(other)) if other.search.library == Library::Pywinauto => {
                    return Self::Origin(Origin::Window);
                }
                _ => return Self::Unknown(Reason::Choice),
            }
        }
        agreed.unwrap_or(Self::RUN_TIME)
    }
}

impl From<Result<String, Reason>> for Value {
    fn from(text: Result<String, Reason>) -> Self {
        text.map_or_else(Self::Unknown, Self::Text)
    }
}

impl Trace {
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            via: self.via.into_iter().chain(other.via).min(),
            constant: self.constant.or(other.constant),
        }
    }

    pub(crate) fn of(arguments: &[Argument]) -> Self {
        arguments.iter().fold(Self::default(), |trace, argument| trace.and(argument.trace))
    }

    pub(crate) fn call(self) -> Option<Site> {
        self.via.map(|(_, call)| call)
    }
}
