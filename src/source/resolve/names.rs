//! Follows a name to its value: through scopes, base classes and imports.

use super::{Frames, Resolver, added, powershell};
use crate::source::changes::Owner;
use crate::source::forms;
use crate::source::language::Language;
use crate::source::locator::Reason;
use crate::source::scopes::{Reaching, is_constant, is_self, scopes_around};
use crate::source::syntax::{File, Kind, Node};
use crate::source::value::{Argument, Frame, Origin, Value};

impl<'a> Resolver<'a> {
    pub(super) fn name(&mut self, node: Node<'a>, frames: Frames<'_, 'a>) -> Value<'a> {
        let name = node.text();
        if (is_self(node) || matches!(name, "base" | "super"))
            && let Some(class) = node.class_around()
        {
            return Value::Class(class);
        }
        let mut is_in_function = false;
        for scope in scopes_around(node) {
            let found = match scope.kind() {
                Kind::Class if node.language().is_typed() => {
                    self.class_member(scope, name, Some(node), frames)
                }
                // Elsewhere, a method reaches its class's members only through `self` or `this`.
                Kind::Class if is_in_function => None,
                _ => self.lookup(scope, name, Some(node), frames),
            };
            if let Some(value) = found {
                return value;
            }
            is_in_function |= scope.is_function();
        }
        self.imported(node.file, name, frames).unwrap_or_else(|| Value::Symbol(name.to_owned()))
    }

    /// `node` is a `Member`, a `Call`, or a key in a pattern.
    pub(super) fn member(
        &mut self,
        owner: &Value<'a>,
        node: Node<'a>,
        frames: Frames<'_, 'a>,
    ) -> Value<'a> {
        let name = node.text();
        if let Some(strategy) = forms::strategy_constant(node) {
            return Value::Strategy(strategy, node);
        }
        let found = match *owner {
            Value::Class(class) => {
                let used = if is_self(node.child(0)) { Some(node) } else { None };
                self.class_member(class, name, used, frames)
            }
            Value::Variant(class, made) => Some(self.during(&[made], frames, |resolver, inner| {
                resolver.class_member(class, name, None, inner).unwrap_or(Value::UNDEFINED)
            })),
            Value::Module(root) => self.module_member(root, name, frames),
            Value::Table(ref entries) if node.language() == Language::PowerShell => {
                self.trace.constant = None;
                Some(powershell::member(entries, name))
            }
            Value::Table(_) => {
                self.trace.constant = Some(node);
                Some(owner.item(&Value::built(name)))
            }
            // A member of a Python enum.
            Value::Text(_) | Value::List(_) if name == "value" => Some(owner.clone()),
            // `Retry.WhileNull(...).Result`
            Value::Element(_) if name == "Result" => Some(owner.clone()),
            Value::Symbol(ref prefix) => Some(self.qualified(prefix, node)),
            _ => Some(Value::Unknown(owner.reason())),
        };
        let value = found.unwrap_or(Value::UNDEFINED);
        let is_assigned = node.qualifier().is_some()
            && self.project.changes.has_key(Owner::of(node.child(0), self.project), name);
        if is_assigned { no_constant(value) } else { value }
    }

    /// A class after its namespace, or a module after its package.
    fn qualified(&self, prefix: &str, node: Node<'a>) -> Value<'a> {
        let dotted = format!("{prefix}.{}", node.text());
        if node.language().is_typed()
            && let Some(class) = self.project.class(node.text(), node.file)
            && class.file.imports.namespace.ends_with(prefix)
        {
            Value::Class(class)
        } else if node.file.imports.names.contains_key(&dotted)
            && let Some(root) = self.project.module(&dotted, node.file)
        {
            Value::Module(root)
        } else if matches!(dotted.as_str(), "string.Empty" | "String.Empty") {
            Value::built("")
        } else {
            Value::Symbol(dotted)
        }
    }

    /// `used` is the mention, if the class's own code makes it.
    pub(super) fn class_member(
        &mut self,
        class: Node<'a>,
        name: &'a str,
        used: Option<Node<'a>>,
        frames: Frames<'_, 'a>,
    ) -> Option<Value<'a>> {
        let changes = &self.project.changes;
        let lineage = self.project.lineage(class);
        let value = lineage.iter().find_map(|scope| self.lookup(*scope, name, used, frames))?;
        let is_assigned = changes.has_key(Owner::new(class, class.text()), name);
        let is_virtual = used.is_some_and(|node| node.function_around().is_some())
            || class.language().is_typed();
        let is_overridden = is_virtual && changes.is_overridden(class, name);
        Some(if is_assigned || is_overridden { no_constant(value) } else { value })
    }

    fn module_member(
        &mut self,
        root: Node<'a>,
        name: &'a str,
        frames: Frames<'_, 'a>,
    ) -> Option<Value<'a>> {
        let own = self.lookup(root, name, None, frames);
        own.or_else(|| self.imported(root.file, name, frames)).or_else(|| {
            // CommonJS exports a module's members as one object.
            match self.lookup(root, "default", None, frames)? {
                Value::Class(class) => self.class_member(class, name, None, frames),
                whole => Some(whole.item(&Value::built(name))),
            }
        })
    }

    fn imported(
        &mut self,
        file: &'a File,
        name: &'a str,
        frames: Frames<'_, 'a>,
    ) -> Option<Value<'a>> {
        // Two modules may import everything from each other.
        let value = self.once(file.root(), name, |resolver| {
            resolver.follow_import(file, name, frames).unwrap_or(Value::UNDEFINED)
        });
        value.filter(|value| *value != Value::UNDEFINED)
    }

    /// `None` if this is already being resolved.
    fn once(
        &mut self,
        place: Node<'a>,
        name: &'a str,
        resolve: impl FnOnce(&mut Self) -> Value<'a>,
    ) -> Option<Value<'a>> {
        if self.resolving.contains(&(place, name)) {
            return None;
        }
        self.resolving.push((place, name));
        let value = self.bounded(resolve);
        self.resolving.pop();
        Some(value)
    }

    fn follow_import(
        &mut self,
        file: &'a File,
        name: &'a str,
        frames: Frames<'_, 'a>,
    ) -> Option<Value<'a>> {
        let project = self.project;
        let import = file.imports.names.get(name);
        if file.language == Language::Robot {
            let definitions = project.robot_variable(name, file);
            definitions.first()?;
            return Some(self.one_of(definitions, frames, |resolver, node| {
                resolver
                    .lookup(node.file.root(), node.text(), None, frames)
                    .unwrap_or(Value::UNDEFINED)
            }));
        }
        if file.language.is_typed() {
            let name = import.and_then(|import| import.member.as_deref()).unwrap_or(name);
            let paths = import.map(|import| &import.module).into_iter().chain(&file.imports.opened);
            let mut statics =
                paths.filter_map(|path| project.class(path.rsplit('.').next()?, file));
            let class = project.class(name, file).map(Value::Class);
            return class.or_else(|| {
                statics.find_map(|class| self.class_member(class, name, None, frames))
            });
        }
        let Some(import) = import else {
            let mut opened =
                file.imports.opened.iter().filter_map(|path| project.module(path, file));
            return opened.find_map(|root| self.module_member(root, name, frames));
        };
        let module = project.module(&import.module, file).filter(|root| *root != file.root());
        let Some(member) = &import.member else { return module.map(Value::Module) };
        let whole = match member.as_str() {
            "default" => module,
            _ => project.module(&format!("{}.{member}", import.module), file),
        };
        module
            .and_then(|root| self.module_member(root, member, frames))
            .or(whole.map(Value::Module))
    }

    /// `None` if the scope does not define the name, or not yet where it is `used`.
    fn lookup(
        &mut self,
        scope: Node<'a>,
        name: &'a str,
        used: Option<Node<'a>>,
        frames: Frames<'_, 'a>,
    ) -> Option<Value<'a>> {
        let all = self.project.definitions.of(scope, name);
        let first = *all.first()?;
        let used = used.filter(|used| scope.contains(*used));
        let reaching = used.map(|used| Reaching::at(used, scope, all)).unwrap_or_default();
        let runs_in_line = used.is_some_and(|used| {
            !scope.is(Kind::Class)
                && used.function_around().is_none_or(|function| function.contains(scope))
        });
        let mut candidates = match reaching.definitions {
            found if reaching.is_sure || (runs_in_line && !found.is_empty()) => found,
            _ if runs_in_line && first.is(Kind::Name) && scope.language().has_function_scope() => {
                return None;
            }
            // A script calls its functions while it runs, and not only afterwards.
            _ if scope.language() == Language::PowerShell => all.to_vec(),
            _ if scope.is_root() => Reaching::after(scope, all).definitions,
            _ => all.to_vec(),
        };
        // Java lets a method have the name of a field.
        if candidates.iter().any(|node| !node.is(Kind::Function))
            && scope.language() == Language::Java
        {
            candidates.retain(|node| !node.is(Kind::Function));
        }
        if let Some(used) = used
            && scope.language() == Language::PowerShell
            && !frames.is_empty()
        {
            self.drop_replaced(&mut candidates, used, frames);
        }
        candidates.retain(|node| !is_bare_declaration(*node));
        let value =
            self.one_of(candidates, frames, |resolver, node| resolver.remembered(node, frames));
        let value = self.after_changes(value, Owner::new(scope, name));
        Some(if value.is_unknown() { self.of_declared_type(first).unwrap_or(value) } else { value })
    }

    fn after_changes(&self, value: Value<'a>, owner: Owner<'a>) -> Value<'a> {
        let changed = Value::Unknown(Reason::Changed);
        let keys: Option<Vec<&str>> = self.project.changes.keys(owner).collect();
        match (value, keys) {
            (value, Some(keys)) if keys.is_empty() => value,
            (Value::Table(entries), Some(keys)) => {
                let unknown = keys.iter().map(|key| ((*key).to_owned(), changed.clone()));
                Value::Table(entries.iter().cloned().chain(unknown).collect())
            }
            (Value::Table(_) | Value::List(_), _) => changed,
            (value, _) => value,
        }
    }

    fn remembered(&mut self, definition: Node<'a>, frames: Frames<'_, 'a>) -> Value<'a> {
        let key = (definition, frames.iter().map(|frame| frame.call).collect());
        let before = std::mem::take(&mut self.trace);
        let known = self.known.get(&key).cloned().unwrap_or_else(|| {
            let value = self.defined(definition, frames);
            Argument::new(value, self.trace)
        });
        self.trace = known.trace.and(before);
        // Collections can hold each other many times over, so each use of one must cost fuel.
        let is_small = !matches!(known.value, Value::List(_) | Value::Table(_));
        if is_small && !self.is_peeking && known.value != Value::Unknown(Reason::TooInvolved) {
            self.known.insert(key, known.clone());
        }
        known.value
    }

    fn defined(&mut self, definition: Node<'a>, frames: Frames<'_, 'a>) -> Value<'a> {
        let value = match definition.kind() {
            Kind::Class => return Value::Class(definition),
            Kind::Function if !definition.has_modifier("get") => {
                return Value::Unknown(Reason::Callback);
            }
            Kind::Function => {
                self.once(definition, "", |resolver| resolver.returned(definition, frames))
            }
            _ if definition.parent().is(Kind::Parameter) => {
                return self.bounded(|resolver| resolver.parameter(definition.parent(), frames));
            }
            _ => self.once(definition, "", |resolver| resolver.assigned(definition, frames)),
        };
        // The constant that is nearest to the literal names it best. An index names no element.
        if !self.trace.constant.is_some_and(is_constant) && !matches!(value, Some(Value::Number(_)))
        {
            self.trace.constant = Some(definition);
        }
        value.unwrap_or(Value::RUN_TIME)
    }

    /// What a name or a pattern is given.
    fn assigned(&mut self, target: Node<'a>, frames: Frames<'_, 'a>) -> Value<'a> {
        let by = target.parent();
        match (by.kind(), by.text()) {
            (Kind::Declare, _) if is_enum_member(by) => self.enum_member(by),
            (Kind::Declare, _) | (Kind::Assign, "=" | "??=" | "||=") => {
                self.value(by.child(1), frames)
            }
            (Kind::Assign, "+=") => {
                let before = self.value(target, frames);
                let sum = added(&before, &self.value(by.child(1), frames), by.language());
                self.trace.constant = None;
                sum
            }
            (Kind::Parameter, _) => self.parameter(by, frames),
            (Kind::Each, operator) => match self.value(by.child(1), frames) {
                Value::List(items) if operator != "in" => self.each_of(by, &items),
                one @ (Value::Text(_) | Value::Table(_))
                    if by.language() == Language::PowerShell =>
                {
                    one
                }
                Value::Table(entries) if by.language() != Language::CSharp => self.each_of(
                    by,
                    &entries.iter().map(|(key, _)| Value::built(key)).collect::<Vec<_>>(),
                ),
                other => Value::Unknown(other.reason()),
            },
            (Kind::List, _)
                if !by
                    .children()
                    .any(|item| matches!(item.kind(), Kind::Spread | Kind::Parameter)) =>
            {
                let position = by.children().take_while(|item| *item != target).count();
                let whole = self.bounded(|resolver| resolver.assigned(by, frames));
                self.trace.constant = None;
                whole.item(&Value::Number(position.to_string()))
            }
            (Kind::Pair, _) => {
                let whole = self.bounded(|resolver| resolver.assigned(by.parent(), frames));
                self.member(&whole, by.child(0), frames)
            }
            _ => Value::RUN_TIME,
        }
    }

    fn enum_member(&mut self, declaration: Node<'a>) -> Value<'a> {
        let call = declaration.child(1);
        let class = declaration.parent();
        // In C# it is of use only as its name, through `ToString()` or in a string.
        if class.language() == Language::CSharp {
            return Value::built(declaration.child(0).text());
        }
        let function = self.constructors(class, call).first().copied().unwrap_or(class);
        Value::Variant(class, Frame { function, call })
    }

    fn of_declared_type(&self, definition: Node<'a>) -> Option<Value<'a>> {
        let declaration =
            if definition.is(Kind::Function) { definition } else { definition.parent() };
        let name = declaration.type_name()?;
        // An enum's type does not say which of its constants this is, nor `By` which search.
        match self.project.class(name, definition.file) {
            Some(class) if !class.has_modifier("enum") && name != "By" => Some(Value::Class(class)),
            _ if name.ends_with("Driver") => Some(Value::Origin(Origin::Session)),
            _ => None,
        }
    }
}

fn is_enum_member(declaration: Node) -> bool {
    let class = declaration.parent();
    class.is(Kind::Class) && class.language().is_typed() && class.has_modifier("enum")
}

/// As in `string id;`
fn is_bare_declaration(target: Node) -> bool {
    let by = target.parent();
    target.is(Kind::Name)
        && matches!(by.kind(), Kind::Declare | Kind::Assign)
        && by.child(1).is(Kind::Nothing)
        && !is_enum_member(by)
}

/// For a member that other code assigns to.
fn no_constant(value: Value) -> Value {
    match value {
        Value::Class(_) | Value::Module(_) | Value::Origin(_) => value,
        _ => Value::Unknown(Reason::Choice),
    }
}
