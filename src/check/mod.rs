//! Judges a catalog on its screens: what each selector finds, whether that passes, and why not.

mod answers;
pub(crate) mod baseline;
mod chance_matches;
pub(crate) mod declared;
pub(crate) mod explain;
pub(crate) mod lint;
mod outcomes;
pub(crate) mod run_warnings;
mod standing;
mod status;
mod unknown_scope;

pub(crate) use answers::{Redacted, missing_answers, missing_choices};
pub(crate) use outcomes::{Check, Outcome, Screen};
pub(crate) use standing::Judge;
pub(crate) use status::status_of;
