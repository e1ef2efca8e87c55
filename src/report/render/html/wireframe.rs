//! A screen drawn from its elements' bounds. A grey bar stands where text would be.
//!
//! A screen is a handful of paths, defined once, so that every entry can show it at little cost.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::words::mark_class;
use crate::report::render::escape::visible;
use crate::report::{MarkKind, Node, Rectangle, ScreenPicture, screen_name};

/// The largest are drawn; more would only fill the picture in.
const MOST_SHAPES: usize = 2_000;
/// A rough width of one letter, in pixels.
const LETTER: i64 = 7;
const DESKTOP_CLASS: &str = "#32769";

pub(super) struct Wireframe<'a> {
    pub number: usize,
    pub screen: &'a ScreenPicture,
    /// `None` if the dump has no bounds.
    frame: Option<Rectangle>,
}

/// A marked element. In an entry it has the number by which the entry lists it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pin {
    pub kind: MarkKind,
    pub bounds: Rectangle,
    pub number: Option<usize>,
}

/// In the order in which they are painted. Each is a CSS class.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Layer {
    Region,
    Field,
    Control,
    Lettering,
}

impl<'a> Wireframe<'a> {
    pub(super) fn new(number: usize, screen: &'a ScreenPicture) -> Self {
        Self { number, screen, frame: frame(&screen.nodes) }
    }

    pub(super) fn is_drawn(&self) -> bool {
        self.frame.is_some()
    }

    /// The part of a node that lies in the picture.
    pub(super) fn seen(&self, node: usize) -> Option<Rectangle> {
        let Node { bounds, is_offscreen, .. } = self.screen.nodes[node];
        if is_offscreen { None } else { overlap(bounds?, self.frame?) }
    }

    pub(super) fn hides(&self, node: usize) -> bool {
        self.is_drawn() && self.seen(node).is_none()
    }

    pub(super) fn definition(&self) -> Markup {
        let nodes = self.screen.nodes.iter().enumerate();
        let mut shown: Vec<(&Node, Rectangle)> =
            nodes.filter_map(|(index, node)| Some((node, self.seen(index)?))).collect();
        shown.sort_by_key(|(_, bounds)| Reverse(bounds.width * bounds.height));
        let mut layers: BTreeMap<Layer, BTreeSet<Rectangle>> = BTreeMap::new();
        let mut room = MOST_SHAPES;
        for (layer, shape) in shown.into_iter().flat_map(|(node, bounds)| shapes(node, bounds)) {
            if room > 0 && layers.entry(layer).or_default().insert(shape) {
                room -= 1;
            }
        }
        html! {
            g id={ "wireframe-" (self.number) } {
                @for (layer, shapes) in layers { path class=(layer) d=(svg_path(shapes)) {} }
            }
        }
    }

    pub(super) fn drawing(&self, pins: &[Pin]) -> Markup {
        let Some(frame @ Rectangle { x, y, width, height }) = self.frame else { return html! {} };
        let label = format!("Wireframe of {}", visible(screen_name(&self.screen.dump)));
        html! {
            // The attributes keep it legible where a CI server strips the style sheet.
            svg.wireframe viewBox={ (x) " " (y) " " (width) " " (height) } role="img"
                data-screen=(self.number) aria-label=(label) fill="none" stroke="gray" style={ "--aspect:" (width) "/" (height) } {
                use href={ "#wireframe-" (self.number) } {}
                @for pin in pins {
                    path class={ "mark " (mark_class(pin.kind)) } d=(svg_path([pin.bounds])) {}
                }
                @for pin in pins { (badge(pin, frame)) }
            }
        }
    }
}

/// The root's bounds, unless most of what is on screen lies outside them. A desktop is cropped to
/// its windows.
fn frame(nodes: &[Node]) -> Option<Rectangle> {
    let root = nodes.first()?;
    let on_screen: Vec<Rectangle> =
        nodes.iter().filter(|node| !node.is_offscreen).filter_map(|node| node.bounds).collect();
    let frame = match root.bounds {
        Some(bounds) if 2 * cropped(&on_screen, bounds).count() >= on_screen.len() => bounds,
        _ => on_screen.iter().copied().reduce(union)?,
    };
    if root.class_name.as_str() != DESKTOP_CLASS {
        return Some(frame);
    }
    Some(cropped(on_screen.get(1..).unwrap_or_default(), frame).reduce(union).unwrap_or(frame))
}

fn cropped(all: &[Rectangle], frame: Rectangle) -> impl Iterator<Item = Rectangle> {
    all.iter().filter_map(move |&bounds| overlap(bounds, frame))
}

fn overlap(a: Rectangle, b: Rectangle) -> Option<Rectangle> {
    let x = a.x.max(b.x);
    let y = a.y.max(b.y);
    let width = (a.x + a.width).min(b.x + b.width) - x;
    let height = (a.y + a.height).min(b.y + b.height) - y;
    if width > 0 && height > 0 { Some(Rectangle { x, y, width, height }) } else { None }
}

fn union(a: Rectangle, b: Rectangle) -> Rectangle {
    let x = a.x.min(b.x);
    let y = a.y.min(b.y);
    let width = (a.x + a.width).max(b.x + b.width) - x;
    Rectangle { x, y, width, height: (a.y + a.height).max(b.y + b.height) - y }
}

/// An element's box, and the bar that stands for its caption.
fn shapes(node: &Node, bounds: Rectangle) -> Vec<(Layer, Rectangle)> {
    let (layer, has_caption) = match node.control_type.as_str() {
        "Text" | "Hyperlink" | "MenuItem" | "TreeItem" => (None, true),
        "Button" | "SplitButton" | "TabItem" | "HeaderItem" => (Some(Layer::Control), true),
        "CheckBox" | "RadioButton" | "ListItem" => (Some(Layer::Region), true),
        "Edit" | "ComboBox" | "Document" | "Spinner" => (Some(Layer::Field), false),
        "Image" | "Thumb" | "ProgressBar" | "Slider" => (Some(Layer::Control), false),
        _ => (Some(Layer::Region), false),
    };
    let height = (bounds.height / 3).clamp(1, LETTER + 1);
    let letters = i64::try_from(node.name_length).unwrap_or_default();
    let width = letters.saturating_mul(LETTER).min(bounds.width - 2 * height);
    let indent = if layer == Some(Layer::Control) { (bounds.width - width) / 2 } else { height };
    let mut shapes = Vec::new();
    if let Some(layer) = layer {
        shapes.push((layer, bounds));
    }
    if has_caption && width > 0 {
        let y = bounds.y + (bounds.height - height) / 2;
        shapes.push((Layer::Lettering, Rectangle { x: bounds.x + indent, y, width, height }));
    }
    shapes
}

fn svg_path(shapes: impl IntoIterator<Item = Rectangle>) -> String {
    let mut path = String::new();
    for Rectangle { x, y, width, height } in shapes {
        path += &format!("M{x} {y}h{width}v{height}h-{width}z");
    }
    path
}

/// A pin's number, beside its element and inside the frame.
fn badge(Pin { kind, bounds, number }: &Pin, frame: Rectangle) -> Markup {
    let Some(number) = number else { return html! {} };
    let radius = (frame.width.max(frame.height * 3 / 2) / 42).max(1);
    let x = (bounds.x - radius / 2).min(frame.x + frame.width - radius).max(frame.x + radius);
    let y = (bounds.y - radius / 2).min(frame.y + frame.height - radius).max(frame.y + radius);
    html! {
        g class={ "badge " (mark_class(*kind)) } {
            circle cx=(x) cy=(y) r=(radius) {}
            text x=(x) y=(y) font-size=(radius * 5 / 4) { (number) }
        }
    }
}
