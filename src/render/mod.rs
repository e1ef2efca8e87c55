//! Writes the report model in each output format. Nothing here sees a dump or a catalog.

pub(crate) mod diff;
pub(crate) mod escape;
pub(crate) mod json;
pub(crate) mod markdown;
pub(crate) mod outline;
pub(crate) mod terminal;
