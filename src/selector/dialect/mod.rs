//! Parses a selector as its driver would, into the one [`Query`] form.
//!
//! A dialect is one file of rules and one line in [`Dialect::ALL`].

mod chain;
mod conditions;
mod criteria;
mod cursor;
mod fault;
mod flaui;
mod literals;
mod novawindows;
mod print;
mod pywinauto;
mod strategy;
mod uiautomation;
mod winappdriver;
mod xpath;

pub(crate) use criteria::{CRITERIA, parse_criteria};
pub(crate) use fault::{Fault, likely_word};
pub(crate) use literals::Variables;
pub(crate) use print::{Hop, Notation, Printer, Reach, unquoted};
pub(crate) use strategy::Strategy;

use crate::files::limits;
use crate::selector::query::{Expr, Habits, OtherReading, Query, Quirk};
use literals::Literals;

#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub name: &'static str,
    lower: fn(&Source, &mut Literals) -> Result<Lowered, Fault>,
    /// In which suggestions are written.
    notation: Notation,
}

impl Dialect {
    pub(crate) const WINAPPDRIVER: Self =
        Self { name: "winappdriver", lower: winappdriver::lower, notation: Notation::XPath };
    pub(crate) const ALL: [Self; 5] = [
        Self::WINAPPDRIVER,
        Self { name: "novawindows", lower: novawindows::lower, notation: Notation::XPath },
        Self { name: "flaui", lower: flaui::lower, notation: Notation::XPath },
        Self { name: "pywinauto", lower: pywinauto::lower, notation: Notation::Pywinauto },
        Self { name: "uiautomation", lower: uiautomation::lower, notation: Notation::UiAutomation },
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|dialect| dialect.name == name)
    }
}

impl PartialEq for Dialect {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// A query as it was written, and what else decides its meaning.
pub(crate) struct Source<'s> {
    pub query: &'s str,
    pub dialect: Dialect,
    pub using: Strategy,
    /// Whether it starts at an element that another selector finds.
    pub is_scoped: bool,
    pub variables: &'s Variables,
}

/// What a dialect makes of a query.
struct Lowered {
    expr: Expr,
    habits: Habits,
    quirks: Vec<Quirk>,
    other_reading: Option<OtherReading>,
}

/// Fails where the driver itself would refuse the query.
pub(crate) fn parse(source: &Source) -> Result<Query, Fault> {
    limits::QUERY_BYTES.check(source.query.len())?;
    if source.query.trim().is_empty() && source.using == Strategy::XPath {
        return Err(Fault::at(0, "the query is empty"));
    }
    let mut literals = Literals::new(source.variables);
    let lowered = (source.dialect.lower)(source, &mut literals)?;
    Ok(lowered.into_query(source.query, literals))
}

impl Lowered {
    fn new(expr: Expr, habits: Habits, quirks: Vec<Quirk>) -> Self {
        Self { expr, habits, quirks, other_reading: None }
    }

    fn into_query(self, source: &str, literals: Literals) -> Query {
        let Self { expr, habits, mut quirks, other_reading } = self;
        quirks.sort_unstable();
        quirks.dedup();
        Query { expr, habits, quirks, other_reading, wording: literals.into_wording(source) }
    }
}
