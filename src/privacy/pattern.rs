//! A Python regular expression, applied as `re.match` applies it: anchored at the start only.

use std::iter::Peekable;
use std::str::Chars;

use fancy_regex::Regex;

use super::Text;

/// Letters that Python's `re` takes after a backslash. Any other is an error there.
const LETTER_ESCAPES: &str = "AbBdDsSwWZafnrtvxuU";

#[derive(Clone)]
pub(crate) struct Pattern(Box<Regex>);

impl Pattern {
    /// `None` if Python would refuse it. The library's own error quotes the pattern.
    pub(crate) fn python(source: &Text) -> Option<Self> {
        let regex = Regex::new(&respelt(source.raw())?).ok()?;
        Some(Self(Box::new(regex)))
    }

    /// `None` if matching backtracks past its limit, which is not the same as "no".
    pub(crate) fn matches(&self, text: &Text) -> Option<bool> {
        self.0.is_match(text.raw()).ok()
    }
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
            '(' | ')' => {
                open_groups =
                    if c == '(' { open_groups + 1 } else { open_groups.checked_sub(1)? };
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

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(pattern: &str, text: &str) -> Option<bool> {
        Pattern::python(&Text::new(pattern))?.matches(&Text::new(text))
    }

    #[test]
    fn answers_as_python_does() {
        for (pattern, text, expected) in [
            ("Save", "Save As", true),
            ("As", "Save As", false),
            ("a|As", "Save As", false),
            ("Save$", "Save\n", true),
            (r"Save\Z", "Save\n", false),
            (".*two", "one\ntwo", false),
            ("(?is).*TWO", "one\ntwo", true),
            (r"\<a\>", "<a>", true),
            ("[[]x[a&&b]", "[x&", true),
            ("[]]", "]", true),
            (r"(?P<w>\w)(?P=w)", "öö", true),
        ] {
            assert_eq!(answer(pattern, text), Some(expected), "{pattern}");
        }
    }

    #[test]
    fn refuses_what_python_refuses() {
        for pattern in ["(", "a)|(b", "[a", "*a", r"\p{L}", r"C:\Program", "a\\"] {
            assert_eq!(answer(pattern, ""), None, "{pattern}");
        }
    }
}
