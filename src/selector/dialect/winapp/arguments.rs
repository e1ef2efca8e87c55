//! Splits a winapp query into its selector and its filters.
//!
//! ```text
//! query     = option* selector? option*
//! option    = ("--root" | "--type" | "--class-name") (" " | "=") word
//! selector  = QUOTED | all that comes before the next option
//! word      = QUOTED | all that comes before the next space
//! ```
//!
//! Inside quotes, `'` or `"`, the quote is doubled, as in PowerShell.

use crate::selector::dialect::cursor::Cursor;
use crate::selector::dialect::fault::Fault;
use crate::selector::query::Span;

pub(super) const ROOT: &str = "--root";
pub(super) const TYPE: &str = "--type";
pub(super) const CLASS_NAME: &str = "--class-name";
const OTHER_OPTION: &str = "a query takes only `--root`, `--type` and `--class-name`";

#[derive(Default)]
pub(super) struct Arguments {
    pub selector: Option<Word>,
    pub root: Option<Word>,
    pub control_type: Option<Word>,
    pub class_name: Option<Word>,
}

pub(super) struct Word {
    /// It may still hold variables.
    pub value: String,
    /// Between the quotes.
    pub span: Span,
    /// With the quotes, and with the option's name.
    pub whole: Span,
}

impl Arguments {
    pub(super) fn parse(query: &str) -> Result<Self, Fault> {
        let mut cursor = Cursor::new(query);
        let mut arguments = Self::default();
        while cursor.peek().is_some() {
            let start = cursor.at;
            let option = option_at(cursor.rest());
            let place = match option {
                Some(ROOT) => &mut arguments.root,
                Some(TYPE) => &mut arguments.control_type,
                Some(CLASS_NAME) => &mut arguments.class_name,
                Some(_) => return Err(cursor.fault(OTHER_OPTION)),
                None => &mut arguments.selector,
            };
            if let Some(option) = option {
                cursor.eat(option);
                cursor.eat("=");
            }
            let word = word(&mut cursor, start, option.is_none())?;
            if option.is_some() && word.value.is_empty() {
                return Err(Fault::at(start, "this option needs a value"));
            }
            if place.replace(word).is_some() {
                return Err(Fault::at(start, "expected one selector, and each option once"));
            }
        }
        arguments.selector.take_if(|selector| selector.value.is_empty());
        if arguments.words_without_root().next().is_none() {
            return Err(Fault::whole("expected a selector, `--type` or `--class-name`"));
        }
        Ok(arguments)
    }

    pub(super) fn has_filter(&self) -> bool {
        self.root.is_some() || self.control_type.is_some() || self.class_name.is_some()
    }

    pub(super) fn span_without_root(&self) -> Span {
        let start = self.words_without_root().map(|word| word.whole.start).min();
        let end = self.words_without_root().map(|word| word.whole.end).max();
        start.unwrap_or_default()..end.unwrap_or_default()
    }

    fn words_without_root(&self) -> impl Iterator<Item = &Word> {
        [&self.selector, &self.control_type, &self.class_name].into_iter().flatten()
    }
}

/// The option that `rest` starts with, such as `--root` or `-a`.
pub(super) fn option_at(rest: &str) -> Option<&str> {
    let name = rest.split([' ', '\t', '=']).next()?;
    match name.as_bytes() {
        [b'-', letter] | [b'-', b'-', letter, ..] if letter.is_ascii_lowercase() => Some(name),
        _ => None,
    }
}

/// `start` is that of the option's name, if there is one.
fn word(cursor: &mut Cursor, start: usize, may_have_spaces: bool) -> Result<Word, Fault> {
    let first = cursor.token_start();
    if let Some(quote @ ('"' | '\'')) = cursor.peek() {
        cursor.next_char();
        let value = quoted(cursor, quote).ok_or(Fault::at(first, "this quote is never closed"))?;
        return Ok(Word { value, span: first + 1..cursor.at - 1, whole: start..cursor.at });
    }
    loop {
        cursor.take_while(|c| !matches!(c, ' ' | '\t' | '\r' | '\n'));
        if !may_have_spaces || cursor.peek().is_none() || option_at(cursor.rest()).is_some() {
            break;
        }
    }
    let value = cursor.since(first).trim_end().to_owned();
    Ok(Word { value, span: cursor.span_from(first), whole: cursor.span_from(start) })
}

/// Reads past the closing quote.
fn quoted(cursor: &mut Cursor, quote: char) -> Option<String> {
    let mut value = String::new();
    loop {
        value.push_str(cursor.take_while(|c| c != quote));
        cursor.next_char()?;
        if !cursor.rest().starts_with(quote) {
            return Some(value);
        }
        value.extend(cursor.next_char());
    }
}
