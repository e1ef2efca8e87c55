//! Repairs as a diff for people. Its queries are masked, so it is no patch.

use std::io::{self, Write};

use super::escape::terminal;
use super::outline::describe;
use crate::report::{QueryView, RepairReport, RepairView};

pub(crate) fn write(report: &RepairReport, out: &mut dyn Write) -> io::Result<()> {
    let (sure, unsure): (Vec<_>, Vec<_>) =
        report.repairs.iter().partition(|repair| repair.after.is_some());
    for repair in sure.into_iter().chain(unsure) {
        for line in lines(repair, &report.catalog) {
            writeln!(out, "{}", terminal(&line))?;
        }
        writeln!(out)?;
    }
    super::diff::write_unpaired(&report.only_in_old, &report.only_in_new, out)?;
    let RepairReport { sure_count, review_count, written_count, .. } = report;
    writeln!(out, "sure={sure_count} review={review_count} written={written_count}")
}

fn lines(repair: &RepairView, catalog: &str) -> Vec<String> {
    let RepairView { verdict, selector_id, problem, dump, catalog_line, .. } = repair;
    let place = match &repair.app_source {
        Some(line) => format!("in {line}"),
        None if dump.is_empty() => "in the app's source".to_owned(),
        None => format!("on {dump}"),
    };
    let mut lines = vec![format!("{verdict}: {selector_id} is {problem} {place}")];
    lines.extend(repair.sources.iter().map(|source| format!("  in the test code at {source}")));
    if repair.sources.is_empty() && !catalog.is_empty() {
        lines.push(format!("  at {catalog}:{catalog_line}"));
    }
    lines.extend(repair.code_edits.iter().map(|line| format!("  the literal is at {line}")));
    // One line may hold two of them.
    lines.dedup();
    let before = query(&repair.before);
    match &repair.after {
        Some(after) => lines.extend([format!("- {before}"), format!("+ {}", query(after))]),
        None => lines.push(format!("  {before}")),
    }
    if let Some(reason) = &repair.reason {
        lines.push(format!("  {}: {}", reason.code, reason.message));
    }
    if !repair.left_in_code.is_empty() {
        lines.push(format!(
            "  check by hand: the old value stays at {}",
            repair.left_in_code.join(", ")
        ));
    }
    if let Some(declined) = &repair.declined {
        lines.push(format!("  edit it by hand: {}: {}", declined.code, declined.message));
    }
    for candidate in &repair.candidates {
        lines.push(format!("  candidate {}", describe(&candidate.element)));
        if let Some(after) = &candidate.after {
            lines.push(format!("    {}", query(after)));
        }
    }
    lines
}

fn query(view: &QueryView) -> String {
    match view.using {
        Some(using) => format!("{using}: {}", view.query),
        None => view.query.clone(),
    }
}
