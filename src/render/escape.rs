//! Keeps users' strings as text in each format: never markup, a command or a terminal control.

use std::borrow::Cow;

/// Characters that move the cursor, reorder text or are forbidden in XML.
fn is_disruptive(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// One line for a terminal or a CI log, whose runner would obey `##vso[` and `##[` anywhere.
pub(crate) fn terminal(text: &str) -> Cow<'_, str> {
    if !text.contains(is_disruptive) && !text.contains("##") {
        return Cow::Borrowed(text);
    }
    let visible =
        |c: char| if is_disruptive(c) { c.escape_default().to_string() } else { c.into() };
    let line: String = text.chars().map(visible).collect();
    Cow::Owned(line.replace("##vso[", "##vso\\[").replace("##[", "##\\["))
}
