//! What the page says of the whole run: the verdict, what has changed, and what is guarded.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::Page;
use super::group::Group;
use super::parts::Part;
use super::words::{prose, warning};
use crate::report::render::digest;
use crate::report::render::escape::visible;
use crate::report::render::words::{counted, some_of};
use crate::report::{Code, FailureCode, Warning};

pub(super) struct Verdict {
    group: Group,
    pub headline: String,
}

impl Verdict {
    fn new(group: Group, headline: impl Into<String>) -> Self {
        Self { group, headline: headline.into() }
    }
}

impl Page<'_> {
    pub(super) fn verdict(&self) -> Verdict {
        match self.report.error.as_ref().map(|error| error.code) {
            Some(FailureCode::InvalidCatalog) => {
                Verdict::new(Group::Failing, "The catalog is invalid")
            }
            Some(FailureCode::NoRoot) => Verdict::new(Group::Failing, "A dump holds no element"),
            None if self.report.standing().blocks() => self.why_it_fails(),
            None => self.how_it_passes(),
        }
    }

    fn why_it_fails(&self) -> Verdict {
        let broken = self.entries.iter().filter(|entry| entry.part == Part::NewlyBroken).count();
        let failing = self.count(Group::Failing);
        let review = self.count(Group::Review);
        let group = if failing > 0 { Group::Failing } else { Group::Review };
        let headline = if broken > 0 {
            self.share(broken, "is newly broken", "are newly broken")
        } else if failing > 0 {
            self.share(failing, "fails", "fail")
        } else if review > 0 {
            self.share(review, "needs review", "need review")
        } else if self.report.denied == [Code::MissingScreen] {
            "A screen of the baseline has no dump".into()
        } else if !self.report.denied.is_empty() {
            "A warning about this run needs review".into()
        } else {
            self.share(self.not_seen_and_blocking(), "is not seen", "are not seen")
        };
        Verdict::new(group, headline)
    }

    fn how_it_passes(&self) -> Verdict {
        let excused = self.count(Group::Excused);
        let is_all_seen = self.count(Group::NotSeen) == 0
            && self.entries.iter().all(|entry| entry.selector.source_excuse().is_none());
        if excused > 0 {
            Verdict::new(Group::Excused, format!("No new failures; {excused} waived or known"))
        } else if self.entries.is_empty() {
            Verdict::new(Group::Excused, "No selectors to check")
        } else if is_all_seen {
            Verdict::new(Group::Holding, "Every selector holds")
        } else if self.report.baseline.is_some() {
            Verdict::new(Group::Holding, "No new failures")
        } else {
            Verdict::new(Group::Holding, "No selector fails")
        }
    }

    /// As in `2 of 9 selectors fail`.
    fn share(&self, count: usize, of_one: &str, of_several: &str) -> String {
        let all = counted(self.entries.len(), "selector", "selectors");
        format!("{count} of {all} {}", if count == 1 { of_one } else { of_several })
    }

    fn not_seen_and_blocking(&self) -> usize {
        let not_seen = self.entries.iter().filter(|entry| entry.group == Group::NotSeen);
        not_seen.filter(|entry| entry.selector.standing.blocks()).count()
    }

    pub(super) fn header(&self) -> Markup {
        let report = self.report;
        let Verdict { group, headline } = self.verdict();
        let not_seen = self.not_seen_and_blocking();
        let dumps = &report.provenance.options.dump_arguments;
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
                h1 { (group.sign()) (headline) }
                @if not_seen > 0 && self.count(Group::Failing) + self.count(Group::Review) > 0 {
                    p.lede { (counted(not_seen, "more is", "more are")) " not seen, which also fails a strict run." }
                }
                dl.facts {
                    @if !dumps.is_empty() { div { dt { "Dump" } dd { (visible(&some_of(dumps))) } } }
                    div { dt { "Catalog" } dd { (visible(report.catalog_name())) } }
                    @if let Some(baseline) = &report.provenance.baseline {
                        div { dt { "Baseline" } dd { (visible(&baseline.path)) } }
                    }
                    @if let Some(coverage) = digest::coverage(report) {
                        div { dt { "Coverage" } dd { a href="#coverage" { (coverage) } } }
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

    /// The newly broken and the not seen have parts of their own, so they are only counted here.
    pub(super) fn changes(&self) -> Markup {
        let Some(comparison) = &self.report.baseline else { return html! {} };
        let fixed: BTreeSet<&String> = comparison.fixed.iter().collect();
        let lost = &comparison.missing_screens;
        html! {
            section.panel #changes {
                h2 { "Since the baseline" }
                dl.changes {
                    dt { (Group::Failing.sign()) (comparison.newly_broken.len()) " newly broken" }
                    dd {}
                    dt { (Group::Holding.sign()) (fixed.len()) " fixed" }
                    dd {
                        @for entry in self.entries.iter().filter(|one| fixed.contains(&one.selector.selector_id)) {
                            (entry.link()) " "
                        }
                    }
                    @if !comparison.not_seen().is_empty() {
                        dt { (Group::NotSeen.sign()) (comparison.not_seen().len()) " no longer seen" }
                        dd {}
                    }
                    @if !comparison.left_catalog.is_empty() {
                        dt { (Group::Excused.sign()) (comparison.left_catalog.len()) " left the catalog" }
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

    pub(super) fn coverage(&self) -> Markup {
        let Some(coverage) = &self.report.coverage else { return html! {} };
        let Some(sentence) = digest::coverage(self.report) else { return html! {} };
        let mut shares = vec![
            ("by-dump", coverage.guarded_by_dump, "guarded by a dump"),
            ("by-source", coverage.guarded_by_source, "guarded by the app's source alone"),
            ("unguarded", coverage.unguarded, "could break unnoticed"),
        ];
        shares.retain(|&(_, count, _)| count > 0);
        html! {
            section.panel #coverage {
                h2 { "Coverage" }
                p { "This check is " (sentence) "." }
                div.shares aria-hidden="true" {
                    @for (class, count, _) in &shares { span class=(class) style={ "flex-grow:" (count) } {} }
                }
                p.aside {
                    @for (class, count, label) in &shares { span class={ "key " (class) } { (count) " " (label) } " " }
                }
            }
        }
    }

    /// Whether one of them fails the run, or is why selectors fail, so that it is read first.
    pub(super) fn run_warnings_lead(&self) -> bool {
        let diagnoses = self.report.selectors.iter().filter_map(|one| one.diagnosis.as_ref());
        let mut causes = diagnoses.filter_map(|diagnosis| diagnosis.group);
        !self.report.ok
            || !self.report.denied.is_empty()
            || causes.any(|code| code != Code::UncapturedScreen)
    }

    /// `uncaptured-screen` is left out, since the folds of the not seen already name those files.
    pub(super) fn run_warnings(&self) -> Markup {
        let denied = &self.report.denied;
        let mut warnings: Vec<&Warning> = self.report.warnings.iter().collect();
        warnings.retain(|one| one.code != Code::UncapturedScreen || denied.contains(&one.code));
        html! {
            @if !warnings.is_empty() {
                section.panel #notes {
                    h2 { "About this run" }
                    ul.lines {
                        @for one in warnings {
                            li { @if denied.contains(&one.code) { span.tag.denied { "denied" } " " } (warning(one)) }
                        }
                    }
                }
            }
        }
    }
}
