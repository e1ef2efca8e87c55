//! `import`: test code to a catalog.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use encoding_rs::Encoding;

use super::catalog_file::CatalogFile;
use super::settings::Log;
use crate::files::{Lock, display_path, real_path};
use crate::report::render::words::counted;
use crate::selector::dialect::Variables;
use crate::source::{self, ChangeKind, Language, Outcome};

pub(crate) struct Request<'a> {
    pub sources: &'a [PathBuf],
    pub catalog: &'a Path,
    pub only_check: bool,
    pub flags: source::Settings,
    pub encoding: Option<&'static Encoding>,
}

pub(crate) struct Imported {
    pub catalog: String,
    pub state: State,
    /// As in `files=3 selectors=20 added=1`.
    pub counts: String,
}

#[derive(PartialEq)]
pub(crate) enum State {
    Written,
    UpToDate,
    OutOfDate,
}

pub(crate) fn run(request: Request, log: Log) -> anyhow::Result<Imported> {
    protect_sources(&request)?;
    let _lock = if request.only_check {
        None
    } else {
        Some(Lock::take(request.catalog).context("write catalog")?)
    };
    let file = CatalogFile::read_or_start(request.catalog, log)?;
    let outcome = source::import(source::Request {
        paths: request.sources,
        catalog_path: request.catalog,
        catalog: &file.source,
        flags: request.flags,
        code_page: request.encoding,
    })?;
    list_what_was_left_out(&outcome, log);

    let state = if request.only_check && !outcome.changes.is_empty() {
        State::OutOfDate
    } else if request.only_check || outcome.catalog == file.source {
        State::UpToDate
    } else {
        State::Written
    };
    ensure!(
        state == State::OutOfDate || outcome.selector_count > 0,
        "no locator found in {} source files; if yours go through a library of your own, name its functions with --wrapper",
        outcome.file_count
    );
    match state {
        State::Written => file.save(&outcome.catalog, &Variables::new())?,
        State::UpToDate => file.ensure_valid(&outcome.catalog, &Variables::new())?,
        State::OutOfDate => {}
    }
    if !file.is_new {
        list_changes(&outcome, log);
    }
    Ok(Imported { catalog: file.name(), state, counts: counts(&outcome) })
}

/// A source file that is empty, as `__init__.py` often is, would pass for a new catalog.
fn protect_sources(request: &Request) -> anyhow::Result<()> {
    let catalog = real_path(request.catalog);
    let is_source = Language::of(&catalog).is_some()
        && request.sources.iter().any(|source| catalog.starts_with(real_path(source)));
    let name = display_path(request.catalog);
    ensure!(!is_source, "write catalog: {name} is an input of this run; choose another file");
    Ok(())
}

fn list_what_was_left_out(outcome: &Outcome, log: Log) {
    for error in &outcome.unreadable {
        log.warning(format_args!("file not read: {error}"));
    }
    for (line, cause) in &outcome.skipped {
        log.warning(format_args!("{line}: skipped: {cause}"));
    }
    for lines in outcome.foreign.chunk_by(|a, b| a.file == b.file) {
        let first = &lines[0];
        let lines = counted(lines.len(), "line", "lines");
        log.note(format_args!("{first}: left out as web or mobile locators: {lines}"));
    }
    for file in &outcome.driver_copies {
        log.note(format_args!("{file}: left out as a copy of a library"));
    }
}

fn list_changes(outcome: &Outcome, log: Log) {
    for change in &outcome.changes {
        let what = match change.kind {
            ChangeKind::Added => "added",
            ChangeKind::Changed => "changed",
            ChangeKind::Removed => "removed",
            ChangeKind::Released => "removed from the code, and kept for the selectors within it",
        };
        log.note(format_args!("{}: {what}: {}", change.source, change.id));
    }
}

fn counts(outcome: &Outcome) -> String {
    let added = outcome.changes.iter().filter(|one| one.kind == ChangeKind::Added).count();
    let changed = outcome.changes.iter().filter(|one| one.kind == ChangeKind::Changed).count();
    format!(
        "files={} selectors={} added={added} changed={changed} removed={} skipped={}",
        outcome.file_count,
        outcome.selector_count,
        outcome.changes.len() - added - changed,
        outcome.skipped.len()
    )
}
