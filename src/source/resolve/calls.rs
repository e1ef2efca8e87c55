//! Calls to the team's own functions: which is meant, and what its parameters and result are.

use super::{Context, Resolver};
use crate::source::forms;
use crate::source::language::Language;
use crate::source::locator::{Reason, fold};
use crate::source::project::{ScopeRef, Site};
use crate::source::syntax::outline::{ScopeKind, Takes};
use crate::source::value::{Argument, Frame, Trace, Value};

/// Methods that libraries have too. On an object of unknown class, they are taken to be theirs.
const COMMON_METHODS: [&str; 34] = [
    "find",
    "findall",
    "get",
    "set",
    "contains",
    "add",
    "remove",
    "select",
    "open",
    "close",
    "read",
    "write",
    "index",
    "count",
    "search",
    "match",
    "equals",
    "replace",
    "split",
    "join",
    "append",
    "pop",
    "put",
    "start",
    "run",
    "format",
    "sendkeys",
    "typekeys",
    "setvalue",
    "getattribute",
    "wait",
    "exists",
    "window",
    "log",
];

impl Resolver<'_> {
    /// The functions that a call can mean: one, unless the class of its receiver is unknown.
    pub(crate) fn callees_at(&mut self, call: Site, head: usize) -> Vec<ScopeRef> {
        let context = Context { file: call.file, frames: &[] };
        let receiver = (head < call.at).then(|| self.value(head..call.at - 1, context));
        self.callees(call, receiver.as_ref())
    }

    fn callees(&self, call: Site, receiver: Option<&Value>) -> Vec<ScopeRef> {
        let (project, file) = (self.project, &self.project.files[call.file]);
        let name = project.called_name(call);
        let receiver = receiver.filter(|_| file.tokens.is(call.at, name));
        let class_of = |function: &ScopeRef| {
            Some(project.parent(*function))
                .filter(|parent| project.scope(*parent).kind == ScopeKind::Class)
        };
        let mut all = project.functions(name).to_vec();
        all.retain(|function| {
            let is_around =
                function.file == call.file && project.scope(*function).range.contains(&call.at);
            project.files[function.file].language == file.language
                && !is_around
                && self.accepts(*function, call, receiver.is_some())
        });
        let those = |is_wanted: &dyn Fn(&ScopeRef) -> bool| -> Option<Vec<ScopeRef>> {
            Some(all.iter().copied().filter(is_wanted).collect())
                .filter(|some: &Vec<_>| !some.is_empty())
        };
        let inherited = |class: ScopeRef| {
            project
                .lineage(class)
                .into_iter()
                .find_map(|class| those(&|function| class_of(function) == Some(class)))
        };
        let extensions = || those(&|function| self.is_extension(*function));
        let found = match receiver {
            _ if all.is_empty() => None,
            None => {
                let classes =
                    file.outline.around(call.at).map(|scope| ScopeRef { file: call.file, scope });
                let mut classes =
                    classes.filter(|scope| project.scope(*scope).kind == ScopeKind::Class);
                let is_free = |function: &ScopeRef| {
                    file.language.is_typed()
                        || class_of(function)
                            .is_none_or(|class| project.scope_name(class) == Some(name))
                };
                let nearest = all
                    .iter()
                    .filter(|f| is_free(f))
                    .map(|f| project.nearness(f.file, call.file))
                    .max();
                let import = file
                    .outline
                    .imports
                    .names
                    .get(name)
                    .and_then(|(path, _)| project.module(path, call.file));
                (classes.find_map(inherited).filter(|_| file.language.is_typed()))
                    .or_else(|| {
                        those(&|function| is_free(function) && Some(function.file) == import)
                    })
                    .or_else(|| {
                        those(&|f| {
                            is_free(f) && Some(project.nearness(f.file, call.file)) == nearest
                        })
                    })
            }
            Some(Value::Class(class) | Value::Variant(class, _)) => {
                inherited(*class).or_else(extensions).or_else(|| {
                    // An interface, or a base class that leaves the method to its heirs.
                    those(&|function| {
                        class_of(function).is_some_and(|heir| project.lineage(heir).contains(class))
                    })
                })
            }
            Some(Value::Module(module)) => those(&|function| function.file == *module),
            Some(_) if forms::is_driver_method(name) => None,
            Some(Value::Unknown(_) | Value::Symbol(_) | Value::Origin(_) | Value::Table(_))
                if !COMMON_METHODS.contains(&fold(name).as_str()) =>
            {
                extensions().or_else(|| those(&|_| true))
            }
            Some(_) => extensions(),
        };
        found.unwrap_or_default()
    }

    fn is_enum_method(&self, function: ScopeRef) -> bool {
        self.project.is_enum(self.project.parent(function), Language::Java)
    }

    fn is_extension(&self, function: ScopeRef) -> bool {
        self.project
            .scope(function)
            .parameters
            .first()
            .is_some_and(|first| first.takes == Takes::Receiver)
    }

    /// Whether the number of arguments fits.
    fn accepts(&self, function: ScopeRef, call: Site, has_receiver: bool) -> bool {
        let file = &self.project.files[call.file];
        let items = file.tokens.items(call.at + 1);
        let parameters = &self.project.scope(function).parameters;
        let is_required =
            |takes: Takes| takes == Takes::One || (takes == Takes::Receiver && !has_receiver);
        let needed =
            parameters.iter().filter(|one| is_required(one.takes) && one.default.is_none()).count();
        let is_open =
            parameters.iter().any(|one| matches!(one.takes, Takes::Rest | Takes::Keywords));
        let is_spread =
            items.iter().any(|item| matches!(file.tokens.mark(item.start), "*" | "**" | "..."));
        let may_omit = file.language == Language::JavaScript && !items.is_empty();
        is_spread
            || ((may_omit || items.len() >= needed) && (is_open || items.len() <= parameters.len()))
    }

    /// The result of a call to one of the team's functions or classes.
    pub(super) fn invoke(
        &mut self,
        receiver: Option<&Value>,
        at: usize,
        head: usize,
        context: Context,
    ) -> Value {
        let callee = match receiver {
            Some(owner @ (Value::Module(_) | Value::Symbol(_))) => self.member(owner, at, context),
            Some(_) => Value::RUN_TIME,
            None => self.name(at, context),
        };
        let call = context.site(at);
        let tokens = &self.file(context).tokens;
        let constructed =
            tokens.word(at).filter(|_| tokens.follows(head, "new") && receiver.is_none());
        if let Some(class) = constructed.and_then(|name| self.project.class(name, context.file)) {
            return Value::Class(class);
        }
        match (callee, self.callees(call, receiver).as_slice()) {
            (class @ Value::Class(_), _) => class,
            (_, [function]) if context.frames.iter().all(|frame| frame.function != *function) => {
                let made =
                    if let Some(Value::Variant(_, made)) = receiver { Some(*made) } else { None };
                let calls: Vec<Frame> =
                    made.into_iter().chain([Frame { function: *function, call, head }]).collect();
                let value = self
                    .during(&calls, context, |resolver, inner| resolver.returned(*function, inner));
                match (value.reason(), receiver) {
                    // The result depends on which object it is, and a caller says that.
                    (Reason::Parameter(_), Some(object @ Value::Unknown(Reason::Parameter(_))))
                        if self.is_enum_method(*function) =>
                    {
                        object.clone()
                    }
                    _ => value,
                }
            }
            _ => Value::RUN_TIME,
        }
    }

    /// Resolves something as if these calls had led to it.
    pub(super) fn during(
        &mut self,
        calls: &[Frame],
        context: Context,
        resolve: impl FnOnce(&mut Self, Context) -> Value,
    ) -> Value {
        let frames = [context.frames, calls].concat();
        let value = resolve(self, Context { frames: &frames, ..context });
        // The frames are gone, so they cannot be what supplied the value.
        let via = self.trace.via.filter(|(depth, _)| *depth < context.frames.len());
        self.trace = Trace { via, constant: None };
        value
    }

    /// A Java enum's `SAVE("saveButton")`.
    pub(super) fn variant(&self, class: ScopeRef, name: &str) -> Option<Value> {
        let (project, tokens) = (self.project, &self.project.files[class.file].tokens);
        let body = tokens.top_level(tokens.inside(project.scope(class).range.start));
        let at = body
            .take_while(|at| !tokens.is(*at, ";"))
            .find(|at| tokens.is(*at, name) && tokens.is(at + 1, "("))?;
        let call = Site { file: class.file, at };
        let mut constructors = project.functions(project.scope_name(class)?).iter().copied();
        let function = constructors
            .find(|one| project.parent(*one) == class && self.accepts(*one, call, false))?;
        Some(Value::Variant(class, Frame { function, call, head: at }))
    }

    pub(super) fn returned(&mut self, function: ScopeRef, context: Context) -> Value {
        let context = Context { file: function.file, ..context };
        let returns = self.project.scope(function).returns.iter();
        Value::agreed(returns.map(|range| self.value(range.clone(), context)))
    }

    pub(super) fn parameter(
        &mut self,
        function: ScopeRef,
        index: usize,
        context: Context,
    ) -> Value {
        let scope = self.project.scope(function);
        let Some(depth) = context.frames.iter().rposition(|frame| frame.function == function)
        else {
            return if scope.name.is_some() {
                Value::Unknown(Reason::Parameter(function))
            } else {
                Value::RUN_TIME
            };
        };
        let Frame { call, head, .. } = context.frames[depth];
        let caller = Context { file: call.file, frames: &context.frames[..depth] };
        let before = self.trace;
        let mut arguments = self.arguments(call.at + 1, caller);
        let is_static_call = self.project.scope_name(self.project.parent(function))
            == self.file(caller).tokens.word(head);
        if self.is_extension(function) && head < call.at && !is_static_call {
            arguments.insert(0, self.argument(head..call.at - 1, caller));
        }
        let own = Context { file: function.file, ..context };
        let Argument { value, trace, .. } =
            self.matched(function, index, arguments).unwrap_or_else(|| {
                let default = scope.parameters[index].default.clone();
                let value = default.map_or(Value::RUN_TIME, |default| self.value(default, own));
                Argument { keyword: None, value, trace: Trace::default() }
            });
        self.trace = trace.and(Trace { via: Some((depth, call)), constant: None }).and(before);
        value
    }

    /// The argument that a parameter receives.
    fn matched(
        &self,
        function: ScopeRef,
        index: usize,
        arguments: Vec<Argument>,
    ) -> Option<Argument> {
        let file = &self.project.files[function.file];
        let parameters = &self.project.scope(function).parameters;
        let name_of = |index: usize| file.tokens.word(parameters[index].name);
        let (mut named, mut positional): (Vec<_>, Vec<_>) =
            arguments.into_iter().partition(|one| one.keyword.is_some());
        let gathered = |value, parts: &[Argument]| {
            Some(Argument { keyword: None, value, trace: Trace::of(parts) })
        };
        match parameters[index].takes {
            Takes::Rest => {
                let rest = positional.get(index..).unwrap_or_default();
                gathered(Value::List(rest.iter().map(|one| one.value.clone()).collect()), rest)
            }
            Takes::Keywords => {
                named.retain(|one| {
                    (0..parameters.len()).all(|index| name_of(index) != one.keyword.as_deref())
                });
                let entries =
                    named.iter().filter_map(|one| Some((one.keyword.clone()?, one.value.clone())));
                gathered(Value::Table(entries.collect()), &named)
            }
            Takes::One | Takes::Receiver => {
                let mut argument = named
                    .into_iter()
                    .find(|one| [name_of(index), Some("**")].contains(&one.keyword.as_deref()));
                argument = argument
                    .or_else(|| (index < positional.len()).then(|| positional.swap_remove(index)));
                // Robot's `name=Save` is a named argument wherever the keyword has a `${name}`.
                if let (Language::Robot, Some(Argument { value: Value::Text(text), .. })) =
                    (file.language, &mut argument)
                    && let Some((key, rest)) = text.split_once('=')
                    && name_of(index) == Some(&format!("${}", fold(key)))
                {
                    *text = rest.to_owned();
                }
                argument
            }
        }
    }
}
