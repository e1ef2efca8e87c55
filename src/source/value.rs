//! What an expression is known to be without running it.

use std::rc::Rc;

use super::locator::{Hints, Locator, Reason};
use super::syntax::Node;
use crate::selector::dialect::Strategy;

pub(super) const NULLS: [&str; 3] = ["null", "None", "undefined"];

#[derive(Clone, PartialEq)]
pub(super) enum Value<'a> {
    Text(Text<'a>),
    Number(String),
    /// A dotted name that the sources do not define, such as `ControlType.Button` or `True`.
    Symbol(String),
    List(Rc<[Self]>),
    Table(Rc<[(String, Self)]>),
    /// A class, or an instance of it.
    Class(Node<'a>),
    /// A constant of a Java enum, and the call that makes it.
    Variant(Node<'a>, Frame<'a>),
    /// The root of its file.
    Module(Node<'a>),
    Origin(Origin),
    Element(Rc<Locator<'a>>),
    /// `By.NAME`, and where it is written.
    Strategy(Strategy, Node<'a>),
    By(Rc<By<'a>>),
    /// A FlaUI condition, spelled with `cf`.
    Condition(String, Hints<'a>),
    Unknown(Reason),
}

#[derive(Clone)]
pub(super) struct Text<'a> {
    pub value: String,
    /// The one literal that spells all of it, or that fills the only hole of its template.
    pub literal: Option<Node<'a>>,
}

/// A call that is taken to have entered a function.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame<'a> {
    pub function: Node<'a>,
    pub call: Node<'a>,
}

/// Something to search from that no locator found.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Session,
    Desktop,
    /// pywinauto's `Application` or `Desktop`.
    Application,
    /// Some pywinauto window specification.
    Window,
}

/// A strategy with its value, yet to be searched for.
#[derive(Clone, PartialEq)]
pub(super) struct By<'a> {
    pub strategy: Strategy,
    pub argument: Argument<'a>,
    /// The node that names the strategy.
    pub maker: Node<'a>,
}

/// Where a value came from.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Trace<'a> {
    /// The outermost call that supplied it, after that call's depth among the frames.
    pub via: Option<(usize, Node<'a>)>,
    /// The name or the key that holds all of it.
    pub constant: Option<Node<'a>>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Argument<'a> {
    pub keyword: Option<String>,
    pub value: Value<'a>,
    pub trace: Trace<'a>,
}

impl<'a> Argument<'a> {
    /// One without a keyword.
    pub(super) fn new(value: Value<'a>, trace: Trace<'a>) -> Self {
        Self { keyword: None, value, trace }
    }

    /// It stands for any number of others.
    pub(super) fn is_unknown_spread(&self) -> bool {
        matches!(self.keyword.as_deref(), Some("*" | "**"))
    }
}

impl PartialEq for Text<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<'a> Value<'a> {
    pub(super) const RUN_TIME: Self = Self::Unknown(Reason::RunTime);
    pub(super) const UNDEFINED: Self = Self::Unknown(Reason::Undefined);

    pub(super) fn built(text: &str) -> Self {
        Self::Text(Text { value: text.to_owned(), literal: None })
    }

    /// A part of this text that is a locator by itself, as `save` is in `~save`.
    pub(super) fn part(&self, part: &str) -> Self {
        Self::Text(Text { value: part.to_owned(), literal: self.literal() })
    }

    /// For a string that was built: notes the values that went into its holes.
    pub(super) fn filled_with(mut self, holes: &[Self]) -> Self {
        if let (Self::Text(text), [only]) = (&mut self, holes) {
            text.literal = only.literal();
        }
        self
    }

    pub(super) fn literal(&self) -> Option<Node<'a>> {
        if let Self::Text(text) = self { text.literal } else { None }
    }

    pub(super) fn text(&self) -> Result<&str, Reason> {
        match self {
            Self::Text(Text { value, .. }) | Self::Number(value) => Ok(value),
            _ => Err(self.reason()),
        }
    }

    /// Why it is not what a locator needs.
    pub(super) fn reason(&self) -> Reason {
        match self {
            Self::Unknown(reason) => *reason,
            Self::Symbol(_) if !self.is_null() => Reason::Undefined,
            _ => Reason::RunTime,
        }
    }

    /// A symbol's last word.
    pub(super) fn symbol(&self) -> Option<&str> {
        if let Self::Symbol(dotted) = self { dotted.rsplit('.').next() } else { None }
    }

    pub(super) fn is_null(&self) -> bool {
        self.symbol().is_some_and(|word| NULLS.contains(&word))
    }

    pub(super) fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown(_) | Self::Symbol(_))
    }

    /// A list's items, or else itself.
    pub(super) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    /// `self[key]`
    pub(super) fn item(&self, key: &Self) -> Self {
        let found = match (self, key.text()) {
            (Self::Table(entries), Ok(key)) => {
                entries.iter().rfind(|(name, _)| name == key).map(|(_, value)| value)
            }
            (Self::List(items), Ok(index)) => {
                index.parse().ok().and_then(|index: usize| items.get(index))
            }
            (
                Self::Table(_) | Self::List(_),
                Err(reason @ (Reason::Parameter(_) | Reason::Fork(_))),
            ) => {
                return Self::Unknown(reason);
            }
            (Self::Table(_) | Self::List(_), Err(_)) => return Self::Unknown(Reason::Choice),
            _ => return Self::Unknown(self.reason()),
        };
        found.cloned().unwrap_or(Self::UNDEFINED)
    }
}

impl From<Result<String, Reason>> for Value<'_> {
    fn from(text: Result<String, Reason>) -> Self {
        text.map_or_else(Self::Unknown, |value| Self::Text(Text { value, literal: None }))
    }
}

impl<'a> Trace<'a> {
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            via: self.via.into_iter().chain(other.via).min_by_key(|(depth, _)| *depth),
            constant: self.constant.or(other.constant),
        }
    }

    pub(super) fn of(arguments: &[Argument<'a>]) -> Self {
        arguments.iter().fold(Self::default(), |trace, argument| trace.and(argument.trace))
    }

    pub(super) fn call(self) -> Option<Node<'a>> {
        self.via.map(|(_, call)| call)
    }
}
