//! Runs a query on a tree. Each answer is yes, no, or a reason why the dump cannot tell.

mod axes;
mod evaluator;
mod expressions;
mod facts;
mod functions;
mod fuzzy;
mod index_plan;
mod node;
mod positions;
mod selection;
mod steps;
mod stored;
mod truth;

pub(crate) use selection::{Fork, Selection};
pub(crate) use stored::{answer_of, is_answered, questions_of};
pub(crate) use truth::Reason;

use crate::dump::tree::{Element, ElementId, Property, Tree, ViewKind};
use crate::privacy::QuestionList;
use crate::selector::query::{Expr, Habits, Live, Query, Step};
use evaluator::Evaluator;

/// Where a driver's session is attached.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Start {
    #[default]
    Root,
    Desktop,
}

/// Everything but the query that decides what a search finds.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub tree: &'a Tree,
    pub start: Start,
    /// What another selector found, if the search starts there.
    pub scope: Option<&'a Selection>,
    pub questions: Option<&'a QuestionList>,
}

impl<'a> Search<'a> {
    pub(crate) fn from_root(tree: &'a Tree) -> Self {
        Self { tree, start: Start::Root, scope: None, questions: None }
    }

    pub(crate) fn select(self, query: &Query) -> Selection {
        let mut selection = self.run(&query.expr, query.habits);
        if let Some(reading) = &query.other_reading {
            let other = self.run(&reading.expr, query.habits);
            selection.is_read_otherwise = !other.finds_the_same(&selection);
            if selection.is_read_otherwise && reading.is_certain {
                selection.doubt = selection.doubt.or(Some(Reason::DriverQuirk));
            }
        }
        selection.doubt = selection.doubt.or_else(|| self.blind_spot(query, &selection));
        selection
    }

    /// Runs part of a query, or a variation on one.
    pub(crate) fn run(self, expr: &Expr, habits: Habits) -> Selection {
        let mut evaluator = Evaluator::new(self, habits);
        let mut selection = Selection::default();
        let starts: Vec<(ElementId, Option<Reason>)> = match self.scope {
            Some(scope) => scope.found().collect(),
            None => vec![(self.session_top().id(), None)],
        };
        for &(start, doubt) in &starts {
            evaluator.search_from(start, doubt, expr, &mut selection);
        }
        if starts.len() > 1 {
            selection.drop_repeats();
        }
        selection.open_end = selection.open_end.or(self.scope.and_then(|scope| scope.open_end));
        selection
    }

    pub(crate) fn session_top(self) -> Element<'a> {
        match self.start {
            Start::Root => self.tree.root(),
            Start::Desktop => self.tree.desktop(),
        }
    }

    /// What makes the whole answer unsafe, though each test could be answered.
    fn blind_spot(self, query: &Query, selection: &Selection) -> Option<Reason> {
        let finds_nothing = selection.certain().is_empty();
        if query.habits.view == ViewKind::Raw && self.tree.coverage().is_control_view_only {
            let mut counts_elements = false;
            query.each_step(|step| counts_elements |= depends_on_structure(step));
            return (finds_nothing || counts_elements).then_some(Reason::ControlViewOnly);
        }
        let mut names_a_handle = false;
        query.each_property_test(|test| names_a_handle |= test.property() == Property::Handle);
        (names_a_handle && finds_nothing).then_some(Reason::Live(Live::Process))
    }
}

/// Whether an element that the dump skipped could change what a step finds.
fn depends_on_structure(step: &Step) -> bool {
    step.depth.is_some()
        || step.axis != crate::selector::query::Axis::Descendant
        || step.conditions.iter().any(|condition| condition.is_positional())
}
