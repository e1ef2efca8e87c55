//! The files that a check can write. An output is one flag, one renderer and one line here.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::console;
use super::job::Finished;
use super::sources::from_current_folder;
use crate::files::{display_path, is_same_file, write_atomically};
use crate::report::Report;
use crate::report::render;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub(crate) struct OutputArgs {
    /// Write the JSON report
    #[arg(long, value_name = "FILE")]
    out_json: Option<PathBuf>,

    /// Write the Markdown report
    #[arg(long, value_name = "FILE")]
    out_md: Option<PathBuf>,

    /// Write the HTML report: one file, with a wireframe of each screen
    #[arg(long, value_name = "FILE")]
    out_html: Option<PathBuf>,

    /// Write JUnit XML, with a test case for each selector
    #[arg(long, value_name = "FILE")]
    out_junit: Option<PathBuf>,

    /// Write SARIF 2.1.0, for code scanning and editors
    #[arg(long, value_name = "FILE")]
    out_sarif: Option<PathBuf>,

    /// Print GitHub Actions annotations on stderr; auto does so when run there
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    annotations: When,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum When {
    Auto,
    Always,
    Never,
}

type Renderer = fn(&Finished, &mut dyn Write) -> io::Result<()>;

impl OutputArgs {
    pub(crate) fn wants_picture(&self) -> bool {
        self.out_html.is_some()
    }

    pub(crate) fn annotate(&self, report: &Report) {
        let is_wanted = match self.annotations {
            When::Auto => std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true"),
            When::Always => true,
            When::Never => false,
        };
        if is_wanted {
            console::diagnose(&render::annotations::commands(&from_current_folder(report)));
        }
    }

    fn requested(&self) -> Vec<(&Path, &'static str, Renderer)> {
        let all: [(&Option<PathBuf>, &str, Renderer); _] = [
            (&self.out_json, "JSON", |done, out| render::json::write(&done.report, out)),
            (&self.out_md, "Markdown", |done, out| render::markdown::write(&done.report, out)),
            (&self.out_html, "HTML", |done, out| {
                render::html::write(&done.report, &done.picture, out)
            }),
            (&self.out_junit, "JUnit", |done, out| {
                render::junit::write(&from_current_folder(&done.report), out)
            }),
            (&self.out_sarif, "SARIF", |done, out| {
                render::sarif::write(&from_current_folder(&done.report), out)
            }),
        ];
        all.into_iter()
            .filter_map(|(path, format, render)| Some((path.as_deref()?, format, render)))
            .collect()
    }

    /// Writes nothing if any output would replace an input or another output.
    pub(crate) fn write(&self, finished: &Finished) -> anyhow::Result<()> {
        let requested = self.requested();
        for (index, &(path, format, _)) in requested.iter().enumerate() {
            let context = || format!("write {format} report");
            protect_inputs(path, &finished.inputs).with_context(context)?;
            let is_taken = requested[..index].iter().any(|(other, ..)| is_same_file(other, path));
            ensure!(
                !is_taken,
                "{}: {} is named for another report too",
                context(),
                display_path(path)
            );
        }
        requested.into_iter().try_for_each(|(path, format, render)| {
            write_file(path, |out| render(finished, out))
                .with_context(|| format!("write {format} report"))
        })
    }
}

pub(crate) fn protect_inputs(output: &Path, inputs: &[PathBuf]) -> anyhow::Result<()> {
    let is_input = inputs.iter().any(|input| is_same_file(input, output));
    ensure!(!is_input, "{} is an input of this run; choose another file", display_path(output));
    Ok(())
}

/// An error names the file, and reads the same on every system.
pub(crate) fn write_file(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    write_atomically(path, fill)
        .map_err(|error| anyhow::anyhow!("{}: {}", display_path(path), error.kind()))
}
