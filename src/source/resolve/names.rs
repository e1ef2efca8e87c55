//! Follows a name to its value: through scopes, base classes and imports.

use super::{Context, Pending, Resolver};
use crate::source::forms;
use crate::source::language::Language;
use crate::source::locator::Reason;
use crate::source::project::{File, ScopeRef, Site};
use crate::source::syntax::outline::{Binding, Bound, FILE_SCOPE, Scope, ScopeKind};
use crate::source::value::{Origin, Value};

/// Every use of a name weighs all that can reach it, so their number is bounded.
const MOST_ASSIGNMENTS: usize = 200;
const UNDEFINED: Value = Value::Unknown(Reason::Undefined);

impl Resolver<'_> {
    /// A name with nothing before it.
    pub(super) fn name(&mut self, at: usize, context: Context) -> Value {
        let file = self.file(context);
        let name = file.tokens.word(at).unwrap_or_default();
        if matches!(name, "this" | "self" | "cls" | "base" | "super")
            && let Some(scope) = file.outline.class_around(at)
        {
            return Value::Class(ScopeRef { file: context.file, scope });
        }
        let in_function = file.outline.nearest(at, Scope::is_callable).is_some();
        for scope in file.outline.around(at).map(|scope| ScopeRef { file: context.file, scope }) {
            let is_class = self.project.scope(scope).kind == ScopeKind::Class;
            let found = match (is_class, file.language.is_typed()) {
                (true, true) => self
                    .lookup(scope, name, Some(at), context)
                    .or_else(|| self.class_member(scope, name, context)),
                // Elsewhere, a method reaches its class's members only through `self` or `this`.
                (true, false) if in_function => None,
                _ => self.lookup(scope, name, Some(at), context),
            };
            if let Some(value) = found {
                return value;
            }
        }
        self.imported(name, context).unwrap_or_else(|| Value::Symbol(name.to_owned()))
    }

    pub(super) fn member(&mut self, owner: &Value, at: usize, context: Context) -> Value {
        let file = self.file(context);
        let name = file.tokens.word(at).unwrap_or_default();
        if let Some(strategy) = forms::strategy_constant(file, at) {
            return Value::Strategy(strategy, context.site(at));
        }
        match owner {
            // It is of use only as its name, through `ToString()` or in a string.
            Value::Class(class) if self.project.is_enum(*class, Language::CSharp) => {
                self.trace.constant = Some(context.site(at));
                Value::Text(name.to_owned())
            }
            Value::Class(class) if self.project.is_enum(*class, Language::Java) => {
                let variant = self.variant(*class, name);
                variant.or_else(|| self.class_member(*class, name, context)).unwrap_or(UNDEFINED)
            }
            Value::Variant(class, made) => self.during(&[*made], context, |resolver, inner| {
                resolver.class_member(*class, name, inner).unwrap_or(UNDEFINED)
            }),
            Value::Class(class) => self.class_member(*class, name, context).unwrap_or(UNDEFINED),
            Value::Module(module) => {
                self.module_member(*module, name, context).unwrap_or(UNDEFINED)
            }
            Value::Table(_) => {
                self.trace.constant = Some(context.site(at));
                item(owner, &Value::Text(name.to_owned()))
            }
            // A member of a Python enum.
            Value::Text(_) | Value::List(_) if name == "value" => owner.clone(),
            // `Retry.WhileNull(...).Result`
            Value::Element(_) if name == "Result" => owner.clone(),
            Value::Symbol(prefix) => {
                let dotted = format!("{prefix}.{name}");
                let class = self.project.class(name, context.file).filter(|class| {
                    let namespace = &self.project.files[class.file].outline.imports.namespace;
                    file.language.is_typed() && namespace.ends_with(prefix)
                });
                let is_imported = file.outline.imports.names.contains_key(&dotted);
                let module = self.project.module(&dotted, context.file).filter(|_| is_imported);
                class
                    .map(Value::Class)
                    .or(module.map(Value::Module))
                    .unwrap_or(Value::Symbol(dotted))
            }
            Value::Unknown(reason) => Value::Unknown(*reason),
            _ => Value::RUN_TIME,
        }
    }

    fn class_member(&mut self, class: ScopeRef, name: &str, context: Context) -> Option<Value> {
        self.project
            .lineage(class)
            .into_iter()
            .find_map(|class| self.lookup(class, name, None, context))
    }

    fn module_member(&mut self, module: usize, name: &str, context: Context) -> Option<Value> {
        let context = Context { file: module, ..context };
        let scope = ScopeRef { file: module, scope: FILE_SCOPE };
        self.lookup(scope, name, None, context).or_else(|| self.imported(name, context))
    }

    fn imported(&mut self, name: &str, context: Context) -> Option<Value> {
        // Two modules may import everything from each other.
        let key = Pending::Import { file: context.file, name: name.to_owned() };
        let value =
            self.once(key, |resolver| resolver.follow_import(name, context).unwrap_or(UNDEFINED));
        value.filter(|value| *value != UNDEFINED)
    }

    /// `None` if this is already being resolved.
    fn once(&mut self, key: Pending, resolve: impl FnOnce(&mut Self) -> Value) -> Option<Value> {
        if self.resolving.contains(&key) {
            return None;
        }
        self.resolving.push(key);
        let value = self.bounded(resolve);
        self.resolving.pop();
        Some(value)
    }

    fn follow_import(&mut self, name: &str, context: Context) -> Option<Value> {
        let (project, file) = (self.project, self.file(context));
        let imports = &file.outline.imports;
        let import = imports.names.get(name);
        if file.language == Language::Robot {
            let definitions = project.robot_variable(name, context.file);
            let mut values = definitions
                .iter()
                .filter_map(|(file, name)| self.module_member(*file, name, context))
                .peekable();
            return values.peek().is_some().then(|| Value::agreed(values));
        }
        if file.language.is_typed() {
            let name = import.and_then(|(_, member)| member.as_deref()).unwrap_or(name);
            let statics = import.map(|(module, _)| module).into_iter().chain(&imports.opened);
            let mut classes =
                statics.filter_map(|path| project.class(path.rsplit('.').next()?, context.file));
            let class = project.class(name, context.file).map(Value::Class);
            return class
                .or_else(|| classes.find_map(|class| self.class_member(class, name, context)));
        }
        let Some((path, member)) = import else {
            let mut opened =
                imports.opened.iter().filter_map(|path| project.module(path, context.file));
            return opened.find_map(|module| self.module_member(module, name, context));
        };
        let module = project.module(path, context.file).filter(|module| *module != context.file);
        let Some(member) = member else { return module.map(Value::Module) };
        let value = module.and_then(|module| self.module_member(module, member, context));
        let whole = if member == "default" {
            module
        } else {
            project.module(&format!("{path}.{member}"), context.file)
        };
        // CommonJS exports a module's members as one default table.
        let exported =
            |resolver: &mut Self| match resolver.module_member(module?, "default", context)? {
                table @ Value::Table(_) => Some(item(&table, &Value::Text(member.clone()))),
                _ => None,
            };
        value.or_else(|| exported(self)).or(whole.map(Value::Module))
    }

    /// `used_at` is a token within the scope, if the name is used there.
    fn lookup(
        &mut self,
        scope: ScopeRef,
        name: &str,
        used_at: Option<usize>,
        context: Context,
    ) -> Option<Value> {
        let bindings = self.project.scope(scope).bindings.get(name)?;
        let outline = &self.project.files[scope.file].outline;
        let context = Context { file: scope.file, ..context };
        let is_global = scope.scope == FILE_SCOPE;
        let routine =
            |at: usize| outline.nearest(at, |scope| scope.is_callable() && scope.name.is_some());
        let is_local = self.project.scope(scope).is_callable()
            || used_at.is_some_and(|at| is_global && routine(at).is_none());
        let File { tokens, language, .. } = &self.project.files[scope.file];
        let is_top = |binding: &Binding| outline.scope_of[binding.name] == FILE_SCOPE;
        let candidates = match used_at.map(|at| outline.reaching(tokens, bindings, at)) {
            Some((reaching, is_sure)) if is_sure || (is_local && !reaching.is_empty()) => reaching,
            _ if is_local && !matches!(bindings[0].bound, Bound::Scope(_)) => return None,
            // From outside, a module's name has the value that it was given last.
            _ if is_global && bindings.iter().all(|one| is_top(one) && !one.may_skip) => {
                &bindings[bindings.len() - 1..]
            }
            _ => bindings,
        };
        let is_too_many = candidates.len() > MOST_ASSIGNMENTS;
        let candidates = if is_too_many { &candidates[..1] } else { candidates };
        let has_value = |binding: &&Binding| match binding.bound {
            Bound::Nothing => false,
            // Java lets a method have the name of a field.
            Bound::Scope(_) => *language != Language::Java || candidates.len() == 1,
            _ => true,
        };
        let assigned = candidates.iter().filter(has_value);
        let value = match is_too_many {
            true => Value::Unknown(Reason::TooInvolved),
            false => {
                Value::agreed(assigned.map(|binding| self.bound_value(binding, scope, context)))
            }
        };
        let declared =
            || candidates.iter().find_map(|binding| self.of_declared_type(binding, scope.file));
        let value = self.unless_overwritten(value, self.project.scope_name(scope), name);
        Some(if value.is_unknown() { declared().unwrap_or(value) } else { value })
    }

    /// A member that other code assigns to is no constant.
    pub(super) fn unless_overwritten(&self, value: Value, owner: Option<&str>, key: &str) -> Value {
        match (value, owner) {
            (Value::Text(_), Some(owner)) if self.project.is_overwritten(owner, key) => {
                Value::Unknown(Reason::Choice)
            }
            (value, _) => value,
        }
    }

    fn bound_value(&mut self, binding: &Binding, scope: ScopeRef, context: Context) -> Value {
        let name = Site { file: scope.file, at: binding.name };
        let value = match &binding.bound {
            Bound::Parameter(index) => {
                return self.bounded(|resolver| resolver.parameter(scope, *index, context));
            }
            Bound::ParameterMember { index, key } => {
                let object = self.bounded(|resolver| resolver.parameter(scope, *index, context));
                return self.member(&object, *key, context);
            }
            Bound::Expression(range) => self.once(Pending::Binding(name), |resolver| {
                resolver.expression(range.clone(), context)
            }),
            Bound::Member { object, key } => self.once(Pending::Binding(name), |resolver| {
                let object = resolver.expression(object.clone(), context);
                resolver.member(&object, *key, context)
            }),
            Bound::Scope(inner) => {
                let inner = ScopeRef { scope: *inner, ..scope };
                match self.project.scope(inner).kind {
                    ScopeKind::Class => return Value::Class(inner),
                    ScopeKind::Property => self
                        .once(Pending::Binding(name), |resolver| resolver.returned(inner, context)),
                    _ => return Value::Unknown(Reason::Callback),
                }
            }
            Bound::Nothing | Bound::RunTime => None,
        };
        self.trace.constant = Some(name);
        value.unwrap_or(Value::RUN_TIME)
    }

    fn of_declared_type(&self, binding: &Binding, file: usize) -> Option<Value> {
        let name = self.project.files[file].tokens.word(binding.declared_type?)?;
        let session = name.ends_with("Driver").then_some(Value::Origin(Origin::Session));
        // An enum's type does not say which of its constants this is.
        let is_enum =
            |class: &ScopeRef| self.project.is_enum(*class, self.project.files[file].language);
        self.project.class(name, file).filter(|class| !is_enum(class)).map(Value::Class).or(session)
    }
}

/// `container[key]`
pub(crate) fn item(container: &Value, key: &Value) -> Value {
    let found = match (container, key.text()) {
        (Value::Table(entries), Ok(key)) => {
            entries.iter().rfind(|(name, _)| name == key).map(|(_, value)| value)
        }
        (Value::List(items), Ok(index)) => {
            index.parse().ok().and_then(|index: usize| items.get(index))
        }
        (Value::Table(_) | Value::List(_), Err(reason @ Reason::Parameter(_))) => {
            return Value::Unknown(reason);
        }
        (Value::Table(_) | Value::List(_), Err(_)) => return Value::Unknown(Reason::Choice),
        _ => return Value::Unknown(container.reason()),
    };
    found.cloned().unwrap_or(UNDEFINED)
}
