//! What `accept` prints: each change, then how things stand.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::escape;
use super::words::{counted, some_of};
use crate::report::{AcceptReport, ScreenChange, Status, StatusChange};

pub(crate) fn write(report: &AcceptReport, out: &mut dyn Write) -> io::Result<()> {
    for line in [screen_lines(report), source_lines(report), selector_lines(report)].concat() {
        writeln!(out, "{}", escape::terminal(&line))?;
    }
    let AcceptReport { guarded_count, selector_count, .. } = report;
    let folder = escape::terminal(&report.folder);
    let outcome = if report.has_changed { "written" } else { "unchanged" };
    let screens = counted(report.screen_count, "screen", "screens");
    let selectors = counted(*selector_count, "selector", "selectors");
    writeln!(out, "{folder} {outcome}: {screens}, guarding {guarded_count} of {selectors}")
}

fn screen_lines(report: &AcceptReport) -> Vec<String> {
    let mut lines = Vec::new();
    for change in &report.screen_changes {
        lines.push(match change {
            ScreenChange::Added(name) => format!("added screen {name}"),
            ScreenChange::Updated { name, was } => format!("updated screen {was} to {name}"),
            ScreenChange::Removed(name) => format!("removed screen {name}"),
        });
    }
    if report.has_late_answers {
        lines.push("added answers to tests of text".into());
    }
    lines
}

/// A selector that held and no longer does is named whatever their number, as it loses its guard.
fn selector_lines(report: &AcceptReport) -> Vec<String> {
    let mut lines = Vec::new();
    for ((was, is), ids) in by_change(&report.status_changes) {
        let selectors = counted(ids.len(), "selector", "selectors");
        lines.push(match was {
            None if is == Status::Unmatched => {
                format!("added {selectors} as not seen or unmatched: {}", some_of(&ids))
            }
            None => format!("added {selectors} as {is}: {}", some_of(&ids)),
            Some(was) if was.holds() && !is.holds() => {
                format!("accepted {selectors} as {is}, and no longer {was}: {}", ids.join(", "))
            }
            Some(was) => format!("changed {selectors} from {was} to {is}: {}", some_of(&ids)),
        });
    }
    let removed = &report.removed_selectors;
    if !removed.is_empty() {
        let selectors = counted(removed.len(), "selector", "selectors");
        lines.push(format!("removed {selectors}: {}", some_of(removed)));
    }
    if !report.need_raw_dumps.is_empty() {
        let ids = some_of(&report.need_raw_dumps);
        lines.push(format!("only a check with --dump can decide {ids}"));
    }
    lines
}

fn source_lines(report: &AcceptReport) -> Vec<String> {
    let mut lines = Vec::new();
    for ((was, is), ids) in by_change(&report.source_changes) {
        let selectors = counted(ids.len(), "selector", "selectors");
        lines.push(match was {
            None => format!("source: {selectors} {is}: {}", some_of(&ids)),
            Some(was) => {
                format!("source: {selectors} {is}, and no longer {was}: {}", ids.join(", "))
            }
        });
    }
    lines
}

/// The ids of the selectors, by what they were and are.
fn by_change<S: Copy + Ord>(changes: &[StatusChange<S>]) -> BTreeMap<(Option<S>, S), Vec<&str>> {
    let mut by_change: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for StatusChange { id, was, is } in changes {
        by_change.entry((*was, *is)).or_default().push(id);
    }
    by_change
}
