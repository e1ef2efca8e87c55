//! Works out the value of an expression, as far as that needs nothing to be run.

mod calls;
mod names;
mod strings;
mod walk;

use std::ops::Range;

use super::forms::Wrapper;
use super::locator::Reason;
use super::project::{File, Project, Site};
use super::syntax::tokens::Kind;
use super::value::{Argument, Frame, Trace, Value};
pub(crate) use walk::Finding;

/// Bounds the recursion, and with it any cycle of constants.
const DEEPEST: usize = 48;
/// The steps that one chain may take, so that no source makes a run slow.
const FUEL: usize = 20_000;

/// Resolves one chain.
pub(crate) struct Resolver<'a> {
    project: &'a Project,
    wrappers: &'a [Wrapper],
    depth: usize,
    fuel: usize,
    trace: Trace,
    /// The names being resolved, so that one which needs itself fails at once.
    resolving: Vec<Pending>,
}

#[derive(PartialEq)]
enum Pending {
    Binding(Site),
    /// A name that a file imports, which has no place in that file.
    Import {
        file: usize,
        name: String,
    },
}

/// Where an expression stands, and the calls that are taken to have led there, outermost first.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub file: usize,
    pub frames: &'a [Frame],
}

impl Context<'_> {
    fn site(self, at: usize) -> Site {
        Site { file: self.file, at }
    }
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(project: &'a Project, wrappers: &'a [Wrapper]) -> Self {
        Self {
            project,
            wrappers,
            depth: 0,
            fuel: FUEL,
            trace: Trace::default(),
            resolving: Vec::new(),
        }
    }

    fn file(&self, context: Context) -> &'a File {
        &self.project.files[context.file]
    }

    fn value(&mut self, range: Range<usize>, context: Context) -> Value {
        self.bounded(|resolver| resolver.expression(range, context))
    }

    fn bounded(&mut self, resolve: impl FnOnce(&mut Self) -> Value) -> Value {
        if self.depth == DEEPEST || self.fuel == 0 {
            return Value::Unknown(Reason::TooInvolved);
        }
        (self.depth, self.fuel) = (self.depth + 1, self.fuel - 1);
        let value = resolve(self);
        self.depth -= 1;
        value
    }

    fn expression(&mut self, range: Range<usize>, context: Context) -> Value {
        let tokens = &self.file(context).tokens;
        let mut sums = Vec::new();
        for at in tokens.top_level(range.clone()).filter(|at| !tokens.follows(*at, ".")) {
            match tokens.word(at).unwrap_or(tokens.mark(at)) {
                "=>" if tokens.is(at + 1, "{") && tokens.is(at + 2, "return") => {
                    return self.value(tokens.expression(at + 3), context);
                }
                "=>" => return self.value(at + 1..range.end, context),
                "lambda" | "function" | "->" => return Value::Unknown(Reason::Callback),
                "for" => return Value::RUN_TIME,
                "?" | "??" | "||" | "if" | "or" | "switch" => {
                    return Value::Unknown(Reason::Choice);
                }
                "+" | "+=" => sums.push(at),
                _ => {}
            }
        }
        if sums.is_empty() {
            return self.operand(range, context);
        }
        let starts = std::iter::once(range.start).chain(sums.iter().map(|at| at + 1));
        let ranges = starts.zip(sums.iter().copied().chain([range.end]));
        let parts: Vec<Value> =
            ranges.map(|(start, end)| self.value(start..end, context)).collect();
        self.trace.constant = None;
        match parts.as_slice() {
            [Value::Number(_), Value::Number(_), ..] => Value::RUN_TIME,
            parts => strings::joined(parts).into(),
        }
    }

    fn operand(&mut self, mut range: Range<usize>, context: Context) -> Value {
        let tokens = &self.file(context).tokens;
        loop {
            let next = tokens.after(range.start);
            let is_cast = tokens.is(range.start, "(")
                && self.file(context).language.is_typed()
                && (tokens.mark(next).is_empty() || tokens.is(next, "("));
            if is_cast && tokens.is(range.start + 1, "int") {
                return Value::RUN_TIME;
            }
            let is_prefix = ["await", "new"].iter().any(|word| tokens.is(range.start, word));
            if next >= range.end || !(is_cast || is_prefix) {
                break;
            }
            range.start = next;
        }
        if let (true, Some(digits)) =
            (tokens.is(range.start, "-"), tokens.of_kind(range.start + 1, Kind::Number))
        {
            return if range.len() == 2 {
                Value::Number(format!("-{digits}"))
            } else {
                Value::RUN_TIME
            };
        }
        let (value, end) = self.walk(range.clone(), context, None);
        match tokens.word(end).unwrap_or(tokens.mark(end)) {
            _ if end >= range.end => value,
            "as" | "!" => value,
            "{" if tokens.follows(end, "]") => self.list(end, context),
            "{" if tokens.is(range.start, "Dictionary") => self.dictionary(end, context),
            // An object initialiser.
            "{" if matches!(value, Value::Class(_)) => value,
            "%" => {
                let values = self.value(end + 1..range.end, context);
                self.trace.constant = None;
                value.text().and_then(|template| strings::percent(template, &values)).into()
            }
            _ => Value::RUN_TIME,
        }
    }

    /// A literal, or whatever stands in brackets.
    fn literal(&mut self, at: usize, context: Context) -> Value {
        let tokens = &self.file(context).tokens;
        let Some(token) = tokens.get(at) else { return Value::RUN_TIME };
        match (token.kind, tokens.mark(at)) {
            (Kind::Text, _) => Value::Text(token.text.clone()),
            (Kind::Number, _) => Value::Number(token.text.clone()),
            (_, "{") if self.file(context).language.is_typed() => self.list(at, context),
            (_, "{") => self.table(at, context),
            (_, "(") if tokens.expression(at + 1) == tokens.inside(at) => {
                self.value(tokens.inside(at), context)
            }
            (_, "(" | "[") => self.list(at, context),
            _ => Value::RUN_TIME,
        }
    }

    fn list(&mut self, open: usize, context: Context) -> Value {
        Value::List(self.arguments(open, context).into_iter().map(|item| item.value).collect())
    }

    /// C#'s `{ { key, value } }` and `{ [key] = value }`.
    fn dictionary(&mut self, open: usize, context: Context) -> Value {
        let tokens = &self.file(context).tokens;
        let entry = |item: Range<usize>| {
            let key = tokens.expression(item.start + 1);
            let value = tokens.expression(key.end + 1 + usize::from(tokens.is(item.start, "[")));
            Ok((self.value(key, context).text()?.to_owned(), self.value(value, context)))
        };
        let entries: Result<_, Reason> = tokens.items(open).into_iter().map(entry).collect();
        entries.map_or_else(Value::Unknown, Value::Table)
    }

    fn table(&mut self, open: usize, context: Context) -> Value {
        let file = self.file(context);
        let mut entries = Vec::new();
        for item in file.tokens.items(open) {
            let colon = file.tokens.top_level(item.clone()).find(|at| file.tokens.is(*at, ":"));
            let bare_key = file.tokens.word(item.start).filter(|_| !file.language.is_indented());
            let (key, value) = match (colon, bare_key) {
                _ if matches!(file.tokens.mark(item.start), "**" | "...") => {
                    match self.value(item.start + 1..item.end, context) {
                        Value::Table(inner) if entries.len() < FUEL => {
                            entries.extend(inner.iter().cloned())
                        }
                        other => return Value::Unknown(other.reason()),
                    }
                    continue;
                }
                (Some(colon), Some(key)) => (Value::Text(key.to_owned()), colon + 1..item.end),
                (Some(colon), None) => {
                    (self.value(item.start..colon, context), colon + 1..item.end)
                }
                (None, Some(key)) => (Value::Text(key.to_owned()), item),
                (None, None) => return Value::RUN_TIME,
            };
            let Ok(key) = key.text() else { return Value::Unknown(key.reason()) };
            entries.push((key.to_owned(), self.value(value, context)));
        }
        Value::Table(entries.into())
    }

    /// With `*list`, `...list` and `**table` spread out.
    fn arguments(&mut self, open: usize, context: Context) -> Vec<Argument> {
        let tokens = &self.file(context).tokens;
        let mut arguments = Vec::new();
        for item in tokens.items(open) {
            let spread =
                Some(tokens.mark(item.start)).filter(|mark| matches!(*mark, "*" | "**" | "..."));
            let keyword = tokens
                .word(item.start)
                .filter(|_| matches!(tokens.mark(item.start + 1), "=" | ":"));
            let skipped = if keyword.is_some() { 2 } else { usize::from(spread.is_some()) };
            let Argument { value, trace, .. } =
                self.argument(item.start + skipped..item.end, context);
            let argument = |keyword: Option<&str>, value: &Value| Argument {
                keyword: keyword.map(str::to_owned),
                value: value.clone(),
                trace,
            };
            match (spread, &value) {
                (Some("**"), Value::Table(entries)) => {
                    arguments.extend(entries.iter().map(|(key, value)| argument(Some(key), value)));
                }
                (Some("**"), _) => {
                    arguments.push(argument(spread, &Value::Unknown(value.reason())))
                }
                (Some(_), Value::List(items)) => {
                    arguments.extend(items.iter().map(|item| argument(None, item)))
                }
                _ => arguments.push(argument(keyword, &value)),
            }
        }
        self.fuel = self.fuel.saturating_sub(arguments.len());
        arguments
    }

    fn argument(&mut self, range: Range<usize>, context: Context) -> Argument {
        let outer = std::mem::take(&mut self.trace);
        let value = self.value(range, context);
        let trace = self.trace;
        self.trace = Trace { constant: outer.constant, ..outer.and(trace) };
        Argument { keyword: None, value, trace }
    }
}
