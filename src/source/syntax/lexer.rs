//! The tokenizer that C#, Python, Java and JavaScript share.
//!
//! It drops comments and type arguments, reads `?.` as `.`, and turns an interpolated string into
//! the sum it stands for: `$"a{b}"` becomes `("a" + (b) + "")`.

use super::tokens::{Kind, Token};
use crate::strings::escapes::{self, Escape};

/// What sets one language's tokens apart.
pub(crate) struct Grammar {
    /// Recognises the start of a string literal.
    pub quote: fn(&str) -> Option<Quote>,
    /// `#` comments, and a `;` at the end of each logical line.
    pub is_line_based: bool,
    pub has_regex_literals: bool,
    pub escapes: escapes::Language,
}

#[derive(Clone)]
pub(crate) struct Quote {
    /// Bytes of the prefix and the opening quotes.
    pub opener: usize,
    pub closer: String,
    pub escapes: Escapes,
    /// What opens an interpolated expression.
    pub hole: Option<String>,
    pub spans_lines: bool,
    /// Whether the common indentation is no part of the value.
    pub is_block: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Escapes {
    Backslash,
    /// Python's `r""`: a backslash stays, yet keeps a quote from closing.
    Kept,
    /// C#'s `@""`.
    DoubledQuote,
    None,
}

const LONG_MARKS: [&str; 14] =
    ["=>", "->", "==", "!=", "<=", ">=", "+=", "&&", "||", "??", "**", "...", "::", ":="];
/// No list of type arguments has more tokens.
const LONGEST_TYPE: usize = 40;

impl Quote {
    /// A one-line string with backslash escapes.
    pub(crate) fn plain(prefix: usize, quotes: &str) -> Self {
        let (opener, closer) = (prefix + quotes.len(), quotes.to_owned());
        Self {
            opener,
            closer,
            escapes: Escapes::Backslash,
            hole: None,
            spans_lines: false,
            is_block: false,
        }
    }

    /// The first of `quotes` that `rest` starts with.
    pub(crate) fn among(rest: &str, prefix: usize, quotes: &[&str]) -> Option<Self> {
        quotes
            .iter()
            .find(|quotes| rest.starts_with(**quotes))
            .map(|quotes| Self::plain(prefix, quotes))
    }
}

struct Lexer<'a> {
    grammar: &'a Grammar,
    rest: &'a str,
    line: usize,
    /// The indentation so far, until the line has a token.
    indent: Option<usize>,
    depth: usize,
    /// The strings whose holes are being read, each with the bracket depth at its hole.
    holes: Vec<(Quote, usize)>,
    follows_string: bool,
    /// The line that began each open branch of an `#if`.
    branches: Vec<usize>,
    tokens: Vec<Token>,
}

pub(crate) fn tokenize(source: &str, grammar: &Grammar) -> Vec<Token> {
    let mut lexer = Lexer {
        grammar,
        rest: source,
        line: 1,
        indent: Some(0),
        depth: 0,
        holes: Vec::new(),
        follows_string: false,
        branches: Vec::new(),
        tokens: Vec::new(),
    };
    while let Some(next) = lexer.rest.chars().next() {
        lexer.step(next);
    }
    lexer.tokens
}

impl<'a> Lexer<'a> {
    fn step(&mut self, next: char) {
        let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '\u{FFFD}');
        let is_line_based = self.grammar.is_line_based;
        if next == '\n' {
            self.end_line();
        } else if next.is_whitespace() {
            self.take(next.len_utf8());
            self.indent = self.indent.map(|width| width + if next == '\t' { 8 } else { 1 });
        } else if self.starts_line_comment() {
            self.skip_line();
        } else if !is_line_based && self.eat("/*") {
            self.take(self.rest.find("*/").map_or(self.rest.len(), |at| at + 2));
        } else if self.eat("\\\n") {
        } else if let Some(quote) = (self.grammar.quote)(self.rest) {
            self.open_string(quote);
        } else if is_word(next) {
            let word = self.take_while(is_word);
            self.push(if next.is_ascii_digit() { Kind::Number } else { Kind::Word }, word);
        } else if let Some((quote, _)) =
            self.holes.pop_if(|(_, depth)| next == '}' && *depth == self.depth)
        {
            self.take(quote.hole.as_ref().map_or(1, |hole| hole.matches('{').count()));
            self.push_marks(&[")", "+"]);
            self.read_string(quote);
        } else if let Some(length) = self.regex_length() {
            self.take(length);
            self.push(Kind::Word, "RegExp");
        } else {
            self.read_mark(next);
        }
    }

    fn end_line(&mut self) {
        let ends_statement = self.grammar.is_line_based && self.depth == 0 && self.holes.is_empty();
        if ends_statement && self.indent.is_none() {
            self.push(Kind::Mark, ";");
        }
        self.take(1);
        self.indent = (ends_statement || !self.grammar.is_line_based).then_some(0);
    }

    fn skip_line(&mut self) {
        let line = self.take_while(|c| c != '\n');
        let directive = line.strip_prefix('#').filter(|_| !self.grammar.is_line_based);
        let word = directive.and_then(|rest| rest.split_whitespace().next()).unwrap_or_default();
        if matches!(word, "elif" | "else" | "endif") {
            self.branches.pop();
        }
        if matches!(word, "if" | "elif" | "else") {
            self.branches.push(self.line);
        }
    }

    fn starts_line_comment(&self) -> bool {
        match self.grammar.is_line_based {
            true => self.rest.starts_with('#') && self.holes.is_empty(),
            // A C# directive, such as `#region`, is free text to the end of its line.
            false => {
                let is_directive = self.indent.is_some() && !self.grammar.has_regex_literals;
                self.rest.starts_with("//") || (is_directive && self.rest.starts_with('#'))
            }
        }
    }

    fn regex_length(&self) -> Option<usize> {
        let body = self.rest.strip_prefix('/').filter(|_| self.grammar.has_regex_literals)?;
        let divides = |last: &Token| match last.kind {
            Kind::Mark => matches!(last.text.as_str(), ")" | "]" | "}" | "<"),
            _ => !last.is("return"),
        };
        if self.tokens.last().is_some_and(divides) {
            return None;
        }
        let (mut is_escaped, mut in_class) = (false, false);
        for (at, c) in body.char_indices().take(1000).take_while(|(_, c)| *c != '\n') {
            match c {
                _ if std::mem::take(&mut is_escaped) => {}
                '\\' => is_escaped = true,
                '[' | ']' => in_class = c == '[',
                '/' if !in_class => return Some(at + 2),
                _ => {}
            }
        }
        None
    }

    fn read_mark(&mut self, next: char) {
        let long = LONG_MARKS.iter().find(|mark| self.rest.starts_with(**mark));
        let mark = self.take(long.map_or(next.len_utf8(), |mark| mark.len()));
        match mark {
            "(" | "[" | "{" => self.depth += 1,
            ")" | "]" | "}" => self.depth = self.depth.saturating_sub(1),
            // Null checks and JavaScript's private names change no value.
            "?" | "!" if self.rest.starts_with(['.', ',', ')', ';']) => return,
            "#" => return,
            ">" if !self.grammar.is_line_based && self.drop_type_arguments() => return,
            _ => {}
        }
        self.push(Kind::Mark, mark);
    }

    fn drop_type_arguments(&mut self) -> bool {
        let is_of_type = |token: &&Token| {
            token.kind == Kind::Word
                || [",", ".", "[", "]", "?", "|"].iter().any(|mark| token.is(mark))
        };
        let count = self.tokens.iter().rev().take(LONGEST_TYPE).take_while(is_of_type).count();
        let open = self.tokens.len().checked_sub(count + 1).filter(|at| self.tokens[*at].is("<"));
        open.inspect(|open| self.tokens.truncate(*open)).is_some()
    }

    fn open_string(&mut self, quote: Quote) {
        self.take(quote.opener);
        if self.follows_string && self.grammar.is_line_based {
            // Python joins neighbouring strings before any `.format` or `%` applies.
            match self.tokens.pop_if(|last| last.kind == Kind::Text && quote.hole.is_none()) {
                Some(mut joined) => {
                    self.read_string(quote);
                    joined.text.extend(self.tokens.pop().map(|token| token.text));
                    return self.tokens.push(joined);
                }
                None => self.push(Kind::Mark, "+"),
            }
        }
        if quote.hole.is_some() {
            self.push(Kind::Mark, "(");
        }
        self.read_string(quote);
    }

    /// Reads up to the string's end or its next hole.
    fn read_string(&mut self, quote: Quote) {
        let mut text = String::new();
        let doubles_braces = quote.hole.as_deref() == Some("{");
        while let Some(next) = self.rest.chars().next() {
            if quote.escapes == Escapes::DoubledQuote && self.eat("\"\"") {
                text.push('"');
            } else if self.eat(&quote.closer) || (next == '\n' && !quote.spans_lines) {
                break;
            } else if doubles_braces && (self.eat("{{") || self.eat("}}")) {
                text.push(next);
            } else if quote.hole.as_ref().is_some_and(|hole| self.eat(hole)) {
                self.push(Kind::Text, &text);
                self.push_marks(&["+", "("]);
                return self.holes.push((quote, self.depth));
            } else if quote.escapes == Escapes::Backslash && self.eat("\\") {
                self.read_escape(&mut text);
            } else {
                let shields = quote.escapes == Escapes::Kept
                    && ["\\\\", "\\\"", "\\'"].iter().any(|pair| self.rest.starts_with(pair));
                text += self.take(if shields { 2 } else { next.len_utf8() });
            }
        }
        if quote.is_block {
            text = without_margin(&text);
        }
        self.push(Kind::Text, &text);
        if quote.hole.is_some() {
            self.push(Kind::Mark, ")");
        }
        self.follows_string = true;
    }

    fn read_escape(&mut self, text: &mut String) {
        let mut after = self.rest;
        let escape = escapes::read(&mut after, self.grammar.escapes);
        let written = self.take(self.rest.len() - after.len());
        match escape {
            Escape::Character(c) => text.push(c),
            Escape::LineContinuation => {}
            // Python keeps the backslash of an escape that it does not know.
            _ if self.grammar.escapes == escapes::Language::Python => text.extend(["\\", written]),
            _ => text.push_str(written),
        }
    }

    fn push(&mut self, kind: Kind, text: &str) {
        self.follows_string = false;
        let branch = self.branches.last().copied().unwrap_or(0);
        self.tokens.push(Token {
            indent: self.indent.take(),
            branch,
            ..Token::new(kind, text, self.line)
        });
    }

    fn push_marks(&mut self, marks: &[&str]) {
        marks.iter().for_each(|mark| self.push(Kind::Mark, mark));
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.starts_with(prefix) && !self.take(prefix.len()).is_empty()
    }

    fn take_while(&mut self, keeps: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !keeps(c)).unwrap_or(self.rest.len()))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at_checked(length).unwrap_or_else(|| {
            self.rest.split_at(self.rest.chars().next().map_or(0, char::len_utf8))
        });
        self.rest = rest;
        self.line += taken.matches('\n').count();
        taken
    }
}

fn without_margin(block: &str) -> String {
    let Some(("", body)) = block.trim_start_matches(' ').split_once('\n') else {
        return block.to_owned();
    };
    let margin = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = body.lines().filter(|line| !line.is_empty()).map(margin).min().unwrap_or(0);
    let lines: Vec<_> = body.lines().map(|line| line.get(common..).unwrap_or_default()).collect();
    lines.join("\n").trim_end().to_owned()
}
