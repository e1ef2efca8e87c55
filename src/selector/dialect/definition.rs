//! What a dialect consists of, and what goes into its parser and comes out.

use super::fault::Fault;
use super::literals::{Literals, Variables};
use super::notation::Notation;
use super::strategy::Strategy;
use crate::dump::tree::ViewKind;
use crate::files::limits;
use crate::selector::query::{DriverRules, Expr, OtherReading, Query, Quirk};

#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub name: &'static str,
    /// The view of the tree that the driver searches.
    pub view: ViewKind,
    pub(super) parse: fn(&Source, &mut Literals) -> Result<Parsed, Fault>,
    /// The notation of a given query, or with `None` the one for new selectors.
    pub(super) notation: fn(Option<&Query>) -> &'static Notation,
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

/// A [`Query`] without its masked wording, which is made the same way for every dialect.
pub(super) struct Parsed {
    pub expr: Expr,
    pub rules: DriverRules,
    pub quirks: Vec<Quirk>,
    pub other_reading: Option<OtherReading>,
}

/// Fails where the driver itself would refuse the query.
pub(crate) fn parse(source: &Source) -> Result<Query, Fault> {
    limits::QUERY_BYTES.check(source.query.len())?;
    if source.query.trim().is_empty() && source.using == Strategy::XPath {
        return Err(Fault::at(0, "the query is empty"));
    }
    let mut literals = Literals::new(source.variables);
    let parsed = (source.dialect.parse)(source, &mut literals)?;
    Ok(parsed.into_query(source.query, literals))
}

impl Parsed {
    pub(super) fn new(expr: Expr, rules: DriverRules, quirks: Vec<Quirk>) -> Self {
        Self { expr, rules, quirks, other_reading: None }
    }

    pub(super) fn into_query(self, source: &str, literals: Literals) -> Query {
        let Self { expr, rules, mut quirks, other_reading } = self;
        quirks.sort_unstable();
        quirks.dedup();
        Query { expr, rules, quirks, other_reading, wording: literals.into_wording(source) }
    }
}
