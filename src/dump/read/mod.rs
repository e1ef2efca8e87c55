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
mod start;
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
use format::{Format, LOOK_AHEAD, Reading, is_blank, several_captures};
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
    /// If no pass finds a capture, the error is that of the first pass, unless a later one knows more.
    fn read(&mut self) -> Result<Capture, InputError> {
        let mut refusal = match self.capture_in(&FORMATS) {
            Err(error) if is_no_dump(error.cause) || matches!(error.cause, Cause::Damaged(_)) => {
                error
            }
            outcome => return outcome,
        };

        // Lines with a prefix can look like no dump, or like a damaged one.
        self.prefix = match self.pass(|input| Prefix::find(input, start::end_of_prefix)) {
            Ok(prefix) => prefix,
            Err(error) if error.cause == Cause::NotUnicode => return Err(error),
            Err(_) => None,
        };
        if self.prefix.is_some() {
            match self.capture_in(&FORMATS) {
                Err(error) if is_no_dump(error.cause) => {}
                Err(error) if error.cause == STAND_ALONE => refusal = error,
                outcome => return outcome,
            }
        }

        // Markup that stands alone on its lines may be the Names of an outline.
        if !is_no_dump(refusal.cause) && refusal.cause != STAND_ALONE {
            return Err(refusal);
        }
        let outcome = self.capture_in(&LOOSE_FORMATS);
        if let Err(error) = &outcome {
            let names_a_line = error.place != Place::default();
            if is_no_dump(error.cause) && !names_a_line {
                return Err(refusal);
            }
        }
        outcome
    }

    fn capture_in(&mut self, formats: &[Format]) -> Result<Capture, InputError> {
        self.pass(|input| last_capture(input, formats))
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

fn last_capture(input: &mut Input, mut formats: &[Format]) -> Result<Capture, Cause> {
    let head = input.look_ahead(LOOK_AHEAD)?;
    ensure_text(head)?;
    let mut refusal = if head.chars().all(is_blank) {
        Cause::NoCapture("it is empty")
    } else {
        Cause::NoFormat("it holds no tree as XML, JSON, CSV or an outline")
    };
    let mut last = None;
    let mut count = 0;
    let mut element_count = 0;
    while let Some(format) = start::find_capture(input, formats)? {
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
        warnings.push(Warning::new(Code::UnknownEncoding, message));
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
        warnings.push(Warning::new(Code::CutOff, message));
    }
    Ok(Capture { tree, warnings })
}

/// Refuses a binary file by its start, so that the rest is never searched.
fn ensure_text(head: &str) -> Result<(), Cause> {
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
    Ok(())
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
