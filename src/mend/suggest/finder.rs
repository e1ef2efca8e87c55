//! Tries the routes to an element, best first, through the same parser and evaluator as a check.

use super::role::lasting;
use super::routes::{FARTHEST_ANCHOR, RANKS, RouteStep, Routes};
use crate::dump::tree::{Element, ElementId, Property};
use crate::privacy::{Disclosed, Gate};
use crate::selector::catalog::Selector;
use crate::selector::dialect::{Dialect, Printer, StepPlan};
use crate::selector::eval::{Search, Selection};
use crate::selector::query::Query;

pub(crate) struct Located {
    /// Made of disclosed values only, so it may be printed.
    pub query: String,
    pub is_by_own_id: bool,
    /// The ancestor at the first step, if there are several steps.
    pub anchor: Option<ElementId>,
}

/// Why an element has no selector. A number is a screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Obstacle {
    NoAnchor,
    DataRow,
    /// Other elements there pass the same tests.
    Twins(usize),
    /// There the selector finds an element with another id.
    Namesake(usize),
    CutOff(usize),
    Undecidable(usize),
    OutsideView,
    IsStart,
    Unquotable,
}

pub(crate) struct Finder<'a> {
    /// One search and one set of routes for each screen.
    searches: Vec<Search<'a>>,
    routes: Vec<Routes<'a>>,
    pub printer: Printer,
    gate: &'a Gate,
}

impl Selector {
    /// For queries that could take this one's place. `required` criteria get XPath.
    pub(crate) fn printer(&self) -> Printer {
        let dialect = self.dialect.unwrap_or(Dialect::WINAPPDRIVER);
        Printer::like(&self.query, dialect, self.using, self.within.is_some())
    }
}

impl<'a> Finder<'a> {
    pub(crate) fn new(searches: Vec<Search<'a>>, printer: Printer, gate: &'a Gate) -> Self {
        let view = printer.dialect.view;
        let routes = searches.iter().map(|search| Routes::new(search.tree, view, gate)).collect();
        Self { searches, routes, printer, gate }
    }

    /// A query that finds only `target` on its screen, and at most one with its id on any other.
    pub(crate) fn locate(&mut self, screen: usize, target: ElementId) -> Result<Located, Obstacle> {
        let start = self.start_above(screen, target);
        if !self.routes[screen].view.shows(target) {
            return Err(Obstacle::OutsideView);
        }
        let mut first_obstacle = None;
        for rank in RANKS {
            let Some(route) = self.routes[screen].route(start, target, rank) else { continue };
            match self.verify(screen, target, &route) {
                Ok(located) => return Ok(located),
                Err(_) if target == start => return Err(Obstacle::IsStart),
                Err(obstacle) => first_obstacle = first_obstacle.or(Some(obstacle)),
            }
        }
        if let Some(route) = self.routes[screen].by_type_alone(start, target) {
            let located = self.verify(screen, target, &route);
            return located.map_err(|obstacle| first_obstacle.unwrap_or(obstacle));
        }
        Err(first_obstacle.unwrap_or_else(|| self.why_no_route(screen, start, target)))
    }

    /// Whether its type and its Name would single it out.
    pub(super) fn has_unique_name(&mut self, screen: usize, element: Element) -> bool {
        let start = self.start_above(screen, element.id());
        self.routes[screen].has_unique_name(start, element)
    }

    fn start_above(&self, screen: usize, target: ElementId) -> ElementId {
        let search = self.searches[screen];
        let starts = search.scope.map_or(&[][..], Selection::certain).iter().copied();
        let nearest = starts.filter(|&id| search.tree.get(id).subtree().contains(&target.0)).max();
        nearest.unwrap_or(search.session_top().id())
    }

    fn why_no_route(&mut self, screen: usize, start: ElementId, target: ElementId) -> Obstacle {
        let element = self.searches[screen].tree.get(target);
        let routes = &mut self.routes[screen];
        let above = element.ancestors().map(Element::id).take_while(|&id| id >= start);
        let mut self_and_above = std::iter::once(target).chain(above.take(FARTHEST_ANCHOR));
        if element.is_row() && !routes.stable_tests(target).has_id() {
            Obstacle::DataRow
        } else if self_and_above.any(|id| routes.stable_tests(id).can_anchor()) {
            Obstacle::Twins(screen)
        } else {
            Obstacle::NoAnchor
        }
    }

    /// Prints the route, parses it back and runs it on every screen. `home` is the target's.
    fn verify(
        &self,
        home: usize,
        target: ElementId,
        route: &[RouteStep],
    ) -> Result<Located, Obstacle> {
        let plans: Vec<StepPlan> = route.iter().map(|&step| self.routes[home].plan(step)).collect();
        let written = self.printer.query(&plans).ok_or(Obstacle::Unquotable)?;
        let query = self.printer.parse(&written).filter(|query| query.quirks.is_empty());
        let query = query.ok_or(Obstacle::Unquotable)?;
        // The first test is a short cut: the second would try every hidden id, and say the same.
        if self.routes[home].has_hidden_twin(self.start_above(home, target), route)
            || self.only_match(home, &query)? != Some(target)
        {
            return Err(Obstacle::Undecidable(home));
        }
        for screen in (0..self.searches.len()).filter(|&screen| screen != home) {
            if let Some(found) = self.only_match(screen, &query)?
                && self.stable_id(screen, found) != self.stable_id(home, target)
            {
                return Err(Obstacle::Namesake(screen));
            }
        }
        let is_by_own_id = matches!(route, [only] if only.is_by_id_alone());
        let anchor = if route.len() > 1 { Some(route[0].element) } else { None };
        Ok(Located { query: written, is_by_own_id, anchor })
    }

    fn stable_id(&self, screen: usize, element: ElementId) -> Option<Disclosed> {
        lasting(self.searches[screen].tree.get(element), Property::AutomationId, self.gate)
    }

    fn only_match(&self, screen: usize, query: &Query) -> Result<Option<ElementId>, Obstacle> {
        let search = self.searches[screen];
        // Even where the driver would stop at the first match, what is missing could hold a twin.
        if search.scope.is_none() && !search.tree.coverage().cuts.is_empty() {
            return Err(Obstacle::CutOff(screen));
        }
        let selection = search.select(query);
        match selection.count_range() {
            (fewest, _) if fewest > 1 || selection.fork.is_some() => Err(Obstacle::Twins(screen)),
            (fewest, most) if fewest == most => Ok(selection.certain().first().copied()),
            _ => Err(Obstacle::Undecidable(screen)),
        }
    }
}
