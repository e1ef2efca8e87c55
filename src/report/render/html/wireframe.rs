//! A screen drawn from its elements' bounds. A grey bar stands where text would be.
//!
//! A screen is a handful of paths, defined once, so that every entry can show it at little cost.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::words::mark_words;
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

/// In the order in which they are painted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
        overlap(self.screen.nodes[node].bounds?, self.frame?)
    }

    pub(super) fn hides(&self, node: usize) -> bool {
        self.is_drawn() && self.seen(node).is_none()
    }

    pub(super) fn definition(&self) -> Markup {
        let on_screen = self.screen.nodes.iter().enumerate().filter(|(_, node)| !node.is_offscreen);
        let mut shown: Vec<(&Node, Rectangle)> =
            on_screen.filter_map(|(index, node)| Some((node, self.seen(index)?))).collect();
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
                @for (layer, shapes) in layers { path class=(layer.class()) d=(outline(shapes)) {} }
            }
        }
    }

    pub(super) fn drawing(&self, pins: &[Pin]) -> Markup {
        let Some(frame @ Rectangle { x, y, width, height }) = self.frame else { return html! {} };
        let label = format!("Wireframe of {}", visible(screen_name(&self.screen.dump)));
        html! {
            // The attributes keep it legible where a CI server strips the style sheet.
            svg.wireframe viewBox={ (x) " " (y) " " (width) " " (height) } role="img"
                aria-label=(label) fill="none" stroke="gray" style={ "--aspect:" (width) "/" (height) } {
                use href={ "#wireframe-" (self.number) } {}
                @for pin in pins {
                    path class={ "mark " (mark_words(pin.kind).0) } d=(outline([pin.bounds])) {}
                }
                @for pin in pins { (badge(pin, frame)) }
            }
        }
    }
}

impl Layer {
    fn class(self) -> &'static str {
        match self {
            Self::Region => "region",
            Self::Field => "field",
            Self::Control => "control",
            Self::Lettering => "lettering",
        }
    }
}

/// The root's bounds, unless most of what is on screen lies outside them. A desktop is cropped to
/// its windows.
fn frame(nodes: &[Node]) -> Option<Rectangle> {
    let root = nodes.first()?;
    let on_screen =
        || nodes.iter().filter(|node| !node.is_offscreen).filter_map(|node| node.bounds);
    let holds_most = |root: &Rectangle| {
        2 * on_screen().filter(|&bounds| overlap(bounds, *root).is_some()).count()
            >= on_screen().count()
    };
    let frame = root.bounds.filter(holds_most).or_else(|| on_screen().reduce(union))?;
    let windows = on_screen().skip(1).filter_map(|bounds| overlap(bounds, frame)).reduce(union);
    windows.filter(|_| root.class_name.as_str() == DESKTOP_CLASS).or(Some(frame))
}

fn overlap(a: Rectangle, b: Rectangle) -> Option<Rectangle> {
    let (x, y) = (a.x.max(b.x), a.y.max(b.y));
    let width = (a.x + a.width).min(b.x + b.width) - x;
    let height = (a.y + a.height).min(b.y + b.height) - y;
    (width > 0 && height > 0).then_some(Rectangle { x, y, width, height })
}

fn union(a: Rectangle, b: Rectangle) -> Rectangle {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    let width = (a.x + a.width).max(b.x + b.width) - x;
    Rectangle { x, y, width, height: (a.y + a.height).max(b.y + b.height) - y }
}

/// An element's box, and the bar that stands for its caption.
fn shapes(node: &Node, bounds: Rectangle) -> impl Iterator<Item = (Layer, Rectangle)> {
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
    let (x, y) = (bounds.x + indent, bounds.y + (bounds.height - height) / 2);
    let caption = (Layer::Lettering, Rectangle { x, y, width, height });
    let own = layer.map(|layer| (layer, bounds));
    own.into_iter().chain((has_caption && width > 0).then_some(caption))
}

fn outline(shapes: impl IntoIterator<Item = Rectangle>) -> String {
    let path = |Rectangle { x, y, width, height }| format!("M{x} {y}h{width}v{height}h-{width}z");
    shapes.into_iter().map(path).collect()
}

/// A pin's number, beside its element and inside the frame.
fn badge(Pin { kind, bounds, number }: &Pin, frame: Rectangle) -> Markup {
    let Some(number) = number else { return html! {} };
    let radius = (frame.width.max(frame.height * 3 / 2) / 42).max(1);
    let inside =
        |at: i64, start: i64, length: i64| at.min(start + length - radius).max(start + radius);
    let x = inside(bounds.x - radius / 2, frame.x, frame.width);
    let y = inside(bounds.y - radius / 2, frame.y, frame.height);
    html! {
        g class={ "badge " (mark_words(*kind).0) } {
            circle cx=(x) cy=(y) r=(radius) {}
            text x=(x) y=(y) font-size=(radius * 5 / 4) { (number) }
        }
    }
}
