//! Checks Windows UI Automation selectors against saved UI tree dumps.
//!
//! The command line and the file formats are the interface, so the library exports only [`run`].

mod check;
mod cli;
mod dump;
mod files;
mod mend;
mod privacy;
mod report;
mod run;
mod selector;
mod source;
mod strings;

use std::ffi::OsString;
use std::process::ExitCode;

#[cfg(fuzzing)]
pub use run::fuzz;

/// Runs the program as if started with `args`, whose first item is the program's name.
///
/// It writes to the process's stdout and stderr, and replaces the panic hook with one that
/// leaves out the panic's message, which could quote a dump.
///
/// ```
/// use std::process::ExitCode;
///
/// let args = ["uia-selector-report", "--version"];
/// assert_eq!(uia_selector_report::run(args.map(Into::into)), ExitCode::SUCCESS);
/// ```
pub fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    cli::run(args)
}
