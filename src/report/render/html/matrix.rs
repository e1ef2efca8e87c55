//! The table of selectors by screen, for a report on several dumps.

use maud::{Markup, html};

use super::Page;
use super::words::Group;
use crate::report::render::escape::visible;
use crate::report::{Column, ScreenReport, SelectorReport, Status, screen_name};

/// A table is laid out whole: a larger one starts closed, and the largest loses its last rows.
const MOST_OPEN_CELLS: usize = 2_000;
const MOST_CELLS: usize = 40_000;

impl Page<'_> {
    pub(super) fn matrix(&self) -> Markup {
        let columns = self.report.columns();
        if columns.len() < 2 {
            return html! {};
        }
        let rows = self.selectors.len().min(MOST_CELLS / columns.len());
        html! {
            section #by-screen {
                h2 { "By screen" }
                details.panel open[rows * columns.len() <= MOST_OPEN_CELLS] {
                    summary { "Each selector on each screen that it was tried on" }
                    div.scroller tabindex="0" role="region" aria-label="Selectors by screen" {
                        table {
                            thead { tr {
                                th scope="col" { "Selector" }
                                @for column in &columns {
                                    @let number = self.screen_of_dump.get(column.dump).unwrap_or(&0);
                                    th scope="col" {
                                        a href={ "#screen-" (number) } {
                                            (visible(screen_name(column.name)))
                                        }
                                    }
                                }
                            } }
                            tbody {
                                @for (number, selector) in self.selectors.iter().enumerate().take(rows) {
                                    (row(number, selector, &columns)) "\n"
                                }
                            }
                        }
                    }
                    @if rows < self.selectors.len() {
                        p.aside { "These are the first " (rows) " selectors. The JSON report has them all." }
                    }
                }
            }
        }
    }
}

fn row(number: usize, selector: &SelectorReport, columns: &[Column]) -> Markup {
    html! {
        tr {
            th scope="row" { a href={ "#selector-" (number) } { (visible(&selector.selector_id)) } }
            @for screen in selector.cells(columns) {
                td { @if let Some(screen) = screen { (cell(selector, screen)) } }
            }
        }
    }
}

fn cell(selector: &SelectorReport, screen: &ScreenReport) -> Markup {
    let blamed = selector.diagnosis.as_ref().and_then(|diagnosis| diagnosis.dump.as_ref());
    // Most selectors belong to one screen, and it is no failure to be missing from the others.
    let is_elsewhere = screen.status == Status::Unmatched
        && selector.status != Status::Unmatched
        && blamed != Some(&screen.dump);
    let group = match Group::of(selector) {
        Group::Accepted if !screen.status.holds() => Group::Accepted,
        _ => Group::of_status(screen.status),
    };
    html! {
        @if is_elsewhere { "not here" } @else {
            span class={ "status " (group.class()) } {
                (group.sign()) (screen.status.name())
                @if screen.match_count > 1 { " (" (screen.match_count) ")" }
            }
        }
    }
}
