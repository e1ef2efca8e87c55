use std::path::PathBuf;

use super::dumps::ReadArgs;
use super::{Exit, console};
use crate::report::Outline;
use crate::report::render;
use crate::run::wording::element_view;

/// Print a dump as an outline, with each element's path and none of its text
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The dump, or - for stdin
    dump: PathBuf,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let dump = args.read.read_one(&args.dump)?;
    let gate = dump.tree.screened(&args.read.gate()?);
    let outline =
        Outline { elements: dump.tree.elements().map(|e| element_view(e, &gate)).collect() };
    console::print(|out| match args.json {
        true => render::json::write(&outline, out),
        false => render::outline::write(&outline, out),
    })?;
    Ok(Exit::Success)
}
