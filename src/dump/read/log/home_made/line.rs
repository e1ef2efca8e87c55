//! Says what the entries of one line are. It trusts the line; `layout` does not.

use super::scanner::{Entry, Scanner};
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
        if text.starts_with('{') {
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
        self.entries.push(entry);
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
    fn of_type(value: &'t str) -> Self {
        Self::word(Field::ControlType, value)
    }

    pub(super) fn is_identifier(&self) -> bool {
        self.field.is_identifier()
    }

    /// Anything else may be a log's prefix, behind which the indent would be lost.
    fn may_come_first(&self) -> bool {
        match self.field {
            Field::Unknown => !self.label.is_empty() && self.value.parse::<i64>().is_ok(),
            Field::Rectangle | Field::Group | Field::Root | Field::Elements => false,
            _ => true,
        }
    }

    fn in_brackets(&self) -> Option<&'t str> {
        if self.quote.is_some() { None } else { self.value.strip_prefix('[')?.strip_suffix(']') }
    }
}

/// Also pywinauto's friendly classes, such as `Dialog`.
pub(super) fn control_type(spelling: &str) -> ControlType {
    ControlType::from_any_spelling(spelling)
        .unwrap_or_else(|| ControlType::from_friendly_class(spelling))
}

pub(super) fn is_type(word: &str) -> bool {
    let word = word.strip_prefix("ControlType.").unwrap_or(word);
    let may_be_type = word.len() < 40 && !word.contains('.');
    may_be_type && (word == "Unknown" || control_type(word) != ControlType::Unrecorded)
}

fn is_rectangle(value: &str) -> bool {
    value.chars().all(|c| c.is_ascii_digit() || "LTRBx-,. ".contains(c))
        && values::four_numbers(value).is_some()
}
