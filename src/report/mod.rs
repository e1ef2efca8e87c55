//! The model of every output: data only, free of visible text, in its stored JSON shape.

mod diff;
mod element;

pub(crate) use diff::{
    ChangeSection, ChangeView, Compared, ComparedScreen, DiffListing, DiffSummary, PairView,
};
pub(crate) use element::{ElementView, Outline};
