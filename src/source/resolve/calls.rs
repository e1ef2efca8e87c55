//! Calls to the team's own functions: which is meant, and what its parameters and result are.

use super::{Frames, Resolver};
use crate::source::forms;
use crate::source::language::Language;
use crate::source::locator::{Reason, fold};
use crate::source::project::nearness;
use crate::source::scopes::{scope_of, scopes_around};
use crate::source::syntax::{Kind, Node};
use crate::source::value::{Argument, Frame, Trace, Value};
use crate::strings::is_among;

/// Methods that libraries have too. On an object of unknown class, they are taken to be theirs.
const COMMON_METHODS: &str = "\
    find findall get set contains add remove select open close read write index count search match \
    equals replace split join append pop put start run format sendkeys typekeys setvalue \
    getattribute wait exists window log";
/// Methods that call a function with each item of their receiver, as `fold` spells them.
const ITERATORS: [&str; 3] = ["foreach", "map", "select"];
/// With more functions of one name than this, a call of unknown class is matched to none.
const MOST_NAMESAKES: usize = 200;

impl<'a> Resolver<'a> {
    /// The functions that a call can mean: one, unless the class of its receiver is unknown.
    /// `None` if they are too many.
    pub(in crate::source) fn callees_of(&mut self, call: Node<'a>) -> Option<Vec<Node<'a>>> {
        let receiver = call.child(0);
        if receiver.is(Kind::Nothing) {
            return self.callees(call, None);
        }
        let receiver = self.value(receiver, &[]);
        self.callees(call, Some(&receiver))
    }

    fn callees(&self, call: Node<'a>, receiver: Option<&Value<'a>>) -> Option<Vec<Node<'a>>> {
        let project = self.project;
        let name = project.called_name(call);
        let all = project.functions(name);
        let is_construction =
            name != call.text() || receiver.is_none() || matches!(receiver, Some(Value::Module(_)));
        if is_construction && let Some(class) = project.class(name, call.file) {
            let found = self.constructors(class, call);
            if !found.is_empty() {
                return Some(found);
            }
        }
        let own = match receiver {
            _ if all.is_empty() => return Some(Vec::new()),
            None => self.in_reach(call, name),
            Some(Value::Class(class) | Value::Variant(class, _)) => {
                self.inherited(*class, call, name)
            }
            Some(Value::Module(root)) => return Some(fitting(&all[root.among(all)], call)),
            Some(_) if forms::is_driver_method(name) => return Some(Vec::new()),
            Some(_) => Vec::new(),
        };
        if !own.is_empty() {
            return Some(own);
        }
        if all.len() > MOST_NAMESAKES {
            return None;
        }
        let mut found = fitting(all, call);
        match receiver {
            None => {
                found.retain(|function| {
                    call.language().is_typed() || !scope_of(*function).is(Kind::Class)
                });
                let nearest = found.iter().map(|function| nearness(function.file, call.file)).max();
                found.retain(|function| Some(nearness(function.file, call.file)) == nearest);
            }
            _ if found.iter().any(|function| is_extension(*function)) => {
                found.retain(|function| is_extension(*function));
            }
            // An interface, or a base class that leaves the method to its heirs.
            Some(Value::Class(class) | Value::Variant(class, _)) => {
                found.retain(|function| project.lineage(scope_of(*function)).contains(class));
            }
            Some(Value::Unknown(_) | Value::Symbol(_) | Value::Origin(_) | Value::Table(_))
                if !is_among(COMMON_METHODS, &fold(name)) => {}
            Some(_) => found.clear(),
        }
        Some(found)
    }

    /// For a call with no receiver: those of the nearest scope, or of the module it is imported from.
    fn in_reach(&self, call: Node<'a>, name: &'a str) -> Vec<Node<'a>> {
        let import = call.file.imports.names.get(call.text());
        let module = import.and_then(|import| self.project.module(&import.module, call.file));
        for scope in scopes_around(call).chain(module) {
            let found = match scope.kind() {
                Kind::Class if call.language().is_typed() => self.inherited(scope, call, name),
                Kind::Class => continue,
                _ => fitting(self.project.methods(scope, name), call),
            };
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    fn inherited(&self, class: Node<'a>, call: Node<'a>, name: &'a str) -> Vec<Node<'a>> {
        let lineage = self.project.lineage(class).into_iter();
        let mut found = lineage.map(|class| fitting(self.project.methods(class, name), call));
        found.find(|functions| !functions.is_empty()).unwrap_or_default()
    }

    pub(super) fn constructors(&self, class: Node<'a>, call: Node<'a>) -> Vec<Node<'a>> {
        fitting(self.project.methods(class, class.text()), call)
    }

    /// The result of a call to one of the team's functions or classes.
    pub(super) fn invoke(
        &mut self,
        receiver: Option<&Value<'a>>,
        call: Node<'a>,
        frames: Frames<'_, 'a>,
    ) -> Value<'a> {
        if call.has_modifier("new")
            && let Some(class) = self.project.class(call.text(), call.file)
        {
            return Value::Class(class);
        }
        let callee = match receiver {
            Some(owner @ (Value::Module(_) | Value::Symbol(_))) => self.member(owner, call, frames),
            None if !call.language().is_typed() => self.name(call, frames),
            _ => Value::RUN_TIME,
        };
        if matches!(callee, Value::Class(_)) {
            return callee;
        }
        let [function] = self.callees(call, receiver).unwrap_or_default()[..] else {
            return Value::RUN_TIME;
        };
        if frames.iter().any(|frame| frame.function == function) {
            return Value::RUN_TIME;
        }
        let class = match receiver {
            Some(Value::Class(class)) => *class,
            _ => scope_of(function),
        };
        if self.project.changes.is_overridden(class, function.text()) {
            return Value::Unknown(Reason::Choice);
        }
        let mut calls = vec![Frame { function, call }];
        if let Some(Value::Variant(_, made)) = receiver {
            calls.insert(0, *made);
        }
        let value =
            self.during(&calls, frames, |resolver, inner| resolver.returned(function, inner));
        match receiver {
            // The result depends on which constant it is called on.
            Some(object @ Value::Unknown(_)) if scope_of(function).has_modifier("enum") => {
                object.clone()
            }
            _ => value,
        }
    }

    /// Resolves something as if these calls had led to it.
    pub(super) fn during(
        &mut self,
        calls: &[Frame<'a>],
        frames: Frames<'_, 'a>,
        resolve: impl FnOnce(&mut Self, Frames<'_, 'a>) -> Value<'a>,
    ) -> Value<'a> {
        let value = resolve(self, &[frames, calls].concat());
        // The frames are gone, so they cannot be what supplied the value.
        let via = self.trace.via.filter(|(depth, _)| *depth < frames.len());
        self.trace = Trace { via, constant: None };
        value
    }

    /// A generator gives the list of what it yields.
    pub(super) fn returned(&mut self, function: Node<'a>, frames: Frames<'_, 'a>) -> Value<'a> {
        let mut returns = self.project.returns(function).to_vec();
        if returns.iter().any(|node| node.text() == "yield") {
            return Value::List(returns.into_iter().map(|node| self.value(node, frames)).collect());
        }
        returns.retain(|node| node.last_child().is_some());
        self.one_of(returns, frames, |resolver, node| resolver.value(node, frames))
    }

    pub(super) fn parameter(&mut self, parameter: Node<'a>, frames: Frames<'_, 'a>) -> Value<'a> {
        let function = parameter.parent();
        let mut position =
            function.all(Kind::Parameter).take_while(|other| *other != parameter).count();
        let Some(depth) = frames.iter().rposition(|frame| frame.function == function) else {
            if !function.text().is_empty() {
                let open = Value::Unknown(Reason::Parameter(function.site()));
                return self.data_row(parameter, position).unwrap_or(open);
            }
            let iterator =
                function.passed_to().filter(|call| ITERATORS.contains(&&*fold(call.text())));
            return match iterator.map(|call| self.value(call.child(0), frames)) {
                Some(Value::List(items)) if position == 0 => self.each_of(function, &items),
                Some(open @ Value::Unknown(Reason::Parameter(_))) => open,
                _ => Value::RUN_TIME,
            };
        };
        let call = frames[depth].call;
        let before = self.trace;
        let is_on_object =
            !call.child(0).is(Kind::Nothing) && call.qualifier() != Some(scope_of(function).text());
        let given = if is_extension(function) && is_on_object && position == 0 {
            Some(self.argument(call.child(0), &frames[..depth]))
        } else {
            position -= usize::from(is_extension(function) && is_on_object);
            self.given(parameter, position, call, &frames[..depth])
        };
        let Argument { value, trace, .. } = given.unwrap_or_else(|| {
            Argument::new(self.value(parameter.child(1), frames), Trace::default())
        });
        self.trace = trace.and(Trace { via: Some((depth, call)), constant: None }).and(before);
        value
    }

    /// Resolves only the one argument, where the call shows which that is.
    fn given(
        &mut self,
        parameter: Node<'a>,
        position: usize,
        call: Node<'a>,
        frames: Frames<'_, 'a>,
    ) -> Option<Argument<'a>> {
        if call.language() == Language::PowerShell {
            return self.argument_for(parameter, call, frames);
        }
        if gathers(parameter)
            || call.language() == Language::Robot
            || call.arguments().any(|it| it.is(Kind::Spread))
        {
            return matched(parameter, position, self.arguments(call, frames));
        }
        let by_name =
            call.child(1).all(Kind::Keyword).find(|it| it.text() == parameter.child(0).text());
        let by_position = call.arguments().nth(position).filter(|it| !it.is(Kind::Keyword));
        Some(self.argument(by_name.map(|it| it.child(0)).or(by_position)?, frames))
    }
}

fn is_extension(function: Node) -> bool {
    function.all(Kind::Parameter).next().is_some_and(|first| first.has_modifier("this"))
}

fn gathers(parameter: Node) -> bool {
    parameter.has_modifier("*") || parameter.has_modifier("**")
}

/// Those that have a body, and take the call's arguments. One that calls its own name means another.
fn fitting<'a>(functions: &[Node<'a>], call: Node<'a>) -> Vec<Node<'a>> {
    let mut found = functions.to_vec();
    found.retain(|function| {
        function.language() == call.language()
            && !function.contains(call)
            && function.last_child().is_some_and(|body| !body.is(Kind::Nothing))
            && (call.language() == Language::PowerShell || accepts(*function, call))
    });
    found
}

fn accepts(function: Node, call: Node) -> bool {
    let mut parameters: Vec<_> = function.all(Kind::Parameter).collect();
    if is_extension(function)
        && !call.child(0).is(Kind::Nothing)
        && call.qualifier() != Some(scope_of(function).text())
    {
        parameters.remove(0);
    }
    let given = call.arguments().count();
    let needed =
        parameters.iter().filter(|one| !gathers(**one) && one.child(1).is(Kind::Nothing)).count();
    let has_enough = given >= needed || (call.language() == Language::JavaScript && given > 0);
    let has_room = given <= parameters.len() || parameters.iter().any(|one| gathers(*one));
    // Overloads mostly differ in taking a string or a `By`.
    let is_mistyped = parameters.iter().zip(call.arguments()).any(|(parameter, argument)| {
        match parameter.type_name() {
            Some("By") => matches!(argument.kind(), Kind::Text | Kind::Join),
            Some("string" | "String") => argument.qualifier().is_some_and(forms::is_by_class),
            _ => false,
        }
    });
    call.arguments().any(|argument| argument.is(Kind::Spread))
        || (has_enough && has_room && !is_mistyped)
}

/// The argument that a parameter receives.
fn matched<'a>(
    parameter: Node<'a>,
    position: usize,
    arguments: Vec<Argument<'a>>,
) -> Option<Argument<'a>> {
    let name = parameter.child(0).text();
    let unknown = arguments.iter().find(|one| one.is_unknown_spread()).cloned();
    let count = arguments.iter().take_while(|one| one.keyword.is_none()).count();
    let mut positional = arguments;
    let mut named = positional.split_off(count);
    if parameter.has_modifier("*")
        && unknown.as_ref().is_some_and(|one| one.keyword.as_deref() == Some("*"))
    {
        return unknown;
    }
    if parameter.has_modifier("*") {
        let rest = positional.get(position..).unwrap_or_default();
        return Some(match rest {
            // In C# and Java, an array can stand for all of them.
            [only]
                if parameter.language().is_typed()
                    && only.value.text().is_err()
                    && !matches!(only.value, Value::By(_) | Value::Condition(..)) =>
            {
                only.clone()
            }
            _ => Argument::new(
                Value::List(rest.iter().map(|one| one.value.clone()).collect()),
                Trace::of(rest),
            ),
        });
    }
    if parameter.has_modifier("**") {
        for other in parameter.parent().all(Kind::Parameter) {
            named.retain(|one| one.keyword.as_deref() != Some(other.child(0).text()));
        }
        let entries =
            named.iter().filter_map(|one| Some((one.keyword.clone()?, one.value.clone())));
        return Some(Argument::new(Value::Table(entries.collect()), Trace::of(&named)));
    }
    let by_name = named.iter().find(|one| one.keyword.as_deref() == Some(name));

    let mut argument = by_name.or(positional.get(position)).or(unknown.as_ref())?.clone();
    // Robot's `name=Save` is a named argument wherever the keyword has a `${name}`.
    if parameter.language() == Language::Robot
        && let Some((key, rest)) = argument.value.text().unwrap_or_default().split_once('=')
        && name == format!("${}", fold(key))
    {
        argument.value = argument.value.part(rest);
    }
    Some(argument)
}
