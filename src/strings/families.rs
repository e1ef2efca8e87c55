//! Ids that an app builds from one pattern, such as `session_item_` followed by a contact's name.
//!
//! Such ids are a family, which is named by their fixed part: a prefix, or sometimes a suffix.

use super::vocabulary::{is_common_word, is_record_word};
use super::words::{control_kinds, is_number, words};

/// The characters that separate the fixed part of an id from the data.
const SEPARATORS: [char; 10] = ['_', '-', ':', '.', '/', '#', '|', '=', '[', '('];

/// In characters.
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

/// Shortest first: `chat_` and `chat_item_` for `chat_item_Ann`. A prefix ends after a separator
/// or a space, or between an ASCII character and a non-ASCII one.
pub(crate) fn prefixes(id: &str) -> impl Iterator<Item = &str> {
    let pairs = id.chars().zip(id.char_indices().skip(1)).take(LONGEST_PREFIX);
    pairs.filter_map(|(previous, (at, c))| {
        let is_end = SEPARATORS.contains(&previous)
            || previous == ' '
            || (previous.is_ascii() && !c.is_ascii());
        if is_end { Some(id.split_at(at).0) } else { None }
    })
}

/// Whether `other` starts with the shortest prefix of `id`, as with `order_ann` and `order_bob`.
/// An object path such as `Main.` and a naming convention such as `grp_` do not count.
pub(crate) fn share_a_prefix(id: &str, other: &str) -> bool {
    prefixes(id).next().is_some_and(|prefix| {
        other.starts_with(prefix) && !prefix.ends_with('.') && !is_convention(prefix)
    })
}

/// The id from its last separator on, if a common word follows that: `_row` for `Ann_row`.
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

/// Whether the part after the shortest prefix looks like human text, as in `chat_Ann Lee`: it has
/// a space or a non-ASCII character.
pub(crate) fn has_written_tail(id: &str) -> bool {
    let tail = prefixes(id).next().and_then(|prefix| id.strip_prefix(prefix));
    tail.is_some_and(|tail| tail.contains(' ') || !tail.is_ascii())
}

/// Whether it looks like a prefix followed by data. `chat_Ann` does. `btn_Ann` starts with a naming
/// convention, and `chat_list` and `chat_12` end in a common word or a number, so they do not.
pub(crate) fn could_be_built_from_text(id: &str) -> bool {
    let Some(prefix) = prefixes(id).next() else { return false };
    let is_usual_end = words(id).last().is_some_and(|word| is_common_word(word) || is_number(word));
    has_written_tail(id) || (!is_convention(prefix) && !is_usual_end)
}
