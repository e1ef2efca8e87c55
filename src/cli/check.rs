//! The main job: check a catalog against dumps.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::clock;
use super::console::{self, LOG};
use super::exit::Exit;
use super::flags::{ReadArgs, VariableArgs};
use crate::report::render::{annotations, terminal};
use crate::report::{Code, Failure, FailureCode, Report, Standing};
use crate::run::check::{self, Checked, Request};
use crate::run::outputs::{self, Format};
use crate::selector::catalog::WarningRules;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A dump, a folder of dumps, a wildcard, or - for stdin
    #[arg(long, value_name = "DUMP", num_args = 1..)]
    dump: Vec<PathBuf>,

    /// Exit with 2, 3, 4 or 5 unless every selector holds
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", default_value_t, hide_default_value = true, hide_possible_values = true, value_name = "BOOL")]
    strict: bool,

    /// A folder that `accept` wrote, or a saved JSON report: only what is new or worse than in it
    /// fails. Without --dump, the folder's screens are checked [default: `baseline` under [project], else uia-baseline if there is no --dump]
    #[arg(long, value_name = "PATH")]
    baseline: Option<PathBuf>,

    /// The dumps show only some of the baseline's screens, as a shard's do
    #[arg(long)]
    partial: bool,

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

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
struct OutputArgs {
    /// Write the JSON report
    #[arg(long, value_name = "FILE")]
    out_json: Option<PathBuf>,

    /// Write the Markdown report
    #[arg(long, value_name = "FILE")]
    out_md: Option<PathBuf>,

    /// Write the HTML report: one file, with a wireframe of each screen
    #[arg(long, value_name = "FILE")]
    out_html: Option<PathBuf>,

    /// Write JUnit XML, with a test case for each selector
    #[arg(long, value_name = "FILE")]
    out_junit: Option<PathBuf>,

    /// Write SARIF 2.1.0, for code scanning and editors
    #[arg(long, value_name = "FILE")]
    out_sarif: Option<PathBuf>,

    /// Print GitHub Actions annotations on stderr; auto does so when run there
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    annotations: When,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum When {
    Auto,
    Always,
    Never,
}

impl OutputArgs {
    fn requested(&self) -> Vec<(Format, &Path)> {
        let all = [
            (Format::Json, &self.out_json),
            (Format::Markdown, &self.out_md),
            (Format::Html, &self.out_html),
            (Format::JUnit, &self.out_junit),
            (Format::Sarif, &self.out_sarif),
        ];
        all.into_iter().filter_map(|(format, path)| Some((format, path.as_deref()?))).collect()
    }

    fn wants_annotations(&self) -> bool {
        match self.annotations {
            When::Auto => std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true"),
            When::Always => true,
            When::Never => false,
        }
    }
}

fn code() -> impl TypedValueParser<Value = Code> {
    let names = PossibleValuesParser::new(Code::all().map(|code| code.name()));
    names.try_map(|name| name.parse::<Code>())
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let request = Request {
        dumps: args.dump.clone(),
        baseline: args.baseline.clone(),
        is_partial: args.partial,
        rules: WarningRules { allow: args.allow.clone(), deny: args.deny.clone() },
        max_matches: args.max_matches,
        now: clock::now()?,
        wants_picture: args.outputs.out_html.is_some(),
    };
    let Checked { report, picture, inputs } =
        check::run(&request, &args.read.settings(&args.variables))?;
    console::print_to_stderr(&terminal::diagnostics(&report));
    if let Some(failure) = &report.error {
        show_failure(failure, &report.provenance.catalog.path);
    }
    if args.outputs.wants_annotations() {
        console::print_to_stderr(&annotations::commands(&outputs::for_ci(&report)));
    }
    outputs::write_reports(&args.outputs.requested(), &report, &picture, &inputs)?;

    let exit = exit_code(&report, args.strict);
    if exit == Exit::Success {
        console::print_line(&terminal::summary(&report))?;
    } else if args.strict {
        let tally = terminal::tally(&report);
        LOG.error(format!("strict report check failed with code {}{tally}", exit as u8));
    }
    Ok(exit)
}

fn show_failure(Failure { code, message, faults }: &Failure, catalog: &str) {
    for fault in faults {
        LOG.error(format!("{catalog}: {fault}"));
    }
    let message = if faults.len() > 1 { &format!("{} faults", faults.len()) } else { message };
    LOG.error(format!("report generation failed: {code}: {message}"));
}

fn exit_code(report: &Report, is_strict: bool) -> Exit {
    match &report.error {
        Some(error) if is_strict && error.code == FailureCode::InvalidCatalog => {
            Exit::InvalidCatalog
        }
        Some(_) => Exit::Failure,
        None if !is_strict => Exit::Success,
        None => match report.standing() {
            Standing::TooFew => Exit::Unmatched,
            Standing::TooMany => Exit::Ambiguous,
            Standing::NeedsReview => Exit::NeedsReview,
            Standing::Passes | Standing::Waived | Standing::Known | Standing::NotSeen => {
                Exit::Success
            }
        },
    }
}
