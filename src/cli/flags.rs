//! Flags and value parsers that several commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use super::console;
use crate::files::decode;
use crate::privacy::Reveal;
use crate::run::Settings;
use crate::selector::dialect::Dialect;

/// The flags of every command that reads a dump.
#[derive(Default, clap::Args)]
#[command(next_help_heading = "Inputs")]
pub(super) struct ReadArgs {
    /// The selector catalog [default: uia-selectors.toml if it exists, else the built-in sample, unless --tests is given]
    #[arg(long, value_name = "FILE")]
    pub catalog: Option<PathBuf>,

    /// Test code to take selectors from, as `import` would [default: `tests` under [project]]
    #[arg(long, value_name = "SOURCE", num_args = 1..)]
    pub tests: Vec<PathBuf>,

    /// The app's own source, in which each id that a selector needs is looked up [default: `app` under [project]]
    #[arg(long, value_name = "SOURCE", num_args = 1..)]
    pub app: Vec<PathBuf>,

    /// Which ids and class names may be printed; `[reveal] level` in the catalog can be stricter
    #[arg(long, value_enum, default_value_t, value_name = "LEVEL")]
    pub reveal: Reveal,

    /// The code page of a dump or source file that does not mark its own, such as gbk, cp949 or windows-1252
    #[arg(long, value_name = "LABEL", value_parser = encoding_named)]
    pub encoding: Option<&'static Encoding>,
}

#[derive(Default, clap::Args)]
pub(super) struct VariableArgs {
    /// Give a ${KEY} in the catalog its value, which is never printed
    #[arg(long = "var", value_name = "KEY=TEXT", value_parser = variable)]
    pairs: Vec<(String, String)>,
}

impl ReadArgs {
    pub(super) fn settings(&self, variables: &VariableArgs) -> Settings {
        Settings {
            catalog: self.catalog.clone(),
            tests: self.tests.clone(),
            app: self.app.clone(),
            reveal: self.reveal,
            encoding: self.encoding,
            variables: variables.pairs.iter().cloned().collect(),
            log: console::LOG,
        }
    }
}

pub(super) fn dialect_parser() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::ALL.map(|dialect| dialect.name))
        .try_map(|name| Dialect::named(&name).ok_or("not a dialect"))
}

pub(super) fn encoding_named(label: &str) -> Result<&'static Encoding, &'static str> {
    decode::encoding_named(label).ok_or("not a known encoding")
}

fn variable(pair: &str) -> Result<(String, String), &'static str> {
    let (key, value) = pair.split_once('=').unwrap_or_default();
    if key.is_empty() || !key.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)) {
        return Err("expected KEY=TEXT");
    }
    Ok((key.to_owned(), value.to_owned()))
}
