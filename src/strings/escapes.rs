//! What a backslash escape means, in a dump, in a query and in test code.

/// Whose rules apply. The languages agree on the common escapes, such as `\n` and `\u00e9`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    CSharp,
    Java,
    JavaScript,
    Python,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Escape {
    Character(char),
    /// A backslash at the end of a line, which stands for nothing.
    LineContinuation,
    /// A character that starts no escape, as in `\d`. Python keeps both, and JavaScript the last.
    Unknown(char),
    /// A code with too few digits, or past the end of Unicode.
    Malformed,
}

/// Reads the escape whose backslash stands just before `rest`, and moves `rest` past it.
pub(crate) fn read(rest: &mut &str, language: Language) -> Escape {
    if let Some(code) = take_number(rest, 8, 1..=3) {
        return character(code);
    }
    let mut characters = rest.chars();
    let Some(letter) = characters.next() else { return Escape::Malformed };
    *rest = characters.as_str();
    let code = match letter {
        '\n' => return Escape::LineContinuation,
        '\\' | '"' | '\'' => Some(u32::from(letter)),
        'a' => Some(0x07),
        'b' => Some(0x08),
        't' => Some(0x09),
        'n' => Some(0x0A),
        'v' => Some(0x0B),
        'f' => Some(0x0C),
        'r' => Some(0x0D),
        'x' if language == Language::CSharp => take_number(rest, 16, 1..=4),
        'x' if language != Language::Java => take_number(rest, 16, 2..=2),
        'u' if language == Language::JavaScript && rest.starts_with('{') => take_braced_code(rest),
        'u' => take_utf16(rest),
        'U' => take_number(rest, 16, 8..=8),
        _ => return Escape::Unknown(letter),
    };
    code.map_or(Escape::Malformed, character)
}

/// Appends the value of a JSON string or a Python `repr`, given without its quotes. At an escape
/// that neither has, it stops and returns `None`.
pub(crate) fn unescape_into(mut escaped: &str, text: &mut String) -> Option<()> {
    while let Some((plain, rest)) = escaped.split_once('\\') {
        text.push_str(plain);
        escaped = rest;
        // Neither writes these, and taking `C:\apps\2026` for a bell and a code would hide damage.
        if rest.starts_with(|c: char| c.is_ascii_digit() || c == 'a' || c == 'v') {
            return None;
        }
        match read(&mut escaped, Language::Python) {
            Escape::Character(c) | Escape::Unknown(c @ '/') => text.push(c),
            Escape::LineContinuation | Escape::Unknown(_) | Escape::Malformed => return None,
        }
    }
    text.push_str(escaped);
    Some(())
}

/// The character that the two halves of a UTF-16 surrogate pair stand for, if they are one.
pub(crate) fn join_surrogates(high: u32, low: u32) -> Option<char> {
    let units = [u16::try_from(high).ok()?, u16::try_from(low).ok()?];
    char::decode_utf16(units).next()?.ok().filter(|c| c.len_utf16() == 2)
}

/// Windows text can hold half of a surrogate pair. It reads as U+FFFD in dumps and queries alike.
fn character(code: u32) -> Escape {
    match char::from_u32(code) {
        Some(c) => Escape::Character(c),
        None if code <= u32::from(char::MAX) => Escape::Character(char::REPLACEMENT_CHARACTER),
        None => Escape::Malformed,
    }
}

/// The digits of `\u00e9`, or those of both halves of `\ud83d\ude00`.
fn take_utf16(rest: &mut &str) -> Option<u32> {
    let first = take_number(rest, 16, 4..=4)?;
    if let Some(mut after) = rest.strip_prefix("\\u")
        && let Some(second) = take_number(&mut after, 16, 4..=4)
        && let Some(joined) = join_surrogates(first, second)
    {
        *rest = after;
        return Some(u32::from(joined));
    }
    Some(first)
}

/// The `{1f600}` of JavaScript's `\u{1f600}`.
fn take_braced_code(rest: &mut &str) -> Option<u32> {
    let mut after = rest.strip_prefix('{')?;
    let code = take_number(&mut after, 16, 1..=6)?;
    *rest = after.strip_prefix('}')?;
    Some(code)
}

/// Takes as many digits as `count` allows, or none if there are too few.
fn take_number(rest: &mut &str, radix: u32, count: std::ops::RangeInclusive<usize>) -> Option<u32> {
    let length = rest.chars().take(*count.end()).take_while(|c| c.is_digit(radix)).count();
    if !count.contains(&length) {
        return None;
    }
    let (digits, after) = rest.split_at(length);
    *rest = after;
    u32::from_str_radix(digits, radix).ok()
}
