//! Trees saved as XML: a driver's page source, or a script's own.

mod home_made;
mod page_source;
mod tokens;

use super::input::Input;
use super::walk::Field;
use super::{Format, LOOK_AHEAD, Reading, is_blank};
use crate::files::Cause;
use tokens::{Tag, Token, Tokens, is_name_byte};

pub(super) const FORMAT: Format = Format { starts, read };

const NO_ELEMENTS: &str = "it is XML without UI elements";

/// A declaration, a comment or a sound start of a tag; not Python's `<module>` in a log line.
pub(super) fn starts(text: &str) -> bool {
    let Some(tag) = text.trim_start_matches([' ', '\t']).strip_prefix('<') else { return false };
    let is_name = |c: char| u8::try_from(c).is_ok_and(is_name_byte);
    let rest = tag.trim_start_matches(is_name);
    let after_attribute = rest.trim_start().trim_start_matches(is_name).trim_start();
    tag.starts_with(['?', '!'])
        || rest.len() < tag.len()
            && (rest.strip_prefix('>').is_some_and(|next| next.trim_start().starts_with('<'))
                || after_attribute.is_empty()
                || after_attribute.strip_prefix('=').is_some_and(|value| {
                    value.trim_start().chars().next().is_none_or(|c| c == '"' || c == '\'')
                }))
}

pub(super) fn read(input: &mut Input) -> Result<Reading, Cause> {
    let head = input.look_ahead(LOOK_AHEAD)?.trim_start_matches(is_blank).to_ascii_lowercase();
    if ["<!doctype html", "<html"].iter().any(|start| head.starts_with(start))
        || head.contains("/winfx/2006/xaml")
    {
        return Err(Cause::NotADump("it is an HTML or XAML page"));
    }
    let mut looks_like_dump =
        ["automationid", "controltype", "acceleratorkey"].iter().any(|word| head.contains(word));
    // A README may open with HTML, whose tags need not close.
    let is_xml = head.starts_with("<?xml") || !head.contains('>') || head.contains("name=");
    let mut tokens = Tokens::new(input);
    let reading = tokens.next().and_then(|first| match first {
        Token::Start { .. } if page_source::starts_with(tokens.tag()) => {
            page_source::read(&mut tokens, first)
        }
        _ => home_made::read(&mut tokens, first, &mut looks_like_dump),
    });
    match reading {
        Err(Cause::Damaged(cause)) if !(looks_like_dump || is_xml && cause == tokens::CUT_OFF) => {
            Err(Cause::NotADump(
                "it is ill-formed XML, or declares entities, and shows no UI elements",
            ))
        }
        other => other,
    }
}

fn fields_of(tag: Tag<'_>) -> impl Iterator<Item = Field> {
    tag.attributes.iter().map(move |attribute| Field::named(tag.attribute_name(attribute.name)))
}
