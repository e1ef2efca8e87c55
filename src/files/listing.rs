//! The files that a folder or a wildcard stands for, in the same order on every system.

use std::path::{Path, PathBuf};
use std::{fs, io};

use glob::MatchOptions;

use super::atomic_write::is_draft;

/// Whether an argument has `*` or `?`, which Windows shells leave to the program.
pub(crate) fn is_wildcard(argument: &Path) -> bool {
    argument.to_string_lossy().contains(['*', '?']) && !argument.exists()
}

/// What a wildcard matches, in any letter case.
pub(crate) fn matching(wildcard: &Path) -> Vec<PathBuf> {
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let Ok(paths) = glob::glob_with(&glob_pattern(wildcard), options) else { return Vec::new() };
    // glob drops a leading `./`, and reports name a dump as it was asked for.
    let start = Path::new(if wildcard.starts_with(".") { "." } else { "" });
    paths.flatten().filter(|path| !is_draft(path)).map(|path| start.join(path)).collect()
}

/// glob gives `[` and `**` a meaning of their own, and ignores the case of ASCII letters only.
fn glob_pattern(wildcard: &Path) -> String {
    let mut pattern = String::new();
    for c in wildcard.to_string_lossy().chars() {
        if c == '[' || (!c.is_ascii() && (c.is_lowercase() || c.is_uppercase())) {
            pattern += &format!("[{}{}]", c.to_lowercase(), c.to_uppercase());
        } else if c != '*' || !pattern.ends_with('*') {
            pattern.push(c);
        }
    }
    pattern
}

/// The files directly in a folder, sorted by name, less the drafts that a killed run left.
pub(crate) fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(entries_of(folder)?.into_iter().filter(|path| !path.is_dir() && !is_draft(path)).collect())
}

/// The folders directly in a folder, sorted by name, less hidden ones such as `.git`.
pub(crate) fn folders_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(entries_of(folder)?.into_iter().filter(|path| path.is_dir() && !is_hidden(path)).collect())
}

pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn entries_of(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.sort();
    Ok(paths)
}
