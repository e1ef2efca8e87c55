//! A selector's own source strings. They hold the user's text, so they go only back to the catalog.

use super::{Remedy, Repair, Upgrade};
use crate::report::screen_name;
use crate::selector::catalog::Selector;
use crate::selector::catalog::document::{Node, Syntax};
use crate::selector::catalog::edit::{Edits, Uneditable};
use crate::selector::dialect::{self, CRITERIA, Source, Strategy, Variables};
use crate::selector::query::Query;

/// A value for each key of [`CRITERIA`] that is set.
pub(super) type Criteria = [Option<String>; CRITERIA.len()];

#[derive(Clone, PartialEq)]
pub(crate) enum Written {
    Criteria(Criteria),
    Query { using: Strategy, text: String },
}

impl Written {
    /// Or a call chain: the strategy that a catalog takes by default.
    pub(super) fn xpath(text: String) -> Self {
        Self::Query { using: Strategy::XPath, text }
    }

    pub(super) fn read(document: &Node, index: usize, selector: &Selector) -> Option<Self> {
        let entry = document.get("selector")?.items()?.get(index)?;
        let string = |table: &Node, key| table.get(key)?.as_str().map(str::to_owned);
        Some(match selector.dialect {
            Some(_) => Self::Query { using: selector.using, text: string(entry, "query")? },
            None => Self::Criteria(CRITERIA.map(|(key, _)| string(entry.get("required")?, key))),
        })
    }

    pub(crate) fn using(&self) -> Strategy {
        if let Self::Query { using, .. } = self { *using } else { Strategy::XPath }
    }

    pub(super) fn parse(&self, selector: &Selector, variables: &Variables) -> Option<Query> {
        match self {
            Self::Criteria(values) => {
                let value_of =
                    |key: &str| values[CRITERIA.iter().position(|(k, _)| *k == key)?].as_deref();
                dialect::parse_criteria(value_of, variables).ok()
            }
            Self::Query { using, text } => {
                let (dialect, is_scoped) = (selector.dialect?, selector.within.is_some());
                dialect::parse(&Source {
                    query: text,
                    dialect,
                    using: *using,
                    is_scoped,
                    variables,
                })
                .ok()
            }
        }
    }

    pub(super) fn has_variable(&self) -> bool {
        match self {
            Self::Criteria(values) => values.iter().flatten().any(|value| has_variable(value)),
            Self::Query { text, .. } => has_variable(text),
        }
    }

    /// Touches only the keys that differ from `before`.
    fn write_over(&self, before: &Self, index: usize, edits: &mut Edits) {
        match (self, before) {
            (Self::Criteria(values), Self::Criteria(old_values)) => {
                let all = CRITERIA.iter().zip(values.iter().zip(old_values));
                for ((key, _), (value, _)) in all.filter(|(_, (value, old))| value != old) {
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

pub(super) fn has_variable(text: &str) -> bool {
    text.replace("$${", "").contains("${")
}

impl Repair {
    /// Whether `--write` makes it. An imported selector's place to change is the test code.
    pub(crate) fn is_writable(&self, upgrade: &Upgrade) -> bool {
        matches!(self.remedy, Remedy::Sure(_))
            && upgrade.new.catalog.selectors[self.selector].sources.is_empty()
    }
}

/// `source` with the writable repairs made, and their evidence brought up to date.
pub(crate) fn apply(
    source: &str,
    repairs: &[Repair],
    upgrade: &Upgrade,
) -> Result<String, Uneditable> {
    let read =
        |document, index| Written::read(document, index, &upgrade.new.catalog.selectors[index]);
    let (mut edits, mut intended) = (Edits::default(), Vec::new());
    for Repair { selector, breakage, remedy } in repairs.iter().filter(|r| r.is_writable(upgrade)) {
        let (Remedy::Sure(edit), Some(&first)) = (remedy, breakage.to.first()) else { continue };
        let screen = upgrade.new.screens[breakage.screen];
        edit.written.write_over(
            &read(upgrade.document, *selector).ok_or(Uneditable)?,
            *selector,
            &mut edits,
        );
        edits.set(*selector, &["evidence", "capture_id"], screen_name(screen.dump));
        edits.set(*selector, &["evidence", "uia_path"], screen.tree.get(first).path());
        intended.push((*selector, &edit.written));
    }
    let edited = edits.apply(source)?;
    let document = Syntax::of(&edited).parse(&edited).map_err(|_| Uneditable)?;
    let is_as_intended = intended.into_iter().all(|(index, written)| {
        let selector = &upgrade.new.catalog.selectors[index];
        match (Written::read(&document, index, selector), written) {
            (Some(Written::Query { text, .. }), Written::Query { text: wanted, .. }) => {
                text == *wanted
            }
            (found, _) => found.as_ref() == Some(written),
        }
    });
    if is_as_intended { Ok(edited) } else { Err(Uneditable) }
}
