//! The `diff` command.

use std::path::PathBuf;

use super::dumps::ReadArgs;
use super::pairs::DumpPairs;
use super::{Exit, console};
use crate::report::render;
use crate::run::wording::{diff_listing, diff_summary};

/// Pair the elements of two captures, and list what was added, removed, moved or re-identified
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The earlier dump, or a folder of them
    old: PathBuf,

    /// The later dump, or a folder whose dumps pair with the earlier ones by file stem
    new: PathBuf,

    /// Print JSON, with an entry for every element of OLD
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let pairs = DumpPairs::read(&args.read, &args.old, &args.new)?;
    if args.json {
        let listing = pairs.compare(diff_listing);
        console::print(|out| render::json::write(&listing, out))?;
    } else {
        let gate = pairs.screened(&args.read.gate()?);
        let summary = pairs.compare(|old, new, pairing| diff_summary(old, new, pairing, &gate));
        console::print(|out| render::diff::write(&summary, out))?;
    }
    Ok(Exit::Success)
}
