//! The answers that a redacted dump must store to go on deciding a catalog.

use std::io;

use foldhash::HashSet;

use crate::dump::tree::{ElementId, StoredAnswer, Tree};
use crate::privacy::QuestionList;
use crate::selector::catalog::Catalog;
use crate::selector::eval::{self, Choice, ChoiceQuestions, Chosen, Search, Selection};
use crate::selector::query::{Query, Step};

/// A tree without text that stands for a raw one.
#[derive(Clone, Copy)]
pub(crate) struct Redacted<'a> {
    pub tree: &'a Tree,
    /// Indexed by element of the raw tree: the same element in `tree`, if it has one.
    pub counterparts: &'a [Option<ElementId>],
}

/// What `raw` can tell of the catalog's tests and `redacted` cannot, in terms of its elements.
/// Tests that are not yet listed join `questions`.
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

/// Like [`missing_answers`], for the choices of `best_match`.
///
/// `catalog` has the `--var` values filled in, and is run to find where each step starts. No file
/// may hold such a value, so a step is stored only if it is the same in `as_written`.
pub(crate) fn missing_choices(
    catalog: &Catalog,
    as_written: &Catalog,
    raw: &Tree,
    redacted: Redacted,
    questions: &mut QuestionList,
) -> io::Result<Vec<StoredAnswer>> {
    let steps = as_written.selectors.iter().flat_map(|selector| selector.query.steps());
    let written: HashSet<ChoiceQuestions> = steps.filter_map(step_key).collect();
    if written.is_empty() {
        return Ok(Vec::new());
    }
    let mut done = HashSet::default();
    let mut missing = Vec::new();
    for (query, choice) in choices(catalog, raw, questions) {
        let is_as_written = step_key(choice.step()).is_some_and(|key| written.contains(&key));
        let Some(ChoiceQuestions { once, twice }) = choice.questions() else { continue };
        let before = Search { questions: Some(questions), ..Search::from_root(raw) };
        let after = Search { tree: redacted.tree, ..before };
        if !is_as_written || !done.insert(once.clone()) || choice.is_stored(after, query) {
            continue;
        }
        if let Some([first, second]) = redacted.answers_to(&choice.make(before, query)) {
            missing.push(StoredAnswer { key: questions.key_or_add(once)?, ..first });
            missing.push(StoredAnswer { key: questions.key_or_add(twice)?, ..second });
        }
    }
    Ok(missing)
}

/// Identifies a `best_match` step, wherever it starts.
fn step_key(step: &Step) -> Option<ChoiceQuestions> {
    Choice::from_desktop(step).questions()
}

/// Every choice that the catalog's selectors make in `tree`.
fn choices<'c>(
    catalog: &'c Catalog,
    tree: &Tree,
    questions: &QuestionList,
) -> Vec<(&'c Query, Choice<'c>)> {
    let mut selections: Vec<Option<Selection>> = catalog.selectors.iter().map(|_| None).collect();
    let mut all = Vec::new();
    for &index in &catalog.scopes_first {
        let selector = &catalog.selectors[index];
        let scope = selector.within.and_then(|scope| selections[scope].as_ref());
        let search = Search { tree, start: selector.start, scope, questions: Some(questions) };
        let query = &selector.query;
        all.extend(eval::choices_of(search, query).into_iter().map(|choice| (query, choice)));
        selections[index] = Some(search.select(query));
    }
    all
}

impl Redacted<'_> {
    fn counterparts_of(&self, elements: &[ElementId]) -> Vec<ElementId> {
        let mut counterparts: Vec<_> =
            elements.iter().filter_map(|id| self.counterparts[id.index()]).collect();
        counterparts.sort_unstable();
        counterparts
    }

    /// The elements that were chosen at all, and those chosen twice. `None` if no choice is known.
    fn answers_to(&self, choices: &[Chosen]) -> Option<[StoredAnswer; 2]> {
        let mut once = StoredAnswer::default();
        let mut twice = StoredAnswer::default();
        let mut is_any_known = false;
        for Chosen { start, elements } in choices {
            let Some(counterparts) = elements.as_deref().and_then(|all| self.storable(all)) else {
                once.undecided.extend(self.counterparts[start.index()]);
                continue;
            };
            is_any_known = true;
            for repeats in counterparts.chunk_by(ElementId::eq) {
                once.passed.push(repeats[0]);
                twice.passed.extend(repeats.get(1));
            }
        }
        for elements in [&mut once.passed, &mut once.undecided, &mut twice.passed] {
            elements.sort_unstable();
        }
        if is_any_known { Some([once, twice]) } else { None }
    }

    /// `None` if this tree lacks one of the elements, or if one was chosen more than twice.
    fn storable(&self, chosen: &[ElementId]) -> Option<Vec<ElementId>> {
        let counterparts = self.counterparts_of(chosen);
        let is_storable = counterparts.len() == chosen.len()
            && counterparts.chunk_by(ElementId::eq).all(|repeats| repeats.len() <= 2);
        if is_storable { Some(counterparts) } else { None }
    }
}
