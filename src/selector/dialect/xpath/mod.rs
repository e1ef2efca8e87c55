//! XPath 1.0, with each driver's tags and attributes.

mod functions;
mod names;
mod parser;
mod question;
mod simplify;

pub(super) use names::{Names, UnknownTag};
pub(super) use parser::parse;
pub(super) use simplify::{fixed_attribute, simplify};
