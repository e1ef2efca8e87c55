//! The `query` command.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::clock;
use super::console::{self, LOG};
use super::exit::Exit;
use super::flags::{ReadArgs, VariableArgs, dialect_parser};
use crate::report::QueryReport;
use crate::report::render::{account, outline};
use crate::run::query::{self, Request};
use crate::selector::dialect::{Dialect, Strategy};
use crate::selector::eval::Start;

/// Try one selector on a dump, without a catalog
#[derive(clap::Args)]
pub(super) struct Args {
    /// The dump, or - for stdin
    dump: PathBuf,

    /// The selector, as the test code has it
    query: String,

    /// Whose rules apply
    #[arg(long, default_value = "winappdriver", value_parser = dialect_parser())]
    dialect: Dialect,

    /// The WebDriver strategy
    #[arg(long, default_value = "xpath", value_name = "STRATEGY", value_parser = strategy_parser())]
    #[arg(allow_hyphen_values = true)]
    using: Strategy,

    /// Where the driver's session is attached
    #[arg(long, value_enum, default_value_t)]
    start: Start,

    #[command(flatten)]
    variables: VariableArgs,

    /// How many matches to list; 0 lists all
    #[arg(long, value_name = "N", default_value_t = 0)]
    max_matches: usize,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,
}

fn strategy_parser() -> impl TypedValueParser<Value = Strategy> {
    PossibleValuesParser::new(Strategy::ALL.map(|(name, _)| name))
        .try_map(|name| Strategy::named(&name).ok_or("not a strategy"))
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let request = Request {
        dump: &args.dump,
        query: &args.query,
        dialect: args.dialect,
        using: args.using,
        start: args.start,
        max_matches: args.max_matches,
        today: clock::now()?.date_naive(),
    };
    let selector = query::run(&request, &args.read.settings(&args.variables))?;
    if args.json {
        console::print_json(&QueryReport::from(&selector))?;
        return Ok(Exit::Success);
    }
    console::print(|out| outline::write_matches(&selector, out))?;
    if selector.diagnosis.is_some() {
        console::print_to_stderr(&account::in_full(&selector, None));
    } else {
        for warning in &selector.warnings {
            LOG.warning(warning);
        }
    }
    Ok(Exit::Success)
}
