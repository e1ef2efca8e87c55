//! Trees saved as XML: a driver's page source, or a script's own.

mod home_made;
mod page_source;
mod reader;
mod tag;

pub(super) use reader::starts;

use super::format::{Format, LOOK_AHEAD, Reading, is_blank};
use super::input::Input;
use crate::files::Cause;
use crate::strings::contains_any;
use home_made::HomeMade;
use reader::{Event, Reader};

pub(super) const FORMAT: Format = Format { starts, read };

/// Which kind of XML a well-formed document turned out to be.
enum Document {
    PageSource(Reading),
    /// Its elements are in the `HomeMade` that `read_document` was given.
    HomeMade,
}

pub(super) fn read(input: &mut Input) -> Result<Reading, Cause> {
    let head = input.look_ahead(LOOK_AHEAD)?.trim_start_matches(is_blank).to_ascii_lowercase();
    let is_html = head.starts_with("<!doctype html") || head.starts_with("<html");
    if is_html || head.contains("/winfx/2006/xaml") {
        return Err(Cause::NoFormat("it is an HTML or XAML page"));
    }
    let mut home_made = HomeMade::default();
    let cause = match read_document(&mut Reader::new(input), &mut home_made) {
        Ok(Document::PageSource(reading)) => return Ok(reading),
        Ok(Document::HomeMade) if home_made.walk.is_ui_tree() => return home_made.walk.finish(),
        Ok(Document::HomeMade) => {
            return Ok(Reading::NoTree(Cause::NotADump("it is XML without UI elements")));
        }
        Err(Cause::Damaged(cause)) => cause,
        Err(other) => return Err(other),
    };
    // A damaged dump fails the run, but in a folder any other ill-formed file is only skipped.
    let looks_like_dump = home_made.walk.is_ui_tree()
        || contains_any(&head, &["automationid", "controltype", "acceleratorkey"]);
    let is_first_tag_unfinished = !head.contains('>');
    // A README may open with HTML, whose tags need not close.
    let is_xml = head.starts_with("<?xml") || is_first_tag_unfinished || head.contains("name=");
    if looks_like_dump || is_xml && cause == reader::CUT_OFF {
        return Err(Cause::Damaged(cause));
    }
    Err(Cause::NotADump("it is ill-formed XML, or declares entities, and shows no UI elements"))
}

/// The first tag decides the kind. The caller owns `home_made`, so that after an error it can still
/// ask whether any UI elements were read.
fn read_document(reader: &mut Reader, home_made: &mut HomeMade) -> Result<Document, Cause> {
    let mut next = reader.next()?;
    if let Some(Event::Start(tag)) = next
        && page_source::starts_with(tag)
    {
        let mut source = page_source::PageSource::default();
        while let Some(event) = next {
            source.add(event)?;
            next = reader.next()?;
        }
        return Ok(Document::PageSource(source.finish()));
    }
    while let Some(event) = next {
        home_made.add(event)?;
        next = reader.next()?;
    }
    Ok(Document::HomeMade)
}
