//! Each screen's elements as lines of text, from which the script builds its tree and its answers.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::Page;
use super::wireframe::Wireframe;
use crate::report::render::escape::visible;
use crate::report::{FoundBy, MarkKind, Node, Offer, Rectangle};

pub(super) struct Recorder<'a> {
    page: &'a Page<'a>,
    /// For each selector of the report, the number of its entry.
    entry_numbers: Vec<usize>,
    /// By screen and node, the entries that have it as a near miss.
    near_misses: BTreeMap<(usize, usize), Vec<usize>>,
    /// Many elements share a piece of advice, so a record gives its place here.
    advice: Vec<&'static str>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(page: &'a Page<'a>) -> Self {
        let mut numbers = BTreeMap::new();
        let mut near_misses: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for entry in &page.entries {
            numbers.insert(&entry.selector.selector_id, entry.number);
            for mark in entry.selector.marks() {
                if mark.kind == MarkKind::NearMiss
                    && let Some((wireframe, node)) = page.locate(mark.element)
                {
                    near_misses.entry((wireframe.number, node)).or_default().push(entry.number);
                }
            }
        }
        let entry_numbers =
            page.report.selectors.iter().map(|one| numbers[&one.selector_id]).collect();
        let mut advice = BTreeSet::new();
        for node in page.picture.screens.iter().flat_map(|screen| &screen.nodes) {
            advice.extend(advice_for(node));
        }
        Self { page, entry_numbers, near_misses, advice: Vec::from_iter(advice) }
    }

    /// What `answer.js` needs for all screens.
    pub(super) fn shared(&self) -> Markup {
        let picture = self.page.picture;
        html! {
            template #advice data-dialect=(picture.dialect) data-limit=(picture.offer_limit) {
                (self.advice.join("\n"))
            }
        }
    }

    pub(super) fn records(&self, wireframe: &Wireframe) -> Markup {
        html! {
            template {
                @for (index, node) in wireframe.screen.nodes.iter().enumerate() {
                    (self.record(node, self.near_misses.get(&(wireframe.number, index)))) "\n"
                }
            }
        }
    }

    /// The fields that `parse` in `explorer.js` reads, less the empty ones at the end. None holds a
    /// tab or a line break, since `visible` spells them out.
    fn record(&self, node: &Node, missed_by: Option<&Vec<usize>>) -> String {
        let FoundBy { certain, possible, unlisted } = &node.found_by;
        let fields = [
            node.depth.to_string(),
            node.ordinal.to_string(),
            visible(&node.control_type).into(),
            visible(node.automation_id.as_str()).into(),
            traits(node),
            bounds(node),
            self.advice_number(node),
            offered(node).unwrap_or_default().into(),
            spaced(certain.iter().map(|&selector| self.entry_numbers[selector])),
            spaced(possible.iter().map(|&selector| self.entry_numbers[selector])),
            spaced(missed_by.into_iter().flatten().copied()),
            if *unlisted > 0 { unlisted.to_string() } else { String::new() },
        ];
        fields.join("\t").trim_end_matches('\t').to_owned()
    }

    fn advice_number(&self, node: &Node) -> String {
        let Some(text) = advice_for(node) else { return String::new() };
        self.advice.partition_point(|&other| other < text).to_string()
    }
}

/// Its selector, unless the page would have to respell that, so that a copy would find nothing.
pub(super) fn offered(node: &Node) -> Option<&str> {
    match &node.offer {
        Offer::Selector(query) if visible(query) == query.as_str() => Some(query),
        _ => None,
    }
}

/// Why an element that was tried has no selector to copy.
fn advice_for(node: &Node) -> Option<&'static str> {
    match node.offer {
        Offer::Advice(text) => Some(text),
        Offer::Selector(_) if offered(node).is_none() => {
            Some("its id holds a character that cannot be shown; give it a plain AutomationId")
        }
        _ => None,
    }
}

pub(super) fn traits(node: &Node) -> String {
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

fn bounds(node: &Node) -> String {
    match node.bounds {
        Some(Rectangle { x, y, width, height }) if !node.is_offscreen => {
            format!("{x} {y} {width} {height}")
        }
        _ => String::new(),
    }
}

fn spaced(numbers: impl Iterator<Item = usize>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}
