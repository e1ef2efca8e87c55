//! Turns facts into the report model. Every identifier passes the gate on its way.

mod diff;
mod element;

pub(crate) use diff::{diff_listing, diff_summary};
pub(crate) use element::element_view;
