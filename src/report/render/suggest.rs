//! Suggested selectors and the addressability audit, for people.

use std::io::{self, Write};

use super::escape::terminal;
use super::outline::describe;
use crate::report::{AuditView, DuplicateId, SuggestReport, SuggestionView};

const LISTED_DUPLICATES: usize = 10;

/// Unless `in_full`, roles and the gates that pass are left out.
pub(crate) fn write(report: &SuggestReport, in_full: bool, out: &mut dyn Write) -> io::Result<()> {
    for screen in report.suggestions.chunk_by(|a, b| a.element.dump == b.element.dump) {
        if let Some(dump) = &screen[0].element.dump {
            writeln!(out, "== {}", terminal(dump))?;
        }
        for suggestion in screen {
            write_suggestion(suggestion, in_full, out)?;
        }
    }
    write_audit(&report.audit, if in_full { "chosen" } else { "interactive" }, out)
}

fn write_suggestion(
    suggestion: &SuggestionView,
    in_full: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{} {}", suggestion.readiness, terminal(&describe(&suggestion.element)))?;
    if let (Some(id), Some(query)) = (&suggestion.selector_id, &suggestion.query) {
        writeln!(out, "    {}: {}", terminal(id), terminal(query))?;
    }
    if in_full {
        let roles = suggestion.roles.iter().map(|one| format!("{}={}", one.attribute, one.role));
        writeln!(out, "    roles: {}", roles.collect::<Vec<_>>().join(" "))?;
    }
    for gate in suggestion.gates.iter().filter(|gate| in_full || !gate.passed) {
        let verdict = if gate.passed { "pass" } else { "fail" };
        writeln!(out, "    {verdict} {}: {}", gate.gate, terminal(&gate.reason))?;
    }
    if let Some(advice) = suggestion.advice {
        writeln!(out, "    help: {advice}")?;
    }
    Ok(())
}

fn write_audit(audit: &AuditView, kind: &str, out: &mut dyn Write) -> io::Result<()> {
    let AuditView { element_count, a_count, b_count, c_count, duplicate_ids, .. } = audit;
    if *element_count == 0 {
        return writeln!(
            out,
            "No element has an interactive type. Choose elements with --path; `tree` lists the paths."
        );
    }
    writeln!(
        out,
        "Stable selectors: {} of {element_count} {kind} elements ({:.1}%); A={a_count} B={b_count} C={c_count}",
        a_count + b_count,
        100.0 * audit.stable_share
    )?;
    writeln!(out, "Missing ids: {}", audit.missing_id_count)?;
    writeln!(out, "Unusable ids: {}", audit.unusable_id_count)?;
    let hidden = audit.unrevealed_id_count;
    if hidden > 0 {
        writeln!(
            out,
            "Ids hidden by --reveal catalog: {hidden}; to use them, drop it or list them under [reveal] show"
        )?;
    }
    writeln!(out, "Duplicate ids: {}", duplicate_ids.len())?;
    for DuplicateId { automation_id, count } in duplicate_ids.iter().take(LISTED_DUPLICATES) {
        writeln!(out, "    {} ({count} elements)", terminal(automation_id.as_str()))?;
    }
    let unlisted = duplicate_ids.len().saturating_sub(LISTED_DUPLICATES);
    if unlisted > 0 {
        writeln!(out, "    and {unlisted} more; --json lists them all")?;
    }
    Ok(())
}
