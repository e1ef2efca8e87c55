//! Opens and saves a catalog, and the list of text tests that lies beside it.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::app_source::AppSource;
use super::outputs::write_file;
use super::settings::{Log, Settings};
use super::test_code::{Code, TestCode};
use crate::files::decode::{SavedAs, TextFile};
use crate::files::{Cause, InputError, Lock, Place, display_path, limits, real_path};
use crate::privacy::{QuestionList, Reveal};
use crate::report::CatalogFault;
use crate::selector::catalog::document::Syntax;
use crate::selector::catalog::edit::empty_catalog;
use crate::selector::catalog::{self, Catalog, Project, Source};
use crate::selector::dialect::Variables;
use crate::source::app::App;

pub(super) struct CatalogFile {
    /// `None` for the built-in sample, and for test code without a catalog.
    pub path: Option<PathBuf>,
    pub source: String,
    /// The file is missing or blank, and `source` is an empty catalog.
    pub is_new: bool,
    pub tests: Option<TestCode>,
    app: Option<AppSource>,
    project: Project,
    saved_as: SavedAs,
    log: Log,
}

impl CatalogFile {
    /// The one that is named, else the one in the current folder.
    pub(super) fn find(settings: &Settings) -> anyhow::Result<Self> {
        Self::open(Self::path_in_use(settings), settings)
    }

    /// With the test code that it or `--tests` names. Without a path and without tests, the sample.
    pub(super) fn open(path: Option<&Path>, settings: &Settings) -> anyhow::Result<Self> {
        let file = match path {
            Some(path) => Self::read(path, settings.log)?,
            None if settings.tests.is_empty() => Self::new(None, catalog::SAMPLE, settings.log),
            None => Self::new(None, empty_catalog(Syntax::Toml), settings.log),
        };
        file.with_sources(settings)
    }

    /// With the test code and the app that the flags name, or else `[project]`.
    pub(super) fn with_sources(mut self, settings: &Settings) -> anyhow::Result<Self> {
        let paths = self.flag_or_project(&settings.tests, &self.project.tests);
        let app_paths = self.flag_or_project(&settings.app, &self.project.app);
        if !app_paths.is_empty() {
            self.app = Some(AppSource {
                paths: app_paths,
                test_paths: paths.clone(),
                catalog_path: self.path_or_default().to_owned(),
                code_page: settings.encoding,
                toolkit_ids: self.project.toolkit_ids.clone(),
            });
        }
        // Validation says what is wrong with a catalog that does not parse.
        if paths.is_empty() || Source::without_code(&self.source).parse().is_err() {
            return Ok(self);
        }
        let code = Code {
            paths,
            code_page: settings.encoding,
            catalog_path: self.path_or_default().to_owned(),
            catalog: self.source.clone(),
        };
        self.tests = Some(TestCode::read(code, self.log)?);
        Ok(self)
    }

    fn flag_or_project(&self, flag: &[PathBuf], in_project: &[String]) -> Vec<PathBuf> {
        if flag.is_empty() {
            return in_project.iter().map(|path| self.beside(path)).collect();
        }
        flag.to_vec()
    }

    pub(super) fn has_app(&self) -> bool {
        self.app.is_some()
    }

    pub(super) fn read_app(&self) -> anyhow::Result<Option<App>> {
        self.app.as_ref().map(AppSource::read).transpose()
    }

    /// The app, if a gate needs it: the level `catalog` lets through the ids that it declares.
    pub(super) fn app_for_gate(
        &self,
        catalog: &Catalog,
        settings: &Settings,
    ) -> anyhow::Result<Option<App>> {
        if settings.reveal.max(catalog.reveal) == Reveal::Catalog {
            self.read_app()
        } else {
            Ok(None)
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

    fn new(path: Option<&Path>, source: impl Into<String>, log: Log) -> Self {
        let source = source.into();
        Self {
            path: path.map(Path::to_owned),
            project: catalog::project_in(&source),
            source,
            is_new: false,
            tests: None,
            app: None,
            saved_as: SavedAs::default(),
            log,
        }
    }

    fn read(path: &Path, log: Log) -> anyhow::Result<Self> {
        let file = TextFile::read(path, limits::CATALOG_BYTES).context("load catalog")?;
        Ok(Self { saved_as: file.saved_as, ..Self::new(Some(path), file.text, log) })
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
        let source = empty_catalog(if is_json { Syntax::Json } else { Syntax::Toml });
        Ok(Self { is_new: true, saved_as, ..Self::new(Some(path), source, log) })
    }

    pub(super) fn is_sample(&self) -> bool {
        self.path.is_none() && self.tests.is_none()
    }

    pub(super) fn with_code(&self) -> Source<'_> {
        Source { text: &self.source, from_code: self.tests.as_ref().map(TestCode::edits) }
    }

    /// As reports show it; empty if there is no file.
    pub(super) fn name(&self) -> String {
        self.path.as_deref().map(display_path).unwrap_or_default()
    }

    /// The catalog, its list of text tests and the test code, which no output may replace.
    pub(super) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let code = self.tests.iter().flat_map(TestCode::files);
        self.path
            .as_deref()
            .into_iter()
            .chain(code)
            .map(Path::to_owned)
            .chain([self.questions_path()])
    }

    /// For a command that cannot go on without a valid catalog.
    pub(super) fn validate(&self, variables: &Variables) -> anyhow::Result<Catalog> {
        catalog::validate(self.with_code(), variables).or_else(|faults| self.refuse(&faults))
    }

    /// For a command that needs only to know what may be printed. It takes no `--var`.
    pub(super) fn read_unchecked(&self) -> anyhow::Result<Catalog> {
        catalog::read_unchecked(self.with_code()).or_else(|faults| self.refuse(&faults))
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
        let edited = Source { text: edited, ..self.with_code() };
        let Err(faults) = catalog::validate(edited, &variables) else { return Ok(()) };
        // The file stays as it is, so only a fault that it has already gets a line number.
        let old_faults = catalog::validate(self.with_code(), &variables).err().unwrap_or_default();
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
    pub(super) fn baseline(&self) -> Option<PathBuf> {
        self.project.baseline.as_deref().map(|path| self.beside(path))
    }

    /// A path that the catalog holds. One that was written on Windows is read on every system.
    fn beside(&self, path: &str) -> PathBuf {
        let folder = self.path_or_default().parent().unwrap_or(Path::new(""));
        folder.join(path.replace('\\', "/"))
    }

    /// Without a file, what would lie beside it lies in the current folder.
    fn path_or_default(&self) -> &Path {
        self.path.as_deref().unwrap_or(Path::new(catalog::DEFAULT_FILE))
    }

    fn questions_path(&self) -> PathBuf {
        self.path_or_default().with_extension("text-tests.json")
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
