//! Writes the sure repairs into the catalog's source.

use super::model::{Remedy, Repair, Upgrade};
use super::written::Written;
use crate::report::screen_name;
use crate::selector::catalog::document::Syntax;
use crate::selector::catalog::edit::{Edits, Uneditable};

/// `source` with the writable repairs made, and their evidence brought up to date.
pub(crate) fn apply(
    source: &str,
    repairs: &[Repair],
    upgrade: &Upgrade,
) -> Result<String, Uneditable> {
    let selectors = &upgrade.new.catalog.selectors;
    let mut edits = Edits::default();
    let mut intended = Vec::new();
    for repair in repairs.iter().filter(|repair| repair.is_writable(upgrade)) {
        let Remedy::Sure(edit) = &repair.remedy else { continue };
        let Some(&first) = repair.breakage.to.first() else { continue };
        let index = repair.selector;
        let before = Written::read(upgrade.document, index, &selectors[index]).ok_or(Uneditable)?;
        edit.written.write_over(&before, index, &mut edits);
        let screen = upgrade.new.screens[repair.breakage.screen];
        edits.set(index, &["evidence", "capture_id"], screen_name(screen.dump));
        edits.set(index, &["evidence", "uia_path"], screen.tree.get(first).path());
        intended.push((index, &edit.written));
    }
    let edited = edits.apply(source)?;

    // Read the result back, to be sure that it says what was meant.
    let document = Syntax::of(&edited).parse(&edited).map_err(|_| Uneditable)?;
    let is_as_intended = intended.into_iter().all(|(index, written)| {
        match (Written::read(&document, index, &selectors[index]), written) {
            (Some(Written::Query { text, .. }), Written::Query { text: wanted, .. }) => {
                text == *wanted
            }
            (found, _) => found.as_ref() == Some(written),
        }
    });
    if is_as_intended { Ok(edited) } else { Err(Uneditable) }
}
