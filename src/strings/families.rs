//! Ids that an app builds from one pattern, as `session_item_` and a contact's name.

use super::vocabulary::{is_common_word, is_record_word};
use super::words::{control_kinds, is_number, words};

/// What parts the programmer's words from the data.
const SEPARATORS: [char; 10] = ['_', '-', ':', '.', '/', '#', '|', '=', '[', '('];

/// In bytes. A longer start of an id is not looked at.
const LONGEST_PREFIX: usize = 128;

/// The family of an id whose text starts at `text_start`: `chat_` for `chat_Ann`. An id that starts
/// with its text is known by its end: `_row` for `Ann_row`. Empty if it has neither.
pub(crate) fn family_of(id: &str, text_start: usize) -> &str {
    if text_start == 0 {
        return suffix(id).unwrap_or_default();
    }
    prefixes(id).take_while(|prefix| prefix.len() <= text_start).last().unwrap_or_default()
}

/// Every family to which an id could belong.
pub(crate) fn possible_families(id: &str) -> impl Iterator<Item = &str> {
    prefixes(id).chain(suffix(id))
}

/// Shortest first. One ends after a separator or a space, or where ASCII ends.
pub(crate) fn prefixes(id: &str) -> impl Iterator<Item = &str> {
    let pairs = id.chars().zip(id.char_indices().skip(1)).take(LONGEST_PREFIX);
    pairs.filter_map(|(previous, (at, c))| {
        let is_end = SEPARATORS.contains(&previous)
            || previous == ' '
            || (previous.is_ascii() && !c.is_ascii());
        if is_end { Some(id.split_at(at).0) } else { None }
    })
}

/// As `order_ann` and `order_bob` do. A dot parts an object's path, and `grp_` is a convention.
pub(crate) fn share_a_prefix(id: &str, other: &str) -> bool {
    prefixes(id).next().is_some_and(|prefix| {
        other.starts_with(prefix) && !prefix.ends_with('.') && !is_convention(prefix)
    })
}

fn suffix(id: &str) -> Option<&str> {
    let (_, suffix) = id.split_at(id.rfind(SEPARATORS).filter(|&at| at > 0)?);
    if words(suffix).next().is_some_and(is_common_word) { Some(suffix) } else { None }
}

/// Whether a family is only a naming convention, as `btn_` and the CSS of `icon icon-` are.
pub(crate) fn is_convention(family: &str) -> bool {
    family.trim_end().contains(' ')
        || words(family).last().is_none_or(|word| control_kinds(&word.to_ascii_lowercase()) != 0)
}

/// Whether it starts or ends with a word such as `card` or `contact`.
pub(crate) fn names_a_record(id: &str) -> bool {
    words(id).next().is_some_and(is_record_word)
        || suffix(id).and_then(|suffix| words(suffix).next()).is_some_and(is_record_word)
}

/// Whether what follows its first prefix has a space or leaves ASCII, as programmers' words rarely do.
pub(crate) fn has_written_tail(id: &str) -> bool {
    let tail = prefixes(id).next().and_then(|prefix| id.strip_prefix(prefix));
    tail.is_some_and(|tail| tail.contains(' ') || !tail.is_ascii())
}

/// Whether it has a prefix that could be a family's, and then more than common words.
pub(crate) fn could_be_built_from_text(id: &str) -> bool {
    let Some(prefix) = prefixes(id).next() else { return false };
    let is_usual_end = words(id).last().is_some_and(|word| is_common_word(word) || is_number(word));
    has_written_tail(id) || (!is_convention(prefix) && !is_usual_end)
}
