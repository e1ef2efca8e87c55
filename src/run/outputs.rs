//! Writes a run's files, and never over one of its inputs.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use crate::files::{SourceLine, display_path, is_same_file, write_atomically};
use crate::report::{Picture, Report, render};

/// The files that a check can write.
#[derive(Clone, Copy, strum::Display)]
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
    for (index, (format, path)) in outputs.iter().enumerate() {
        protect_inputs(path, inputs).with_context(|| format!("write {format} report"))?;
        let is_taken = outputs[..index].iter().any(|(_, other)| is_same_file(other, path));
        let name = display_path(path);
        ensure!(!is_taken, "write {format} report: {name} is named for another report too");
    }
    for (format, path) in outputs {
        write_file(path, |out| format.render(report, picture, out))
            .with_context(|| format!("write {format} report"))?;
    }
    Ok(())
}

/// The report with its selectors' sources relative to the current folder, where CI services look
/// for them. In a catalog, a source under the catalog's folder is relative to that folder.
pub(crate) fn for_ci(report: &Report) -> Cow<'_, Report> {
    let folder = Path::new(&report.provenance.catalog.path).parent().unwrap_or(Path::new(""));
    if folder.as_os_str().is_empty() {
        return Cow::Borrowed(report);
    }
    let mut report = report.clone();
    for source in report.selectors.iter_mut().flat_map(|selector| &mut selector.sources) {
        let SourceLine { file, line } = SourceLine::parse(source);
        let path = folder.join(file);
        if path.is_file() {
            *source = SourceLine { file: display_path(&path), line }.to_string();
        }
    }
    Cow::Owned(report)
}

pub(super) fn protect_inputs(output: &Path, inputs: &[PathBuf]) -> anyhow::Result<()> {
    let is_input = inputs.iter().any(|input| is_same_file(input, output));
    ensure!(!is_input, "{} is an input of this run; choose another file", display_path(output));
    Ok(())
}

/// An error names the file, and reads the same on every system.
pub(super) fn write_file(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    write_atomically(path, fill)
        .map_err(|error| anyhow!("{}: {}", display_path(path), error.kind()))
}
