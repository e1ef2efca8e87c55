//! One step of a search: where to look, what to keep, and what to do with several.

use super::{Expr, Live, Origin, PropertyTest, Span, Test};
use crate::dump::tree::{ControlType, DESKTOP_CLASS, Property};
use crate::privacy::{Literal, Text};

#[derive(Clone)]
pub(crate) struct Step {
    pub axis: Axis,
    pub test: NodeTest,
    /// Applied in order; a position counts among those that earlier conditions kept.
    pub conditions: Vec<Condition>,
    pub depth: Option<Depth>,
    pub take: Take,
    pub fallback: Option<Box<Fallback>>,
    pub span: Span,
    /// Where `test` is written, or else the whole step.
    pub test_span: Span,
}

/// A looser search, which the driver makes where a step finds nothing.
#[derive(Clone)]
pub(crate) struct Fallback {
    pub step: Step,
    /// What tells a match that was meant from one by chance. Of several, the only such one wins.
    pub is_whole: Expr,
    /// Failing that, the only one that passes this wins.
    pub tie_break: Option<Expr>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Axis {
    Itself,
    Child,
    Descendant,
    DescendantOrSelf,
    /// XPath's `//X`: descendants, whose positions count within each parent.
    ChildAtAnyDepth,
    Parent,
    /// The parent in the raw view, whichever view the driver searches.
    RawParent,
    Ancestor,
    AncestorOrSelf,
    FollowingSibling,
    PrecedingSibling,
    Following,
    Preceding,
    Attribute,
    Namespace,
}

#[derive(Clone)]
pub(crate) enum NodeTest {
    /// `node()`
    Any,
    /// `*`
    Principal,
    Type(ControlType),
    /// An index into the driver's fixed attributes.
    Attribute(usize),
    /// An attribute that patterns add to some elements.
    PatternAttribute(&'static str),
    /// A tag or an attribute that the driver does not define.
    Unknown(Literal),
    /// `text()` and the like: no driver has such nodes.
    Nothing,
}

#[derive(Clone)]
pub(crate) struct Condition {
    pub filter: Filter,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) enum Filter {
    /// Does not depend on the node's position.
    Holds(Expr),
    Range(PositionRange),
    /// Any other use of `position()` or `last()`.
    Positional(Expr),
    BestMatch(Literal),
}

/// The positions from `first` to `last`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct PositionRange {
    pub first: Bound,
    pub last: Bound,
}

/// Both count from 1, so `FromEnd(1)` is the last.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    FromStart(usize),
    FromEnd(usize),
}

/// The levels below the start that a step searches; children are at 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Depth {
    pub least: usize,
    pub most: usize,
    /// The driver keeps to it only from a start that has a window handle.
    pub needs_handle: bool,
}

/// What a step gives when it finds several.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Take {
    All,
    /// As the last step, it is a search for one element, which may have an order of its own.
    First,
    /// Several are an error.
    Only,
}

impl Step {
    pub(crate) fn new(axis: Axis, test: NodeTest, span: Span) -> Self {
        Self {
            axis,
            test,
            conditions: Vec::new(),
            depth: None,
            take: Take::All,
            fallback: None,
            test_span: span.clone(),
            span,
        }
    }

    pub(crate) fn require_type(&mut self, control_type: ControlType, span: Span) {
        self.test = NodeTest::Type(control_type);
        self.test_span = span;
    }

    pub(crate) fn require(&mut self, test: Test, span: Span) {
        self.conditions.push(Condition::holds(Expr::Test(test), span));
    }

    pub(crate) fn pick(&mut self, position: Bound, span: Span) {
        self.conditions
            .push(Condition { filter: Filter::Range(PositionRange::at(position)), span });
    }

    /// It has no fallback, which would bring the old conditions back.
    pub(crate) fn with_conditions(&self, conditions: Vec<Condition>) -> Self {
        Self {
            conditions,
            test: self.test.clone(),
            fallback: None,
            span: self.span.clone(),
            test_span: self.test_span.clone(),
            ..*self
        }
    }

    /// A search of the whole session for what passes this step's own tests.
    pub(crate) fn anywhere(&self) -> Expr {
        let own = self.with_conditions(self.split_conditions().0.to_vec());
        Expr::path(
            Origin::SessionTop,
            vec![Self { axis: Axis::DescendantOrSelf, depth: None, ..own }],
        )
    }

    /// The conditions that are plain tests of a property.
    pub(crate) fn property_tests(&self) -> impl Iterator<Item = &PropertyTest> {
        self.conditions.iter().filter_map(Condition::property_test)
    }

    pub(crate) fn tests(&self, property: Property) -> bool {
        self.conditions.iter().any(|condition| condition.tests(property))
    }

    pub(crate) fn has_position(&self) -> bool {
        self.conditions.iter().any(Condition::is_positional)
    }

    /// Whether it finds every element below its start that passes its tests, at any depth.
    pub(crate) fn searches_everywhere_below(&self) -> bool {
        self.axis.is_deep() && self.depth.is_none() && !self.has_position()
    }

    /// Set if the step stands for a call that could give any elements, in the dump or not.
    pub(crate) fn unknown_call(&self) -> Option<Live> {
        self.conditions.iter().find_map(|condition| match condition.test() {
            Some(&Test::Live(live @ (Live::OtherCall | Live::XPathInChain))) => Some(live),
            _ => None,
        })
    }

    pub(crate) fn has_best_match(&self) -> bool {
        self.conditions.iter().any(|condition| matches!(condition.filter, Filter::BestMatch(_)))
    }

    pub(crate) fn names_the_desktop(&self) -> bool {
        self.property_tests().any(|test| test.literal.text() == Text::new(DESKTOP_CLASS))
    }

    /// Splits at the first condition that depends on other nodes: `[@a]`, then `[2][@b]`.
    pub(crate) fn split_conditions(&self) -> (&[Condition], &[Condition]) {
        let own = self.conditions.iter().take_while(|c| matches!(c.filter, Filter::Holds(_)));
        self.conditions.split_at(own.count())
    }
}

impl Fallback {
    pub(crate) fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let of_step = self.step.conditions.iter().filter_map(Condition::expr);
        of_step.chain([&self.is_whole]).chain(&self.tie_break)
    }
}

impl Axis {
    pub(crate) fn is_upward(self) -> bool {
        matches!(self, Self::Parent | Self::RawParent | Self::Ancestor | Self::AncestorOrSelf)
    }

    /// Whether it reaches every level below a node.
    pub(crate) fn is_deep(self) -> bool {
        matches!(self, Self::Descendant | Self::DescendantOrSelf | Self::ChildAtAnyDepth)
    }

    /// Whether positions count backwards through the document.
    pub(crate) fn is_reverse(self) -> bool {
        matches!(
            self,
            Self::Ancestor | Self::AncestorOrSelf | Self::PrecedingSibling | Self::Preceding
        )
    }
}

impl Condition {
    pub(crate) fn holds(expr: Expr, span: Span) -> Self {
        Self { filter: Filter::Holds(expr), span }
    }

    pub(crate) fn expr(&self) -> Option<&Expr> {
        match &self.filter {
            Filter::Holds(expr) | Filter::Positional(expr) => Some(expr),
            Filter::Range(_) | Filter::BestMatch(_) => None,
        }
    }

    pub(crate) fn test(&self) -> Option<&Test> {
        if let Filter::Holds(Expr::Test(test)) = &self.filter { Some(test) } else { None }
    }

    pub(crate) fn property_test(&self) -> Option<&PropertyTest> {
        self.test()?.as_property()
    }

    pub(crate) fn tests(&self, property: Property) -> bool {
        self.property_test().is_some_and(|test| test.property() == property)
    }

    pub(crate) fn is_positional(&self) -> bool {
        matches!(self.filter, Filter::Range(_) | Filter::Positional(_))
    }
}

impl PositionRange {
    pub(crate) fn at(position: Bound) -> Self {
        Self { first: position, last: position }
    }

    /// The indexes that it keeps of a list this long.
    pub(crate) fn indexes(self, length: usize) -> std::ops::Range<usize> {
        let end = self.last.position(length).min(length);
        self.first.position(length).saturating_sub(1).min(end)..end
    }
}

impl Bound {
    fn position(self, length: usize) -> usize {
        match self {
            Self::FromStart(n) => n,
            Self::FromEnd(n) => (length + 1).saturating_sub(n),
        }
    }

    /// A Python index: from 0, and from the end if negative.
    pub(crate) fn of_index(index: i64) -> Self {
        let distance = usize::try_from(index.unsigned_abs()).unwrap_or(usize::MAX);
        if index < 0 {
            Self::FromEnd(distance)
        } else {
            Self::FromStart(distance.saturating_add(1))
        }
    }
}
