//! Runs a query on a tree. Each answer is yes, no, or a reason why the dump cannot tell.

mod axes;
mod blind_spots;
mod evaluator;
mod expressions;
mod facts;
mod fallback;
mod functions;
mod fuzzy;
mod index_plan;
mod needed_value;
mod node;
mod order;
mod positions;
mod search;
mod selection;
mod steps;
mod stored;
mod stored_choices;
mod truth;

pub(crate) use fallback::FallbackUse;
pub(crate) use fuzzy::Aliases;
pub(crate) use needed_value::NeededValue;
pub(crate) use search::{Search, Start};
pub(crate) use selection::Selection;
pub(crate) use stored::{answer_of, is_answered, questions_of};
pub(crate) use stored_choices::{Choice, ChoiceQuestions, Chosen, choices_of};
pub(crate) use truth::Reason;
