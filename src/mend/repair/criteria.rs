//! Proposes edits to `required` criteria.

use super::conditions::passes;
use super::model::Proposal;
use super::written::{Criteria, Written};
use crate::dump::tree::{ControlType, Element, Property};
use crate::mend::suggest::lasting;
use crate::privacy::Gate;
use crate::selector::dialect::{CRITERIA, has_variable, unquoted};
use crate::selector::query::{NodeTest, Query};

/// What is added to criteria that find too much, one after the other.
const NARROWING: [Property; 3] =
    [Property::AutomationId, Property::OtherControlType, Property::ClassName];

/// The first renews or drops each value that no longer fits. Each further one adds a key.
pub(super) fn proposals(
    values: &Criteria,
    query: &Query,
    target: Element,
    is_single: bool,
    gate: &Gate,
) -> Vec<Proposal> {
    let mut values = values.clone();
    for (value, (_, property)) in values.iter_mut().zip(CRITERIA) {
        if let Some(written) = value
            && is_stale(query, property, target)
        {
            if has_variable(written) {
                return Vec::new();
            }
            *value = current_value(target, property, gate);
        }
    }
    let mut all = vec![values.clone()];
    for added in NARROWING {
        for (value, (_, property)) in values.iter_mut().zip(CRITERIA) {
            if is_single && property == added && value.is_none() {
                *value = current_value(target, added, gate);
            }
        }
        all.push(values.clone());
    }
    all.dedup();
    // Every row of a list has the same class, so that cannot single one out.
    let counts_class = !is_single || !target.is_row();
    all.into_iter()
        .filter(|values| has_anchor(values, counts_class))
        .enumerate()
        .map(|(cost, values)| Proposal {
            written: Written::Criteria(values),
            cost,
            is_rerouted: false,
        })
        .collect()
}

fn is_stale(query: &Query, property: Property, target: Element) -> bool {
    let Some(step) = query.main_path().and_then(|path| path.steps.first()) else { return false };
    match (property, &step.test) {
        (Property::OtherControlType, NodeTest::Type(wanted)) => target.control_type() != *wanted,
        (Property::OtherControlType, _) => target.control_type() != ControlType::Other,
        _ => step.conditions.iter().any(|c| c.tests(property) && !passes(target, c, query)),
    }
}

fn current_value(target: Element, property: Property, gate: &Gate) -> Option<String> {
    match property {
        Property::OtherControlType => {
            Some(ControlType::from_name(target.control_type().name())?.name().to_owned())
        }
        Property::Name => None,
        _ => unquoted(&lasting(target, property, gate)?),
    }
}

/// A type or a framework alone is no anchor.
fn has_anchor(values: &Criteria, counts_class: bool) -> bool {
    values.iter().zip(CRITERIA).any(|(value, (_, property))| match property {
        Property::AutomationId | Property::Name => value.is_some(),
        Property::ClassName => value.is_some() && counts_class,
        _ => false,
    })
}
