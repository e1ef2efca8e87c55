//! The parts of a check's report that sum it up: what has changed, and what is guarded.

use crate::check::Judge;
use crate::check::baseline::Change;
use crate::report::{Comparison, Coverage, ScreenSummary, SelectorReport};

/// `selectors` are the check's, in the order of the catalog.
pub(super) fn comparison(judge: &Judge, selectors: &[SelectorReport]) -> Option<Comparison> {
    let baseline = judge.baseline?;
    let mut comparison = Comparison {
        missing_screens: baseline.missing_screens.clone(),
        left_catalog: baseline.left_catalog.clone(),
        ..Comparison::default()
    };
    let mut not_seen = Vec::new();
    for (selector, past) in selectors.iter().zip(&baseline.selectors) {
        let id = selector.selector_id.clone();
        match past.change {
            _ if selector.source_fault().is_some() && selector.standing.blocks() => {
                comparison.newly_broken.push(id);
            }
            Change::NotSeen(_) => not_seen.push(id),
            Change::Suspect { .. } => {}
            _ if selector.standing.blocks() => comparison.newly_broken.push(id),
            _ => {}
        }
        if past.change == Change::Fixed {
            comparison.fixed.push(selector.selector_id.clone());
        }
    }
    comparison.not_seen = Some(not_seen);
    for shown in &baseline.shown_screens {
        comparison.screens.push(ScreenSummary {
            screen: shown.name.clone(),
            accepted: shown.accepted.is_some(),
            dump_count: shown.dumps.len(),
            first_dump: judge.check.screens[shown.dumps[0]].dump.to_owned(),
        });
    }
    Some(comparison)
}

pub(super) fn coverage(judge: &Judge, selectors: &[SelectorReport]) -> Coverage {
    let mut coverage = Coverage::default();
    for (index, report) in selectors.iter().enumerate() {
        let selector = &judge.check.catalog.selectors[index];
        let declared = judge.declared(index);
        let was_guarded = judge.past(index).is_some_and(|past| past.has_held())
            && declared.is_none_or(|declared| declared.has_held);
        if was_guarded || selector.is_guarded(report.status, report.match_count) {
            coverage.guarded_by_dump += 1;
        } else if declared.is_some_and(|declared| declared.is_guarded(selector)) {
            coverage.guarded_by_source += 1;
        } else {
            coverage.unguarded += 1;
        }
    }
    coverage
}
