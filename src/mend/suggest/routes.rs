//! Proposes routes: searches of up to three steps that could single an element out. An anchor is
//! an ancestor that an earlier step finds, and a twin another element that passes the same tests.
//!
//! The tree's indexes only rule routes out, and the evaluator checks the rest. Answers are cached,
//! so that the rows of a long list do not each count their twins again.

use std::ops::Range;

use foldhash::HashMap;

use super::role::role_of;
use crate::dump::tree::{ControlType, Element, ElementId, Flag, Property, Tree, View, ViewKind};
use crate::privacy::{Gate, Symbol};
use crate::selector::dialect::{Reach, StepPlan};

/// The shape of a route.
#[derive(Clone, Copy)]
pub(super) struct Rank {
    /// How many steps come before the last.
    anchors: usize,
    /// Where the last step looks, and whether it tests the class.
    reach: Reach,
    tests_class: bool,
}

/// Best first. Each step also tests the control type, and the id if that is authored.
pub(super) const RANKS: [Rank; 10] = [
    Rank { anchors: 0, reach: Reach::Descendant, tests_class: false },
    Rank { anchors: 0, reach: Reach::Descendant, tests_class: true },
    Rank { anchors: 1, reach: Reach::Descendant, tests_class: false },
    Rank { anchors: 1, reach: Reach::Descendant, tests_class: true },
    Rank { anchors: 1, reach: Reach::Child, tests_class: false },
    Rank { anchors: 1, reach: Reach::Child, tests_class: true },
    Rank { anchors: 2, reach: Reach::Descendant, tests_class: false },
    Rank { anchors: 2, reach: Reach::Descendant, tests_class: true },
    Rank { anchors: 2, reach: Reach::Child, tests_class: false },
    Rank { anchors: 2, reach: Reach::Child, tests_class: true },
];

/// How far up an anchor is looked for.
pub(super) const FARTHEST_ANCHOR: usize = 32;
/// So few elements that testing them costs less than another look-up.
const FEW: usize = 16;

/// What one step tests.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Tests {
    control_type: Option<ControlType>,
    id: Option<Symbol>,
    /// A class, or for [`Routes::has_unique_name`] a Name.
    other: Option<(Property, Symbol)>,
}

#[derive(Clone, Copy)]
pub(super) struct RouteStep {
    pub element: ElementId,
    reach: Reach,
    tests: Tests,
}

pub(super) struct Routes<'a> {
    tree: &'a Tree,
    pub view: View<'a>,
    gate: &'a Gate,
    stable_tests: HashMap<ElementId, Tests>,
    stable_classes: HashMap<Symbol, bool>,
    /// Whether several elements below an anchor pass these tests.
    twins: HashMap<(ElementId, Reach, Tests), bool>,
    /// The best route to an anchor, by start, anchor and number of steps.
    anchors: HashMap<(ElementId, ElementId, usize), Option<Vec<RouteStep>>>,
}

impl Tests {
    pub(super) fn has_id(self) -> bool {
        self.id.is_some()
    }

    pub(super) fn can_anchor(self) -> bool {
        self.id.is_some() || self.other.is_some()
    }

    fn values(self) -> impl Iterator<Item = (Property, Symbol)> {
        self.id.map(|id| (Property::AutomationId, id)).into_iter().chain(self.other)
    }

    fn accept(self, element: Element) -> bool {
        self.control_type.is_none_or(|wanted| element.control_type().is(wanted) != Some(false))
            && self
                .values()
                .all(|(property, value)| element.symbol(property).known() == Some(value))
    }
}

impl RouteStep {
    pub(super) fn is_by_id_alone(self) -> bool {
        self.tests.has_id() && self.tests.other.is_none()
    }
}

impl<'a> Routes<'a> {
    pub(super) fn new(tree: &'a Tree, view: ViewKind, gate: &'a Gate) -> Self {
        Self {
            tree,
            view: tree.view(view),
            gate,
            stable_tests: HashMap::default(),
            stable_classes: HashMap::default(),
            twins: HashMap::default(),
            anchors: HashMap::default(),
        }
    }

    /// Every test that the element should still pass in the next build.
    pub(super) fn stable_tests(&mut self, id: ElementId) -> Tests {
        let element = self.tree.get(id);
        *self.stable_tests.entry(id).or_insert_with(|| {
            let mut tests = Tests { control_type: None, id: None, other: None };
            // NovaWindows knows SemanticZoom and the type after it only by their English names.
            if element.control_type() < ControlType::SemanticZoom {
                tests.control_type = Some(element.control_type());
            }
            if lasts(element, Property::AutomationId, self.gate) {
                tests.id = element.symbol(Property::AutomationId).known();
            }
            if let Some(class) = element.symbol(Property::ClassName).known() {
                let is_stable = self.stable_classes.entry(class);
                if *is_stable.or_insert_with(|| lasts(element, Property::ClassName, self.gate)) {
                    tests.other = Some((Property::ClassName, class));
                }
            }
            tests
        })
    }

    /// The route of one rank from `start` to `target`, unless the indexes show that it finds more.
    pub(super) fn route(
        &mut self,
        start: ElementId,
        target: ElementId,
        rank: Rank,
    ) -> Option<Vec<RouteStep>> {
        let mut step = self.step(target, rank.reach, rank.tests_class)?;
        if rank.anchors == 0 {
            if target == start {
                step.reach = Reach::Start;
            }
            let is_enough =
                step.tests.can_anchor() && (target == start || !self.has_twin(start, step));
            return if is_enough { Some(vec![step]) } else { None };
        }
        let height = if rank.reach == Reach::Child { 1 } else { FARTHEST_ANCHOR };
        let view = self.view;
        let ancestors = std::iter::successors(view.parent(target), |&id| view.parent(id));
        for anchor in ancestors.take_while(|&id| id > start).take(height) {
            // A twin below this ancestor is below all further ones too.
            if self.has_twin(anchor, step) {
                break;
            }
            if let Some(route) = self.route_to_anchor(start, anchor, rank.anchors) {
                return Some([route, &[step]].concat());
            }
        }
        None
    }

    /// The last resort: the only element of its type below a start that is itself an anchor.
    pub(super) fn by_type_alone(
        &mut self,
        start: ElementId,
        target: ElementId,
    ) -> Option<Vec<RouteStep>> {
        let step = self.step(target, Reach::Descendant, false)?;
        let is_usable =
            target != start && !step.tests.has_id() && self.stable_tests(start).can_anchor();
        if is_usable && !self.has_twin(start, step) { Some(vec![step]) } else { None }
    }

    /// Whether no other element of its type below `start` has its Name.
    pub(super) fn has_unique_name(&mut self, start: ElementId, element: Element) -> bool {
        let Some(name) = element.symbol(Property::Name).known() else { return false };
        let other = Some((Property::Name, name));
        let tests = Tests { id: None, other, ..self.stable_tests(element.id()) };
        let step = RouteStep { element: element.id(), reach: Reach::Descendant, tests };
        name != Symbol::EMPTY && !self.has_twin(start, step)
    }

    /// Whether one of the first few hidden ids could be the id that `route` ends in.
    pub(super) fn has_hidden_twin(&self, start: ElementId, route: &[RouteStep]) -> bool {
        let [before @ .., last] = route else { return false };
        let id = match self.tree.get(last.element).text(Property::AutomationId).known() {
            Some(id) if last.tests.has_id() => id,
            _ => return false,
        };
        let anchor = before.last().map_or(start, |step| step.element);
        let subtree = self.tree.get(anchor).subtree();
        let [_, hidden] = self.tree.with_unknown_like(Property::AutomationId, &id);
        let below = &hidden[hidden.partition_point(|&twin| twin <= anchor)..];
        let without_id = RouteStep { tests: Tests { id: None, ..last.tests }, ..*last };
        let mut nearest = below.iter().take(FEW).take_while(|twin| subtree.contains(&twin.0));
        nearest.any(|&twin| self.finds(anchor, without_id, twin))
    }

    pub(super) fn plan(&self, step: RouteStep) -> StepPlan {
        let element = self.tree.get(step.element);
        let properties = step.tests.values().map(|(property, _)| property);
        StepPlan {
            reach: step.reach,
            control_type: step.tests.control_type,
            tests: properties.map(|tested| (tested, element.disclose(tested, self.gate))).collect(),
            is_offscreen: element.flag(Flag::IsOffscreen) == Some(true),
        }
    }

    fn step(&mut self, element: ElementId, reach: Reach, tests_class: bool) -> Option<RouteStep> {
        let mut tests = self.stable_tests(element);
        if !tests_class {
            tests.other = None;
        }
        // A row needs an id: if it is the only row, that is an accident of today's data.
        let is_usable = (tests.has_id() || !self.tree.get(element).is_row())
            && tests.other.is_some() == tests_class
            && (tests.can_anchor() || tests.control_type.is_some());
        if is_usable { Some(RouteStep { element, reach, tests }) } else { None }
    }

    /// The best route of this many `steps` to an anchor.
    fn route_to_anchor(
        &mut self,
        start: ElementId,
        anchor: ElementId,
        steps: usize,
    ) -> Option<&[RouteStep]> {
        let key = (start, anchor, steps);
        if !self.anchors.contains_key(&key) {
            let route = RANKS
                .into_iter()
                .filter(|rank| rank.anchors + 1 == steps && rank.reach != Reach::Child)
                .find_map(|rank| self.route(start, anchor, rank));
            self.anchors.insert(key, route);
        }
        self.anchors[&key].as_deref()
    }

    /// Whether the step finds more than one element below `anchor`.
    fn has_twin(&mut self, anchor: ElementId, step: RouteStep) -> bool {
        let subtree = self.tree.get(anchor).subtree();
        let below = subtree.start + 1..subtree.end;
        if below.len() <= FEW {
            return below.filter(|&id| self.finds(anchor, step, ElementId(id))).nth(1).is_some();
        }
        let key = (anchor, step.reach, step.tests);
        if let Some(&known) = self.twins.get(&key) {
            return known;
        }
        let candidates = candidates(self.tree, step.tests, &below).iter();
        let has_twin = candidates.filter(|&&id| self.finds(anchor, step, id)).nth(1).is_some();
        self.twins.insert(key, has_twin);
        has_twin
    }

    /// Whether the step finds `id`, which lies somewhere below `anchor`.
    fn finds(&self, anchor: ElementId, step: RouteStep, id: ElementId) -> bool {
        step.tests.accept(self.tree.get(id))
            && self.view.shows(id)
            && (step.reach == Reach::Descendant || self.view.parent(id) == Some(anchor))
    }
}

fn lasts(element: Element, property: Property, gate: &Gate) -> bool {
    role_of(element, property, gate).is_some_and(|role| role.lasts())
}

/// The elements in `range` that pass one of the tests, from the first index that lists only a few,
/// or else the one that lists the fewest.
fn candidates<'t>(tree: &'t Tree, tests: Tests, range: &Range<u32>) -> &'t [ElementId] {
    let by_id = tests.id.map(|id| tree.with_symbol(Property::AutomationId, id));
    let by_type = tests.control_type.map(|control_type| tree.with_control_type(control_type));
    let by_other = tests.other.map(|(property, value)| tree.with_symbol(property, value));
    let mut shortest: Option<&[ElementId]> = None;
    for list in [by_id, by_type, by_other].into_iter().flatten() {
        let start = list.partition_point(|id| id.0 < range.start);
        let end = list.partition_point(|id| id.0 < range.end);
        if shortest.is_none_or(|best| best.len() > FEW && end - start < best.len()) {
            shortest = Some(&list[start..end]);
        }
    }
    shortest.unwrap_or_default()
}
