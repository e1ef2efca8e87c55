//! Writes a search in a driver's own notation, from values that have passed the privacy gate.

use super::definition::{Dialect, Source, parse};
use super::notation::{Advice, Notation, Reach, StepPlan};
use super::notes::{Variables, unquoted};
use super::strategy::Strategy;
use crate::dump::tree::Property;
use crate::privacy::Disclosed;
use crate::selector::query::Query;

#[derive(Clone, Copy)]
pub(crate) struct Printer {
    pub dialect: Dialect,
    pub(super) notation: &'static Notation,
    /// Whether the search starts at an element that another selector finds.
    is_scoped: bool,
}

impl Printer {
    pub(crate) fn new(dialect: Dialect) -> Self {
        Self { dialect, notation: (dialect.notation)(None), is_scoped: false }
    }

    /// Keeps to the notation of `query`. A search by another strategy, such as `name`, has none.
    pub(crate) fn like(query: &Query, dialect: Dialect, using: Strategy, is_scoped: bool) -> Self {
        let model = if using == Strategy::XPath { Some(query) } else { None };
        Self { dialect, notation: (dialect.notation)(model), is_scoped }
    }

    /// `None` if the notation cannot express it.
    pub(crate) fn query(self, plans: &[StepPlan]) -> Option<String> {
        if let Some(write) = self.notation.query {
            return write(plans);
        }
        let steps: Vec<String> = plans.iter().map(|plan| self.step(plan)).collect::<Option<_>>()?;
        let is_relative = self.is_scoped && plans.first()?.reach != Reach::Start;
        let prefix = if is_relative { self.notation.scope_prefix } else { "" };
        Some(format!("{prefix}{}", steps.join(self.notation.joint)))
    }

    pub(crate) fn advice(self) -> &'static Advice {
        &self.notation.advice
    }

    /// Reads back what [`Printer::query`] wrote.
    pub(crate) fn parse(self, query: &str) -> Option<Query> {
        let Self { dialect, is_scoped, .. } = self;
        let variables = &Variables::new();
        parse(&Source { query, dialect, using: Strategy::XPath, is_scoped, variables }).ok()
    }

    pub(super) fn step(self, plan: &StepPlan) -> Option<String> {
        let tests = plan.tests.iter().map(|(property, value)| self.test(*property, value));
        (self.notation.step)(plan, tests.collect::<Option<_>>()?)
    }

    /// A test of the AutomationId or the class name.
    pub(crate) fn test(self, property: Property, value: &Disclosed) -> Option<String> {
        (self.notation.test)(property, &unquoted(value)?)
    }
}
