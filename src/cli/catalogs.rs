//! Finds and reads the catalog, and the list of text tests that lies beside it.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::console;
use super::outputs::write_file;
use crate::files::decode::{SavedAs, TextFile};
use crate::files::{Cause, InputError, Place, display_path, limits};
use crate::privacy::QuestionList;
use crate::report::CatalogFault;
use crate::selector::catalog::{self, Catalog};
use crate::selector::dialect::Variables;

#[derive(Clone, Default, clap::Args)]
pub(crate) struct VariableArgs {
    /// Give a ${KEY} in the catalog its value, which is never printed
    #[arg(long = "var", value_name = "KEY=TEXT", value_parser = variable)]
    pairs: Vec<(String, String)>,
}

fn variable(pair: &str) -> Result<(String, String), &'static str> {
    let is_key = |key: &str| {
        !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
    };
    let (key, value) =
        pair.split_once('=').filter(|(key, _)| is_key(key)).ok_or("expected KEY=TEXT")?;
    Ok((key.to_owned(), value.to_owned()))
}

impl VariableArgs {
    pub(crate) fn values(&self) -> Variables {
        self.pairs.iter().cloned().collect()
    }
}

pub(crate) struct CatalogFile {
    /// `None` for the built-in sample.
    pub path: Option<PathBuf>,
    pub file: TextFile,
}

impl CatalogFile {
    /// The one that is named, else the one in the current folder, else the sample.
    pub(crate) fn find(named: Option<&Path>) -> anyhow::Result<Self> {
        Self::read(named.or(Some(Path::new(catalog::DEFAULT_FILE)).filter(|path| path.exists())))
    }

    pub(crate) fn read(path: Option<&Path>) -> anyhow::Result<Self> {
        let file = match path {
            Some(path) => TextFile::read(path, limits::CATALOG_BYTES).context("load catalog")?,
            None => TextFile { text: catalog::SAMPLE.into(), saved_as: SavedAs::default() },
        };
        Ok(Self { path: path.map(Path::to_owned), file })
    }

    /// As reports show it; empty for the sample.
    pub(crate) fn name(&self) -> String {
        self.path.as_deref().map(display_path).unwrap_or_default()
    }

    /// For a command that cannot go on without a valid catalog.
    pub(crate) fn validate(&self, variables: &Variables) -> anyhow::Result<Catalog> {
        catalog::validate(&self.file.text, variables).or_else(|faults| self.refuse(&faults))
    }

    /// For a command that needs only to know what may be printed.
    pub(crate) fn salvage(&self) -> anyhow::Result<Catalog> {
        catalog::salvage(&self.file.text).or_else(|faults| self.refuse(&faults))
    }

    /// Writes `source` in this file's place and encoding, but only if it is a valid catalog.
    pub(crate) fn replace(&self, source: &str, variables: &Variables) -> anyhow::Result<()> {
        let write = || {
            let path = self.path.as_deref().context("the built-in sample cannot be changed")?;
            let bytes = self.file.saved_as.encode(source);
            if let Err(limit) = limits::CATALOG_BYTES.check(bytes.len()) {
                bail!("{} would be {limit}", self.name());
            }
            if let Err(faults) = catalog::validate(source, variables) {
                show_faults(&self.name(), &faults);
                bail!("{} would be invalid, and is left as it is", self.name());
            }
            write_file(path, |out| out.write_all(&bytes))
        };
        write().context("write catalog")
    }

    pub(crate) fn questions_path(&self) -> Option<PathBuf> {
        self.path.as_ref().map(|path| path.with_extension("text-tests.json"))
    }

    pub(crate) fn questions(&self) -> anyhow::Result<Option<QuestionList>> {
        let Some(path) = self.questions_path().filter(|path| path.exists()) else {
            return Ok(None);
        };
        let damaged = |line| InputError {
            file: display_path(&path),
            place: Place { line, column: 0 },
            cause: Cause::Damaged(
                "not a list of text tests; restore it, or delete it and redact again",
            ),
        };
        let file = TextFile::read(&path, limits::CATALOG_BYTES);
        file.and_then(|file| QuestionList::parse(&file.text).map_err(damaged))
            .map(Some)
            .context("load catalog")
    }

    fn refuse<T>(&self, faults: &[CatalogFault]) -> anyhow::Result<T> {
        show_faults(&self.name(), faults);
        bail!("load catalog: {} is invalid", self.name())
    }
}

pub(crate) fn show_faults(catalog: &str, faults: &[CatalogFault]) {
    for CatalogFault { line, message, .. } in faults {
        console::error(&format!("{catalog}: line {line}: {message}"));
    }
}
