//! Finds the dumps that arguments name, and reads them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::dump_arguments::{Candidate, Expansion, expand};
use super::settings::Settings;
use crate::check::Screen;
use crate::dump::read::{self, Capture};
use crate::dump::tree::Tree;
use crate::files::{Cause, InputError, display_path, limits, listing};
use crate::report::{Code, Warning};

pub(super) const STDIN: &str = "-";

pub(super) struct Dump {
    pub path: PathBuf,
    /// The path as outputs show it.
    pub name: String,
    pub tree: Tree,
}

#[derive(Default)]
pub(super) struct Dumps {
    pub found: Vec<Dump>,
    /// About files that were skipped, then about each dump.
    pub warnings: Vec<Warning>,
}

impl Dumps {
    pub(super) fn has_failed_capture(&self) -> bool {
        self.warnings.iter().any(|warning| warning.code == Code::FailedCapture)
    }
}

impl Dump {
    pub(super) fn screen(&self) -> Screen<'_> {
        Screen { dump: &self.name, tree: &self.tree }
    }
}

pub(super) fn screens(dumps: &[Dump]) -> Vec<Screen<'_>> {
    dumps.iter().map(Dump::screen).collect()
}

/// What a run does about a capture that failed: one that is empty, damaged or an error reply.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OnFailedCapture {
    Stop,
    /// It goes on, since a baseline folder can tell which screens that leaves unseen.
    Warn,
}

/// Reads one file, or stdin for `-`, and logs its warnings.
pub(super) fn read_one(path: &Path, settings: &Settings) -> anyhow::Result<Dump> {
    let named = Candidate { path: path.to_owned(), is_named: true };
    let dumps = read_candidates(&[named], OnFailedCapture::Stop, settings).context("load dump")?;
    log_warnings(dumps, settings).pop().context("load dump")
}

/// Reads files, folders and wildcards, and logs their warnings.
pub(super) fn read_all(arguments: &[PathBuf], settings: &Settings) -> anyhow::Result<Vec<Dump>> {
    Ok(log_warnings(read_for_report(arguments, OnFailedCapture::Stop, settings)?, settings))
}

/// As [`read_all`], but leaves the warnings to a report.
pub(super) fn read_for_report(
    arguments: &[PathBuf],
    on_failure: OnFailedCapture,
    settings: &Settings,
) -> anyhow::Result<Dumps> {
    let Expansion { candidates, warnings } = expand(arguments).context("load dump")?;
    let mut dumps = read_candidates(&candidates, on_failure, settings).context("load dump")?;
    dumps.warnings = [warnings, dumps.warnings].concat();
    if dumps.found.is_empty() && !dumps.has_failed_capture() {
        log_warnings(dumps, settings);
        bail!("load dump: no dump in {}", joined(arguments));
    }
    Ok(dumps)
}

pub(super) fn joined(arguments: &[PathBuf]) -> String {
    arguments.iter().map(|path| display_path(path)).collect::<Vec<_>>().join(", ")
}

pub(super) fn log_warnings(dumps: Dumps, settings: &Settings) -> Vec<Dump> {
    for warning in dumps.warnings {
        settings.log.warning(warning);
    }
    dumps.found
}

fn read_candidates(
    candidates: &[Candidate],
    on_failure: OnFailedCapture,
    settings: &Settings,
) -> Result<Dumps, InputError> {
    let sizes = candidates.iter().filter_map(|one| fs::metadata(&one.path).ok());
    let progress = (settings.log.progress)(sizes.map(|metadata| metadata.len()).sum());
    let results: Vec<_> = match candidates {
        // Starting threads takes longer than reading one small dump.
        [only] => vec![read_file(&only.path, settings, &progress)],
        _ => candidates.par_iter().map(|one| read_file(&one.path, settings, &progress)).collect(),
    };
    progress.finish_and_clear();

    let mut found = Vec::new();
    let mut skipped = Vec::new();
    let mut warnings = Vec::new();
    for (candidate, result) in candidates.iter().zip(results) {
        let Candidate { path, is_named } = candidate;
        let name = display_path(path);
        match result {
            Ok(capture) => {
                for Warning { code, message } in capture.warnings {
                    warnings.push(Warning::new(code, format!("{name}: {message}")));
                }
                found.push(Dump { path: path.clone(), name, tree: capture.tree });
            }
            Err(error) => match skip_code(error.cause, candidate, on_failure) {
                // Such as `.gitkeep`.
                Some(_) if !is_named && listing::is_hidden(path) => {}
                Some(code) => skipped.push(Warning::new(code, error.to_string())),
                None => return Err(error),
            },
        }
    }
    Ok(Dumps { found, warnings: [skipped, warnings].concat() })
}

/// The warning under which a file that is no dump is passed over. `None` if it stops the run.
fn skip_code(cause: Cause, candidate: &Candidate, on_failure: OnFailedCapture) -> Option<Code> {
    let extension = candidate.path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_failed_capture = match cause {
        Cause::NoCapture(_) | Cause::Damaged(_) | Cause::NoRoot => true,
        Cause::NoFormat(_) => extension == "xml" || extension == "json",
        _ => false,
    };
    let is_no_dump = matches!(cause, Cause::NoCapture(_) | Cause::NoFormat(_) | Cause::NotADump(_));
    if is_failed_capture && on_failure == OnFailedCapture::Warn {
        Some(Code::FailedCapture)
    } else if is_no_dump && !candidate.is_named {
        Some(Code::SkippedFile)
    } else {
        None
    }
}

fn read_file(path: &Path, settings: &Settings, bar: &ProgressBar) -> Result<Capture, InputError> {
    if path == Path::new(STDIN) {
        return read::read(STDIN, &mut io::stdin().lock(), settings.encoding);
    }
    let name = display_path(path);
    let mut file = File::open(path).map_err(|error| InputError::whole_file(path, error))?;
    let metadata = file.metadata().map_err(|error| InputError::whole_file(path, error))?;
    let size = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
    limits::DUMP_BYTES.check(size).map_err(|limit| InputError::whole_file(path, limit))?;
    if metadata.is_file() {
        read::read_seekable(&name, &mut bar.wrap_read(file), settings.encoding)
    } else {
        read::read(&name, &mut file, settings.encoding)
    }
}
