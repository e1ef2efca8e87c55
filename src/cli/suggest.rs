//! The `suggest` command.

use std::path::PathBuf;

use super::console::{self, LOG};
use super::exit::Exit;
use super::flags::{ReadArgs, VariableArgs, dialect_parser};
use crate::report::render;
use crate::run::suggest::{self, Request};
use crate::selector::dialect::Dialect;

/// Write the shortest stable selector for each interactive element, and audit the app's ids
#[derive(clap::Args)]
pub(super) struct Args {
    /// Dumps, folders or wildcards; a selector must be unique on all of them
    #[arg(required = true, value_name = "DUMP")]
    dumps: Vec<PathBuf>,

    /// Only the element at this path, such as root/0/3, with every gate shown
    #[arg(long = "path", value_name = "PATH")]
    paths: Vec<String>,

    /// The driver to write for
    #[arg(long, default_value = "winappdriver", value_parser = dialect_parser())]
    dialect: Dialect,

    /// Add the selectors that pass every gate to this catalog
    #[arg(long, value_name = "CATALOG")]
    out: Option<PathBuf>,

    #[command(flatten)]
    variables: VariableArgs,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let request = Request {
        dumps: &args.dumps,
        paths: &args.paths,
        dialect: args.dialect,
        out: args.out.as_deref(),
    };
    let suggested = suggest::run(&request, &args.read.settings(&args.variables))?;
    if args.json {
        console::print_json(&suggested.report)?;
    } else {
        let in_full = !args.paths.is_empty();
        console::print(|out| render::suggest::write(&suggested.report, in_full, out))?;
    }
    if let Some(note) = suggested.note {
        LOG.note(note);
    }
    Ok(Exit::Success)
}
