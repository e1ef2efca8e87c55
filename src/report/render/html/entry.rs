//! The list of selectors. An entry is a line that opens into its diagnosis and its picture.

use maud::{Markup, html};

use super::Page;
use super::wireframe::{Pin, Wireframe};
use super::words::{Group, mark_class, prose, warning};
use crate::report::render::escape::visible;
use crate::report::render::findings::excuse;
use crate::report::render::words::counted;
use crate::report::{Diagnosis, Mark, MarkKind, SelectorReport, Standing, screen_name};

/// Past these, a list of closed lines is easier to scan and quicker to draw.
const MOST_OPEN: usize = 10;
const MOST_FIGURES: usize = 2;

impl Page<'_> {
    pub(super) fn entries(&self) -> Markup {
        html! {
            section #selectors {
                h2.unseen { "Selectors" }
                div.toolbar {
                    fieldset #groups disabled {
                        legend.unseen { "Show" }
                        label { input type="radio" name="group" value="" checked; "All " b { (self.selectors.len()) } }
                        @for (group, count) in self.groups() {
                            label {
                                input type="radio" name="group" value=(group.class());
                                (group.sign()) (group.label()) " " b { (count) }
                            }
                        }
                    }
                    input #search type="search" hidden aria-label="Search selectors"
                        aria-keyshortcuts="/" placeholder="Search  ( / )";
                }
                p #shown role="status" {}
                div.entries {
                    @for (number, selector) in self.selectors.iter().enumerate() {
                        (self.entry(number, selector)) "\n"
                    }
                }
            }
        }
    }

    fn entry(&self, number: usize, selector: &SelectorReport) -> Markup {
        let group = Group::of(selector);
        let marks = selector.marks();
        html! {
            details.entry id={ "selector-" (number) } data-group=(group.class())
                open[selector.standing.blocks() && number < MOST_OPEN] {
                summary {
                    span class={ "status " (group.class()) } { (group.sign()) (status(selector)) } " "
                    span.id { (visible(&selector.selector_id)) } " "
                    span.gist { (gist(selector)) }
                }
                div.body {
                    div.account {
                        (query(selector))
                        @if group == Group::Accepted { p.excuse { (visible(&excuse(selector))) } }
                        @if let Some(diagnosis) = &selector.diagnosis { (steps(diagnosis)) }
                        (self.elements(selector, &marks))
                        (advice(selector))
                        (self.facts(selector))
                    }
                    (self.figures(&marks))
                }
            }
        }
    }

    fn elements(&self, selector: &SelectorReport, marks: &[Mark]) -> Markup {
        let listed = marks.iter().filter(|mark| mark.kind != MarkKind::NearMiss).count();
        let numbered: Vec<(usize, &Mark)> = (1..).zip(marks).collect();
        html! {
            @for alike in numbered.chunk_by(|(_, a), (_, b)| a.kind == b.kind) {
                h3 { @if alike[0].1.kind == MarkKind::NearMiss { "Near misses" } @else { "Matches" } } " "
                ul.elements { @for (number, mark) in alike { (self.element(*number, mark)) } }
            }
            @if selector.match_count > listed {
                p.aside { (counted(selector.match_count, "match", "matches")) " in all; " (listed) " shown." }
            }
        }
    }

    fn element(&self, number: usize, Mark { kind, element, remark }: &Mark) -> Markup {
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
                        @if *kind == MarkKind::Rival { p { "alone with " code { (visible(remark)) } } }
                        @else { p { (prose(remark)) } }
                    }
                }
            }
        }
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
                (fact("On", diagnosis.and_then(|diagnosis| diagnosis.dump.as_deref()).unwrap_or_default()))
                (fact("Source", &selector.sources.join(", ")))
                @if let Some(declaration) = &selector.declaration { (fact("App", &declaration.to_string())) }
                @if selector.catalog_line > 0 {
                    (fact("Catalog", &selector.place(self.report.catalog_name()).to_string()))
                }
                (fact("Dialect", &format!("{}{using}", selector.dialect)))
                (fact("Stability", &stability))
                (fact("Evidence", &selector.evidence.uia_path))
            }
        }
    }
}

fn fact(term: &str, text: &str) -> Markup {
    html! { @if !text.is_empty() { div { dt { (term) } " " dd { (visible(text)) } " " } } }
}

fn status(selector: &SelectorReport) -> &'static str {
    match selector.standing {
        Standing::Waived => "waived",
        Standing::Known => "known",
        Standing::NeedsReview if selector.diagnosis.is_none() => "denied",
        _ => selector.status_in_words(),
    }
}

fn gist(selector: &SelectorReport) -> Markup {
    html! {
        @if let Some(diagnosis) = &selector.diagnosis {
            @if matches!(selector.standing, Standing::Waived | Standing::Known) { (selector.status_in_words()) ": " }
            (prose(&diagnosis.summary))
        } @else {
            @if selector.source_excuse().is_none() { (counted(selector.match_count, "match", "matches")) }
            @else if let Some(line) = selector.declared_at() { "not seen, and declared at " (visible(line)) }
            @else { "not seen, and the app's source cannot tell" }
            @for warning in &selector.warnings { " " span.tag { (warning.code) } }
        }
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
