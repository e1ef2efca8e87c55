//! Reads the string literals of Python and C#, and those of PowerShell, which is read as C#.

use crate::selector::dialect::cursor::Cursor;
use crate::selector::dialect::fault::Fault;
use crate::selector::query::Span;
use crate::strings::escapes::{self, Escape, Language};

pub(super) struct StringLiteral {
    pub decoded: String,
    /// Between the quotes.
    pub span: Span,
    /// An interpolated string with something to fill in.
    pub is_computed: bool,
}

/// `None`, with the cursor unmoved, if no string comes next.
pub(super) fn read(
    cursor: &mut Cursor,
    language: Language,
) -> Result<Option<StringLiteral>, Fault> {
    let start = cursor.token_start();
    let marks = if language == Language::Python { "rRuUfF" } else { "@$" };
    let prefix = cursor.take_while(|c| marks.contains(c)).to_ascii_lowercase();
    let quotes: &[&str] =
        if prefix.contains('@') { &["\"", "'"] } else { &["\"\"\"", "'''", "\"", "'"] };
    let opening =
        quotes.iter().find(|&quote| prefix.len() <= 2 && cursor.rest().starts_with(quote));
    let Some(&quote) = opening else {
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
                decoded.push('\\');
                decoded.extend(cursor.next_char());
            }
            '\\' if !doubles_quotes => push_escape(cursor, language, &mut decoded)?,
            c => decoded.push(c),
        }
    }
    let span = contents_start..cursor.at;
    cursor.at += quote.len();
    let is_computed = prefix.contains(['f', '$']) && decoded.contains(['{', '}']);
    Ok(Some(StringLiteral { decoded, span, is_computed }))
}

fn push_escape(cursor: &mut Cursor, language: Language, decoded: &mut String) -> Result<(), Fault> {
    let mut rest = cursor.rest();
    match escapes::read(&mut rest, language) {
        Escape::Character(c) => decoded.push(c),
        Escape::LineContinuation => {}
        // Python keeps the backslash, so "\d" works in a pattern.
        Escape::Unknown(c) => decoded.extend(['\\', c]),
        Escape::Malformed => return Err(cursor.fault("this escape is not a character")),
    }
    cursor.at += cursor.rest().len() - rest.len();
    Ok(())
}
