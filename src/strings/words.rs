//! Splits an id into words, and knows the words that only name a kind of control.

use std::sync::LazyLock;

use foldhash::HashMap;

/// Words that say what kind of control an id names, and not which one. Each line is one kind.
const CONTROL_WORDS: [&str; 15] = [
    "btn button cmd 按 钮 鈕",
    "box edit field input tb text textbox txt 框",
    "label lbl text",
    "link lnk",
    "box cb check checkbox chk 框",
    "box cb cbo cmb combo 框",
    "radio rb",
    "box grid list lst view",
    "box container group grp layout pane panel pnl",
    "menu mi mnu",
    "tab",
    "dialog dlg form frm window wnd",
    "bar strip tool",
    "control ctl ctrl",
    "part",
];

/// The kinds of control that a word can stand for, with a bit for each. 0 for any other word.
pub(crate) fn control_kinds(lowercase_word: &str) -> u16 {
    static KINDS: LazyLock<HashMap<&str, u16>> = LazyLock::new(|| {
        let mut kinds = HashMap::default();
        for (index, line) in CONTROL_WORDS.iter().enumerate() {
            for word in line.split(' ') {
                *kinds.entry(word).or_default() |= 1 << index;
            }
        }
        kinds
    });
    KINDS.get(lowercase_word).copied().unwrap_or(0)
}

/// `PART_URLField12` is `PART`, `URL`, `Field` and `12`. In a script without letter case, each
/// character is a word.
pub(crate) fn words(id: &str) -> impl Iterator<Item = &str> {
    split(id, |previous, c, next| {
        starts_hump(previous, c, next)
            || c.is_numeric() != previous.is_numeric()
            || is_caseless(c)
            || is_caseless(previous)
    })
}

/// As in a sentence, where `btnSave2` is one word. A change of script ends a word too.
pub(crate) fn whole_words(text: &str) -> impl Iterator<Item = &str> {
    split(text, |previous, c, _| is_unspaced(previous) != is_unspaced(c))
}

/// `btnOKDialog2` becomes `btn_ok_dialog2`. A character that is not kept ends a word.
pub(crate) fn snake_case(name: &str, is_kept: fn(char) -> bool) -> String {
    let parts = split(name, starts_hump).flat_map(|word| word.split(|c| !is_kept(c)));
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    parts.join("_").chars().flat_map(char::to_lowercase).collect()
}

/// Ends a word at punctuation and spaces, and wherever `starts_word(previous, c, next)` holds.
fn split(
    mut rest: &str,
    starts_word: impl Fn(char, char, Option<char>) -> bool,
) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c| !is_in_word(c));
        let mut characters = rest.char_indices().peekable();
        let (_, mut previous) = characters.next()?;
        let mut end = rest.len();
        while let Some((at, c)) = characters.next() {
            let next = characters.peek().map(|&(_, next)| next);
            if !is_in_word(c) || starts_word(previous, c, next) {
                end = at;
                break;
            }
            previous = c;
        }
        let (word, after) = rest.split_at(end);
        rest = after;
        Some(word)
    })
}

/// As the `S` of `btnSave` and the `F` of `URLField` do.
#[inline]
fn starts_hump(previous: char, c: char, next: Option<char>) -> bool {
    c.is_uppercase() && (!previous.is_uppercase() || next.is_some_and(char::is_lowercase))
}

#[inline]
fn is_caseless(c: char) -> bool {
    c.is_alphabetic() && !c.is_lowercase() && !c.is_uppercase()
}

/// Letters and digits, and the tone marks of Thai, which Unicode counts as neither.
#[inline]
pub(crate) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || is_unspaced(c)
}

/// Chinese, Japanese, Korean and Thai run their words together.
#[inline]
pub(crate) fn is_unspaced(c: char) -> bool {
    match c {
        '\u{0E00}'..='\u{0E7F}' => true,
        '\u{2E80}'..='\u{D7FF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'.. => c.is_alphanumeric(),
        _ => false,
    }
}

/// For one of [`words`], which never mixes digits and letters.
pub(crate) fn is_number(word: &str) -> bool {
    word.starts_with(char::is_numeric)
}

/// ASCII digits, and at least one.
pub(crate) fn is_digits(value: &str) -> bool {
    !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `phrase` occurs in `text` without splitting a word: `Save` in `Save as`, not in `Saved`.
pub(crate) fn has_phrase(text: &str, phrase: &str) -> bool {
    text.match_indices(phrase).any(|(start, _)| {
        let (before, rest) = text.split_at(start);
        let after = rest.split_at(phrase.len()).1;
        !splits_word(before, phrase) && !splits_word(phrase, after)
    })
}

fn splits_word(left: &str, right: &str) -> bool {
    left.ends_with(is_in_spaced_word) && right.starts_with(is_in_spaced_word)
}

fn is_in_spaced_word(c: char) -> bool {
    is_in_word(c) && !is_unspaced(c)
}
