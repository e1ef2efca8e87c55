//! Elements that a failing step would find, but for one difference.

use super::lookalikes::Lookalikes;
use super::probe::Probe;
use crate::dump::tree::{ControlType, Element, ElementId, Flag, Property, ViewKind};
use crate::privacy::{Resemblance, Slip, Text};
use crate::selector::query::{Axis, DriverRules, NodeTest, PropertyTest, Step, Test};

pub(super) const MOST: usize = 3;
/// Up to this many, the elements that a relaxed step finds are compared one by one.
const HANDFUL: usize = 32;
/// Each condition costs a search, and a real step has two or three.
const MOST_RELAXED: usize = 8;

/// From the likeliest cause to the least likely.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Miss {
    OtherScreen,
    OutsideView,
    Flag(Flag),
    Slip(Property, Slip),
    OtherType,
    TooDeep,
    Wrapped {
        wrapper: ElementId,
    },
    IdAsName,
    Renamed(Resemblance),
    /// Like a wrapper, but `parent` holds other things too.
    MovedDown {
        parent: ElementId,
    },
    /// It has the id or the Name, and lies elsewhere.
    Moved,
    /// It passes the step's other tests, which single it out.
    Differs(Property),
    PerhapsRenamed(Resemblance),
    /// It holds what the rest of the query looks for.
    RenamedAncestor,
    /// The query's last step finds it, though not by this route.
    OtherRoute,
    OtherPosition,
    /// It has the id or the Name, and belongs to another group of the same make.
    Twin,
    AtEvidence,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct NearMiss {
    pub screen: usize,
    pub element: ElementId,
    pub miss: Miss,
}

impl Miss {
    /// Whether it could be the missing element, and is not just worth a look.
    pub(crate) fn explains(self) -> bool {
        self < Self::Twin
    }
}

pub(super) struct Finder<'a, 'l> {
    probe: Probe<'a>,
    lookalikes: &'a Lookalikes<'l>,
    /// With whether the rest of the query fails from there too.
    found: Vec<(bool, Miss, ElementId)>,
}

impl<'a, 'l> Finder<'a, 'l> {
    /// For a step whose own tests no element passes. The likeliest come first.
    pub(super) fn find(probe: Probe<'a>, lookalikes: &'a Lookalikes<'l>) -> Vec<(ElementId, Miss)> {
        let mut finder = Self { probe, lookalikes, found: Vec::new() };
        let step = probe.own_tests();
        finder.outside_view(&step);
        for index in 0..step.conditions.len().min(MOST_RELAXED) {
            finder.without_condition(&step, index);
        }
        if has_identifying_test(&step) || matches!(step.test, NodeTest::Unknown(_)) {
            finder.other_type(&step);
        }
        if step.depth.is_some() && !step.conditions.is_empty() {
            finder.offer_found_by(&Step { depth: None, ..step.clone() }, Miss::TooDeep);
        }
        finder.wrapped();
        finder.elsewhere(&step);
        finder.found.sort();
        finder.found.into_iter().map(|(_, miss, id)| (id, miss)).collect()
    }

    fn element(&self, id: ElementId) -> Element<'a> {
        self.probe.search.tree.get(id)
    }

    fn offer(&mut self, step: &Step, id: ElementId, miss: Miss) {
        self.found.push((!self.probe.leads_on(step, id), miss, id));
    }

    fn offer_found_by(&mut self, step: &Step, miss: Miss) {
        for id in self.probe.finds(step.clone(), MOST) {
            self.offer(step, id, miss);
        }
    }

    fn outside_view(&mut self, step: &Step) {
        let view = self.probe.search.tree.view(self.probe.rules.view);
        if view.skips_any() {
            let rules = DriverRules { view: ViewKind::Dump, ..self.probe.rules };
            let found = Probe { rules, ..self.probe }.finds(step.clone(), MOST);
            let skipped = found.into_iter().filter(|&id| !view.shows(id));
            self.found.extend(skipped.map(|id| (false, Miss::OutsideView, id)));
        }
    }

    fn without_condition(&mut self, step: &Step, index: usize) {
        let mut relaxed = step.clone();
        let removed = relaxed.conditions.remove(index);
        match removed.test() {
            Some(Test::PresumedVisible) => {
                self.offer_found_by(&relaxed, Miss::Flag(Flag::IsOffscreen))
            }
            Some(Test::Flag(flag, _)) => self.offer_found_by(&relaxed, Miss::Flag(*flag)),
            Some(Test::Property(test)) => self.other_value(&relaxed, test),
            _ => {}
        }
    }

    fn other_value(&mut self, relaxed: &Step, test: &PropertyTest) {
        let rest = self.probe.finds(relaxed.clone(), HANDFUL + 1);
        let near =
            self.lookalikes.nearly_passing(test, Some(&rest[..]).filter(|_| rest.len() <= HANDFUL));
        let mut narrowed = relaxed.clone();
        narrowed.require(Test::OneOf(near.iter().map(|&(id, _)| id).collect()), 0..0);
        let reached =
            if near.is_empty() { Vec::new() } else { self.probe.finds(narrowed, usize::MAX) };
        let miss_of = |id| {
            near.binary_search_by_key(&id, |&(other, _)| other).ok().map(|at| (near[at].1, id))
        };
        let mut reached: Vec<(Miss, ElementId)> = reached.into_iter().filter_map(miss_of).collect();
        reached.sort();
        for &(miss, id) in reached.iter().take(2 * MOST) {
            self.offer(relaxed, id, miss);
        }
        let is_taken = |id| {
            test.property() == Property::AutomationId
                && self.lookalikes.is_claimed(self.element(id))
        };
        if let [only] = rest[..]
            && !is_taken(only)
            && (has_identifying_test(relaxed) || self.is_confirmed_below(relaxed, only))
        {
            self.offer(relaxed, only, Miss::Differs(test.property()));
        }
    }

    fn is_confirmed_below(&self, step: &Step, id: ElementId) -> bool {
        let later = &self.probe.path.steps[self.probe.at + 1..];
        later.iter().any(has_identifying_test) && self.probe.leads_on(step, id)
    }

    fn other_type(&mut self, step: &Step) {
        let meant = match &step.test {
            NodeTest::Unknown(tag) => ControlType::STANDARD
                .into_iter()
                .find(|kind| Text::new(kind.name()).slip_from(&tag.text()).is_some()),
            NodeTest::Type(_) => None,
            _ => return,
        };
        match meant {
            Some(kind) => {
                let miss = Miss::Slip(Property::OtherControlType, Slip::LetterCase);
                self.offer_found_by(&Step { test: NodeTest::Type(kind), ..step.clone() }, miss);
            }
            None if has_identifying_test(step) => {
                self.offer_found_by(
                    &Step { test: NodeTest::Principal, ..step.clone() },
                    Miss::OtherType,
                );
            }
            None => {}
        }
    }

    /// A wrapper can pass for the step it precedes, and so break the query a little further on.
    fn wrapped(&mut self) {
        let Probe { path, at, search, rules } = self.probe;
        for before in
            (at.saturating_sub(MOST)..=at).rev().filter(|&i| path.steps[i].axis == Axis::Child)
        {
            let mut steps = path.steps.clone();
            steps.insert(before, Step::new(Axis::Child, NodeTest::Principal, 0..0));
            let levels_below =
                steps[before + 1..].iter().take_while(|step| step.axis == Axis::Child).count();
            let targets = if steps.len() == before + 1 + levels_below {
                self.probe.run(steps)
            } else if !self.probe.run(steps.clone()).is_empty() {
                self.probe.run(steps[..=before + levels_below].to_vec())
            } else {
                continue;
            };
            let view = search.tree.view(rules.view);
            for &target in targets.iter().filter(|_| targets.len() <= MOST) {
                let mut upward = std::iter::successors(Some(target), |&id| view.parent(id));
                let Some(extra) = upward.nth(levels_below) else { continue };
                if only_wraps(self.element(extra)) {
                    self.found.push((false, Miss::Wrapped { wrapper: extra }, target));
                    return;
                }
                let is_named = before == at && has_identifying_test(&path.steps[at]);
                self.found.extend(is_named.then_some((
                    false,
                    Miss::MovedDown { parent: extra },
                    target,
                )));
            }
        }
    }

    fn elsewhere(&mut self, step: &Step) {
        let few_anywhere = |step: &Step| {
            let found =
                if has_identifying_test(step) { self.probe.anywhere(step) } else { Vec::new() };
            if found.len() <= HANDFUL { found } else { Vec::new() }
        };
        let moved = few_anywhere(step);
        let later = self.probe.path.steps[self.probe.at + 1..].last();
        let targets = later.filter(|_| moved.is_empty()).map(few_anywhere).unwrap_or_default();
        let (twins, moved): (Vec<_>, Vec<_>) = moved.into_iter().partition(|&id| self.is_twin(id));
        let moved = if moved.len() <= MOST { moved } else { Vec::new() };
        for (_, miss, _) in self.found.iter_mut().filter(|_| !moved.is_empty()) {
            // The id itself, elsewhere, is better evidence than one that is only like it.
            if let Miss::Renamed(resemblance) = *miss
                && !matches!(resemblance, Resemblance::Extended(_))
            {
                *miss = Miss::PerhapsRenamed(resemblance);
            }
        }
        self.found.extend(moved.into_iter().map(|id| (false, Miss::Moved, id)));
        self.found.extend(twins.into_iter().map(|id| (false, Miss::Twin, id)));
        for &target in targets.iter().filter(|_| targets.len() <= MOST) {
            self.renamed_ancestor(step, target);
            self.found.push((false, Miss::OtherRoute, target));
        }
    }

    /// Whether its siblings' ids recur where the failing step searches, as two scroll bars' do.
    fn is_twin(&self, id: ElementId) -> bool {
        let Probe { path, at, search, .. } = self.probe;
        let mut searched = self.probe.run(path.steps[..at].to_vec());
        searched.truncate(HANDFUL);
        let levels = if path.steps[at].axis == Axis::Child { 1 } else { usize::MAX };
        let siblings = self.element(id).parent().into_iter().flat_map(Element::children);
        siblings.take(HANDFUL).any(|sibling| {
            let id = sibling.text(Property::AutomationId).known().filter(|id| !id.is_empty());
            let namesakes =
                id.map_or(&[][..], |id| search.tree.with_value(Property::AutomationId, &id));
            let is_searched = |&namesake: &ElementId| {
                let mut above = self.element(namesake).ancestors().take(levels);
                namesake != sibling.id() && above.any(|ancestor| searched.contains(&ancestor.id()))
            };
            namesakes.iter().take(HANDFUL).any(is_searched)
        })
    }

    fn renamed_ancestor(&mut self, step: &Step, target: ElementId) {
        let mut relaxed = step.clone();
        relaxed.conditions.retain(|condition| !condition.tests(Property::AutomationId));
        if relaxed.conditions.len() == step.conditions.len() {
            return;
        }
        let has_free_id = |ancestor: &Element| {
            let id = ancestor.identifier(Property::AutomationId).known();
            id.is_some_and(|id| !id.is_empty()) && !self.lookalikes.is_claimed(*ancestor)
        };
        let mut ancestors: Vec<ElementId> =
            self.element(target).ancestors().filter(has_free_id).map(Element::id).collect();
        ancestors.reverse();
        let mut narrowed = relaxed.clone();
        narrowed.require(Test::OneOf(ancestors), 0..0);
        let nearest_first = self.probe.finds(narrowed, usize::MAX).into_iter().rev();
        let holder = nearest_first.take(MOST).find(|&id| self.probe.leads_on(&relaxed, id));
        self.found.extend(holder.map(|id| (false, Miss::RenamedAncestor, id)));
    }
}

/// An element that holds one thing, or everything that its parent used to.
fn only_wraps(element: Element) -> bool {
    element.child_count() == 1 || element.parent().is_some_and(|parent| parent.child_count() == 1)
}

fn has_identifying_test(step: &Step) -> bool {
    step.property_tests().any(|test| {
        matches!(test.property(), Property::AutomationId | Property::Name)
            && !test.literal.text().is_empty()
    })
}
