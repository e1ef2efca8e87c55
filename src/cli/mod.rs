//! The command line: flags in, and results and exit codes out. Only this folder touches stdout,
//! stderr, the clock and the environment.

mod accept;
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
mod report_files;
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

use crate::run::failed_reports::ReportFile;

pub(crate) fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    // A panic's message can quote a dump, so only its place in our source is shown.
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|at| format!(" at {at}")).unwrap_or_default();
        LOG.error(format_args!("internal error{place}; please report it"));
    }));
    let args: Vec<OsString> = args.into_iter().collect();
    let reports = report_files::named_in(&args);
    let cause = match panic::catch_unwind(|| dispatch(args, &reports)) {
        Ok(Ok(exit)) => return ExitCode::from(exit as u8),
        Ok(Err(error)) => {
            let cause = format!("{error:#}");
            LOG.error(&cause);
            cause
        }
        Err(_panic) => "internal error".to_owned(),
    };
    for report in &reports {
        report.mark_as_failed(&cause, LOG);
    }
    ExitCode::from(Exit::Failure as u8)
}

fn dispatch(args: Vec<OsString>, reports: &[ReportFile]) -> anyhow::Result<Exit> {
    let Some(cli) = args::parse(args)? else { return Ok(Exit::Success) };
    for report in reports {
        report.mark_as_started();
    }
    match cli.command {
        Some(Command::Accept(args)) => accept::run(&args),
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
