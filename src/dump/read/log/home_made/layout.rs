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
//! if the other lines confirm it. On a line with a repeated label or tangled quotes, nothing after
//! the first text counts.

use foldhash::{HashMap, HashSet};

use super::label;
use super::line::Line;
use super::scanner::{Entry, QUOTES};
use crate::dump::read::walk::Field;
use crate::dump::tree::Property;

const FEWEST_TO_SHOW_A_HABIT: usize = 4;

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

/// Where an entry stands on its line.
#[derive(Clone, Copy)]
enum Place {
    /// The id in `Button id=ok name=Save`.
    OutsideText,
    /// The id in `Button name='Save' id='ok'`.
    AfterClosingQuote,
    /// The id in `Text name=Customer id=7`, and whatever follows an imitation.
    InText,
}

#[derive(Default)]
pub(super) struct Layout<'t> {
    /// The fields of all lines, tangled or not.
    fields: HashSet<Field>,
    /// The rest is of the lines that are not tangled.
    line_count: usize,
    key_counts: HashMap<Key<'t>, usize>,
    /// By an identifier's label and sign, so that `ID: 7` does not pass for `id=7`.
    spelling_counts: HashMap<[&'t str; 2], usize>,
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
            if entry.is_identifier() {
                *self.spelling_counts.entry([entry.label, entry.sign]).or_default() += 1;
            }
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
        (lacks_field || (self.has_types && !line.has_type())) && !self.is_tangled(line)
    }

    /// Whether the line lacks an entry that all others have, as one that is cut off may.
    pub(super) fn lacks_usual_entry(&self, line: &Line<'t>) -> bool {
        let own: Vec<Key> = line.entries.iter().filter_map(Key::of).collect();
        // An author may leave out an empty Name or identifier, whose keys have no label.
        let mut keys = self.key_counts.iter().filter(|(key, _)| !key.label.is_empty());
        self.line_count >= FEWEST_TO_SHOW_A_HABIT
            && keys.any(|(key, &count)| count + 1 >= self.line_count && !own.contains(key))
    }

    /// For each entry, whether it is real.
    pub(super) fn real_entries(&self, line: &Line<'t>) -> Vec<bool> {
        let is_tangled = self.is_tangled(line);
        let mut are_real = Vec::with_capacity(line.entries.len());
        let mut place = Place::OutsideText;
        for (index, entry) in line.entries.iter().enumerate() {
            let is_usual = self.is_on_every_line(line, index);
            if is_usual && !is_tangled {
                place = Place::OutsideText;
            }
            let is_real = match place {
                // A bare Name may start here.
                Place::OutsideText if self.has_loose_text => {
                    is_usual || self.other_lines_confirm(line, index)
                }
                Place::OutsideText => true,
                Place::AfterClosingQuote => !is_tangled && self.other_lines_confirm(line, index),
                Place::InText => false,
            };
            if !is_real || (entry.is_text && entry.quote.is_none()) {
                place = Place::InText;
            } else if entry.is_text {
                place = Place::AfterClosingQuote;
            }
            are_real.push(is_real);
        }
        are_real
    }

    /// An identifier must also have one spelling and one place on all of them.
    fn is_on_every_line(&self, line: &Line<'t>, index: usize) -> bool {
        let entry = &line.entries[index];
        if self.line_count < 2 {
            return false;
        }
        if entry.is_identifier() {
            return self.spelling_count(entry) == self.line_count
                && self.is_in_its_place(line, index);
        }
        Key::of(entry).is_some_and(|key| self.key_counts.get(&key) == Some(&self.line_count))
    }

    /// An identifier that only some lines have is real if several do, all in one place, and if its
    /// author leaves out empty ones.
    fn other_lines_confirm(&self, line: &Line<'t>, index: usize) -> bool {
        let entry = &line.entries[index];
        if !entry.is_identifier() {
            return true;
        }
        self.spelling_count(entry) > 1
            && !self.never_omitted.iter().any(|field| field.is_identifier())
            && self.is_in_its_place(line, index)
    }

    fn spelling_count(&self, identifier: &Entry<'t>) -> usize {
        self.spelling_counts.get(&[identifier.label, identifier.sign]).copied().unwrap_or(0)
    }

    /// Whether no line has this identifier and another of this line's entries in the other order.
    fn is_in_its_place(&self, line: &Line<'t>, index: usize) -> bool {
        let key = Key { field: line.entries[index].field, label: "" };
        let mut earlier = line.entries[..index].iter().filter_map(Key::of);
        let mut later = line.entries[index + 1..].iter().filter_map(Key::of);
        !earlier.any(|other| self.orders.contains(&[key, other]))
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
