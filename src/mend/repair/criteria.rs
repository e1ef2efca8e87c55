//! Edits to `required` criteria.

use super::Written;
use super::splices::passes;
use super::written::{Criteria, has_variable};
use crate::dump::tree::{ControlType, Element, Property};
use crate::mend::suggest::lasting;
use crate::privacy::Gate;
use crate::selector::dialect::{CRITERIA, unquoted};
use crate::selector::query::{Condition, NodeTest, Query};

/// Each value that no longer fits is renewed or dropped. Then come the keys that could narrow it.
pub(super) fn proposals(
    values: &Criteria,
    query: &Query,
    target: Element,
    is_single: bool,
    gate: &Gate,
) -> Vec<(Written, bool)> {
    let Some(step) = query.spine().and_then(|path| path.steps.first()) else { return Vec::new() };
    let is_stale = |property| match (property, &step.test) {
        (Property::OtherControlType, NodeTest::Type(kind)) => target.control_type() != *kind,
        (Property::OtherControlType, _) => target.control_type() != ControlType::Other,
        _ => step
            .conditions
            .iter()
            .any(|c: &Condition| c.tests(property) && !passes(target, c, query)),
    };
    let current = |property| match property {
        Property::OtherControlType => {
            ControlType::from_name(target.control_type().name()).map(|kind| kind.name().to_owned())
        }
        Property::Name => None,
        _ => unquoted(&lasting(target, property, gate)?),
    };
    let mut values = values.clone();
    for (value, (_, property)) in values.iter_mut().zip(CRITERIA) {
        if let Some(stale) = value.as_deref().filter(|_| is_stale(property)) {
            if has_variable(stale) {
                return Vec::new();
            }
            *value = current(property);
        }
    }
    let mut all = vec![values.clone()];
    let narrowing = [Property::AutomationId, Property::OtherControlType, Property::ClassName];
    for added in narrowing.into_iter().filter(|_| is_single) {
        let keys = values.iter_mut().zip(CRITERIA);
        keys.filter(|(value, (_, property))| *property == added && value.is_none())
            .for_each(|(value, _)| *value = current(added));
        all.push(values.clone());
    }
    all.dedup();
    // A type or a framework alone is no anchor, and nor is the class of a row.
    let can_anchor = |property| match property {
        Property::ClassName => !is_single || !target.is_row(),
        _ => matches!(property, Property::AutomationId | Property::Name),
    };
    all.retain(|values| {
        values.iter().zip(CRITERIA).any(|(v, (_, property))| v.is_some() && can_anchor(property))
    });
    all.into_iter().map(|values| (Written::Criteria(values), false)).collect()
}
