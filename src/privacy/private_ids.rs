//! The ids and class names that are known, or look as if they are built, to carry text.

use foldhash::HashSet;

use super::{Identifier, RevealingWords, Text};

/// A shorter prefix, such as `btn_`, does not mark a family of ids built from text.
const SHORTEST_FAMILY_PREFIX: usize = 5;

#[derive(Default)]
pub(crate) struct PrivateIds {
    ids: HashSet<Box<str>>,
    /// What stands before the text in those ids, as `chat_item_` does.
    family_prefixes: HashSet<Box<str>>,
}

impl PrivateIds {
    pub(crate) fn contains(&self, identifier: Identifier) -> bool {
        self.ids.contains(identifier.raw()) || super::gate::looks_personal(identifier.raw())
    }

    pub(crate) fn add(&mut self, identifier: Identifier) {
        self.ids.insert(identifier.raw().into());
    }

    /// Adds an identifier if `text` has one of its words, and says whether it did.
    pub(crate) fn add_if_repeated(&mut self, words: &RevealingWords, text: &Text) -> bool {
        let Some(word) = words.first_repeated(text) else { return false };
        self.add(words.identifier());
        let prefix = words.identifier().raw().split(word).next().unwrap_or_default();
        if prefix.len() >= SHORTEST_FAMILY_PREFIX && Identifier::new(prefix).is_lead_in() {
            self.family_prefixes.insert(prefix.into());
        }
        true
    }

    /// As [`Self::add_if_repeated`], and quicker for many identifiers and one long text.
    pub(crate) fn add_all_repeated(&mut self, identifiers: &[RevealingWords], text: &Text) {
        let excerpt = RevealingWords::excerpt(identifiers.iter(), text);
        for words in identifiers {
            self.add_if_repeated(words, &excerpt);
        }
    }

    /// Adds `chat_item_Bob` if `chat_item_Alice` was found to repeat text.
    pub(crate) fn add_if_in_family(&mut self, identifier: Identifier) {
        let raw = identifier.raw();
        let mut prefixes = self.family_prefixes.iter();
        if prefixes.any(|prefix| raw.len() > prefix.len() && raw.starts_with(&**prefix)) {
            self.add(identifier);
        }
    }
}
