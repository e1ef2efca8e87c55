//! From test code to catalog entries.
//!
//! `sources` finds the files, `syntax` outlines each, `scan` asks `resolve` and
//! `forms` what each chain of calls searches for, and `update` merges the result into a catalog.

mod entries;
mod forms;
mod language;
mod locator;
mod naming;
mod pairing;
mod platform;
mod probe;
mod project;
mod resolve;
mod scan;
mod settings;
mod sources;
mod syntax;
mod update;
mod value;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use rayon::iter::Either::{Left, Right};
use rayon::prelude::*;

pub(crate) use forms::Wrapper;
pub(crate) use language::Language;
pub(crate) use settings::{Settings, webdriver_named};
pub(crate) use update::{Change, ChangeKind};

use crate::files::{Cause, InputError, Place, SourceLine, display_path};
use crate::selector::catalog::document::{Node, ParseError, Syntax};
use crate::selector::catalog::edit::{Edits, Uneditable};
use project::{File, Project};
use settings::Fault;
use sources::Sources;

pub(crate) struct Request<'a> {
    pub paths: &'a [PathBuf],
    pub catalog_path: &'a Path,
    /// The catalog's source before the import.
    pub catalog: &'a str,
    pub flags: Settings,
    pub code_page: Option<&'static Encoding>,
}

/// Apart from `catalog`, nothing here holds a locator's value.
pub(crate) struct Outcome {
    pub catalog: String,
    pub changes: Vec<Change>,
    pub file_count: usize,
    pub selector_count: usize,
    /// The calls that gave no entry, each with the cause.
    pub skipped: BTreeSet<(SourceLine, String)>,
    /// The lines that hold web or mobile locators, sorted by file and line.
    pub foreign: Vec<SourceLine>,
    /// The files that were left out as copies of a library.
    pub driver_copies: Vec<String>,
    pub unreadable: Vec<InputError>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Layout(#[from] Uneditable),
}

pub(crate) fn import(request: Request) -> Result<Outcome, Failure> {
    let catalog = request.catalog;
    let mut edits = Edits::default();
    let (root, saved) = read_catalog(catalog).map_err(|fault| InputError {
        file: display_path(request.catalog_path),
        place: Place::of_offset(catalog.as_bytes(), fault.offset),
        cause: Cause::Damaged(fault.cause),
    })?;
    let settings = saved.with(request.flags, &mut edits);

    let mut sources = Sources::find(request.paths, request.catalog_path)?;
    let (driver_copies, files): (Vec<_>, Vec<_>) =
        parse(&mut sources, request.code_page).into_iter().partition(File::is_driver_copy);
    let project = Project::new(files);
    let scan = scan::scan(&project, &settings.wrappers);
    let (entries, refused) = entries::gather(&project, &scan.locators, settings.dialect);
    let changes = update::update(&root, &entries, &sources, &mut edits);

    let unresolved = scan.unresolved.iter().map(|(site, reason)| (*site, reason.to_string()));
    let foreign: BTreeSet<_> = scan.foreign.iter().map(|site| project.source_line(*site)).collect();
    Ok(Outcome {
        catalog: edits.apply(catalog)?,
        changes,
        file_count: project.files.len(),
        selector_count: entries.len(),
        skipped: unresolved
            .chain(refused)
            .map(|(site, cause)| (project.source_line(site), cause))
            .collect(),
        foreign: foreign.into_iter().collect(),
        driver_copies: driver_copies.into_iter().map(|file| file.name).collect(),
        unreadable: sources.unreadable,
    })
}

fn read_catalog(text: &str) -> Result<(Node, Settings), Fault> {
    let root = Syntax::of(text).parse(text).map_err(|error| match error {
        ParseError::Syntax(offsets) => Fault {
            offset: offsets.first().copied().unwrap_or(0),
            cause: "not valid TOML or JSON, so not a catalog that can be updated",
        },
        ParseError::TooLarge(_) => Fault { offset: 0, cause: "over the limits of a catalog" },
    })?;
    let settings = Settings::read(&root)?;
    Ok((root, settings))
}

/// A file that cannot be read is added to `sources.unreadable`.
fn parse(sources: &mut Sources, code_page: Option<&'static Encoding>) -> Vec<File> {
    let parsed = sources.files.par_iter().map(|(name, (path, language))| {
        let file = sources::read(path, code_page)
            .and_then(|text| Ok(File::parse(name, *language, &text)?));
        file.map_err(|cause| InputError::whole_file(Path::new(name), cause))
    });
    let (files, errors): (_, Vec<_>) = parsed.partition_map(|file| file.map_or_else(Right, Left));
    sources.unreadable.extend(errors);
    files
}
