//! Where PowerShell differs: how a command's words reach a function's parameters, which
//! assignments a switch replaces, and its lists and tables.

use super::{Frames, Resolver, library};
use crate::source::syntax::powershell::{ALIAS, PARAMETER_NAME, POSITION, SWITCH};
use crate::source::syntax::{Kind, Node};
use crate::source::value::{Argument, Trace, Value};

/// A command's words, once those that name a parameter have taken their values.
#[derive(Default)]
struct Words<'a> {
    named: Vec<(Node<'a>, Argument<'a>)>,
    positional: Vec<Argument<'a>>,
    /// Options that the function does not declare, with their values.
    others: Vec<Argument<'a>>,
    /// A splatted variable of unknown value, which may give any parameter.
    unknown: Option<Argument<'a>>,
}

impl<'a> Resolver<'a> {
    /// The argument that a parameter receives.
    pub(super) fn argument_for(
        &mut self,
        parameter: Node<'a>,
        call: Node<'a>,
        frames: Frames<'_, 'a>,
    ) -> Option<Argument<'a>> {
        let function = parameter.parent();
        let Words { named, positional, others, unknown } = self.words(function, call, frames);
        if let Some((_, argument)) = named.iter().find(|(name, _)| *name == parameter) {
            return Some(argument.clone());
        }
        let mut unfilled = by_position(function);
        unfilled.retain(|one| !named.iter().any(|(name, _)| name == one));
        if !parameter.has_modifier("*") {
            let position = unfilled.iter().position(|one| *one == parameter);
            return position.and_then(|at| positional.get(at).cloned()).or(unknown);
        }
        let rest: Vec<_> = positional.into_iter().skip(unfilled.len()).chain(others).collect();
        let items = rest.iter().map(|one| one.value.clone()).collect();
        unknown.or(Some(Argument::new(Value::List(items), Trace::of(&rest))))
    }

    fn words(&mut self, function: Node<'a>, call: Node<'a>, frames: Frames<'_, 'a>) -> Words<'a> {
        let mut words = Words::default();
        let mut rest = call.arguments().peekable();
        while let Some(word) = rest.next() {
            let is_name = word.has_modifier(PARAMETER_NAME);
            let declared = parameter_named(function, word.text());
            match (word.kind(), declared) {
                (Kind::Spread, _) => words.splat(function, self.argument(word.child(0), frames)),
                (Kind::Keyword, Some(parameter)) => {
                    words.named.push((parameter, self.argument(word.child(0), frames)));
                }
                (_, Some(parameter)) if is_name && parameter.has_modifier(SWITCH) => {
                    let on = Argument::new(Value::Symbol("true".to_owned()), Trace::default());
                    words.named.push((parameter, on));
                }
                (_, Some(parameter)) if is_name => {
                    let value = rest.next().map(|value| self.argument(value, frames));
                    words.named.extend(value.map(|value| (parameter, value)));
                }
                // An unknown option and its value fill no declared parameter.
                _ if is_name && by_position(function).len() > words.positional.len() => {
                    let value = rest.next_if(|next| !next.has_modifier(PARAMETER_NAME));
                    for node in [word].into_iter().chain(value) {
                        words.others.push(self.argument(node, frames));
                    }
                }
                _ => words.positional.push(self.argument(word, frames)),
            }
        }
        words
    }

    /// Drops the assignments that a later one is sure to replace, as under `if ($Gone)` when the
    /// caller passes `-Gone`.
    pub(super) fn drop_replaced(
        &mut self,
        definitions: &mut Vec<Node<'a>>,
        used: Node<'a>,
        frames: Frames<'_, 'a>,
    ) {
        for at in (1..definitions.len()).rev() {
            if definitions[at].site() < used.site()
                && self.surely_runs(definitions[at], used, frames)
            {
                definitions.drain(..at);
                return;
            }
        }
    }

    fn surely_runs(
        &mut self,
        definition: Node<'a>,
        used: Node<'a>,
        frames: Frames<'_, 'a>,
    ) -> bool {
        let mut inner = definition.parent();
        for outer in inner.ancestors() {
            if outer.contains(used) {
                return outer.is(Kind::Block) && definition.parent().is(Kind::Assign);
            }
            let runs = match outer.kind() {
                Kind::Block => true,
                Kind::If => {
                    let is_in_then_arm = outer.child(1) == inner;
                    self.truth(outer.child(0), frames, 0) == Some(is_in_then_arm)
                }
                _ => false,
            };
            if !runs {
                break;
            }
            inner = outer;
        }
        false
    }
}

impl<'a> Words<'a> {
    fn splat(&mut self, function: Node<'a>, whole: Argument<'a>) {
        let trace = Trace { constant: None, ..whole.trace };
        match &whole.value {
            Value::Table(entries) => {
                for (key, value) in entries.iter() {
                    let parameter = parameter_named(function, key);
                    self.named
                        .extend(parameter.map(|it| (it, Argument::new(value.clone(), trace))));
                }
            }
            value if value.is_unknown() && !value.is_null() => self.unknown = Some(whole),
            value => {
                let items = value.items().iter().map(|item| Argument::new(item.clone(), trace));
                self.positional.extend(items);
            }
        }
    }
}

/// By an alias, by its whole name, or by the start of only one name.
fn parameter_named<'a>(function: Node<'a>, written: &str) -> Option<Node<'a>> {
    let name = written.trim_start_matches('-').to_lowercase();
    let mut found: Vec<Node> = function.all(Kind::Parameter).collect();
    if let Some(aliased) = found.iter().find(|one| one.has_modifier(&format!("{ALIAS}{name}"))) {
        return Some(*aliased);
    }
    let wanted = format!("${name}");
    found.retain(|one| one.child(0).text().starts_with(&wanted) && one.child(0).text() != "$args");
    match found[..] {
        [only] => Some(only),
        _ => found.into_iter().find(|one| one.child(0).text() == wanted),
    }
}

/// The parameters that take an argument without a name, in order.
fn by_position(function: Node) -> Vec<Node> {
    let mut parameters: Vec<Node> = function.all(Kind::Parameter).collect();
    parameters.retain(|one| !one.has_modifier(SWITCH) && !one.has_modifier("*"));
    if parameters.iter().any(|one| declared_position(*one).is_some()) {
        parameters.retain(|one| declared_position(*one).is_some());
        parameters.sort_by_key(|one| declared_position(*one));
    }
    parameters
}

fn declared_position(parameter: Node) -> Option<usize> {
    parameter.all(Kind::Modifier).find_map(|it| it.text().strip_prefix(POSITION)?.parse().ok())
}

/// `+` adds items to a list.
pub(super) fn sum<'a>(left: &Value<'a>, right: &Value<'a>) -> Value<'a> {
    match left {
        Value::List(items) if items.len() + right.items().len() <= super::FUEL => {
            Value::List(items.iter().chain(right.items()).cloned().collect())
        }
        _ => library::sum(left, right),
    }
}

/// `$table.name`, in any letter case.
pub(super) fn member<'a>(entries: &[(String, Value<'a>)], name: &str) -> Value<'a> {
    match (entries.iter().rfind(|(key, _)| key.to_lowercase() == name), name) {
        (Some((_, value)), _) => value.clone(),
        (None, "keys") => Value::List(entries.iter().map(|(key, _)| Value::built(key)).collect()),
        (None, "values") => Value::List(entries.iter().map(|(_, value)| value.clone()).collect()),
        (None, _) => Value::UNDEFINED,
    }
}
