//! Writes the sure repairs into the catalog's source.

use foldhash::HashMap;

use super::model::{Remedy, Repair, Symptom, Upgrade};
use super::written::Written;
use crate::report::screen_name;
use crate::selector::catalog::document::{Node, Syntax};
use crate::selector::catalog::edit::{Edits, Uneditable};

/// `source` with the writable repairs made, and their evidence brought up to date.
pub(crate) fn apply(
    source: &str,
    repairs: &[Repair],
    upgrade: &Upgrade,
) -> Result<String, Uneditable> {
    let selectors = &upgrade.new.catalog.selectors;
    let document = Syntax::of(source).parse(source).map_err(|_| Uneditable)?;
    let indexes = indexes_by_id(&document);
    let mut edits = Edits::default();
    let mut intended = Vec::new();
    for repair in repairs.iter().filter(|repair| repair.is_writable(upgrade)) {
        let Remedy::Sure(edit) = &repair.remedy else { continue };
        let selector = &selectors[repair.selector];
        let index = *indexes.get(selector.id.as_str()).ok_or(Uneditable)?;
        let before = Written::read(&document, index, selector).ok_or(Uneditable)?;
        edit.written.write_over(&before, index, &mut edits);
        if let Symptom::OnScreen(breakage) = &repair.symptom
            && let Some(&first) = breakage.to.first()
        {
            let screen = upgrade.new.screens[breakage.screen];
            edits.set(index, &["evidence", "capture_id"], screen_name(screen.dump));
            edits.set(index, &["evidence", "uia_path"], screen.tree.get(first).path());
        }
        intended.push((index, selector, &edit.written));
    }
    let edited = edits.apply(source)?;

    // Read the result back, to be sure that it says what was meant.
    let document = Syntax::of(&edited).parse(&edited).map_err(|_| Uneditable)?;
    let is_as_intended = intended.into_iter().all(|(index, selector, written)| {
        match (Written::read(&document, index, selector), written) {
            (Some(Written::Query { text, .. }), Written::Query { text: wanted, .. }) => {
                text == *wanted
            }
            (found, _) => found.as_ref() == Some(written),
        }
    });
    if is_as_intended { Ok(edited) } else { Err(Uneditable) }
}

/// Under `--tests`, a selector's index in the catalog need not be its index in the file.
fn indexes_by_id(document: &Node) -> HashMap<&str, usize> {
    let entries = document.get("selector").and_then(Node::items).unwrap_or_default();
    let mut indexes = HashMap::default();
    for (index, entry) in entries.iter().enumerate() {
        indexes.insert(entry.get("id").and_then(Node::as_str).unwrap_or_default().trim(), index);
    }
    indexes
}
