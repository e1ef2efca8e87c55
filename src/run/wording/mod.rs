//! Puts the analyses' facts into the report model's words. Every id passes the gate on its way.

mod check;
mod comparison;
mod declaration;
mod diagnosis;
mod diff;
mod element;
mod near_miss;
mod offers;
mod picture;
mod repair;
mod screens;
mod suggest;
mod undecidable;

pub(crate) use check::Reporter;
pub(super) use diff::{diff_listing, diff_summary};
pub(super) use element::element_view;
pub(super) use repair::repair_report;
pub(super) use suggest::suggest_report;
