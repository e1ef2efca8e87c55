//! Tells the entries that an author wrote from those that an app's text only imitates.
//!
//! The Name `a' id='b` prints as `name='a' id='b'`, so one line cannot tell. All of them can, since
//! one piece of code wrote them. These entries are real:
//!
//! - those up to a line's first text, and that text's label;
//! - one that every line has, since an imitation would be a second one;
//! - those that follow a real entry that is no text.
//!
//! Any other entry lies where text may still be running. It counts only after a closing quote, and
//! if the other lines bear it out. On a line with a repeated label or tangled quotes, nothing after
//! the first text counts.

use foldhash::{HashMap, HashSet};

use super::label;
use super::line::Line;
use super::scanner::{Entry, QUOTES};
use crate::dump::read::walk::Field;
use crate::dump::tree::Property;

/// What an entry is known by. All aliases of an identifier are one key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key<'t> {
    field: Field,
    label: &'t str,
}

impl<'t> Key<'t> {
    /// `None` for words that have neither a label nor a meaning.
    fn of(entry: &Entry<'t>) -> Option<Self> {
        if entry.field == Field::Unknown && entry.label.is_empty() {
            return None;
        }
        let is_alias = entry.is_identifier() || entry.field == Field::Text(Property::Name);
        Some(Self { field: entry.field, label: if is_alias { "" } else { entry.label } })
    }
}

#[derive(Default)]
pub(super) struct Layout<'t> {
    /// The fields of all lines, tangled or not.
    fields: HashSet<Field>,
    /// The rest is of the lines that are not tangled.
    line_count: usize,
    key_counts: HashMap<Key<'t>, usize>,
    /// Each identifier with each key that some line has after it, and the reverse.
    orders: HashSet<[Key<'t>; 2]>,
    /// Names and identifiers that are written even when empty, and so on every line.
    never_omitted: HashSet<Field>,
    has_types: bool,
    /// Names may stand bare, and so start with anything.
    has_loose_text: bool,
}

impl<'t> Layout<'t> {
    pub(super) fn of(lines: &[Line<'t>]) -> Self {
        let mut layout = Self::default();
        for line in lines {
            layout.fields.extend(line.entries.iter().map(|entry| entry.field));
            layout.has_types |= line.has_type();
            layout.has_loose_text |= line.entries.iter().any(Entry::is_loose_text);
        }
        for line in lines {
            if !layout.is_tangled(line) {
                layout.add(line);
            }
        }
        layout
    }

    fn add(&mut self, line: &Line<'t>) {
        self.line_count += 1;
        let keys: Vec<Key> = line.entries.iter().filter_map(Key::of).collect();
        for (index, &key) in keys.iter().enumerate() {
            *self.key_counts.entry(key).or_default() += 1;
            for &later in &keys[index + 1..] {
                if key.field.is_identifier() || later.field.is_identifier() {
                    self.orders.insert([key, later]);
                }
            }
        }
        for entry in &line.entries {
            let is_name = entry.field == Field::Text(Property::Name) && !entry.label.is_empty();
            if entry.value.is_empty() && (entry.is_identifier() || is_name) {
                self.never_omitted.insert(entry.field);
            }
        }
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = Field> {
        self.fields.iter().copied()
    }

    pub(super) fn has(&self, field: Field) -> bool {
        self.fields.contains(&field)
    }

    /// Whether the line lacks something that its author always writes.
    pub(super) fn stops_short(&self, line: &Line) -> bool {
        let lacks_field = self.never_omitted.iter().any(|&field| !line.has(field));
        (lacks_field || self.has_types && !line.has_type()) && !self.is_tangled(line)
    }

    /// For each entry, whether it is real.
    pub(super) fn judge(&self, line: &Line<'t>) -> Vec<bool> {
        let is_tangled = self.is_tangled(line);
        let mut verdicts = Vec::with_capacity(line.entries.len());
        // The text that may still be running, and whether an entry within it was an imitation.
        let mut text: Option<&Entry> = None;
        let mut has_imitation = false;
        for (index, entry) in line.entries.iter().enumerate() {
            let is_anchor = !is_tangled && self.is_on_every_line(entry);
            if text.is_none()
                && self.has_loose_text
                && !self.is_on_every_line(entry)
                && !self.bears_out(line, index)
            {
                // It may be the start of a bare Name.
                text = Some(entry);
                has_imitation = true;
            } else if text.is_none() || is_anchor {
                text = if entry.is_text { Some(entry) } else { None };
                has_imitation = false;
            } else {
                let is_closed = text.is_some_and(|text| text.quote.is_some());
                has_imitation |= is_tangled || !is_closed || !self.bears_out(line, index);
                if entry.is_text && !has_imitation {
                    text = Some(entry);
                }
            }
            verdicts.push(!has_imitation);
        }
        verdicts
    }

    fn is_on_every_line(&self, entry: &Entry) -> bool {
        self.line_count > 1 && Key::of(entry).is_some_and(|key| self.count(key) == self.line_count)
    }

    fn count(&self, key: Key) -> usize {
        self.key_counts.get(&key).copied().unwrap_or(0)
    }

    /// An identifier that only some lines have is real if several do, all in one place, and if its
    /// author leaves out empty ones.
    fn bears_out(&self, line: &Line<'t>, index: usize) -> bool {
        let entry = &line.entries[index];
        if !entry.is_identifier() {
            return true;
        }
        let key = Key { field: entry.field, label: "" };
        let mut earlier = line.entries[..index].iter().filter_map(Key::of);
        let mut later = line.entries[index + 1..].iter().filter_map(Key::of);
        self.count(key) > 1
            && !self.never_omitted.iter().any(|field| field.is_identifier())
            && !earlier.any(|other| self.orders.contains(&[key, other]))
            && !later.any(|other| self.orders.contains(&[other, key]))
    }

    /// Whether the line shows that some text of it imitates entries, or has swallowed real ones.
    pub(super) fn is_tangled(&self, line: &Line) -> bool {
        let Some(first_text) = line.entries.iter().position(|entry| entry.is_text) else {
            return false;
        };
        let keys: Vec<Key> = line.entries.iter().filter_map(Key::of).collect();
        let has_repeat = (1..keys.len()).any(|index| keys[..index].contains(&keys[index]));
        let mut later = line.entries[first_text + 1..].iter();
        has_repeat
            || later.any(|entry| has_stray_quote(entry) || holds_identifier(entry))
            || line.entries.iter().any(opens_another_value)
            || swallows(&line.entries[first_text], |field| {
                field != Field::Unknown && self.has(field) && !line.has(field)
            })
    }
}

/// A quote in a value that is neither quoted text nor labelled text.
fn has_stray_quote(entry: &Entry) -> bool {
    match entry.quote {
        Some(quote) => !entry.is_text && entry.value.contains(quote),
        None => (entry.is_identifier() || entry.label.is_empty()) && entry.value.contains(QUOTES),
    }
}

/// As the value `title='a` does, between single quotes.
fn opens_another_value(entry: &Entry) -> bool {
    let Some(quote) = entry.quote else { return false };
    let mut quotes = entry.value.match_indices(quote);
    quotes.any(|(at, _)| entry.value.split_at(at).0.trim_end_matches(' ').ends_with(['=', ':']))
}

/// Whether a value holds an identifier's label. If the value is an imitation, that is the real one.
fn holds_identifier(entry: &Entry) -> bool {
    // Robocorp ends the top element's line with the locator that found it.
    let value = entry.value.rsplit_once(" Search info(").map_or(entry.value, |(value, _)| value);
    label::all(value).any(|found| found.label.field.is_identifier())
}

/// Whether text that may have run past its end holds the label of a `wanted` field.
fn swallows(entry: &Entry, wanted: impl Fn(Field) -> bool) -> bool {
    let may_overrun = entry.quote.is_none_or(|quote| entry.value.contains(quote));
    entry.is_text && may_overrun && label::all(entry.value).any(|found| wanted(found.label.field))
}
