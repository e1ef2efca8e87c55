//! The answers that a redacted dump must store to go on deciding a catalog.

use std::collections::BTreeMap;

use crate::dump::tree::{StoredAnswer, Tree};
use crate::privacy::QuestionList;
use crate::selector::catalog::Catalog;
use crate::selector::eval::{self, Search};

/// `bare` is `original` redacted without answers. Tests that are not yet listed join `questions`.
pub(crate) fn answers_to_store<E>(
    catalog: &Catalog,
    original: &Tree,
    bare: &Tree,
    questions: &mut QuestionList,
    new_key: impl Fn() -> Result<u64, E>,
) -> Result<Vec<StoredAnswer>, E> {
    // A dump that is redacted again keeps the answers that it has, for other catalogs.
    let kept = original.coverage().answers.iter().map(|answer| (answer.key, answer.clone()));
    let mut answers: BTreeMap<u64, StoredAnswer> = kept.collect();
    for query in catalog.selectors.iter().map(|selector| &selector.query) {
        for (question, test) in eval::questions_of(query) {
            let listed = questions.key_of(&question);
            let before = Search { questions: Some(questions), ..Search::from_root(original) };
            let answer = eval::answer_of(before, test, query.habits);
            if eval::is_answered(Search::from_root(bare), test, query.habits, &answer) {
                continue;
            }
            let key = listed.map_or_else(&new_key, Ok)?;
            if listed.is_none() {
                questions.insert(key, question);
            }
            answers.insert(key, StoredAnswer { key, ..answer });
        }
    }
    Ok(answers.into_values().collect())
}
