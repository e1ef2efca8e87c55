//! The `redact` command.

use std::path::PathBuf;

use super::console;
use super::exit::Exit;
use super::flags::{ReadArgs, VariableArgs};
use crate::run::Settings;
use crate::run::redact::{self, Redacted, Request, Written};

/// Write a dump without its text, safe to commit
///
/// With a catalog, the answers to its text tests are stored, and a list of those tests is kept
/// beside it.
#[derive(clap::Args)]
pub(super) struct Args {
    /// A dump, a folder of dumps, a wildcard, or - for stdin
    #[arg(required = true)]
    dump: Vec<PathBuf>,

    /// The file to write; for several dumps, the folder
    #[arg(long, value_name = "PATH", required_unless_present = "list")]
    out: Option<PathBuf>,

    /// Print the distinct ids and class names that would be written, and write nothing
    #[arg(long)]
    list: bool,

    /// Remove the redacted dumps in that folder that this run does not write
    #[arg(long)]
    prune: bool,

    #[command(flatten)]
    variables: VariableArgs,

    #[command(flatten)]
    read: ReadArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let settings = args.read.settings(&args.variables);
    match &args.out {
        Some(out) if !args.list => {
            write(&Request { dumps: &args.dump, out, prune: args.prune }, &settings)
        }
        _ => list(&args.dump, &settings),
    }
}

fn list(dumps: &[PathBuf], settings: &Settings) -> anyhow::Result<Exit> {
    for (property, value) in redact::list(dumps, settings)? {
        console::print_line(&format!("{property} {value}"))?;
    }
    Ok(Exit::Success)
}

fn write(request: &Request, settings: &Settings) -> anyhow::Result<Exit> {
    let Redacted { written, removed } = redact::run(request, settings)?;
    for Written { dump, target, element_count } in written {
        console::print_line(&format!("redacted {dump} to {target}: {element_count} elements"))?;
    }
    for file in removed {
        console::print_line(&format!("removed {file}"))?;
    }
    Ok(Exit::Success)
}
