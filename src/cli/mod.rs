//! The command line. Only this layer touches stdout, stderr, the clock and the environment.

mod args;
mod catalogs;
mod check;
mod clock;
mod completions;
mod console;
mod diff;
mod dumps;
mod exit;
mod import;
mod job;
mod outputs;
mod pairs;
mod progress;
mod query;
mod redact;
mod repair;
mod sources;
mod suggest;
mod tree;
mod verify;

use std::ffi::OsString;
use std::panic;
use std::process::ExitCode;

use args::{Cli, Command};
use exit::Exit;

pub(crate) fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    // A panic's message can quote a dump, so only its place in our source is shown.
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|at| format!(" at {at}")).unwrap_or_default();
        console::error(&format!("internal error{place}; please report it"));
    }));
    let args: Vec<OsString> = args.into_iter().collect();
    let outcome = panic::catch_unwind(|| args::parse(args)?.map_or(Ok(Exit::Success), dispatch));
    let exit = outcome.unwrap_or(Ok(Exit::Failure)).unwrap_or_else(|error| {
        console::error(&format!("{error:#}"));
        Exit::Failure
    });
    ExitCode::from(exit as u8)
}

fn dispatch(cli: Cli) -> anyhow::Result<Exit> {
    match cli.command {
        Some(Command::Tree(args)) => tree::run(&args),
        Some(Command::Import(args)) => import::run(&args),
        Some(Command::Diff(args)) => diff::run(&args),
        Some(Command::Query(args)) => query::run(&args),
        Some(Command::Redact(args)) => redact::run(&args),
        Some(Command::Suggest(args)) => suggest::run(&args),
        Some(Command::Repair(args)) => repair::run(&args),
        Some(Command::Verify(args)) => verify::run(&args),
        Some(Command::Completions(args)) => completions::run(&args),
        None => check::run(&cli.check),
    }
}
