//! What other programs write in place of the text that they redact.

use super::words::words;

/// In bytes.
const LONGEST_LABEL: usize = 48;
/// One or two stars mark a required field.
const SHORTEST_MASK: usize = 3;

const MASK_CHARACTERS: [char; 9] = ['*', '•', '●', '█', '■', '＊', '#', 'x', 'X'];
const REDACTION_WORDS: &str = "\
    redacted masked hidden removed withheld censored scrubbed omitted filtered private sensitive \
    anonymized anonymised pii";
/// In brackets, as in `<text>`, these stand for text without saying that it was removed.
const STAND_IN_WORDS: &str = "name text string value";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placeholder {
    /// It says that text was taken out, as `[REDACTED]` and `<hidden:4>` do.
    Label,
    /// `***` or `<text>`, which an app may show too.
    Mask,
    /// `*` or `xx`, which counts as redaction only in a dump that has no real Name.
    ShortMask,
}

impl Placeholder {
    pub(crate) fn of(text: &str) -> Option<Self> {
        match text.chars().next()? {
            first if MASK_CHARACTERS.contains(&first) => mask(text, first),
            '[' | '<' | '{' | '(' | '_' | 'R' | 'r' => label(text),
            _ => None,
        }
    }
}

fn mask(text: &str, character: char) -> Option<Placeholder> {
    if !text.chars().all(|c| c == character || c == ' ') {
        return label(text);
    }
    let is_short = text.chars().count() < SHORTEST_MASK;
    Some(if is_short { Placeholder::ShortMask } else { Placeholder::Mask })
}

fn label(text: &str) -> Option<Placeholder> {
    if text.len() > LONGEST_LABEL {
        return None;
    }
    let inside = text.trim_matches(|c: char| c.is_ascii_punctuation());
    if inside.eq_ignore_ascii_case("redacted") {
        return Some(Placeholder::Label);
    }
    if !text.starts_with(['[', '<', '{']) || !text.ends_with([']', '>', '}']) {
        return None;
    }
    if words(inside).any(|word| is_among(word, REDACTION_WORDS)) {
        Some(Placeholder::Label)
    } else if is_among(inside, STAND_IN_WORDS) {
        Some(Placeholder::Mask)
    } else {
        None
    }
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
