//! Reasons to doubt a whole answer, even if every single test was decided.

use super::needed_value::NeededValue;
use super::search::Search;
use super::selection::Selection;
use super::truth::Reason;
use crate::dump::tree::{Property, ViewKind};
use crate::selector::query::{Axis, Expr, Live, Origin, Query, Step, Take};

impl Search<'_> {
    pub(super) fn blind_spot(self, query: &Query, selection: &Selection) -> Option<Reason> {
        let coverage = self.tree.coverage();
        let finds_nothing = selection.certain().is_empty();
        if coverage.is_flat && self.needs_structure(query) {
            return Some(Reason::Flat);
        }
        if coverage.is_control_view_only && needs_raw_view(query, selection) {
            return Some(Reason::ControlViewOnly);
        }
        if finds_nothing && query.property_tests().any(|test| test.property() == Property::Handle) {
            return Some(Reason::Live(Live::Process));
        }
        unknown_call(query, selection).map(Reason::Live)
    }

    /// Whether the answer depends on which element holds which.
    fn needs_structure(self, query: &Query) -> bool {
        if NeededValue::of(query).is_some_and(|value| value.is_missing_from(self.tree)) {
            return false;
        }
        let has_group = query.expr.parts().filter_map(Expr::as_path).any(
            |path| matches!(&path.origin, Origin::Group(_, conditions) if !conditions.is_empty()),
        );
        let moves: Vec<&Step> = query
            .steps()
            .filter(|step| !matches!(step.axis, Axis::Itself | Axis::Attribute))
            .collect();
        let looks_everywhere = matches!(moves[..], [only] if only.searches_everywhere_below());
        self.scope.is_some() || has_group || !looks_everywhere
    }
}

/// Whether an element outside the control view could change the answer.
fn needs_raw_view(query: &Query, selection: &Selection) -> bool {
    if query.rules.view == ViewKind::Raw {
        return selection.certain().is_empty()
            || !query.steps().all(Step::searches_everywhere_below);
    }
    let steps = query.main_path().map_or(&[][..], |path| &path.steps);
    let mut arrivals = steps.iter().zip(&selection.survivors);
    arrivals.any(|(step, &count)| step.axis == Axis::RawParent && count > 0)
}

/// A call on an element that is not there fails. One on an empty list can still give elements.
fn unknown_call(query: &Query, selection: &Selection) -> Option<Live> {
    let steps = &query.main_path()?.steps;
    let index = steps.iter().position(|step| step.unknown_call().is_some())?;
    let is_on_a_list = index > 0 && steps[index - 1].take == Take::All;
    let receivers = selection.survivors.get(index - usize::from(is_on_a_list))?;
    if *receivers > 0 { steps[index].unknown_call() } else { None }
}
