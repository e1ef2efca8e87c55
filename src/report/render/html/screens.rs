//! Each screen in full: its wireframe with every mark, and its element tree.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::Page;
use super::records::{Recorder, traits};
use super::wireframe::{Pin, Wireframe};
use super::words::mark_class;
use crate::report::render::escape::visible;
use crate::report::render::words::counted;
use crate::report::{MarkKind, Node, ScreenPicture, screen_name};

/// The size of the tree that is shown without the script.
const MOST_OUTLINED: usize = 500;
const DEEPEST_INDENT: usize = 60;
const LEGEND: [(MarkKind, &str); 3] = [
    (MarkKind::Match, "match"),
    (MarkKind::Rival, "one of too many"),
    (MarkKind::NearMiss, "near miss"),
];

impl Page<'_> {
    pub(super) fn screens(&self) -> Markup {
        let mut pins: Vec<BTreeSet<Pin>> =
            self.wireframes.iter().map(|_| BTreeSet::new()).collect();
        for mark in self.report.selectors.iter().flat_map(|selector| selector.marks()) {
            if let Some((wireframe, node)) = self.locate(mark.element)
                && let Some(bounds) = wireframe.seen(node)
            {
                pins[wireframe.number].insert(Pin { kind: mark.kind, bounds, number: None });
            }
        }
        let recorder = Recorder::new(self);
        html! {
            section #screens {
                h2 { "Screens" }
                svg.unseen aria-hidden="true" width="0" height="0" {
                    defs { @for wireframe in &self.wireframes { (wireframe.definition()) } }
                }
                @for (wireframe, pins) in self.wireframes.iter().zip(pins) {
                    (screen(wireframe, &Vec::from_iter(pins), &recorder)) "\n"
                }
                (recorder.shared())
            }
        }
    }
}

fn screen(wireframe: &Wireframe, pins: &[Pin], recorder: &Recorder) -> Markup {
    let ScreenPicture { dump, element_count, nodes, .. } = wireframe.screen;
    html! {
        details.panel.screen id={ "screen-" (wireframe.number) } open[wireframe.number == 0] {
            summary {
                b { (visible(screen_name(dump))) } " "
                span.aside { (visible(dump)) " · " (counted(*element_count, "element", "elements")) }
            }
            @if nodes.len() < *element_count {
                p.aside { "This page holds " (nodes.len()) " of them: the marked ones and the upper levels." }
            }
            @if !wireframe.is_drawn() {
                p.aside { "This dump records no bounds on screen, so there is no wireframe." }
            }
            div.explorer {
                @if wireframe.is_drawn() {
                    figure {
                        (wireframe.drawing(pins))
                        figcaption { @for (kind, label) in LEGEND { span class={ "key " (mark_class(kind)) } { (label) } " " } }
                    }
                }
                (outline(nodes))
            }
            (recorder.records(wireframe))
        }
    }
}

fn outline(nodes: &[Node]) -> Markup {
    html! {
        pre.outline tabindex="0" role="region" aria-label="Element tree" {
            @for node in nodes.iter().filter(|node| node.rank < MOST_OUTLINED) {
                ("  ".repeat(node.depth.min(DEEPEST_INDENT)))
                @if node.depth == 0 { "root" } @else { (node.ordinal) }
                " " (visible(&node.control_type)) " " (visible(node.automation_id.as_str()))
                " " i { (traits(node)) } "\n"
            }
            @if nodes.len() > MOST_OUTLINED {
                "… and " (nodes.len() - MOST_OUTLINED) " more, which need JavaScript"
            }
        }
    }
}
