//! The list of selectors that a baseline folder is to hold, and how it differs from the last.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use foldhash::HashMap;

use crate::check::baseline::{Comparer, Entry, Recorder};
use crate::privacy::{Gate, QuestionList};
use crate::report::{AcceptReport, Status, StatusChange};
use crate::run::baseline_folder::BaselineFolder;

pub(super) struct EntryWriter<'a> {
    pub folder: &'a BaselineFolder,
    pub comparer: &'a Comparer<'a>,
    pub recorder: Recorder<'a>,
    pub gate: &'a Gate,
}

impl<'a> EntryWriter<'a> {
    /// By selector.
    pub(super) fn entries(&self, questions: &mut QuestionList) -> io::Result<Vec<Entry>> {
        let catalog = self.recorder.stored.catalog;
        let mut entries = Vec::new();
        for (index, selector) in catalog.selectors.iter().enumerate() {
            let old = self.comparer.entries.of(index);
            // Only a whole run shows all that there is to know of which ids carry text.
            let mut entry = match old {
                Some(old) if self.comparer.is_partial => old.clone(),
                _ => Entry::of(catalog, selector, self.gate, questions)?,
            };
            if let Some(old) = old.filter(|old| old.is_masked() && !entry.is_masked()) {
                entry = old.clone();
            }
            entry.id.clone_from(&selector.id);
            self.recorder.record(&mut entry, index);
            entries.push(entry);
        }
        Ok(entries)
    }

    /// An entry stays in the file that has its selector, by what it asks or else by its id.
    pub(super) fn by_file(&self, entries: Vec<Entry>) -> BTreeMap<Option<&'a Path>, Vec<Entry>> {
        let BaselineFolder { entries: old, entry_files, .. } = self.folder;
        let by_id: HashMap<&str, usize> = old.iter().map(|old| old.id.as_str()).zip(0..).collect();
        let mut by_file: BTreeMap<_, Vec<Entry>> = BTreeMap::new();
        for (index, entry) in entries.into_iter().enumerate() {
            let old = self.comparer.entries.index_of(index);
            let old = old.or(by_id.get(entry.id.as_str()).copied());
            by_file.entry(old.map(|old| entry_files[old].as_path())).or_default().push(entry);
        }
        by_file
    }

    /// The part of the report that is about selectors.
    pub(super) fn report(&self, entries: &[Entry]) -> AcceptReport {
        let catalog = self.recorder.stored.catalog;
        let mut report = AcceptReport {
            selector_count: entries.len(),
            removed_selectors: self.comparer.entries.left(catalog),
            ..AcceptReport::default()
        };
        for (index, Entry { id, status, .. }) in entries.iter().enumerate() {
            let was = self.comparer.entries.of(index).map(|old| old.status);
            if was != Some(*status) {
                report.status_changes.push(StatusChange { id: id.clone(), was, is: *status });
            }
            if catalog.selectors[index].is_guarded(*status, self.recorder.stored.match_count(index))
            {
                report.guarded_count += 1;
            }
            if status.holds() && self.recorder.stored.verdicts[index].status == Status::Undecidable
            {
                report.need_raw_dumps.push(id.clone());
            }
        }
        report
    }
}
