//! The `tree` command.

use std::path::PathBuf;

use super::console;
use super::exit::Exit;
use super::flags::{ReadArgs, VariableArgs};
use crate::report::render;
use crate::run::tree;

/// Print a dump as an outline, with each element's path and none of its text
#[derive(clap::Args)]
pub(super) struct Args {
    /// The dump, or - for stdin
    dump: PathBuf,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    variables: VariableArgs,

    #[command(flatten)]
    read: ReadArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let outline = tree::run(&args.dump, &args.read.settings(&args.variables))?;
    if args.json {
        console::print_json(&outline)?;
    } else {
        console::print(|out| render::outline::write(&outline, out))?;
    }
    Ok(Exit::Success)
}
