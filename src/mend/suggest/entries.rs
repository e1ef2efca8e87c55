//! Adds the suggestions that pass every gate to a catalog, and leaves the rest of it as it is.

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
    let default = |key| document.get("defaults")?.get(key).and_then(Node::as_str);
    let (mut edits, mut overrides) = (Edits::default(), Vec::new());
    match default("dialect") {
        None if document.get("selector").is_none() => {
            edits.set_top(&["defaults", "dialect"], dialect.name)
        }
        usual if usual.unwrap_or(Dialect::WINAPPDRIVER.name) == dialect.name => {}
        _ => overrides.push(("dialect", Item::from(dialect.name))),
    }
    overrides.extend(default("start").map(|_| ("start", "root".into())));
    overrides.extend(default("within").map(|_| ("within", "".into())));

    let ready =
        suggestions.iter().filter_map(|s| Some((s, s.located.as_ref().ok()?, s.id.as_ref().ok()?)));
    let (there, missing): (Vec<_>, Vec<_>) =
        ready.partition(|(s, ..)| covered.contains(&(s.screen, s.element.id())));
    let mut queries: HashSet<&str> = there.iter().map(|(_, located, _)| &*located.query).collect();
    let known = queries.len();
    for (suggestion, located, id) in missing {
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
