//! Gives a walk what one line plainly says, and marks the rest as unknown.

use super::layout::Layout;
use super::line::{self, Line};
use super::scanner::{Entry, QUOTES};
use crate::dump::read::values;
use crate::dump::read::walk::{Field, Walk};
use crate::dump::tree::{ControlType, Fact, Property};
use crate::strings::escapes;

/// What scripts print for a value that is missing.
const PLACEHOLDERS: [&str; 8] =
    ["-", "none", "null", "n/a", "<none>", "(none)", "<null>", "(null)"];
/// Text that is at least this long, and ends in dots, was shortened for the line.
const SHORTEST_CUT_TEXT: usize = 30;

/// What a backslash between quotes means in one file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Backslash {
    Itself,
    Escape,
    Unknown,
}

impl Backslash {
    pub(super) fn in_lines(lines: &[Line]) -> Self {
        let mut meaning = Self::Unknown;
        for entry in lines.iter().flat_map(|line| &line.entries) {
            if entry.quote.is_none() || !entry.value.contains('\\') {
                continue;
            }
            if escapes::unescape_into(entry.value, &mut String::new()).is_none() {
                return Self::Itself;
            }
            if [r"\\", r"\'", r#"\""#].iter().any(|escape| entry.value.contains(escape)) {
                meaning = Self::Escape;
            }
        }
        meaning
    }
}

pub(super) struct Elements<'l, 't> {
    pub walk: Walk,
    pub layout: &'l Layout<'t>,
    pub backslash: Backslash,
}

impl<'t> Elements<'_, 't> {
    /// Describes the innermost open element. A line that `is_broken` may have lost entries.
    pub(super) fn describe(&mut self, line: &Line<'t>, is_broken: bool) {
        let are_real = self.layout.real_entries(line);
        let is_tangled = self.layout.is_tangled(line);
        let has_loose_words = line.entries.iter().any(Entry::is_loose_text);
        if is_broken || is_tangled || are_real.contains(&false) {
            for field in self.layout.fields() {
                self.forget(field);
            }
        } else if has_loose_words {
            self.forget(Field::Text(Property::Name));
        }
        for (index, entry) in line.entries.iter().enumerate() {
            let is_cut = is_broken && line.open_quote.is_some() && index + 1 == are_real.len();
            let may_run_on =
                entry.is_text && (is_tangled || are_real.get(index + 1) == Some(&false));
            if are_real[index] {
                self.set(entry, !is_cut && !may_run_on);
            }
        }
        if line.has_two_names() {
            self.forget(Field::Text(Property::Name));
        }
    }

    /// A title stands for the Name only if no line has the real thing.
    fn property(&self, field: Field) -> Option<Property> {
        match field {
            Field::Text(property) => Some(property),
            Field::LooseName if !self.layout.has(Field::Text(Property::Name)) => {
                Some(Property::Name)
            }
            Field::LooseId if !self.layout.has(Field::Text(Property::AutomationId)) => {
                Some(Property::AutomationId)
            }
            _ => None,
        }
    }

    fn forget(&mut self, field: Field) {
        if let Some(property) = self.property(field) {
            self.walk.set_redacted(property, None);
        } else if let Field::Flag(_) = field {
            self.walk.set(field, "");
        }
    }

    fn set(&mut self, entry: &Entry, is_whole: bool) {
        let mut scratch = String::new();
        match entry.field {
            _ if entry.is_identifier() => match self.identifier(entry, &mut scratch) {
                Some(value) if is_whole => self.walk.set(entry.field, value),
                _ => self.forget(entry.field),
            },
            field
                if entry.is_text
                    && let Some(property) = self.property(field) =>
            {
                let id = self.walk.current();
                let text = self.text(entry, is_whole, &mut scratch);
                self.walk.builder.coverage().names_are_titles |= field == Field::LooseName;
                self.walk.builder.set_fact(id, property, text);
            }
            field if !is_whole => self.forget(field),
            // A word that is no standard type may be in the user's language, and so any type.
            Field::ControlType | Field::LooseType => match line::control_type(entry.value.trim()) {
                ControlType::Unrecorded => {}
                control_type => self.walk.set_control_type(control_type),
            },
            // As in `0x4D2F0(316144)`.
            field @ Field::Text(Property::Handle) => {
                let handle = values::handle(entry.value.split([' ', '(']).next().unwrap_or(""));
                if handle.bytes().all(|byte| byte.is_ascii_digit()) {
                    self.walk.set(field, &handle);
                } else {
                    self.forget(field);
                }
            }
            field => self.walk.set(field, entry.value.trim()),
        }
    }

    /// `None` unless the whole value is plainly the identifier. In `id=btnOk Save all` it is not.
    fn identifier<'v>(&self, entry: &Entry<'v>, scratch: &'v mut String) -> Option<&'v str> {
        let value = entry.value;
        if value.contains('\n') {
            return None;
        }
        if let Some(quote) = entry.quote {
            return if value.contains(quote) {
                None
            } else {
                self.unescaped(value, scratch).known()
            };
        }
        if is_placeholder(value.trim()) {
            return Some("");
        }
        let is_one_word = !value.contains(char::is_whitespace) && !value.contains([',', ';']);
        let is_phrase = entry.has_wide_gap_after
            && !value.starts_with(' ')
            && value.chars().all(|c| c.is_alphanumeric() || " _.".contains(c))
            && !value.contains("  ");
        if (is_one_word || is_phrase) && !value.contains(QUOTES) { Some(value) } else { None }
    }

    fn text<'v>(
        &self,
        entry: &Entry<'v>,
        is_whole: bool,
        scratch: &'v mut String,
    ) -> Fact<&'v str> {
        let value = if entry.quote.is_some() { entry.value } else { entry.value.trim_start() };
        // A line break may be the app's, as LF or CRLF, or the console's.
        let mut ends = vec![value.find('\n'), cut_by_author(value)];
        match entry.quote {
            None if is_placeholder(value) => return Fact::Unrecorded,
            None => ends.push(start_of_remarks(value)),
            Some(quote) if !is_whole || value.contains('\n') => ends.push(value.find(quote)),
            Some(_) => {}
        }
        let end = ends.into_iter().flatten().min();
        let start = value.split_at(end.unwrap_or(value.len())).0;
        let fact =
            if entry.quote.is_some() { self.unescaped(start, scratch) } else { Fact::Known(start) };
        match fact {
            Fact::Known(text) if end.is_some() || !is_whole => Fact::Shortened(text),
            fact => fact,
        }
    }

    fn unescaped<'v>(&self, value: &'v str, scratch: &'v mut String) -> Fact<&'v str> {
        let Some((start, _)) = value.split_once('\\') else { return Fact::Known(value) };
        match self.backslash {
            Backslash::Itself => Fact::Known(value),
            Backslash::Escape if escapes::unescape_into(value, scratch).is_some() => {
                Fact::Known(scratch)
            }
            _ => Fact::Shortened(start),
        }
    }
}

fn is_placeholder(value: &str) -> bool {
    PLACEHOLDERS.iter().any(|word| word.eq_ignore_ascii_case(value))
}

fn cut_by_author(text: &str) -> Option<usize> {
    let start = text.strip_suffix("...").or(text.strip_suffix('…'))?;
    if start.chars().count() >= SHORTEST_CUT_TEXT { Some(start.len()) } else { None }
}

/// Where text without quotes may have ended, as in `OK [disabled]` and `OK | 10,20`.
fn start_of_remarks(text: &str) -> Option<usize> {
    let mut starts = vec![text.find(" | ")];
    if text.ends_with([')', ']']) {
        starts.extend([text.find(" ("), text.find(" [")]);
    }
    starts.into_iter().flatten().min()
}
