//! The table in which a dialect says how its queries are written and edited.

use crate::dump::tree::{ControlType, Property};
use crate::privacy::Disclosed;

type WriteQuery = fn(&[StepPlan]) -> Option<String>;

/// A function returns `None` for what the notation cannot express.
pub(super) struct Notation {
    /// Writes a test of the AutomationId or the class name, such as `@AutomationId='ok'`.
    pub test: fn(Property, &str) -> Option<String>,
    /// Writes a step around the tests that `test` wrote.
    pub step: fn(&StepPlan, Vec<String>) -> Option<String>,
    /// Writes a whole query, where that is not just one step after another.
    pub query: Option<WriteQuery>,
    /// Writes a string as it must stand between two of the given quote.
    pub escape: fn(&str, char) -> Option<String>,
    /// What stands between two steps.
    pub joint: &'static str,
    /// What makes a query start at its scope, like the dot in `.//Button`.
    pub scope_prefix: &'static str,
    /// Whether a variable of the test code may lead the query, as in `dlg.child_window(...)`.
    pub has_receiver: bool,
    /// How a search of children starts, each with its twin that searches all descendants.
    pub deeper_searches: &'static [(&'static str, &'static str)],
    /// What opens and closes a test that stands alone.
    pub test_brackets: Option<(&'static str, &'static str)>,
    /// What stands between two tests in the same brackets.
    pub test_separator: &'static str,
    pub advice: Advice,
}

/// What a diagnosis tells the reader to write.
pub(crate) struct Advice {
    /// To match a part of a Name.
    pub part_of_name: &'static str,
    /// To search all descendants.
    pub any_depth: &'static str,
}

/// One step of a search that is yet to be written.
pub(crate) struct StepPlan {
    pub reach: Reach,
    pub control_type: Option<ControlType>,
    /// Of the AutomationId and the class name.
    pub tests: Vec<(Property, Disclosed)>,
    pub is_offscreen: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Reach {
    /// The element at which the search starts.
    Start,
    Child,
    Descendant,
}
