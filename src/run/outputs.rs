//! Writes a run's files, and never over one of its inputs.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use same_file::Handle;

use super::dumps::STDIN;
use super::own_reports::is_own_report;
use crate::files::{FileSet, SourceLine, display_path, listing, real_path, write_atomically};
use crate::report::{Picture, Report, render};

/// The files that a check can write.
#[derive(Clone, Copy, PartialEq, strum::Display)]
pub(crate) enum Format {
    #[strum(to_string = "JSON")]
    Json,
    Markdown,
    #[strum(to_string = "HTML")]
    Html,
    JUnit,
    #[strum(to_string = "SARIF")]
    Sarif,
}

impl Format {
    fn render(self, report: &Report, picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Json => render::json::write(report, out),
            Self::Markdown => render::markdown::write(report, out),
            Self::Html => render::html::write(report, picture, out),
            Self::JUnit => render::junit::write(&for_ci(report), out),
            Self::Sarif => render::sarif::write(&for_ci(report), out),
        }
    }
}

/// Writes nothing if any output would replace an input or another output.
pub(crate) fn write_reports(
    outputs: &[(Format, &Path)],
    report: &Report,
    picture: &Picture,
    inputs: &[PathBuf],
) -> anyhow::Result<()> {
    if outputs.is_empty() {
        return Ok(());
    }
    let known_inputs = Inputs::of(inputs);
    // A run that failed may have stopped before it read all the dumps of a folder.
    let possible_inputs = Inputs::of(&if report.ok { Vec::new() } else { files_under(inputs) });
    let mut taken = FileSet::default();
    for &(format, path) in outputs {
        known_inputs.protect(path).with_context(|| format!("write {format} report"))?;
        if !report.ok && !is_own_report(path, format) {
            possible_inputs.protect(path).with_context(|| format!("write {format} report"))?;
        }
        let name = display_path(path);
        ensure!(
            !taken.contains(path),
            "write {format} report: {name} is named for another report too"
        );
        taken.insert(path);
    }
    for (format, path) in outputs {
        write_file(path, |out| format.render(report, picture, out))
            .with_context(|| format!("write {format} report"))?;
    }
    Ok(())
}

/// The files that the folders and wildcards among `arguments` stand for.
fn files_under(arguments: &[PathBuf]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for argument in arguments {
        let is_wildcard = listing::is_wildcard(argument);
        let paths = if is_wildcard { listing::matching(argument) } else { vec![argument.clone()] };
        for path in paths {
            files.extend(listing::files_in(&path).unwrap_or_else(|_| vec![path]));
        }
    }
    files
}

/// The report with its selectors' sources relative to the current folder, where CI services look
/// for them. In a catalog, a source under the catalog's folder is relative to that folder.
pub(crate) fn for_ci(report: &Report) -> Cow<'_, Report> {
    let folder = Path::new(&report.provenance.catalog.path).parent().unwrap_or(Path::new(""));
    if folder.as_os_str().is_empty() {
        return Cow::Borrowed(report);
    }
    let mut report = report.clone();
    for selector in &mut report.selectors {
        let in_app = selector.declaration.as_mut().and_then(|one| one.source.as_mut());
        for source in selector.sources.iter_mut().chain(in_app) {
            let SourceLine { file, line } = SourceLine::parse(source);
            let path = folder.join(file);
            if path.is_file() {
                *source = SourceLine { file: display_path(&path), line }.to_string();
            }
        }
    }
    Cow::Owned(report)
}

/// The files that a run reads, which none of its outputs may replace.
pub(super) struct Inputs {
    files: FileSet,
    /// If a dump comes from there: `- < a.xml` reads a file without naming it.
    stdin: Option<Handle>,
}

impl Inputs {
    pub(super) fn of(paths: &[PathBuf]) -> Self {
        let reads_stdin = paths.iter().any(|path| path == Path::new(STDIN));
        let stdin = if reads_stdin { Handle::stdin().ok() } else { None };
        Self { files: FileSet::of(paths), stdin }
    }

    pub(super) fn contains(&self, path: &Path) -> bool {
        if let Some(stdin) = &self.stdin {
            let real = real_path(path);
            if real.is_file() && Handle::from_path(real).is_ok_and(|file| file == *stdin) {
                return true;
            }
        }
        self.files.contains(path)
    }

    pub(super) fn protect(&self, output: &Path) -> anyhow::Result<()> {
        let name = display_path(output);
        ensure!(!self.contains(output), "{name} is an input of this run; choose another file");
        Ok(())
    }
}

/// For a run with one output.
pub(super) fn protect_inputs(output: &Path, inputs: &[PathBuf]) -> anyhow::Result<()> {
    Inputs::of(inputs).protect(output)
}

/// An error names the file, and reads the same on every system.
pub(super) fn write_file(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    write_atomically(path, fill)
        .map_err(|error| anyhow!("{}: {}", display_path(path), error.kind()))
}
