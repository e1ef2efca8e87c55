//! The model of every output: data only, free of visible text, in its stored JSON shape.

mod element;

pub(crate) use element::{ElementView, Outline};
