//! `drifted`: a selector still finds one element, and not the one on the accepted screen.

use std::cell::RefCell;

use foldhash::HashMap;

use super::Drift;
use super::comparer::Comparer;
use crate::dump::diff::{self, Pair, Pairing, Verdict};
use crate::dump::screen::Layout;
use crate::dump::tree::{Element, Property};
use crate::privacy::Gate;
use crate::selector::query::Query;

pub(super) struct DriftFinder<'a> {
    comparer: &'a Comparer<'a>,
    gate: &'a Gate,
    /// By accepted screen and dump. Few dumps need one.
    pairings: RefCell<HashMap<(usize, usize), Pairing>>,
}

/// A selector's lone match, on an accepted screen and on a dump of it.
#[derive(Clone, Copy)]
struct Matches<'a> {
    screen: usize,
    dump: usize,
    was: Element<'a>,
    is: Element<'a>,
    old: &'a Layout<'a>,
    new: &'a Layout<'a>,
}

/// The two holders of one id that is unique in both trees.
#[derive(Clone, Copy)]
struct Namesakes<'a> {
    old: Element<'a>,
    new: Element<'a>,
}

impl<'a> DriftFinder<'a> {
    pub(super) fn new(comparer: &'a Comparer<'a>, gate: &'a Gate) -> Self {
        Self { comparer, gate, pairings: RefCell::default() }
    }

    /// One for each accepted screen on all of whose dumps the selector has drifted.
    pub(super) fn all(&self, index: usize) -> impl Iterator<Item = Drift> {
        let screens = self.comparer.then.check.found_anywhere(index);
        screens.filter_map(move |(screen, _)| self.on_screen(index, screen))
    }

    fn on_screen(&self, index: usize, screen: usize) -> Option<Drift> {
        let Comparer { now, then, entries, .. } = self.comparer;
        let before = then.check.outcome(screen, index);
        let old = &then.layouts[screen];
        let &[was] = before.selection.certain() else { return None };
        let is_data = old.is_in_row(was) && !old.is_named_item(was);
        if entries.of(index).is_none()
            || !before.status.holds()
            || is_data
            || self.comparer.varies_on(screen, index)
        {
            return None;
        }
        let query = &now.check.catalog.selectors[index].query;
        let mut drifts = Vec::new();
        for (dump, outcome) in self.comparer.on_dumps_of(screen, index) {
            let &[is] = outcome.selection.certain() else { continue };
            let new = &now.layouts[dump];
            let matches =
                Matches { screen, dump, was: old.tree.get(was), is: new.tree.get(is), old, new };
            // One dump on which it finds the old element clears the screen.
            let difference = self.difference(query, matches)?;
            drifts.push(Drift { screen: dump, path: matches.is.path(), difference });
        }
        drifts.into_iter().next()
    }

    fn difference(&self, query: &Query, matches: Matches) -> Option<String> {
        let Matches { was, is, old, new, .. } = matches;
        let is_retyped = was.control_type() != is.control_type();
        let is_in_place = was.path() == is.path();
        let looks_the_same = matches.are_alike(was, is);
        if matches.namesake(was).is_some_and(|holder| holder.id() == is.id()) {
            // `diff` trusts a unique id, and would say that the element has moved. But a control
            // that moves takes its looks along, and an id that goes to another control does not.
            if looks_the_same {
                return None;
            }
            if matches.is_swapped() || matches.have_siblings_stayed() {
                return Some(format!(
                    "the id has moved there from {}, and its control has not",
                    was.path()
                ));
            }
            return if is_retyped && !is_in_place { Some(self.types(was, is)) } else { None };
        }
        // Which row comes first depends on the data.
        if old.is_in_row(was.id())
            || (is_in_place && looks_the_same && self.id_of(was) == self.id_of(is))
        {
            return None;
        }

        let pair = self.pair(matches);
        if pair.to == Some(is.id()) {
            return None;
        }
        // The accepted screen has no text, so `diff` knows less of a Name than the selector does.
        let tests_name = query.pins_down(Property::Name);
        if let (Verdict::Same, Some(to)) = (pair.verdict, pair.to) {
            let stayed = new.tree.get(to);
            if !tests_name || stayed.text(Property::Name) == is.text(Property::Name) {
                return Some(format!("that one is now at {}", stayed.path()));
            }
        }
        let have_ids = old.has_lasting_id(was.id()) && new.has_lasting_id(is.id());
        if have_ids && !tests_name && self.id_of(was) != self.id_of(is) {
            return Some(format!("the id was `{}` and is `{}`", self.id_of(was), self.id_of(is)));
        }
        if is_retyped { Some(self.types(was, is)) } else { None }
    }

    /// What `diff` says has become of the old match.
    fn pair(&self, Matches { screen, dump, was, old, new, .. }: Matches) -> Pair {
        let mut pairings = self.pairings.borrow_mut();
        pairings
            .entry((screen, dump))
            .or_insert_with(|| diff::pair(old.tree, new.tree))
            .of(was.id())
    }

    fn id_of(&self, element: Element) -> String {
        element.disclose(Property::AutomationId, self.gate).into_string()
    }

    fn types(&self, was: Element, is: Element) -> String {
        let old = was.disclose_control_type(self.gate);
        format!("the control type was {old} and is {}", is.disclose_control_type(self.gate))
    }
}

impl<'a> Matches<'a> {
    /// Whether an old element and a new one have one type, class and length of Name.
    fn are_alike(self, old: Element, new: Element) -> bool {
        self.old.kind_of(old) == self.new.kind_of(new) && old.name_length() == new.name_length()
    }

    /// The one new element that has the id which, of the old ones, only `element` has.
    fn namesake(self, element: Element) -> Option<Element<'a>> {
        if !self.old.has_lasting_id(element.id()) || !element.has_unique_id() {
            return None;
        }
        let id = element.text(Property::AutomationId).known()?;
        match *self.new.tree.with_value(Property::AutomationId, &id) {
            [holder] => Some(self.new.tree.get(holder)),
            _ => None,
        }
    }

    /// Whether the match and the sibling in its old place look as the old ones in those places did.
    fn have_siblings_stayed(self) -> bool {
        let Self { was, is, .. } = self;
        sibling_at(was, is.ordinal()).is_some_and(|old| self.are_alike(old, is))
            && sibling_at(is, was.ordinal()).is_some_and(|new| self.are_alike(was, new))
    }

    /// Whether the match has taken another id's place in the order of all ids, and that id its own.
    /// This sees through new wrappers and siblings, and needs both ids to be readable.
    fn is_swapped(self) -> bool {
        let Self { was, is, .. } = self;
        let mut in_old_order = Vec::new();
        for control in self.old.controls() {
            if let Some(holder) = self.namesake(control) {
                in_old_order.push(Namesakes { old: control, new: holder });
            }
        }
        let mut in_new_order = in_old_order.clone();
        in_new_order.sort_by_key(|namesakes| namesakes.new.id());
        let old_place = in_old_order.iter().position(|one| one.old.id() == was.id());
        let new_place = in_new_order.iter().position(|one| one.old.id() == was.id());
        let Some((old_place, new_place)) = old_place.zip(new_place) else { return false };

        let displaced = in_old_order[new_place].old;
        let successor = in_new_order[old_place];
        let is_exchange = successor.old.id() == displaced.id();
        let have_stayed = self.are_alike(displaced, is) && self.are_alike(was, successor.new);
        old_place != new_place && (is_exchange || have_stayed)
    }
}

fn sibling_at(element: Element<'_>, ordinal: usize) -> Option<Element<'_>> {
    element.parent()?.children().nth(ordinal)
}
