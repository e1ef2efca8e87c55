//! Whether an id repeats a word of some text, as `chat_Alice` repeats "Alice".

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::vocabulary::{is_toolkit_name, is_ui_word};
use super::words::{is_digits, is_in_word, is_unspaced, whole_words};

/// Shorter numbers count rows and tabs; longer ones can be accounts, years or room numbers.
const SHORTEST_REVEALING_NUMBER: usize = 3;

/// The words of an id that would give text away.
pub(crate) fn revealing_words(id: &str) -> Vec<&str> {
    // Windows Forms makes these from a base class and a hash, and never from text.
    if is_toolkit_name(id) || id.starts_with("WindowsForms10.") {
        return Vec::new();
    }
    whole_words(id).filter(|word| is_revealing(word)).collect()
}

fn is_revealing(word: &str) -> bool {
    if is_digits(word) {
        return word.len() >= SHORTEST_REVEALING_NUMBER;
    }
    word.len() > 1 && !is_ui_word(word)
}

/// Those of the `wanted` words that `text` has. For many words, this one pass over a long text
/// costs less than a search for each. `None` if they are few, or cannot be found this way.
pub(crate) fn excerpt(text: &str, wanted: &HashSet<&str>) -> Option<String> {
    const FEW_WORDS: usize = 100;
    if wanted.len() <= FEW_WORDS || wanted.iter().any(|word| word.starts_with(is_unspaced)) {
        return None;
    }
    let found: BTreeSet<&str> = whole_words(text).filter(|word| wanted.contains(word)).collect();
    Some(Vec::from_iter(found).join(" "))
}

pub(crate) fn is_word_of(word: &str, text: &str) -> bool {
    if word.starts_with(is_unspaced) {
        // Without spaces, either can be part of a longer run: `会话林小雨` repeats "林小雨".
        let mut parts = whole_words(text).filter(|part| part.chars().count() > 1);
        return text.contains(word) || parts.any(|part| word.contains(part) && is_revealing(part));
    }
    occurs_in(word, text)
        && text.match_indices(word).any(|(at, _)| {
            let (before, from_word) = text.split_at(at);
            let (_, after) = from_word.split_at(word.len());
            !before.ends_with(continues_word) && !after.starts_with(continues_word)
        })
}

fn continues_word(c: char) -> bool {
    is_in_word(c) && !is_unspaced(c)
}

/// Runs for each id on each text of its element, where setting up a search would cost the most.
fn occurs_in(word: &str, text: &str) -> bool {
    const SHORT_TEXT: usize = 64;
    if text.len() >= SHORT_TEXT {
        return text.contains(word);
    }
    let word = word.as_bytes();
    text.as_bytes().windows(word.len()).any(|window| window[0] == word[0] && window == word)
}

/// Whether it ends where an app would go on with text, as `chat_item_` does.
pub(crate) fn is_lead_in(id: &str) -> bool {
    id.ends_with(['_', '-', ':', ' '])
}
