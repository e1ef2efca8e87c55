//! Splits what follows a line's margin into entries.
//!
//! ```text
//! line  = { entry | separator | bracket }
//! entry = label value | value         type=Button   Name: "OK"   [Button]   'OK'
//! value = quoted | unquoted           either may hold anything, since few authors escape
//! ```

use super::label::{self, CLOSERS, DELIMITERS, Label, OPENERS, is_separator};
use crate::dump::read::values;
use crate::dump::read::walk::Field;
use crate::dump::tree::Property;

pub(super) const QUOTES: [char; 2] = ['"', '\''];
/// Bounds the work for one value. No real value comes near it.
const MOST_QUOTES: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Entry<'t> {
    pub field: Field,
    /// Empty if it has none.
    pub label: &'t str,
    /// What follows the label: `=` or `:`, with its spaces.
    pub sign: &'t str,
    pub value: &'t str,
    pub quote: Option<char>,
    /// Whether more than one space, or a delimiter or a bracket, stands before the next label.
    pub has_wide_gap_after: bool,
    /// Whether the app could have put any words in it.
    pub is_text: bool,
}

impl<'t> Entry<'t> {
    /// A value with neither a label nor quotes, which is no text.
    pub(super) const fn word(field: Field, value: &'t str) -> Self {
        Self {
            field,
            label: "",
            sign: "",
            value,
            quote: None,
            has_wide_gap_after: false,
            is_text: false,
        }
    }
}

pub(super) struct Scanner<'t> {
    rest: &'t str,
    /// Whether the line parts its entries by such wide gaps. If it does, the `name:` in
    /// `Name: File name:, Id: 7` is no label.
    uses_wide_gaps: Option<bool>,
    line: &'t str,
    /// How many brackets are open around the entries, as in `Button (id=a, class=b)`.
    bracket_count: usize,
    /// The quote that the last entry opens, and does not close.
    pub open_quote: Option<char>,
}

impl<'t> Scanner<'t> {
    pub(super) fn new(line: &'t str) -> Self {
        Self { rest: line, uses_wide_gaps: None, line, bracket_count: 0, open_quote: None }
    }

    pub(super) fn next_entry(&mut self) -> Option<Entry<'t>> {
        loop {
            self.rest = self.rest.trim_start_matches(|c| is_separator(c) || "-:>".contains(c));
            if let Some(rest) = self.rest.strip_prefix(CLOSERS) {
                self.bracket_count = self.bracket_count.saturating_sub(1);
                self.rest = rest;
            } else if let Some(entry) = self.remark() {
                return Some(entry);
            } else if let Some(rest) = self.rest.strip_prefix(OPENERS) {
                self.bracket_count += 1;
                self.rest = rest;
            } else if self.rest.is_empty() {
                return None;
            } else {
                return Some(self.entry());
            }
        }
    }

    /// One word or some numbers in brackets: `[Button]`, `(disabled)` or `(1, 2, 30, 40)`.
    fn remark(&mut self) -> Option<Entry<'t>> {
        let inner = self.rest.strip_prefix(['(', '[', '<'])?;
        let length = inner.find(|c: char| !c.is_ascii_alphanumeric() && !"_-,. ".contains(c))?;
        let (value, rest) = inner.split_at(length);
        self.rest = rest.strip_prefix([')', ']', '>'])?;
        Some(Entry::word(Field::Unknown, value.trim()))
    }

    fn entry(&mut self) -> Entry<'t> {
        let label = Label::at_start(self.rest);
        let field = label.map_or(Field::Unknown, |label| label.field);
        self.rest = self.rest.split_at(label.map_or(0, Label::length)).1;
        // Columns are often padded.
        let unpadded = self.rest.trim_start_matches([' ', '\t']);
        let quote = unpadded.chars().next().filter(|c| QUOTES.contains(c));
        let value = match quote {
            Some(quote) => self.quoted(unpadded.split_at(1).1, quote),
            None if may_hold_text(field)
                && let Some(label) = label =>
            {
                self.unquoted_text(label)
            }
            None => self.unquoted_word(label.is_some()),
        };
        let is_number_or_flag = value.parse::<f64>().is_ok() || values::truth(value).is_some();
        let has_wide_gap_after = quote.is_none()
            && self.uses_wide_gaps()
            && label::all(self.rest).next().is_none_or(|next| next.has_wide_gap_before);
        Entry {
            field,
            label: label.map_or("", |label| label.word),
            sign: label.map_or("", |label| label.sign),
            value,
            quote,
            has_wide_gap_after,
            is_text: may_hold_text(field)
                && !(field == Field::Unknown && quote.is_none() && is_number_or_flag),
        }
    }

    fn uses_wide_gaps(&mut self) -> bool {
        *self.uses_wide_gaps.get_or_insert_with(|| {
            label::all(self.line).any(|found| {
                found.has_wide_gap_before
                    && !self.line.split_at(found.at).0.ends_with(OPENERS)
                    && !matches!(found.label.field, Field::Unknown | Field::Edge(_))
            })
        })
    }

    /// `inner` starts after the opening quote.
    fn quoted(&mut self, inner: &'t str, quote: char) -> &'t str {
        let Some(end) = closing_quote(inner, quote) else {
            self.open_quote = Some(quote);
            self.rest = "";
            return inner;
        };
        self.rest = inner.split_at(end + 1).1;
        inner.split_at(end).0
    }

    /// Runs to the next label that is written like its own.
    fn unquoted_text(&mut self, own: Label) -> &'t str {
        let uses_wide_gaps = self.uses_wide_gaps();
        let mut labels = label::all(self.rest);
        let next = labels.find(|next| {
            let is_alike = own.sign.trim() == next.label.sign.trim()
                && !self.rest.split_at(next.at).0.ends_with(OPENERS);
            (is_alike || next.label.field != Field::Unknown)
                && (next.has_wide_gap_before || !uses_wide_gaps)
        });
        let mut value = self.rest.split_at(next.map_or(self.rest.len(), |next| next.at)).0;
        if self.bracket_count > 0 {
            value = value.split_at(unmatched_closer(value).unwrap_or(value.len())).0;
        }
        self.take(value.trim_end_matches(OPENERS).len())
    }

    /// Runs to the next label, quote, delimiter or remark. Brackets that touch it are part of it.
    fn unquoted_word(&mut self, is_labelled: bool) -> &'t str {
        if is_labelled && Label::at_start(self.rest).is_some_and(|l| l.field != Field::Unknown) {
            return "";
        }
        let mut labels = label::all(self.rest).map(|found| found.at).peekable();
        let mut depth = 0_usize;
        let mut is_after_space = false;
        for (at, c) in self.rest.char_indices() {
            while labels.next_if(|&label| label < at).is_some() {}
            let is_next_entry = labels.peek() == Some(&at)
                || (is_after_space && (QUOTES.contains(&c) || OPENERS.contains(&c)))
                || (!is_labelled && at > 0 && (OPENERS.contains(&c) || DELIMITERS.contains(&c)))
                || c == '|'
                || (self.bracket_count > 0 && CLOSERS.contains(&c));
            if depth == 0 && is_next_entry {
                return self.take(at);
            }
            depth += usize::from(OPENERS.contains(&c));
            depth = depth.saturating_sub(usize::from(CLOSERS.contains(&c)));
            is_after_space = c.is_whitespace();
        }
        self.take(self.rest.len())
    }

    /// Consumes a value, and leaves the separator at its end.
    fn take(&mut self, length: usize) -> &'t str {
        let value = self.rest.split_at(length).0.trim_end();
        let value = value.strip_suffix(DELIMITERS).map_or(value, str::trim_end);
        self.rest = self.rest.split_at(value.len()).1;
        value
    }
}

/// The first quote after which the line makes sense: it ends a word, and up to the next label all
/// other quotes are in pairs. So `"Refresh "Orders" now"` is one value.
fn closing_quote(inner: &str, quote: char) -> Option<usize> {
    let mut candidates = inner.match_indices(quote).map(|(at, _)| at).take(MOST_QUOTES);
    candidates.find(|&at| {
        let (value, rest) = inner.split_at(at);
        let rest = rest.split_at(1).1;
        let backslashes = value.len() - value.trim_end_matches('\\').len();
        let ends_word = rest.chars().next().is_none_or(|c| {
            is_separator(c) || CLOSERS.contains(&c) || OPENERS.contains(&c) || ":>".contains(c)
        });
        if !ends_word {
            return false;
        }
        // It is escaped, unless the value is a path such as `C:\`.
        if backslashes % 2 == 1 {
            let next = rest.trim_start_matches(is_separator);
            return next.is_empty() || Label::at_start(next).is_some();
        }
        let gap = rest.split_at(label::all(rest).next().map_or(rest.len(), |next| next.at)).0;
        gap.matches(quote).count() % 2 == 0
    })
}

fn unmatched_closer(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    for (at, c) in text.char_indices() {
        if OPENERS.contains(&c) {
            depth += 1;
        } else if CLOSERS.contains(&c) {
            let Some(outer) = depth.checked_sub(1) else { return Some(at) };
            depth = outer;
        }
    }
    None
}

fn may_hold_text(field: Field) -> bool {
    match field {
        Field::Text(Property::LocalizedControlType | Property::Orientation) => false,
        Field::Text(property) => !property.is_identifier() && !property.is_volatile(),
        Field::LooseName | Field::Path | Field::Parent | Field::Group | Field::Unknown => true,
        _ => false,
    }
}
