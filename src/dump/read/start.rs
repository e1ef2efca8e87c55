//! Finds where a capture starts among console output, also behind a logger's prefix.
//!
//! A logger that is given the whole capture marks only its first line, and [`find_capture`] steps
//! over that mark. A prefix on every line is [`Prefix`](super::prefix::Prefix)'s to strip.

use super::format::{Format, LOOK_AHEAD, first_line};
use super::input::Input;
use super::log::{home_made, pywinauto, uiautomation};
use super::prefix::{self, End};
use super::{json, table, xml};
use crate::files::Cause;

/// Moves to where one of `formats` starts, and says which.
pub(super) fn find_capture<'f>(
    input: &mut Input,
    formats: &'f [Format],
) -> Result<Option<&'f Format>, Cause> {
    let mut is_first_line = true;
    let mut is_markdown = false;
    loop {
        let ahead = input.look_ahead(LOOK_AHEAD)?;
        let line = ahead.trim_start_matches('\u{FEFF}');
        // A README may show a tree as an example, fenced or indented.
        let is_example = (line.starts_with("```") && !is_first_line)
            || (is_markdown && line.starts_with("    "));
        is_markdown |= line.starts_with("# ");
        if ahead.is_empty() || is_example {
            return Ok(None);
        }
        if !first_line(line).trim().is_empty()
            && let Some((format, text)) = format_starting_in(line, formats)
        {
            let skipped = ahead.len() - text.len();
            input.advance(skipped);
            return Ok(Some(format));
        }
        is_first_line = false;
        input.skip_line()?;
    }
}

/// The format that starts at `line` or after its log prefix, and the text from there on.
fn format_starting_in<'f, 't>(
    line: &'t str,
    formats: &'f [Format],
) -> Option<(&'f Format, &'t str)> {
    if let Some(format) = formats.iter().find(|format| (format.starts)(line)) {
        return Some((format, line));
    }
    let rest = markup_after_prefix(line).or_else(|| outline_after_prefix(line))?;
    Some((formats.iter().find(|format| (format.starts)(rest))?, rest))
}

/// As in `12:00:01 INFO page source: <?xml`.
fn markup_after_prefix(text: &str) -> Option<&str> {
    let (before, rest) = text.split_at(text.find(['<', '{', '\n', '\r'])?);
    if !rest.starts_with(['<', '{']) {
        return None;
    }
    let words = before.trim_end();
    let is_prefix = (words.ends_with([':', ']', '-', '.']) && !words.contains(['"', '\'']))
        || prefix::ends(before).any(|end| end == words.len());
    // Markup on an element's line is its text.
    let is_text = home_made::after_prefix(before).is_some();
    if (is_prefix || rest.starts_with("<?xml")) && !is_text { Some(rest) } else { None }
}

/// As in `12:00:01 INFO tree: Window 'Orders'`, above a line that is indented or numbered.
fn outline_after_prefix(text: &str) -> Option<&str> {
    let next = text.split_at(first_line(text).len()).1.trim_start_matches(['\r', '\n']);
    if home_made::is_inner_element(first_line(next)) { home_made::after_prefix(text) } else { None }
}

/// Where the line's prefix ends, if a capture in some format could have the rest of it.
pub(super) fn end_of_prefix(line: &str) -> Option<End> {
    let ends: Vec<usize> = prefix::ends(line).collect();
    let rests: Vec<&str> =
        ends.iter().map(|&end| line.split_at(end).1.trim_start_matches([' ', '\t'])).collect();
    if let Some(place) = rests.iter().position(|rest| is_of_a_python_log(rest)) {
        return Some(End { at: ends[place], is_header: false });
    }
    // An outline may start with a dash or a number, and a table with any word, so those would pass
    // with a part of the prefix before them.
    if let Some(place) = rests.iter().rposition(|rest| (table::FORMAT.starts)(rest)) {
        return Some(End { at: ends[place], is_header: true });
    }
    let place = rests.iter().position(|rest| is_outline_or_markup(rest))?;
    Some(End { at: ends[place], is_header: false })
}

fn is_of_a_python_log(line: &str) -> bool {
    pywinauto::is_own_line(line) || uiautomation::is_control(line)
}

fn is_outline_or_markup(line: &str) -> bool {
    home_made::is_element(line) || xml::starts(line) || (json::FORMAT.starts)(line)
}
