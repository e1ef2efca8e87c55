//! The `completions` command.

use clap_complete::Shell;

use super::console;
use super::exit::Exit;

/// Print a completion script for a shell
#[derive(clap::Args)]
pub(super) struct Args {
    shell: Shell,
}

pub(super) fn run(args: &Args, mut command: clap::Command) -> anyhow::Result<Exit> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, env!("CARGO_PKG_NAME"), &mut script);
    console::print(|out| out.write_all(&script))?;
    Ok(Exit::Success)
}
