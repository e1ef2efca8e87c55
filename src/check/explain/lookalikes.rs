//! Finds the values of one screen that are nearly what a test asks for.

use std::sync::OnceLock;

use foldhash::HashSet;

use super::Miss;
use crate::check::Check;
use crate::dump::tree::{Element, ElementId, Fact, Property, Tree};
use crate::privacy::{Identifier, OldId, Symbol, Text};
use crate::selector::eval::Aliases;
use crate::selector::query::{Match, PropertyTest};
use crate::strings::letter_pairs::LetterPairs;
use crate::strings::near_match::LetterSet;

/// Each distinct value of a property: what rules it out at a glance, and who has it.
type Values<'a, Key> = OnceLock<Vec<(Key, &'a [ElementId])>>;

pub(super) struct Lookalikes<'a> {
    tree: &'a Tree,
    check: &'a Check<'a>,
    /// The ids and the Names that some selector asks for.
    claims: OnceLock<HashSet<(Property, Symbol)>>,
    aliases: OnceLock<Option<Aliases>>,
    letter_sets: [Values<'a, LetterSet>; Property::ALL.len()],
    id_pairs: Values<'a, LetterPairs>,
}

impl<'a> Lookalikes<'a> {
    pub(super) fn new(tree: &'a Tree, check: &'a Check<'a>) -> Self {
        Self {
            tree,
            check,
            claims: OnceLock::new(),
            aliases: OnceLock::new(),
            letter_sets: Default::default(),
            id_pairs: OnceLock::new(),
        }
    }

    /// Whether some selector names this element's id. It is then a neighbour, and no rename.
    pub(super) fn is_claimed(&self, element: Element) -> bool {
        self.is_asked_for(element, Property::AutomationId)
    }

    /// Whether some selector asks for exactly the value that this element has.
    pub(super) fn is_asked_for(&self, element: Element, property: Property) -> bool {
        let claims = self.claims.get_or_init(|| {
            let mut claims = HashSet::default();
            let selectors = self.check.catalog.selectors.iter();
            for test in selectors.flat_map(|selector| selector.query.property_tests()) {
                if test.is_equality()
                    && let Some(value) =
                        self.tree.find_symbol(test.property(), &test.literal.text())
                    && value != Symbol::EMPTY
                {
                    claims.insert((test.property(), value));
                }
            }
            claims
        });
        matches!(element.symbol(property), Fact::Known(value) if claims.contains(&(property, value)))
    }

    /// The element that pywinauto lists under this made-up name.
    pub(super) fn with_alias(&self, alias: &Text) -> Option<ElementId> {
        if !Aliases::may_include(self.tree, alias) {
            return None;
        }
        self.aliases.get_or_init(|| Aliases::of(self.tree)).as_ref()?.owner(alias)
    }

    /// In document order. `among` spares a search of the whole screen.
    pub(super) fn nearly_passing(
        &self,
        test: &PropertyTest,
        among: Option<&[ElementId]>,
    ) -> Vec<(ElementId, Miss)> {
        let property = test.property();
        let wanted = test.literal.text();
        if property.is_volatile() || matches!(test.how, Match::Regex(_)) || wanted.is_empty() {
            return Vec::new();
        }
        let old_id = whole_id(test).map(OldId::new);
        let groups = match among {
            Some(ids) => ids.chunks(1).collect(),
            None => self.shortlist(test),
        };
        let mut found = Vec::new();
        for group in groups {
            let element = self.tree.get(group[0]);
            if let Some(miss) = self.miss(test, old_id.as_ref(), element)
                && !(property == Property::AutomationId && self.is_claimed(element))
            {
                found.extend(group.iter().map(|&id| (id, miss)));
            }
        }
        if property == Property::Name {
            let by_id = self.tree.with_value(Property::AutomationId, &wanted);
            found.extend(by_id.iter().map(|&id| (id, Miss::IdAsName)));
        }
        found.sort_by_key(|&(id, _)| id);
        found.dedup_by_key(|&mut (id, _)| id);
        found
    }

    fn miss(&self, test: &PropertyTest, old_id: Option<&OldId>, element: Element) -> Option<Miss> {
        let property = test.property();
        let wanted = test.literal.text();
        let value = element.text(property).known().filter(|value| *value != wanted)?;
        let difference = if test.is_equality() {
            value.nearly_equals(&wanted)
        } else {
            value.nearly_contains(&wanted)
        };
        if let Some(difference) = difference {
            return Some(Miss::Spelling(property, difference));
        }
        let resemblance = old_id?.relation(element.identifier(property).known()?).resemblance()?;
        if self.are_two_controls(&wanted, &value) { None } else { Some(Miss::Renamed(resemblance)) }
    }

    /// Whether both ids are in use: side by side on another screen, or, as a scroll bar's buttons
    /// are, in other places on this one.
    fn are_two_controls(&self, missing: &Text, candidate: &Text) -> bool {
        self.check.screens.iter().any(|screen| {
            let enough = if std::ptr::eq(screen.tree, self.tree) { 2 } else { 1 };
            !screen.tree.with_value(Property::AutomationId, missing).is_empty()
                && screen.tree.with_value(Property::AutomationId, candidate).len() >= enough
        })
    }

    /// The elements, grouped by value, that a quick comparison does not rule out.
    fn shortlist(&self, test: &PropertyTest) -> Vec<&'a [ElementId]> {
        let property = test.property();
        if let Some(id) = whole_id(test) {
            let wanted = id.letter_pairs();
            let kept = self.ids().iter().filter(|(pairs, _)| wanted.could_be_renamed_to(pairs));
            return kept.map(|&(_, group)| group).collect();
        }
        let wanted = test.literal.text().letter_set();
        let values = self.letter_sets[property as usize].get_or_init(|| {
            self.values(property, |element| Some(element.text(property).known()?.letter_set()))
        });
        let kept = values.iter().filter(|(set, _)| {
            if test.is_equality() { *set == wanted } else { set.includes(wanted) }
        });
        kept.map(|&(_, group)| group).collect()
    }

    /// A rough and quick measure, from 0 to 1, of how nearly some element passes `test`.
    pub(super) fn closeness(&self, test: &PropertyTest) -> f32 {
        if let Some(id) = whole_id(test) {
            let wanted = id.letter_pairs();
            self.ids().iter().map(|(pairs, _)| wanted.likeness(pairs)).fold(0.0, f32::max)
        } else if test.property().is_volatile() || self.shortlist(test).is_empty() {
            0.0
        } else {
            1.0
        }
    }

    fn ids(&self) -> &[(LetterPairs, &'a [ElementId])] {
        let property = Property::AutomationId;
        self.id_pairs.get_or_init(|| {
            self.values(property, |element| {
                Some(element.identifier(property).known()?.letter_pairs())
            })
        })
    }

    fn values<Key>(
        &self,
        property: Property,
        key: impl Fn(Element) -> Option<Key>,
    ) -> Vec<(Key, &'a [ElementId])> {
        let groups = self.tree.by_value(property);
        groups.filter_map(|group| Some((key(self.tree.get(group[0]))?, group))).collect()
    }
}

/// The AutomationId that a test asks for, unless it asks for only a part.
fn whole_id(test: &PropertyTest) -> Option<Identifier<'_>> {
    let is_whole_id = test.is_equality() && test.property() == Property::AutomationId;
    if is_whole_id { test.literal.identifier() } else { None }
}
