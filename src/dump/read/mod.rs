//! Reads a saved UI tree, whatever tool saved it, and writes one without its text.
//!
//! A file is searched line by line for the start of a known format, since captures are often
//! saved among console output. Readers stream, and never recurse on the depth of a tree.

mod archive;
mod input;
mod json;
mod log;
mod scan;
mod walk;
mod xml;

use std::io::{Cursor, Read, Seek};

use encoding_rs::Encoding;

pub(super) use json::native::{flag_label, property_label};

use crate::dump::tree::{Builder, Tree};
use crate::files::decode::Assume;
use crate::files::{Cause, InputError, Place, limits};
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

/// Reads a dump from stdin or a pipe, which cannot be rewound and so is held in memory.
pub(crate) fn read(
    file: &str,
    source: &mut dyn Read,
    code_page: Option<&'static Encoding>,
) -> Result<Capture, InputError> {
    let mut bytes = Vec::new();
    let mut limited = source.take(limits::DUMP_BYTES.most as u64 + 1);
    limited.read_to_end(&mut bytes).map_err(|error| without_place(file, error.into()))?;
    read_seekable(file, &mut Cursor::new(bytes), code_page)
}

/// Reads a dump from a regular file, in chunks. Errors call it `file`. If it proves not to be
/// Unicode, it is read once more, in the `code_page` that the user named.
pub(crate) fn read_seekable(
    file: &str,
    source: &mut (impl Read + Seek),
    code_page: Option<&'static Encoding>,
) -> Result<Capture, InputError> {
    match read_once(file, source, Assume::Utf8) {
        Err(InputError { cause: Cause::NotUnicode, .. }) => {
            source.rewind().map_err(|error| without_place(file, error.into()))?;
            read_once(file, source, Assume::CodePage(code_page))
        }
        outcome => outcome,
    }
}

fn read_once(file: &str, source: &mut dyn Read, assume: Assume) -> Result<Capture, InputError> {
    let mut place = Place::default();
    archive::unpacked(source, |source| {
        let mut input = Input::new(source, assume);
        let outcome = last_capture(&mut input);
        if let Err(Cause::Damaged(_) | Cause::TooLarge(_)) = outcome {
            place = input.place();
        }
        outcome
    })
    .map_err(|cause| InputError { file: file.to_owned(), place, cause })
}

fn without_place(file: &str, cause: Cause) -> InputError {
    InputError { file: file.to_owned(), place: Place::default(), cause }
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Not through the binary, which would have to start 13,000 times.
    #[test]
    fn markup_that_is_cut_anywhere_is_refused() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/formats");
        let paths = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
        for path in paths.filter(|path| path.extension().unwrap() != "txt") {
            let bytes = std::fs::read(&path).unwrap();
            for length in 0..bytes.len() - 1 {
                let outcome = read_seekable("dump", &mut Cursor::new(&bytes[..length]), None);
                let is_damaged = matches!(outcome.err().unwrap().cause, Cause::Damaged(_));
                assert!(is_damaged || length < 50, "{path:?} {length}");
            }
        }
    }
}
