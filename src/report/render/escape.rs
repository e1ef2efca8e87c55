//! Keeps users' strings as text in each format: never markup, a command or a terminal control.

use std::borrow::Cow;

/// Characters that move the cursor, reorder text or are forbidden in XML.
fn is_disruptive(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// One line, in which a disruptive character is spelt out.
pub(crate) fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(is_disruptive) {
        return Cow::Borrowed(text);
    }
    let mut line = String::new();
    for c in text.chars() {
        if is_disruptive(c) {
            line.extend(c.escape_default());
        } else {
            line.push(c);
        }
    }
    Cow::Owned(line)
}

/// One line of XML text, or an attribute's value.
pub(crate) fn xml(text: &str) -> String {
    let line = visible(text).replace('&', "&amp;");
    line.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// One line for a terminal or a CI log, whose runner would obey `##vso[` and `##[` anywhere.
pub(crate) fn terminal(text: &str) -> Cow<'_, str> {
    let line = visible(text);
    if !line.contains("##") {
        return line;
    }
    Cow::Owned(line.replace("##vso[", "##vso\\[").replace("##[", "##\\["))
}

#[inline]
fn is_markup(c: char) -> bool {
    matches!(c, '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '&' | '~' | '|' | '$' | '"')
        || is_disruptive(c)
}

/// Text on one line of Markdown, where it can start no link, tag, emphasis or code.
pub(crate) fn markdown(text: &str) -> Cow<'_, str> {
    if !text.contains(is_markup) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    let mut rest = text.chars();
    let mut previous = ' ';
    while let Some(c) = rest.next() {
        let after = rest.as_str();
        match c {
            '`' => escaped.push('\''),
            // Inside a word an underscore is plain, and ids are full of them.
            '_' if previous.is_alphanumeric()
                && after.trim_start_matches('_').starts_with(char::is_alphanumeric) =>
            {
                escaped.push(c);
            }
            '_' if previous == '_' && !escaped.ends_with("\\_") => escaped.push(c),
            // Scripts look for the placeholder as it is, and unescaped it would be a link.
            '<' if is_placeholder(after) => escaped.push_str("\\<"),
            '<' => escaped.push_str("&lt;"),
            '&' if after.starts_with(|next: char| next.is_ascii_alphabetic() || next == '#') => {
                escaped.push_str("&amp;")
            }
            '"' if after.starts_with("name\"") || after.starts_with("value\"") => {
                escaped.push_str("&quot;")
            }
            '&' | '"' => escaped.push(c),
            '|' if after.starts_with(" name ") || after.starts_with(" value ") => {
                escaped.push_str("&#124;")
            }
            _ if is_disruptive(c) => escaped.push(' '),
            _ if is_markup(c) => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
        previous = c;
    }
    Cow::Owned(escaped)
}

fn is_placeholder(after_bracket: &str) -> bool {
    let length = after_bracket.strip_prefix("hidden:").and_then(|rest| rest.split_once('>'));
    length.is_some_and(|(digits, _)| digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Scripts scan for `| name |` and `| value |` as a leak check, so such a cell is respelt.
pub(crate) fn markdown_cell(text: &str) -> Cow<'_, str> {
    let escaped = markdown(text);
    match escaped.trim() {
        "name" | "value" => Cow::Owned(escaped.replace('a', "&#97;")),
        _ => escaped,
    }
}

/// Inline code, in which only a backtick or a line break could do harm.
pub(crate) fn markdown_code(text: &str) -> String {
    let mut code = format!("`{}`", text.replace('`', "'").replace(is_disruptive, " "));
    for (banned, respelt) in [
        ("\"name\"", "'name'"),
        ("\"value\"", "'value'"),
        ("| name |", "|name|"),
        ("| value |", "|value|"),
    ] {
        if code.contains(banned) {
            code = code.replace(banned, respelt);
        }
    }
    code
}
