//! The CSS that FlaUI.WebDriver takes: exactly one of `#id`, `.class` and `[name="..."]`.

use crate::dump::tree::Property;
use crate::selector::dialect::cursor::Cursor;
use crate::selector::dialect::notes::{Notes, variable_at};
use crate::selector::dialect::strategy::{Css, WrittenTest};

pub(super) fn read(query: &str, _: &mut Notes) -> Css {
    match test(query) {
        Some(test) => Css::Tests(test),
        None => Css::Throws(
            "it takes one of `#id`, `.class` and `[name=\"...\"]`, with no hex escape, which \
             Selenium writes for a leading digit; use `accessibility id`, `class name` or `name`",
        ),
    }
}

fn test(query: &str) -> Option<WrittenTest> {
    let (property, written) = match query.split_at_checked(1)? {
        ("#", id) if !id.is_empty() => (Property::AutomationId, id),
        (".", class) if starts_like_a_class(class) => (Property::ClassName, class),
        _ => return name_test(query),
    };
    Some(WrittenTest { property, value: unescaped(written, is_in_name)?, span: 1..query.len() })
}

fn name_test(query: &str) -> Option<WrittenTest> {
    let mut cursor = Cursor::new(query);
    let has_head = (query.starts_with('[') || query.starts_with("*["))
        && (cursor.eat("*[") || cursor.eat("["))
        && cursor.eat("name")
        && cursor.eat("=");
    let quote = cursor.peek().filter(|&c| has_head && matches!(c, '"' | '\''))?;
    cursor.next_char();
    let written = cursor.rest().strip_suffix(']')?.trim_end().strip_suffix(quote)?;
    let value = unescaped(written, |c| c != quote && !is_line_end(c))?;
    let span = cursor.at..cursor.at + written.len();
    Some(WrittenTest { property: Property::Name, value, span })
}

/// `None` if it holds a hex escape, or without an escape a character that is not `is_plain`.
fn unescaped(written: &str, is_plain: impl Fn(char) -> bool) -> Option<String> {
    let mut cursor = Cursor::new(written);
    let mut value = String::new();
    loop {
        if let Some((name, _)) = variable_at(cursor.rest()) {
            let variable = format!("${{{name}}}");
            cursor.at += variable.len();
            value.push_str(&variable);
            continue;
        }
        value.push(match cursor.next_char() {
            None => return Some(value),
            Some('\\') => {
                cursor.next_char().filter(|&c| !c.is_ascii_hexdigit() && !is_line_end(c))?
            }
            Some(c) if is_plain(c) => c,
            Some(_) => return None,
        });
    }
}

fn starts_like_a_class(class: &str) -> bool {
    let rest = class.strip_prefix('-').unwrap_or(class);
    rest.starts_with(is_name_start) || variable_at(rest).is_some()
}

/// The driver's patterns stop at Latin-1.
fn is_name_start(c: char) -> bool {
    matches!(c, 'a'..='z' | 'A'..='Z' | '_' | '\u{A0}'..='\u{FF}')
}

fn is_in_name(c: char) -> bool {
    is_name_start(c) || c.is_ascii_digit() || c == '-'
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\r' | '\n' | '\u{C}')
}
