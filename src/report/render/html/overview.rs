//! The top of the page: the verdict, what stopped the run, and what changed since the baseline.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::Page;
use super::words::{Group, prose, warning};
use crate::report::render::digest;
use crate::report::render::escape::visible;
use crate::report::render::words::counted;
use crate::report::{Code, FailureCode};

impl Page<'_> {
    pub(super) fn verdict(&self) -> (Group, String) {
        let all = counted(self.selectors.len(), "selector", "selectors");
        let failing = self.count(Group::Failing);
        let review = self.count(Group::Review);
        let accepted = self.count(Group::Accepted);
        match self.report.error.as_ref().map(|error| error.code) {
            Some(FailureCode::InvalidCatalog) => (Group::Failing, "The catalog is invalid".into()),
            Some(FailureCode::NoRoot) => (Group::Failing, "A dump holds no element".into()),
            None if failing == 1 => (Group::Failing, format!("1 of {all} fails")),
            None if failing > 1 => (Group::Failing, format!("{failing} of {all} fail")),
            None if review == 1 => (Group::Review, format!("1 of {all} needs review")),
            None if review > 1 => (Group::Review, format!("{review} of {all} need review")),
            None if self.report.denied == [Code::MissingScreen] => {
                (Group::Review, "A screen of the baseline has no dump".into())
            }
            None if self.report.standing().blocks() => {
                (Group::Review, "A warning about this run needs review".into())
            }
            None if accepted > 0 => {
                (Group::Accepted, format!("No new failures; {accepted} waived or known"))
            }
            None if self.selectors.is_empty() => (Group::Accepted, "No selectors to check".into()),
            None if self.selectors.iter().any(|one| one.source_excuse().is_some()) => {
                (Group::Holding, "No selector fails".into())
            }
            None => (Group::Holding, "Every selector holds".into()),
        }
    }

    pub(super) fn header(&self) -> Markup {
        let report = self.report;
        let (group, verdict) = self.verdict();
        html! {
            header {
                div.masthead {
                    p { "UIA selector report" }
                    @if report.ok {
                        nav aria-label="Sections" {
                            a href="#selectors" { "Selectors" }
                            @if report.columns().len() > 1 { a href="#by-screen" { "By screen" } }
                            @if !self.wireframes.is_empty() { a href="#screens" { "Screens" } }
                        }
                    }
                }
                h1 { (group.sign()) (verdict) }
                dl.facts {
                    @if !report.source_dump.is_empty() {
                        div { dt { "Dump" } dd { (visible(&report.source_dump)) } }
                    }
                    div { dt { "Catalog" } dd { (visible(report.catalog_name())) } }
                    @if let Some(baseline) = &report.provenance.baseline {
                        div { dt { "Baseline" } dd { (visible(&baseline.path)) } }
                    }
                    @if let Some(coverage) = digest::coverage(report) {
                        div { dt { "Coverage" } dd { (coverage) } }
                    }
                    div { dt { "Checked" } dd { time { (report.generated_at_utc) } } }
                }
                div.shares aria-hidden="true" {
                    @for (group, count) in self.groups() {
                        span class=(group.class()) style={ "flex-grow:" (count) } {}
                    }
                }
            }
        }
    }

    /// Those that have a selector, with their sizes.
    pub(super) fn groups(&self) -> impl Iterator<Item = (Group, usize)> {
        Group::ALL.map(|group| (group, self.count(group))).into_iter().filter(|&(_, size)| size > 0)
    }

    pub(super) fn error(&self) -> Markup {
        let Some(error) = &self.report.error else { return html! {} };
        html! {
            section.panel #error {
                h2 { "No selector was checked " span.tag { (error.code) } }
                @if error.faults.is_empty() { p { (prose(&error.message)) } }
                ul.lines {
                    @for fault in &error.faults {
                        li {
                            code { (visible(self.report.catalog_name())) ":" (fault.line) }
                            " " (prose(&fault.message))
                        }
                    }
                }
            }
        }
    }

    pub(super) fn changes(&self) -> Markup {
        let Some(comparison) = &self.report.baseline else { return html! {} };
        let lost = &comparison.missing_screens;
        html! {
            section.panel #changes {
                h2 { "Since the baseline" }
                dl.changes {
                    (self.change_row(Group::Failing, "newly broken", &comparison.newly_broken))
                    (self.change_row(Group::Holding, "fixed", &comparison.fixed))
                    @if !comparison.not_seen().is_empty() {
                        (self.change_row(Group::Review, "not seen", comparison.not_seen()))
                    }
                    @if !comparison.left_catalog.is_empty() {
                        dt { (Group::Accepted.sign()) (comparison.left_catalog.len()) " left the catalog" }
                        dd { (visible(&comparison.left_catalog.join(", "))) }
                    }
                    @if !lost.is_empty() {
                        dt { (Group::Review.sign()) (counted(lost.len(), "screen", "screens")) " missing" }
                        dd { (visible(&lost.join(", "))) }
                    }
                }
            }
        }
    }

    fn change_row(&self, group: Group, label: &str, ids: &[String]) -> Markup {
        let ids: BTreeSet<&String> = ids.iter().collect();
        let entries = self.selectors.iter().enumerate();
        html! {
            dt { (group.sign()) (ids.len()) " " (label) }
            dd {
                @for (number, selector) in entries.filter(|(_, s)| ids.contains(&s.selector_id)) {
                    a href={ "#selector-" (number) } { (visible(&selector.selector_id)) } " "
                }
            }
        }
    }

    pub(super) fn run_warnings(&self) -> Markup {
        html! {
            @if !self.report.warnings.is_empty() {
                section.panel #notes {
                    h2 { "About this run" }
                    ul.lines { @for text in &self.report.warnings { li { (warning(text)) } } }
                }
            }
        }
    }
}
