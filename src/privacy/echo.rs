//! Whether an identifier repeats a word of some text, as `chat_Alice` repeats "Alice".

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::{Identifier, Text, vocabulary};

/// Shorter numbers count rows and tabs; longer ones can be accounts, years or room numbers.
const SHORTEST_TELLING_NUMBER: usize = 3;

/// The words of one identifier that would give text away, found once and tried on many texts.
pub(crate) struct RevealingWords<'a> {
    identifier: Identifier<'a>,
    words: Vec<&'a str>,
}

impl<'a> RevealingWords<'a> {
    pub(crate) fn of(identifier: Identifier<'a>) -> Self {
        let raw = identifier.raw();
        // Windows Forms makes these from a base class and a hash, and never from text.
        if vocabulary::is_toolkit_name(raw) || raw.starts_with("WindowsForms10.") {
            return Self { identifier, words: Vec::new() };
        }
        Self { identifier, words: words(raw).filter(|word| is_telling(word)).collect() }
    }

    pub(crate) fn identifier(&self) -> Identifier<'a> {
        self.identifier
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// As much of `text` as any of `echoes` could repeat. For many, one pass over a long text
    /// costs less than a search for each of their words.
    pub(super) fn excerpt<'t>(echoes: impl Iterator<Item = &'a Self>, text: &'t Text) -> Text<'t> {
        const FEW_WORDS: usize = 100;
        let wanted: HashSet<&str> = echoes.flat_map(|echo| &echo.words).copied().collect();
        let is_unspaced = |word: &&str| word.starts_with(|c| script(c) == Script::Unspaced);
        if wanted.len() <= FEW_WORDS || wanted.iter().any(is_unspaced) {
            return Text::new(text.raw());
        }
        let found: BTreeSet<&str> =
            words(text.raw()).filter(|word| wanted.contains(word)).collect();
        Text::new(found.into_iter().collect::<Vec<_>>().join(" "))
    }

    pub(super) fn first_repeated(&self, text: &Text) -> Option<&'a str> {
        self.words.iter().copied().find(|word| is_word_of(word, text.raw()))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Script {
    /// Punctuation and spaces.
    None,
    Spaced,
    /// Chinese, Japanese, Korean and Thai run their words together.
    Unspaced,
}

fn script(c: char) -> Script {
    match c {
        '\u{0E00}'..='\u{0E7F}' => Script::Unspaced,
        _ if !c.is_alphanumeric() => Script::None,
        '\u{2E80}'..='\u{D7FF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'.. => Script::Unspaced,
        _ => Script::Spaced,
    }
}

/// Runs of letters and digits in one script. camelCase is one word.
fn words(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c| script(c) == Script::None);
        let current = script(rest.chars().next()?);
        let (word, after) =
            rest.split_at(rest.find(|c| script(c) != current).unwrap_or(rest.len()));
        rest = after;
        Some(word)
    })
}

fn is_telling(word: &str) -> bool {
    if word.bytes().all(|byte| byte.is_ascii_digit()) {
        return word.len() >= SHORTEST_TELLING_NUMBER;
    }
    word.len() > 1 && !vocabulary::is_ui_word(word)
}

fn is_word_of(word: &str, text: &str) -> bool {
    if word.starts_with(|c| script(c) == Script::Unspaced) {
        let is_inside = |part: &str| part.chars().nth(1).is_some() && word.contains(part);
        return text.contains(word) || words(text).any(|part| is_inside(part) && is_telling(part));
    }
    let is_edge = |neighbour: Option<char>| neighbour.is_none_or(|c| script(c) != Script::Spaced);
    occurs_in(word, text)
        && text.match_indices(word).any(|(at, _)| {
            let (before, from_word) = text.split_at(at);
            is_edge(before.chars().next_back())
                && is_edge(from_word.split_at(word.len()).1.chars().next())
        })
}

/// Runs for each id on each text of its element, where setting up a search would cost the most.
fn occurs_in(word: &str, text: &str) -> bool {
    const SHORT: usize = 64;
    let word_bytes = word.as_bytes();
    match text.len() {
        ..SHORT => {
            text.as_bytes().windows(word.len()).any(|at| at[0] == word_bytes[0] && at == word_bytes)
        }
        _ => text.contains(word),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn repeats(identifier: &str, text: &str) -> bool {
        RevealingWords::of(Identifier::new(identifier)).first_repeated(&Text::new(text)).is_some()
    }

    #[test]
    fn a_shared_word_gives_text_away() {
        assert!(repeats("chat_Ingrid Holm", "Ingrid Holm\n09:41"));
        assert!(repeats("acct-40417", "Account 40417"));
        assert!(repeats("item林小雨", "林小雨在线"));
        assert!(repeats("会话林小雨", "林小雨 10:02"));
    }

    #[test]
    fn common_words_other_case_and_camel_case_do_not() {
        assert!(!repeats("Close", "Close"));
        assert!(!repeats("btn_ledger", "Ledger"));
        assert!(!repeats("btnLedger", "Ledger"));
        assert!(!repeats("Row_12", "Row 12"));
        assert!(!repeats("Led", "Ledger"));
        assert!(!repeats("保存按钮", "保存"));
    }
}
