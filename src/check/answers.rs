//! The answers that a redacted dump must store to go on deciding a catalog.

use std::collections::BTreeMap;
use std::io;

use crate::dump::tree::{ElementId, StoredAnswer, Tree};
use crate::privacy::QuestionList;
use crate::selector::catalog::Catalog;
use crate::selector::eval::{self, Search};

/// A tree without text that stands for a raw one.
#[derive(Clone, Copy)]
pub(crate) struct Redacted<'a> {
    pub tree: &'a Tree,
    /// Where it has each element of the raw tree, if anywhere.
    pub counterparts: &'a [Option<ElementId>],
}

/// `bare` is `raw` redacted without answers. Tests that are not yet listed join `questions`.
pub(crate) fn answers_to_store(
    catalog: &Catalog,
    raw: &Tree,
    bare: &Tree,
    questions: &mut QuestionList,
) -> io::Result<Vec<StoredAnswer>> {
    let counterparts: Vec<_> = (0..raw.slot_count() as u32).map(|id| Some(ElementId(id))).collect();
    let missing = missing_answers(
        catalog,
        raw,
        Redacted { tree: bare, counterparts: &counterparts },
        questions,
    )?;
    // A dump that is redacted again keeps the answers that it has, for other catalogs.
    let all = raw.coverage().answers.iter().cloned().chain(missing);
    let by_key: BTreeMap<u64, StoredAnswer> = all.map(|answer| (answer.key, answer)).collect();
    Ok(by_key.into_values().collect())
}

/// What `raw` can tell of the catalog's tests and `redacted` cannot, in terms of its elements.
pub(crate) fn missing_answers(
    catalog: &Catalog,
    raw: &Tree,
    redacted: Redacted,
    questions: &mut QuestionList,
) -> io::Result<Vec<StoredAnswer>> {
    let mut missing = Vec::new();
    for query in catalog.selectors.iter().map(|selector| &selector.query) {
        for (question, test) in eval::questions_of(query) {
            let before = Search { questions: Some(questions), ..Search::from_root(raw) };
            let answer = eval::answer_of(before, test, query.rules);
            let passed = redacted.counterparts_of(&answer.passed);
            let undecided = redacted.counterparts_of(&answer.undecided);
            let after = Search { tree: redacted.tree, ..before };
            if !eval::is_answered(after, test, query.rules, &undecided) {
                missing.push(StoredAnswer {
                    key: questions.key_or_add(question)?,
                    passed,
                    undecided,
                });
            }
        }
    }
    Ok(missing)
}

impl Redacted<'_> {
    fn counterparts_of(&self, elements: &[ElementId]) -> Vec<ElementId> {
        let mut counterparts: Vec<_> =
            elements.iter().filter_map(|id| self.counterparts[id.index()]).collect();
        counterparts.sort_unstable();
        counterparts
    }
}
