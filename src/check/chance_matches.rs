//! The screens on which a selector matches only a part of another element's id or Name.
//!
//! For the winapp CLI, `txtFind` also matches `txtFindWhat`. If some screen has `txtFind` itself,
//! the test is not meant for the screen with the other, and what it would find there is no fault.

use super::outcomes::Check;

/// By selector, and in order. A selector that names its screens is meant for them.
///
/// Where only the `accepted` screens have its own element, that may have been renamed, and the driver
/// may still find it. So only the screens on which the driver fails are given.
pub(super) fn find(check: &Check, accepted: Option<&Check>) -> Vec<Vec<usize>> {
    let mut by_selector = vec![Vec::new(); check.catalog.selectors.len()];
    for &index in &check.catalog.scopes_first {
        let selector = &check.catalog.selectors[index];
        let mut screens = selector.within.map_or(Vec::new(), |scope| by_selector[scope].clone());
        let outcomes = check.found_anywhere(index);
        let mut by_chance: Vec<_> =
            outcomes.filter(|(_, one)| one.selection.is_by_chance()).collect();
        if accepted.is_some() {
            by_chance.retain(|(_, outcome)| !outcome.status.holds());
        }
        if !by_chance.is_empty()
            && !selector.names_screens()
            && has_own_element(accepted.unwrap_or(check), index)
        {
            screens.extend(by_chance.iter().map(|&(screen, _)| screen));
            screens.sort_unstable();
        }
        by_selector[index] = screens;
    }
    by_selector
}

fn has_own_element(check: &Check, index: usize) -> bool {
    let mut outcomes = check.found_anywhere(index);
    outcomes.any(|(_, outcome)| outcome.match_count() > 0 && !outcome.selection.is_by_chance())
}
