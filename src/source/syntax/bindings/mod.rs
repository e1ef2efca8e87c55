//! Builds a file's outline: nests its scopes, and files each assignment under one.

mod assignments;

use std::cmp::Reverse;

use foldhash::HashMap;

use super::outline::{Binding, Bound, FILE_SCOPE, Outline, Scope, ScopeKind};
use super::tokens::Tokens;
use super::{grammar, scopes};
use crate::files::limits::{Limit, SOURCE_NESTING};
use crate::source::language::Language;

struct Binder<'a> {
    tokens: &'a Tokens,
    language: Language,
    outline: Outline,
    /// By function and name: the scope that Python's `global` or `nonlocal` sends assignments to.
    outer_names: HashMap<(usize, &'a str), usize>,
}

pub(crate) fn outline(tokens: &Tokens, language: Language) -> Result<Outline, Limit> {
    let outline = nest(tokens, scopes::find(tokens, language))?;
    let mut binder = Binder { tokens, language, outline, outer_names: HashMap::default() };
    binder.outline.imports = grammar::imports(language, tokens);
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
            for item in self.tokens.items(name) {
                let key = item.start;
                let local = if self.tokens.is(key + 1, ":") { key + 2 } else { key };
                self.bind(id, local, start, Bound::ParameterMember { index, key });
            }
        }
    }

    fn visit(&mut self, at: usize, bracket: Option<usize>) {
        let tokens = self.tokens;
        let in_statement = bracket.is_none_or(|open| tokens.is(open, "{"));
        let Some(token) = tokens.get(at).filter(|token| token.is(&token.text)) else { return };
        let before = at.wrapping_sub(1);
        match token.text.as_str() {
            "=" if matches!(tokens.mark(before), "-" | "*" | "/" | "%") => {
                self.change(before.wrapping_sub(1));
            }
            step @ ("+" | "-") if tokens.is(at + 1, step) => {
                self.change(if tokens.name(before).is_some() { before } else { at + 2 });
            }
            "ref" if self.language == Language::CSharp => self.change(at + 1),
            ":=" => self.change(before),
            "global" | "nonlocal" if self.language.is_indented() => self.declare_outer(at),
            "=" | "+="
                if in_statement || bracket.is_some_and(|open| tokens.follows(open, "using")) =>
            {
                self.assign(at, false);
            }
            "=" | "+=" if bracket.is_some_and(|open| self.is_grouping(open)) => {
                self.assign(at, true);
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
            may_skip: false,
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
        let binding = Binding { name, from, bound, may_skip: false, declared_type };
        self.outline.scopes[scope].bindings.entry(word.to_owned()).or_default().push(binding);
    }
}
