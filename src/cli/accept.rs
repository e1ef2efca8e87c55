//! The `accept` command.

use std::path::PathBuf;

use super::console;
use super::exit::Exit;
use super::flags::{ReadArgs, VariableArgs};
use crate::report::render;
use crate::run::accept::{self, Request};

/// Record how things stand, so that --strict fails only on what gets worse
///
/// The baseline folder holds one redacted dump of each screen, and each selector's status. Commit
/// it, and the list of text tests beside the catalog.
#[derive(clap::Args)]
pub(super) struct Args {
    /// The dumps of a run; without them, only the selectors are brought up to date
    #[arg(long, value_name = "DUMP", num_args = 1..)]
    dump: Vec<PathBuf>,

    /// The folder to write [default: `baseline` under [project] in the catalog, else uia-baseline]
    #[arg(long, value_name = "FOLDER")]
    baseline: Option<PathBuf>,

    /// The dumps show only some screens, as a shard's do: keep the others
    #[arg(long)]
    partial: bool,

    #[command(flatten)]
    variables: VariableArgs,

    #[command(flatten)]
    read: ReadArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let request = Request {
        dumps: args.dump.clone(),
        baseline: args.baseline.clone(),
        is_partial: args.partial,
    };
    let report = accept::run(&request, &args.read.settings(&args.variables))?;
    console::print(|out| render::accept::write(&report, out))?;
    Ok(Exit::Success)
}
