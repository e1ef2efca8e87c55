use std::path::PathBuf;

use anyhow::anyhow;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::catalogs::VariableArgs;
use super::dumps::ReadArgs;
use super::{Exit, clock, console};
use crate::check::Check;
use crate::privacy::{Gate, Literal};
use crate::report::render::{self, escape, outline, terminal};
use crate::report::{QueryReport, Report};
use crate::run::wording::{self, Assembly};
use crate::selector::catalog::{Catalog, Selector, WarningRules};
use crate::selector::dialect::{self, Dialect, Source, Strategy};
use crate::selector::eval::Start;

/// Try one selector on a dump, without a catalog
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The dump, or - for stdin
    dump: PathBuf,

    /// The selector, as the test code has it
    query: String,

    /// Whose rules apply
    #[arg(long, default_value = "winappdriver", value_parser = dialect_parser())]
    dialect: Dialect,

    /// The WebDriver strategy
    #[arg(long, default_value = "xpath", value_name = "STRATEGY", value_parser = strategy_parser())]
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

pub(crate) fn dialect_parser() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::ALL.map(|dialect| dialect.name))
        .try_map(|name| Dialect::named(&name).ok_or("not a dialect"))
}

fn strategy_parser() -> impl TypedValueParser<Value = Strategy> {
    PossibleValuesParser::new(Strategy::ALL.map(|(name, _)| name))
        .try_map(|name| Strategy::named(&name).ok_or("not a strategy"))
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let Args { query, dialect, using, start, .. } = args;
    let variables = &args.variables.values();
    let source = Source { query, dialect: *dialect, using: *using, is_scoped: false, variables };
    let parsed = dialect::parse(&source).map_err(|fault| {
        let is_a_call = *dialect == Dialect::WINAPPDRIVER
            && query.ends_with(')')
            && !query.contains(['/', '@']);
        let hint = if is_a_call { "; for a call chain, pass --dialect" } else { "" };
        anyhow!("malformed {} query: {}{hint}", dialect.name, fault.describe(query))
    })?;
    let selector = Selector {
        dialect: Some(*dialect),
        using: *using,
        start: *start,
        ..Selector::new("the query", parsed)
    };

    // The user's catalog still says what may be printed, and what redacted dumps can answer.
    let catalog_file = args.read.catalog()?;
    let users = catalog_file.salvage()?;
    let mut policy = users.policy(args.read.reveal);
    selector.query.wording.identifiers().for_each(|identifier| policy.note_in_catalog(identifier));
    let variable_values = variables.values().map(|value| Literal::new(value.as_str())).collect();
    let catalog =
        Catalog { selectors: vec![selector], scopes_first: vec![0], variable_values, ..users };

    let (dump, questions) = (args.read.read_one(&args.dump)?, catalog_file.questions()?);
    let screens = [dump.screen()];
    let assembly = Assembly {
        check: &Check::run(&catalog, &screens, questions.as_ref()),
        gate: &wording::report_gate(&dump.tree.screened(&Gate::new(policy)), &catalog, &screens),
        baseline: None,
        rules: &WarningRules::default(),
        max_matches: args.max_matches,
        today: clock::now()?.date_naive(),
    };
    let mut report = Report::default();
    report.provenance.catalog.path = "query".into();
    assembly.fill(&mut report);
    report.warnings.iter().for_each(|warning| console::warning(warning));
    for selector in report.selectors {
        console::print(|out| match args.json {
            true => render::json::write(&QueryReport::from(&selector), out),
            false => {
                writeln!(out, "{}: {} found", selector.status.name(), selector.match_count)?;
                selector
                    .matches
                    .iter()
                    .try_for_each(|e| writeln!(out, "{}", escape::terminal(&outline::describe(e))))
            }
        })?;
        match (&selector.diagnosis, args.json) {
            (Some(_), false) => console::diagnose(&terminal::in_full(&selector, None)),
            (None, false) => selector.warnings.iter().for_each(|warning| console::warning(warning)),
            (_, true) => {}
        }
    }
    Ok(Exit::Success)
}
