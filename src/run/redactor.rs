//! Redacts one dump, with the answers that it needs to go on deciding a catalog.

use std::collections::BTreeMap;
use std::io;

use anyhow::ensure;

use super::gate;
use crate::check::{self, Check, Redacted, Screen};
use crate::dump::tree::{ElementId, StoredAnswer, Tree};
use crate::dump::{read, write_redacted};
use crate::privacy::{Gate, QuestionList};
use crate::report::Status;
use crate::selector::catalog::Catalog;

pub(super) struct Redactor<'a> {
    pub gate: &'a Gate,
    pub catalog: &'a Catalog,
    /// The catalog without the values from `--var`, which no file may hold.
    pub as_written: &'a Catalog,
    pub questions: QuestionList,
}

pub(super) struct RedactedDump {
    pub bytes: Vec<u8>,
    /// `bytes`, read back.
    pub tree: Tree,
    /// The selectors that it can no longer decide, each with the status that it had.
    pub undecided: Vec<(String, Status)>,
}

impl Redactor<'_> {
    pub(super) fn write(&self, tree: &Tree, answers: &[StoredAnswer]) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        write_redacted(tree, self.gate, answers, &mut bytes)?;
        Ok(bytes)
    }

    pub(super) fn with_answers(&mut self, raw: Screen) -> anyhow::Result<RedactedDump> {
        let bare = read_back(&self.write(raw.tree, &[])?)?;
        let counterparts: Vec<_> =
            (0..raw.tree.slot_count() as u32).map(|id| Some(ElementId(id))).collect();
        let missing =
            self.missing_answers(raw.tree, Redacted { tree: &bare, counterparts: &counterparts })?;
        // A dump that is redacted again keeps the answers that it has, for other catalogs.
        let all = raw.tree.coverage().answers.iter().cloned().chain(missing);
        let by_key: BTreeMap<u64, StoredAnswer> = all.map(|answer| (answer.key, answer)).collect();
        let answers: Vec<StoredAnswer> = by_key.into_values().collect();
        let bytes = self.write(raw.tree, &answers)?;
        let tree = read_back(&bytes)?;
        let undecided = self.compare_verdicts(raw, &tree)?;
        Ok(RedactedDump { bytes, tree, undecided })
    }

    pub(super) fn missing_answers(
        &mut self,
        raw: &Tree,
        redacted: Redacted,
    ) -> io::Result<Vec<StoredAnswer>> {
        let Self { catalog, as_written, questions, .. } = self;
        let mut missing = check::missing_answers(as_written, raw, redacted, questions)?;
        missing.extend(check::missing_choices(catalog, as_written, raw, redacted, questions)?);
        Ok(missing)
    }

    pub(super) fn note_masked_literals(&mut self) -> io::Result<()> {
        gate::note_masked_literals(self.catalog, self.gate, &mut self.questions)
    }

    /// Redaction may make a selector undecidable. Any other change is our fault.
    fn compare_verdicts(&self, raw: Screen, tree: &Tree) -> anyhow::Result<Vec<(String, Status)>> {
        let name = raw.dump;
        let screens = [raw, Screen { dump: name, tree }];
        let check = Check::run(self.catalog, &screens, Some(&self.questions));
        let mut undecided = Vec::new();
        for (index, selector) in self.catalog.selectors.iter().enumerate() {
            let before = check.outcome(0, index).status;
            let after = check.outcome(1, index).status;
            if before == after || check.verdicts[index].tried.is_empty() {
                continue;
            }
            let id = &selector.id;
            ensure!(
                after == Status::Undecidable,
                "{name}: redacting it would change the verdict of {id}; please report this"
            );
            undecided.push((id.clone(), before));
        }
        Ok(undecided)
    }
}

fn read_back(mut bytes: &[u8]) -> anyhow::Result<Tree> {
    Ok(read::read("the redacted dump", &mut bytes, None)?.tree)
}
