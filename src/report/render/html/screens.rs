//! Each screen in full: its wireframe with every mark, and its element tree.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::Page;
use super::wireframe::{Pin, Wireframe};
use super::words::mark_class;
use crate::report::render::escape::visible;
use crate::report::render::words::counted;
use crate::report::{MarkKind, Node, Rectangle, ScreenPicture, screen_name};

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
        for mark in self.selectors.iter().flat_map(|selector| selector.marks()) {
            if let Some((wireframe, node)) = self.locate(mark.element)
                && let Some(bounds) = wireframe.seen(node)
            {
                pins[wireframe.number].insert(Pin { kind: mark.kind, bounds, number: None });
            }
        }
        html! {
            section #screens {
                h2 { "Screens" }
                svg.unseen aria-hidden="true" width="0" height="0" {
                    defs { @for wireframe in &self.wireframes { (wireframe.definition()) } }
                }
                @for (wireframe, pins) in self.wireframes.iter().zip(pins) {
                    (screen(wireframe, &Vec::from_iter(pins))) "\n"
                }
            }
        }
    }
}

fn screen(wireframe: &Wireframe, pins: &[Pin]) -> Markup {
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
            template { @for node in nodes { (record(node)) } }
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

fn traits(node: &Node) -> String {
    let mut traits = Vec::new();
    if !node.class_name.as_str().is_empty() {
        traits.push(visible(node.class_name.as_str()));
    }
    if node.name_length > 0 {
        traits.push(format!("name_length={}", node.name_length).into());
    }
    if node.is_offscreen {
        traits.push("offscreen".into());
    }
    if node.is_disabled {
        traits.push("disabled".into());
    }
    traits.join(" ")
}

/// A line for `explorer.js`. No field holds a tab or a line break, since `visible` spells them out.
fn record(node: &Node) -> String {
    let Node { depth, ordinal, .. } = node;
    let control_type = visible(&node.control_type);
    let id = visible(node.automation_id.as_str());
    let bounds = match node.bounds {
        Some(Rectangle { x, y, width, height }) if !node.is_offscreen => {
            format!("{x} {y} {width} {height}")
        }
        _ => String::new(),
    };
    format!("{depth}\t{ordinal}\t{control_type}\t{id}\t{}\t{bounds}\n", traits(node))
}
