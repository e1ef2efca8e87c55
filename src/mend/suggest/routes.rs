//! Proposes the searches that could single an element out, from the tree's indexes alone.
//!
//! It only rules out: the evaluator has the last word. What it learns on the way is kept, so that
//! the rows of a long list do not each count their twins again.

use std::ops::Range;

use foldhash::HashMap;

use super::role::role_of;
use crate::dump::tree::{ControlType, Element, ElementId, Flag, Property, Tree, View, ViewKind};
use crate::privacy::{Gate, Symbol};
use crate::selector::dialect::{Hop, Reach};

/// How many steps lead to the anchor, how the last step leaves it, and whether that tests the class.
#[derive(Clone, Copy)]
pub(super) struct Rank(usize, Reach, bool);

/// Best first. Each step also tests the control type, and the id if that is authored.
pub(super) const RANKS: [Rank; 10] = [
    Rank(0, Reach::Descendant, false),
    Rank(0, Reach::Descendant, true),
    Rank(1, Reach::Descendant, false),
    Rank(1, Reach::Descendant, true),
    Rank(1, Reach::Child, false),
    Rank(1, Reach::Child, true),
    Rank(2, Reach::Descendant, false),
    Rank(2, Reach::Descendant, true),
    Rank(2, Reach::Child, false),
    Rank(2, Reach::Child, true),
];

/// How far up an anchor is looked for.
pub(super) const FARTHEST_ANCHOR: usize = 32;
/// So few elements that testing them costs less than another look-up.
const FEW: usize = 16;

/// What one step tests.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Marks {
    control_type: Option<ControlType>,
    id: Option<Symbol>,
    /// A class, or for [`Routes::is_alone_with`] any other property.
    other: Option<(Property, Symbol)>,
}

#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub element: ElementId,
    reach: Reach,
    marks: Marks,
}

pub(super) struct Routes<'a> {
    tree: &'a Tree,
    pub view: View<'a>,
    gate: &'a Gate,
    marks: HashMap<ElementId, Marks>,
    stable_classes: HashMap<Symbol, bool>,
    /// Whether several elements below an anchor have these marks.
    crowded: HashMap<(ElementId, Reach, Marks), bool>,
    /// By start, anchor and number of steps.
    anchors: HashMap<(ElementId, ElementId, usize), Option<Vec<Leg>>>,
}

impl Marks {
    pub(super) fn has_id(self) -> bool {
        self.id.is_some()
    }

    pub(super) fn can_anchor(self) -> bool {
        self.id.is_some() || self.other.is_some()
    }

    fn tests(self) -> impl Iterator<Item = (Property, Symbol)> {
        self.id.map(|id| (Property::AutomationId, id)).into_iter().chain(self.other)
    }

    fn fit(self, element: Element) -> bool {
        self.control_type.is_none_or(|wanted| element.control_type().is(wanted) != Some(false))
            && self.tests().all(|(property, value)| element.symbol(property).known() == Some(value))
    }
}

impl Leg {
    pub(super) fn is_by_id_alone(self) -> bool {
        self.marks.has_id() && self.marks.other.is_none()
    }
}

impl<'a> Routes<'a> {
    pub(super) fn new(tree: &'a Tree, view: ViewKind, gate: &'a Gate) -> Self {
        let (marks, stable_classes, crowded, anchors) = Default::default();
        Self { tree, view: tree.view(view), gate, marks, stable_classes, crowded, anchors }
    }

    /// All that lasts about an element.
    pub(super) fn marks(&mut self, id: ElementId) -> Marks {
        let (element, gate) = (self.tree.get(id), self.gate);
        let lasts = |property| role_of(element, property, gate).is_some_and(|role| role.lasts());
        // NovaWindows knows the last two only by their English names.
        let is_portable = |kind: &ControlType| *kind < ControlType::SemanticZoom;
        *self.marks.entry(id).or_insert_with(|| {
            let class = element.symbol(Property::ClassName).known().filter(|&class| {
                *self.stable_classes.entry(class).or_insert_with(|| lasts(Property::ClassName))
            });
            Marks {
                control_type: Some(element.control_type()).filter(is_portable),
                id: element
                    .symbol(Property::AutomationId)
                    .known()
                    .filter(|_| lasts(Property::AutomationId)),
                other: class.map(|class| (Property::ClassName, class)),
            }
        })
    }

    /// The route of one rank from `start` to `target`, unless the indexes show it a twin.
    pub(super) fn route(
        &mut self,
        start: ElementId,
        target: ElementId,
        rank: Rank,
    ) -> Option<Vec<Leg>> {
        let Rank(steps_before, reach, tests_class) = rank;
        let leg = self.leg(target, reach, tests_class)?;
        if target == start {
            let is_fit = steps_before == 0 && leg.marks.can_anchor();
            return is_fit.then(|| vec![Leg { reach: Reach::Start, ..leg }]);
        }
        if steps_before == 0 {
            return (leg.marks.can_anchor() && !self.is_crowded(start, leg)).then(|| vec![leg]);
        }
        let height = if reach == Reach::Child { 1 } else { FARTHEST_ANCHOR };
        let view = self.view;
        let ancestors = std::iter::successors(view.parent(target), |&id| view.parent(id));
        for anchor in ancestors.take_while(|&id| id > start).take(height) {
            // A twin below this ancestor is below all further ones too.
            if self.is_crowded(anchor, leg) {
                break;
            }
            if let Some(route) = self.anchor(start, anchor, steps_before) {
                return Some([route, &[leg]].concat());
            }
        }
        None
    }

    /// The last resort: the only element of its type below a start that is itself an anchor.
    pub(super) fn by_type_alone(
        &mut self,
        start: ElementId,
        target: ElementId,
    ) -> Option<Vec<Leg>> {
        let leg = self.leg(target, Reach::Descendant, false)?;
        let is_fit = target != start && !leg.marks.has_id() && self.marks(start).can_anchor();
        (is_fit && !self.is_crowded(start, leg)).then(|| vec![leg])
    }

    /// Whether no other element of its type below `start` has its value of `property`.
    pub(super) fn is_alone_with(
        &mut self,
        start: ElementId,
        element: Element,
        property: Property,
    ) -> bool {
        let value = element.symbol(property).known().filter(|&value| value != Symbol::EMPTY);
        value.is_some_and(|value| {
            let marks =
                Marks { id: None, other: Some((property, value)), ..self.marks(element.id()) };
            !self.is_crowded(start, Leg { element: element.id(), reach: Reach::Descendant, marks })
        })
    }

    /// Whether a glance shows an element whose hidden id could be the one that `route` ends in.
    pub(super) fn has_hidden_twin(&self, start: ElementId, route: &[Leg]) -> bool {
        let [before @ .., last] = route else { return false };
        let (tree, property) = (self.tree, Property::AutomationId);
        let id = tree.get(last.element).text(property).known().filter(|_| last.marks.has_id());
        let Some(id) = id else { return false };
        let anchor = before.last().map_or(start, |leg| leg.element);
        let ([_, hidden], subtree) =
            (tree.with_unknown_like(property, &id), tree.get(anchor).subtree());
        let below = &hidden[hidden.partition_point(|&twin| twin <= anchor)..];
        below.iter().take(FEW).take_while(|twin| subtree.contains(&twin.0)).any(|&twin| {
            Marks { id: None, ..last.marks }.fit(tree.get(twin))
                && self.view.shows(twin)
                && (last.reach == Reach::Descendant || self.view.parent(twin) == Some(anchor))
        })
    }

    pub(super) fn hop(&self, leg: Leg) -> Hop {
        let element = self.tree.get(leg.element);
        let test = |(property, _)| (property, element.disclose(property, self.gate));
        Hop {
            reach: leg.reach,
            control_type: leg.marks.control_type,
            tests: leg.marks.tests().map(test).collect(),
            is_offscreen: element.flag(Flag::IsOffscreen) == Some(true),
        }
    }

    fn leg(&mut self, element: ElementId, reach: Reach, tests_class: bool) -> Option<Leg> {
        let all = self.marks(element);
        let marks = Marks { other: all.other.filter(|_| tests_class), ..all };
        // That a row is alone of its kind is an accident of today's data.
        let is_fit = (marks.has_id() || !self.tree.get(element).is_row())
            && marks.other.is_some() == tests_class
            && (marks.can_anchor() || marks.control_type.is_some());
        is_fit.then_some(Leg { element, reach, marks })
    }

    fn anchor(&mut self, start: ElementId, anchor: ElementId, steps: usize) -> Option<&[Leg]> {
        let key = (start, anchor, steps);
        if !self.anchors.contains_key(&key) {
            let ranks =
                RANKS.into_iter().filter(|rank| rank.0 + 1 == steps && rank.1 != Reach::Child);
            let route = ranks.into_iter().find_map(|rank| self.route(start, anchor, rank));
            self.anchors.insert(key, route);
        }
        self.anchors[&key].as_deref()
    }

    fn is_crowded(&mut self, anchor: ElementId, Leg { reach, marks, .. }: Leg) -> bool {
        let (tree, view, subtree) = (self.tree, self.view, self.tree.get(anchor).subtree());
        let below = subtree.start + 1..subtree.end;
        let is_found = |&id: &ElementId| {
            marks.fit(tree.get(id))
                && view.shows(id)
                && (reach != Reach::Child || view.parent(id) == Some(anchor))
        };
        if below.len() <= FEW {
            return below.map(ElementId).filter(is_found).nth(1).is_some();
        }
        *self.crowded.entry((anchor, reach, marks)).or_insert_with(|| {
            bearers(tree, marks, &below).iter().copied().filter(is_found).nth(1).is_some()
        })
    }
}

/// The shortest list that an index has of the elements in `range` with one of the marks.
fn bearers<'t>(tree: &'t Tree, marks: Marks, range: &Range<u32>) -> &'t [ElementId] {
    let of_value = |(property, value)| tree.with_symbol(property, value);
    let mut lists = (marks.id.into_iter().map(|id| of_value((Property::AutomationId, id))))
        .chain(marks.control_type.into_iter().map(|kind| tree.with_control_type(kind)))
        .chain(marks.other.into_iter().map(of_value))
        .map(|list| {
            let first_from = |id: u32| list.partition_point(|element| element.0 < id);
            &list[first_from(range.start)..first_from(range.end)]
        });
    let mut shortest = lists.next().unwrap_or_default();
    while let Some(list) = (shortest.len() > FEW).then(|| lists.next()).flatten() {
        shortest = if list.len() < shortest.len() { list } else { shortest };
    }
    shortest
}
