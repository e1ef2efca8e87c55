//! Says what the entries of one line are. It trusts the line; `layout` does not.

use super::label::{CLOSERS, Label};
use super::scanner::{Entry, QUOTES, Scanner};
use crate::dump::read::values;
use crate::dump::read::walk::Field;
use crate::dump::tree::{ControlType, Property};

/// Bounds the work for one line. No real line comes near it.
const MOST_ENTRIES: usize = 100;

#[derive(Default)]
pub(super) struct Line<'t> {
    pub entries: Vec<Entry<'t>>,
    /// The quote that its last entry opens, and does not close.
    pub open_quote: Option<char>,
}

impl<'t> Line<'t> {
    /// `None` unless the text describes an element.
    pub(super) fn of_element(text: &'t str) -> Option<Self> {
        if !may_start_element(text) {
            return None;
        }
        let mut scanner = Scanner::new(text);
        let mut line = Self::default();
        let mut count = 0;
        while let Some(entry) = scanner.next_entry() {
            line.add(entry);
            count += 1;
            if !line.entries.first()?.may_come_first() || count > MOST_ENTRIES {
                return None;
            }
        }
        line.open_quote = scanner.open_quote;
        line.settle_text_label();
        line.strip_square_brackets();
        // A sentence may start with a word such as "Window".
        let is_prose = !line.has_label_or_quote() && line.entries.iter().any(|entry| entry.is_text);
        let is_element = (line.has_type() || line.is_identified()) && !is_prose;
        if is_element { Some(line) } else { None }
    }

    pub(super) fn has(&self, field: Field) -> bool {
        self.entries.iter().any(|entry| entry.field == field)
    }

    /// As `Button 'ok' name='Save'` has. Either could be the Name.
    pub(super) fn has_two_names(&self) -> bool {
        let mut names = self.entries.iter().filter(|it| it.field == Field::Text(Property::Name));
        names.next().is_some_and(|first| first.label.is_empty()) && names.next().is_some()
    }

    pub(super) fn has_type(&self) -> bool {
        self.has(Field::ControlType) || self.has(Field::LooseType)
    }

    /// Whether it is plainly an element, even without a type.
    pub(super) fn is_identified(&self) -> bool {
        let has_id = self.has(Field::Text(Property::AutomationId))
            || self.has(Field::LooseId) && self.has(Field::Text(Property::ClassName));
        has_id && self.has(Field::Text(Property::Name))
    }

    pub(super) fn has_label_or_quote(&self) -> bool {
        self.entries.iter().any(|entry| !entry.label.is_empty() || entry.quote.is_some())
    }

    /// Says what an entry without a label is, where that is plain.
    fn add(&mut self, mut entry: Entry<'t>) {
        let name = Field::Text(Property::Name);
        if !entry.label.is_empty() {
            // `Button: "OK"`
            if self.entries.is_empty() && entry.field == Field::Unknown && is_type(entry.label) {
                self.entries.push(Entry::of_type(entry.label));
                return self.add(Entry { label: "", ..entry });
            }
        } else if entry.quote.is_some() {
            entry.field = if self.has(name) { Field::Unknown } else { name };
        } else if entry.value.is_empty() {
            return;
        } else if !self.has_type() && is_type(entry.value) {
            entry = Entry::of_type(entry.value);
        } else if self.entries.is_empty()
            && let Some((first, rest)) = entry.value.split_once(' ')
            && is_type(first)
        {
            self.entries.push(Entry::of_type(first));
            return self.add(Entry { value: rest.trim_start_matches([' ', '-']), ..entry });
        } else if is_rectangle(entry.value) && !self.has(Field::Rectangle) {
            entry = Entry { field: Field::Rectangle, is_text: false, ..entry };
        }
        // A Name without a label or quotes shows only as a second id, or as words after a value.
        if entry.is_identifier()
            && let Some(twin) = self.entries.iter().position(|other| other.field == entry.field)
            && !self.entries.iter().any(|other| other.is_text)
        {
            self.entries.insert(twin, Entry::POSSIBLE_BARE_NAME);
        }
        self.entries.push(entry);
        if entry.trails_words() {
            self.entries.push(Entry::POSSIBLE_BARE_NAME);
        }
    }

    /// At the start of a line without a type, `Text:` is the type.
    fn settle_text_label(&mut self) {
        if !self.has_type()
            && let Some(first) = self.entries.first_mut().filter(|first| first.label == "Text")
        {
            first.label = "";
            first.field =
                if first.quote.is_some() { Field::Text(Property::Name) } else { Field::Unknown };
            self.entries.insert(0, Entry::of_type("Text"));
        }
    }

    /// Some authors quote with square brackets: `Name=[OK] Id=[btnOk]`.
    fn strip_square_brackets(&mut self) {
        if self.entries.iter().any(|entry| entry.is_identifier() && entry.in_brackets().is_some()) {
            for entry in &mut self.entries {
                entry.value = entry.in_brackets().unwrap_or(entry.value);
            }
        }
    }
}

impl<'t> Entry<'t> {
    /// Marks where a Name without a label or quotes may start, so that `layout` doubts what follows.
    const POSSIBLE_BARE_NAME: Self = Self { is_text: true, ..Self::word(Field::Unknown, "") };

    fn of_type(value: &'t str) -> Self {
        Self::word(Field::ControlType, value)
    }

    pub(super) fn is_identifier(&self) -> bool {
        self.field.is_identifier()
    }

    /// Words with no label and no quotes, which may or may not be the Name.
    pub(super) fn is_loose_text(&self) -> bool {
        self.is_text && self.label.is_empty() && self.quote.is_none()
    }

    /// As in `id=btnOk Save all`.
    fn trails_words(&self) -> bool {
        let is_phrase =
            self.has_wide_gap_after || self.field == Field::Text(Property::LocalizedControlType);
        if self.is_text || self.quote.is_some() || is_phrase {
            return false;
        }
        if self.is_identifier() {
            return self.value.contains(' ');
        }
        let tail = self.value.rsplit(CLOSERS).next().unwrap_or_default();
        // A rectangle's numbers may have letters, as in `L1 T2`.
        let mut later_words = tail.split(' ').skip(1);
        later_words.any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1)
            && !is_type(self.value.trim())
    }

    /// Anything else may be a log's prefix, behind which the indent would be lost.
    fn may_come_first(&self) -> bool {
        match self.field {
            // `n=7` may, and `dump.py:42` may not.
            Field::Unknown => {
                let is_word = !self.label.is_empty() && !self.label.contains('.');
                is_word && self.value.parse::<i64>().is_ok()
            }
            Field::Rectangle | Field::Group | Field::Root | Field::Elements => false,
            _ => true,
        }
    }

    fn in_brackets(&self) -> Option<&'t str> {
        if self.quote.is_some() { None } else { self.value.strip_prefix('[')?.strip_suffix(']') }
    }
}

/// A quick test, which most lines of a long log fail.
fn may_start_element(text: &str) -> bool {
    let text = text.trim_start_matches(['(', '[', '<', ' ']);
    if let Some(label) = Label::at_start(text) {
        let is_number = text.split_at(label.length()).1.starts_with(|c: char| c.is_ascii_digit());
        return label.field != Field::Unknown || is_number || is_type(label.word);
    }
    let mut word_ends = text.match_indices(|c: char| !c.is_alphanumeric() && !"._".contains(c));
    let first = word_ends.next().map_or(text.len(), |(at, _)| at);
    let second = word_ends.next().map_or(text.len(), |(at, _)| at);
    // A call in source code, such as `Text("a")`.
    if text.split_at(first).1.starts_with("(\"") {
        return false;
    }
    text.starts_with(QUOTES)
        || first > 0 && (is_type(text.split_at(first).0) || is_type(text.split_at(second).0))
}

/// Also pywinauto's friendly classes, such as `Dialog`.
pub(super) fn control_type(spelling: &str) -> ControlType {
    ControlType::from_any_spelling(spelling)
        .unwrap_or_else(|| ControlType::from_friendly_class(spelling))
}

pub(crate) fn is_type(word: &str) -> bool {
    let word = word.strip_prefix("ControlType.").unwrap_or(word);
    let may_be_type = word.len() < 40 && !word.contains('.');
    may_be_type
        && (matches!(word, "Unknown" | "None") || control_type(word) != ControlType::Unrecorded)
}

fn is_rectangle(value: &str) -> bool {
    value.chars().all(|c| c.is_ascii_digit() || "LTRBx-,. ".contains(c))
        && values::four_numbers(value).is_some()
}
