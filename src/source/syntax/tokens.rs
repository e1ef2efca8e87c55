//! A file's tokens, with their brackets paired and the end of every expression known.

use std::ops::Range;

use crate::files::limits::{Limit, SOURCE_NESTING};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    Number,
    /// A string literal, with its escapes decoded.
    Text,
    Mark,
}

pub(crate) struct Token {
    pub kind: Kind,
    pub text: String,
    /// A word as written, in a language that ignores case and spacing.
    pub spelling: Option<String>,
    pub line: usize,
    /// Set on the first token of a line.
    pub indent: Option<usize>,
    /// Which branch of a C# `#if` it stands in; 0 for none.
    pub branch: usize,
}

/// Words that can stand before an expression, and so are neither its type nor a function.
const OPERATOR_WORDS: [&str; 30] = [
    "return",
    "new",
    "await",
    "yield",
    "throw",
    "else",
    "do",
    "case",
    "in",
    "of",
    "is",
    "as",
    "not",
    "and",
    "or",
    "if",
    "elif",
    "while",
    "for",
    "foreach",
    "switch",
    "catch",
    "using",
    "lock",
    "with",
    "assert",
    "typeof",
    "synchronized",
    "try",
    "when",
];

/// Every accessor takes any index, so callers look left and right without checking bounds.
pub(crate) struct Tokens {
    list: Vec<Token>,
    partners: Vec<usize>,
    stops: Vec<usize>,
}

impl Token {
    pub(crate) fn new(kind: Kind, text: impl Into<String>, line: usize) -> Self {
        Self { kind, text: text.into(), spelling: None, line, indent: None, branch: 0 }
    }

    pub(crate) fn is(&self, text: &str) -> bool {
        self.kind != Kind::Text && self.text == text
    }
}

impl Tokens {
    /// The dotted name that starts at a token, and the index after it.
    pub(crate) fn dotted_name(&self, start: usize) -> (String, usize) {
        let mut end = start;
        let mut words = Vec::new();
        while let Some(word) = self.word(end) {
            words.push(word);
            end += 1;
            if !self.is(end, ".") {
                break;
            }
            end += 1;
        }
        (words.join("."), end)
    }

    pub(crate) fn new(list: Vec<Token>, semicolons_are_optional: bool) -> Result<Self, Limit> {
        let partners = pair_brackets(&list)?;
        let mut tokens = Self { stops: vec![list.len(); list.len() + 1], list, partners };
        for at in (0..tokens.len()).rev() {
            let next = tokens.after(at);
            tokens.stops[at] = match tokens.mark(at) {
                ";" | "," | ")" | "]" | "}" => at,
                _ if semicolons_are_optional && tokens.starts_statement(next) => next,
                _ => tokens.stops[next],
            };
        }
        Ok(tokens)
    }

    pub(crate) fn len(&self) -> usize {
        self.list.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Token> {
        self.list.iter()
    }

    pub(crate) fn get(&self, at: usize) -> Option<&Token> {
        self.list.get(at)
    }

    pub(crate) fn of_kind(&self, at: usize, kind: Kind) -> Option<&str> {
        self.get(at).filter(|token| token.kind == kind).map(|token| token.text.as_str())
    }

    pub(crate) fn word(&self, at: usize) -> Option<&str> {
        self.of_kind(at, Kind::Word)
    }

    /// A word that names something.
    pub(crate) fn name(&self, at: usize) -> Option<&str> {
        self.word(at).filter(|word| !OPERATOR_WORDS.contains(word))
    }

    pub(crate) fn spelling(&self, at: usize) -> Option<&str> {
        self.get(at)?.spelling.as_deref().or(self.word(at))
    }

    pub(crate) fn mark(&self, at: usize) -> &str {
        self.of_kind(at, Kind::Mark).unwrap_or_default()
    }

    pub(crate) fn is(&self, at: usize, text: &str) -> bool {
        self.get(at).is_some_and(|token| token.is(text))
    }

    pub(crate) fn follows(&self, at: usize, text: &str) -> bool {
        self.is(at.wrapping_sub(1), text)
    }

    /// The other bracket of a pair; any other token is its own partner.
    pub(crate) fn partner(&self, at: usize) -> usize {
        self.partners.get(at).copied().unwrap_or(at)
    }

    /// The next token, past a whole bracketed group.
    pub(crate) fn after(&self, at: usize) -> usize {
        self.partner(at).max(at).saturating_add(1)
    }

    pub(crate) fn inside(&self, open: usize) -> Range<usize> {
        open + 1..self.partner(open).max(open + 1)
    }

    /// The expression that starts here.
    pub(crate) fn expression(&self, start: usize) -> Range<usize> {
        start..self.stops.get(start).copied().unwrap_or(start)
    }

    /// The tokens of a range that are in none of its brackets, and each opening bracket.
    pub(crate) fn top_level(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |at| Some(self.after(*at)))
            .take_while(move |at| *at < range.end)
    }

    /// The non-empty parts of a range, between marks of one kind.
    pub(crate) fn split(&self, range: Range<usize>, separator: &str) -> Vec<Range<usize>> {
        let mut start = range.start;
        let ends = self.top_level(range.clone()).filter(|at| self.mark(*at) == separator);
        let parts = ends.chain([range.end]).map(|end| std::mem::replace(&mut start, end + 1)..end);
        parts.filter(|part| !part.is_empty()).collect()
    }

    pub(crate) fn items(&self, open: usize) -> Vec<Range<usize>> {
        self.split(self.inside(open), ",")
    }

    pub(crate) fn ends_operand(&self, at: usize) -> bool {
        match self.get(at).map(|token| token.kind) {
            Some(Kind::Word) => self.name(at).is_some() || self.follows(at, "."),
            Some(Kind::Mark) => matches!(self.mark(at), ")" | "]" | "}"),
            kind => kind.is_some(),
        }
    }

    fn starts_statement(&self, at: usize) -> bool {
        let starts_line = |token: &Token| token.indent.is_some() && token.kind != Kind::Mark;
        self.get(at).is_some_and(starts_line) && self.ends_operand(at - 1)
    }
}

/// A bracket that is never closed, as `#if` can leave one, stays its own partner.
fn pair_brackets(list: &[Token]) -> Result<Vec<usize>, Limit> {
    let mut partners: Vec<usize> = (0..list.len()).collect();
    let mut open: Vec<usize> = Vec::new();
    for (at, token) in list.iter().enumerate().filter(|(_, token)| token.kind == Kind::Mark) {
        let opener = match token.text.as_str() {
            "(" | "[" | "{" => {
                open.push(at);
                SOURCE_NESTING.check(open.len())?;
                continue;
            }
            ")" => "(",
            "]" => "[",
            "}" => "{",
            _ => continue,
        };
        if let Some(depth) = open.iter().rposition(|at| list[*at].is(opener)) {
            partners.swap(at, open[depth]);
            open.truncate(depth);
        }
    }
    Ok(partners)
}
