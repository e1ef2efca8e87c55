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
    #[arg(long, value_name = "OLD", requires = "to")]
    from: Option<PathBuf>,

    /// The baseline folder to take for the old build [default: `baseline` under [project], else uia-baseline]
    #[arg(long, value_name = "FOLDER", conflicts_with = "from")]
    baseline: Option<PathBuf>,

    /// The new build's dump, or a folder. Its dumps pair with a baseline's by content, and with those of --from by file stem. With --app, it can be left out
    #[arg(long, value_name = "NEW")]
    to: Option<PathBuf>,

    /// Make the sure repairs in the catalog
    #[arg(long)]
    write: bool,

    /// Make the sure repairs in the test code; without this or --write, nothing is changed
    #[arg(long)]
    write_code: bool,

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
    let request = repair::Request {
        from: args.from.clone(),
        baseline: args.baseline.clone(),
        to: args.to.clone(),
        write: args.write,
        write_code: args.write_code,
    };
    let repaired = repair::run(&request, &settings)?;
    if args.json {
        console::print_json(&repaired.report)?;
    } else {
        console::print(|out| render::repair::write(&repaired.report, out))?;
    }
    for note in repaired.notes {
        LOG.note(note);
    }
    Ok(Exit::Success)
}
