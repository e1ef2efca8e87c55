//! What a dialect consists of, and what goes into its parser.

use super::fault::Fault;
use super::notation::Notation;
use super::notes::{Notes, Variables};
use super::strategy::Strategy;
use crate::dump::tree::ViewKind;
use crate::files::limits;
use crate::selector::query::Query;

#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub name: &'static str,
    /// The view of the tree that the driver searches.
    pub view: ViewKind,
    /// Whether a server answers WebDriver calls in it, so that `import --dialect` takes it.
    pub is_webdriver: bool,
    pub(super) parse: fn(&Source, &mut Notes) -> Result<Query, Fault>,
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

/// Fails where the driver itself would refuse the query.
pub(crate) fn parse(source: &Source) -> Result<Query, Fault> {
    limits::QUERY_BYTES.check(source.query.len())?;
    if source.query.trim().is_empty() && source.using == Strategy::XPath {
        return Err(Fault::at(0, "the query is empty"));
    }
    if source.using != Strategy::XPath && !source.dialect.is_webdriver {
        return Err(Fault::whole("`using` is for WebDriver's dialects"));
    }
    let mut notes = Notes::new(source.variables);
    let query = (source.dialect.parse)(source, &mut notes)?;
    Ok(notes.attach_to(query, source.query))
}
