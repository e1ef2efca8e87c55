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
    let mut covered = HashSet::default();
    for selector in 0..check.catalog.selectors.len() {
        for (screen, outcome) in check.found(selector) {
            if let (Status::Matched, &[only]) = (outcome.status, outcome.selection.certain()) {
                covered.insert((screen, only));
            }
        }
    }
    covered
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
    let usual = default_of(&document, "dialect");
    if usual.is_none() && document.get("selector").is_none() {
        edits.set_top(&["defaults", "dialect"], dialect.name);
    } else if usual.unwrap_or(Dialect::WINAPPDRIVER.name) != dialect.name {
        overrides.push(("dialect", Item::from(dialect.name)));
    }
    for (key, value) in [("start", "root"), ("within", "")] {
        if default_of(&document, key).is_some() {
            overrides.push((key, value.into()));
        }
    }

    // One query can find its element on several screens, and is written only once.
    let mut queries = HashSet::default();
    for suggestion in suggestions {
        if let (Ok(located), Ok(_)) = (&suggestion.located, &suggestion.id)
            && covered.contains(&(suggestion.screen, suggestion.element.id()))
        {
            queries.insert(&located.query);
        }
    }
    let known = queries.len();
    for suggestion in suggestions {
        let (Ok(located), Ok(id)) = (&suggestion.located, &suggestion.id) else { continue };
        if queries.insert(&located.query) {
            let evidence = vec![
                ("capture_id", screen_name(screens[suggestion.screen].dump).into()),
                ("uia_path", suggestion.element.path().into()),
            ];
            let own = [("id", id.name.as_str().into()), ("query", located.query.as_str().into())];
            edits.append([&own[..], &overrides, &[("evidence", Item::Table(evidence))]].concat());
        }
    }
    Ok((edits.apply(source)?, queries.len() - known))
}

fn default_of<'d>(document: &'d Node, key: &str) -> Option<&'d str> {
    document.get("defaults")?.get(key)?.as_str()
}
