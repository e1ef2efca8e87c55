use std::path::PathBuf;

use anyhow::{Context, bail, ensure};

use super::catalogs::{CatalogFile, VariableArgs};
use super::dumps::{self, Dump, ReadArgs};
use super::outputs::{protect_inputs, write_file};
use super::{Exit, console};
use crate::check::{self, Check, Screen};
use crate::dump;
use crate::dump::tree::{StoredAnswer, Tree};
use crate::files::display_path;
use crate::privacy::{Gate, QuestionList};
use crate::report::render::escape;
use crate::report::{Status, screen_name};
use crate::selector::catalog::Catalog;

/// Write a dump without its text, safe to commit
///
/// With a catalog, the answers to its text tests are stored, and a list of those tests is kept
/// beside it.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A dump, a folder of dumps, a wildcard, or - for stdin
    #[arg(required = true)]
    dump: Vec<PathBuf>,

    /// The file to write; for several dumps, the folder
    #[arg(long, value_name = "PATH")]
    out: PathBuf,

    #[command(flatten)]
    variables: VariableArgs,

    #[command(flatten)]
    read: ReadArgs,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let catalog_file = args.read.catalog()?;
    let catalog = catalog_file.validate(&args.variables.values())?;
    // Without the values from --var, which no file may hold.
    let as_written = catalog_file.salvage()?;
    let dumps = args.read.read_all(&args.dump)?.found;
    let targets = targets(args, &dumps, &catalog_file).context("write redacted dump")?;
    let gate = dumps::screened(&Gate::new(catalog.policy(args.read.reveal)), &dumps);

    let mut questions = catalog_file.questions()?.unwrap_or_default();
    let listed_before = questions.len();
    let users_catalog = catalog_file.path.as_ref().map(|_| [&catalog, &as_written]);
    let redact = |dump| redacted(dump, &gate, users_catalog, &mut questions);
    let outputs = dumps.iter().map(redact).collect::<anyhow::Result<Vec<_>>>()?;

    // The list first: an answer whose test is not listed would be lost.
    if let Some(path) = catalog_file.questions_path().filter(|_| questions.len() > listed_before) {
        let contents = questions.file_contents()?;
        write_file(&path, |out| out.write_all(contents.as_bytes()))
            .context("write list of text tests")?;
        console::note(&format!(
            "{} lists the catalog's text tests; commit it beside the catalog",
            display_path(&path)
        ));
    }
    for ((dump, target), bytes) in dumps.iter().zip(&targets).zip(&outputs) {
        write_file(target, |out| out.write_all(bytes)).context("write redacted dump")?;
        let line = format!(
            "redacted {} to {}: {} elements",
            dump.name,
            display_path(target),
            dump.tree.element_count()
        );
        console::print(|out| writeln!(out, "{}", escape::terminal(&line)))?;
    }
    Ok(Exit::Success)
}

fn targets(args: &Args, dumps: &[Dump], catalog: &CatalogFile) -> anyhow::Result<Vec<PathBuf>> {
    let is_one_file =
        matches!((args.dump.as_slice(), dumps), ([named], [dump]) if *named == dump.path);
    let in_folder = |dump: &Dump| args.out.join(format!("{}.json", screen_name(&dump.name)));
    let targets: Vec<PathBuf> = match is_one_file && !args.out.is_dir() {
        true => vec![args.out.clone()],
        false => dumps.iter().map(in_folder).collect(),
    };
    let inputs = dumps.iter().map(|dump| dump.path.clone());
    let inputs: Vec<PathBuf> =
        inputs.chain(catalog.path.clone()).chain(catalog.questions_path()).collect();
    for (index, target) in targets.iter().enumerate() {
        protect_inputs(target, &inputs)?;
        let is_same = |other: &PathBuf| other.as_os_str().eq_ignore_ascii_case(target);
        if let Some(earlier) = targets[..index].iter().position(is_same) {
            bail!(
                "{} and {} would both become {}",
                dumps[earlier].name,
                dumps[index].name,
                display_path(target)
            );
        }
    }
    Ok(targets)
}

/// The redacted dump, once it is known to give the catalog's selectors no other verdict.
fn redacted(
    dump: &Dump,
    gate: &Gate,
    catalogs: Option<[&Catalog; 2]>,
    questions: &mut QuestionList,
) -> anyhow::Result<Vec<u8>> {
    let write = |answers: &[StoredAnswer]| {
        let mut bytes = Vec::new();
        dump::write_redacted(&dump.tree, gate, answers, &mut bytes).map(|()| bytes)
    };
    let Some([catalog, as_written]) = catalogs else {
        return Ok(write(&dump.tree.coverage().answers)?);
    };
    let new_key = || {
        getrandom::u64().map_err(|_| std::io::Error::other("the system gives no random numbers"))
    };
    let answers = check::answers_to_store(
        as_written,
        &dump.tree,
        &read_back(&write(&[])?)?,
        questions,
        new_key,
    )?;
    let bytes = write(&answers)?;

    let after = read_back(&bytes)?;
    let screens = [dump.screen(), Screen { tree: &after, ..dump.screen() }];
    let check = Check::run(catalog, &screens, Some(questions));
    for (index, selector) in catalog.selectors.iter().enumerate() {
        let [was, is] = [0, 1].map(|screen| check.outcome(screen, index).status);
        if was != is && !check.verdicts[index].tried.is_empty() {
            ensure!(
                is == Status::Undecidable,
                "{}: redacting it would change the verdict of {}; please report this",
                dump.name,
                selector.id
            );
            console::warning(&format!(
                "{}: {} was {}, and becomes undecidable",
                dump.name,
                selector.id,
                was.name()
            ));
        }
    }
    Ok(bytes)
}

fn read_back(mut bytes: &[u8]) -> anyhow::Result<Tree> {
    Ok(dump::read::read("the redacted dump", &mut bytes, None)?.tree)
}
