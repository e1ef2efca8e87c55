//! String literals of Python and C#.

use super::Language;
use crate::dialect::Fault;
use crate::dialect::cursor::Cursor;
use crate::query::Span;

pub(super) struct StringLiteral {
    pub decoded: String,
    /// Between the quotes.
    pub span: Span,
    /// An interpolated string with something to fill in.
    pub has_holes: bool,
}

/// `None`, with the cursor unmoved, if no string comes next.
pub(super) fn read(
    cursor: &mut Cursor,
    language: Language,
) -> Result<Option<StringLiteral>, Fault> {
    let start = cursor.token_start();
    let marks = if language == Language::Python { "rRuUfF" } else { "@$" };
    let prefix = cursor.take_while(|c| marks.contains(c)).to_ascii_lowercase();
    let quotes = ["\"\"\"", "'''", "\"", "'"].into_iter();
    let mut quotes = quotes.filter(|quote| quote.len() == 1 || !prefix.contains('@'));
    let Some(quote) = quotes.find(|quote| prefix.len() <= 2 && cursor.rest().starts_with(quote))
    else {
        cursor.at = start;
        return Ok(None);
    };
    cursor.at += quote.len();
    let contents_start = cursor.at;
    // C# has no single-quoted strings, so those are PowerShell's.
    let doubles_quotes = prefix.contains('@') || (language == Language::CSharp && quote == "'");
    let mut decoded = String::new();
    loop {
        let rest = cursor.rest();
        if doubles_quotes && rest.starts_with(&quote.repeat(2)) {
            cursor.at += 1;
        } else if rest.starts_with(quote) {
            break;
        }
        match cursor.next_char().ok_or(Fault::at(start, "this quote is never closed"))? {
            '\\' if prefix.contains('r') => {
                decoded.extend(['\\'].into_iter().chain(cursor.next_char()))
            }
            '\\' if !doubles_quotes => push_escape(cursor, &mut decoded)?,
            c => decoded.push(c),
        }
    }
    let span = contents_start..cursor.at;
    cursor.at += quote.len();
    let has_holes = prefix.contains(['f', '$']) && decoded.contains(['{', '}']);
    Ok(Some(StringLiteral { decoded, span, has_holes }))
}

fn push_escape(cursor: &mut Cursor, decoded: &mut String) -> Result<(), Fault> {
    const NAMED: [(char, char); 10] = [
        ('n', '\n'),
        ('r', '\r'),
        ('t', '\t'),
        ('a', '\x07'),
        ('b', '\x08'),
        ('f', '\x0C'),
        ('v', '\x0B'),
        ('\\', '\\'),
        ('"', '"'),
        ('\'', '\''),
    ];
    let fault = cursor.fault("this escape is not a character");
    let octal_digits = cursor.rest().chars().take(3).take_while(|c| c.is_digit(8)).count();
    let (digits, radix) = match if octal_digits > 0 { None } else { cursor.next_char() } {
        None => (octal_digits, 8),
        Some('x') => (2, 16),
        Some('u') => (4, 16),
        Some('U') => (8, 16),
        Some(c) => {
            match NAMED.iter().find(|(name, _)| *name == c) {
                Some(&(_, meant)) => decoded.push(meant),
                // Python keeps the backslash, so "\d" works in a pattern.
                None => decoded.extend(['\\', c]),
            }
            return Ok(());
        }
    };
    let code = cursor.rest().get(..digits).and_then(|code| u32::from_str_radix(code, radix).ok());
    decoded.push(code.and_then(char::from_u32).ok_or(fault)?);
    cursor.at += digits;
    Ok(())
}
