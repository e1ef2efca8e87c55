//! The ids and class names that are known, or look as if they are built, to carry text.

use foldhash::HashSet;

use super::{Identifier, Text};
use crate::strings::{repeats, vocabulary};

/// A shorter prefix, such as `btn_`, does not mark a family of ids built from text.
const SHORTEST_FAMILY_PREFIX: usize = 5;

/// The words of one identifier that would give text away, found once and tried on many texts.
pub(crate) struct RevealingWords<'a> {
    identifier: Identifier<'a>,
    words: Vec<&'a str>,
}

impl<'a> RevealingWords<'a> {
    pub(crate) fn of(identifier: Identifier<'a>) -> Self {
        Self { identifier, words: repeats::revealing_words(identifier.raw()) }
    }

    pub(crate) fn identifier(&self) -> Identifier<'a> {
        self.identifier
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }
}

#[derive(Default)]
pub(crate) struct PrivateIds {
    ids: HashSet<Box<str>>,
    /// What stands before the text in those ids, as `chat_item_` does.
    family_prefixes: HashSet<Box<str>>,
}

impl PrivateIds {
    pub(crate) fn contains(&self, identifier: Identifier) -> bool {
        self.ids.contains(identifier.raw()) || vocabulary::looks_personal(identifier.raw())
    }

    pub(crate) fn add(&mut self, identifier: Identifier) {
        self.ids.insert(identifier.raw().into());
    }

    /// Adds an identifier if `text` has one of its words, and says whether it did.
    pub(crate) fn add_if_repeated(&mut self, words: &RevealingWords, text: &Text) -> bool {
        let repeated = words.words.iter().find(|word| repeats::is_word_of(word, text.raw()));
        let Some(word) = repeated else { return false };
        self.add(words.identifier());
        let prefix = words.identifier().raw().split(word).next().unwrap_or_default();
        if prefix.len() >= SHORTEST_FAMILY_PREFIX && repeats::is_lead_in(prefix) {
            self.family_prefixes.insert(prefix.into());
        }
        true
    }

    /// As [`Self::add_if_repeated`], and quicker for many identifiers and one long text.
    pub(crate) fn add_all_repeated(&mut self, identifiers: &[RevealingWords], text: &Text) {
        let wanted = identifiers.iter().flat_map(|id| &id.words).copied().collect();
        let excerpt = repeats::excerpt(text.raw(), &wanted).map(Text::new);
        for words in identifiers {
            self.add_if_repeated(words, excerpt.as_ref().unwrap_or(text));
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
