//! The `suggest` command.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use super::catalogs::{CatalogFile, VariableArgs};
use super::dumps::{Dump, ReadArgs, screened};
use super::outputs::protect_inputs;
use super::query::dialect_parser;
use super::{Exit, console};
use crate::check::{Check, Screen};
use crate::dump::tree::Element;
use crate::files::decode::{SavedAs, TextFile};
use crate::mend::suggest::{self, Readiness, Suggestion};
use crate::privacy::{Gate, Text};
use crate::report::render;
use crate::run::wording::suggest_report;
use crate::selector::catalog::Catalog;
use crate::selector::catalog::document::Syntax;
use crate::selector::catalog::edit::empty_catalog;
use crate::selector::dialect::{Dialect, Printer};
use crate::selector::eval::Search;

/// Write the shortest stable selector for each interactive element, and audit the app's ids
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Dumps, folders or wildcards; a selector must be unique on all of them
    #[arg(required = true, value_name = "DUMP")]
    dumps: Vec<PathBuf>,

    /// Only the element at this path, such as root/0/3, with every gate shown
    #[arg(long = "path", value_name = "PATH")]
    paths: Vec<String>,

    /// The driver to write for
    #[arg(long, default_value = "winappdriver", value_parser = dialect_parser())]
    dialect: Dialect,

    /// Add the selectors that pass every gate to this catalog
    #[arg(long, value_name = "CATALOG")]
    out: Option<PathBuf>,

    #[command(flatten)]
    variables: VariableArgs,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,
}

/// The catalog that `--out` names.
struct Destination {
    file: CatalogFile,
    /// `None` while it has no selectors.
    catalog: Option<Catalog>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let dumps = args.read.read_all(&args.dumps)?;
    let open = |path| Destination::open(path, &dumps.found, &args.variables);
    let destination = args.out.as_deref().map(open).transpose()?;
    let gate = screened(&gate(args, destination.as_ref())?, &dumps.found);
    let screens = dumps.screens();
    let searches: Vec<Search> =
        screens.iter().map(|screen| Search::from_root(screen.tree)).collect();
    let existing = destination.iter().flat_map(|out| &out.catalog).flat_map(|c| &c.selectors);
    let taken = existing.map(|selector| selector.id.clone()).collect();
    let (targets, printer) = (targets(&args.paths, &screens)?, Printer::new(args.dialect));
    let suggestions = suggest::suggest(&searches, targets.into_iter(), printer, &gate, taken);

    let report = suggest_report(&suggestions, &screens, args.dialect, &gate);
    let written = destination.map(|out| out.add(&suggestions, &screens, args)).transpose()?;
    console::print(|out| match args.json {
        true => render::json::write(&report, out),
        false => render::suggest::write(&report, !args.paths.is_empty(), out),
    })?;
    written.iter().for_each(|summary| console::note(summary));
    Ok(Exit::Success)
}

/// The catalog that is added to has its say in what may be printed, as has the one in use.
fn gate(args: &Args, destination: Option<&Destination>) -> anyhow::Result<Gate> {
    let mut rules = args.read.catalog()?.salvage()?;
    if let Some(destination) = destination {
        let own = destination.file.salvage()?;
        rules.selectors.extend(own.selectors);
        rules.always_shown.extend(own.always_shown);
        rules.always_hidden.extend(own.always_hidden);
        rules.variable_values.extend(own.variable_values);
    }
    let mut gate = Gate::new(rules.policy(args.read.reveal));
    rules.variable_values.iter().for_each(|value| gate.conceal(&value.text()));
    args.variables.values().values().for_each(|value| gate.conceal(&Text::new(value)));
    Ok(gate)
}

fn targets<'t>(
    paths: &[String],
    screens: &[Screen<'t>],
) -> anyhow::Result<Vec<(usize, Element<'t>)>> {
    let trees = || screens.iter().map(|screen| screen.tree).enumerate();
    if paths.is_empty() {
        let all = trees().flat_map(|(screen, tree)| tree.elements().map(move |e| (screen, e)));
        return Ok(all.filter(|&(_, element)| suggest::is_interactive(element)).collect());
    }
    let mut targets = Vec::new();
    for path in paths {
        // What is no path could be a caption, so it is not quoted.
        let is_path = path
            .strip_prefix("root")
            .is_some_and(|rest| rest.chars().all(|c| c == '/' || c.is_ascii_digit()));
        ensure!(is_path, "--path takes a path such as root/0/3; `tree` lists them");
        let before = targets.len();
        targets.extend(trees().filter_map(|(screen, tree)| Some((screen, tree.at_path(path)?))));
        ensure!(targets.len() > before, "no element is at {path}; `tree` lists the paths");
    }
    targets.sort_by_key(|&(screen, element)| (screen, element.id()));
    targets.dedup_by_key(|&mut (screen, element)| (screen, element.id()));
    Ok(targets)
}

impl Destination {
    fn open(path: &Path, dumps: &[Dump], variables: &VariableArgs) -> anyhow::Result<Self> {
        let inputs: Vec<PathBuf> = dumps.iter().map(|dump| dump.path.clone()).collect();
        protect_inputs(path, &inputs).context("write catalog")?;
        let blank = TextFile { text: String::new(), saved_as: SavedAs::default() };
        let mut file = match path.is_file() {
            true => CatalogFile::read(Some(path))?,
            false => CatalogFile { path: Some(path.to_owned()), file: blank },
        };
        let text = &mut file.file.text;
        if text.trim().is_empty() {
            let is_json = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
            *text = empty_catalog(if is_json { Syntax::Json } else { Syntax::Toml }).into();
        }
        let is_bare = Syntax::of(text).parse(text).is_ok_and(|top| top.get("selector").is_none());
        let catalog = (!is_bare).then(|| file.validate(&variables.values())).transpose()?;
        Ok(Self { file, catalog })
    }

    /// Says what it did.
    fn add(
        self,
        suggestions: &[Suggestion],
        screens: &[Screen],
        args: &Args,
    ) -> anyhow::Result<String> {
        let (Self { file, catalog }, name) = (&self, self.file.name());
        let questions = file.questions()?;
        let check =
            catalog.as_ref().map(|catalog| Check::run(catalog, screens, questions.as_ref()));
        let covered = check.as_ref().map(suggest::covered).unwrap_or_default();
        let (source, added) =
            suggest::extend(&file.file.text, suggestions, &covered, screens, args.dialect)
                .map_err(|cause| anyhow!("write catalog: {name}: {cause}"))?;
        if added == 0 {
            let is_any_ready = suggestions.iter().any(|one| one.readiness() != Readiness::C);
            let why = if is_any_ready {
                "it already finds each element"
            } else {
                "no selector passes the gates"
            };
            return Ok(format!("nothing written to {name}: {why}"));
        }
        file.replace(&source, &args.variables.values())?;
        Ok(format!("added {added} selector{} to {name}", if added == 1 { "" } else { "s" }))
    }
}
