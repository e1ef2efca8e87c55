//! The main job: check a catalog against dumps.

use std::path::PathBuf;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::catalogs::{self, CatalogFile, VariableArgs};
use super::dumps::ReadArgs;
use super::job::Job;
use super::outputs::OutputArgs;
use super::{Exit, clock, console};
use crate::report::render::terminal;
use crate::report::{Code, Failure, FailureCode, Report, Standing};
use crate::selector::catalog::WarningRules;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A dump, a folder of dumps, a wildcard, or - for stdin
    #[arg(long, value_name = "DUMP", num_args = 1..)]
    dump: Vec<PathBuf>,

    /// Exit with 2, 3, 4 or 5 unless every selector holds
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", default_value_t, hide_default_value = true, hide_possible_values = true, value_name = "BOOL")]
    strict: bool,

    /// A saved JSON report: only what is new or worse than in it fails
    #[arg(long, value_name = "REPORT.json")]
    baseline: Option<PathBuf>,

    #[command(flatten)]
    variables: VariableArgs,

    /// Make a warning fail a strict run
    #[arg(long, value_name = "CODE", value_parser = code(), value_delimiter = ',', hide_possible_values = true)]
    deny: Vec<Code>,

    /// Leave a warning out
    #[arg(long, value_name = "CODE", value_parser = code(), value_delimiter = ',')]
    allow: Vec<Code>,

    /// How many matches to list for each selector; 0 lists all
    #[arg(long, value_name = "N", default_value_t = 100)]
    max_matches: usize,

    #[command(flatten)]
    outputs: OutputArgs,

    #[command(flatten)]
    read: ReadArgs,
}

fn code() -> impl TypedValueParser<Value = Code> {
    let names = PossibleValuesParser::new(Code::of_selectors().map(|code| code.name()));
    names.try_map(|name| name.parse::<Code>())
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    ensure!(
        !args.dump.is_empty(),
        "missing -dump: name a saved UI tree with --dump FILE; see --help"
    );
    let job = Job {
        dumps: args.dump.clone(),
        read: args.read.clone(),
        catalog: args.read.catalog()?,
        variables: args.variables.values(),
        rules: WarningRules { allow: args.allow.clone(), deny: args.deny.clone() },
        max_matches: args.max_matches,
        baseline: args.baseline.clone(),
        now: clock::now()?,
        wants_picture: args.outputs.wants_picture(),
    };
    let finished = job.run()?;
    let report = &finished.report;
    console::diagnose(&terminal::diagnostics(report));
    report.error.iter().for_each(|failure| show_failure(failure, &job.catalog));
    args.outputs.annotate(report);
    args.outputs.write(&finished)?;

    let exit = exit_code(report, args.strict);
    if exit == Exit::Success {
        console::print(|out| writeln!(out, "{}", terminal::summary(report)))?;
    } else if args.strict {
        console::error(&format!(
            "strict report check failed with code {}{}",
            exit as u8,
            terminal::tally(report)
        ));
    }
    Ok(exit)
}

fn show_failure(Failure { code, message, faults }: &Failure, catalog: &CatalogFile) {
    catalogs::show_faults(&catalog.name(), faults);
    let message = if faults.len() > 1 { &format!("{} faults", faults.len()) } else { message };
    console::error(&format!("report generation failed: {}: {message}", code.name()));
}

fn exit_code(report: &Report, is_strict: bool) -> Exit {
    match (report.error.as_ref().map(|failure| failure.code), report.standing()) {
        (Some(FailureCode::InvalidCatalog), _) if is_strict => Exit::InvalidCatalog,
        (Some(_), _) => Exit::Failure,
        (None, _) if !is_strict => Exit::Success,
        (None, Standing::TooFew) => Exit::Unmatched,
        (None, Standing::TooMany) => Exit::Ambiguous,
        (None, Standing::NeedsReview) => Exit::NeedsReview,
        (None, Standing::Passes | Standing::Waived | Standing::Known) => Exit::Success,
    }
}
