//! `drifted`: the selector still finds one element, and evidently not the one in a saved report.
//!
//! A report keeps little of an element, so a new path or Name alone proves nothing.

use super::Drift;
use super::saved_report::Saved;
use crate::check::outcomes::Check;
use crate::dump::tree::{Element, Property};
use crate::privacy::{Gate, Identifier, OldId};
use crate::report::{ElementView, ReportedId};
use crate::selector::query::Query;
use crate::strings::shape::Shape;

pub(super) fn find(check: &Check, index: usize, saved: &Saved, gate: &Gate) -> Option<Drift> {
    let query = &check.catalog.selectors[index].query;
    check.found(index).find_map(|(screen, outcome)| {
        let &[only] = outcome.selection.certain() else { return None };
        let was = saved.only_match(screen)?;
        let now = check.screens[screen].tree.get(only);
        let anchor = saved.on_screen(screen)?.anchor_id;
        let difference =
            difference(query, was, now, gate).or_else(|| left_behind(anchor?, now, gate))?;
        Some(Drift { screen, path: now.path(), difference })
    })
}

/// The group that held the match still holds one like it, and the match is now outside it.
fn left_behind(anchor: &ReportedId, now: Element, gate: &Gate) -> Option<String> {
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
    Some(format!("the one inside `{}` is still there", gate.disclose(anchor)))
}

fn difference(query: &Query, was: &ElementView, now: Element, gate: &Gate) -> Option<String> {
    let id = ReportedId::from(now.disclose(Property::AutomationId, gate));
    if let Some(old) = lasting(&was.automation_id)
        && id != was.automation_id
        && !query.pins_down(Property::AutomationId)
    {
        let lives_on = !now.tree().with_value(Property::AutomationId, &old.text()).is_empty();
        // Where the Name still agrees, a new id is more likely the same control's.
        let is_replaced = !query.pins_down(Property::Name)
            && lasting(&id)
                .is_some_and(|new| OldId::new(old).relation(new).resemblance().is_none());
        if lives_on || is_replaced {
            // The baseline's id may have passed a laxer gate.
            let old = ReportedId::from(gate.disclose(old));
            return Some(format!("the id was `{old}` and is `{id}`"));
        }
    }
    let has_its_id = id == was.automation_id && lasting(&id).is_some();
    let control_type = now.disclose_control_type(gate);
    let are_known = !control_type.is_empty() && !was.control_type.is_empty();
    if are_known && control_type != was.control_type && !(has_its_id && now.path() == was.path) {
        return Some(format!("the control type was {} and is {control_type}", was.control_type));
    }
    let class = ReportedId::from(now.disclose(Property::ClassName, gate));
    let has_other_class =
        class != was.class_name && lasting(&class).and(lasting(&was.class_name)).is_some();
    if has_other_class && !has_its_id && !query.pins_down(Property::Name) {
        return Some(format!("the class is now `{class}`"));
    }
    None
}

/// A value that should be the same in every build.
fn lasting(value: &ReportedId) -> Option<Identifier<'_>> {
    value.identifier().filter(|identifier| identifier.shape() == Shape::Authored)
}
