//! JavaScript and TypeScript: template strings; `import` and `require`.

use crate::source::syntax::lexer::{Grammar, Quote};
use crate::source::syntax::outline::Imports;
use crate::source::syntax::tokens::{Kind, Tokens};
use crate::strings::escapes;

pub(crate) const GRAMMAR: Grammar = Grammar {
    quote,
    is_line_based: false,
    has_regex_literals: true,
    escapes: escapes::Language::JavaScript,
};

fn quote(rest: &str) -> Option<Quote> {
    let quote = Quote::among(rest, 0, &["\"", "'", "`"])?;
    let is_template = quote.closer == "`";
    Some(Quote { hole: is_template.then(|| "${".to_owned()), spans_lines: is_template, ..quote })
}

pub(crate) fn read_import(tokens: &Tokens, at: usize, imports: &mut Imports) {
    let (clause, path) = match tokens.word(at) {
        Some("import" | "export") => {
            let mut rest = tokens.top_level(at + 1..tokens.len()).take(8);
            let Some(from) = rest.find(|at| tokens.is(*at, "from") || tokens.is(*at, ";")) else {
                return;
            };
            (at + 1..from, from + 1)
        }
        Some("require") if tokens.follows(at, "=") && at >= 2 => {
            (tokens.partner(at - 2)..at - 1, at + 2)
        }
        _ => return,
    };
    let Some(path) = tokens.of_kind(path, Kind::Text) else { return };
    let module = module_name(path);
    let mut add = |local: usize, member: Option<&str>| {
        let target = (module.clone(), member.map(str::to_owned));
        imports.names.extend(tokens.word(local).map(|local| (local.to_owned(), target)));
    };
    for part in tokens.split(clause.clone(), ",") {
        if tokens.is(part.start, "{") {
            tokens
                .items(part.start)
                .into_iter()
                .for_each(|item| add(item.end - 1, tokens.word(item.start)));
        } else {
            add(part.end - 1, (!tokens.is(part.start, "*")).then_some("default"));
        }
    }
    if clause.len() == 1 && tokens.is(clause.start, "*") {
        imports.opened.push(module);
    }
}

/// `../pages/login.page.js` is `pages.login.page`.
fn module_name(path: &str) -> String {
    let parts = path
        .split(['/', '.'])
        .filter(|part| !matches!(*part, "" | "@" | "~" | "js" | "mjs" | "cjs" | "ts"));
    parts.collect::<Vec<_>>().join(".")
}
