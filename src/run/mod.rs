//! Each command's pipeline, from the files that it reads to the report that it returns.

pub(crate) mod accept;
pub(crate) mod check;
pub(crate) mod diff;
pub(crate) mod failed_reports;
pub(crate) mod import;
pub(crate) mod query;
pub(crate) mod redact;
pub(crate) mod repair;
pub(crate) mod suggest;
mod test_code;
pub(crate) mod tree;
pub(crate) mod verify;

mod app_source;
mod baseline_folder;
mod baselines;
mod catalog_file;
mod code_repairs;
mod dump_arguments;
mod dumps;
#[cfg(fuzzing)]
pub mod fuzz;
mod gate;
mod leftovers;
pub(crate) mod outputs;
mod own_reports;
mod pairs;
mod provenance;
mod redactor;
mod saved_report;
mod settings;
mod wording;

pub(crate) use settings::{Level, Log, Settings};
