//! Carries an id that the app's source has changed into the selectors that need it.

use super::breakage::Doubt;
use super::model::{Edit, Remedy, Repair, Symptom, Upgrade};
use super::written::Written;
use crate::check::declared::{SourceFault, SourceVerdict};
use crate::dump::tree::Property;
use crate::privacy::{Disclosed, Gate};
use crate::report::DeclarationState;
use crate::selector::catalog::Selector;
use crate::selector::dialect::{CRITERIA, Editor, unquoted};
use crate::selector::query::{PropertyTest, Query};

/// A test in the selector's own query, and what the source says of its id.
struct Stale<'a> {
    test: &'a PropertyTest,
    fault: &'a SourceFault<'a>,
}

/// `None` if the source shows no change to an id of its own. Its scope is mended by itself.
pub(super) fn mend(index: usize, declared: &SourceVerdict, upgrade: &Upgrade) -> Option<Repair> {
    let selector = &upgrade.new.catalog.selectors[index];
    let mut stale = Vec::new();
    for test in selector.query.needed_tests() {
        let fault =
            declared.faults.iter().find(|fault| test.literal.identifier() == Some(fault.id));
        let changed =
            fault.filter(|fault| fault.was_declared || fault.state == DeclarationState::Overridden);
        stale.extend(changed.map(|fault| Stale { test, fault }));
    }
    let first = stale.first()?.fault;
    let remedy = match edit(index, selector, &stale, upgrade) {
        Ok(edit) => Remedy::Sure(Box::new(edit)),
        Err(doubt) => Remedy::Review(doubt, Vec::new()),
    };
    let symptom = Symptom::InSource { state: first.state, line: first.line() };
    Some(Repair { selector: index, symptom, remedy })
}

fn edit(
    index: usize,
    selector: &Selector,
    stale: &[Stale],
    upgrade: &Upgrade,
) -> Result<Edit, Doubt> {
    let mut written = Written::read(upgrade.document, index, selector).ok_or(Doubt::NoEdit)?;
    let mut from_the_end: Vec<&Stale> = stale.iter().collect();
    from_the_end.sort_by_key(|one| std::cmp::Reverse(one.test.span.start));
    let mut new_ids = Vec::new();
    for Stale { test, fault } in from_the_end {
        let id = new_id(fault, upgrade.gate)?;
        written = with_id(&written, selector, test, &id).ok_or(Doubt::NoEdit)?;
        new_ids.push(id);
    }
    let query = written.parse(selector, upgrade.variables).ok_or(Doubt::NoEdit)?;
    if !new_ids.iter().all(|id| needs(&query, id, upgrade.gate)) {
        return Err(Doubt::NoEdit);
    }
    Ok(Edit { written, query, is_rerouted: false })
}

fn new_id(fault: &SourceFault, gate: &Gate) -> Result<Disclosed, Doubt> {
    let successor = fault.successor.as_ref().ok_or(Doubt::NoNewId)?;
    let id = successor.control.disclose_id(gate).ok_or(Doubt::NoNewId)?;
    if !successor.is_sure {
        return Err(Doubt::UnsureRename);
    }
    if id.is_hidden() { Err(Doubt::NoEdit) } else { Ok(id) }
}

fn with_id(
    written: &Written,
    selector: &Selector,
    test: &PropertyTest,
    id: &Disclosed,
) -> Option<Written> {
    match written {
        Written::Query { using, text } => {
            let editor = Editor { source: text, printer: selector.printer() };
            let change = editor.set_literal(&test.span, id)?;
            let before = text.get(..change.span.start)?;
            let after = text.get(change.span.end..)?;
            Some(Written::Query { using: *using, text: format!("{before}{}{after}", change.text) })
        }
        Written::Criteria(values) => {
            let mut values = values.clone();
            let key = CRITERIA.iter().position(|(_, it)| *it == Property::AutomationId)?;
            values[key] = Some(unquoted(id)?);
            Some(Written::Criteria(values))
        }
    }
}

/// Whether the edited query was read back as it was meant.
fn needs(query: &Query, id: &Disclosed, gate: &Gate) -> bool {
    let mut ids = query.needed_tests().into_iter().filter_map(|test| test.literal.identifier());
    ids.any(|needed| gate.disclose(needed) == *id)
}
