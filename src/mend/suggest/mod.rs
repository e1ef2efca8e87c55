//! Writes the shortest stable selector for an element, or says what stands in the way.
//!
//! Each attribute gets a `role`. From those that last, `routes` proposes searches, best first, and
//! the `finder` prints each, parses it back and runs it on every screen. `names` gives the ids.

mod audit;
mod entries;
mod finder;
mod names;
mod role;
mod routes;

pub(crate) use audit::{Audit, is_interactive};
pub(crate) use entries::{covered, extend};
pub(crate) use finder::{Finder, Located, Obstacle};
pub(crate) use names::{IdSource, Refusal, SelectorId};
pub(crate) use role::{Role, lasting, role_of};

use foldhash::HashSet;

use crate::dump::tree::Element;
use crate::privacy::Gate;
use crate::selector::dialect::Printer;
use crate::selector::eval::Search;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Readiness {
    /// Its own authored id finds it.
    A,
    /// It needs a class, an ancestor or its type.
    B,
    /// It fails one of the four checks.
    C,
}

pub(crate) struct Suggestion<'t> {
    pub screen: usize,
    pub element: Element<'t>,
    pub located: Result<Located, Obstacle>,
    pub id: Result<SelectorId, Refusal>,
    /// Only worked out where no selector was found.
    pub has_unique_name: bool,
}

impl Suggestion<'_> {
    pub(crate) fn readiness(&self) -> Readiness {
        match (&self.located, &self.id) {
            (Ok(located), Ok(_)) if located.is_by_own_id => Readiness::A,
            (Ok(_), Ok(_)) => Readiness::B,
            _ => Readiness::C,
        }
    }
}

/// One suggestion for each target, which names its screen. None gets an id that is `taken`.
pub(crate) fn suggest<'t>(
    searches: &[Search<'t>],
    targets: impl Iterator<Item = (usize, Element<'t>)>,
    printer: Printer,
    gate: &Gate,
    taken: HashSet<String>,
) -> Vec<Suggestion<'t>> {
    let mut finder = Finder::new(searches.to_vec(), printer, gate);
    let mut suggestions = Vec::new();
    for (screen, element) in targets {
        let located = finder.locate(screen, element.id());
        let has_unique_name = located.is_err() && finder.has_unique_name(screen, element);
        let id = Err(Refusal::NoSource);
        suggestions.push(Suggestion { screen, element, located, id, has_unique_name });
    }
    names::assign(&mut suggestions, gate, taken);
    suggestions
}
