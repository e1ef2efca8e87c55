//! The files that `--dump` stands for, and what it passes over.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::bail;
use foldhash::HashSet;

use crate::files::{FileSet, InputError, display_path, listing};
use crate::report::{Code, Warning};

pub(super) struct Candidate {
    pub path: PathBuf,
    /// It was not found through a folder or a wildcard, so it must be a dump.
    pub is_named: bool,
}

#[derive(Default)]
pub(super) struct Expansion {
    /// Each file once.
    pub candidates: Vec<Candidate>,
    pub warnings: Vec<Warning>,
}

pub(super) fn expand(arguments: &[PathBuf]) -> anyhow::Result<Expansion> {
    let mut expansion = Expansion::default();
    let mut folders = Vec::new();
    for argument in arguments {
        let is_wildcard = listing::is_wildcard(argument);
        let paths = if is_wildcard { listing::matching(argument) } else { vec![argument.clone()] };
        if paths.is_empty() {
            bail!("{}: no file matches", display_path(argument));
        }
        for path in paths {
            if path.is_dir() {
                expansion.add_folder(&path)?;
                folders.push(path);
            } else if is_wildcard {
                expansion.add_found(path);
            } else {
                expansion.candidates.push(Candidate { path, is_named: true });
            }
        }
    }
    expansion.note_subfolders(&folders)?;
    let mut seen = HashSet::default();
    expansion
        .candidates
        .retain(|one| seen.insert(fs::canonicalize(&one.path).unwrap_or(one.path.clone())));
    Ok(expansion)
}

impl Expansion {
    fn add_folder(&mut self, folder: &Path) -> Result<(), InputError> {
        let files = listing::files_in(folder).map_err(|e| InputError::whole_file(folder, e))?;
        if files.iter().all(|file| listing::is_hidden(file)) {
            let message = format!("{} holds no file", display_path(folder));
            self.warnings.push(Warning::new(Code::SkippedFolder, message));
        }
        for path in files {
            self.add_found(path);
        }
        Ok(())
    }

    /// Opening a pipe that nobody writes to would never end, so only one that is named is read.
    fn add_found(&mut self, path: PathBuf) {
        if path.exists() && !path.is_file() {
            let message = format!("{}: not a regular file", display_path(&path));
            self.warnings.push(Warning::new(Code::SkippedFile, message));
        } else {
            self.candidates.push(Candidate { path, is_named: false });
        }
    }

    fn note_subfolders(&mut self, folders: &[PathBuf]) -> Result<(), InputError> {
        let searched = FileSet::of(folders);
        for folder in folders {
            let inside =
                listing::folders_in(folder).map_err(|e| InputError::whole_file(folder, e))?;
            for subfolder in inside.iter().filter(|subfolder| !searched.contains(subfolder)) {
                let name = display_path(subfolder);
                let message = format!("{name} is a subfolder, and is searched only if it is named");
                self.warnings.push(Warning::new(Code::SkippedFolder, message));
            }
        }
        Ok(())
    }
}
