//! pywinauto's `uia` backend, in which every step must find exactly one element.
//!
//! 0.6.9 is the reference. A chain that uses one of 0.7's words is read as 0.7 reads it.

mod keywords;
mod parser;
pub(crate) mod print;

use super::definition::Dialect;

pub(super) const DIALECT: Dialect = Dialect {
    name: "pywinauto",
    view: parser::RULES.view,
    parse: parser::parse,
    notation: |_| &print::NOTATION,
};
