//! The `import` command.

use std::path::PathBuf;

use encoding_rs::Encoding;

use super::console::{self, LOG};
use super::exit::Exit;
use super::flags::encoding_named;
use crate::run::import::{self, Imported, Request, State};
use crate::selector::catalog::DEFAULT_FILE;
use crate::selector::dialect::Dialect;
use crate::source::{Settings, Wrapper, webdriver_named};

/// Write the locators of your test code to a catalog, or bring one up to date
#[derive(clap::Args)]
pub(super) struct Args {
    /// Folders or files of C#, Python, Java, JavaScript, TypeScript, Robot Framework or PowerShell
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,

    /// The catalog to write or update
    #[arg(long, alias = "catalog", value_name = "CATALOG", default_value = DEFAULT_FILE)]
    out: PathBuf,

    /// Write nothing, and exit 5 if a locator was added, changed or removed, or may have been
    #[arg(long)]
    check: bool,

    /// A function of yours that searches, such as ClickById=accessibility-id or Type:2=name
    #[arg(long, value_name = "NAME=STRATEGY")]
    wrapper: Vec<Wrapper>,

    /// The server behind WebDriver calls: winappdriver, novawindows or flaui
    #[arg(long, value_parser = webdriver_named)]
    dialect: Option<Dialect>,

    /// The code page of sources that are not Unicode, such as gbk or windows-1252
    #[arg(long, value_name = "LABEL", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let request = Request {
        sources: &args.sources,
        catalog: &args.out,
        only_check: args.check,
        flags: Settings { wrappers: args.wrapper.clone(), dialect: args.dialect },
        encoding: args.encoding,
    };
    let Imported { catalog, state, counts } = import::run(request, LOG)?;
    match state {
        State::Written => console::print_line(&format!("{catalog} written: {counts}"))?,
        State::UpToDate => console::print_line(&format!("{catalog} is up to date: {counts}"))?,
        State::Unconfirmed if args.check => {
            LOG.error(format!("cannot tell whether {catalog} matches the code: {counts}"));
            return Ok(Exit::NeedsReview);
        }
        State::Unconfirmed => console::print_line(&format!("{catalog} is unchanged: {counts}"))?,
        State::OutOfDate => {
            LOG.error(format!("{catalog} is out of date: {counts}; run import without --check"));
            return Ok(Exit::NeedsReview);
        }
    }
    Ok(Exit::Success)
}
