//! The answers that a redacted dump must store to go on deciding a catalog.

use std::collections::BTreeMap;
use std::io;

use crate::dump::tree::{StoredAnswer, Tree};
use crate::privacy::{Question, QuestionList};
use crate::selector::catalog::Catalog;
use crate::selector::eval::{self, Search};

/// `bare` is `original` redacted without answers. Tests that are not yet listed join `questions`.
pub(crate) fn answers_to_store(
    catalog: &Catalog,
    original: &Tree,
    bare: &Tree,
    questions: &mut QuestionList,
) -> io::Result<Vec<StoredAnswer>> {
    // A dump that is redacted again keeps the answers that it has, for other catalogs.
    let kept = original.coverage().answers.iter().map(|answer| (answer.key, answer.clone()));
    let mut answers: BTreeMap<u64, StoredAnswer> = kept.collect();
    for query in catalog.selectors.iter().map(|selector| &selector.query) {
        for (question, test) in eval::questions_of(query) {
            let listed = questions.key_of(&question);
            let before = Search { questions: Some(questions), ..Search::from_root(original) };
            let answer = eval::answer_of(before, test, query.rules);
            if eval::is_answered(Search::from_root(bare), test, query.rules, &answer) {
                continue;
            }
            let key = match listed {
                Some(key) => key,
                None => add_with_random_key(question, questions)?,
            };
            answers.insert(key, StoredAnswer { key, ..answer });
        }
    }
    Ok(answers.into_values().collect())
}

fn add_with_random_key(question: Question, questions: &mut QuestionList) -> io::Result<u64> {
    let key =
        getrandom::u64().map_err(|_| io::Error::other("the system gives no random numbers"))?;
    questions.insert(key, question);
    Ok(key)
}
