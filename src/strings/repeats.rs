//! Whether an id repeats a word of some text, as `chat_Alice` repeats "Alice".

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::vocabulary::{is_common_word, is_made_by_toolkit, is_ui_word};
use super::words::{is_digits, is_in_word, is_number, is_unspaced, whole_words, words};

/// Shorter numbers count rows and tabs; longer ones can be accounts, years or room numbers.
const SHORTEST_REVEALING_NUMBER: usize = 3;

/// A number with fewer digits may count rows, even where a Name repeats it.
const SHORTEST_RECORD_NUMBER: usize = 5;
/// A text of up to this many words may be a name or a label. A longer one is prose.
const MOST_WORDS_IN_A_NAME: usize = 3;

/// A 64-bit Bloom filter of words. If two filters do not overlap, they have no word in common.
#[derive(Clone, Copy, Default)]
pub(crate) struct WordFilter(u64);

impl WordFilter {
    const ANY: Self = Self(u64::MAX);

    pub(crate) fn of_words(words: &[&str]) -> Self {
        words.iter().fold(Self::default(), |filter, word| filter.with(word.as_bytes()))
    }

    pub(crate) fn of_text(text: &str) -> Self {
        // In scripts without spaces a word can match part of another, so nothing is ruled out.
        if !text.is_ascii() {
            return Self::ANY;
        }
        let words = text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric());
        words.fold(Self::default(), Self::with)
    }

    /// Sets the word's bit, which is a cheap hash of its first byte, last byte and length.
    fn with(self, word: &[u8]) -> Self {
        let (Some(&first), Some(&last)) = (word.first(), word.last()) else { return self };
        Self(self.0 | 1 << ((usize::from(first) * 7 + usize::from(last) * 3 + word.len()) % 64))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// The words of an id that would give text away.
pub(crate) fn revealing_words(id: &str) -> Vec<&str> {
    if is_made_by_toolkit(id) {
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

/// A stricter [`is_word_of`] for the text of a nearby element, where chance matches are likelier.
/// Common words do not count, and nor does a lower-case word in prose.
pub(crate) fn is_telling_word_of(word: &str, text: &str) -> bool {
    if !is_word_of(word, text) || is_common_word(word) || words(word).all(is_common_word) {
        return false;
    }
    let is_lowercase = word.bytes().all(|byte| byte.is_ascii_lowercase());
    !is_lowercase || text.split_whitespace().nth(MOST_WORDS_IN_A_NAME).is_none()
}

/// If `id` ends with the whole first line of `text`, the offset at which that line starts. It finds
/// names that are too short to be compared word by word, as in `chat_Q.Z` and `chat_Al`.
pub(crate) fn find_first_line(id: &str, text: &str) -> Option<usize> {
    let line = text.lines().next()?.trim();
    let lead_in = id.strip_suffix(line)?;
    let is_telling = line.chars().count() > 1
        && words(line).any(|word| !is_common_word(word) && !is_number(word));
    if is_telling && !lead_in.ends_with(continues_word) { Some(lead_in.len()) } else { None }
}

pub(crate) fn is_counter(value: &str) -> bool {
    is_digits(value) && value.len() < SHORTEST_RECORD_NUMBER
}

/// Whether it could be a field's label: a single word, or any text that ends in a colon or a star.
pub(crate) fn is_label(text: &str) -> bool {
    text.trim_end().ends_with([':', '：', '*']) || whole_words(text).nth(1).is_none()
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
