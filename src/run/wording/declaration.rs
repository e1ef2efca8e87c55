//! Puts into words what the app's source says of a selector.

use crate::check::declared::{SourceFault, SourceVerdict};
use crate::privacy::{Disclosed, Gate};
use crate::report::{Code, Declaration, Diagnosis, Warning};
use crate::source::app::OwnId;

pub(super) fn declaration(declared: &SourceVerdict, gate: &Gate) -> Declaration {
    let successor = declared.fault().and_then(|fault| fault.successor.as_ref());
    Declaration {
        state: declared.state,
        source: declared.line.as_ref().map(ToString::to_string),
        is_fault: declared.fault().is_some(),
        new_id: successor.and_then(|one| one.control.disclose_id(gate)).map(Disclosed::into_string),
    }
}

pub(super) fn warnings(declared: &SourceVerdict, gate: &Gate) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for &id in &declared.lapsed_ids {
        let id = gate.disclose(id);
        let message = format!("`{id}` was declared, and now the source cannot tell");
        warnings.push(Warning::new(Code::NoLongerDeclared, message));
    }
    for &id in &declared.moved_ids {
        let id = gate.disclose(id);
        let message = format!("a control that had `{id}` has lost it, and another declares it");
        warnings.push(Warning::new(Code::IdMoved, message));
    }
    if declared.has_lost_a_name {
        let message = "a Name that it tests was in the app's markup or resources, and is gone";
        warnings.push(Warning::new(Code::NameGone, message));
    }
    warnings
}

pub(super) fn diagnosis(fault: &SourceFault, gate: &Gate) -> Diagnosis {
    let id = gate.disclose(fault.id);
    let Some(successor) = &fault.successor else {
        return match fault.file {
            Some(file) => removed(format!("`{id}` was declared in {}, and is gone", file.name)),
            None if fault.was_declared => removed(format!("`{id}` was declared, and is gone")),
            None => Diagnosis::new(
                "not-in-source",
                format!("`{id}` is nowhere in the app's source"),
            )
            .with_help(
                "if a library or another app supplies it, list it in `toolkit_ids` under [project]",
            ),
        };
    };
    let line = &successor.control.line;
    let new_id = successor.control.disclose_id(gate);
    let has = match (&new_id, &successor.control.id) {
        (Some(new_id), _) => format!("the AutomationId `{new_id}`"),
        (None, OwnId::Computed) => "a computed AutomationId".to_owned(),
        (None, _) => "no AutomationId".to_owned(),
    };
    let diagnosis = if fault.is_name_of_successor() {
        let summary = format!("`{id}` is only a name: the control at {line} has {has}");
        Diagnosis::new("overridden", summary)
    } else {
        let control = if successor.is_sure { "the same control" } else { "a control in its place" };
        let summary = format!("`{id}` was declared, and is gone: {control}, at {line}, has {has}");
        Diagnosis::new("changed-in-source", summary)
    };
    if successor.is_sure && new_id.is_some_and(|id| !id.is_hidden()) {
        return diagnosis.with_help("`repair` carries the new id into the selector");
    }
    diagnosis
}

fn removed(summary: String) -> Diagnosis {
    Diagnosis::new("removed-from-source", summary).with_help(
        "give the control its id back, or change the tests; `accept` takes the break as known",
    )
}
