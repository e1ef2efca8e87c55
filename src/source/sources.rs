//! Finds the source files under the paths given, and reads them in whatever encoding they have.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use ignore::WalkBuilder;

use super::language::Language;
use crate::files::decode;
use crate::files::limits::SOURCE_BYTES;
use crate::files::{Cause, InputError, display_path};

/// Folders of other people's code, which not every project has a .gitignore for.
const FOREIGN_FOLDERS: [&str; 4] = ["node_modules", "site-packages", "bower_components", "obj"];

/// The files that one run covers, named as a catalog's `source` names them.
pub(crate) struct Sources<Kind = Language> {
    pub files: BTreeMap<String, (PathBuf, Kind)>,
    pub unreadable: Vec<InputError>,
    pub roots: Vec<PathBuf>,
    /// The catalog's folder, then the current one: a name is relative to the first that holds it.
    bases: Vec<PathBuf>,
}

impl<Kind> Sources<Kind> {
    /// The files that have a kind. One that is named by itself, and has none, gets the `refusal`.
    pub(super) fn of_kinds(
        paths: &[PathBuf],
        catalog: &Path,
        kind_of: fn(&Path) -> Option<Kind>,
        refusal: &'static str,
    ) -> Result<Self, InputError> {
        let catalog_folder = catalog.parent().unwrap_or(Path::new(""));
        let bases = [catalog_folder, Path::new(".")];
        let mut sources = Self {
            files: BTreeMap::new(),
            unreadable: Vec::new(),
            roots: Vec::new(),
            bases: bases.iter().filter_map(|base| base.canonicalize().ok()).collect(),
        };
        for path in paths {
            let root = path.canonicalize().map_err(|error| InputError::whole_file(path, error))?;
            if root.is_file() && kind_of(path).is_none() {
                return Err(InputError::whole_file(path, Cause::Damaged(refusal)));
            }
            sources.walk(path, &root, kind_of);
            sources.roots.push(root);
        }
        Ok(sources)
    }

    fn walk(&mut self, given: &Path, root: &Path, kind_of: fn(&Path) -> Option<Kind>) {
        let mut walk = WalkBuilder::new(root);
        // Inside a repository, as in git, a .gitignore above its top does not apply.
        let is_in_repository = root.ancestors().any(|folder| folder.join(".git").exists());
        walk.require_git(is_in_repository);
        // One person's own ignore rules would make the catalog differ from machine to machine.
        walk.git_global(false).git_exclude(false).follow_links(true);
        walk.filter_entry(|entry| {
            let name = entry.file_name().to_string_lossy();
            !FOREIGN_FOLDERS.contains(&&*name)
                && !name.ends_with(".min.js")
                && !name.ends_with(".d.ts")
        });
        for entry in walk.build() {
            match entry {
                Ok(entry) => {
                    let path = entry.into_path();
                    if let Some(kind) = kind_of(&path)
                        && path.is_file()
                    {
                        self.files.insert(self.name_of(&path, given, root), (path, kind));
                    }
                }
                Err(ignore::Error::WithPath { path, err }) => {
                    if let Some(error) = err.io_error()
                        && error.kind() != ErrorKind::NotFound
                    {
                        self.unreadable
                            .push(InputError::whole_file(&path, Cause::Io(error.kind())));
                    }
                }
                // A loop of links, or a faulty ignore rule, hides no file.
                Err(_) => {}
            }
        }
    }

    /// Relative to one of the bases, or else starting with the path as the user gave it.
    fn name_of(&self, path: &Path, given: &Path, root: &Path) -> String {
        if let Some(relative) = self.bases.iter().find_map(|base| path.strip_prefix(base).ok()) {
            return display_path(relative);
        }
        let below_root = path.components().skip(root.components().count());
        display_path(&given.components().chain(below_root).collect::<PathBuf>())
    }
}

impl Sources {
    pub(crate) fn find(paths: &[PathBuf], catalog: &Path) -> Result<Self, InputError> {
        let refusal = "not C#, Python, Java, JavaScript, TypeScript, Robot Framework or PowerShell";
        Self::of_kinds(paths, catalog, Language::of, refusal)
    }

    /// Whether this run would have found the locators in the file of this name, if it has any.
    pub(crate) fn covers(&self, name: &str) -> bool {
        if self.files.contains_key(name) {
            return !self.is_unreadable(Path::new(name));
        }
        if Language::of(Path::new(name)).is_none() {
            return false;
        }
        let places: Vec<_> = self.bases.iter().map(|base| resolved(&base.join(name))).collect();
        match places.iter().find(|place| place.exists()) {
            Some(place) => self.was_searched(place),
            None => places.iter().any(|place| self.was_searched(place)),
        }
    }

    /// Whether the file was given by itself, so that what it builds on may not have been read.
    pub(crate) fn is_given_alone(&self, name: &str) -> bool {
        self.files.get(name).is_some_and(|(path, _)| self.roots.contains(path))
    }

    fn was_searched(&self, path: &Path) -> bool {
        self.roots.iter().any(|root| path.starts_with(root)) && !self.is_unreadable(path)
    }

    fn is_unreadable(&self, path: &Path) -> bool {
        self.unreadable.iter().any(|error| path.starts_with(&error.file))
    }
}

/// The path without links or `..`, though its end may no longer exist.
fn resolved(path: &Path) -> PathBuf {
    path.ancestors()
        .find_map(|above| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?)))
        .unwrap_or_else(|| path.to_owned())
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, Cause> {
    decode::read_bytes(path, SOURCE_BYTES)
}

pub(super) fn encoding_of(
    bytes: &[u8],
    code_page: Option<&'static Encoding>,
) -> Result<&'static Encoding, Cause> {
    decode::encoding_of(bytes, declared_encoding(bytes).or(code_page))
}

/// A lone `\r` becomes `\n`, which moves no byte. Bytes of an unknown code page become U+FFFD, which
/// no query may then hold.
pub(super) fn decode(bytes: &[u8], code_page: Option<&'static Encoding>) -> Result<String, Cause> {
    let text = decode::lossy(bytes, declared_encoding(bytes).or(code_page))?;
    let is_binary = text.matches('\0').count() > text.len() / 4;
    if is_binary {
        return Err(Cause::Damaged("neither UTF-8, UTF-16 nor a code page; save it as UTF-8"));
    }
    let pieces: Vec<String> = text.split("\r\n").map(|piece| piece.replace('\r', "\n")).collect();
    Ok(pieces.join("\r\n"))
}

/// Python's `# coding: gbk`.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    bytes.split(|byte| *byte == b'\n').take(2).find_map(|line| {
        let line = String::from_utf8_lossy(line.strip_prefix(b"#")?);
        let label =
            line.split_once("coding")?.1.strip_prefix([':', '='])?.split_whitespace().next()?;
        decode::encoding_named(label).filter(|encoding| encoding.output_encoding() != UTF_8)
    })
}
