//! Puts suggestions, their gates and the audit into words.

use std::borrow::Cow;

use super::element_view;
use crate::check::Screen;
use crate::dump::tree::{Element, Property};
use crate::mend::suggest::{
    Audit, IdSource, Obstacle, Readiness, Refusal, Role, Suggestion, role_of,
};
use crate::privacy::Gate;
use crate::report::{
    AuditView, DuplicateId, ElementView, GateView, RoleView, SuggestReport, SuggestionView,
};
use crate::selector::dialect::Dialect;

/// Why a gate passes, or why it fails.
type Finding = Result<&'static str, Cow<'static, str>>;

pub(crate) fn suggest_report(
    suggestions: &[Suggestion],
    screens: &[Screen],
    dialect: Dialect,
    gate: &Gate,
) -> SuggestReport {
    SuggestReport {
        dialect: dialect.name,
        audit: audit_view(Audit::of(suggestions, gate), suggestions.len()),
        suggestions: suggestions.iter().map(|one| view(one, screens, gate)).collect(),
    }
}

fn audit_view(audit: Audit, element_count: usize) -> AuditView {
    let a_count = audit.count(Readiness::A);
    let b_count = audit.count(Readiness::B);
    let c_count = audit.count(Readiness::C);
    let duplicates = audit.duplicates.into_iter();
    AuditView {
        element_count,
        a_count,
        b_count,
        c_count,
        stable_share: (1000 * (a_count + b_count) / element_count.max(1)) as f64 / 1000.0,
        missing_id_count: audit.without_id,
        unusable_id_count: audit.with_unusable_id,
        unrevealed_id_count: audit.with_unrevealed_id,
        duplicate_ids: duplicates
            .map(|(id, count)| DuplicateId { automation_id: id.into(), count })
            .collect(),
    }
}

fn view(suggestion: &Suggestion, screens: &[Screen], gate: &Gate) -> SuggestionView {
    let Suggestion { screen, element, located, id, .. } = suggestion;
    let ready = located.as_ref().ok().zip(id.as_ref().ok());
    let dump = if screens.len() > 1 { Some(screens[*screen].dump.to_owned()) } else { None };
    let findings = [
        ("id_valid", id_valid(suggestion)),
        ("anchor_resolved", anchor_resolved(suggestion)),
        ("unique", unique(suggestion, screens)),
        ("dialect_compatible", dialect_compatible(suggestion)),
    ];
    SuggestionView {
        element: ElementView { dump, ..element_view(*element, gate) },
        readiness: match suggestion.readiness() {
            Readiness::A => "A",
            Readiness::B => "B",
            Readiness::C => "C",
        },
        selector_id: ready.map(|(_, id)| id.name.clone()),
        id_source: ready.map(|(_, id)| match id.source {
            IdSource::AutomationId => "automation-id",
            IdSource::AncestorAndType => "ancestor-and-type",
        }),
        query: ready.map(|(located, _)| located.query.clone()),
        roles: roles(*element, gate),
        gates: findings.map(|(gate, finding)| GateView {
            gate,
            passed: finding.is_ok(),
            reason: finding.map_or_else(|reason| reason, Cow::Borrowed),
        }),
        advice: if ready.is_none() { Some(advice(suggestion, gate)) } else { None },
    }
}

fn roles(element: Element, gate: &Gate) -> Vec<RoleView> {
    let mut roles = Vec::new();
    for property in [Property::AutomationId, Property::ClassName] {
        if let Some(role) = role_of(element, property, gate) {
            roles.push(role_view(property.name(), role));
        }
    }
    if !element.control_type().name().is_empty() {
        roles.push(role_view("ControlType", Role::Structure));
    }
    if element.has_name() {
        roles.push(role_view("Name", Role::UserText));
    }
    roles.push(role_view("Path", Role::Position));
    roles
}

fn role_view(attribute: &'static str, role: Role) -> RoleView {
    let role = match role {
        Role::AuthoredId => "authored-id",
        Role::StableClass => "stable-class",
        Role::Structure => "structure",
        Role::Generated => "generated",
        Role::BuildSpecific => "build-specific",
        Role::UserText => "user-text",
        Role::Position => "position",
        Role::Unreadable => "unreadable",
        Role::Unrevealed => "unrevealed",
    };
    RoleView { attribute, role }
}

fn id_valid(suggestion: &Suggestion) -> Finding {
    let reason = match suggestion.id.as_ref().map(|id| id.source) {
        Ok(IdSource::AutomationId) => return Ok("named after its AutomationId"),
        Ok(IdSource::AncestorAndType) => return Ok("named after an ancestor and its own type"),
        Err(Refusal::NoSource) => "it has no authored id, and no ancestor gives a name",
        Err(Refusal::MostlyDigits) => "its id is mostly digits, and no ancestor gives a name",
        Err(Refusal::TooShort) => "its id is too short, and no ancestor gives a name",
        Err(Refusal::Generic) => "its id is generic, and no ancestor gives a name",
    };
    Err(reason.into())
}

fn anchor_resolved(suggestion: &Suggestion) -> Finding {
    match &suggestion.located {
        Ok(located) if located.is_by_own_id => Ok("its own authored id"),
        Ok(located) if located.anchor.is_some() => Ok("an ancestor's authored id or stable class"),
        Ok(_) => Ok("its stable class, or its type in a window that is an anchor"),
        Err(Obstacle::NoAnchor) => {
            Err("neither it nor an ancestor has an id or class that lasts".into())
        }
        Err(Obstacle::DataRow) => Err("it is a row of data without an authored id".into()),
        Err(Obstacle::OutsideView) => Err("no search reaches it".into()),
        Err(_) => Ok("it or an ancestor has an id or class that lasts"),
    }
}

fn unique(suggestion: &Suggestion, screens: &[Screen]) -> Finding {
    let (screen, reason) = match suggestion.located {
        Ok(_) if screens.len() == 1 => return Ok("it finds this element and no other"),
        Ok(_) => return Ok("it finds this element, and no other on any dump"),
        Err(Obstacle::Twins(screen)) => (screen, "nothing that lasts singles it out"),
        Err(Obstacle::Namesake(screen)) => (screen, "its selector would find another element"),
        Err(Obstacle::CutOff(screen)) => (screen, "a twin could lie where the capture stops"),
        Err(Obstacle::Undecidable(screen)) => (screen, "too little is recorded to rule out a twin"),
        Err(_) => return Err("there is no selector to run".into()),
    };
    if screen == suggestion.screen {
        return Err(reason.into());
    }
    Err(format!("{reason} in {}", screens[screen].dump).into())
}

fn dialect_compatible(suggestion: &Suggestion) -> Finding {
    let reason = match suggestion.located {
        Ok(_) => return Ok("the driver reads the query as it is meant"),
        Err(Obstacle::OutsideView) => "it is outside the view that the driver searches",
        Err(Obstacle::IsStart) => "the driver's searches start at it, and do not return it",
        Err(Obstacle::Unquotable) => "its id or class cannot be written in this dialect",
        Err(_) => return Ok("it is in the view that the driver searches"),
    };
    Err(reason.into())
}

fn advice(suggestion: &Suggestion, gate: &Gate) -> &'static str {
    match (&suggestion.located, role_of(suggestion.element, Property::AutomationId, gate)) {
        (_, Some(Role::Unrevealed)) => {
            "--reveal catalog hides its id: drop that level, or list the id under [reveal] show"
        }
        (Ok(_), _) => "ask for an AutomationId that says what the control is for",
        (Err(Obstacle::CutOff(_)), _) => "capture the whole tree",
        (Err(Obstacle::Undecidable(_)), _) => {
            "use an unredacted capture that records ids, classes and types"
        }
        (Err(Obstacle::OutsideView), _) => "use a driver whose view has it, such as uiautomation",
        (Err(Obstacle::IsStart), _) => "use the session's own window",
        (Err(Obstacle::Unquotable), _) => "ask for an AutomationId of plain characters",
        (_, Some(Role::Unreadable)) => "capture it again in full, or pass --encoding",
        (_, Some(Role::UserText)) => {
            "ask for an AutomationId that holds no text, or list this one under [reveal] show"
        }
        _ if suggestion.has_unique_name => "only its Name is unique: add it yourself",
        (_, None) => "ask for an AutomationId",
        (_, Some(Role::AuthoredId)) => {
            "ask for an AutomationId that is unique, or for one on its container"
        }
        _ => "ask for an AutomationId that is the same in every run and build",
    }
}
