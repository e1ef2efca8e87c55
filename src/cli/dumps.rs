//! Finds the dumps that arguments name, and reads them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use encoding_rs::Encoding;
use rayon::prelude::*;
use wildmatch::WildMatch;

use super::catalogs::CatalogFile;
use super::console;
use super::progress::{Progress, Watched};
use crate::check::Screen;
use crate::dump::read::{self, Capture};
use crate::dump::tree::Tree;
use crate::files::{Cause, InputError, decode, display_path, limits};
use crate::privacy::{Gate, Reveal};
use crate::report::{Code, Warning};

pub(super) const STDIN: &str = "-";

/// The flags of every command that reads a dump.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Inputs")]
pub(crate) struct ReadArgs {
    /// The selector catalog [default: uia-selectors.toml if it exists, else the built-in sample]
    #[arg(long, value_name = "FILE")]
    pub catalog: Option<PathBuf>,

    /// Which ids and class names may be printed
    #[arg(long, value_enum, default_value_t, value_name = "LEVEL")]
    pub reveal: Reveal,

    /// The code page of a dump that does not mark its own, such as gbk, cp949 or windows-1252
    #[arg(long, value_name = "LABEL", value_parser = encoding_named)]
    pub encoding: Option<&'static Encoding>,
}

pub(crate) fn encoding_named(label: &str) -> Result<&'static Encoding, &'static str> {
    decode::encoding_named(label).ok_or("not a known encoding")
}

pub(crate) struct Dump {
    pub path: PathBuf,
    /// The path as outputs show it.
    pub name: String,
    pub tree: Tree,
    pub notices: Vec<Warning>,
}

pub(crate) struct Dumps {
    pub found: Vec<Dump>,
    /// Files in a folder, or under a wildcard, that are no kind of dump.
    pub skipped: Vec<InputError>,
}

/// A file to read, and whether it was named outright or only swept up.
struct Candidate {
    path: PathBuf,
    is_named: bool,
}

impl ReadArgs {
    pub(crate) fn catalog(&self) -> anyhow::Result<CatalogFile> {
        CatalogFile::find(self.catalog.as_deref())
    }

    /// What `--reveal` and the catalog allow, before any dump has been seen.
    pub(crate) fn gate(&self) -> anyhow::Result<Gate> {
        Ok(Gate::new(self.catalog()?.salvage()?.policy(self.reveal)))
    }

    /// Reads one file, or stdin for `-`.
    pub(crate) fn read_one(&self, path: &Path) -> anyhow::Result<Dump> {
        let dump = self.read(path, &Progress::new(size_of_file(path))).context("load dump")?;
        dump.warnings().for_each(|warning| console::warning(&warning));
        Ok(dump)
    }

    /// Reads files, folders and wildcards in parallel, and keeps their order.
    pub(crate) fn read_all(&self, arguments: &[PathBuf]) -> anyhow::Result<Dumps> {
        let dumps = self.read_all_quietly(arguments)?;
        dumps.warnings().for_each(|warning| console::warning(&warning));
        Ok(dumps)
    }

    /// Leaves it to the caller to show [`Dumps::warnings`].
    pub(crate) fn read_all_quietly(&self, arguments: &[PathBuf]) -> anyhow::Result<Dumps> {
        let candidates = expand(arguments).context("load dump")?;
        let progress = Progress::new(candidates.iter().map(|c| size_of_file(&c.path)).sum());
        let read = |candidate: &Candidate| self.read(&candidate.path, &progress);
        let results: Vec<_> = match candidates.as_slice() {
            [only] => vec![read(only)],
            several => several.par_iter().map(read).collect(),
        };
        let mut dumps = Dumps { found: Vec::new(), skipped: Vec::new() };
        for (candidate, result) in candidates.iter().zip(results) {
            match result {
                Ok(dump) => dumps.found.push(dump),
                Err(error @ InputError { cause: Cause::NotADump(_), .. })
                    if !candidate.is_named =>
                {
                    dumps.skipped.push(error);
                }
                Err(error) => return Err(error).context("load dump"),
            }
        }
        if dumps.found.is_empty() {
            dumps.warnings().for_each(|warning| console::warning(&warning));
            bail!("load dump: no dump in {}", joined(arguments));
        }
        Ok(dumps)
    }

    fn read(&self, path: &Path, progress: &Progress) -> Result<Dump, InputError> {
        let name = display_path(path);
        let Capture { tree, warnings: notices } = if path == Path::new(STDIN) {
            read::read(&name, &mut io::stdin().lock(), self.encoding)?
        } else {
            let file = open(path).map_err(|cause| InputError::whole_file(path, cause))?;
            read::read(&name, &mut Watched(file, progress), self.encoding)?
        };
        Ok(Dump { path: path.to_owned(), name, tree, notices })
    }
}

impl Dump {
    pub(crate) fn screen(&self) -> Screen<'_> {
        Screen { dump: &self.name, tree: &self.tree }
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = Warning> {
        self.notices
            .iter()
            .map(|notice| Warning::new(notice.code, format!("{}: {}", self.name, notice.message)))
    }
}

impl Dumps {
    pub(crate) fn screens(&self) -> Vec<Screen<'_>> {
        self.found.iter().map(Dump::screen).collect()
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = Warning> {
        let skipped =
            self.skipped.iter().map(|error| Warning::new(Code::SkippedFile, error.to_string()));
        skipped.chain(self.found.iter().flat_map(Dump::warnings))
    }
}

/// A copy of `gate` that hides whatever carries text in any of `dumps`.
pub(crate) fn screened<'d>(gate: &Gate, dumps: impl IntoIterator<Item = &'d Dump>) -> Gate {
    dumps.into_iter().fold(gate.clone(), |gate, dump| dump.tree.screened(&gate))
}

pub(crate) fn joined(arguments: &[PathBuf]) -> String {
    arguments.iter().map(|path| display_path(path)).collect::<Vec<_>>().join(", ")
}

fn size_of_file(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| metadata.len())
}

fn open(path: &Path) -> Result<File, Cause> {
    let file = File::open(path)?;
    limits::DUMP_BYTES.check(usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX))?;
    Ok(file)
}

fn expand(arguments: &[PathBuf]) -> anyhow::Result<Vec<Candidate>> {
    let mut candidates = Vec::new();
    for argument in arguments {
        let is_wildcard = !argument.exists() && has_wildcard(argument);
        let paths = if is_wildcard { matching(argument) } else { vec![argument.clone()] };
        if paths.is_empty() {
            bail!("{}: no file matches", display_path(argument));
        }
        for path in paths {
            if path.is_dir() {
                let files = listing(&path).map_err(|error| InputError::whole_file(&path, error))?;
                let files = files.into_iter().filter(|path| !path.is_dir());
                candidates.extend(files.map(|path| Candidate { path, is_named: false }));
            } else {
                candidates.push(Candidate { path, is_named: !is_wildcard });
            }
        }
    }
    let mut seen = foldhash::HashSet::default();
    candidates.retain(|Candidate { path, .. }| {
        seen.insert(fs::canonicalize(path).unwrap_or(path.clone()))
    });
    Ok(candidates)
}

/// Whether an argument is a folder or a wildcard.
pub(super) fn names_several(argument: &Path) -> bool {
    argument.is_dir() || (!argument.exists() && has_wildcard(argument))
}

fn has_wildcard(path: &Path) -> bool {
    path.to_string_lossy().contains(['*', '?'])
}

/// Expands `*` and `?`, which Windows shells leave to the program.
fn matching(pattern: &Path) -> Vec<PathBuf> {
    let mut paths = vec![PathBuf::new()];
    for component in pattern.components() {
        let part: &Path = component.as_ref();
        if !has_wildcard(part) {
            paths.iter_mut().for_each(|path| path.push(part));
            continue;
        }
        let wanted = WildMatch::new_case_insensitive(&part.to_string_lossy());
        let fits = |path: &PathBuf| {
            wanted.matches(&path.file_name().unwrap_or_default().to_string_lossy())
        };
        paths = paths
            .iter()
            .flat_map(|folder| listing(folder).unwrap_or_default())
            .filter(fits)
            .collect();
    }
    paths.retain(|path| path.exists());
    paths
}

/// Sorted by name, so that every system gives the same order.
fn listing(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let readable = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let names = fs::read_dir(readable)?.map(|entry| Ok(folder.join(entry?.file_name())));
    let mut paths = names.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
