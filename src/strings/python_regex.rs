//! A Python regular expression, applied as `re.match` applies it: anchored at the start only.

use std::iter::Peekable;
use std::str::Chars;

use fancy_regex::Regex;

/// Letters that Python's `re` takes after a backslash. Any other is an error there.
const LETTER_ESCAPES: &str = "AbBdDsSwWZafnrtvxuU";

/// `None` if Python would refuse it. The library's own error is dropped, since it quotes the pattern.
pub(crate) fn compile(source: &str) -> Option<Regex> {
    Regex::new(&respelt(source)?).ok()
}

/// The expression for a whole text, in which each `*` stands for any characters.
pub(crate) fn of_wildcard(wildcard: &str) -> String {
    let parts: Vec<_> = wildcard.split('*').map(fancy_regex::escape).collect();
    format!(r"(?s){}\Z", parts.join(".*"))
}

/// Rewrites the places where the two syntaxes differ.
fn respelt(source: &str) -> Option<String> {
    let flags = source.strip_prefix("(?").and_then(|rest| rest.split_once(')'));
    let flags = flags.filter(|(flags, _)| flags.chars().all(|c| "imsux".contains(c)));
    let (flags, body) = flags.unwrap_or(("", source));

    let mut out = format!(r"\A(?{}:", flags.replace('u', ""));
    let mut open_groups = 0usize;
    let mut rest = body.chars().peekable();
    while let Some(c) = rest.next() {
        match c {
            '\\' => push_escape(rest.next()?, &mut out)?,
            '[' => push_class(&mut rest, &mut out)?,
            '$' if !flags.contains('m') => out.push_str(r"(?=\n?\z)"),
            '(' => {
                open_groups += 1;
                out.push(c);
            }
            ')' => {
                open_groups = open_groups.checked_sub(1)?;
                out.push(c);
            }
            _ => out.push(c),
        }
    }
    // A comment in a verbose pattern runs to the end of its line.
    out.push_str(if flags.contains('x') { "\n)" } else { ")" });
    Some(out)
}

fn push_escape(escaped: char, out: &mut String) -> Option<()> {
    match escaped {
        'Z' => out.push_str(r"\z"),
        '0' => out.push_str(r"\x00"),
        _ if escaped.is_ascii_alphabetic() && !LETTER_ESCAPES.contains(escaped) => return None,
        _ if escaped.is_ascii_alphanumeric() => out.extend(['\\', escaped]),
        _ => out.push_str(&format!(r"\x{{{:X}}}", u32::from(escaped))),
    }
    Some(())
}

/// Python has no nested classes and no set operators, so their marks are plain characters.
fn push_class(rest: &mut Peekable<Chars>, out: &mut String) -> Option<()> {
    out.push('[');
    out.extend(rest.next_if_eq(&'^'));
    if rest.next_if_eq(&']').is_some() {
        out.push_str(r"\]");
    }
    loop {
        match rest.next()? {
            ']' => break,
            '\\' => push_escape(rest.next()?, out)?,
            mark @ ('[' | '&' | '~' | ' ' | '#') => push_escape(mark, out)?,
            c => out.push(c),
        }
    }
    out.push(']');
    Some(())
}
