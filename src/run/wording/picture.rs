//! The picture of each screen, for the HTML report.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::check::Reporter;
use super::offers::{Offers, Target};
use crate::check::Screen;
use crate::dump::tree::{Bounds, Element, ElementId, Flag, Property, Tree};
use crate::privacy::Gate;
use crate::report::{
    FoundBy, MarkKind, Node, Offer, Picture, Rectangle, Report, ScreenPicture, SelectorReport,
};
use crate::selector::eval::Selection;

/// Over all screens, beyond which a browser would be slow to open the page.
const MOST_NODES: usize = 200_000;

/// The elements of one screen that the picture holds.
struct Excerpt<'a> {
    /// An index into the check's screens.
    index: usize,
    screen: Screen<'a>,
    /// In document order, each with its rank: the lower, the more it deserves room.
    kept: Vec<(ElementId, usize)>,
    /// The index in `kept` of each path that a selector marks.
    marked: BTreeMap<String, usize>,
}

/// What one selector finds on one screen.
struct Hits<'a> {
    selector: usize,
    selection: &'a Selection,
}

impl Reporter<'_> {
    /// `report` is filled already.
    pub(crate) fn picture(&self, report: &Report) -> Picture {
        let excerpts = self.excerpts(report);
        let mut offers = Offers::new(self.judge.check, self.targets(report, &excerpts), self.gate);
        let mut hits = self.hits();
        let mut screens = Vec::new();
        for excerpt in excerpts {
            let found_by = excerpt.found_by(hits.remove(&excerpt.index).unwrap_or_default());
            let Excerpt { index, screen: Screen { dump, tree }, kept, marked } = excerpt;
            let mut nodes = Vec::new();
            for ((id, rank), found_by) in kept.into_iter().zip(found_by) {
                nodes.push(node(tree.get(id), rank, found_by, offers.take(index, id), self.gate));
            }
            let element_count = tree.element_count();
            screens.push(ScreenPicture { dump: dump.into(), element_count, nodes, marked });
        }
        Picture { screens, dialect: offers.dialect.name, offer_limit: offers.limit }
    }

    /// Against a baseline folder: one dump of each screen, and any other that is marked.
    fn excerpts(&self, report: &Report) -> Vec<Excerpt<'_>> {
        let mut selectors: Vec<&SelectorReport> = report.selectors.iter().collect();
        selectors.sort_by_key(|selector| Reverse(selector.standing));
        let mut paths: HashMap<Option<&str>, Vec<&str>> = HashMap::default();
        for mark in selectors.iter().flat_map(|selector| selector.marks()) {
            paths.entry(mark.element.dump.as_deref()).or_default().push(&mark.element.path);
        }
        let columns: HashSet<&str> = report.columns().iter().map(|column| column.dump).collect();
        let mut drawn: Vec<(usize, &Screen)> =
            self.judge.check.screens.iter().enumerate().collect();
        drawn.retain(|(_, one)| columns.contains(one.dump) || paths.contains_key(&Some(one.dump)));
        let room = room_per_screen(drawn.iter().map(|(_, one)| one.tree.element_count()).collect());
        let mut excerpts = Vec::new();
        for (index, &screen) in drawn {
            let dump = self.dump_name(index);
            let marked = paths.get(&dump.as_deref()).map_or(&[][..], Vec::as_slice);
            excerpts.push(Excerpt::new(index, screen, marked, room));
        }
        excerpts
    }

    fn targets<'a>(&self, report: &Report, excerpts: &[Excerpt<'a>]) -> Vec<Target<'a>> {
        let mut pointed_out: HashMap<Option<String>, Vec<&str>> = HashMap::default();
        for mark in report.selectors.iter().flat_map(SelectorReport::marks) {
            if mark.kind != MarkKind::Match {
                pointed_out.entry(mark.element.dump.clone()).or_default().push(&mark.element.path);
            }
        }
        let mut targets = Vec::new();
        for Excerpt { index, screen, kept, marked } in excerpts {
            let paths = pointed_out.remove(&self.dump_name(*index)).unwrap_or_default();
            let pointed_out: HashSet<&usize> =
                paths.iter().filter_map(|&path| marked.get(path)).collect();
            for (place, &(id, _)) in kept.iter().enumerate() {
                let element = screen.tree.get(id);
                targets.push(Target {
                    screen: *index,
                    element,
                    is_pointed_out: pointed_out.contains(&place),
                });
            }
        }
        targets
    }

    /// By screen.
    fn hits(&self) -> HashMap<usize, Vec<Hits<'_>>> {
        let check = self.judge.check;
        let mut hits: HashMap<usize, Vec<Hits>> = HashMap::default();
        for selector in check.selectors() {
            for (screen, outcome) in check.found(selector) {
                let selection = &outcome.selection;
                hits.entry(screen).or_default().push(Hits { selector, selection });
            }
        }
        hits
    }
}

impl<'a> Excerpt<'a> {
    fn new(index: usize, screen: Screen<'a>, paths: &[&str], room: usize) -> Self {
        let located = locate(screen.tree, paths);
        let ranked = rank(screen.tree, located.iter().map(|&(_, element)| element), room);
        let mut kept: Vec<(ElementId, usize)> = ranked.into_iter().zip(0..).collect();
        kept.sort_unstable();
        let mut excerpt = Self { index, screen, kept, marked: BTreeMap::new() };
        for (path, element) in located {
            if let Some(place) = excerpt.place_of(element.id()) {
                excerpt.marked.insert(path.to_owned(), place);
            }
        }
        excerpt
    }

    fn place_of(&self, element: ElementId) -> Option<usize> {
        self.kept.binary_search_by_key(&element, |&(id, _)| id).ok()
    }

    /// For each kept element. A selector that finds few elements says more of one, and comes first.
    fn found_by(&self, mut hits: Vec<Hits>) -> Vec<FoundBy> {
        hits.sort_by_key(|one| one.selection.certain().len() + one.selection.possible_count());
        let mut found_by: Vec<FoundBy> = self.kept.iter().map(|_| FoundBy::default()).collect();
        for Hits { selector, selection } in hits {
            for (element, doubt) in selection.found() {
                if let Some(place) = self.place_of(element) {
                    let is_certain = doubt.is_none() && selection.doubt.is_none();
                    found_by[place].add(selector, is_certain);
                }
            }
        }
        found_by
    }
}

/// Small screens stay whole, and the large ones share what is left.
fn room_per_screen(mut sizes: Vec<usize>) -> usize {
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

fn node(element: Element, rank: usize, found_by: FoundBy, offer: Offer, gate: &Gate) -> Node {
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
        found_by,
        offer,
    }
}
