//! The `repair` command.

use std::path::PathBuf;

use anyhow::{anyhow, ensure};

use super::catalogs::VariableArgs;
use super::dumps::{Dump, ReadArgs};
use super::pairs::DumpPairs;
use super::{Exit, console};
use crate::check::{Check, Screen};
use crate::mend::repair::{self, Upgrade};
use crate::privacy::Gate;
use crate::report::render;
use crate::run::wording::{repair_report, report_gate};
use crate::selector::catalog::document::Syntax;
use crate::selector::catalog::{self};

/// Mend the selectors that held on an old build and break on a new one
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The dump on which the selectors held, or a folder of them
    #[arg(long, value_name = "OLD")]
    from: PathBuf,

    /// The new build's dump, or a folder whose dumps pair with the old ones by file stem
    #[arg(long, value_name = "NEW")]
    to: PathBuf,

    /// Make the sure repairs in the catalog; without this, nothing is changed
    #[arg(long)]
    write: bool,

    #[command(flatten)]
    variables: VariableArgs,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let (file, overrides) = (args.read.catalog()?, args.variables.values());
    ensure!(
        file.path.is_some() || !args.write,
        "--write cannot change the built-in sample; name your catalog with --catalog"
    );
    let (catalog, questions, source) =
        (file.validate(&overrides)?, file.questions()?, &file.file.text);
    let document =
        Syntax::of(source).parse(source).map_err(|_| anyhow!("load catalog: {}", file.name()))?;
    let pairs = DumpPairs::read(&args.read, &args.from, &args.to)?;
    let olds: Vec<Screen> = pairs
        .paired
        .iter()
        .map(|(old, _)| old)
        .chain(&pairs.only_in_old)
        .map(Dump::screen)
        .collect();
    let news: Vec<Screen> = pairs
        .paired
        .iter()
        .map(|(_, new)| new)
        .chain(&pairs.only_in_new)
        .map(Dump::screen)
        .collect();
    let gate = pairs.screened(&Gate::new(catalog.policy(args.read.reveal)));
    let upgrade = Upgrade {
        old: &Check::run(&catalog, &olds, questions.as_ref()),
        new: &Check::run(&catalog, &news, questions.as_ref()),
        pairings: &pairs.pairings,
        document: &document,
        variables: &catalog::variables_in(&document, &overrides),
        gate: &report_gate(&gate, &catalog, &[&olds[..], &news].concat()),
    };
    let repairs = repair::repair(&upgrade);

    let is_any_writable = repairs.iter().any(|repair| repair.is_writable(&upgrade));
    if args.write && is_any_writable {
        let edited = repair::apply(source, &repairs, &upgrade);
        file.replace(
            &edited.map_err(|cause| anyhow!("write catalog: {}: {cause}", file.name()))?,
            &overrides,
        )?;
    }
    let report = repair_report(&repairs, &upgrade, file.name(), args.write);
    console::print(|out| match args.json {
        true => render::json::write(&report, out),
        false => render::repair::write(&report, out),
    })?;
    if file.path.is_none() {
        console::note("no catalog was found, so the built-in sample was used");
    } else if is_any_writable && !args.write {
        console::note("nothing was changed; --write makes the sure repairs in the catalog");
    }
    Ok(Exit::Success)
}
