//! Call chains as Python and C# write them, such as `a.b(1, key="x")[0]`. Nothing is run.

mod parser;
pub(crate) mod print;
mod strings;
mod value;

pub(super) use parser::parse;
pub(super) use value::{Argument, Link, Operator, Term, Value};
