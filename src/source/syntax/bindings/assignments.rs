//! Every way to give a name a value, and the scope in which that lands.

use std::ops::Range;

use super::Binder;
use crate::source::language::Language;
use crate::source::syntax::outline::{Bound, FILE_SCOPE, Scope, ScopeKind};
use crate::source::syntax::tokens::Kind;

const MOST_UNPACKED: usize = 64;

impl Binder<'_> {
    /// Whether a bracket is around an expression, and not around arguments or parameters.
    pub(super) fn is_grouping(&self, open: usize) -> bool {
        let scope = &self.outline.scopes[self.outline.scope_of[open]];
        self.tokens.is(open, "(")
            && !self.tokens.ends_operand(open.wrapping_sub(1))
            && !self.tokens.follows(open, "for")
            && scope.range.start != open
    }

    pub(super) fn declare_outer(&mut self, keyword: usize) {
        let (tokens, function) = (self.tokens, self.owner(keyword));
        let is_global = tokens.is(keyword, "global");
        let outer = if is_global {
            FILE_SCOPE
        } else {
            self.owner(self.outline.scopes[function].range.start.saturating_sub(1))
        };
        let names =
            std::iter::successors(Some(keyword + 1), |at| tokens.is(at + 1, ",").then_some(at + 2));
        self.outer_names
            .extend(names.map_while(|at| tokens.name(at)).map(|name| ((function, name), outer)));
    }

    /// The name gets a value that is not worked out, as with `count++`.
    pub(super) fn change(&mut self, name: usize) {
        if let Some(scope) = self.tokens.name(name).and_then(|_| self.assigned_scope(name)) {
            self.bind(scope, name, name, Bound::RunTime);
        }
    }

    /// `None` for a member of another object.
    fn assigned_scope(&self, name: usize) -> Option<usize> {
        let (tokens, owner) = (self.tokens, self.owner(name));
        if tokens.follows(name, ".") {
            let is_own = matches!(tokens.word(name.wrapping_sub(2)), Some("this" | "self" | "cls"));
            self.outline.class_around(name).filter(|_| is_own)
        } else if self.language.is_indented() || self.is_declaration(name) {
            Some(self.outer_names.get(&(owner, tokens.word(name)?)).copied().unwrap_or(owner))
        } else {
            Some(self.declaring_scope(name))
        }
    }

    fn note_overwrite(&mut self, equals: usize) {
        let (tokens, last) = (self.tokens, equals.wrapping_sub(1));
        let (owner, key) = match tokens.mark(last) {
            "]" => (last.wrapping_sub(3), tokens.of_kind(last.wrapping_sub(1), Kind::Text)),
            _ => (last.wrapping_sub(2), tokens.word(last).filter(|_| tokens.follows(last, "."))),
        };
        let owner =
            tokens.word(owner).filter(|word| !matches!(*word, "this" | "self" | "cls" | "exports"));
        self.outline
            .overwritten
            .extend(owner.zip(key).map(|(owner, key)| (owner.into(), key.into())));
    }

    /// `a, b = x, y`, with brackets or without. Gives false for anything else.
    fn unpack(&mut self, equals: usize) -> bool {
        let (tokens, last) = (self.tokens, equals.wrapping_sub(1));
        let open = tokens.partner(last);
        let (names, values): (Vec<usize>, Vec<Range<usize>>) = if open < last {
            let starts_statement = tokens.get(open).is_some_and(|token| token.indent.is_some());
            let is_pattern = starts_statement
                || !tokens.ends_operand(open.wrapping_sub(1))
                || self.is_declaration(open)
                || tokens.follows(open, "}");
            if !is_pattern || tokens.is(last, "}") {
                return false;
            }
            (tokens.items(open).iter().map(|item| item.end - 1).collect(), tokens.items(equals + 1))
        } else if self.language.is_indented() && tokens.follows(last, ",") {
            let earlier = |at: &usize| tokens.follows(*at, ",").then(|| at.wrapping_sub(2));
            let mut names: Vec<usize> = std::iter::successors(Some(last), earlier).collect();
            names.reverse();
            let later = |value: &Range<usize>| {
                tokens.is(value.end, ",").then(|| tokens.expression(value.end + 1))
            };
            (
                names,
                std::iter::successors(Some(tokens.expression(equals + 1)), later)
                    .take(MOST_UNPACKED)
                    .collect(),
            )
        } else {
            return false;
        };
        let end = values.last().map_or(equals, |value| value.end);
        for (index, name) in names.iter().enumerate() {
            let value = values.get(index).filter(|_| values.len() == names.len());
            let bound = value.cloned().map_or(Bound::RunTime, Bound::Expression);
            let scope = if self.is_declaration(open) {
                Some(self.owner(open))
            } else {
                self.assigned_scope(*name)
            };
            scope
                .into_iter()
                .zip([bound])
                .for_each(|(scope, bound)| self.bind(scope, *name, end, bound));
        }
        true
    }

    pub(super) fn assign(&mut self, equals: usize, is_operand: bool) {
        let tokens = self.tokens;
        self.note_overwrite(equals);
        if self.unpack(equals) {
            return;
        }
        if self.language == Language::JavaScript && tokens.follows(equals, "}") {
            return self.destructure(tokens.partner(equals - 1), tokens.expression(equals + 1));
        }
        let is_fallback = matches!(tokens.mark(equals.wrapping_sub(1)), "??" | "||" | "&&");
        let Some(name) = self.target(equals - usize::from(is_fallback)) else { return };
        let is_sum = tokens.is(equals, "+=");
        let value = tokens.expression(equals + 1);
        // The imports hold this name, and a binding would hide them.
        if tokens.is(value.start, "require") && tokens.after(value.start + 1) == value.end {
            return;
        }
        let is_function = |scope: &Scope| scope.name == Some(name);
        if [1, 2].iter().any(|step| self.outline.nearest(equals + step, is_function).is_some()) {
            return;
        }
        self.outline.named.insert(value.start, name);
        let is_in_block = self.outline.scope_of[name] != self.owner(name);
        // An object initialiser sets another object's member.
        let is_initialiser = self.language.is_typed()
            && is_in_block
            && !(is_operand
                || tokens.is(value.end, ";")
                || tokens.follows(name, ".")
                || self.is_declaration(name));
        let Some(scope) = self.assigned_scope(name).filter(|_| !is_initialiser) else { return };
        let start = if is_sum { name } else { value.start };
        // Python needs no brackets around a tuple.
        let is_tuple = self.language.is_indented() && tokens.is(value.end, ",");
        let end = if is_tuple { tokens.expression(value.end + 1).end } else { value.end };
        self.bind(scope, name, end, Bound::Expression(start..end));
        let bindings =
            tokens.word(name).and_then(|word| self.outline.scopes[scope].bindings.get_mut(word));
        if let Some(binding) = bindings.and_then(|bindings| bindings.last_mut()) {
            binding.may_skip = is_fallback || is_operand;
        }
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

    pub(super) fn is_declaration(&self, name: usize) -> bool {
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
}
