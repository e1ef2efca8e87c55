//! Python: raw, formatted and triple-quoted strings; `import` and `from`.

use crate::source::syntax::lexer::{Escapes, Grammar, Quote};
use crate::source::syntax::outline::Imports;
use crate::source::syntax::tokens::Tokens;
use crate::strings::escapes;

pub(crate) const GRAMMAR: Grammar = Grammar {
    quote,
    is_line_based: true,
    has_regex_literals: false,
    escapes: escapes::Language::Python,
};

fn quote(rest: &str) -> Option<Quote> {
    let length = rest.bytes().take(2).take_while(|byte| b"rRbBuUfF".contains(byte)).count();
    let (prefix, body) = rest.split_at(length);
    let quote = Quote::among(body, length, &["\"\"\"", "'''", "\"", "'"])?;
    Some(Quote {
        escapes: if prefix.contains(['r', 'R']) { Escapes::Kept } else { Escapes::Backslash },
        hole: prefix.contains(['f', 'F']).then(|| "{".to_owned()),
        spans_lines: quote.closer.len() == 3,
        ..quote
    })
}

pub(crate) fn read_import(tokens: &Tokens, at: usize, imports: &mut Imports) {
    let starts_statement = at == 0 || tokens.follows(at, ";") || tokens.follows(at, ":");
    let (module, list) = match tokens.word(at).filter(|_| starts_statement) {
        Some("import") => (None, at + 1),
        Some("from") => {
            let dots = (at + 1..).take_while(|at| matches!(tokens.mark(*at), "." | "...")).count();
            let start = at + 1 + dots;
            let (module, end) = if tokens.is(start, "import") {
                (String::new(), start)
            } else {
                tokens.dotted_name(start)
            };
            (Some(module), end + 1)
        }
        _ => return,
    };
    let mut next = list + usize::from(tokens.is(list, "("));
    if tokens.is(next, "*") {
        return imports.opened.extend(module);
    }
    while tokens.word(next).is_some() {
        let (name, end) = tokens.dotted_name(next);
        let alias = tokens.word(end + 1).filter(|_| tokens.is(end, "as"));
        next = end + if alias.is_some() { 3 } else { 1 };
        let local = alias.unwrap_or(&name).to_owned();
        let target = match &module {
            Some(module) => (module.clone(), Some(name)),
            None => (name, None),
        };
        imports.names.insert(local, target);
        if !tokens.follows(next, ",") {
            break;
        }
    }
}
