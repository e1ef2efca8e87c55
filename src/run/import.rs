//! `import`: test code to a catalog.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use encoding_rs::Encoding;

use super::catalog_file::CatalogFile;
use super::settings::Log;
use crate::files::{Lock, SourceLine, display_path, real_path};
use crate::report::render::words::counted;
use crate::selector::dialect::Variables;
use crate::source::{self, ChangeKind, Language, LeftOut, Outcome, Skipped};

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
    /// Nothing is known to have changed, but some of the code could not be read or resolved.
    Unconfirmed,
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
    list_what_was_left_out(&outcome.left_out, log);
    let updated = outcome.edits.clone().apply(&file.source)?;

    let in_doubt = count(&outcome, ChangeKind::InDoubt);
    let state = if request.only_check && outcome.changes.len() > in_doubt {
        State::OutOfDate
    } else if !request.only_check && updated != file.source {
        State::Written
    } else if in_doubt > 0 || !outcome.left_out.unreadable.is_empty() {
        State::Unconfirmed
    } else {
        State::UpToDate
    };
    if state != State::OutOfDate {
        ensure_any_locator(outcome.selector_count + in_doubt, &outcome)?;
    }
    match state {
        State::Written => file.save(&updated, &Variables::new())?,
        State::UpToDate | State::Unconfirmed => file.ensure_valid(&updated, &Variables::new())?,
        State::OutOfDate => {}
    }
    if !file.is_new {
        list_changes(&outcome, log);
    }
    Ok(Imported { catalog: file.name(), state, counts: counts(&outcome) })
}

pub(super) fn ensure_any_locator(count: usize, outcome: &Outcome) -> anyhow::Result<()> {
    ensure!(
        count > 0,
        "no locator found in {} source files; if yours go through a library of your own, name its functions as `wrappers` under [import], or with `import --wrapper`",
        outcome.file_count
    );
    Ok(())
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

pub(super) fn list_what_was_left_out(left_out: &LeftOut, log: Log) {
    let mut unreadable = Grouped::default();
    for error in &left_out.unreadable {
        unreadable.add(error.cause.to_string(), format!("file not read: {error}"));
    }
    let skipped: Vec<_> = left_out.skipped.iter().collect();
    let mut file_wide = Grouped::default();
    for calls in skipped.chunk_by(|a, b| a.line.file == b.line.file) {
        let mut by_cause: BTreeMap<&str, Vec<&SourceLine>> = BTreeMap::new();
        for Skipped { line, cause, is_file_wide } in calls {
            if *is_file_wide {
                by_cause.entry(cause).or_default().push(line);
            } else {
                log.warning(format_args!("{line}: skipped: {cause}"));
            }
        }
        for (cause, lines) in by_cause {
            let count = counted(lines.len(), "line", "lines");
            file_wide.add(cause.to_owned(), format!("{}: skipped: {cause}: {count}", lines[0]));
        }
    }
    for line in unreadable.lines().chain(file_wide.lines()) {
        log.warning(line);
    }
    warn_of_other_rules(left_out, log);

    let mut notes = Grouped::default();
    let foreign: Vec<_> = left_out.foreign.iter().collect();
    for lines in foreign.chunk_by(|a, b| a.file == b.file) {
        let cause = "left out as web or mobile locators";
        let count = counted(lines.len(), "line", "lines");
        notes.add(cause.to_owned(), format!("{}: {cause}: {count}", lines[0]));
    }
    for file in &left_out.libraries {
        let cause = "left out as a copy of a library";
        notes.add(cause.to_owned(), format!("{file}: {cause}"));
    }
    for line in notes.lines() {
        log.note(line);
    }
}

/// Where the driver may not answer as the entries say.
pub(super) fn warn_of_other_rules(left_out: &LeftOut, log: Log) {
    if let Some(file) = &left_out.names_fork {
        log.warning(format_args!(
            "{file}: NovaWindows2 has rules of its own, and is checked as NovaWindows; `dialect` under [import] chooses, and ends this warning"
        ));
    }
    let in_doubt: Vec<_> = left_out.in_doubt.iter().collect();
    for lines in in_doubt.chunk_by(|a, b| a.0 == b.0) {
        let (doubt, first) = lines[0];
        log.warning(format_args!("{first}: {doubt}: {}", counted(lines.len(), "line", "lines")));
    }
}

/// A message for each file, by its cause.
#[derive(Default)]
struct Grouped(BTreeMap<String, Vec<String>>);

impl Grouped {
    /// More files than this, left out for one cause, give one line.
    const MOST_FILES: usize = 5;

    fn add(&mut self, cause: String, message: String) {
        self.0.entry(cause).or_default().push(message);
    }

    fn lines(self) -> impl Iterator<Item = String> {
        self.0.into_values().flat_map(|messages| match messages.len() {
            0..=Self::MOST_FILES => messages,
            count => vec![format!("{}; likewise {} more files", messages[0], count - 1)],
        })
    }
}

fn list_changes(outcome: &Outcome, log: Log) {
    for change in &outcome.changes {
        let what = match change.kind {
            ChangeKind::Added => "added",
            ChangeKind::Changed => "changed",
            ChangeKind::Removed => "removed",
            ChangeKind::Released => "removed from the code, and kept for the selectors within it",
            ChangeKind::InDoubt => "not found, and kept since some code could not be resolved",
        };
        log.note(format_args!("{}: {what}: {}", change.source, change.id));
    }
}

fn count(outcome: &Outcome, kind: ChangeKind) -> usize {
    outcome.changes.iter().filter(|change| change.kind == kind).count()
}

fn counts(outcome: &Outcome) -> String {
    format!(
        "files={} selectors={} added={} changed={} removed={} skipped={}",
        outcome.file_count,
        outcome.selector_count,
        count(outcome, ChangeKind::Added),
        count(outcome, ChangeKind::Changed),
        count(outcome, ChangeKind::Removed) + count(outcome, ChangeKind::Released),
        outcome.left_out.skipped.len()
    )
}
