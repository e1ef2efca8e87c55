//! `redact`: dumps without their text, which still answer the catalog's tests on it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::catalog_file::CatalogFile;
use super::dumps::{self, Dump};
use super::gate::{self, Sources};
use super::leftovers;
use super::outputs::{Inputs, write_file};
use super::redactor::Redactor;
use super::settings::{Log, Settings};
use crate::dump::tree::Property;
use crate::files::{FileSet, display_path, names_a_folder};
use crate::privacy::Gate;
use crate::report::{ScreenKey, screen_name};
use crate::selector::catalog::Catalog;

pub(crate) struct Request<'a> {
    pub dumps: &'a [PathBuf],
    pub out: &'a Path,
    /// Remove the redacted dumps in `out` that this run does not write.
    pub prune: bool,
}

pub(crate) struct Redacted {
    pub written: Vec<Written>,
    pub removed: Vec<String>,
}

pub(crate) struct Written {
    pub dump: String,
    pub target: String,
    pub element_count: usize,
}

pub(crate) fn run(request: &Request, settings: &Settings) -> anyhow::Result<Redacted> {
    let file = CatalogFile::find(settings)?;
    let catalog = file.validate(&settings.variables)?;
    let dumps = dumps::read_all(request.dumps, settings)?;
    let paths: Vec<PathBuf> =
        dumps.iter().map(|dump| dump.path.clone()).chain(file.paths()).collect();
    let inputs = Inputs::of(&paths);
    let is_to_folder = request.is_to_folder(&dumps);
    ensure!(is_to_folder || !request.prune, "--prune needs a folder; end --out with a slash");
    let targets = if is_to_folder {
        targets_in(request.out, &dumps)
    } else {
        Ok(vec![request.out.to_owned()])
    };
    let targets = targets.context("write redacted dump")?;
    for target in &targets {
        inputs.protect(target).context("write redacted dump")?;
    }
    let lock = file.lock_questions()?;
    let gate = gate_for(&file, &catalog, &dumps, settings)?;
    let mut redactor = Redactor {
        gate: &gate,
        catalog: &catalog,
        as_written: &file.read_unchecked()?,
        questions: file.questions()?.unwrap_or_default(),
    };

    let listed_before = redactor.questions.len();
    if file.path.is_some() {
        redactor.note_masked_literals()?;
    }
    let mut outputs = Vec::new();
    for dump in &dumps {
        outputs.push(if file.is_sample() {
            redactor.write(&dump.tree, &dump.tree.coverage().answers)?
        } else {
            with_answers(dump, &mut redactor, settings.log)?
        });
    }
    // The list goes first: an answer whose test is not listed would be lost.
    if redactor.questions.len() > listed_before {
        file.save_questions(&redactor.questions)?;
    }
    drop(lock);
    let mut written = Vec::new();
    for ((dump, target), bytes) in dumps.iter().zip(&targets).zip(&outputs) {
        write_file(target, |out| out.write_all(bytes)).context("write redacted dump")?;
        written.push(Written {
            dump: dump.name.clone(),
            target: display_path(target),
            element_count: dump.tree.element_count(),
        });
    }
    let mut removed = Vec::new();
    if is_to_folder {
        let targets = FileSet::of(&targets);
        removed = leftovers::review(request.out, &inputs, &targets, request.prune, settings.log)?;
    }
    Ok(Redacted { written, removed })
}

/// The distinct ids and classes that [`run`] would write, each after the name of its property.
pub(crate) fn list(
    dumps: &[PathBuf],
    settings: &Settings,
) -> anyhow::Result<Vec<(&'static str, String)>> {
    let file = CatalogFile::find(settings)?;
    let catalog = file.validate(&settings.variables)?;
    let dumps = dumps::read_all(dumps, settings)?;
    let gate = gate_for(&file, &catalog, &dumps, settings)?;
    let mut published = BTreeSet::new();
    for element in dumps.iter().flat_map(|dump| dump.tree.elements()) {
        for property in Property::DISCLOSED {
            let value = element.disclose(property, &gate);
            if !value.as_str().is_empty() && !value.is_hidden() {
                published.insert((property, value.into_string()));
            }
        }
    }
    Ok(published.into_iter().map(|(property, value)| (property.name(), value)).collect())
}

fn gate_for(
    file: &CatalogFile,
    catalog: &Catalog,
    dumps: &[Dump],
    settings: &Settings,
) -> anyhow::Result<Gate> {
    let app = file.app_for_gate(catalog, settings)?;
    let screens = &dumps::screens(dumps);
    let sources =
        Sources { catalogs: &[catalog], screens, pairs: &[], questions: None, app: app.as_ref() };
    Ok(gate::build(settings, &sources))
}

impl Request<'_> {
    /// `out` is a file only for one dump that is named outright.
    fn is_to_folder(&self, dumps: &[Dump]) -> bool {
        let is_one_file = matches!((self.dumps, dumps), ([named], [dump]) if *named == dump.path);
        !is_one_file || names_a_folder(self.out)
    }
}

/// The file for each dump.
fn targets_in(folder: &Path, dumps: &[Dump]) -> anyhow::Result<Vec<PathBuf>> {
    let mut by_screen = BTreeMap::new();
    let mut targets = Vec::new();
    for dump in dumps {
        let target = folder.join(format!("{}.json", screen_name(&dump.name)));
        if let Some(earlier) = by_screen.insert(ScreenKey::of(&dump.name), &dump.name) {
            bail!("{earlier} and {} would both become {}", dump.name, display_path(&target));
        }
        targets.push(target);
    }
    Ok(targets)
}

fn with_answers(dump: &Dump, redactor: &mut Redactor, log: Log) -> anyhow::Result<Vec<u8>> {
    let redacted = redactor.with_answers(dump.screen())?;
    for (id, was) in redacted.undecided {
        log.warning(format_args!("{}: {id} was {was}, and becomes undecidable", dump.name));
    }
    Ok(redacted.bytes)
}
