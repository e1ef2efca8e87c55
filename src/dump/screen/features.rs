//! How alike two dumps are that do not have quite the same controls.
//!
//! Nesting and order are left out, so a new wrapper or a moved button changes next to nothing.

use super::layout::{Layout, has_caption, hash};
use crate::dump::tree::Element;

/// An identifying feature counts as much as this many common ones.
const IDENTIFYING_WEIGHT: usize = 3;

/// A page has at least this many identifying features of its own, and this share of them.
const SMALLEST_PAGE: usize = 4;
const SMALLEST_PAGE_SHARE: f64 = 0.1;
/// A page that loses more than this share of its own features has given way to another.
const MOST_OF_A_PAGE: f64 = 0.75;

pub(crate) struct Features {
    /// Ids, the lengths of captions, and the selectors that hold.
    identifying: Bag,
    /// Control types, classes, and the lengths of other Names.
    common: Bag,
}

impl Features {
    /// `selectors` are those that find a control. Where an app has no ids, they stand in for text.
    pub(crate) fn of(layout: &Layout, selectors: &[usize]) -> Self {
        let mut identifying: Vec<u64> = selectors.iter().map(hash).collect();
        let mut common = Vec::new();
        for control in layout.controls() {
            let part = layout.part(control);
            identifying.extend(part.id);
            common.push(part.kind);
            if control.has_name() {
                let bag = if has_caption(control) { &mut identifying } else { &mut common };
                bag.push(name_feature(control));
            }
        }
        Self { identifying: Bag::new(identifying), common: Bag::new(common) }
    }

    /// Dice's coefficient: 0 for nothing in common, and 1 for everything.
    pub(crate) fn likeness(&self, other: &Self) -> f64 {
        let shared = IDENTIFYING_WEIGHT * self.identifying.shared_count(&other.identifying)
            + self.common.shared_count(&other.common);
        2.0 * shared as f64 / (self.weight() + other.weight()) as f64
    }

    pub(crate) fn weight(&self) -> usize {
        IDENTIFYING_WEIGHT * self.identifying.len() + self.common.len()
    }

    /// Whether this is a third page in the frame that `page` and `sibling` share. Help is one beside
    /// Orders and People: it has their menu, next to nothing else of Orders, and content of its own.
    pub(crate) fn replaces_page(&self, page: &Self, sibling: &Self) -> bool {
        let page_content = page.identifying.without(&sibling.identifying);
        let sibling_content = sibling.identifying.without(&page.identifying);
        let own_content = self.identifying.without(&page.identifying);
        let lost = page_content.shared_count(&page.identifying.without(&self.identifying));
        let smallest =
            SMALLEST_PAGE.max((SMALLEST_PAGE_SHARE * page.identifying.len() as f64) as usize);
        page_content.len() >= smallest
            && sibling_content.len() >= smallest
            && own_content.len() >= SMALLEST_PAGE
            && lost as f64 > MOST_OF_A_PAGE * page_content.len() as f64
    }
}

fn name_feature(control: Element) -> u64 {
    hash((control.control_type(), control.name_length()))
}

/// A multiset, in order.
struct Bag(Vec<u64>);

impl Bag {
    fn new(mut items: Vec<u64>) -> Self {
        items.sort_unstable();
        Self(items)
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn shared_count(&self, other: &Self) -> usize {
        self.len() - self.without(other).len()
    }

    fn without(&self, other: &Self) -> Self {
        let mut left = Vec::new();
        let mut theirs = other.0.iter().peekable();
        for item in &self.0 {
            while theirs.next_if(|their| *their < item).is_some() {}
            if theirs.next_if_eq(&item).is_none() {
                left.push(*item);
            }
        }
        Self(left)
    }
}
