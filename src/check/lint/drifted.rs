//! `drifted`: the selector still finds one element, and evidently not the one in the baseline.
//!
//! A report keeps little of an element, so a new path or Name alone proves nothing.

use super::Subject;
use crate::dump::tree::{Element, Property};
use crate::privacy::{Identifier, OldId};
use crate::report::{ElementView, ReportedId};
use crate::selector::query::Query;
use crate::strings::shape::Shape;

pub(super) fn lint(subject: &Subject) -> Option<String> {
    let baseline = subject.baseline?;
    subject.check.tried(subject.index).find_map(|(screen, outcome)| {
        let &[only] = outcome.selection.certain() else { return None };
        let was = baseline.only_match(&subject.selector().id, screen)?;
        let now = subject.check.screens[screen].tree.get(only);
        let anchor = baseline.anchor_id(&subject.selector().id, screen);
        let difference =
            difference(subject, was, now).or_else(|| left_behind(subject, anchor?, now))?;
        Some(format!(
            "it finds another element than in the baseline, at {}: {difference}",
            now.path()
        ))
    })
}

/// The group that held the match still holds one like it, and the match is now outside it.
fn left_behind(subject: &Subject, anchor: &ReportedId, now: Element) -> Option<String> {
    let tree = now.tree();
    let anchor = lasting(anchor)?;
    let &[group] = tree.with_value(Property::AutomationId, &anchor.text()) else { return None };
    let inside = tree.get(group).subtree();
    if inside.contains(&now.id().0) {
        return None;
    }
    tree.range(inside).find(|other| {
        other.control_type() == now.control_type()
            && other.symbol(Property::AutomationId) == now.symbol(Property::AutomationId)
    })?;
    Some(format!("the one inside `{}` is still there", subject.gate.disclose(anchor)))
}

fn difference(subject: &Subject, was: &ElementView, now: Element) -> Option<String> {
    let query = &subject.selector().query;
    let id = ReportedId::from(now.disclose(Property::AutomationId, subject.gate));
    if let Some(old) = lasting(&was.automation_id)
        && id != was.automation_id
        && !tests(query, Property::AutomationId)
    {
        let lives_on = !now.tree().with_value(Property::AutomationId, &old.text()).is_empty();
        // Where the Name still agrees, a new id is more likely the same control's.
        let is_replaced = !tests(query, Property::Name)
            && lasting(&id)
                .is_some_and(|new| OldId::new(old).relation(new).resemblance().is_none());
        if lives_on || is_replaced {
            // The baseline's id may have passed a laxer gate.
            let old = ReportedId::from(subject.gate.disclose(old));
            return Some(format!("the id was `{old}` and is `{id}`"));
        }
    }
    let has_its_id = id == was.automation_id && lasting(&id).is_some();
    let control_type = now.disclose_control_type(subject.gate);
    let are_known = !control_type.is_empty() && !was.control_type.is_empty();
    if are_known && control_type != was.control_type && !(has_its_id && now.path() == was.path) {
        return Some(format!("the control type was {} and is {control_type}", was.control_type));
    }
    let class = ReportedId::from(now.disclose(Property::ClassName, subject.gate));
    let has_other_class =
        class != was.class_name && lasting(&class).and(lasting(&was.class_name)).is_some();
    if has_other_class && !has_its_id && !tests(query, Property::Name) {
        return Some(format!("the class is now `{class}`"));
    }
    None
}

/// A value that should be the same in every build.
fn lasting(value: &ReportedId) -> Option<Identifier<'_>> {
    value.identifier().filter(|identifier| identifier.shape() == Shape::Authored)
}

/// Whether the last step pins the property down.
fn tests(query: &Query, property: Property) -> bool {
    let last = query.main_path().and_then(|path| path.steps.last());
    last.is_some_and(|step| {
        step.property_tests().any(|test| test.is_equality() && test.property() == property)
    })
}
