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

pub(super) fn read(input: &mut Input) -> Result<Reading, Cause> {
    let head = input.look_ahead(LOOK_AHEAD)?.trim_start_matches(is_blank).to_ascii_lowercase();
    let is_html = head.starts_with("<!doctype html") || head.starts_with("<html");
    if is_html || head.contains("/winfx/2006/xaml") {
        return Err(Cause::NotADump("it is an HTML or XAML page"));
    }
    let mut home_made = HomeMade::default();
    let cause = match read_document(&mut Reader::new(input), &mut home_made) {
        Ok(Some(page_source)) => return Ok(page_source),
        Ok(None) if home_made.walk.is_ui_tree() => return home_made.walk.finish(),
        Ok(None) => return Ok(Reading::NoTree("it is XML without UI elements")),
        Err(Cause::Damaged(cause)) => cause,
        Err(other) => return Err(other),
    };
    // A damaged dump fails the run, but in a folder any other ill-formed file is only skipped.
    let looks_like_dump = home_made.walk.is_ui_tree()
        || contains_any(&head, &["automationid", "controltype", "acceleratorkey"]);
    // A README may open with HTML, whose tags need not close.
    let is_xml = head.starts_with("<?xml") || !head.contains('>') || head.contains("name=");
    if looks_like_dump || is_xml && cause == reader::CUT_OFF {
        return Err(Cause::Damaged(cause));
    }
    Err(Cause::NotADump("it is ill-formed XML, or declares entities, and shows no UI elements"))
}

/// Gives the page source if the first tag starts one, and else reads into `home_made`.
fn read_document(reader: &mut Reader, home_made: &mut HomeMade) -> Result<Option<Reading>, Cause> {
    let mut next = reader.next()?;
    if let Some(Event::Start(tag)) = next
        && page_source::starts_with(tag)
    {
        let mut source = page_source::PageSource::default();
        while let Some(event) = next {
            source.add(event)?;
            next = reader.next()?;
        }
        return Ok(Some(source.finish()));
    }
    while let Some(event) = next {
        home_made.add(event)?;
        next = reader.next()?;
    }
    Ok(None)
}
