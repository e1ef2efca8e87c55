//! A file's scopes, the names bound in each, and what it imports.

use std::ops::Range;

use foldhash::HashMap;

/// The index of a file's outermost scope.
pub(crate) const FILE_SCOPE: usize = 0;

#[derive(Default)]
pub(crate) struct Outline {
    /// In the order of their first tokens.
    pub scopes: Vec<Scope>,
    /// The innermost scope of each token.
    pub scope_of: Vec<usize>,
    /// From the first token of a value to the name it is assigned to or returned as.
    pub named: HashMap<usize, usize>,
    pub imports: Imports,
    /// The owner and the key of each `Owner.key = value` and `owner["key"] = value`.
    pub overwritten: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    File,
    Class,
    Function,
    /// A function that is called by naming it.
    Property,
    Block,
}

pub(crate) struct Scope {
    pub kind: ScopeKind,
    pub name: Option<usize>,
    pub range: Range<usize>,
    pub parent: usize,
    /// A loop's body.
    pub repeats: bool,
    /// Each name's bindings, in source order.
    pub bindings: HashMap<String, Vec<Binding>>,
    pub bases: Vec<String>,
    pub parameters: Vec<Parameter>,
    pub returns: Vec<Range<usize>>,
}

pub(crate) struct Binding {
    pub name: usize,
    /// The token from which it holds.
    pub from: usize,
    pub bound: Bound,
    /// As with `??=`: running its statement need not assign.
    pub may_skip: bool,
    /// The last word of its declared type.
    pub declared_type: Option<usize>,
}

pub(crate) enum Bound {
    Expression(Range<usize>),
    Member {
        object: Range<usize>,
        key: usize,
    },
    Parameter(usize),
    /// A key of a parameter, as in `({ key }) => ...`.
    ParameterMember {
        index: usize,
        key: usize,
    },
    Scope(usize),
    /// Declared, and given a value elsewhere.
    Nothing,
    /// A loop variable, or the like.
    RunTime,
}

pub(crate) struct Parameter {
    pub name: usize,
    pub takes: Takes,
    pub default: Option<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Takes {
    One,
    /// The object before the dot, in a C# extension method.
    Receiver,
    Rest,
    Keywords,
}

#[derive(Default)]
pub(crate) struct Imports {
    pub namespace: String,
    /// By local name: the module, and the member if it is not the module itself.
    pub names: HashMap<String, (String, Option<String>)>,
    /// Namespaces, modules and classes whose members need no prefix.
    pub opened: Vec<String>,
}

impl Binding {
    pub(crate) fn always_assigns(&self) -> bool {
        !self.may_skip && !matches!(self.bound, Bound::Nothing | Bound::Scope(_))
    }
}

impl Scope {
    pub(crate) fn new(kind: ScopeKind, name: Option<usize>, range: Range<usize>) -> Self {
        let (bindings, bases, parameters, returns) = Default::default();
        Self {
            kind,
            name,
            range,
            parent: FILE_SCOPE,
            repeats: false,
            bindings,
            bases,
            parameters,
            returns,
        }
    }

    pub(crate) fn is_callable(&self) -> bool {
        matches!(self.kind, ScopeKind::Function | ScopeKind::Property)
    }
}

impl Outline {
    /// The scopes around a token, innermost first.
    pub(crate) fn around(&self, at: usize) -> impl Iterator<Item = usize> {
        let innermost = self.scope_of.get(at).copied().unwrap_or(FILE_SCOPE);
        let parent = |id: &usize| (*id != FILE_SCOPE).then(|| self.scopes[*id].parent);
        std::iter::successors(Some(innermost), parent)
    }

    pub(crate) fn nearest(&self, at: usize, is_wanted: impl Fn(&Scope) -> bool) -> Option<usize> {
        self.around(at).find(|id| is_wanted(&self.scopes[*id]))
    }

    pub(crate) fn class_around(&self, at: usize) -> Option<usize> {
        self.nearest(at, |scope| scope.kind == ScopeKind::Class)
    }

    /// The name of the innermost function around a token that has one.
    pub(crate) fn function_name(&self, at: usize) -> Option<usize> {
        self.scopes[self.nearest(at, |scope| scope.is_callable() && scope.name.is_some())?].name
    }
}
