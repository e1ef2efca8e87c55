//! Finds the dumps that arguments name, and reads them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use foldhash::HashSet;
use indicatif::ProgressBar;
use rayon::prelude::*;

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

pub(super) struct Dumps {
    pub found: Vec<Dump>,
    /// About files that were skipped, then about each dump.
    pub warnings: Vec<Warning>,
}

struct Candidate {
    path: PathBuf,
    /// It was not found through a folder or a wildcard, so it must be a dump.
    is_named: bool,
}

impl Dump {
    pub(super) fn screen(&self) -> Screen<'_> {
        Screen { dump: &self.name, tree: &self.tree }
    }
}

pub(super) fn screens(dumps: &[Dump]) -> Vec<Screen<'_>> {
    dumps.iter().map(Dump::screen).collect()
}

/// Reads one file, or stdin for `-`, and logs its warnings.
pub(super) fn read_one(path: &Path, settings: &Settings) -> anyhow::Result<Dump> {
    let named = Candidate { path: path.to_owned(), is_named: true };
    let dumps = read_candidates(&[named], settings).context("load dump")?;
    log_warnings(dumps, settings).pop().context("load dump")
}

/// Reads files, folders and wildcards, and logs their warnings.
pub(super) fn read_all(arguments: &[PathBuf], settings: &Settings) -> anyhow::Result<Vec<Dump>> {
    Ok(log_warnings(read_for_report(arguments, settings)?, settings))
}

/// As [`read_all`], but leaves the warnings to a report.
pub(super) fn read_for_report(arguments: &[PathBuf], settings: &Settings) -> anyhow::Result<Dumps> {
    let candidates = expand(arguments).context("load dump")?;
    let dumps = read_candidates(&candidates, settings).context("load dump")?;
    if dumps.found.is_empty() {
        log_warnings(dumps, settings);
        bail!("load dump: no dump in {}", joined(arguments));
    }
    Ok(dumps)
}

pub(super) fn joined(arguments: &[PathBuf]) -> String {
    arguments.iter().map(|path| display_path(path)).collect::<Vec<_>>().join(", ")
}

fn log_warnings(dumps: Dumps, settings: &Settings) -> Vec<Dump> {
    for warning in dumps.warnings {
        settings.log.warning(warning);
    }
    dumps.found
}

fn expand(arguments: &[PathBuf]) -> anyhow::Result<Vec<Candidate>> {
    let mut candidates = Vec::new();
    for argument in arguments {
        let is_wildcard = listing::is_wildcard(argument);
        let paths = if is_wildcard { listing::matching(argument) } else { vec![argument.clone()] };
        if paths.is_empty() {
            bail!("{}: no file matches", display_path(argument));
        }
        for path in paths {
            if path.is_dir() {
                let files =
                    listing::files_in(&path).map_err(|e| InputError::whole_file(&path, e))?;
                candidates
                    .extend(files.into_iter().map(|path| Candidate { path, is_named: false }));
            } else {
                candidates.push(Candidate { path, is_named: !is_wildcard });
            }
        }
    }
    let mut seen = HashSet::default();
    candidates.retain(|one| seen.insert(fs::canonicalize(&one.path).unwrap_or(one.path.clone())));
    Ok(candidates)
}

fn read_candidates(candidates: &[Candidate], settings: &Settings) -> Result<Dumps, InputError> {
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
    for (Candidate { path, is_named }, result) in candidates.iter().zip(results) {
        let name = display_path(path);
        match result {
            Ok(capture) => {
                for Warning { code, message } in capture.warnings {
                    warnings.push(Warning::new(code, format!("{name}: {message}")));
                }
                found.push(Dump { path: path.clone(), name, tree: capture.tree });
            }
            Err(error) if !is_named && matches!(error.cause, Cause::NotADump(_)) => {
                skipped.push(Warning::new(Code::SkippedFile, error.to_string()));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(Dumps { found, warnings: [skipped, warnings].concat() })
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
