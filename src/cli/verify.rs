//! The `verify` command.

use std::path::PathBuf;

use super::console;
use super::exit::Exit;
use super::flags::{ReadArgs, VariableArgs};
use crate::run::verify::{self, Replay};

/// Check that a saved JSON report is sound, and replay it from its inputs
///
/// Run it in the folder where the report was made. It exits with 0 if the replay is the same, with
/// 5 if the report is stale or different, and with 1 if it is unsound or cannot be replayed.
#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(value_name = "REPORT.json")]
    report: PathBuf,

    #[command(flatten)]
    variables: VariableArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let settings = ReadArgs::default().settings(&args.variables);
    let (exit, verdict) = match verify::run(&args.report, &settings)? {
        Replay::Same(why) => (Exit::Success, format!("same: {why}")),
        Replay::Stale(why) => (Exit::NeedsReview, format!("stale: {why}")),
        Replay::Different(why) => (Exit::NeedsReview, format!("different: {why}")),
    };
    console::print_line(&verdict)?;
    Ok(exit)
}
