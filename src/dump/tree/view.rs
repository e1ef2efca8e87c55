//! The tree as a driver walks it: some elements are skipped, and their children move up.
//!
//! Document order and subtree ranges are the same in every view.

use std::iter::from_fn;
use std::sync::OnceLock;

use super::{Element, ElementId, Fact, Flag, Property, Tree};
use crate::privacy::Text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ViewKind {
    /// Whatever the dump holds, with no driver in mind.
    Dump,
    Raw,
    Control,
    ControlWithoutChrome,
}

/// For each filtered view, its links; `None` if it skips nothing in this tree.
#[derive(Default)]
pub(super) struct Views {
    control: OnceLock<Option<Vec<Link>>>,
    without_chrome: OnceLock<Option<Vec<Link>>>,
}

#[derive(Clone, Copy, Default)]
struct Link {
    parent: u32,
    depth: u16,
    is_skipped: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct View<'t> {
    tree: &'t Tree,
    links: Option<&'t [Link]>,
}

impl Tree {
    pub(crate) fn view(&self, kind: ViewKind) -> View<'_> {
        let links = match kind {
            ViewKind::Dump | ViewKind::Raw => &None,
            ViewKind::Control => self.views.control.get_or_init(|| self.links(is_raw_only)),
            ViewKind::ControlWithoutChrome => {
                self.views.without_chrome.get_or_init(|| self.links(is_raw_only_or_chrome))
            }
        };
        View { tree: self, links: links.as_deref() }
    }

    /// The root is where a driver attaches, so no view skips it.
    fn links(&self, skips: impl Fn(Element) -> bool) -> Option<Vec<Link>> {
        self.elements().skip(1).find(|&element| skips(element))?;
        let mut links = vec![Link::default(); self.slots.len()];
        for element in self.elements() {
            let parent = element.slot().parent;
            let above = links[parent as usize];
            let is_skipped = element.parent().is_some() && skips(element);
            links[element.id().index()] = if above.is_skipped {
                Link { is_skipped, ..above }
            } else {
                Link { parent, depth: above.depth + 1, is_skipped }
            };
        }
        Some(links)
    }
}

fn is_raw_only(element: Element) -> bool {
    element.flag(Flag::IsControlElement) == Some(false)
}

fn is_raw_only_or_chrome(element: Element) -> bool {
    is_raw_only(element) || element.text(Property::FrameworkId) == Fact::Known(Text::new("Chrome"))
}

impl<'t> View<'t> {
    pub(crate) fn skips_any(self) -> bool {
        self.links.is_some()
    }

    pub(crate) fn shows(self, id: ElementId) -> bool {
        self.links.is_none_or(|links| !links[id.index()].is_skipped)
    }

    /// The root's parent is the assumed desktop, which has none.
    pub(crate) fn parent(self, id: ElementId) -> Option<ElementId> {
        let element = self.tree.get(id);
        let parent = self.links.map_or(element.slot().parent, |links| links[id.index()].parent);
        if element.is_assumed_desktop() { None } else { Some(ElementId(parent)) }
    }

    /// How far `descendant` lies below `ancestor`; 1 for a child.
    pub(crate) fn levels_between(self, ancestor: ElementId, descendant: ElementId) -> usize {
        usize::from(self.depth(descendant).saturating_sub(self.depth(ancestor)))
    }

    fn depth(self, id: ElementId) -> u16 {
        match self.links {
            Some(links) => links[id.index()].depth - u16::from(!self.shows(id)),
            None => self.tree.get(id).slot().depth,
        }
    }

    pub(crate) fn children(self, id: ElementId) -> impl Iterator<Item = ElementId> + use<'t> {
        let mut rest = self.tree.get(id).subtree();
        rest.start += 1;
        from_fn(move || {
            let child = rest.by_ref().map(ElementId).find(|&id| self.shows(id))?;
            rest.start = self.tree.get(child).subtree().end;
            Some(child)
        })
    }
}
