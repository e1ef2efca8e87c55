//! XPath 1.0, for every driver that takes it. Each brings its own tags and attributes.

mod functions;
mod names;
mod parser;
mod print;
mod question;
mod simplify;

pub(super) use names::{Names, UnknownTag, common_attributes_and};
pub(super) use parser::{parse, parse_any_type};
pub(super) use print::NOTATION;
pub(super) use simplify::{fixed_attribute, simplify};
