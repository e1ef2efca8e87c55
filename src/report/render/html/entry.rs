//! A selector's entry: a line that opens into what to edit, the diagnosis and the picture.

use maud::{Markup, html};

use super::Page;
use super::group::Group;
use super::parts::{Entry, Part};
use super::records::offered;
use super::spread::{failing_screens, matches_in_words};
use super::wireframe::{Pin, Wireframe};
use super::words::{copy_button, file_name, mark_class, place, prose, warning};
use crate::files::SourceLine;
use crate::report::render::escape::visible;
use crate::report::render::findings::excuse;
use crate::report::render::words::counted;
use crate::report::{Diagnosis, Mark, MarkKind, SelectorReport, Standing, screen_name};

/// Past these, a list of closed lines is easier to scan and quicker to draw.
const MOST_OPEN: usize = 10;
const MOST_FIGURES: usize = 2;
/// So many of its lines in the test code head an entry. The others are listed under "Also at".
const MOST_PROMINENT: usize = 3;

impl Page<'_> {
    /// `shared` is the diagnosis that its part has given already.
    pub(super) fn entry(&self, entry: &Entry, shared: Option<&str>) -> Markup {
        let Entry { number, selector, part, group, .. } = *entry;
        let marks = selector.marks();
        let lines = self.lines_to_edit(selector);
        html! {
            details.entry id={ "selector-" (number) } data-group=(group.class())
                open[part.starts_open() && number < MOST_OPEN] {
                summary {
                    span class={ "status " (group.class()) } { (group.sign()) (status(entry)) } " "
                    span.id { (visible(&selector.selector_id)) } " "
                    span.gist { (self.gist(entry)) } " "
                    @if let Some((_, line)) = lines.first() {
                        span.line { (line_in_brief(line, entry)) }
                    }
                }
                div.body {
                    div.account {
                        div.excerpt {
                            @for (label, line) in &lines {
                                p.where { span.label { (label) } " " (place(line)) (copy_button("Copy the file and line")) }
                            }
                            (query(selector))
                        }
                        @if part == Part::Excused { p.excuse { (visible(&excuse(selector))) } }
                        @if let Some(diagnosis) = &selector.diagnosis {
                            @if group == Group::NotSeen && shared != Some(&diagnosis.summary) {
                                p { (prose(&diagnosis.summary)) }
                            }
                            (steps(diagnosis))
                        }
                        (self.elements(selector, &marks))
                        (advice(selector))
                        (self.facts(selector))
                    }
                    (self.figures(&marks))
                }
            }
        }
    }

    /// Each with the kind of file that it is in.
    fn lines_to_edit(&self, selector: &SelectorReport) -> Vec<(&'static str, SourceLine)> {
        let mut lines = Vec::new();
        for source in selector.sources.iter().take(MOST_PROMINENT) {
            lines.push(("Test code", SourceLine::parse(source)));
        }
        if selector.catalog_line > 0 {
            lines.push(("Catalog", selector.place(self.report.catalog_name())));
        }
        if let Some(source) = selector.source_fault().and_then(|fault| fault.source.as_ref()) {
            lines.push(("App", SourceLine::parse(source)));
        }
        lines
    }

    fn gist(&self, entry: &Entry) -> Markup {
        let selector = entry.selector;
        html! {
            @if let (Some(_), Some(line)) = (selector.source_excuse(), selector.declared_at()) {
                "declared at " (visible(line))
            } @else if entry.group == Group::NotSeen {
                code { (visible(&selector.query)) }
            } @else if let Some(diagnosis) = &selector.diagnosis {
                @if entry.group == Group::Excused { (selector.status_in_words()) ": " }
                (prose(&diagnosis.summary))
            } @else if selector.source_excuse().is_some() {
                "not seen, and the app's source cannot tell"
            } @else {
                (visible(&matches_in_words(selector)))
            }
            @if selector.diagnosis.is_none() {
                @for warning in &selector.warnings { " " span.tag { (warning.code) } }
            }
        }
    }

    fn elements(&self, selector: &SelectorReport, marks: &[Mark]) -> Markup {
        let listed = marks.iter().filter(|mark| mark.kind != MarkKind::NearMiss).count();
        let numbered: Vec<(usize, &Mark)> = (1..).zip(marks).collect();
        html! {
            @for alike in numbered.chunk_by(|(_, a), (_, b)| a.kind == b.kind) {
                h3 { (heading(alike[0].1.kind, selector)) } " "
                ul.elements { @for (number, mark) in alike { (self.element(*number, mark, selector)) } }
            }
            @if selector.match_count > listed {
                p.aside { (counted(selector.match_count, "match", "matches")) " in all; " (listed) " shown." }
            }
        }
    }

    fn element(&self, number: usize, mark: &Mark, selector: &SelectorReport) -> Markup {
        let Mark { kind, element, remark } = mark;
        html! {
            li {
                span class={ "pin " (mark_class(*kind)) } { (number) } " "
                div {
                    b { (visible(&element.control_type)) } " "
                    @if !element.automation_id.as_str().is_empty() {
                        code { (visible(element.automation_id.as_str())) } " "
                    }
                    @if element.class_name.as_str() != element.control_type {
                        span.aside { (visible(element.class_name.as_str())) } " "
                    }
                    @if let Some((wireframe, node)) = self.locate(element) {
                        a.path href={ "#screen-" (wireframe.number) } data-node=(node) {
                            @if let Some(dump) = &element.dump { (visible(screen_name(dump))) ": " }
                            (element.path)
                        } " "
                        @if wireframe.hides(node) { span.tag { "not in the picture" } " " }
                    }
                    @if let Some(remark) = remark {
                        @if *kind == MarkKind::Rival { (offer("alone with", remark)) }
                        @else { p { (prose(remark)) } }
                    }
                    @if let Some(query) = self.offer_for(mark, selector) { (offer("found by", query)) }
                }
            }
        }
    }

    /// A selector for a near miss, unless the one that missed it is written for another driver.
    fn offer_for(&self, mark: &Mark, selector: &SelectorReport) -> Option<&str> {
        if mark.kind != MarkKind::NearMiss || selector.dialect != self.picture.dialect {
            return None;
        }
        let (wireframe, node) = self.locate(mark.element)?;
        offered(&wireframe.screen.nodes[node])
    }

    fn figures(&self, marks: &[Mark]) -> Markup {
        let mut figures: Vec<(&Wireframe, Vec<Pin>)> = Vec::new();
        for (number, mark) in (1..).zip(marks) {
            let Some((wireframe, node)) = self.locate(mark.element) else { continue };
            let Some(bounds) = wireframe.seen(node) else { continue };
            let pin = Pin { kind: mark.kind, bounds, number: Some(number) };
            match figures.iter_mut().find(|(other, _)| other.number == wireframe.number) {
                Some((_, pins)) => pins.push(pin),
                None => figures.push((wireframe, vec![pin])),
            }
        }
        html! {
            @if !figures.is_empty() {
                div.figures {
                    @for (wireframe, pins) in figures.iter().take(MOST_FIGURES) {
                        figure {
                            (wireframe.drawing(pins))
                            figcaption { (visible(screen_name(&wireframe.screen.dump))) }
                        }
                    }
                }
            }
        }
    }

    fn facts(&self, selector: &SelectorReport) -> Markup {
        let diagnosis = if selector.not_seen { None } else { selector.diagnosis.as_ref() };
        let using = selector.using.as_ref().map(|using| format!(", {using}")).unwrap_or_default();
        let mut stability = selector.stability_score.to_string();
        if selector.stability_score < 100 && !selector.stability_reasons.is_empty() {
            stability += &format!(" ({})", selector.stability_reasons.join(", "));
        }
        html! {
            dl.facts {
                (fact("Purpose", &selector.description))
                (fact("Cause", diagnosis.map_or("", |diagnosis| &diagnosis.cause)))
                @if let Some(diagnosis) = diagnosis { (fact("On", &failing_screens(selector, diagnosis))) }
                (fact("Also at", &selector.sources.get(MOST_PROMINENT..).unwrap_or_default().join(", ")))
                @if let Some(declaration) = &selector.declaration { (fact("App", &declaration.to_string())) }
                (fact("Dialect", &format!("{}{using}", selector.dialect)))
                (fact("Stability", &stability))
                (fact("Evidence", &selector.evidence.uia_path))
            }
        }
    }
}

fn heading(kind: MarkKind, selector: &SelectorReport) -> &'static str {
    if kind == MarkKind::NearMiss {
        "Near misses"
    } else if selector.source_fault().is_some() {
        "Matches on the accepted screens, before this change"
    } else {
        "Matches"
    }
}

fn fact(term: &str, text: &str) -> Markup {
    html! { @if !text.is_empty() { div { dt { (term) } " " dd { (visible(text)) } " " } } }
}

/// A fold has named the file already.
fn line_in_brief(place: &SourceLine, entry: &Entry) -> String {
    match place.line {
        Some(line) if entry.fold.as_ref() == Some(&place.file) => format!("line {line}"),
        _ => visible(file_name(&place.to_string())).into(),
    }
}

fn offer(label: &str, query: &str) -> Markup {
    html! { p.offer { span.label { (label) } " " code { (visible(query)) } (copy_button("Copy the selector")) } }
}

fn status(entry: &Entry) -> &'static str {
    let selector = entry.selector;
    match selector.standing {
        _ if entry.group == Group::NotSeen => selector.status_in_words(),
        Standing::Waived => "waived",
        Standing::Known => "known",
        Standing::NeedsReview if selector.diagnosis.is_none() => "denied",
        _ => selector.status_in_words(),
    }
}

fn query(selector: &SelectorReport) -> Markup {
    let culprit = selector.diagnosis.as_ref().and_then(|diagnosis| diagnosis.culprit.as_ref());
    let (offset, length) = culprit.map_or((0, 0), |c| (c.offset, c.condition.chars().count()));
    let mut characters = selector.query.chars();
    let before: String = characters.by_ref().take(offset).collect();
    let marked: String = characters.by_ref().take(length).collect();
    html! {
        pre.query {
            (visible(&before))
            @if !marked.is_empty() { mark title="It goes wrong here" { (visible(&marked)) } }
            (visible(characters.as_str()))
        } " "
    }
}

fn steps(diagnosis: &Diagnosis) -> Markup {
    html! {
        @if diagnosis.steps.len() > 1 {
            h3 { "Elements left after each step" } " "
            ol.steps {
                @for step in &diagnosis.steps {
                    li.empty[step.survivors == 0] { b { (step.survivors) } " " code { (visible(&step.step)) } " " }
                }
            }
        }
    }
}

fn advice(selector: &SelectorReport) -> Markup {
    let help = selector.diagnosis.as_ref().map_or(&[][..], |diagnosis| &diagnosis.help);
    html! {
        @if !help.is_empty() || !selector.warnings.is_empty() {
            ul.lines {
                @for line in help { li { span.tag.help { "help" } " " (prose(line)) " " } }
                @for text in &selector.warnings {
                    li { @if selector.is_denied(text) { span.tag.denied { "denied" } " " } (warning(text)) " " }
                }
            }
        }
    }
}
