//! From test code to catalog entries.
//!
//! `sources` finds the files, `syntax` lowers each to one small tree, and `project` indexes them.
//! `scan` asks `resolve` and `forms` what each chain of calls searches for, `entries` gathers the
//! answers, and `update` merges them into a catalog. `rewrite` takes repairs back into the code.
//! `app` reads the other side: the ids that the app under test declares.

pub(crate) mod app;
mod changes;
mod doubts;
mod entries;
mod exit_code;
mod forms;
mod language;
mod locator;
mod naming;
mod pairing;
mod parse;
mod platform;
mod probe;
mod project;
mod resolve;
mod rewrite;
mod scan;
mod scopes;
mod selenium;
mod selenium_version;
mod settings;
mod sources;
mod syntax;
mod update;
mod value;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

pub(crate) use forms::Wrapper;
pub(crate) use language::Language;
pub(crate) use rewrite::{Declined, Mended, Rewrite, Wanted, rewrite};
pub(crate) use settings::{Settings, webdriver_named};
pub(crate) use update::{Change, ChangeKind};

use crate::files::{Cause, InputError, Place, SourceLine, display_path};
use crate::selector::catalog::document::{Node, ParseError, Syntax};
use crate::selector::catalog::edit::Edits;
use doubts::Doubts;
use entries::{Entry, Gathered};
use locator::Reason;
use parse::{Parsed, parse};
use platform::Sign;
use project::Project;
use settings::Fault;
use sources::Sources;

pub(crate) struct Request<'a> {
    pub paths: &'a [PathBuf],
    pub catalog_path: &'a Path,
    /// The catalog's source before the import.
    pub catalog: &'a str,
    pub flags: Settings,
    pub code_page: Option<&'static Encoding>,
}

/// Apart from `edits`, nothing here holds a locator's value.
pub(crate) struct Outcome {
    /// What brings the catalog up to date.
    pub edits: Edits,
    /// The files that were read.
    pub paths: Vec<PathBuf>,
    pub changes: Vec<Change>,
    pub file_count: usize,
    pub selector_count: usize,
    pub left_out: LeftOut,
}

/// What gave no entry, and what else the user should know.
#[derive(Default)]
pub(crate) struct LeftOut {
    pub skipped: BTreeSet<Skipped>,
    /// The lines that hold web or mobile locators.
    pub foreign: BTreeSet<SourceLine>,
    /// The files that are copies of a library.
    pub libraries: Vec<String>,
    pub unreadable: Vec<InputError>,
    /// A file that names NovaWindows2, whose searches were given the dialect of NovaWindows.
    pub names_fork: Option<String>,
    /// Searches that have an entry, but may not reach their driver as it says.
    pub in_doubt: BTreeSet<(selenium::Doubt, SourceLine)>,
}

/// A search that gave no entry.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Skipped {
    pub line: SourceLine,
    pub cause: String,
    /// The cause lies in the file as a whole, and not in this call.
    pub is_file_wide: bool,
}

pub(crate) fn import(request: Request) -> Result<Outcome, InputError> {
    let mut edits = Edits::default();
    let (root, saved) = request.read_catalog()?;
    let settings = saved.with(request.flags, &mut edits);

    let mut sources = Sources::find(request.paths, request.catalog_path)?;
    let Parsed { files, libraries, unreadable } =
        parse(&sources, request.code_page, &settings.wrappers, &Edited::new());
    sources.unreadable.extend(unreadable);
    let project = Project::new(&files);
    let (entries, left_out) = find_entries(&project, &settings);
    let skipped = left_out.skipped.iter().map(|skipped| &skipped.line).collect();
    let doubts = Doubts { project: &project, sources: &sources, skipped };
    let changes = update::update(&root, &entries, &doubts, &mut edits);
    Ok(Outcome {
        edits,
        paths: sources.files.into_values().map(|(path, _)| path).collect(),
        changes,
        file_count: files.len(),
        selector_count: entries.len(),
        left_out: LeftOut { libraries, unreadable: sources.unreadable, ..left_out },
    })
}

/// What the code searches for, whatever a catalog holds.
fn find_entries<'a>(project: &'a Project<'a>, settings: &'a Settings) -> (Vec<Entry>, LeftOut) {
    let scan = scan::scan(project, settings);
    let Gathered { entries, refused, in_doubt } =
        entries::gather(project, &scan.locators, settings.dialect);
    let mut left_out = LeftOut { in_doubt, ..LeftOut::default() };
    for (node, reason) in scan.unresolved {
        let is_file_wide = matches!(reason, Reason::UnclearPlatform | Reason::Encoding);
        left_out.skipped.insert(Skipped {
            line: node.source_line(),
            cause: reason.to_string(),
            is_file_wide,
        });
    }
    for (node, cause) in refused {
        left_out.skipped.insert(Skipped { line: node.source_line(), cause, is_file_wide: false });
    }
    left_out.foreign = scan.foreign.iter().map(|node| node.source_line()).collect();
    if settings.dialect.is_none() {
        let fork = project.files.iter().find(|file| file.signs.has(Sign::NovaWindows2));
        left_out.names_fork = fork.map(|file| file.name.clone());
    }
    (entries, left_out)
}

impl Request<'_> {
    fn read_catalog(&self) -> Result<(Node, Settings), InputError> {
        parse_catalog(self.catalog).map_err(|fault| InputError {
            file: display_path(self.catalog_path),
            place: Place::of_offset(self.catalog.as_bytes(), fault.offset),
            cause: Cause::Damaged(fault.cause),
        })
    }
}

fn parse_catalog(text: &str) -> Result<(Node, Settings), Fault> {
    let root = Syntax::of(text).parse(text).map_err(|error| match error {
        ParseError::Syntax(offsets) => Fault {
            offset: offsets.first().copied().unwrap_or(0),
            cause: "not valid TOML or JSON, so not a catalog that can be updated",
        },
        ParseError::TooLarge(_) => Fault { offset: 0, cause: "over the limits of a catalog" },
    })?;
    let settings = Settings::read(&root)?;
    Ok((root, settings))
}

/// The bytes that stand in for those of some files, by name.
type Edited = BTreeMap<String, Vec<u8>>;
