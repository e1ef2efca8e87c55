//! The table of selectors by screen, for a report on several dumps.

use maud::{Markup, html};

use super::Page;
use super::group::Group;
use super::parts::Entry;
use crate::report::render::escape::visible;
use crate::report::render::words::counted;
use crate::report::{Column, ScreenReport, Status, screen_name};

/// A table is laid out whole: a larger one starts closed, and the largest loses its last rows.
const MOST_OPEN_CELLS: usize = 2_000;
const MOST_CELLS: usize = 40_000;

impl Page<'_> {
    pub(super) fn matrix(&self) -> Markup {
        let columns = self.report.columns();
        if columns.len() < 2 {
            return html! {};
        }
        let mut entries: Vec<&Entry> = self.entries.iter().collect();
        entries.retain(|entry| entry.group != Group::NotSeen || entry.selector.match_count > 0);
        let not_seen = self.entries.len() - entries.len();
        let rows = entries.len().min(MOST_CELLS / columns.len());
        html! {
            section #by-screen {
                h2 { "By screen" }
                details.panel #matrix open[rows * columns.len() <= MOST_OPEN_CELLS] {
                    summary { "What each selector finds on each screen that it was tried on" }
                    p.aside #sideways hidden { "The table scrolls sideways, over " (columns.len()) " screens →" }
                    div.scroller tabindex="0" role="region" aria-label="Selectors by screen" {
                        table {
                            thead { tr {
                                th scope="col" { "Selector" }
                                @for column in &columns {
                                    @let number = self.screen_of_dump.get(column.dump);
                                    th scope="col" {
                                        a href=[number.map(|number| format!("#screen-{number}"))] {
                                            (visible(screen_name(column.name)))
                                        }
                                    }
                                }
                            } }
                            tbody {
                                @for entry in &entries[..rows] { (row(entry, &columns)) "\n" }
                            }
                        }
                    }
                    @if not_seen > 0 {
                        p.aside { "Left out: " (counted(not_seen, "selector", "selectors")) " not seen on any screen." }
                    }
                    @if rows < entries.len() {
                        p.aside { "These are the first " (rows) " selectors. The JSON report has them all." }
                    }
                }
            }
        }
    }
}

fn row(entry: &Entry, columns: &[Column]) -> Markup {
    html! {
        tr {
            th scope="row" { (entry.link()) }
            @for screen in entry.selector.cells(columns) {
                td { @if let Some(screen) = screen { (cell(entry, screen)) } }
            }
        }
    }
}

fn cell(entry: &Entry, screen: &ScreenReport) -> Markup {
    let selector = entry.selector;
    let blamed = selector.diagnosis.as_ref().and_then(|diagnosis| diagnosis.dump.as_ref());
    // Most selectors belong to one screen, and it is no failure to be missing from the others.
    let is_elsewhere = screen.status == Status::Unmatched
        && selector.status != Status::Unmatched
        && blamed != Some(&screen.dump);
    let group = match entry.group {
        Group::Excused if !screen.status.holds() => Group::Excused,
        _ => Group::of_status(screen.status),
    };
    html! {
        @if is_elsewhere { "not here" } @else {
            span class={ "status " (group.class()) } {
                (group.sign())
                @if screen.status == Status::Matched {
                    (counted(screen.match_count, "match", "matches"))
                } @else {
                    (screen.status.name())
                    @if screen.match_count > 1 { " (" (screen.match_count) ")" }
                }
            }
        }
    }
}
