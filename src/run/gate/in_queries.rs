//! Finds the ids in selectors that carry text, although no element has them.
//!
//! A selector may ask for `chat_Alice` on a day when that chat is not there, or was redacted.

use std::io;

use foldhash::HashSet;

use super::surroundings::is_row_or_tab;
use crate::dump::tree::{Fact, Property, Tree};
use crate::privacy::{Gate, Identifier, PrivateIds, Question, QuestionList, RevealingWords, Text};
use crate::selector::catalog::Catalog;
use crate::selector::query::{PropertyTest, Query};

pub(super) fn find(
    queries: &[&Query],
    trees: &[&Tree],
    questions: Option<&QuestionList>,
    private: &mut PrivateIds,
) {
    let tests: Vec<&PropertyTest> =
        queries.iter().flat_map(|query| query.property_tests()).collect();
    let absent_ids: Vec<RevealingWords> = queries
        .iter()
        .flat_map(|query| query.wording.identifiers())
        .filter(|&id| is_absent(id, trees))
        .map(RevealingWords::of)
        .collect();

    // With no element of their own, any text in the catalog or in a dump could be theirs.
    private.add_all_repeated(&absent_ids, &tested_text(&tests));
    for tree in trees {
        private.add_all_repeated(&absent_ids, &tree.all_text());
    }

    // Of an id that it hides, a redacted dump keeps only the length.
    let hidden_lengths: HashSet<usize> =
        trees.iter().flat_map(|tree| tree.withheld_identifier_lengths()).collect();
    let is_any_id_redacted = !hidden_lengths.is_empty();
    let is_any_row_redacted =
        is_any_id_redacted && trees.iter().any(|tree| has_withheld_row_id(tree));
    for words in &absent_ids {
        let id = words.identifier();
        private.add_if_in_family(id);
        let could_be_hidden = !words.is_empty() && hidden_lengths.contains(&id.text().length());
        let could_be_in_hidden_family = (is_any_id_redacted && id.has_written_tail())
            || (is_any_row_redacted && id.could_be_built_from_text());
        if could_be_hidden || could_be_in_hidden_family {
            private.add(id);
        }
    }

    // Redaction removed the text that gave these ids away, but `note_masked_literals` listed them.
    if let Some(questions) = questions
        && trees.iter().any(|tree| tree.coverage().is_redacted(Property::Name))
    {
        for literal in queries.iter().flat_map(|query| query.wording.identifier_literals()) {
            if let Some(id) = literal.identifier()
                && !questions.keys_of(&Question::masking(literal)).is_empty()
                && is_absent(id, trees)
            {
                private.add(id);
            }
        }
    }

    for test in tests {
        if let Some(part) = test.literal.identifier()
            && !test.is_equality()
            && is_only_in_hidden_ids(part, trees, private, is_any_id_redacted)
        {
            private.add(part);
        }
    }
}

/// Adds to `questions` the ids in selectors that `gate` hides because of text that it has seen.
/// They then stay masked in later runs, on dumps from which that text was redacted.
pub(in crate::run) fn note_masked_literals(
    catalog: &Catalog,
    gate: &Gate,
    questions: &mut QuestionList,
) -> io::Result<()> {
    for selector in &catalog.selectors {
        for literal in selector.query.wording.identifier_literals() {
            if literal.identifier().is_some_and(|id| gate.has_learnt_to_hide(id)) {
                questions.key_or_add(Question::masking(literal))?;
            }
        }
    }
    Ok(())
}

fn is_absent(id: Identifier, trees: &[&Tree]) -> bool {
    trees.iter().all(|tree| tree.identifiers().find(&id.text()).is_none())
}

fn has_withheld_row_id(tree: &Tree) -> bool {
    let mut rows = tree.elements().filter(|&element| is_row_or_tab(element));
    rows.any(|row| matches!(row.symbol(Property::AutomationId), Fact::Withheld { .. }))
}

/// All the visible text that the selectors ask for, as one.
fn tested_text(tests: &[&PropertyTest]) -> Text<'static> {
    let mut parts = Vec::new();
    for test in tests {
        if Property::CONTENT.contains(&test.property()) {
            parts.extend([test.literal.text(), Text::new("\0")]);
        }
    }
    Text::concat(&parts)
}

/// For a literal that tests part of an id, as `Alice` does in `contains(@AutomationId, 'Alice')`.
fn is_only_in_hidden_ids(
    part: Identifier,
    trees: &[&Tree],
    private: &PrivateIds,
    is_any_id_redacted: bool,
) -> bool {
    if part.is_lead_in() || RevealingWords::of(part).is_empty() {
        return false;
    }
    let mut could_be_hidden = is_any_id_redacted;
    for tree in trees {
        for symbol in tree.identifiers().containing(&part.text()) {
            if !private.contains(tree.identifiers().get(symbol)) {
                return false;
            }
            could_be_hidden = true;
        }
    }
    could_be_hidden
}
