//! The one form that every dialect lowers to: XPath's steps and expressions, and what XPath lacks.
//!
//! [`DriverRules`] are data, so the evaluator never asks which dialect it runs.

mod attribute;
mod expression;
mod quirk;
mod step;
mod test;
mod wording;

pub(crate) use attribute::{Attribute, Attributes, RANGE_TYPES};
pub(crate) use expression::{Comparison, Expr, Function, Operator, Origin, Path, Type};
pub(crate) use quirk::Quirk;
pub(crate) use step::{
    Axis, Bound, Condition, Depth, Fallback, Filter, NodeTest, PositionRange, Step, Take,
};
pub(crate) use test::{Live, Match, PropertyTest, Subject, Test};
pub(crate) use wording::{Hole, Wording};

use crate::dump::tree::{Property, ViewKind};

/// Bytes of the query as it was written.
pub(crate) type Span = std::ops::Range<usize>;

#[derive(Clone)]
pub(crate) struct Query {
    /// Gives a set of nodes.
    pub expr: Expr,
    pub rules: DriverRules,
    pub quirks: Vec<Quirk>,
    /// What the driver may do in place of what the query says.
    pub other_reading: Option<Box<OtherReading>>,
    pub wording: Wording,
}

/// How a driver searches, whatever the query says.
#[derive(Clone, Copy)]
pub(crate) struct DriverRules {
    pub frame: Frame,
    pub view: ViewKind,
    pub attributes: &'static Attributes,
    pub order: Order,
    /// Given several matches, the driver takes the first and does not fail.
    pub takes_first: bool,
    /// It also knows an element by names that it makes up, such as `OKButton`.
    pub has_aliases: bool,
}

/// The order of a driver's matches, which decides the one that it takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Document,
    /// As each step meets them, from each match of the step before. `eval/order.rs` has the rules.
    StepByStep,
}

/// How the element at which a search starts relates to XPath's document node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Frame {
    /// The document holds only the start's subtree, and is the context.
    DocumentAboveStart,
    /// The start is the document node, and so no element.
    StartIsDocument,
    /// The start is the context, somewhere inside the session's whole tree.
    WholeSession,
    /// The same, and the search can climb out of the session's window.
    WholeDesktop,
}

#[derive(Clone)]
pub(crate) struct OtherReading {
    pub expr: Expr,
    /// Whether a different result makes the answer undecidable, rather than giving a warning.
    pub casts_doubt: bool,
}

impl DriverRules {
    /// UI Automation's own search, of which each driver's rules are a variation.
    pub(crate) const NATIVE: Self = Self {
        frame: Frame::WholeDesktop,
        view: ViewKind::Control,
        attributes: &Attributes::NONE,
        order: Order::Document,
        takes_first: true,
        has_aliases: false,
    };

    /// Whether the driver trims a value for `test`.
    pub(crate) fn trims_for(self, test: &PropertyTest) -> bool {
        self.attributes.trims_values && !test.is_equality()
    }

    /// For a search that may leave the start's subtree.
    pub(crate) fn unframed(self) -> Self {
        Self { frame: Frame::WholeSession, ..self }
    }
}

impl Query {
    pub(crate) fn new(expr: Expr, rules: DriverRules) -> Self {
        Self { expr, rules, quirks: Vec::new(), other_reading: None, wording: Wording::default() }
    }

    /// Whether the driver raises an error on it, whatever is on screen.
    pub(crate) fn throws(&self) -> bool {
        self.quirks.iter().any(|quirk| matches!(quirk, Quirk::Throws(_)))
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = &Step> {
        self.expr.steps()
    }

    pub(crate) fn tests(&self) -> impl Iterator<Item = &Test> {
        self.expr.parts().filter_map(|expr| match expr {
            Expr::Test(test) => Some(test),
            _ => None,
        })
    }

    pub(crate) fn property_tests(&self) -> impl Iterator<Item = &PropertyTest> {
        self.tests().filter_map(Test::as_property)
    }

    /// The tests for an exact id or Name that some element must pass for it to find anything, in
    /// either reading.
    pub(crate) fn needed_tests(&self) -> Vec<&PropertyTest> {
        let mut tests = self.expr.needed_tests();
        if let Some(other) = &self.other_reading {
            let also = other.expr.needed_tests();
            tests.retain(|test| also.iter().any(|other| other.literal == test.literal));
        }
        tests
    }

    /// Whether the last step asks for one exact value of `property`.
    pub(crate) fn pins_down(&self, property: Property) -> bool {
        let last = self.main_path().and_then(|path| path.steps.last());
        last.is_some_and(|step| {
            step.property_tests().any(|test| test.is_equality() && test.property() == property)
        })
    }

    /// The steps from the start to the result, unless the query is a union.
    pub(crate) fn main_path(&self) -> Option<&Path> {
        self.expr.as_path()
    }
}
