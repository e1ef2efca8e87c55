//! Finds a file's classes, functions and blocks, by their braces or their indentation.

use std::ops::Range;

use super::flow;
use super::outline::{Parameter, Scope, ScopeKind, Takes};
use super::tokens::Tokens;
use crate::source::language::Language;

/// No class or function has more top-level tokens between its name and its body.
const LONGEST_HEADER: usize = 40;

/// Every scope but the file's own, in no particular order.
pub(crate) fn find(tokens: &Tokens, language: Language) -> Vec<Scope> {
    if language.is_indented() {
        return indented(tokens);
    }
    let mut scopes = Vec::new();
    let mut is_claimed = vec![false; tokens.len() + 1];
    for at in 0..tokens.len() {
        if is_claimed[at] {
            continue;
        }
        let found = class(tokens, at)
            .or_else(|| function(tokens, at, language))
            .or_else(|| property(tokens, at).filter(|_| language == Language::CSharp))
            .or_else(|| lambda(tokens, at));
        if let Some((scope, body)) = found {
            // The header's words start nothing more, and the body is no block of its own.
            tokens.top_level(at..body + 1).for_each(|at| is_claimed[at] = true);
            is_claimed[body + 1] |= tokens.is(body + 1, "{") && !tokens.is(body, "{");
            scopes.push(scope);
        } else {
            scopes.extend(flow::blocks(tokens, at));
        }
    }
    for scope in &mut scopes {
        let open = scope.range.start;
        if scope.kind == ScopeKind::Function && tokens.is(open, "(") {
            scope.parameters = parameters(tokens, open, language.is_typed());
        }
    }
    scopes
}

fn class(tokens: &Tokens, at: usize) -> Option<(Scope, usize)> {
    let is_keyword =
        matches!(tokens.word(at)?, "class" | "interface" | "struct" | "enum" | "record");
    tokens.name(at + 1).filter(|_| is_keyword && !tokens.follows(at, "."))?;
    let body = header_end(tokens, at + 2, &["{"])?;
    let mut scope = Scope::new(ScopeKind::Class, Some(at + 1), body..tokens.after(body));
    scope.bases = base_names(tokens, at + 2..body);
    Some((scope, body))
}

fn function(tokens: &Tokens, at: usize, language: Language) -> Option<(Scope, usize)> {
    let name = tokens.name(at).filter(|name| *name != "async" && tokens.is(at + 1, "("))?;
    if tokens.follows(at, ".") || tokens.follows(at, "new") || tokens.follows(at, "@") {
        return None;
    }
    let close = tokens.after(at + 1);
    let body = match tokens.get(close)?.text.as_str() {
        "{" | "=>" => close,
        ":" if tokens.follows(at, "?") || tokens.follows(at, "case") => return None,
        ":" if !language.is_typed() => header_end(tokens, close, &["{"])?,
        ":" | "throws" | "where" => header_end(tokens, close, &["{", "=>"])?,
        _ => return None,
    };
    let name = if name == "function" { assigned_name(tokens, at) } else { Some(at) };
    let kind = if tokens.follows(at, "get") { ScopeKind::Property } else { ScopeKind::Function };
    Some((with_body(tokens, Scope::new(kind, name, at + 1..body), body), body))
}

/// C#'s `Type Name => value` and `Type Name { get ... }`.
fn property(tokens: &Tokens, at: usize) -> Option<(Scope, usize)> {
    let before = at.checked_sub(1)?;
    let has_type = tokens.name(before).is_some_and(|word| word != "async")
        || matches!(tokens.mark(before), "]" | "?");
    tokens.name(at).filter(|_| has_type)?;
    let has_getter = tokens.is(at + 1, "{") && tokens.is(at + 2, "get") && !tokens.is(at + 3, ";");
    if !has_getter && !tokens.is(at + 1, "=>") {
        return None;
    }
    let mut scope =
        with_body(tokens, Scope::new(ScopeKind::Property, Some(at), at + 1..at + 1), at + 1);
    if has_getter && tokens.is(at + 3, "=>") {
        scope.returns.push(tokens.expression(at + 4));
    }
    Some((scope, at + 1))
}

fn lambda(tokens: &Tokens, at: usize) -> Option<(Scope, usize)> {
    let is_list = tokens.is(at, "(");
    let mut arrow = tokens.after(at);
    if is_list && tokens.is(arrow, ":") {
        arrow += 2;
    }
    let is_start = is_list || tokens.name(at).is_some_and(|word| !matches!(word, "get" | "set"));
    if !is_start || !matches!(tokens.mark(arrow), "=>" | "->") {
        return None;
    }
    let mut scope = Scope::new(ScopeKind::Function, assigned_name(tokens, at), at..arrow);
    if !is_list {
        scope.parameters.push(Parameter { name: at, takes: Takes::One, default: None });
    }
    Some((with_body(tokens, scope, arrow), arrow))
}

/// `body` is a brace or an arrow.
fn with_body(tokens: &Tokens, mut scope: Scope, body: usize) -> Scope {
    let start = if tokens.is(body, "{") { body } else { body + 1 };
    if tokens.is(start, "{") {
        scope.range.end = tokens.after(start);
    } else {
        scope.range.end = tokens.expression(start).end;
        scope.returns.push(tokens.expression(start));
    }
    scope
}

fn assigned_name(tokens: &Tokens, value: usize) -> Option<usize> {
    let value = value - usize::from(tokens.follows(value, "async"));
    let name = value.checked_sub(2).filter(|_| matches!(tokens.mark(value - 1), "=" | ":"))?;
    tokens.name(name).map(|_| name)
}

fn header_end(tokens: &Tokens, from: usize, ends: &[&str]) -> Option<usize> {
    let mut header = tokens.top_level(from..tokens.len()).take(LONGEST_HEADER);
    let is_end = |at: &usize| ends.contains(&tokens.mark(*at));
    header
        .find(|at| is_end(at) || matches!(tokens.mark(*at), ";" | "=" | ")" | "]" | "}"))
        .filter(is_end)
}

fn base_names(tokens: &Tokens, range: Range<usize>) -> Vec<String> {
    let last_words = tokens.top_level(range).filter(|at| !tokens.is(at + 1, "."));
    last_words.filter_map(|at| tokens.word(at)).map(str::to_owned).collect()
}

fn parameters(tokens: &Tokens, open: usize, type_comes_first: bool) -> Vec<Parameter> {
    let parameter = |item: Range<usize>| {
        let parts: Vec<usize> = tokens.top_level(item.clone()).collect();
        let equals = parts.iter().copied().find(|at| tokens.is(*at, "="));
        let declared =
            parts.iter().copied().take_while(|at| Some(*at) != equals && !tokens.is(*at, ":"));
        let pattern = Some(item.start).filter(|at| !type_comes_first && tokens.partner(*at) > *at);
        let name = pattern.or(declared.filter(|at| tokens.word(*at).is_some()).last())?;
        let has = |text: &str| parts.iter().any(|at| *at < name && tokens.is(*at, text));
        let takes = match () {
            () if has("this") => Takes::Receiver,
            () if has("**") => Takes::Keywords,
            () if has("*") || has("...") || has("params") => Takes::Rest,
            () => Takes::One,
        };
        let is_self = !type_comes_first && matches!(tokens.word(name), Some("self" | "cls"));
        (!is_self).then(|| Parameter { name, takes, default: equals.map(|at| at + 1..item.end) })
    };
    tokens.items(open).into_iter().filter_map(parameter).collect()
}

fn indented(tokens: &Tokens) -> Vec<Scope> {
    let mut scopes: Vec<Scope> = Vec::new();
    let mut open: Vec<(usize, usize)> = Vec::new();
    for at in 0..tokens.len() {
        if tokens.is(at, "lambda") {
            let mut scope = Scope::new(ScopeKind::Function, None, tokens.expression(at));
            let name = tokens.name(at + 1).map(|_| at + 1);
            scope.parameters.extend(name.map(|name| Parameter {
                name,
                takes: Takes::One,
                default: None,
            }));
            scopes.push(scope);
        }
        let Some(indent) = tokens.get(at).and_then(|token| token.indent) else { continue };
        while let Some((_, ended)) = open.pop_if(|(outer, _)| *outer >= indent) {
            scopes[ended].range.end = at;
        }
        if let Some(scope) = indented_scope(tokens, at + usize::from(tokens.is(at, "async"))) {
            open.push((indent, scopes.len()));
            scopes.push(scope);
        }
    }
    scopes
}

fn indented_scope(tokens: &Tokens, at: usize) -> Option<Scope> {
    let named = |kind| Scope::new(kind, Some(at + 1), at + 2..tokens.len());
    Some(match tokens.word(at)? {
        "class" => {
            Scope { bases: base_names(tokens, tokens.inside(at + 2)), ..named(ScopeKind::Class) }
        }
        "def" => {
            let is_property =
                tokens.word(at.wrapping_sub(2)).is_some_and(|word| word.ends_with("property"));
            let kind = if is_property { ScopeKind::Property } else { ScopeKind::Function };
            Scope { parameters: parameters(tokens, at + 2, false), ..named(kind) }
        }
        word @ ("if" | "elif" | "else" | "for" | "while" | "try" | "except" | "case") => Scope {
            repeats: matches!(word, "for" | "while"),
            ..Scope::new(ScopeKind::Block, None, at..tokens.len())
        },
        _ => return None,
    })
}
