//! How each language writes the text between a string's quotes.

use std::ops::Range;

use crate::source::language::Language;
use crate::strings::escapes::{self, Escape};

pub(crate) struct Quoting {
    /// The bytes of the literal that lie between its quotes.
    pub body: Range<usize>,
    /// A Java text block or a C# raw string, whose margin is no part of its value.
    pub is_block: bool,
    language: Language,
    /// `None` in Robot Framework, where a cell is a string.
    quote: Option<char>,
    has_escapes: bool,
    /// As in C#'s `@"a""b"`.
    doubles_quotes: bool,
    /// As in `f"{{a}}"`.
    doubles_braces: bool,
}

impl Quoting {
    /// `literal` is written with its prefix and its quotes.
    pub(crate) fn of(literal: &str, language: Language) -> Option<Self> {
        if language == Language::Robot {
            return Some(Self {
                body: 0..literal.len(),
                is_block: false,
                language,
                quote: None,
                has_escapes: true,
                doubles_quotes: false,
                doubles_braces: false,
            });
        }
        let (prefix, quoted) = literal.split_at_checked(literal.find(['"', '\'', '`'])?)?;
        let quote = quoted.chars().next()?;
        let is_verbatim = prefix.contains('@');
        let width = match quoted.chars().take_while(|c| *c == quote).count() {
            0..3 => 1,
            _ if is_verbatim => 1,
            run if language == Language::CSharp => run,
            _ => 3,
        };
        let is_block = width > 1 && language != Language::Python;
        let is_raw_block = is_block && language == Language::CSharp;
        let end = literal.strip_suffix(quote)?.len().checked_sub(width - 1)?;
        Some(Self {
            body: prefix.len() + width..end,
            is_block,
            language,
            quote: Some(quote),
            has_escapes: !prefix.contains(['r', 'R', '@']) && !is_raw_block,
            doubles_quotes: is_verbatim,
            doubles_braces: prefix.contains(['f', 'F', '$']) && !is_raw_block,
        })
    }

    /// `None` at an escape that has no value here, such as `\N{BULLET}`.
    pub(crate) fn decode(&self, written: &str) -> Option<String> {
        let rules = match self.language {
            Language::CSharp => escapes::Language::CSharp,
            Language::Java => escapes::Language::Java,
            Language::JavaScript => escapes::Language::JavaScript,
            Language::Python | Language::Robot => escapes::Language::Python,
            Language::PowerShell => return None,
        };
        let written = written.replace("\r\n", "\n");
        let mut rest = written.as_str();
        let mut text = String::new();
        while let Some(next) = rest.chars().next() {
            rest = rest.strip_prefix(next)?;
            if next != '\\' || !self.has_escapes {
                let is_doubled = (self.doubles_quotes && next == '"')
                    || (self.doubles_braces && matches!(next, '{' | '}'));
                if is_doubled {
                    rest = rest.strip_prefix(next).unwrap_or(rest);
                }
                text.push(next);
                continue;
            }
            if self.language == Language::Robot {
                text.extend(robot_escape(&mut rest));
                continue;
            }
            if self.language == Language::JavaScript && rest.starts_with(['a', 'U']) {
                continue;
            }
            match (escapes::read(&mut rest, rules), self.language) {
                (Escape::Character(character), _) => text.push(character),
                (Escape::LineContinuation, _) => {}
                (Escape::Unknown('s'), Language::Java) => text.push(' '),
                (Escape::Unknown(letter), Language::JavaScript) => text.push(letter),
                (Escape::Unknown(letter), Language::Python) if letter != 'N' => {
                    text.extend(['\\', letter]);
                }
                _ => return None,
            }
        }
        Some(text)
    }

    /// A raw string cannot hold every text, so read the result back. With `keeps_to_ascii`, other
    /// characters are escaped where the string allows it.
    pub(crate) fn encode(&self, text: &str, keeps_to_ascii: bool) -> String {
        let mut written = String::new();
        for character in text.chars() {
            let is_doubled = (self.doubles_quotes && character == '"')
                || (self.doubles_braces && matches!(character, '{' | '}'));
            let is_unsafe = character.is_control() || (keeps_to_ascii && !character.is_ascii());
            if is_doubled {
                written.extend([character, character]);
            } else if self.has_escapes && self.needs_backslash(character) {
                written.extend(['\\', character]);
            } else if self.has_escapes && is_unsafe {
                written += &self.escape(character);
            } else {
                written.push(character);
            }
        }
        written
    }

    fn needs_backslash(&self, character: char) -> bool {
        let has_variables = matches!(self.quote, None | Some('`'));
        character == '\\' || Some(character) == self.quote || (character == '$' && has_variables)
    }

    fn escape(&self, character: char) -> String {
        let has_surrogates = matches!(self.language, Language::Java | Language::JavaScript);
        match character {
            // Java would end the line at `\u000a`.
            '\n' => "\\n".to_owned(),
            '\r' => "\\r".to_owned(),
            '\u{10000}'.. if !has_surrogates => format!("\\U{:08x}", u32::from(character)),
            _ => {
                let mut units = [0; 2];
                let units = character.encode_utf16(&mut units).iter();
                units.map(|unit| format!("\\u{unit:04x}")).collect()
            }
        }
    }
}

/// Takes from `rest` what follows a backslash in Robot Framework. Most characters stand for themselves.
pub(super) fn robot_escape(rest: &mut &str) -> Option<char> {
    let mut after = *rest;
    if rest.starts_with(['n', 'r', 't', 'x', 'u', 'U'])
        && let Escape::Character(character) = escapes::read(&mut after, escapes::Language::Python)
    {
        *rest = after;
        return Some(character);
    }
    let character = rest.chars().next()?;
    *rest = rest.strip_prefix(character)?;
    Some(character)
}
