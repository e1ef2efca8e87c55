//! Builds a file's outline: nests its scopes, and files each assignment under one.

use std::cmp::Reverse;
use std::ops::Range;

use super::outline::{Binding, Bound, FILE_SCOPE, Outline, Scope, ScopeKind};
use super::scopes;
use super::tokens::Tokens;
use crate::files::limits::{Limit, SOURCE_NESTING};
use crate::import::language::Language;

struct Binder<'a> {
    tokens: &'a Tokens,
    language: Language,
    outline: Outline,
}

pub(crate) fn outline(tokens: &Tokens, language: Language) -> Result<Outline, Limit> {
    let mut binder =
        Binder { tokens, language, outline: nest(tokens, scopes::find(tokens, language))? };
    binder.outline.imports = language.imports(tokens);
    (1..binder.outline.scopes.len()).for_each(|id| binder.bind_scope(id));
    let mut brackets = Vec::new();
    for at in 0..tokens.len() {
        if brackets.pop_if(|open| tokens.partner(*open) == at).is_none() && tokens.partner(at) > at
        {
            brackets.push(at);
        }
        binder.visit(at, brackets.last().copied());
    }
    for bindings in binder.outline.scopes.iter_mut().flat_map(|scope| scope.bindings.values_mut()) {
        bindings.sort_by_key(|binding| binding.from);
    }
    Ok(binder.outline)
}

fn nest(tokens: &Tokens, mut scopes: Vec<Scope>) -> Result<Outline, Limit> {
    scopes.sort_by_key(|scope| (scope.range.start, Reverse(scope.range.end)));
    scopes.insert(FILE_SCOPE, Scope::new(ScopeKind::File, None, 0..tokens.len()));
    let mut scope_of = Vec::with_capacity(tokens.len());
    let mut open = vec![FILE_SCOPE];
    let mut next = 1;
    for at in 0..tokens.len() {
        while open.pop_if(|id| scopes[*id].range.end <= at).is_some() {}
        while scopes.get(next).is_some_and(|scope| scope.range.start <= at) {
            scopes[next].parent = open.last().copied().unwrap_or(FILE_SCOPE);
            open.push(next);
            next += 1;
        }
        SOURCE_NESTING.check(open.len())?;
        scope_of.push(open.last().copied().unwrap_or(FILE_SCOPE));
    }
    Ok(Outline { scopes, scope_of, ..Outline::default() })
}

impl Binder<'_> {
    fn bind_scope(&mut self, id: usize) {
        let scope = &self.outline.scopes[id];
        let (name, start) = (scope.name, scope.range.start);
        let parameters: Vec<usize> =
            scope.parameters.iter().map(|parameter| parameter.name).collect();
        if let Some(name) = name {
            self.outline.named.extend(scope.returns.iter().map(|value| (value.start, name)));
            self.bind(self.owner(name), name, name, Bound::Scope(id));
        }
        for (index, name) in parameters.into_iter().enumerate() {
            self.bind(id, name, start, Bound::Parameter(index));
        }
    }

    fn visit(&mut self, at: usize, bracket: Option<usize>) {
        let tokens = self.tokens;
        let in_statement = bracket.is_none_or(|open| tokens.is(open, "{"));
        let Some(token) = tokens.get(at).filter(|token| token.is(&token.text)) else { return };
        let before = at.wrapping_sub(1);
        match token.text.as_str() {
            "=" | "+="
                if in_statement || bracket.is_some_and(|open| tokens.follows(open, "using")) =>
            {
                self.assign(at);
            }
            "=" if bracket.is_some_and(|open| tokens.follows(open, "for")) => {
                self.bind(self.owner(at), before, at, Bound::RunTime);
            }
            "return" => self.record_return(at),
            "default" | "exports" if self.language == Language::JavaScript => self.bind_export(at),
            "for" | "foreach" if !tokens.follows(at, ".") => self.bind_loop(at, bracket),
            "as" if self.language.is_indented()
                && !self
                    .outline
                    .imports
                    .names
                    .contains_key(tokens.word(at + 1).unwrap_or_default()) =>
            {
                self.bind(self.owner(at), at + 1, at, Bound::RunTime);
            }
            "out" if self.language.is_typed() => {
                self.bind(self.owner(at), tokens.expression(at).end - 1, at, Bound::RunTime);
            }
            ";" if self.is_declaration(before) => {
                self.bind(self.owner(at), before, before, Bound::Nothing)
            }
            _ => {}
        }
    }

    fn assign(&mut self, equals: usize) {
        let tokens = self.tokens;
        if self.language == Language::JavaScript && tokens.follows(equals, "}") {
            return self.destructure(tokens.partner(equals - 1), tokens.expression(equals + 1));
        }
        let Some(name) = self.target(equals) else { return };
        let is_sum = tokens.is(equals, "+=");
        let value = tokens.expression(equals + 1);
        let is_function = |scope: &Scope| scope.name == Some(name);
        if [1, 2].iter().any(|step| self.outline.nearest(equals + step, is_function).is_some()) {
            return;
        }
        self.outline.named.insert(value.start, name);
        let is_in_block = self.outline.scope_of[name] != self.owner(name);
        let scope = if tokens.follows(name, ".") {
            let is_own = matches!(tokens.word(name.wrapping_sub(2)), Some("this" | "self" | "cls"));
            let Some(class) = self.outline.class_around(name).filter(|_| is_own) else { return };
            class
        } else if self.language.is_indented() || self.is_declaration(name) {
            self.owner(name)
        } else if self.language.is_typed() && is_in_block && !tokens.is(value.end, ";") {
            // An object initialiser sets another object's member.
            return;
        } else {
            self.declaring_scope(name)
        };
        if self.language.is_indented() && tokens.follows(name, ",") {
            // Unpacking gives each name a part of the value.
            let mut part = name;
            while tokens.name(part).is_some() {
                self.bind(scope, part, value.end, Bound::RunTime);
                part = if tokens.follows(part, ",") { part.wrapping_sub(2) } else { usize::MAX };
            }
            return;
        }
        let start = if is_sum { name } else { value.start };
        // Python needs no brackets around a tuple.
        let is_tuple = self.language.is_indented() && tokens.is(value.end, ",");
        let end = if is_tuple { tokens.expression(value.end + 1).end } else { value.end };
        self.bind(scope, name, end, Bound::Expression(start..end));
    }

    /// `const { key, other: name } = object`
    fn destructure(&mut self, open: usize, object: Range<usize>) {
        if self.tokens.is(object.start, "require") {
            return;
        }
        for item in self.tokens.items(open) {
            let bound = Bound::Member { object: object.clone(), key: item.start };
            self.bind(self.owner(open), item.end - 1, object.end, bound);
        }
    }

    /// The name that `=` assigns to, past a type annotation or C#'s `{ get; }`.
    fn target(&self, equals: usize) -> Option<usize> {
        let tokens = self.tokens;
        let before = equals.checked_sub(1)?;
        let back = |at: &usize| tokens.partner(*at).min(*at).checked_sub(1);
        if self.language.is_typed() {
            let name = if tokens.is(before, "}") { back(&before)? } else { before };
            return tokens.name(name).map(|_| name);
        }
        let is_of_type =
            |at: usize| tokens.name(at).is_some() || matches!(tokens.mark(at), "." | "]" | "|");
        let mut annotation = std::iter::successors(Some(before), back).take(12);
        let colon = annotation.find(|at| {
            !is_of_type(*at) || tokens.get(*at).is_some_and(|token| token.indent.is_some())
        });
        let annotated = colon
            .filter(|at| tokens.is(*at, ":"))
            .and_then(|colon| colon.checked_sub(1))
            .filter(|name| {
                let starts_line = tokens.get(*name).is_some_and(|token| token.indent.is_some());
                tokens.name(*name).is_some()
                    && (starts_line || tokens.follows(*name, ".") || self.is_declaration(*name))
            });
        annotated.or(Some(before)).filter(|name| tokens.name(*name).is_some())
    }

    fn is_declaration(&self, name: usize) -> bool {
        let (tokens, before) = (self.tokens, name.wrapping_sub(1));
        match tokens.name(before) {
            _ if self.language.is_indented() => false,
            Some(word) if !self.language.is_typed() => {
                matches!(
                    word,
                    "const"
                        | "let"
                        | "var"
                        | "static"
                        | "readonly"
                        | "public"
                        | "private"
                        | "protected"
                )
            }
            Some(word) => !matches!(word, "namespace" | "package" | "import"),
            None => self.language.is_typed() && matches!(tokens.mark(before), "]" | "?"),
        }
    }

    /// Where an assignment without a declaration lands: a field may be declared further down.
    fn declaring_scope(&self, name: usize) -> usize {
        let word = self.tokens.word(name).unwrap_or_default();
        let owner = self.owner(name);
        let is_field =
            self.language.is_typed() || self.outline.scopes[owner].kind == ScopeKind::Class;
        let declares = |scope: &Scope| {
            scope.bindings.contains_key(word) || (is_field && scope.kind == ScopeKind::Class)
        };
        self.outline.nearest(name, declares).unwrap_or(FILE_SCOPE)
    }

    /// `export default value` and `module.exports = value` bind `default`; `exports.name = value`, `name`.
    fn bind_export(&mut self, at: usize) {
        let tokens = self.tokens;
        let (name, value) = match tokens.word(at + 2) {
            _ if tokens.follows(at, "export") && tokens.is(at + 1, "class") => {
                ("default", at + 2..at + 3)
            }
            _ if tokens.follows(at, "export") => ("default", tokens.expression(at + 1)),
            _ if !tokens.is(at, "exports") => return,
            _ if tokens.is(at + 1, "=") => ("default", tokens.expression(at + 2)),
            Some(name) if tokens.is(at + 3, "=") => (name, tokens.expression(at + 4)),
            _ => return,
        };
        let written = if name == "default" { at } else { at + 2 };
        let binding = Binding {
            name: written,
            from: value.end,
            bound: Bound::Expression(value),
            declared_type: None,
        };
        self.outline.scopes[FILE_SCOPE].bindings.entry(name.to_owned()).or_default().push(binding);
    }

    fn record_return(&mut self, at: usize) {
        let Some(function) = self.outline.nearest(at, Scope::is_callable) else { return };
        let scope = &mut self.outline.scopes[function];
        scope.returns.push(self.tokens.expression(at + 1));
        self.outline.named.extend(scope.name.map(|name| (at + 1, name)));
    }

    fn bind_loop(&mut self, at: usize, bracket: Option<usize>) {
        let tokens = self.tokens;
        let header = (at + 1..tokens.len()).take(16);
        let Some(end) = header
            .clone()
            .find(|at| ["in", "of", ":", "=", ";"].iter().any(|end| tokens.is(*at, end)))
        else {
            return;
        };
        // A comprehension's variable is used before its `for`.
        let from = bracket.filter(|_| self.language.is_indented()).unwrap_or(at);
        let first = if self.language.is_typed() { end - 1 } else { at + 1 };
        (first..end).for_each(|name| self.bind(self.owner(at), name, from, Bound::RunTime));
    }

    /// The function, class or file that a name declared here belongs to.
    fn owner(&self, at: usize) -> usize {
        self.outline.nearest(at, |scope| scope.kind != ScopeKind::Block).unwrap_or(FILE_SCOPE)
    }

    fn bind(&mut self, scope: usize, name: usize, from: usize, bound: Bound) {
        let Some(word) = self.tokens.name(name) else { return };
        let declared_type = match self.language.is_typed() {
            true => name.checked_sub(1),
            false => self.tokens.is(name + 1, ":").then_some(name + 2),
        };
        let binding = Binding { name, from, bound, declared_type };
        self.outline.scopes[scope].bindings.entry(word.to_owned()).or_default().push(binding);
    }
}
