//! Selectors: their one form, each driver's syntax for it, its evaluation, and the catalog.

pub(crate) mod catalog;
pub(crate) mod dialect;
pub(crate) mod eval;
pub(crate) mod query;
