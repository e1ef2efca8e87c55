//! Finds the labels on a line, such as `name=` and `Control Type: `.

use crate::dump::read::walk::Field;

/// No label is longer, in characters.
const LONGEST: usize = 40;
pub(super) const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
pub(super) const OPENERS: [char; 3] = ['(', '[', '{'];
pub(super) const CLOSERS: [char; 3] = [')', ']', '}'];

#[derive(Clone, Copy)]
pub(super) struct Label<'t> {
    pub word: &'t str,
    pub field: Field,
    /// `=` or `:`, with the spaces that belong to it.
    pub sign: &'t str,
}

/// A label in the middle of some text.
pub(super) struct Found<'t> {
    pub label: Label<'t>,
    pub at: usize,
    /// Whether more than one space, or a delimiter or a bracket, parts it from what comes before.
    pub has_wide_gap_before: bool,
}

impl<'t> Label<'t> {
    /// The label that `text` starts with, which may be two words.
    pub(super) fn at_start(text: &'t str) -> Option<Self> {
        let first = word_length(text)?;
        Self::ending_at(text, first).or_else(|| {
            let second = word_length(text.split_at(first).1.strip_prefix(' ')?)?;
            let label = Self::ending_at(text, first + 1 + second)?;
            // In `Window class=a`, the first word is a control type.
            let is_known = label.field != Field::Unknown && !text.starts_with("Window ");
            if is_known { Some(label) } else { None }
        })
    }

    fn ending_at(text: &'t str, length: usize) -> Option<Self> {
        let (word, rest) = text.split_at(length);
        // Neither `C:\` nor `https://` is a label.
        if rest.starts_with(":\\") || rest.starts_with("://") {
            return None;
        }
        let sign = [" = ", ": ", "=", ":"].into_iter().find(|sign| rest.starts_with(sign))?;
        Some(Self { word, field: Field::named(word), sign })
    }

    pub(super) fn length(self) -> usize {
        self.word.len() + self.sign.len()
    }
}

fn word_length(text: &str) -> Option<usize> {
    if !text.starts_with(char::is_alphabetic) {
        return None;
    }
    let mut characters = text.char_indices().take(LONGEST);
    characters.find(|&(_, c)| !c.is_alphanumeric() && !"_.-".contains(c)).map(|(at, _)| at)
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || DELIMITERS.contains(&c)
}

/// Every label in `text` that follows a separator or an opening bracket.
pub(super) fn all(text: &str) -> impl Iterator<Item = Found<'_>> {
    text.match_indices(|c| is_separator(c) || OPENERS.contains(&c)).filter_map(|(start, mark)| {
        let at = start + mark.len();
        let (before, rest) = text.split_at(at);
        let length = word_length(rest)?;
        let gap = before.strip_suffix(' ').unwrap_or(before);
        let has_wide_gap_before = gap.ends_with(|c| is_separator(c) || OPENERS.contains(&c));
        let label = if has_wide_gap_before {
            Label::at_start(rest)?
        } else {
            Label::ending_at(rest, length)?
        };
        Some(Found { label, at, has_wide_gap_before })
    })
}
