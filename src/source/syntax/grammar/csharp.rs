//! C#: verbatim, raw and interpolated strings; namespaces and `using`.

use crate::source::syntax::lexer::{Escapes, Grammar, Quote};
use crate::source::syntax::outline::Imports;
use crate::source::syntax::tokens::{Kind, Token, Tokens};
use crate::strings::escapes;

pub(crate) const GRAMMAR: Grammar = Grammar {
    quote,
    is_line_based: false,
    has_regex_literals: false,
    escapes: escapes::Language::CSharp,
};

fn quote(rest: &str) -> Option<Quote> {
    let (prefix, body) =
        rest.split_at(rest.bytes().take(8).take_while(|byte| b"$@".contains(byte)).count());
    let dollars = prefix.matches('$').count();
    let mut quote = Quote::among(body, prefix.len(), &["\"", "'"])?;
    let quotes = body.bytes().take_while(|byte| *byte == b'"').count();
    if prefix.contains('@') {
        (quote.escapes, quote.spans_lines) = (Escapes::DoubledQuote, true);
    } else if quotes >= 3 {
        let raw = Quote::plain(prefix.len(), &"\"".repeat(quotes));
        quote = Quote { escapes: Escapes::None, spans_lines: true, is_block: true, ..raw };
    }
    Some(Quote { hole: (dollars > 0).then(|| "{".repeat(dollars)), ..quote })
}

/// Reads `Page page = new(...)` as `Page page = new Page(...)`.
pub(crate) fn with_types_after_new(list: Vec<Token>) -> Vec<Token> {
    let mut typed: Vec<Token> = Vec::with_capacity(list.len());
    for token in list {
        if let [.., class, _, gives, new] = typed.as_slice()
            && token.is("(")
            && new.is("new")
            && (gives.is("=") || gives.is("=>"))
            && class.kind == Kind::Word
        {
            typed.push(Token::new(Kind::Word, &class.text, token.line));
        }
        typed.push(token);
    }
    typed
}

pub(crate) fn read_import(tokens: &Tokens, at: usize, imports: &mut Imports) {
    match tokens.word(at) {
        Some("namespace") => imports.namespace = tokens.dotted_name(at + 1).0,
        Some("using") => {
            let (name, end) = tokens.dotted_name(at + 1 + usize::from(tokens.is(at + 1, "static")));
            if tokens.is(end, "=") {
                let target = tokens.dotted_name(end + 1).0;
                let (module, member) = target.rsplit_once('.').unwrap_or(("", &target));
                imports.names.insert(name, (module.to_owned(), Some(member.to_owned())));
            } else if tokens.is(end, ";") {
                imports.opened.push(name);
            }
        }
        _ => {}
    }
}
