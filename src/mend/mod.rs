//! Writing selectors: new ones for a screen's elements, and edits to those that a build broke.

pub(crate) mod repair;
pub(crate) mod suggest;
