//! The baseline folder as it is stored. `docs/gate.md` describes it to its users.
//!
//! ```text
//! baseline.json            the format's version
//! screens/NAME-HASH.json   a redacted dump; a change to it makes a new file
//! selectors/HASH.jsonl     the entries that one `accept` added; later ones edit them in place
//! answers/HASH.json        the answers that one `accept` added to screens that were there before
//! ```
//!
//! Whatever is new goes into a new file, so two branches that add things never edit the same line.
//! HASH is of the file's first content, which holds no text. Files with other names are not ours.

mod answers;
mod write;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub(super) use answers::LateAnswers;
pub(super) use write::{Contents, NewScreen};

use super::dumps::Dump;
use crate::check::baseline::Entry;
use crate::dump::read;
use crate::files::decode::TextFile;
use crate::files::{Cause, InputError, Place, display_path, limits, listing};
use crate::privacy::Reveal;
use crate::report::screen_name;

pub(super) const DEFAULT_FOLDER: &str = "uia-baseline";

const MANIFEST: &str = "baseline.json";
const FORMAT: &str = "uia-baseline";
const VERSION: u32 = 1;
const HASH_DIGITS: usize = 8;
/// The key by which a screen's file says that `accept` wrote it.
const MARK: &str = "\"accepted_screen\"";

const SCREENS: Subfolder = Subfolder { name: "screens", extension: "json" };
const SELECTORS: Subfolder = Subfolder { name: "selectors", extension: "jsonl" };
const ANSWERS: Subfolder = Subfolder { name: "answers", extension: "json" };

struct Subfolder {
    name: &'static str,
    extension: &'static str,
}

#[derive(Default)]
pub(super) struct BaselineFolder {
    pub path: PathBuf,
    /// The level at which its ids were let through.
    pub reveal: Reveal,
    pub screens: Vec<Dump>,
    pub entries: Vec<Entry>,
    /// By entry.
    pub entry_files: Vec<PathBuf>,
    answer_files: Vec<(PathBuf, LateAnswers)>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    hasher: Sha256,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: String,
    version: u32,
    #[serde(default)]
    reveal: Reveal,
}

impl BaselineFolder {
    pub(super) fn exists_at(path: &Path) -> bool {
        path.join(MANIFEST).is_file()
    }

    pub(super) fn read(path: &Path) -> anyhow::Result<Self> {
        ensure!(
            Self::exists_at(path),
            "load baseline: {} has no {MANIFEST}; `accept --dump DUMPS` makes a baseline folder",
            display_path(path)
        );
        Self::read_or_start(path)
    }

    /// For `accept`, which makes the folder if there is none.
    pub(super) fn read_or_start(path: &Path) -> anyhow::Result<Self> {
        ensure!(
            path.is_dir() || !path.exists(),
            "load baseline: {} is a file, and `accept` writes a folder",
            display_path(path)
        );
        let mut folder = Self { path: path.to_owned(), ..Self::default() };
        if Self::exists_at(path) {
            folder.read_files().context("load baseline")?;
        }
        Ok(folder)
    }

    /// Of all its files, whatever their line ends.
    pub(super) fn sha256(&self) -> String {
        hex::encode(self.hasher.clone().finalize())
    }

    pub(super) fn name_of(&self, screen: usize) -> &str {
        screen_name(&self.screens[screen].name)
    }

    /// Its name, less the hash.
    pub(super) fn label_of(&self, screen: usize) -> &str {
        self.name_of(screen).rsplit_once('-').unwrap_or_default().0
    }

    fn read_files(&mut self) -> Result<(), InputError> {
        self.read_manifest()?;
        for path in self.files_in(&SCREENS)? {
            let text = TextFile::read(&path, limits::BASELINE_FILE_BYTES)?.text;
            // A user's `orders-20241225.json` has a name like ours.
            if !text.contains(MARK) {
                continue;
            }
            self.note(&path, &text)?;
            let name = display_path(&path);
            let tree = read::read(&name, &mut text.as_bytes(), None)?.tree;
            self.screens.push(Dump { path, name, tree });
        }
        for path in self.files_in(&ANSWERS)? {
            let answers: LateAnswers = parse(&self.text_of(&path)?, &path, 0)?;
            answers.add_to(&mut self.screens);
            self.answer_files.push((path, answers));
        }
        for path in self.files_in(&SELECTORS)? {
            for (index, line) in self.text_of(&path)?.lines().enumerate() {
                if !line.trim().is_empty() {
                    self.entries.push(parse(line, &path, index)?);
                    self.entry_files.push(path.clone());
                }
            }
        }
        Ok(())
    }

    fn read_manifest(&mut self) -> Result<(), InputError> {
        let path = self.path.join(MANIFEST);
        let manifest: Manifest = parse(&self.text_of(&path)?, &path, 0)?;
        if manifest.format != FORMAT {
            return Err(InputError::whole_file(&path, NOT_OURS));
        }
        if manifest.version > VERSION {
            let cause = Cause::Damaged("written by a later release; upgrade to read it");
            return Err(InputError::whole_file(&path, cause));
        }
        self.reveal = manifest.reveal;
        Ok(())
    }

    fn files_in(&self, subfolder: &Subfolder) -> Result<Vec<PathBuf>, InputError> {
        let path = self.path.join(subfolder.name);
        // git keeps no empty folder.
        if !path.exists() {
            return Ok(Vec::new());
        }
        let files =
            listing::files_in(&path).map_err(|error| InputError::whole_file(&path, error))?;
        Ok(files.into_iter().filter(|file| subfolder.owns(file) && file.is_file()).collect())
    }

    fn text_of(&mut self, path: &Path) -> Result<String, InputError> {
        let text = TextFile::read(path, limits::BASELINE_FILE_BYTES)?.text;
        self.note(path, &text)?;
        Ok(text)
    }

    /// Counts a file as ours.
    fn note(&mut self, path: &Path, text: &str) -> Result<(), InputError> {
        for (line, number) in text.lines().zip(1..) {
            if line.starts_with("<<<<<<<") {
                let cause = Cause::Damaged(
                    "it has a merge conflict; keep either side, and run `accept` again",
                );
                let place = Place { line: number, column: 0 };
                return Err(InputError { file: display_path(path), place, cause });
            }
            self.hasher.update(line);
        }
        self.files.push(path.to_owned());
        Ok(())
    }
}

impl Subfolder {
    /// Whether a file is named as `accept` names its own.
    fn owns(&self, file: &Path) -> bool {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let hash = stem.rsplit('-').next().unwrap_or_default();
        hash.len() == HASH_DIGITS
            && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
            && file.extension().is_some_and(|extension| extension == self.extension)
    }
}

const NOT_OURS: Cause =
    Cause::Damaged("not as `accept` writes it; restore it, or delete the folder and accept again");

/// serde's own message would quote the file, so only its place is kept.
fn parse<T: serde::de::DeserializeOwned>(
    json: &str,
    path: &Path,
    lines_above: usize,
) -> Result<T, InputError> {
    serde_json::from_str(json).map_err(|error| InputError {
        file: display_path(path),
        place: Place { line: lines_above + error.line(), column: error.column() },
        cause: NOT_OURS,
    })
}
