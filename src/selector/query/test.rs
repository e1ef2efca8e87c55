//! Tests of one element's own properties: the common case, in a form that indexes can serve.

use super::Span;
use crate::dump::tree::{ControlType, ElementId, Flag, Property};
use crate::privacy::{Literal, Pattern, Question};

#[derive(Clone)]
pub(crate) enum Test {
    Property(PropertyTest),
    Type(ControlType),
    Flag(Flag, bool),
    /// Some drivers skip hidden elements by default. Passes unless the dump suggests otherwise.
    PresumedVisible,
    /// The app's window that lies on top, which is known only if the dump has no other.
    Foremost,
    /// Needs the running application.
    Live(Live),
    Constant(bool),
    /// In document order. Explanations put it in place of a test that they relax.
    OneOf(Vec<ElementId>),
}

#[derive(Clone)]
pub(crate) struct PropertyTest {
    pub subject: Subject,
    pub how: Match,
    pub literal: Literal,
    /// Where the literal is written, without its quotes.
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Property(Property),
    /// pywinauto's `title`: the content of an Edit or a Document, otherwise the Name.
    Title,
}

#[derive(Clone)]
pub(crate) enum Match {
    Equals,
    Contains,
    StartsWith,
    EqualsInAnyCase,
    ContainsInAnyCase,
    Regex(Pattern),
}

/// What no dump can decide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Live {
    Process,
    Focus,
    Callback,
    /// A method or a property of the driver that is no search, such as `.ModalWindows`.
    OtherCall,
    /// An XPath as one link of a chain.
    XPathInChain,
    /// The winapp CLI's name for an element in one run.
    Slug,
    /// A value that the test code computes as it runs.
    ComputedArgument,
    /// A property that no capture format records, such as a Win32 control id.
    UnsavedProperty,
    /// What the driver does here is not known.
    DriverBehaviour,
}

impl Test {
    pub(crate) fn as_property(&self) -> Option<&PropertyTest> {
        if let Self::Property(test) = self { Some(test) } else { None }
    }
}

impl Subject {
    pub(crate) fn property(self) -> Property {
        match self {
            Self::Property(property) => property,
            Self::Title => Property::Name,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Property(property) => property.name(),
            Self::Title => "title",
        }
    }
}

impl PropertyTest {
    pub(crate) fn property(&self) -> Property {
        self.subject.property()
    }

    pub(crate) fn is_equality(&self) -> bool {
        matches!(self.how, Match::Equals)
    }

    pub(crate) fn question(&self) -> Question {
        Question::new(&self.question_words(), [&self.literal])
    }

    /// For a driver that first trims the value.
    pub(crate) fn trimmed_question(&self) -> Question {
        Question::new(&format!("trimmed {}", self.question_words()), [&self.literal])
    }

    /// Lists of text tests store these words, so they must not change.
    pub(crate) fn question_words(&self) -> String {
        let verb = match self.how {
            Match::Equals => "equals",
            Match::Contains => "contains",
            Match::StartsWith => "starts with",
            Match::EqualsInAnyCase => "equals in any case",
            Match::ContainsInAnyCase => "contains in any case",
            Match::Regex(_) => "matches",
        };
        format!("{} {verb}", self.subject.name())
    }
}
