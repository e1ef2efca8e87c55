//! Reads a saved UI tree, whatever tool saved it, and writes one without its text.
//!
//! A file is searched line by line for the start of a known format, since captures are often
//! saved among console output. Readers stream, and never recurse on the depth of a tree.

mod archive;
mod input;
mod json;
mod log;
mod scan;
#[cfg(test)]
mod tests;
mod walk;
mod xml;

use std::io::Read;

use encoding_rs::Encoding;

pub(super) use json::native::{flag_label, property_label};

use crate::dump::tree::{Builder, Tree};
use crate::files::{Cause, InputError, Place};
use crate::report::{Code, Warning};
use input::Input;

pub(crate) struct Capture {
    pub tree: Tree,
    pub warnings: Vec<Warning>,
}

struct Format {
    /// Whether a capture begins with this text, which runs on for some lines.
    starts: fn(&str) -> bool,
    /// Reads one capture. An error leaves the input at the fault.
    read: fn(&mut Input) -> Result<Reading, Cause>,
}

const FORMATS: [Format; 4] =
    [log::pywinauto::FORMAT, log::uiautomation::FORMAT, xml::FORMAT, json::FORMAT];

enum Reading {
    Tree(Box<Builder>, Vec<Warning>),
    /// Sound, but no tree, and why not. One may still follow.
    Other(&'static str),
}

/// Enough of a line for any format to know its start.
const LOOK_AHEAD: usize = 4 << 10;

/// Reads `source`, which errors call `file`. `encoding` is the user's word on unmarked text.
pub(crate) fn read(
    file: &str,
    source: &mut dyn Read,
    encoding: Option<&'static Encoding>,
) -> Result<Capture, InputError> {
    archive::unpacked(source, |source| {
        let mut input = Input::new(source, encoding);
        Ok(last_capture(&mut input).map_err(|cause| match cause {
            Cause::Damaged(_) | Cause::TooLarge(_) => (input.place(), cause),
            _ => (Place::default(), cause),
        }))
    })
    .unwrap_or_else(|cause| Err((Place::default(), cause)))
    .map_err(|(place, cause)| InputError { file: file.to_owned(), place, cause })
}

fn last_capture(input: &mut Input) -> Result<Capture, Cause> {
    let mut refusal = first_impression(input)?;
    let mut formats = &FORMATS[..];
    let (mut last, mut count, mut element_count) = (None, 0, 0);
    while let Some(index) = seek(input, formats)? {
        match (formats[index].read)(input) {
            Ok(Reading::Tree(builder, warnings)) => {
                element_count += builder.outline().len();
                (last, count) = (Some((builder, warnings)), count + 1);
                formats = &formats[index..=index];
            }
            Ok(Reading::Other(reason)) => refusal = reason,
            Err(Cause::NotADump(_)) if last.is_some() => break,
            Err(cause) => return Err(cause),
        }
    }
    let (mut builder, mut warnings) = last.ok_or(Cause::NotADump(refusal))?;
    if count > 1 && element_count == count {
        return Err(Cause::Damaged(
            "its elements stand alone, not in one tree; put JSON lines into one list, and take any prefix off a log's lines",
        ));
    }
    if count > 1 {
        let message = format!("it holds {count} captures, and the last one is used");
        warnings.push(Warning { code: Code::SeveralCaptures, message });
    }
    if input.is_in_unknown_code_page() {
        builder.doubt_all_but_ascii();
        let message = "it is not UTF-8, and its code page is unknown, so tests on text outside \
                       ASCII are undecidable; name the right one with --encoding";
        warnings.push(Warning { code: Code::UnknownEncoding, message: message.to_owned() });
    }
    let tree = builder.finish().ok_or(Cause::NotADump(refusal))?;
    if !tree.coverage().cuts.is_empty() {
        let message =
            "the capture is incomplete, and what its missing part could change is undecidable";
        warnings.push(Warning { code: Code::CutOff, message: message.to_owned() });
    }
    Ok(Capture { tree, warnings })
}

/// What to say of the file if no format starts in it.
fn first_impression(input: &mut Input) -> Result<&'static str, Cause> {
    let head = input.look_ahead(LOOK_AHEAD)?;
    let controls = head.bytes().take(LOOK_AHEAD).filter(|byte| *byte < 8).count();
    if controls * 100 > head.len().min(LOOK_AHEAD) {
        return Err(Cause::NotADump("it is a binary file"));
    }
    Ok(match head.trim_start_matches(is_blank).is_empty() {
        true => "it is empty",
        false => "it holds no XML, JSON, pywinauto or uiautomation tree",
    })
}

/// Moves to where one of `formats` starts, and says which.
fn seek(input: &mut Input, formats: &[Format]) -> Result<Option<usize>, Cause> {
    let (mut is_first_line, mut is_markdown) = (true, false);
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
        let starting = |text| formats.iter().position(|format| (format.starts)(text));
        let starts = [Some(line), after_log_prefix(line)];
        let found = starts.into_iter().flatten().find_map(|text| Some((starting(text)?, text)));
        if let Some((index, text)) = found {
            let skipped = ahead.len() - text.len();
            input.advance(skipped);
            return Ok(Some(index));
        }

        is_first_line = false;
        input.skip_line()?;
    }
}

/// The markup in a line such as `12:00:01 INFO page source: <?xml`.
fn after_log_prefix(text: &str) -> Option<&str> {
    let (prefix, rest) = text.split_at(text.find(['<', '{', '\n', '\r'])?);
    let is_label =
        prefix.trim_end().ends_with([':', ']', '-', '.']) && !prefix.contains(['"', '\'']);
    (rest.starts_with("<?xml") || is_label && rest.starts_with(['<', '{'])).then_some(rest)
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{FEFF}'
}
