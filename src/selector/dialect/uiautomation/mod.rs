//! Python's `uiautomation` package: a depth-first walk of the raw view, in which the first wins.

mod parser;
pub(crate) mod print;

pub(crate) use parser::{is_move, named_control_type};

use super::definition::Dialect;

pub(super) const DIALECT: Dialect = Dialect {
    name: "uiautomation",
    view: parser::RULES.view,
    parse: parser::parse,
    notation: |_| &print::NOTATION,
};
