//! Finds the values of one screen that are nearly what a test asks for.

use std::sync::OnceLock;

use foldhash::HashSet;

use super::Miss;
use crate::check::Check;
use crate::dump::tree::{Element, ElementId, Fact, Property, Tree};
use crate::privacy::{Letters, Missing, Signature, Symbol, Text};
use crate::selector::query::{Match, PropertyTest};

/// Each distinct value of a property: what rules it out at a glance, and who has it.
type Values<'a, Key> = OnceLock<Vec<(Key, &'a [ElementId])>>;

pub(super) struct Lookalikes<'a> {
    tree: &'a Tree,
    check: &'a Check<'a>,
    claimed_ids: OnceLock<HashSet<Symbol>>,
    letters: [Values<'a, Letters>; Property::ALL.len()],
    signatures: Values<'a, Signature>,
}

impl<'a> Lookalikes<'a> {
    pub(super) fn new(tree: &'a Tree, check: &'a Check<'a>) -> Self {
        let (claimed_ids, letters, signatures) = Default::default();
        Self { tree, check, claimed_ids, letters, signatures }
    }

    /// Whether some selector names this element's id. It is then a neighbour, and no rename.
    pub(super) fn is_claimed(&self, element: Element) -> bool {
        let claimed = self.claimed_ids.get_or_init(|| {
            let mut claimed = HashSet::default();
            for selector in &self.check.catalog.selectors {
                for test in selector.query.property_tests() {
                    if test.is_equality() && test.property() == Property::AutomationId {
                        claimed
                            .extend(self.tree.find_symbol(test.property(), &test.literal.text()));
                    }
                }
            }
            claimed.remove(&Symbol::EMPTY);
            claimed
        });
        matches!(element.symbol(Property::AutomationId), Fact::Known(id) if claimed.contains(&id))
    }

    /// In document order. `among` spares a search of the whole screen.
    pub(super) fn nearly_passing(
        &self,
        test: &PropertyTest,
        among: Option<&[ElementId]>,
    ) -> Vec<(ElementId, Miss)> {
        let (property, wanted) = (test.property(), test.literal.text());
        if property.is_volatile() || matches!(test.how, Match::Regex(_)) || wanted.is_empty() {
            return Vec::new();
        }
        let is_id = property == Property::AutomationId;
        let missing =
            test.literal.identifier().filter(|_| is_id && test.is_equality()).map(Missing::new);
        let groups = match among {
            Some(ids) => ids.chunks(1).collect(),
            None => self.shortlist(test, missing.as_ref()),
        };
        let miss = |element: Element| {
            let value = element.text(property).known().filter(|value| *value != wanted)?;
            let slip = if test.is_equality() {
                value.slip_from(&wanted)
            } else {
                value.slip_around(&wanted)
            };
            let is_another = || self.are_two_controls(&wanted, &value);
            let renamed = || {
                missing
                    .as_ref()?
                    .resemblance(element.identifier(property).known()?)
                    .filter(|_| !is_another())
            };
            let miss = slip
                .map(|slip| Miss::Slip(property, slip))
                .or_else(|| renamed().map(Miss::Renamed))?;
            (!is_id || !self.is_claimed(element)).then_some(miss)
        };
        let mut found = Vec::new();
        for group in groups {
            let miss = miss(self.tree.get(group[0]));
            found.extend(miss.iter().flat_map(|&miss| group.iter().map(move |&id| (id, miss))));
        }
        if property == Property::Name {
            let by_id = self.tree.with_value(Property::AutomationId, &wanted);
            found.extend(by_id.iter().map(|&id| (id, Miss::IdAsName)));
        }
        found.sort_by_key(|&(id, _)| id);
        found.dedup_by_key(|&mut (id, _)| id);
        found
    }

    /// Whether both ids are in use: side by side on another screen, or, as a scroll bar's buttons
    /// are, in other places on this one.
    fn are_two_controls(&self, missing: &Text, candidate: &Text) -> bool {
        self.check.screens.iter().any(|screen| {
            let count = |id| screen.tree.with_value(Property::AutomationId, id).len();
            count(missing) > 0
                && count(candidate) > usize::from(std::ptr::eq(screen.tree, self.tree))
        })
    }

    fn shortlist(&self, test: &PropertyTest, missing: Option<&Missing>) -> Vec<&'a [ElementId]> {
        let property = test.property();
        if let Some(missing) = missing {
            let key = |element: Element| Some(Signature::of(element.identifier(property).known()?));
            return self.kept(&self.signatures, property, key, |&signature| {
                missing.could_resemble(signature)
            });
        }
        let wanted = Letters::of(&test.literal.text());
        let key = |element: Element| Some(Letters::of(&element.text(property).known()?));
        let fits = |letters: &Letters| {
            if test.is_equality() { *letters == wanted } else { letters.include(wanted) }
        };
        self.kept(&self.letters[property as usize], property, key, fits)
    }

    fn kept<Key>(
        &self,
        values: &Values<'a, Key>,
        property: Property,
        key: impl Fn(Element) -> Option<Key>,
        fits: impl Fn(&Key) -> bool,
    ) -> Vec<&'a [ElementId]> {
        let keyed = |group: &'a [ElementId]| Some((key(self.tree.get(group[0]))?, group));
        let values =
            values.get_or_init(|| self.tree.by_value(property).filter_map(keyed).collect());
        values.iter().filter(|(key, _)| fits(key)).map(|&(_, group)| group).collect()
    }
}
