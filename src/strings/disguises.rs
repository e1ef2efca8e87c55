//! Finds text in an id that does not quote it: `chat-ann-example`, `chatAnnExample` and
//! `chat_Ann%20Example` all repeat "Ann Example".

use super::vocabulary::is_common_word;
use super::words::{is_number, words};

/// In bytes. A shorter word, such as `de`, turns up in ids by chance.
const SHORTEST_WORD: usize = 3;
/// A word this long counts even inside another, as `alice` does in `chatalice`. A shorter number
/// is taken for a counter.
const DISTINCT_WORD: usize = 5;
/// Only this many words of a text are compared, since an app builds an id from the first few.
const MOST_WORDS_COMPARED: usize = 24;
/// A shorter run of letters is valid hexadecimal or Base64 by chance.
const SHORTEST_ENCODING: usize = 8;

/// An id as lower-case letters and digits, without accents, punctuation or escapes.
pub(crate) struct PlainId {
    letters: String,
    starts: Vec<WordStart>,
}

/// Where one word starts, in bytes: in [`PlainId::letters`], and in the id once it is unescaped.
struct WordStart {
    in_letters: usize,
    in_id: usize,
}

impl PlainId {
    /// `None` if the id has only common words and short numbers, as `gridRow12` has.
    pub(crate) fn of(id: &str) -> Option<Self> {
        let decoded = unescaped(id);
        let id = decoded.as_deref().unwrap_or(id);
        if words(id).all(is_commonplace) {
            return None;
        }
        let mut plain = Self { letters: String::new(), starts: Vec::new() };
        for word in words(id) {
            let in_id = word.as_ptr().addr() - id.as_ptr().addr();
            plain.starts.push(WordStart { in_letters: plain.letters.len(), in_id });
            push_plain(word, &mut plain.letters);
        }
        Some(plain)
    }

    /// The offset in the unescaped id at which it first repeats two consecutive words of `text`,
    /// or a single word if `is_one_word_enough`.
    pub(crate) fn find(&self, text: &str, is_one_word_enough: bool) -> Option<usize> {
        let mut previous = "";
        let mut pair = String::new();
        let mut found = Vec::new();
        for word in words(text).take(MOST_WORDS_COMPARED) {
            pair.clear();
            push_plain(previous, &mut pair);
            let middle = pair.len();
            push_plain(word, &mut pair);
            if is_distinctive_pair(previous, word, &pair) {
                found.extend(self.letters.find(&pair));
            }
            if is_one_word_enough {
                found.extend(self.find_word(pair.split_at(middle).1));
            }
            previous = word;
        }
        let first = found.into_iter().min()?;
        self.starts.iter().rfind(|start| start.in_letters <= first).map(|start| start.in_id)
    }

    fn find_word(&self, word: &str) -> Option<usize> {
        // One Chinese character is part of too many words.
        if word.len() < SHORTEST_WORD || word.chars().count() == 1 {
            return None;
        }
        let mut places = self.letters.match_indices(word).map(|(at, _)| at);
        let at = places.find(|&at| {
            word.len() >= DISTINCT_WORD
                || (self.is_word_boundary(at) && self.is_word_boundary(at + word.len()))
        })?;
        if is_commonplace(word) { None } else { Some(at) }
    }

    fn is_word_boundary(&self, at: usize) -> bool {
        at == self.letters.len()
            || self.starts.binary_search_by_key(&at, |start| start.in_letters).is_ok()
    }
}

/// A common word or a short number, which any id could have.
fn is_commonplace(word: &str) -> bool {
    if is_number(word) { word.len() < DISTINCT_WORD } else { is_common_word(word) }
}

/// Whether two consecutive words are unlikely to be in an id by chance. "Ann Lee" and "202 555"
/// are distinctive. "Order History" and "Row 12" are not.
fn is_distinctive_pair(first: &str, second: &str, joined: &str) -> bool {
    if first.is_empty() || joined.len() < SHORTEST_WORD + 1 || is_commonplace(joined) {
        return false;
    }
    match (is_number(first), is_number(second)) {
        (true, true) => true,
        (false, false) => !is_common_word(first) || !is_common_word(second),
        _ => false,
    }
}

/// The letters and digits of `text`, in lower case and without accents: "Zoë Lee" is `zoelee`.
pub(crate) fn plain(text: &str) -> String {
    let mut letters = String::new();
    for word in words(text) {
        push_plain(word, &mut letters);
    }
    letters
}

fn push_plain(word: &str, letters: &mut String) {
    if word.is_ascii() {
        letters.extend(word.chars().map(|c| c.to_ascii_lowercase()));
    } else {
        letters.extend(word.chars().flat_map(char::to_lowercase).map(without_accent));
    }
}

fn without_accent(c: char) -> char {
    // Each group is a base letter, then its accented forms.
    const ACCENTED: &str = "aàáâãäåāăą cçćč dďđ eèéêëēėęě gğģ iìíîïīįı lłľļ nñńňņ oòóôõöøōő rř \
        sśšşș tťţț uùúûüūůű yýÿ zźżž её";
    let forms = ACCENTED.split(' ').find(|forms| forms.contains(c));
    forms.and_then(|forms| forms.chars().next()).unwrap_or(c)
}

pub(crate) fn has_escape(id: &str) -> bool {
    let mut marks = id.match_indices(['%', '&', '_']);
    marks.any(|(at, _)| escape_at(id.split_at(at).1).is_some())
}

/// The id with its escapes resolved or, if it has none, with a hexadecimal or Base64 tail decoded.
/// `None` if it has neither.
pub(crate) fn unescaped(id: &str) -> Option<String> {
    if !has_escape(id) {
        return with_tail_decoded(id);
    }
    let mut bytes = Vec::new();
    let mut rest = id;
    while let Some(c) = rest.chars().next() {
        let (escape, after) =
            escape_at(rest).unwrap_or((Escape::Character(c), rest.split_at(c.len_utf8()).1));
        match escape {
            Escape::Byte(byte) => bytes.push(byte),
            Escape::Character(c) => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
        }
        rest = after;
    }
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

enum Escape {
    Byte(u8),
    Character(char),
}

/// The escape that `text` starts with, and what follows it: a URL's `%20`, JavaScript's `%u0020`,
/// .NET's `_x0020_`, or XML's `&#32;` and `&#x20;`.
fn escape_at(text: &str) -> Option<(Escape, &str)> {
    let mut radix = 16;
    let (digits, after) = if let Some(rest) = text.strip_prefix("%u") {
        rest.split_at_checked(4)?
    } else if let Some(rest) = text.strip_prefix('%') {
        let (digits, after) = rest.split_at_checked(2)?;
        return Some((Escape::Byte(u8::from_str_radix(digits, radix).ok()?), after));
    } else if let Some(rest) = text.strip_prefix("_x") {
        let (digits, after) = rest.split_at_checked(4)?;
        (digits, after.strip_prefix('_')?)
    } else {
        let mut rest = text.strip_prefix("&#")?;
        match rest.strip_prefix('x') {
            Some(hexadecimal) => rest = hexadecimal,
            None => radix = 10,
        }
        let (digits, after) = rest.split_at(rest.find(|c: char| !c.is_digit(radix))?);
        (digits, after.strip_prefix(';')?)
    };
    Some((Escape::Character(char::from_u32(u32::from_str_radix(digits, radix).ok()?)?), after))
}

/// Decodes a tail in hexadecimal or Base64: `chat_QW5uIEV4` becomes `chat_Ann Ex QW5uIEV4`.
fn with_tail_decoded(id: &str) -> Option<String> {
    let (lead_in, tail) = id.split_at(id.rfind(['_', '-', ':']).map_or(0, |at| at + 1));
    if tail.len() < SHORTEST_ENCODING || tail.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return None;
    }
    let bytes = hex::decode(tail).ok().or_else(|| decode_base64(tail))?;
    let text = String::from_utf8(bytes).ok()?;
    // The tail stays, since it may be no encoding after all.
    if text.contains(char::is_control) { None } else { Some(format!("{lead_in}{text} {tail}")) }
}

fn decode_base64(encoded: &str) -> Option<Vec<u8>> {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut bytes = Vec::new();
    let mut bits: u32 = 0;
    let mut bit_count = 0;
    for digit in encoded.trim_end_matches('=').bytes() {
        bits = bits << 6 | memchr::memchr(digit, DIGITS)? as u32;
        bit_count += 6;
        if bit_count >= 8 {
            bit_count -= 8;
            bytes.push((bits >> bit_count) as u8);
        }
    }
    Some(bytes)
}
