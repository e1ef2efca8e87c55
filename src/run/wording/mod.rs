//! Turns facts into the report model. Every identifier passes the gate on its way.

mod diff;
mod element;

pub(crate) use diff::{diff_listing, diff_summary};
pub(crate) use element::element_view;
mod check;
mod counterparts;
mod diagnosis;
mod gate;
mod near_miss;
mod notes;
mod picture;
pub(crate) mod provenance;
mod repair;
mod saved;
mod suggest;
mod undecidable;

pub(crate) use check::{Assembly, blank_report};
pub(crate) use counterparts::hide_counterparts;
pub(crate) use gate::report_gate;
pub(crate) use repair::repair_report;
pub(crate) use saved::Saved;
pub(crate) use suggest::suggest_report;
