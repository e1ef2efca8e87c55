//! Adds the suggestions that pass every check to a catalog, and leaves the rest of it as it is.

use foldhash::HashSet;

use super::Suggestion;
use crate::check::{Check, Screen};
use crate::dump::tree::ElementId;
use crate::report::{Status, screen_name};
use crate::selector::catalog::document::{Node, Syntax};
use crate::selector::catalog::edit::{Edits, Item, Uneditable};
use crate::selector::dialect::Dialect;

/// By screen, the elements that a selector of the catalog already finds alone.
pub(crate) fn covered(check: &Check) -> HashSet<(usize, ElementId)> {
    let outcomes = (0..check.catalog.selectors.len()).flat_map(|selector| check.tried(selector));
    outcomes
        .filter(|(_, outcome)| outcome.status == Status::Matched)
        .filter_map(|(screen, outcome)| match outcome.selection.certain() {
            &[only] => Some((screen, only)),
            _ => None,
        })
        .collect()
}

/// The new source, and how many selectors it gained.
pub(crate) fn extend(
    source: &str,
    suggestions: &[Suggestion],
    covered: &HashSet<(usize, ElementId)>,
    screens: &[Screen],
    dialect: Dialect,
) -> Result<(String, usize), Uneditable> {
    let document = Syntax::of(source).parse(source).map_err(|_| Uneditable)?;
    let mut edits = Edits::default();
    // Keys that each new entry needs, so that the catalog's defaults do not change its meaning.
    let mut overrides = Vec::new();
    match default_of(&document, "dialect") {
        None if document.get("selector").is_none() => {
            edits.set_top(&["defaults", "dialect"], dialect.name)
        }
        usual if usual.unwrap_or(Dialect::WINAPPDRIVER.name) == dialect.name => {}
        _ => overrides.push(("dialect", Item::from(dialect.name))),
    }
    for (key, value) in [("start", "root"), ("within", "")] {
        if default_of(&document, key).is_some() {
            overrides.push((key, value.into()));
        }
    }

    let mut queries = HashSet::default();
    let mut missing = Vec::new();
    for suggestion in suggestions {
        let (Ok(located), Ok(id)) = (&suggestion.located, &suggestion.id) else { continue };
        if covered.contains(&(suggestion.screen, suggestion.element.id())) {
            queries.insert(located.query.as_str());
        } else {
            missing.push((suggestion, located.query.as_str(), id.name.as_str()));
        }
    }
    let known = queries.len();
    for (suggestion, query, id) in missing {
        if queries.insert(query) {
            let evidence = vec![
                ("capture_id", screen_name(screens[suggestion.screen].dump).into()),
                ("uia_path", suggestion.element.path().into()),
            ];
            let own = [("id", id.into()), ("query", query.into())];
            edits.append([&own[..], &overrides, &[("evidence", Item::Table(evidence))]].concat());
        }
    }
    Ok((edits.apply(source)?, queries.len() - known))
}

fn default_of<'d>(document: &'d Node, key: &str) -> Option<&'d str> {
    document.get("defaults")?.get(key)?.as_str()
}
