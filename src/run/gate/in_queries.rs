//! Finds the ids in selectors that carry text, although no element has them.
//!
//! A selector may ask for `chat_Alice` on a day when that chat is not there, or was redacted.

use foldhash::HashSet;

use crate::dump::tree::{Property, Tree};
use crate::privacy::{Identifier, PrivateIds, RevealingWords, Text};
use crate::selector::query::{PropertyTest, Query};

pub(super) fn find(queries: &[&Query], trees: &[&Tree], private: &mut PrivateIds) {
    let tests: Vec<&PropertyTest> =
        queries.iter().flat_map(|query| query.property_tests()).collect();
    let absent_ids: Vec<RevealingWords> = queries
        .iter()
        .flat_map(|query| query.wording.identifiers())
        .filter(|id| trees.iter().all(|tree| tree.identifiers().find(&id.text()).is_none()))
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
    for words in &absent_ids {
        let id = words.identifier();
        private.add_if_in_family(id);
        if !words.is_empty() && hidden_lengths.contains(&id.text().length()) {
            private.add(id);
        }
    }

    for test in tests {
        if let Some(part) = test.literal.identifier()
            && !test.is_equality()
            && is_only_in_hidden_ids(part, trees, private, !hidden_lengths.is_empty())
        {
            private.add(part);
        }
    }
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
