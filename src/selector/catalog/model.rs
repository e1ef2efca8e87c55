//! A valid catalog and its selectors.

use std::fmt;
use std::iter::successors;

use chrono::NaiveDate;

use crate::privacy::{Literal, Reveal};
use crate::report::{Code, DeclarationState, Evidence, Status};
use crate::selector::dialect::{Dialect, Strategy};
use crate::selector::eval::Start;
use crate::selector::query::Query;

#[derive(Default)]
pub(crate) struct Catalog {
    /// In the order of the file.
    pub selectors: Vec<Selector>,
    /// Indexes of the selectors, each after the one that it searches within.
    pub scopes_first: Vec<usize>,
    pub warnings: WarningRules,
    /// The least private level at which any command may run.
    pub reveal: Reveal,
    /// Patterns for the gate.
    pub always_shown: Vec<Literal>,
    pub always_hidden: Vec<Literal>,
    pub variable_values: Vec<Literal>,
}

/// Paths that save flags, as written: relative to the catalog.
#[derive(Default)]
pub(crate) struct Project {
    pub baseline: Option<String>,
    pub tests: Vec<String>,
    pub app: Vec<String>,
    /// No paths, but patterns of the ids that the app's source need not have.
    pub toolkit_ids: Vec<String>,
}

pub(crate) struct Selector {
    pub id: String,
    pub description: String,
    pub stability_score: Option<u8>,
    pub evidence: Evidence,
    pub query: Query,
    /// `None` for `required` criteria.
    pub dialect: Option<Dialect>,
    pub using: Strategy,
    pub expect: Expect,
    pub start: Start,
    /// An index into the catalog.
    pub within: Option<usize>,
    /// It came from test code that does not show where the search starts.
    pub has_unknown_scope: bool,
    pub screens: Vec<String>,
    pub sources: Vec<String>,
    pub warnings: WarningRules,
    pub waiver: Option<Waiver>,
    /// The line of its query or criteria, or 0 if that is only in the test code.
    pub line: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expect {
    Exactly(usize),
    Some,
    Optional,
}

pub(crate) struct Waiver {
    pub reason: String,
    /// The last day on which it holds.
    pub expires: NaiveDate,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct WarningRules {
    pub allow: Vec<Code>,
    pub deny: Vec<Code>,
}

impl Catalog {
    /// The selectors that it searches within, the innermost first.
    pub(crate) fn scopes_of(&self, selector: &Selector) -> impl Iterator<Item = &Selector> {
        let indexes = successors(selector.within, |&scope| self.selectors[scope].within);
        indexes.map(|scope| &self.selectors[scope])
    }
}

impl fmt::Display for Expect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => count.fmt(f),
            Self::Some => f.write_str("some"),
            Self::Optional => f.write_str("optional"),
        }
    }
}

impl Selector {
    /// A selector with the default for every other key.
    pub(crate) fn new(id: &str, query: Query) -> Self {
        Self {
            id: id.to_owned(),
            description: String::new(),
            stability_score: None,
            evidence: Evidence::default(),
            query,
            dialect: None,
            using: Strategy::XPath,
            expect: Expect::Exactly(1),
            start: Start::Root,
            within: None,
            has_unknown_scope: false,
            screens: Vec::new(),
            sources: Vec::new(),
            warnings: WarningRules::default(),
            waiver: None,
            line: 0,
        }
    }

    pub(crate) fn names_screens(&self) -> bool {
        !self.screens.is_empty()
    }

    pub(crate) fn wants_one(&self) -> bool {
        matches!(self.expect, Expect::Exactly(1) | Expect::Optional)
    }

    pub(crate) fn may_find_nothing(&self) -> bool {
        matches!(self.expect, Expect::Exactly(0) | Expect::Optional)
    }

    /// Whether dumps on which it has this status, and so many matches, could show it to break.
    pub(crate) fn is_guarded(&self, status: Status, match_count: usize) -> bool {
        let is_rightly_absent = self.expect == Expect::Exactly(0) && status.holds();
        match_count > 0 || status == Status::Matched || is_rightly_absent
    }

    /// Whether the app's source, in which it has this state, could show it to break.
    pub(crate) fn is_guarded_by_source(&self, state: DeclarationState) -> bool {
        state == DeclarationState::Declared && !self.may_find_nothing()
    }

    pub(crate) fn dialect_name(&self) -> &'static str {
        self.dialect.map_or("required", |dialect| dialect.name)
    }
}
