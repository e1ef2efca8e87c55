//! Rules a query out on a whole dump with one look-up.
//!
//! In a large suite most selectors belong to another screen than the one at hand, and this spares
//! them a search. It may only reject: whatever it lets through is searched as usual.

use crate::dump::tree::{Property, Tree, ViewKind};
use crate::privacy::Text;
use crate::selector::query::{Condition, Expr, Origin, Query, Subject, Take};

/// A value that some element must have for a query to find anything, or even to be in doubt.
pub(crate) struct NeededValue<'q> {
    subject: Subject,
    value: Text<'q>,
    view: ViewKind,
}

impl<'q> NeededValue<'q> {
    pub(crate) fn of(query: &'q Query) -> Option<Self> {
        let path = query.main_path()?;
        let names_a_handle = query.property_tests().any(|test| test.property() == Property::Handle);
        if names_a_handle
            || query.throws()
            || path.steps.iter().any(|step| step.unknown_call().is_some())
            || query.other_reading.is_some()
            || matches!(path.origin, Origin::Group(..))
        {
            return None;
        }
        // A step that takes one of several can fail the query before any later step is reached.
        let first_choice = path.steps.iter().position(|step| step.take != Take::All);
        let steps = &path.steps[..first_choice.map_or(path.steps.len(), |index| index + 1)];
        // The desktop passes a test of its Name in any language.
        let steps =
            steps.iter().filter(|step| !step.names_the_desktop() && step.fallback.is_none());
        let conditions = steps.flat_map(|step| step.split_conditions().0);
        let tests = conditions.filter_map(Condition::expr).flat_map(Expr::equalities);
        // An id is the rarest value, and the last step's the most particular to the selector.
        let test = tests.max_by_key(|test| test.property() == Property::AutomationId)?;
        Some(Self { subject: test.subject, value: test.literal.text(), view: query.rules.view })
    }

    /// Whether the query certainly finds nothing in `tree`.
    pub(crate) fn is_missing_from(&self, tree: &Tree) -> bool {
        let coverage = tree.coverage();
        let property = self.subject.property();
        let skips_elements = coverage.is_control_view_only && self.view == ViewKind::Raw;
        let has_other_names = property == Property::Name
            && coverage.names_are_titles != (self.subject == Subject::Title);
        if skips_elements || has_other_names || !coverage.cuts.is_empty() {
            return false;
        }
        tree.with_value(property, &self.value).is_empty()
            && tree.with_unknown_like(property, &self.value).iter().all(|some| some.is_empty())
    }
}
