//! The selectors that the HTML report offers for elements. They are what `suggest` gives.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::suggest_report;
use crate::check::Check;
use crate::dump::tree::{Element, ElementId};
use crate::mend::suggest;
use crate::privacy::Gate;
use crate::report::Offer;
use crate::selector::catalog::Catalog;
use crate::selector::dialect::{Dialect, Printer};
use crate::selector::eval::Search;

const MOST_OFFERS: usize = 50_000;
/// Each selector is run on every dump, so many dumps leave time for fewer.
const MOST_SEARCHES: usize = 200_000;

/// An element that the picture holds.
pub(super) struct Target<'t> {
    pub screen: usize,
    pub element: Element<'t>,
    /// Whether a failing selector's entry points it out.
    pub is_pointed_out: bool,
}

pub(super) struct Offers {
    pub dialect: Dialect,
    /// How many elements may be tried.
    pub limit: usize,
    by_element: HashMap<(usize, ElementId), Offer>,
}

impl Offers {
    pub(super) fn new<'t>(check: &Check<'t>, mut targets: Vec<Target<'t>>, gate: &Gate) -> Self {
        let dialect = usual_dialect(check.catalog);
        let limit = MOST_OFFERS.min(MOST_SEARCHES / check.screens.len().max(1));
        targets
            .sort_by_key(|one| Reverse((one.is_pointed_out, suggest::is_interactive(one.element))));
        targets.truncate(limit);

        let searches: Vec<Search> =
            check.screens.iter().map(|screen| Search::from_root(screen.tree)).collect();
        let elements = targets.iter().map(|target| (target.screen, target.element));
        let printer = Printer::new(dialect);
        let suggestions = suggest::suggest(&searches, elements, printer, gate, HashSet::default());
        let views = suggest_report(&suggestions, check.screens, dialect, gate).suggestions;

        let mut by_element = HashMap::default();
        for (target, view) in targets.iter().zip(views) {
            let offer = match view.query {
                Some(query) => Offer::Selector(query),
                None => Offer::Advice(view.advice.unwrap_or_default()),
            };
            by_element.insert((target.screen, target.element.id()), offer);
        }
        Self { dialect, limit, by_element }
    }

    pub(super) fn take(&mut self, screen: usize, element: ElementId) -> Offer {
        self.by_element.remove(&(screen, element)).unwrap_or(Offer::NotTried)
    }
}

/// That of most selectors. `required` criteria have none.
fn usual_dialect(catalog: &Catalog) -> Dialect {
    let mut usual = Dialect::WINAPPDRIVER;
    let mut most = 0;
    for dialect in Dialect::ALL {
        let count = catalog.selectors.iter().filter(|one| one.dialect == Some(dialect)).count();
        if count > most {
            usual = dialect;
            most = count;
        }
    }
    usual
}
