//! Java: strings and text blocks; packages and imports.

use crate::source::syntax::lexer::{Grammar, Quote};
use crate::source::syntax::outline::Imports;
use crate::source::syntax::tokens::Tokens;
use crate::strings::escapes;

pub(crate) const GRAMMAR: Grammar = Grammar {
    quote,
    is_line_based: false,
    has_regex_literals: false,
    escapes: escapes::Language::Java,
};

fn quote(rest: &str) -> Option<Quote> {
    let quote = Quote::among(rest, 0, &["\"\"\"", "\"", "'"])?;
    let is_block = quote.opener == 3;
    Some(Quote { spans_lines: is_block, is_block, ..quote })
}

pub(crate) fn read_import(tokens: &Tokens, at: usize, imports: &mut Imports) {
    match tokens.word(at) {
        Some("package") => imports.namespace = tokens.dotted_name(at + 1).0,
        Some("import") => {
            let (name, end) = tokens.dotted_name(at + 1 + usize::from(tokens.is(at + 1, "static")));
            if tokens.is(end, "*") {
                imports.opened.push(name);
            } else if let Some((module, member)) = name.rsplit_once('.') {
                imports
                    .names
                    .insert(member.to_owned(), (module.to_owned(), Some(member.to_owned())));
            }
        }
        _ => {}
    }
}
