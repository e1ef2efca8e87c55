//! Words for how a selector's matches and failures are spread over the screens.

use std::collections::BTreeSet;

use crate::report::render::words::counted;
use crate::report::{Diagnosis, ScreenReport, SelectorReport, Status, screen_name};

/// As in `1 match on each of 6 screens`.
pub(super) fn matches_in_words(selector: &SelectorReport) -> String {
    let total = counted(selector.match_count, "match", "matches");
    let rows: Vec<&ScreenReport> =
        selector.screen_rows().filter(|row| row.match_count > 0).collect();
    let fewest = rows.iter().map(|row| row.match_count).min().unwrap_or_default();
    let most = rows.iter().map(|row| row.match_count).max().unwrap_or_default();
    let screens = several(selector, rows.len());
    match rows.as_slice() {
        [] if selector.status == Status::Absent => "no match, which it allows".into(),
        [] => total,
        [only] => format!("{total}, on {}", screen_name(only.column())),
        _ if fewest == most => {
            format!("{} on each of {screens}", counted(most, "match", "matches"))
        }
        _ => format!("{total} on {screens}, {fewest} to {most} on each"),
    }
}

/// As in `all 6 screens`. Empty in a report on one dump.
pub(super) fn failing_screens(selector: &SelectorReport, why: &Diagnosis) -> String {
    let Some(dump) = &why.dump else { return String::new() };
    if let Some(count) = selector.fails_on_all() {
        return format!("all {}", several(selector, count));
    }
    // It is no failure to be missing from a screen, unless it must hold there.
    let is_failure_anywhere = why.status != Status::Unmatched || selector.status == why.status;
    let alike = selector.screen_rows().filter(|row| row.status == why.status).count();
    if is_failure_anywhere && alike > 1 {
        return format!("{}, such as {dump}", several(selector, alike));
    }
    dump.clone()
}

/// Against a baseline folder, several dumps can show one screen.
fn several(selector: &SelectorReport, dump_count: usize) -> String {
    let mut screens = BTreeSet::new();
    let is_one_each = selector.screen_rows().all(|row| screens.insert(row.column()));
    format!("{dump_count} {}", if is_one_each { "screens" } else { "dumps" })
}
