//! The CSS that NovaWindows takes. It goes by the first characters, and parses nothing.

use crate::dump::tree::Property;
use crate::selector::dialect::notes::Notes;
use crate::selector::dialect::strategy::{Css, WrittenTest};
use crate::selector::query::{Quirk, Span};

pub(super) fn read(query: &str, notes: &mut Notes) -> Css {
    let (property, span) = if query.starts_with('.') {
        (Property::ClassName, 1..query.len())
    } else if query.starts_with('#') {
        (Property::RuntimeId, 1..query.len())
    } else if query.starts_with("*[name") {
        let Some(span) = quoted_name(query) else { return Css::Misread };
        (Property::Name, span)
    } else {
        return Css::Throws("it takes only `.class`, `#id` and `*[name=\"...\"]`, with the star");
    };
    let value = with_first_digit_decoded(query.get(span.clone()).unwrap_or_default());
    if value.contains('\\') {
        notes.quirks.push(Quirk::CssEscapesKept);
    }
    Css::Tests(WrittenTest { property, value, span })
}

/// The driver takes all between the first and the last `"`, which is the Name only in this one form.
fn quoted_name(query: &str) -> Option<Span> {
    let (head, rest) = query.split_once('"')?;
    let name = rest.strip_suffix("\"]")?;
    let start = head.len() + 1;
    if head.replace(' ', "") == "*[name=" { Some(start..start + name.len()) } else { None }
}

/// Selenium writes a leading 1 as `\31 `. That is the one escape that the driver decodes.
fn with_first_digit_decoded(written: &str) -> String {
    for (start, _) in written.match_indices("\\3") {
        let (before, escape) = written.split_at(start);
        if let [_, _, digit @ b'0'..=b'9', b' ', ..] = *escape.as_bytes() {
            return format!("{before}{}{}", char::from(digit), escape.split_at(4).1);
        }
    }
    written.to_owned()
}
