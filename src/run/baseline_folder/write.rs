//! Brings a baseline folder to new contents, and touches no file that is already right.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use sha2::{Digest, Sha256};

use super::{
    ANSWERS, BaselineFolder, FORMAT, HASH_DIGITS, LateAnswers, MANIFEST, MARK, Manifest, SCREENS,
    SELECTORS, Subfolder, VERSION,
};
use crate::check::baseline::Entry;
use crate::files::display_path;
use crate::privacy::Reveal;
use crate::run::outputs::write_file;

const LONGEST_LABEL: usize = 40;

/// What a folder is to hold.
pub(in crate::run) struct Contents<'a> {
    pub reveal: Reveal,
    /// Indexes into the folder's screens.
    pub kept_screens: &'a [usize],
    pub new_screens: &'a [NewScreen],
    pub late_answers: LateAnswers,
    /// By the file that they are in; `None` for those that are new.
    pub entries: BTreeMap<Option<&'a Path>, Vec<Entry>>,
}

pub(in crate::run) struct NewScreen {
    pub name: String,
    bytes: Vec<u8>,
}

impl NewScreen {
    /// `bytes` are a redacted dump. `label` is an id that may be printed. Its last part makes the name, as Qt's ids are paths.
    pub(in crate::run) fn new(label: &str, mut bytes: Vec<u8>) -> Self {
        // As its first key, which also keeps `redact --prune` from taking the file for its own.
        bytes.splice(1..1, format!("{MARK}:true,").into_bytes());
        let last_part = label.rsplit('.').next().unwrap_or_default();
        let portable = last_part.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_');
        let label: String = portable.take(LONGEST_LABEL).collect();
        let label = if label.is_empty() { "screen" } else { &label };
        Self { name: format!("{label}-{}", short_hash(&bytes)), bytes }
    }
}

impl BaselineFolder {
    /// Adds before it removes, so a run that is interrupted loses nothing. Says whether any file
    /// changed.
    pub(in crate::run) fn write(&self, mut contents: Contents) -> anyhow::Result<bool> {
        let kept: Vec<&str> = contents.kept_screens.iter().map(|&one| self.name_of(one)).collect();
        let mut unchanged: BTreeSet<&Path> = BTreeSet::new();
        let mut to_write: Vec<(PathBuf, Vec<u8>)> = Vec::new();

        let manifest_path = self.path.join(MANIFEST);
        if self.files.contains(&manifest_path) && self.reveal == contents.reveal {
            unchanged.insert(&manifest_path);
        } else {
            let manifest =
                Manifest { format: FORMAT.into(), version: VERSION, reveal: contents.reveal };
            to_write.push((manifest_path.clone(), pretty_json(&manifest)?));
        }

        unchanged.extend(contents.kept_screens.iter().map(|&one| self.screens[one].path.as_path()));
        for NewScreen { name, bytes } in contents.new_screens {
            to_write.push((self.file_in(&SCREENS, name), bytes.clone()));
        }

        let in_use = self.answer_files.iter().filter(|(_, answers)| answers.is_about_any(&kept));
        unchanged.extend(in_use.map(|(path, _)| path.as_path()));
        contents.late_answers.keep_screens(&kept);
        if contents.late_answers.is_about_any(&kept) {
            let bytes = pretty_json(&contents.late_answers)?;
            to_write.push((self.file_in(&ANSWERS, &short_hash(&bytes)), bytes));
        }

        for (file, entries) in &mut contents.entries {
            entries.sort_by(|a, b| a.id.cmp(&b.id));
            let bytes = json_lines(entries)?;
            match *file {
                Some(file) if self.entries_in(file).eq(entries.iter()) => {
                    unchanged.insert(file);
                }
                Some(file) => to_write.push((file.to_owned(), bytes)),
                None => to_write.push((self.unused_list_file(&bytes), bytes)),
            }
        }

        for (path, bytes) in &to_write {
            write_file(path, |out| out.write_all(bytes))?;
        }
        let mut outdated: Vec<&PathBuf> = self.files.iter().collect();
        outdated.retain(|&file| {
            !unchanged.contains(file.as_path()) && to_write.iter().all(|(path, _)| path != file)
        });
        for path in &outdated {
            fs::remove_file(path)
                .map_err(|error| anyhow!("{}: {}", display_path(path), error.kind()))?;
        }
        Ok(!to_write.is_empty() || !outdated.is_empty())
    }

    fn file_in(&self, subfolder: &Subfolder, stem: &str) -> PathBuf {
        self.path.join(subfolder.name).join(format!("{stem}.{}", subfolder.extension))
    }

    /// A list is edited in place, so its name can outlive the content that gave it.
    fn unused_list_file(&self, bytes: &[u8]) -> PathBuf {
        let mut hash = short_hash(bytes);
        while self.files.contains(&self.file_in(&SELECTORS, &hash)) {
            hash = short_hash(hash.as_bytes());
        }
        self.file_in(&SELECTORS, &hash)
    }

    fn entries_in(&self, file: &Path) -> impl Iterator<Item = &Entry> {
        let all = self.entries.iter().zip(&self.entry_files);
        all.filter(move |(_, its_file)| *its_file == file).map(|(entry, _)| entry)
    }
}

fn short_hash(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..HASH_DIGITS / 2])
}

fn pretty_json(value: &impl serde::Serialize) -> serde_json::Result<Vec<u8>> {
    Ok((serde_json::to_string_pretty(value)? + "\n").into_bytes())
}

/// With a blank line between two entries, since git takes changes to adjacent lines for a conflict.
fn json_lines(entries: &[Entry]) -> serde_json::Result<Vec<u8>> {
    let lines: Vec<String> = entries.iter().map(serde_json::to_string).collect::<Result<_, _>>()?;
    Ok((lines.join("\n\n") + "\n").into_bytes())
}
