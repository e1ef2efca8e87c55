//! Works out the value of an expression, as far as that needs nothing to be run.
//!
//! A value is always one thing. Where the code leaves several open, it is unknown, and its `Reason`
//! says what to assume: a caller for a `Parameter`, or a way for a `Fork`. `scan` then tries each.

mod calls;
mod chain;
mod choices;
mod library;
mod names;
mod powershell;
mod rows;

use foldhash::HashMap;

use super::forms::Wrapper;
use super::language::Language;
use super::locator::{Fork, Reason};
use super::project::Project;
use super::syntax::{Kind, Node};
use super::value::{Argument, Frame, Text, Trace, Value};
pub(super) use chain::Finding;
pub(super) use library::{braces, is_built_in};

/// Bounds the recursion, and with it any cycle of constants.
const DEEPEST: usize = 48;
/// The steps that one link of a chain may take, so that no source makes a run slow.
const FUEL: usize = 10_000;
/// Fewer for the variable that a search is called on, which only gives it a scope.
const RECEIVER_FUEL: usize = 300;

/// The calls that are taken to have led to an expression, outermost first.
type Frames<'f, 'a> = &'f [Frame<'a>];

/// The way that is taken at a fork.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub fork: Fork,
    pub way: usize,
}

/// Resolves one chain.
pub(super) struct Resolver<'a> {
    project: &'a Project<'a>,
    wrappers: &'a [Wrapper],
    picks: Vec<Pick>,
    depth: usize,
    fuel: usize,
    trace: Trace<'a>,
    /// Each name being resolved, after its definition or its file, so that a cycle fails at once.
    resolving: Vec<(Node<'a>, &'a str)>,
    /// What each definition came to, by the calls that led there.
    known: HashMap<(Node<'a>, Vec<Node<'a>>), Argument<'a>>,
    /// Set while a condition is worked out, during which no other is.
    is_peeking: bool,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(project: &'a Project<'a>, wrappers: &'a [Wrapper], picks: Vec<Pick>) -> Self {
        let trace = Trace::default();
        Self {
            project,
            wrappers,
            picks,
            depth: 0,
            fuel: FUEL,
            trace,
            resolving: Vec::new(),
            known: HashMap::default(),
            is_peeking: false,
        }
    }

    pub(super) fn value(&mut self, node: Node<'a>, frames: Frames<'_, 'a>) -> Value<'a> {
        self.bounded(|resolver| resolver.expression(node, frames))
    }

    fn bounded(&mut self, resolve: impl FnOnce(&mut Self) -> Value<'a>) -> Value<'a> {
        if self.depth == DEEPEST || self.fuel == 0 {
            return Value::Unknown(Reason::TooInvolved);
        }
        self.depth += 1;
        self.fuel -= 1;
        let value = resolve(self);
        self.depth -= 1;
        value
    }

    fn expression(&mut self, node: Node<'a>, frames: Frames<'_, 'a>) -> Value<'a> {
        match node.kind() {
            Kind::Text => Value::Text(Text { value: node.text().to_owned(), literal: Some(node) }),
            Kind::Number => Value::Number(node.text().to_owned()),
            Kind::Name | Kind::Member | Kind::Index | Kind::Call => self.chain(node, frames),
            Kind::List => {
                let items = self.items(node, frames);
                match items.iter().find(|item| item.is_unknown_spread()) {
                    Some(spread) => spread.value.clone(),
                    None => Value::List(items.into_iter().map(|item| item.value).collect()),
                }
            }
            Kind::Table => self.table(node, frames),
            Kind::Join => {
                let parts: Vec<_> = node.children().map(|part| self.value(part, frames)).collect();
                self.trace.constant = None;
                let holes = node.children().zip(&parts).filter(|(part, _)| !part.is(Kind::Text));
                let holes: Vec<_> = holes.map(|(_, value)| value.clone()).collect();
                Value::from(library::joined(&parts)).filled_with(&holes)
            }
            Kind::Operator => self.operator(node, frames),
            Kind::If | Kind::Switch => self.branch(node, frames),
            Kind::Case | Kind::Block | Kind::Return => {
                node.last_child().map_or(Value::RUN_TIME, |last| self.value(last, frames))
            }
            Kind::Jump => Value::Unknown(Reason::NeverRuns),
            Kind::Assign if node.text() == "=" => self.value(node.child(1), frames),
            // As in FlaUI's `cf => cf.ByName("Save")`.
            Kind::Lambda if matches!(node.language(), Language::CSharp | Language::JavaScript) => {
                self.returned(node, frames)
            }
            Kind::Lambda => Value::Unknown(Reason::Callback),
            Kind::Error => Value::Unknown(Reason::Syntax),
            _ => Value::RUN_TIME,
        }
    }

    fn operator(&mut self, node: Node<'a>, frames: Frames<'_, 'a>) -> Value<'a> {
        let operands: Vec<_> = node.children().collect();
        let value = match (node.text(), operands.as_slice()) {
            ("-", [digits]) if digits.is(Kind::Number) => {
                Value::Number(format!("-{}", digits.text()))
            }
            ("+", [_, _]) => {
                // A long sum leans to the left, and is read without recursion.
                let mut later = Vec::new();
                let mut first = node;
                while first.is(Kind::Operator)
                    && first.text() == "+"
                    && first.children().count() == 2
                {
                    later.push(first.child(1));
                    first = first.child(0);
                }
                let mut sum = self.value(first, frames);
                let mut holes = if first.is(Kind::Text) { Vec::new() } else { vec![sum.clone()] };
                for operand in later.into_iter().rev() {
                    let value = self.value(operand, frames);
                    sum = added(&sum, &value, node.language());
                    if !operand.is(Kind::Text) {
                        holes.push(value);
                    }
                }
                sum.filled_with(&holes)
            }
            ("%", &[template, values]) => {
                let template = self.value(template, frames);
                library::percent(&template, &self.value(values, frames)).into()
            }
            ("??" | "||", &[first, second]) => return self.fallback(first, second, frames),
            _ => Value::RUN_TIME,
        };
        self.trace.constant = None;
        value
    }

    fn table(&mut self, table: Node<'a>, frames: Frames<'_, 'a>) -> Value<'a> {
        let mut entries = Vec::new();
        for item in table.children() {
            match (item.kind(), self.value(item.child(0), frames)) {
                (Kind::Function, _) => {}
                (Kind::Spread, Value::Table(inner)) if entries.len() < FUEL => {
                    entries.extend(inner.iter().cloned());
                }
                (Kind::Pair, Value::Text(Text { value: key, .. }) | Value::Number(key)) => {
                    entries.push((key, self.value(item.child(1), frames)));
                }
                (_, other) => return Value::Unknown(other.reason()),
            }
        }
        Value::Table(entries.into())
    }

    fn arguments(&mut self, call: Node<'a>, frames: Frames<'_, 'a>) -> Vec<Argument<'a>> {
        self.items(call.child(1), frames)
    }

    /// With `*list` and `**table` spread out. One that is unknown has its stars as its keyword.
    fn items(&mut self, list: Node<'a>, frames: Frames<'_, 'a>) -> Vec<Argument<'a>> {
        let mut items = Vec::new();
        for item in list.children() {
            let is_marked = matches!(item.kind(), Kind::Keyword | Kind::Spread);
            let mut argument = self.argument(if is_marked { item.child(0) } else { item }, frames);
            let trace = argument.trace;
            match (item.kind(), item.text(), &argument.value) {
                (Kind::Spread, "**", Value::Table(entries)) => {
                    for (key, value) in entries.iter().cloned() {
                        items.push(Argument { keyword: Some(key), value, trace });
                    }
                    continue;
                }
                (Kind::Spread, "*", Value::List(values)) => {
                    items.extend(values.iter().map(|value| Argument::new(value.clone(), trace)));
                    continue;
                }
                // In PowerShell, one value stands for a list of one.
                (Kind::Spread, _, value)
                    if list.language() == Language::PowerShell
                        && (!value.is_unknown() || value.is_null()) =>
                {
                    items.push(argument);
                    continue;
                }
                (Kind::Spread, ..) => argument.value = Value::Unknown(argument.value.reason()),
                _ => {}
            }
            if is_marked {
                argument.keyword = Some(item.text().to_owned());
            }
            items.push(argument);
        }
        self.fuel = self.fuel.saturating_sub(items.len());
        items
    }

    fn argument(&mut self, node: Node<'a>, frames: Frames<'_, 'a>) -> Argument<'a> {
        let outer = std::mem::take(&mut self.trace);
        let value = self.value(node, frames);
        let trace = self.trace;
        self.trace = Trace { constant: outer.constant, ..outer.and(trace) };
        Argument::new(value, trace)
    }
}

fn added<'a>(left: &Value<'a>, right: &Value<'a>, language: Language) -> Value<'a> {
    match language {
        Language::PowerShell => powershell::sum(left, right),
        _ => library::sum(left, right),
    }
}
