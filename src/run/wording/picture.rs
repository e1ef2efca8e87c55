//! The picture of each screen, for the HTML report.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::check::Reporter;
use crate::check::Screen;
use crate::dump::tree::{Bounds, Element, ElementId, Flag, Property, Tree};
use crate::privacy::Gate;
use crate::report::{Node, Picture, Rectangle, Report, ScreenPicture, SelectorReport};

/// Over all screens, beyond which a browser would be slow to open the page.
const MOST_NODES: usize = 200_000;

impl Reporter<'_> {
    /// `report` is filled already.
    pub(crate) fn picture(&self, report: &Report) -> Picture {
        let mut selectors: Vec<&SelectorReport> = report.selectors.iter().collect();
        selectors.sort_by_key(|selector| Reverse(selector.standing));
        let mut paths: HashMap<Option<&str>, Vec<&str>> = HashMap::default();
        for mark in selectors.iter().flat_map(|selector| selector.marks()) {
            paths.entry(mark.element.dump.as_deref()).or_default().push(&mark.element.path);
        }
        // Against a baseline folder: one dump of each screen, and any other that is marked.
        let columns: HashSet<&str> = report.columns().iter().map(|column| column.dump).collect();
        let mut drawn = self.judge.check.screens.to_vec();
        let has_one_dump = drawn.len() == 1;
        drawn.retain(|one| columns.contains(one.dump) || paths.contains_key(&Some(one.dump)));
        let room = room_per_screen(&drawn);
        let mut picture = Picture::default();
        for screen in &drawn {
            let dump = if has_one_dump { None } else { Some(screen.dump) };
            let marked = paths.get(&dump).map_or(&[][..], Vec::as_slice);
            picture.screens.push(screen_picture(screen, marked, room, self.gate));
        }
        picture
    }
}

/// Small screens stay whole, and the large ones share what is left.
fn room_per_screen(screens: &[Screen]) -> usize {
    let mut sizes: Vec<usize> = screens.iter().map(|screen| screen.tree.element_count()).collect();
    sizes.sort_unstable();
    let mut left = MOST_NODES;
    for (index, &size) in sizes.iter().enumerate() {
        let share = left / (sizes.len() - index);
        if size > share {
            return share.max(1);
        }
        left -= size;
    }
    MOST_NODES
}

fn screen_picture(screen: &Screen, paths: &[&str], room: usize, gate: &Gate) -> ScreenPicture {
    let located = locate(screen.tree, paths);
    let ranked = rank(screen.tree, located.iter().map(|&(_, element)| element), room);
    let mut kept: Vec<(ElementId, usize)> = ranked.into_iter().zip(0..).collect();
    kept.sort_unstable();
    let mut marked = BTreeMap::new();
    for (path, element) in located {
        if let Ok(index) = kept.binary_search_by_key(&element.id(), |&(id, _)| id) {
            marked.insert(path.to_owned(), index);
        }
    }
    ScreenPicture {
        dump: screen.dump.into(),
        element_count: screen.tree.element_count(),
        nodes: kept.iter().map(|&(id, rank)| node(screen.tree.get(id), rank, gate)).collect(),
        marked,
    }
}

/// Like [`Tree::at_path`] for each, but a long list is walked once and not once for each path.
fn locate<'t, 'p>(tree: &'t Tree, paths: &[&'p str]) -> Vec<(&'p str, Element<'t>)> {
    let mut children: HashMap<ElementId, Vec<Element>> = HashMap::default();
    let mut located = Vec::new();
    for &path in paths {
        let found = path.split('/').skip(1).try_fold(tree.root(), |parent, ordinal| {
            let children =
                children.entry(parent.id()).or_insert_with(|| parent.children().collect());
            children.get(ordinal.parse::<usize>().ok()?).copied()
        });
        if let Some(element) = found {
            located.push((path, element));
        }
    }
    located
}

/// The marked elements with their ancestors, then the others level by level while there is room.
fn rank<'t>(
    tree: &'t Tree,
    marked: impl Iterator<Item = Element<'t>>,
    room: usize,
) -> Vec<ElementId> {
    let mut ranked = Vec::new();
    let mut is_ranked = vec![false; tree.slot_count()];
    for element in marked {
        let start = ranked.len();
        for id in std::iter::once(element).chain(element.ancestors()).map(Element::id) {
            if is_ranked[id.index()] {
                break;
            }
            is_ranked[id.index()] = true;
            ranked.push(id);
        }
        ranked[start..].reverse();
    }
    let mut others: Vec<Element> = tree.elements().filter(|e| !is_ranked[e.id().index()]).collect();
    others.sort_by_key(|element| element.depth());
    others.truncate(room.saturating_sub(ranked.len()));
    ranked.extend(others.into_iter().map(Element::id));
    ranked
}

fn node(element: Element, rank: usize, gate: &Gate) -> Node {
    Node {
        depth: element.depth(),
        ordinal: element.ordinal(),
        rank,
        control_type: element.disclose_control_type(gate),
        automation_id: element.disclose(Property::AutomationId, gate).into(),
        class_name: element.disclose(Property::ClassName, gate).into(),
        name_length: element.name_length(),
        is_offscreen: element.flag(Flag::IsOffscreen) == Some(true),
        is_disabled: element.flag(Flag::IsEnabled) == Some(false),
        bounds: element.bounds().map(|Bounds { x, y, width, height }| Rectangle {
            x: x.into(),
            y: y.into(),
            width: width.into(),
            height: height.into(),
        }),
    }
}
