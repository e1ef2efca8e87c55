//! Sorts a file's lines into elements and the other lines between them.

use super::line::Line;
use super::scanner::QUOTES;
use super::{label, margin};
use crate::dump::read::walk::Field;
use crate::files::{Cause, limits};
use crate::strings::contains_any;

pub(super) const NO_ELEMENT: &str = "this line is no element, and stands among those of an outline; a console \
                          may have wrapped the line above";
const UNCLOSED: &str =
    "a quote on this line is not closed, so the next element may be part of its text";

/// In a line that is no element, these say that the walk left some out.
const CUT_SIGNS: [&str; 9] = [
    "truncated",
    "max depth",
    "max_depth",
    "depth limit",
    "omitted",
    "more child",
    "more element",
    "<error",
    "traceback (most recent",
];
/// A quote that is still open after so many lines with quotes never closes.
const MOST_RETRIES: usize = 50;

/// An element's line, joined with the next ones if a quote runs on into them.
pub(super) struct Record {
    pub text: String,
    pub line_number: usize,
    pub above: OtherLines,
}

/// The lines between two elements.
#[derive(Default)]
pub(super) struct OtherLines {
    /// Whether one is only punctuation, as `-----` is.
    has_rule: bool,
    /// Whether one says that elements were left out.
    pub has_cut: bool,
    /// The number of the first that is anything else, and how many are.
    pub first_other: Option<usize>,
    pub other_count: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Fault {
    pub line_number: usize,
    pub cause: &'static str,
}

#[derive(Default)]
pub(super) struct Records {
    pub records: Vec<Record>,
    /// The lines after the last record.
    pub below: OtherLines,
    /// The quote that the last record leaves open, and how many lines have failed to close it.
    open_quote: Option<char>,
    retries: usize,
    /// The first fault that showed while the lines were read.
    pub fault: Option<Fault>,
}

impl Records {
    pub(super) fn add_line(&mut self, text: &str, line_number: usize) -> Result<(), Cause> {
        let content = margin::split(text).1;
        let line = Line::of_element(content);
        if let Some(quote) = self.open_quote
            && let Some(record) = self.records.last_mut()
        {
            if !line.as_ref().is_some_and(Line::has_label_or_quote) && self.retries < MOST_RETRIES {
                record.text.extend(["\n", text]);
                if text.contains(quote) {
                    self.retries += 1;
                    let joined = Line::of_element(margin::split(&record.text).1);
                    self.open_quote = joined.map_or(self.open_quote, |line| line.open_quote);
                }
                return Ok(limits::DUMP_TOKEN.check(record.text.len())?);
            }
            self.fault.get_or_insert(Fault { line_number: record.line_number, cause: UNCLOSED });
            self.open_quote = None;
        }
        let Some(line) = line else {
            self.add_other_line(text, content, line_number);
            return Ok(());
        };
        self.open_quote = line.open_quote;
        self.retries = 0;
        let above = std::mem::take(&mut self.below);
        self.records.push(Record { text: text.to_owned(), line_number, above });
        Ok(limits::ELEMENTS.check(self.records.len())?)
    }

    fn add_other_line(&mut self, text: &str, content: &str, line_number: usize) {
        let is_dots = ["...", "…", "+more"].iter().any(|dots| {
            text.trim_start_matches(|c: char| !c.is_alphanumeric() && !".…+".contains(c))
                .starts_with(dots)
        });
        let has_label = label::all(&format!(" {content}")).any(|found| {
            matches!(found.label.field, Field::Text(_) | Field::LooseId | Field::Rectangle)
        });
        let follows_element =
            self.records.last().is_some_and(|record| record.line_number + 1 == line_number);
        let below = &mut self.below;
        if !has_label && (is_dots || contains_any(&content.to_lowercase(), &CUT_SIGNS)) {
            below.has_cut = true;
        } else if !text.contains(char::is_alphanumeric) && !text.contains(QUOTES) {
            below.has_rule |= !content.is_empty() || text.contains('-');
        } else {
            below.first_other.get_or_insert(line_number);
            below.other_count += 1;
            // An element behind a prefix that the other lines do not have.
            below.has_cut |= follows_element && super::after_prefix(text).is_some();
            // Even below the last element, this is the rest of a line, or an element cut short.
            let is_indented = text.starts_with([' ', '\t', '│', '├', '└']);
            if follows_element && (has_label || is_indented) {
                self.fault.get_or_insert(Fault { line_number, cause: NO_ELEMENT });
            }
        }
    }

    /// Says how many captures there were. One starts with a top element that has children, and
    /// either repeats the first line or stands below a heading.
    pub(super) fn keep_last_capture(&mut self) -> usize {
        let Some(first) = self.records.first() else { return 0 };
        let top = margin::split(&first.text).0;
        let mut start = 0;
        let mut count = 1;
        for (index, [record, next]) in self.records.array_windows().enumerate().skip(1) {
            let margin = margin::split(&record.text).0;
            let is_top = margin.width <= top.width && margin.number == top.number;
            let has_heading = record.above.has_rule || record.above.first_other.is_some();
            if is_top
                && margin::split(&next.text).0.width > margin.width
                && (has_heading || record.text == first.text)
            {
                // One line alone was itself a heading, such as `Window "Orders"`.
                count += usize::from(index > 1);
                start = index;
            }
        }
        self.records.drain(..start);
        let first = &mut self.records[0];
        first.above = OtherLines::default();
        self.fault
            .take_if(|fault| fault.cause == NO_ELEMENT && fault.line_number < first.line_number);
        count
    }
}
