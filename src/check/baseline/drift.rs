//! `drifted`: a selector still finds one element, and not the one on the accepted screen.

use std::cell::OnceCell;

use super::Drift;
use super::folder::Comparer;
use crate::dump::diff::{self, Pairing, Verdict};
use crate::dump::screen::Layout;
use crate::dump::tree::{Element, Property};
use crate::privacy::Gate;
use crate::selector::query::Query;

pub(super) struct DriftFinder<'a> {
    comparer: Comparer<'a>,
    gate: &'a Gate,
    /// By dump: what became of each element of its accepted screen. Few dumps need one.
    pairings: Vec<OnceCell<Pairing>>,
}

/// A selector's lone match, on an accepted screen and on a dump of it.
struct Matches<'a> {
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
    pub(super) fn new(comparer: Comparer<'a>, gate: &'a Gate) -> Self {
        let pairings = comparer.now.layouts.iter().map(|_| OnceCell::new()).collect();
        Self { comparer, gate, pairings }
    }

    /// One for each accepted screen on all of whose dumps the selector has drifted.
    pub(super) fn all(&self, index: usize) -> Vec<Drift> {
        let Comparer { then, entries, .. } = self.comparer;
        if entries.of(index).is_none_or(|entry| entry.varies) {
            return Vec::new();
        }
        let mut drifts = Vec::new();
        for (accepted, before) in then.check.found_anywhere(index) {
            let old = &then.layouts[accepted];
            if let &[was] = before.selection.certain()
                && before.status.holds()
                && !old.is_in_row(was)
            {
                drifts.extend(self.on_screen(index, accepted, old.tree.get(was)));
            }
        }
        drifts
    }

    fn on_screen(&self, index: usize, accepted: usize, was: Element) -> Option<Drift> {
        let Comparer { now, then, .. } = self.comparer;
        let query = &now.check.catalog.selectors[index].query;
        let mut first = None;
        for (screen, outcome) in self.comparer.on_dumps_of(accepted, index) {
            let &[is] = outcome.selection.certain() else { continue };
            let new = &now.layouts[screen];
            let matches = Matches { was, is: new.tree.get(is), old: &then.layouts[accepted], new };
            let difference = self.difference(query, screen, &matches)?;
            first = first.or(Some(Drift { screen, path: matches.is.path(), difference }));
        }
        first
    }

    fn difference(&self, query: &Query, screen: usize, matches: &Matches) -> Option<String> {
        let Matches { was, is, old, new } = *matches;
        let is_retyped = was.control_type() != is.control_type();
        let is_in_place = was.path() == is.path();
        if matches.share_unique_id() {
            if is_retyped && !is_in_place {
                return Some(self.types(was, is));
            }
            // `diff` trusts a unique id, and would say that the element has moved. But a control
            // that moves takes its Name along, and an id that goes to another control does not.
            if was.name_length() == is.name_length() {
                return None;
            }
            let taker = swapped_with(matches).or_else(|| sibling_in_its_place(was, is))?;
            return Some(format!("its id has gone to the element that was at {}", taker.path()));
        }
        if is_in_place && !is_retyped && self.looks(was) == self.looks(is) {
            return None;
        }

        let pair =
            self.pairings[screen].get_or_init(|| diff::pair(old.tree, new.tree)).of(was.id());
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

    fn id_of(&self, element: Element) -> String {
        element.disclose(Property::AutomationId, self.gate).into_string()
    }

    fn looks(&self, element: Element) -> (String, usize) {
        (self.id_of(element), element.name_length())
    }

    fn types(&self, was: Element, is: Element) -> String {
        let old = was.disclose_control_type(self.gate);
        format!("the control type was {old} and is {}", is.disclose_control_type(self.gate))
    }
}

impl Matches<'_> {
    fn share_unique_id(&self) -> bool {
        namesake(self.was, self.old, self.new).is_some_and(|holder| holder.id() == self.is.id())
    }
}

/// The one element of `new` that has the id which only `element` has in `old`.
fn namesake<'t>(element: Element, old: &Layout, new: &Layout<'t>) -> Option<Element<'t>> {
    if !old.has_lasting_id(element.id()) || !element.has_unique_id() {
        return None;
    }
    let id = element.text(Property::AutomationId).known()?;
    match *new.tree.with_value(Property::AutomationId, &id) {
        [holder] => Some(new.tree.get(holder)),
        _ => None,
    }
}

/// The old sibling of `was` that `is` is, if both Names have stayed where they were.
fn sibling_in_its_place<'a>(was: Element<'a>, is: Element) -> Option<Element<'a>> {
    let old_sibling = was.parent()?.children().nth(is.ordinal())?;
    let new_sibling = is.parent()?.children().nth(was.ordinal())?;
    let have_stayed = old_sibling.looks_like(is) && was.looks_like(new_sibling);
    if have_stayed { Some(old_sibling) } else { None }
}

/// The old element whose place among all the ids the match has taken, if the two were swapped.
/// This sees through new wrappers and siblings, and needs both ids to be readable.
fn swapped_with<'a>(matches: &Matches<'a>) -> Option<Element<'a>> {
    let Matches { was, is, old, new } = *matches;
    let mut in_old_order = Vec::new();
    for control in old.controls() {
        if let Some(holder) = namesake(control, old, new) {
            in_old_order.push(Namesakes { old: control, new: holder });
        }
    }
    let mut in_new_order = in_old_order.clone();
    in_new_order.sort_by_key(|namesakes| namesakes.new.id());
    let old_place = in_old_order.iter().position(|one| one.old.id() == was.id())?;
    let new_place = in_new_order.iter().position(|one| one.old.id() == was.id())?;

    let displaced = in_old_order[new_place].old;
    let successor = in_new_order[old_place];
    let is_exchange = successor.old.id() == displaced.id();
    let names_have_stayed = displaced.looks_like(is) && was.looks_like(successor.new);
    if old_place != new_place && (is_exchange || names_have_stayed) {
        Some(displaced)
    } else {
        None
    }
}
