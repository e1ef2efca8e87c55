//! `--tests`: the selectors that `import` would write, read afresh on each run.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use encoding_rs::Encoding;

use super::import::{ensure_any_locator, list_what_was_left_out, warn_of_other_rules};
use super::settings::Log;
use crate::report::render::words::counted;
use crate::selector::catalog::edit::Edits;
use crate::source::{self, Outcome, Rewrite, Wanted};

/// The code that was named, and the catalog whose `[import]` table says how to read it.
pub(super) struct Code {
    pub paths: Vec<PathBuf>,
    pub code_page: Option<&'static Encoding>,
    pub catalog_path: PathBuf,
    pub catalog: String,
}

pub(super) struct TestCode {
    code: Code,
    outcome: Outcome,
}

impl Code {
    fn request(&self) -> source::Request<'_> {
        source::Request {
            paths: &self.paths,
            catalog_path: &self.catalog_path,
            catalog: &self.catalog,
            flags: source::Settings::default(),
            code_page: self.code_page,
        }
    }
}

impl TestCode {
    /// A file that cannot be read is an error, since its selectors would leave the gate unseen.
    pub(super) fn read(code: Code, log: Log) -> anyhow::Result<Self> {
        let outcome = source::import(code.request()).context("load test code")?;
        let unreadable = &outcome.left_out.unreadable;
        for error in unreadable {
            log.error(error);
        }
        ensure!(
            unreadable.is_empty(),
            "load test code: {} could not be read; to leave a file out, list it in an .ignore file",
            counted(unreadable.len(), "file", "files")
        );
        if outcome.selector_count == 0 {
            list_what_was_left_out(&outcome.left_out, log);
        }
        ensure_any_locator(outcome.selector_count, &outcome).context("load test code")?;
        Ok(Self { code, outcome })
    }

    /// What it adds to the catalog.
    pub(super) fn edits(&self) -> &Edits {
        &self.outcome.edits
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.outcome.paths.iter().map(PathBuf::as_path)
    }

    pub(super) fn list_what_was_left_out(&self, log: Log) {
        list_what_was_left_out(&self.outcome.left_out, log);
    }

    /// In short, for a command that runs on every change.
    pub(super) fn count_what_was_left_out(&self, log: Log) {
        warn_of_other_rules(&self.outcome.left_out, log);
        let skipped = &self.outcome.left_out.skipped;
        let Some(first) = skipped.first() else { return };
        log.note(format_args!(
            "not checked: {} that the test code does not determine, from {} on; `accept` lists each, with its cause",
            counted(skipped.len(), "search", "searches"),
            first.line
        ));
    }

    pub(super) fn rewrite(&self, wanted: &[Wanted]) -> anyhow::Result<Rewrite> {
        source::rewrite(self.code.request(), wanted).context("load test code")
    }
}
