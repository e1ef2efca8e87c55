//! A selector's own source strings. They hold the user's text, so they go only back to their files.

use crate::selector::catalog::Selector;
use crate::selector::catalog::document::Node;
use crate::selector::catalog::edit::Edits;
use crate::selector::dialect::{self, CRITERIA, Source, Strategy, Variables, has_variable};
use crate::selector::query::Query;

/// A value for each key of [`CRITERIA`] that is set.
pub(super) type Criteria = [Option<String>; CRITERIA.len()];

#[derive(Clone, PartialEq)]
pub(crate) enum Written {
    Criteria(Criteria),
    Query { using: Strategy, text: String },
}

pub(crate) fn query_as_written(document: &Node, index: usize) -> Option<&str> {
    document.get("selector")?.items()?.get(index)?.get("query")?.as_str()
}

impl Written {
    pub(super) fn read(document: &Node, index: usize, selector: &Selector) -> Option<Self> {
        if selector.dialect.is_some() {
            let text = query_as_written(document, index)?.to_owned();
            return Some(Self::Query { using: selector.using, text });
        }
        let entry = document.get("selector")?.items()?.get(index)?;
        let values =
            CRITERIA.map(|(key, _)| Some(entry.get("required")?.get(key)?.as_str()?.into()));
        Some(Self::Criteria(values))
    }

    pub(crate) fn using(&self) -> Strategy {
        if let Self::Query { using, .. } = self { *using } else { Strategy::XPath }
    }

    pub(super) fn parse(&self, selector: &Selector, variables: &Variables) -> Option<Query> {
        let parsed = match self {
            Self::Criteria(values) => dialect::parse_criteria(
                |key| values[CRITERIA.iter().position(|(known, _)| *known == key)?].as_deref(),
                variables,
            ),
            Self::Query { using, text } => dialect::parse(&Source {
                query: text,
                dialect: selector.dialect?,
                using: *using,
                is_scoped: selector.within.is_some(),
                variables,
            }),
        };
        parsed.ok()
    }

    pub(super) fn has_variable(&self) -> bool {
        match self {
            Self::Criteria(values) => values.iter().flatten().any(|value| has_variable(value)),
            Self::Query { text, .. } => has_variable(text),
        }
    }

    /// Touches only the keys that differ from `before`.
    pub(super) fn write_over(&self, before: &Self, index: usize, edits: &mut Edits) {
        match (self, before) {
            (Self::Criteria(values), Self::Criteria(old_values)) => {
                for (((key, _), value), old_value) in CRITERIA.iter().zip(values).zip(old_values) {
                    if value == old_value {
                        continue;
                    }
                    match value {
                        Some(value) => edits.set(index, &["required", key], value.as_str()),
                        None => edits.unset(index, &["required", key]),
                    }
                }
            }
            (Self::Query { using, text }, _) => {
                edits.set(index, &["query"], text.as_str());
                if *using != before.using() {
                    edits.set(index, &["using"], using.name());
                }
            }
            (Self::Criteria(_), Self::Query { .. }) => {}
        }
    }
}
