//! Elements that a failing step would find, but for one difference.

use foldhash::HashSet;

use super::lookalikes::Lookalikes;
use super::misreadings;
use super::miss::Miss;
use super::probe::Probe;
use super::retyping;
use crate::dump::tree::{ControlType, Element, ElementId, Flag, Property, ViewKind};
use crate::privacy::Text;
use crate::selector::query::{Axis, DriverRules, Expr, NodeTest, Origin, PropertyTest, Step, Test};
use crate::strings::near_match::Difference;
use crate::strings::rename::Resemblance;

/// How many near misses are reported.
pub(super) const MOST: usize = 3;
/// Up to this many, the elements that a relaxed step finds are compared one by one.
pub(super) const HANDFUL: usize = 32;
/// Each condition costs a search, and a real step has two or three.
const MOST_RELAXED: usize = 8;
/// How many steps before the failing one a wrapper is looked for.
const FARTHEST_WRAPPER: usize = 3;

pub(super) struct Finder<'a, 'l> {
    probe: Probe<'a>,
    lookalikes: &'a Lookalikes<'l>,
    found: Vec<Candidate>,
}

/// The likeliest sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The rest of the query fails from it too.
    is_dead_end: bool,
    miss: Miss,
    element: ElementId,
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
        finder.below_children(&step);
        finder.start(&step);
        finder.elsewhere(&step);
        finder.discount_what_is_no_window(&step);
        finder.found.sort();
        finder.found.into_iter().map(|found| (found.element, found.miss)).collect()
    }

    fn element(&self, id: ElementId) -> Element<'a> {
        self.probe.search.tree.get(id)
    }

    fn add(&mut self, elements: impl IntoIterator<Item = ElementId>, miss: Miss) {
        for element in elements {
            self.found.push(Candidate { is_dead_end: false, miss, element });
        }
    }

    /// As [`Self::add`], and ranks it last if the rest of the query fails from there.
    fn offer(&mut self, step: &Step, element: ElementId, miss: Miss) {
        let is_dead_end = !self.probe.leads_on(step, element);
        self.found.push(Candidate { is_dead_end, miss, element });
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
            self.add(found.into_iter().filter(|&id| !view.shows(id)), Miss::OutsideView);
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
            Some(Test::Property(test)) => {
                self.other_value(&relaxed, test);
                for (id, miss) in misreadings::find(self.probe, &relaxed, test, self.lookalikes) {
                    self.offer(&relaxed, id, miss);
                }
            }
            _ => {}
        }
    }

    fn other_value(&mut self, relaxed: &Step, test: &PropertyTest) {
        let rest = self.probe.finds(relaxed.clone(), HANDFUL + 1);
        let among = if rest.len() <= HANDFUL { Some(&rest[..]) } else { None };
        let mut near = self.lookalikes.nearly_passing(test, among);
        if !near.is_empty() {
            let mut narrowed = relaxed.clone();
            narrowed.require(Test::OneOf(near.iter().map(|&(id, _)| id).collect()), 0..0);
            let reached = HashSet::from_iter(self.probe.finds(narrowed, usize::MAX));
            near.retain(|(id, _)| reached.contains(id));
        }
        near.sort_by_key(|&(id, miss)| (miss, id));
        for &(id, miss) in near.iter().take(2 * MOST) {
            self.offer(relaxed, id, miss);
        }
        let tests_id = test.property() == Property::AutomationId;
        if let [only] = rest[..]
            && !(tests_id && self.lookalikes.is_claimed(self.element(only)))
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
                .find(|kind| Text::new(kind.name()).nearly_equals(&tag.text()).is_some()),
            NodeTest::Type(_) => None,
            _ => return,
        };
        match meant {
            Some(kind) => {
                let miss = Miss::Spelling(Property::OtherControlType, Difference::LetterCase);
                self.offer_found_by(&Step { test: NodeTest::Type(kind), ..step.clone() }, miss);
            }
            None if has_identifying_test(step) => {
                let of_any_type = Step { test: NodeTest::Principal, ..step.clone() };
                for id in self.probe.finds(of_any_type.clone(), HANDFUL) {
                    let is_same_control = retyping::is_likely(step, self.element(id))
                        || self.is_confirmed_below(&of_any_type, id);
                    let miss = if is_same_control { Miss::OtherType } else { Miss::Namesake };
                    self.offer(&of_any_type, id, miss);
                }
            }
            None => {}
        }
    }

    /// A wrapper can pass for the step it precedes, and so break the query a little further on.
    fn wrapped(&mut self) {
        let Probe { path, at, search, rules } = self.probe;
        for before in (at.saturating_sub(FARTHEST_WRAPPER)..=at)
            .rev()
            .filter(|&i| path.steps[i].axis == Axis::Child)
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
            for target in at_most(MOST, targets) {
                let mut upward = std::iter::successors(Some(target), |&id| view.parent(id));
                let Some(extra) = upward.nth(levels_below) else { continue };
                if only_wraps(self.element(extra)) {
                    self.add([target], Miss::Wrapped { wrapper: extra });
                    return;
                }
                if before == at && has_identifying_test(&path.steps[at]) {
                    self.add([target], Miss::MovedDown { parent: extra });
                }
            }
        }
    }

    /// For a search of children, where what it names lies further down.
    fn below_children(&mut self, step: &Step) {
        if step.axis != Axis::Child || !has_identifying_test(step) {
            return;
        }
        let deeper = Step { axis: Axis::Descendant, ..step.clone() };
        let is_one_level_down = self.found.iter().any(|candidate| {
            matches!(candidate.miss, Miss::Wrapped { .. } | Miss::MovedDown { .. })
        });
        for id in at_most(MOST, self.probe.finds(deeper.clone(), MOST + 1)) {
            if self.probe.is_owned_window(id) {
                self.offer(&deeper, id, Miss::OwnedWindow);
            } else if !is_one_level_down && !self.is_twin(id) {
                self.offer(&deeper, id, Miss::TooDeep);
            }
        }
    }

    /// For a step that names the element at which it starts, as `//Window[@Name='Orders']/Button` does.
    fn start(&mut self, step: &Step) {
        let Probe { path, at, search, rules } = self.probe;
        if step.axis != Axis::Child && !step.axis.is_deep() {
            return;
        }
        let rest = [&path.steps[..at], &path.steps[at + 1..]].concat();
        let holds_without_it = at == 0 && !rest.is_empty() && !self.probe.run(rest).is_empty();
        if !has_identifying_test(step) && !holds_without_it {
            return;
        }
        let itself = Step { axis: Axis::Itself, depth: None, ..step.clone() };
        let found = match path.origin {
            _ if at > 0 => self.probe.finds(itself, MOST),
            Origin::Desktop | Origin::Group(..) => Vec::new(),
            // In some frames the start is no element, and so passes no test.
            _ => search
                .run(&Expr::path(Origin::Context, vec![itself]), rules.unframed())
                .certain()
                .to_vec(),
        };
        self.add(found, Miss::IsStart);
    }

    /// A search for a window by its title is not after a button that is called so.
    fn discount_what_is_no_window(&mut self, step: &Step) {
        if !self.probe.is_top_level() || step.tests(Property::AutomationId) {
            return;
        }
        let tree = self.probe.search.tree;
        for candidate in &mut self.found {
            let control_type = tree.get(candidate.element).control_type();
            if !matches!(control_type, ControlType::Window | ControlType::Pane) {
                candidate.miss = Miss::Namesake;
            }
        }
    }

    /// Looks all over the screen for what the failing step names, or else the last step.
    fn elsewhere(&mut self, step: &Step) {
        let found = self.named_anywhere(step);
        if found.is_empty()
            && let Some(last) = self.probe.path.steps[self.probe.at + 1..].last()
        {
            for target in at_most(MOST, self.named_anywhere(last)) {
                self.renamed_ancestor(step, target);
                self.add([target], Miss::OtherRoute);
            }
        }
        let (twins, moved): (Vec<_>, Vec<_>) = found.into_iter().partition(|&id| self.is_twin(id));
        let moved = at_most(MOST, moved);
        if !moved.is_empty() {
            // The id itself, elsewhere, is better evidence than one that is only like it.
            for candidate in &mut self.found {
                if let Miss::Renamed(resemblance) = candidate.miss
                    && !matches!(resemblance, Resemblance::Extended(_))
                {
                    candidate.miss = Miss::PerhapsRenamed(resemblance);
                }
            }
        }
        self.add(moved, Miss::Moved);
        self.add(twins, Miss::Twin);
    }

    fn named_anywhere(&self, step: &Step) -> Vec<ElementId> {
        if has_identifying_test(step) {
            at_most(HANDFUL, self.probe.anywhere(step))
        } else {
            Vec::new()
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
            namesakes.iter().take(HANDFUL).any(|&namesake| {
                let mut above = self.element(namesake).ancestors().take(levels);
                namesake != sibling.id() && above.any(|ancestor| searched.contains(&ancestor.id()))
            })
        })
    }

    fn renamed_ancestor(&mut self, step: &Step, target: ElementId) {
        let mut relaxed = step.clone();
        relaxed.conditions.retain(|condition| !condition.tests(Property::AutomationId));
        if relaxed.conditions.len() == step.conditions.len() {
            return;
        }
        let mut ancestors = Vec::new();
        for ancestor in self.element(target).ancestors() {
            let id = ancestor.identifier(Property::AutomationId).known();
            if id.is_some_and(|id| !id.is_empty()) && !self.lookalikes.is_claimed(ancestor) {
                ancestors.push(ancestor.id());
            }
        }
        ancestors.reverse();
        let mut narrowed = relaxed.clone();
        narrowed.require(Test::OneOf(ancestors), 0..0);
        let nearest_first = self.probe.finds(narrowed, usize::MAX).into_iter().rev();
        let holder = nearest_first.take(MOST).find(|&id| self.probe.leads_on(&relaxed, id));
        self.add(holder, Miss::RenamedAncestor);
    }
}

/// All of them if they are few, and else none: among many, no one is the likely element.
pub(super) fn at_most(most: usize, elements: Vec<ElementId>) -> Vec<ElementId> {
    if elements.len() <= most { elements } else { Vec::new() }
}

/// An element that holds one thing, or everything that its parent used to.
fn only_wraps(element: Element) -> bool {
    element.child_count() == 1 || element.parent().is_some_and(|parent| parent.child_count() == 1)
}

pub(super) fn has_identifying_test(step: &Step) -> bool {
    step.property_tests().any(|test| {
        matches!(test.property(), Property::AutomationId | Property::Name)
            && !test.literal.text().is_empty()
    })
}
