//! Pure functions on `&str`. They never see a dump: `privacy` calls them on its behalf.

pub(crate) mod best_match;
pub(crate) mod disguises;
pub(crate) mod escapes;
pub(crate) mod families;
pub(crate) mod interner;
pub(crate) mod letter_pairs;
pub(crate) mod near_match;
pub(crate) mod pattern_set;
pub(crate) mod placeholders;
pub(crate) mod python_regex;
pub(crate) mod rename;
pub(crate) mod repeats;
pub(crate) mod shape;
pub(crate) mod vocabulary;
pub(crate) mod words;
pub(crate) mod xpath;

pub(crate) fn contains_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}

/// Whether `word` is one of `words`, which spaces part.
pub(crate) fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}
