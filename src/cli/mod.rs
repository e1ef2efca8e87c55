//! The command line: flags in, and results and exit codes out. Only this folder touches stdout,
//! stderr, the clock and the environment.

mod args;
mod check;
mod clock;
mod completions;
mod console;
mod diff;
mod exit;
mod flags;
mod import;
mod query;
mod redact;
mod repair;
mod suggest;
mod tree;
mod verify;

use std::ffi::OsString;
use std::panic;
use std::process::ExitCode;

use clap::CommandFactory;

use args::{Cli, Command};
use console::LOG;
use exit::Exit;

pub(crate) fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    // A panic's message can quote a dump, so only its place in our source is shown.
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|at| format!(" at {at}")).unwrap_or_default();
        LOG.error(format_args!("internal error{place}; please report it"));
    }));
    let args: Vec<OsString> = args.into_iter().collect();
    let exit = match panic::catch_unwind(|| dispatch(args)) {
        Ok(Ok(exit)) => exit,
        Ok(Err(error)) => {
            LOG.error(format_args!("{error:#}"));
            Exit::Failure
        }
        Err(_panic) => Exit::Failure,
    };
    ExitCode::from(exit as u8)
}

fn dispatch(args: Vec<OsString>) -> anyhow::Result<Exit> {
    let Some(cli) = args::parse(args)? else { return Ok(Exit::Success) };
    match cli.command {
        Some(Command::Tree(args)) => tree::run(&args),
        Some(Command::Import(args)) => import::run(&args),
        Some(Command::Diff(args)) => diff::run(&args),
        Some(Command::Query(args)) => query::run(&args),
        Some(Command::Redact(args)) => redact::run(&args),
        Some(Command::Suggest(args)) => suggest::run(&args),
        Some(Command::Repair(args)) => repair::run(&args),
        Some(Command::Verify(args)) => verify::run(&args),
        Some(Command::Completions(args)) => completions::run(&args, Cli::command()),
        None => check::run(&cli.check),
    }
}
