use clap::CommandFactory;
use clap_complete::Shell;

use super::args::Cli;
use super::{Exit, console};

/// Print a completion script for a shell
#[derive(clap::Args)]
pub(crate) struct Args {
    shell: Shell,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    console::print(|out| out.write_all(&script))?;
    Ok(Exit::Success)
}
