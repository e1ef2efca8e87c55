//! The log of Python's `uiautomation`: a line for each control, its fields parted by four spaces.
//!
//! Ids come before any text on a line, so the first of each label is the real one. A name or a
//! value can hold line breaks, and what follows one is never taken for a control.

use super::outline::Outline;
use crate::dump::read::format::{Format, Reading, first_line};
use crate::dump::read::input::Input;
use crate::dump::read::values;
use crate::dump::tree::{ControlType, Fact, Property};
use crate::files::{Cause, limits};
use crate::strings::escapes;

pub(crate) const FORMAT: Format = Format { starts, read };

const STARTS: &str = " -> Starts, Current Cursor Position";
const ENDS: &str = " -> Ends";
const HANDLE: &str = "    Handle: 0x";
const PATTERNS: &str = "    SupportedPattern:";
const UNPRINTABLE: &str = "UnicodeEncodeError: can't print the log!";
/// On a console, longer text is cut to this many characters, and `...` is added.
const CONSOLE_WIDTH: usize = 30;
/// Stands between fields, and indents each level.
const GAP: &str = "    ";

fn starts(text: &str) -> bool {
    let line = first_line(text);
    is_control(line) || is_banner(line)
}

pub(crate) fn is_control(line: &str) -> bool {
    let fields = line.trim_start().strip_prefix("ControlType: ");
    fields
        .and_then(|fields| fields.split_once(' '))
        .is_some_and(|(_, rest)| rest.starts_with("   ClassName:"))
}

fn is_banner(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit()) && line.contains(STARTS)
}

fn read(input: &mut Input) -> Result<Reading, Cause> {
    let mut log = Log::default();
    let mut awaits_end = input.peek_line()?.is_some_and(is_banner);
    let mut has_ended = false;
    if awaits_end {
        input.skip_line()?;
    }
    while let Some(line) = input.peek_line()?.filter(|line| !is_banner(line)) {
        if !log.record.is_empty() {
            log.continue_record(line)?;
        } else if is_control(line) {
            // A second control at the top starts the next capture.
            if !log.outline.is_empty()
                && Record::split(line).map_or(line.starts_with('C'), |record| record.depth == 0)
            {
                break;
            }
            log.record.push_str(line);
            log.try_record(line)?;
        } else if line.trim_end().ends_with(ENDS) {
            awaits_end = false;
            has_ended = true;
        } else {
            log.outline.is_cut_off |= is_sign_of_cut(line);
        }
        input.skip_line()?;
    }
    log.outline.is_cut_off |=
        awaits_end || !log.record.is_empty() || !has_ended && input.ends_in_zeros();
    Ok(log.outline.finish(Vec::new()))
}

/// A traceback from the walk, or a control's line that stops within its first fields.
fn is_sign_of_cut(line: &str) -> bool {
    let text = line.trim_start();
    let starts_like_control = "ControlType:".starts_with(text) || text.starts_with("ControlType:");
    line.contains(", in LogControl")
        || line.contains(", in EnumAndLogControl")
        || line.starts_with(GAP) && !text.is_empty() && starts_like_control
}

#[derive(Default)]
struct Log {
    outline: Outline,
    /// The lines so far of a control that is not yet whole.
    record: String,
    /// Older versions list no patterns. Newer ones write text as a Python `repr`.
    lists_patterns: bool,
    quotes_text: bool,
}

impl Log {
    fn continue_record(&mut self, line: &str) -> Result<(), Cause> {
        if is_control(line) {
            return Err(Cause::Damaged(
                "the control above this line is unfinished, so this line may be part of its text",
            ));
        }
        self.record.extend(["\n", line]);
        limits::DUMP_TOKEN.check(self.record.len())?;
        self.try_record(line)
    }

    /// Adds the control if `line`, the last of its record, finishes it.
    fn try_record(&mut self, line: &str) -> Result<(), Cause> {
        if !(line.contains(PATTERNS) || !self.lists_patterns && line.contains(HANDLE)) {
            return Ok(());
        }
        let text = std::mem::take(&mut self.record);
        match Record::split(&text) {
            Some(record) if line.contains(PATTERNS) || !record.tail.contains("Pattern.") => {
                self.lists_patterns = line.contains(PATTERNS);
                self.add(&record)
            }
            None if text.len() > line.len() => {
                Err(Cause::Damaged("a control's fields are broken across lines"))
            }
            unfinished => {
                self.lists_patterns |= unfinished.is_some();
                self.record = text;
                Ok(())
            }
        }
    }

    fn add(&mut self, record: &Record) -> Result<(), Cause> {
        if self.outline.is_empty() {
            let name = record.name;
            self.quotes_text = ['\'', '"'].into_iter().any(|quote| {
                name.strip_prefix(quote)
                    .is_some_and(|rest| rest.ends_with(quote) || rest.ends_with("..."))
            });
        }
        let id = self.outline.open(record.depth)?;
        let builder = &mut self.outline.builder;
        let control_type = ControlType::from_any_spelling(record.control_type);
        builder.set_control_type(id, control_type.unwrap_or(ControlType::Unrecorded));
        builder.set(id, Property::ClassName, record.class_name);
        builder.set(id, Property::AutomationId, record.automation_id);
        builder.set(id, Property::Handle, if record.handle == "0" { "" } else { record.handle });
        if let Some(corners) = values::four_numbers(record.rectangle) {
            builder.set_coordinates(id, values::from_corners(corners));
        }
        let mut scratch = String::new();
        builder.set_fact(
            id,
            Property::Name,
            printed_text(record.name, self.quotes_text, &mut scratch),
        );
        if let Some(process) = record.tail.strip_prefix("    ProcessId: ") {
            builder.set(id, Property::ProcessId, leading_digits(process).0);
        }
        let value = match record.value() {
            Some(value) => printed_text(value, self.quotes_text, &mut scratch),
            None if self.lists_patterns
                && !record.tail.contains(" TextPattern")
                && !record.tail.contains(" ValuePattern") =>
            {
                Fact::Known("")
            }
            None => Fact::Unrecorded,
        };
        builder.set_fact(id, Property::Value, value);
        Ok(())
    }
}

struct Record<'t> {
    control_type: &'t str,
    class_name: &'t str,
    automation_id: &'t str,
    rectangle: &'t str,
    name: &'t str,
    handle: &'t str,
    depth: usize,
    /// The fields after the depth.
    tail: &'t str,
}

impl<'t> Record<'t> {
    fn split(text: &'t str) -> Option<Self> {
        let rest = text.trim_start().strip_prefix("ControlType: ")?;
        let (control_type, rest) = rest.split_once("    ClassName: ")?;
        let (class_name, rest) = rest.split_once("    AutomationId: ")?;
        let (automation_id, rest) = rest.split_once("    Rect: ")?;
        let (rectangle, rest) = rest.split_once("    Name: ")?;
        let indent = text.len() - text.trim_start().len();
        let endings = rest.match_indices(HANDLE).filter_map(|(at, _)| {
            let (name, fields) = rest.split_at(at);
            let fields =
                fields.strip_prefix(HANDLE)?.trim_start_matches(|c: char| c.is_ascii_hexdigit());
            let (handle, fields) = leading_digits(fields.strip_prefix('(')?);
            let (depth, tail) = leading_digits(fields.strip_prefix(")    Depth: ")?);
            let depth = depth.parse().ok()?;
            Some(Self {
                control_type,
                class_name,
                automation_id,
                rectangle,
                name,
                handle,
                depth,
                tail,
            })
        });
        if class_name.contains('\n') || automation_id.contains('\n') {
            return None;
        }
        // A name can imitate the fields that follow it, so prefer the depth that the indent shows.
        endings.min_by_key(|record| record.depth != indent / GAP.len())
    }

    fn value(&self) -> Option<&'t str> {
        let (_, rest) = self.tail.split_once("    ValuePattern.Value: ")?;
        let rest = rest.rsplit_once(PATTERNS).map_or(rest, |(fields, _)| fields);
        let mut gaps = rest.match_indices(GAP).map(|(at, _)| at);
        let end = gaps.find(|&at| starts_with_pattern_label(rest.split_at(at + GAP.len()).1));
        Some(rest.split_at(end.unwrap_or(rest.len())).0)
    }
}

/// As `TogglePattern.ToggleState: 1` does.
fn starts_with_pattern_label(field: &str) -> bool {
    let Some((word, _)) = field.split_once('.') else { return false };
    word.ends_with("Pattern") && word.bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn leading_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(text.len()))
}

/// What a printed name or value says of the real one.
fn printed_text<'t>(printed: &'t str, is_quoted: bool, scratch: &'t mut String) -> Fact<&'t str> {
    if printed.ends_with(UNPRINTABLE) {
        return Fact::Shortened("");
    }
    let start = printed.strip_suffix("...");
    let Some(quote) = printed.chars().next().filter(|c| is_quoted && matches!(c, '\'' | '"'))
    else {
        // The file does not show whether a line break in text was LF or CRLF.
        let start = printed
            .split_once('\n')
            .map(|(line, _)| line)
            .or(start.filter(|start| start.chars().count() == CONSOLE_WIDTH));
        return start.map_or(Fact::Known(printed), Fact::Shortened);
    };
    let inner = start.unwrap_or(printed).strip_prefix(quote).unwrap_or_default();
    let whole = if start.is_none() { inner.strip_suffix(quote) } else { None };
    scratch.clear();
    // If the console cut an escape in two, what comes before that escape is kept.
    match escapes::unescape_into(whole.unwrap_or(inner), scratch).and(whole) {
        Some(_) => Fact::Known(scratch),
        None => Fact::Shortened(scratch),
    }
}
