//! Writes the report model in each output format. Nothing here sees a dump or a catalog.

pub(crate) mod accept;
pub(crate) mod account;
pub(crate) mod annotations;
pub(crate) mod diff;
mod digest;
pub(crate) mod escape;
mod findings;
pub(crate) mod html;
pub(crate) mod json;
pub(crate) mod junit;
pub(crate) mod markdown;
pub(crate) mod outline;
pub(crate) mod repair;
pub(crate) mod sarif;
pub(crate) mod suggest;
pub(crate) mod terminal;
pub(crate) mod words;
