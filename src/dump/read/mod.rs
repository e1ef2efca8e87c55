//! Reads a saved UI tree, whatever tool saved it.
//!
//! A file is searched line by line for the start of a known format, since captures are often
//! saved among console output. If none is found, it is searched again without any prefix on its
//! lines, and then for the looser formats. Readers stream, and never recurse on the depth of a tree.

mod archive;
mod format;
mod input;
mod json;
mod log;
mod prefix;
mod table;
mod values;
mod walk;
mod xml;

use std::io::{Cursor, Read, Seek};

use encoding_rs::Encoding;

pub(super) use json::native::{flag_label, property_label};

use crate::dump::tree::Tree;
use crate::files::decode::Assume;
use crate::files::{Cause, InputError, Place, limits};
use crate::report::{Code, Warning};
use format::{Format, LOOK_AHEAD, Reading, first_line, is_blank, several_captures};
use input::Input;
use prefix::Prefix;

pub(crate) struct Capture {
    pub tree: Tree,
    pub warnings: Vec<Warning>,
}

const FORMATS: [Format; 4] =
    [log::pywinauto::FORMAT, log::uiautomation::FORMAT, xml::FORMAT, json::FORMAT];
/// Console output can look like an outline or a table, so these count only in a file that has no
/// other capture. Markup is still read, so that the lines within it are passed over.
const LOOSE_FORMATS: [Format; 4] =
    [log::home_made::FORMAT, table::FORMAT, xml::FORMAT, json::FORMAT];

const STAND_ALONE: Cause =
    Cause::Damaged("its elements stand alone, not in one tree; put JSON lines into one list");

/// Reads a dump from stdin or a pipe, which cannot be rewound and so is held in memory.
pub(crate) fn read(
    file: &str,
    source: &mut dyn Read,
    code_page: Option<&'static Encoding>,
) -> Result<Capture, InputError> {
    let mut bytes = Vec::new();
    let mut limited = source.take(limits::DUMP_BYTES.most as u64 + 1);
    limited
        .read_to_end(&mut bytes)
        .map_err(|error| InputError::whole_file(file.as_ref(), error))?;
    read_seekable(file, &mut Cursor::new(bytes), code_page)
}

/// Reads a dump from a regular file, in chunks. Errors call it `file`. If it proves not to be
/// Unicode, it is read once more, in the `code_page` that the user named.
pub(crate) fn read_seekable(
    file: &str,
    source: &mut (impl Read + Seek),
    code_page: Option<&'static Encoding>,
) -> Result<Capture, InputError> {
    let mut dump = DumpFile { name: file, source, assume: Assume::Utf8, prefix: None };
    match dump.read() {
        Err(InputError { cause: Cause::NotUnicode, .. }) => {
            DumpFile { assume: Assume::CodePage(code_page), prefix: None, ..dump }.read()
        }
        outcome => outcome,
    }
}

/// A file that can be read from its start as often as needed.
struct DumpFile<'f, S> {
    name: &'f str,
    source: &'f mut S,
    assume: Assume,
    prefix: Option<Prefix>,
}

impl<S: Read + Seek> DumpFile<'_, S> {
    fn read(&mut self) -> Result<Capture, InputError> {
        let mut refusal = match self.pass(|input| last_capture(input, &FORMATS)) {
            Err(error) if is_no_dump(error.cause) || matches!(error.cause, Cause::Damaged(_)) => {
                error
            }
            outcome => return outcome,
        };
        self.prefix = match self.pass(|input| Prefix::find(input, end_of_prefix)) {
            Ok(prefix) => prefix,
            Err(error) if error.cause == Cause::NotUnicode => return Err(error),
            Err(_) => None,
        };
        if self.prefix.is_some() {
            match self.pass(|input| last_capture(input, &FORMATS)) {
                Err(error) if is_no_dump(error.cause) => {}
                Err(error) if error.cause == STAND_ALONE => refusal = error,
                outcome => return outcome,
            }
        }
        if !is_no_dump(refusal.cause) && refusal.cause != STAND_ALONE {
            return Err(refusal);
        }
        match self.pass(|input| last_capture(input, &LOOSE_FORMATS)) {
            Err(error) if is_no_dump(error.cause) && error.place.line == 0 => Err(refusal),
            outcome => outcome,
        }
    }

    fn pass<T>(&mut self, read: impl Fn(&mut Input) -> Result<T, Cause>) -> Result<T, InputError> {
        self.source.rewind().map_err(|error| InputError::whole_file(self.name.as_ref(), error))?;
        let mut place = Place::default();
        archive::unpacked(self.source, |source| {
            let mut input = Input::new(source, self.assume).without_prefix(self.prefix.clone());
            let outcome = read(&mut input);
            if matches!(outcome, Err(Cause::Damaged(_) | Cause::TooLarge(_)))
                || input.has_blamed_line()
            {
                place = input.place();
            }
            outcome
        })
        .map_err(|cause| InputError { file: self.name.to_owned(), place, cause })
    }
}

fn is_no_dump(cause: Cause) -> bool {
    matches!(cause, Cause::NoFormat(_) | Cause::NotADump(_))
}

/// Where the line's prefix ends, if a capture in some format could have the rest of it.
fn end_of_prefix(line: &str) -> Option<usize> {
    let ends: Vec<usize> = prefix::ends(line).collect();
    let rests: Vec<&str> =
        ends.iter().map(|&end| line.split_at(end).1.trim_start_matches([' ', '\t'])).collect();
    // An outline may start with a dash or a number, and a table with any word, so those would pass
    // with a part of the prefix before them.
    let place = rests
        .iter()
        .position(|rest| log::pywinauto::is_own_line(rest) || log::uiautomation::is_control(rest))
        .or_else(|| rests.iter().rposition(|rest| (table::FORMAT.starts)(rest)))
        .or_else(|| rests.iter().position(|rest| is_outline_or_markup(rest)))?;
    Some(ends[place])
}

fn is_outline_or_markup(line: &str) -> bool {
    log::home_made::is_element(line) || xml::starts(line) || (json::FORMAT.starts)(line)
}

fn last_capture(input: &mut Input, mut formats: &[Format]) -> Result<Capture, Cause> {
    let mut refusal = refusal_without_format(input)?;
    let mut last = None;
    let mut count = 0;
    let mut element_count = 0;
    while let Some(format) = find_capture(input, formats)? {
        match (format.read)(input) {
            Ok(Reading::Tree(builder, warnings)) => {
                element_count += builder.elements().len();
                count += 1;
                last = Some((builder, warnings));
                // Any later capture is in the same format.
                formats = std::slice::from_ref(format);
            }
            Ok(Reading::NoTree(reason)) => refusal = reason,
            Err(Cause::NotADump(_) | Cause::NoFormat(_)) if last.is_some() => break,
            Err(cause) => return Err(cause),
        }
    }
    let (mut builder, mut warnings) = last.ok_or(refusal)?;
    if count > 1 && element_count == count {
        return Err(STAND_ALONE);
    }
    warnings.extend(several_captures(count));
    if input.is_in_unknown_code_page() {
        builder.mark_non_ascii_undecoded();
        let message = "it is not UTF-8, and its code page is unknown, so tests on text outside \
                       ASCII are undecidable; name the right one with --encoding";
        warnings.push(Warning { code: Code::UnknownEncoding, message: message.to_owned() });
    }
    let tree = builder.finish().ok_or(refusal)?;
    if tree.coverage().is_flat {
        let message = "it lists elements but not which holds which, so tests on parents, \
                       children and positions are undecidable";
        warnings.push(Warning::new(Code::FlatList, message));
    }
    if !tree.coverage().cuts.is_empty() {
        let message =
            "the capture is incomplete, and what its missing part could change is undecidable";
        warnings.push(Warning { code: Code::CutOff, message: message.to_owned() });
    }
    Ok(Capture { tree, warnings })
}

/// Why the file is no dump, should no format start in it. Refuses a binary file at once.
fn refusal_without_format(input: &mut Input) -> Result<Cause, Cause> {
    let head = input.look_ahead(LOOK_AHEAD)?;
    // A crash can leave zeros at the end of any file.
    let text = head.trim_end_matches('\0');
    if text.is_empty() && !head.is_empty() {
        return Err(Cause::NoCapture("it holds only zeros"));
    }
    // Text has next to none of the control characters that come before backspace.
    let controls = text.bytes().take(LOOK_AHEAD).filter(|byte| *byte < b'\x08').count();
    if controls * 100 > text.len().min(LOOK_AHEAD) {
        return Err(Cause::NoFormat("it is a binary file"));
    }
    if head.chars().all(is_blank) {
        return Ok(Cause::NoCapture("it is empty"));
    }
    Ok(Cause::NoFormat("it holds no tree as XML, JSON, CSV or an outline"))
}

/// Moves to where one of `formats` starts, and says which.
fn find_capture<'f>(input: &mut Input, formats: &'f [Format]) -> Result<Option<&'f Format>, Cause> {
    let mut is_first_line = true;
    let mut is_markdown = false;
    loop {
        let ahead = input.look_ahead(LOOK_AHEAD)?;
        let line = ahead.trim_start_matches('\u{FEFF}');
        // A README may show a tree as an example, fenced or indented.
        let is_example =
            line.starts_with("```") && !is_first_line || is_markdown && line.starts_with("    ");
        is_markdown |= line.starts_with("# ");
        if ahead.is_empty() || is_example {
            return Ok(None);
        }
        if let Some((format, text)) = format_starting_in(line, formats) {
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
    let rest = after_log_prefix(line).or_else(|| top_of_outline(line))?;
    Some((formats.iter().find(|format| (format.starts)(rest))?, rest))
}

/// The text from where an element of an outline starts, if one does on the first line.
fn element_in(text: &str) -> Option<&str> {
    let rests = prefix::ends(first_line(text)).map(|end| text.split_at(end).1);
    rests.map(str::trim_start).find(|rest| (log::home_made::FORMAT.starts)(rest))
}

/// A logger marks only the first line of a message, and so only the top element of an outline.
fn top_of_outline(text: &str) -> Option<&str> {
    let next = text.split_at(first_line(text).len()).1.trim_start_matches(['\r', '\n']);
    let is_indented = next.starts_with(|c: char| !c.is_alphanumeric() && c != '[');
    if is_indented { element_in(text) } else { None }
}

/// The markup in a line such as `12:00:01 INFO page source: <?xml`.
fn after_log_prefix(text: &str) -> Option<&str> {
    let (prefix, rest) = text.split_at(text.find(['<', '{', '\n', '\r'])?);
    let is_label =
        prefix.trim_end().ends_with([':', ']', '-', '.']) && !prefix.contains(['"', '\'']);
    let is_markup = rest.starts_with("<?xml") || is_label && rest.starts_with(['<', '{']);
    // Markup on an element's line is its text.
    if is_markup && element_in(prefix).is_none() { Some(rest) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Not through the binary, which would have to start 13,000 times.
    #[test]
    fn markup_that_is_cut_anywhere_is_refused() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/formats");
        let paths = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
        for path in paths
            .filter(|path| !["txt", "csv"].iter().any(|lines| path.extension().unwrap() == *lines))
        {
            let bytes = std::fs::read(&path).unwrap();
            for length in 0..bytes.len() - 1 {
                let outcome = read_seekable("dump", &mut Cursor::new(&bytes[..length]), None);
                let is_damaged = matches!(outcome.err().unwrap().cause, Cause::Damaged(_));
                assert!(is_damaged || length < 50, "{path:?} {length}");
            }
        }
    }
}
