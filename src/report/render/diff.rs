//! The changes between two captures, as a short list for people.

use std::io::{self, Write};

use super::escape::terminal;
use super::outline::describe;
use crate::report::{ChangeView, Compared, DiffSummary, DoubtView};

pub(crate) fn write(compared: &Compared<DiffSummary>, out: &mut dyn Write) -> io::Result<()> {
    match compared {
        Compared::Dumps(summary) => write_summary(summary, out),
        Compared::Folders { screens, only_in_old, only_in_new } => {
            for screen in screens {
                writeln!(
                    out,
                    "== {} -> {}",
                    terminal(&screen.old_dump),
                    terminal(&screen.new_dump)
                )?;
                write_summary(&screen.outcome, out)?;
            }
            write_unpaired(only_in_old, only_in_new, out)
        }
    }
}

pub(super) fn write_unpaired(
    only_in_old: &[String],
    only_in_new: &[String],
    out: &mut dyn Write,
) -> io::Result<()> {
    for (side, dumps) in [("OLD", only_in_old), ("NEW", only_in_new)] {
        for dump in dumps {
            writeln!(out, "== only in {side}: {}", terminal(dump))?;
        }
    }
    Ok(())
}

fn write_summary(summary: &DiffSummary, out: &mut dyn Write) -> io::Result<()> {
    if summary.are_unrelated {
        writeln!(
            out,
            "The captures have next to nothing in common, so diff cannot tell what became of the \
             elements. Are they of the same screen?"
        )?;
    }
    for section in &summary.sections {
        writeln!(out, "{}:", section.title)?;
        for change in &section.changes {
            write_change(change, out)?;
        }
        if section.unlisted > 0 {
            writeln!(out, "  and {} more; --json lists every element", section.unlisted)?;
        }
    }
    writeln!(
        out,
        "same={} review={} removed={} added={}",
        summary.same_count, summary.review_count, summary.removed_count, summary.added_count
    )
}

fn write_change(change: &ChangeView, out: &mut dyn Write) -> io::Result<()> {
    let mut elements = change.from.iter().chain(&change.to).map(describe);
    write!(out, "  {}", terminal(&elements.next().unwrap_or_default()))?;
    if change.descendants > 0 {
        write!(out, " (and {} below it)", change.descendants)?;
    }
    writeln!(out)?;
    if let Some(partner) = elements.next() {
        writeln!(out, "    -> {}", terminal(&partner))?;
    }
    if let Some(DoubtView { confidence, reasons }) = &change.doubt {
        writeln!(out, "    confidence {confidence:.1}: {}", reasons.join(", "))?;
    }
    Ok(())
}
