//! Opens and saves a catalog, and the list of text tests that lies beside it.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::outputs::write_file;
use super::settings::{Log, Settings};
use crate::files::decode::{SavedAs, TextFile};
use crate::files::{Cause, InputError, Lock, Place, display_path, limits, real_path};
use crate::privacy::QuestionList;
use crate::report::CatalogFault;
use crate::selector::catalog::document::Syntax;
use crate::selector::catalog::edit::empty_catalog;
use crate::selector::catalog::{self, Catalog};
use crate::selector::dialect::Variables;

pub(super) struct CatalogFile {
    /// `None` for the built-in sample.
    pub path: Option<PathBuf>,
    pub source: String,
    /// The file is missing or blank, and `source` is an empty catalog.
    pub is_new: bool,
    saved_as: SavedAs,
    log: Log,
}

impl CatalogFile {
    /// The one that is named, else the one in the current folder, else the sample.
    pub(super) fn find(settings: &Settings) -> anyhow::Result<Self> {
        match Self::path_in_use(settings) {
            Some(path) => Self::read(path, settings.log),
            None => Ok(Self::sample(settings.log)),
        }
    }

    fn path_in_use(settings: &Settings) -> Option<&Path> {
        let default = Path::new(catalog::DEFAULT_FILE);
        match &settings.catalog {
            Some(path) => Some(path),
            None if default.exists() => Some(default),
            None => None,
        }
    }

    /// Locks the catalog that [`Self::find`] reads, if there is one. Take it before reading.
    pub(super) fn lock_in_use(settings: &Settings) -> anyhow::Result<Option<Lock>> {
        match Self::path_in_use(settings) {
            Some(path) if path.exists() => Lock::take(path).map(Some).context("write catalog"),
            _ => Ok(None),
        }
    }

    pub(super) fn sample(log: Log) -> Self {
        let source = catalog::SAMPLE.to_owned();
        Self { path: None, source, is_new: false, saved_as: SavedAs::default(), log }
    }

    pub(super) fn read(path: &Path, log: Log) -> anyhow::Result<Self> {
        let file = TextFile::read(path, limits::CATALOG_BYTES).context("load catalog")?;
        let path = Some(path.to_owned());
        Ok(Self { path, source: file.text, is_new: false, saved_as: file.saved_as, log })
    }

    /// For a command that adds to a catalog, and starts one if there is none.
    pub(super) fn read_or_start(path: &Path, log: Log) -> anyhow::Result<Self> {
        let mut saved_as = SavedAs::default();
        // `new/../a.toml` cannot be opened while there is no `new`, and yet saving replaces a.toml.
        let real = real_path(path);
        if real.is_file() {
            let file = Self::read(if path.is_file() { path } else { &real }, log)?;
            if !file.source.trim().is_empty() {
                return Ok(file);
            }
            saved_as = file.saved_as;
        }
        let is_json = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
        let source = empty_catalog(if is_json { Syntax::Json } else { Syntax::Toml }).to_owned();
        Ok(Self { path: Some(path.to_owned()), source, is_new: true, saved_as, log })
    }

    /// As reports show it; empty for the sample.
    pub(super) fn name(&self) -> String {
        self.path.as_deref().map(display_path).unwrap_or_default()
    }

    /// The catalog and its list of text tests, which no output may replace.
    pub(super) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.path.clone().into_iter().chain([self.questions_path()])
    }

    /// For a command that cannot go on without a valid catalog.
    pub(super) fn validate(&self, variables: &Variables) -> anyhow::Result<Catalog> {
        catalog::validate(&self.source, variables).or_else(|faults| self.refuse(&faults))
    }

    /// For a command that needs only to know what may be printed. It takes no `--var`.
    pub(super) fn read_unchecked(&self) -> anyhow::Result<Catalog> {
        catalog::read_unchecked(&self.source).or_else(|faults| self.refuse(&faults))
    }

    fn refuse(&self, faults: &[CatalogFault]) -> anyhow::Result<Catalog> {
        for fault in faults {
            self.log.error(format_args!("{}: {fault}", self.name()));
        }
        bail!("load catalog: {} is invalid", self.name())
    }

    /// Writes `edited` in this file's place and encoding, but only if it is a valid catalog.
    pub(super) fn save(&self, edited: &str, variables: &Variables) -> anyhow::Result<()> {
        let path = self.path.as_deref().context("the built-in sample cannot be changed")?;
        let bytes = self.saved_as.encode(edited);
        if let Err(limit) = limits::CATALOG_BYTES.check(bytes.len()) {
            bail!("write catalog: {} would be {limit}", self.name());
        }
        self.ensure_valid(edited, variables)?;
        write_file(path, |out| out.write_all(&bytes)).context("write catalog")
    }

    pub(super) fn ensure_valid(&self, edited: &str, variables: &Variables) -> anyhow::Result<()> {
        let variables = self.with_stand_ins(variables);
        let Err(faults) = catalog::validate(edited, &variables) else { return Ok(()) };
        // The file stays as it is, so only a fault that it has already gets a line number.
        let old_faults = catalog::validate(&self.source, &variables).err().unwrap_or_default();
        for fault in faults {
            match old_faults.iter().find(|old| old.message == fault.message) {
                Some(old) => self.log.error(format_args!("{}: {old}", self.name())),
                None => self.log.error(format_args!("{}: {}", self.name(), fault.message)),
            }
        }
        bail!("{} is not a valid catalog, and was left as it is", self.name())
    }

    /// Gives a value to each variable that will get its own from the `--var` of a later run.
    fn with_stand_ins(&self, overrides: &Variables) -> Variables {
        let mut variables = match Syntax::of(&self.source).parse(&self.source) {
            Ok(document) => catalog::variables_in(&document, overrides),
            Err(_) => overrides.clone(),
        };
        for after_opening in self.source.split("${").skip(1) {
            if let Some((name, _)) = after_opening.split_once('}') {
                variables.entry(name.to_owned()).or_insert_with(|| "1".to_owned());
            }
        }
        variables
    }

    /// The baseline that `[project]` names.
    pub(super) fn baseline(&self, catalog: &Catalog) -> Option<PathBuf> {
        let folder = self.path.as_deref()?.parent()?;
        // A catalog that was written on Windows is read on every system.
        Some(folder.join(catalog.project.baseline.as_ref()?.replace('\\', "/")))
    }

    /// The sample's lies in the current folder.
    fn questions_path(&self) -> PathBuf {
        let path = self.path.as_deref().unwrap_or(Path::new(catalog::DEFAULT_FILE));
        path.with_extension("text-tests.json")
    }

    /// Take it before [`Self::questions`], and hold it until after [`Self::save_questions`].
    pub(super) fn lock_questions(&self) -> anyhow::Result<Lock> {
        Lock::take(&self.questions_path()).context("write list of text tests")
    }

    pub(super) fn questions(&self) -> anyhow::Result<Option<QuestionList>> {
        let path = self.questions_path();
        if path.exists() {
            read_questions(&path).map(Some).context("load catalog")
        } else {
            Ok(None)
        }
    }

    pub(super) fn save_questions(&self, questions: &QuestionList) -> anyhow::Result<()> {
        let path = self.questions_path();
        let contents = questions.file_contents()?;
        write_file(&path, |out| out.write_all(contents.as_bytes()))
            .context("write list of text tests")?;
        let name = display_path(&path);
        self.log.note(format_args!(
            "{name} lists the catalog's text tests; commit it beside the catalog"
        ));
        Ok(())
    }
}

fn read_questions(path: &Path) -> Result<QuestionList, InputError> {
    let file = TextFile::read(path, limits::CATALOG_BYTES)?;
    QuestionList::parse(&file.text).map_err(|line| InputError {
        file: display_path(path),
        place: Place { line, column: 0 },
        cause: Cause::Damaged(
            "not a list of text tests; restore it, or delete it and redact again",
        ),
    })
}
