//! What the user typed. Nothing here reads a file.

use std::ffi::{OsStr, OsString};

use anyhow::bail;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Parser, Subcommand};

use super::{
    accept, check, completions, console, diff, import, query, redact, repair, suggest, tree, verify,
};

/// Flags that also work with one dash.
const ONE_DASH_FLAGS: [&str; 4] = ["-dump", "-out-json", "-out-md", "-strict"];

const EXAMPLES: &str = "\
Examples:
  uia-selector-report import tests/                   write uia-selectors.toml from test code
  uia-selector-report --dump dumps/ --out-html r.html check it against every screen
  uia-selector-report accept --dump dumps/            record how things stand in uia-baseline/
  uia-selector-report --dump dumps/ --strict --baseline uia-baseline
  uia-selector-report --strict                        check against the accepted screens
  uia-selector-report query login.xml \"//Button[@AutomationId='ok']\"
  uia-selector-report suggest login.xml --out uia-selectors.toml
  uia-selector-report repair --from old/ --to new/    propose edits for what a build broke
  uia-selector-report redact raw/ --out dumps/        make dumps safe to commit

Exit codes:
  0 done   1 error   and with --strict:
  2 unmatched   3 ambiguous or unexpected   4 invalid catalog   5 needs review";

#[derive(Parser)]
#[command(
    name = "uia-selector-report",
    bin_name = "uia-selector-report",
    version,
    about = "Checks Windows UI Automation selectors against saved UI tree dumps, offline and \
             without printing any visible text.",
    args_conflicts_with_subcommands = true,
    after_help = EXAMPLES,
    max_term_width = 100
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub check: check::Args,
}

#[derive(Subcommand)]
pub(super) enum Command {
    Accept(accept::Args),
    Tree(tree::Args),
    Import(import::Args),
    Query(query::Args),
    Redact(redact::Args),
    Suggest(suggest::Args),
    Diff(diff::Args),
    Repair(repair::Args),
    Verify(verify::Args),
    Completions(completions::Args),
}

/// `None` once help or the version has been printed.
pub(super) fn parse(args: Vec<OsString>) -> anyhow::Result<Option<Cli>> {
    let args: Vec<OsString> = args.into_iter().map(with_two_dashes).collect();
    match Cli::try_parse_from(&args) {
        Ok(cli) => Ok(Some(cli)),
        Err(error) if is_repair_with_bare_dump(&args, &error) => {
            bail!("repair takes its dumps as --from OLD --to NEW; see --help")
        }
        Err(error) if error.use_stderr() => bail!("{}; see --help", describe(&error)),
        Err(help) => console::print(|out| write!(out, "{help}")).map(|()| None),
    }
}

fn with_two_dashes(arg: OsString) -> OsString {
    let flag = before_equals(&arg);
    if !ONE_DASH_FLAGS.iter().any(|known| known.as_bytes() == flag) {
        return arg;
    }
    [OsString::from("-"), arg].into_iter().collect()
}

/// As in `repair old new`, which is how `diff` takes its dumps.
fn is_repair_with_bare_dump(args: &[OsString], error: &clap::Error) -> bool {
    args.get(1).is_some_and(|command| command == "repair")
        && error.kind() == ErrorKind::UnknownArgument
        && !context(error, ContextKind::InvalidArg).starts_with('-')
        && !(has_flag(args, "--from") && has_flag(args, "--to"))
}

fn has_flag(args: &[OsString], flag: &str) -> bool {
    args.iter().any(|arg| before_equals(arg) == flag.as_bytes())
}

/// `--dump` of `--dump=a.json`.
fn before_equals(arg: &OsStr) -> &[u8] {
    arg.as_encoded_bytes().split(|&byte| byte == b'=').next().unwrap_or_default()
}

/// Our own words for clap's error, which would quote a query that bad quoting has split.
fn describe(error: &clap::Error) -> String {
    let argument = context(error, ContextKind::InvalidArg);
    let likely =
        error.get(ContextKind::SuggestedArg).or(error.get(ContextKind::SuggestedSubcommand));
    let likely = likely.map(|word| format!(" (did you mean {word}?)")).unwrap_or_default();
    let lacks_value = context(error, ContextKind::InvalidValue).is_empty();
    let choices = context(error, ContextKind::ValidValue);
    let is_flag_like = argument.starts_with("--")
        && argument.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    match error.kind() {
        ErrorKind::InvalidValue if argument.starts_with("--dump") => "missing -dump value".into(),
        ErrorKind::InvalidValue if !choices.is_empty() => {
            format!("{argument} takes one of: {choices}")
        }
        ErrorKind::InvalidValue if lacks_value => format!("{argument} needs a value"),
        // The source is one of our own parsers' messages, or std's for a number.
        ErrorKind::ValueValidation => match std::error::Error::source(error) {
            Some(cause) => format!("invalid value for {argument}: {cause}"),
            None => format!("invalid value for {argument}"),
        },
        ErrorKind::UnknownArgument if is_flag_like => format!("unknown flag {argument}{likely}"),
        ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand => {
            format!("unexpected argument{likely}; put quotes around one that holds spaces")
        }
        ErrorKind::MissingRequiredArgument => format!("missing {argument}"),
        ErrorKind::TooManyValues => format!("{argument} takes no further value"),
        ErrorKind::ArgumentConflict if argument.starts_with("--") => {
            format!("{argument} is repeated, or does not go with the other arguments")
        }
        ErrorKind::ArgumentConflict => "unexpected argument; a command comes before its flags, \
                                        and an argument that holds spaces needs quotes"
            .into(),
        kind => kind.as_str().unwrap_or("invalid arguments").into(),
    }
}

fn context(error: &clap::Error, kind: ContextKind) -> String {
    error.get(kind).map(ContextValue::to_string).unwrap_or_default()
}
