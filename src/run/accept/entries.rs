//! The list of selectors that a baseline folder is to hold, and how it differs from the last.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use foldhash::HashMap;

use crate::check::baseline::{Comparer, Entry, Recorder};
use crate::check::declared::{Needs, Record};
use crate::privacy::{Gate, QuestionList};
use crate::report::{AcceptReport, Status, StatusChange};
use crate::run::baseline_folder::BaselineFolder;
use crate::source::app::App;

pub(super) struct EntryWriter<'a> {
    pub folder: &'a BaselineFolder,
    pub comparer: &'a Comparer<'a>,
    pub recorder: Recorder<'a>,
    pub app: Option<&'a App>,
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
            // A forgotten `--app` loses nothing.
            let old_record = old.and_then(|old| old.app.as_ref());
            entry.app = match self.app {
                Some(app) => {
                    Some(Record::of(&Needs::of(catalog, index), app, self.gate, old_record))
                }
                None => old_record.cloned(),
            };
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
        let has_screens = !self.recorder.stored.screens.is_empty();
        for (index, Entry { id, status, app, .. }) in entries.iter().enumerate() {
            let old = self.comparer.entries.of(index);
            let was = old.map(|old| old.status);
            if was != Some(*status) && (has_screens || app.is_none()) {
                report.status_changes.push(StatusChange { id: id.clone(), was, is: *status });
            }
            let state = app.as_ref().map(|record| record.state);
            let was = old.and_then(|old| old.app.as_ref()).map(|record| record.state);
            if let Some(is) = state.filter(|_| was != state) {
                report.source_changes.push(StatusChange { id: id.clone(), was, is });
            }
            let selector = &catalog.selectors[index];
            if selector.is_guarded(*status, self.recorder.stored.match_count(index))
                || state.is_some_and(|state| selector.is_guarded_by_source(state))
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
