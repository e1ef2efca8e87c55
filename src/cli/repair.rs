//! The `repair` command.

use std::path::PathBuf;

use super::console::{self, LOG};
use super::exit::Exit;
use super::flags::{ReadArgs, VariableArgs};
use crate::report::render;
use crate::run::repair;

/// Mend the selectors that held on an old build and break on a new one
#[derive(clap::Args)]
pub(super) struct Args {
    /// The dump on which the selectors held, or a folder of them
    #[arg(long, value_name = "OLD")]
    from: PathBuf,

    /// The new build's dump, or a folder whose dumps pair with the old ones by file stem
    #[arg(long, value_name = "NEW")]
    to: PathBuf,

    /// Make the sure repairs in the catalog; without this, nothing is changed
    #[arg(long)]
    write: bool,

    #[command(flatten)]
    variables: VariableArgs,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let settings = args.read.settings(&args.variables);
    let repaired = repair::run(&args.from, &args.to, args.write, &settings)?;
    if args.json {
        console::print_json(&repaired.report)?;
    } else {
        console::print(|out| render::repair::write(&repaired.report, out))?;
    }
    if let Some(note) = repaired.note {
        LOG.note(note);
    }
    Ok(Exit::Success)
}
