//! The `diff` command.

use std::path::PathBuf;

use super::console;
use super::exit::Exit;
use super::flags::{ReadArgs, VariableArgs};
use crate::report::render;
use crate::run::diff;

/// Pair the elements of two captures, and list what was added, removed, moved or re-identified
#[derive(clap::Args)]
pub(super) struct Args {
    /// The earlier dump, or a folder of them
    old: PathBuf,

    /// The later dump, or a folder whose dumps pair with the earlier ones by file stem
    new: PathBuf,

    /// Print JSON, with an entry for every element of OLD
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    variables: VariableArgs,

    #[command(flatten)]
    read: ReadArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let settings = args.read.settings(&args.variables);
    if args.json {
        console::print_json(&diff::list(&args.old, &args.new, &settings)?)?;
    } else {
        let summary = diff::summarize(&args.old, &args.new, &settings)?;
        console::print(|out| render::diff::write(&summary, out))?;
    }
    Ok(Exit::Success)
}
