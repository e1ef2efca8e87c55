//! Which scope each name belongs to, where it is assigned, and which assignments reach a use.

use foldhash::{HashMap, HashSet};

use super::language::Language;
use super::syntax::powershell::PIPELINE;
use super::syntax::{File, Kind, Node};

/// Flow is followed through this many nested statements, and any assignment deeper may reach.
const DEEPEST: usize = 64;

/// By scope and name, in source order: each `Function` or `Class`, and each target that is assigned.
#[derive(Default)]
pub(super) struct Definitions<'a>(HashMap<(Node<'a>, &'a str), Vec<Node<'a>>>);

/// The definitions that can hold at some point.
#[derive(Default)]
pub(super) struct Reaching<'a> {
    pub definitions: Vec<Node<'a>>,
    /// Whether one of them has run on every way there.
    pub is_sure: bool,
}

pub(super) fn is_self(node: Node) -> bool {
    node.is(Kind::Name) && matches!(node.text(), "this" | "self" | "cls")
}

fn is_scope(node: Node) -> bool {
    match node.kind() {
        Kind::Class | Kind::Function | Kind::Lambda => true,
        Kind::Each if matches!(node.text(), "comprehension" | PIPELINE) => true,
        Kind::Block | Kind::Each | Kind::Switch if !node.language().has_function_scope() => true,
        _ => node.is_root(),
    }
}

/// Innermost first.
pub(super) fn scopes_around(node: Node) -> impl Iterator<Item = Node> {
    node.ancestors().filter(|ancestor| is_scope(*ancestor))
}

pub(super) fn scope_of(node: Node) -> Node {
    scopes_around(node).next().unwrap_or(node)
}

/// Only `$_` belongs to a stage of a pipeline.
fn assigning_scope(node: Node) -> Node {
    scopes_around(node).find(|scope| scope.text() != PIPELINE).unwrap_or(node)
}

pub(super) fn is_local(scope: Node) -> bool {
    !scope.is_root() && !scope.is(Kind::Class)
}

/// Whether the definition is a class's or a file's, and no function assigns it there.
pub(super) fn is_constant(definition: Node) -> bool {
    let by = definition.parent();
    matches!(by.kind(), Kind::Declare | Kind::Assign) && !is_local(scope_of(definition))
}

/// The node that assigns to `target`, which may stand in a pattern such as `(a, b)`.
pub(super) fn assigner(target: Node) -> Option<Node> {
    let mut whole = target;
    while matches!(whole.parent().kind(), Kind::List | Kind::Table | Kind::Spread)
        || whole.is_child(Kind::Pair, 1)
    {
        whole = whole.parent();
    }
    let parent = whole.parent();
    let assigns = match parent.kind() {
        Kind::Assign | Kind::Declare | Kind::Parameter | Kind::Each => parent.child(0) == whole,
        Kind::Operator => parent.text() == "++",
        _ => false,
    };
    if assigns { Some(parent) } else { None }
}

/// Whether what follows the statement is not run after it.
pub(super) fn leaves(statement: Node) -> bool {
    let last = final_statement(statement);
    last.is(Kind::Jump) || (last.is(Kind::Return) && last.text() != "yield")
}

pub(super) fn final_statement(mut statement: Node) -> Node {
    while matches!(statement.kind(), Kind::Block | Kind::Case)
        && let Some(last) = statement.last_child()
    {
        statement = last;
    }
    statement
}

impl<'a> Definitions<'a> {
    pub(super) fn of(&self, scope: Node<'a>, name: &'a str) -> &[Node<'a>] {
        self.0.get(&(scope, name)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Node<'a>, &'a str, &[Node<'a>])> {
        self.0.iter().map(|((scope, name), nodes)| (*scope, *name, nodes.as_slice()))
    }

    /// The scope of a name, if its file defines it.
    pub(super) fn home(&self, name: Node<'a>) -> Option<Node<'a>> {
        scopes_around(name).find(|scope| !self.of(*scope, name.text()).is_empty())
    }

    /// Declarations come first, since they decide where an assignment belongs.
    pub(super) fn add(&mut self, file: &'a File) {
        let mut assigned = Vec::new();
        let mut shared = HashSet::default();
        for node in file.root().subtree() {
            match (node.kind(), assigner_of_name(node)) {
                (Kind::Function | Kind::Class, _) => self.insert(scope_of(node), node),
                (Kind::Other, _) if node.text() == "global" => {
                    shared.extend(node.children().map(|name| (assigning_scope(node), name.text())));
                }
                (Kind::Name, Some(by)) if by.has_modifier("var") => {
                    let function = node.ancestors().find(|ancestor| ancestor.is_function());
                    self.insert(function.unwrap_or(file.root()), node);
                }
                (Kind::Name, Some(by)) if !matches!(by.kind(), Kind::Assign | Kind::Operator) => {
                    self.insert(scope_of(node), node);
                }
                (_, Some(_)) => assigned.push(node),
                _ => {}
            }
        }
        for target in assigned {
            let own = assigning_scope(target);
            let scope = if target.is(Kind::Member) {
                target.class_around()
            } else if file.language.has_function_scope() && !shared.contains(&(own, target.text()))
            {
                Some(own)
            } else if file.language == Language::JavaScript || file.language.has_function_scope() {
                let mut outer = scopes_around(target).filter(|scope| !scope.is(Kind::Class));
                outer.find(|scope| !self.of(*scope, target.text()).is_empty())
            } else {
                self.home(target).or(target.class_around())
            };
            self.insert(scope.unwrap_or(file.root()), target);
        }
    }

    fn insert(&mut self, scope: Node<'a>, node: Node<'a>) {
        let nodes = self.0.entry((scope, node.text())).or_default();
        nodes.insert(nodes.partition_point(|other| other.site() < node.site()), node);
    }
}

/// For `name` and `this.name`.
fn assigner_of_name(node: Node) -> Option<Node> {
    let is_name = node.is(Kind::Name) || (node.is(Kind::Member) && is_self(node.child(0)));
    if is_name { assigner(node) } else { None }
}

impl<'a> Reaching<'a> {
    /// Goes backwards from `used`, as far as the start of `scope` or of a named function.
    pub(super) fn at(used: Node<'a>, scope: Node<'a>, all: &[Node<'a>]) -> Self {
        let mut reaching = Self::default();
        let mut inner = used;
        for outer in used.ancestors() {
            reaching.is_sure = !reaching.before(inner, outer, all);
            if reaching.is_sure
                || outer == scope
                || (outer.is_function() && !outer.text().is_empty())
            {
                break;
            }
            let is_collection = outer.is(Kind::Each) && outer.child(1) == inner;
            if matches!(outer.kind(), Kind::Loop | Kind::Each) && !is_collection {
                // What the previous pass left behind.
                for part in outer.children() {
                    reaching.through(part, all, 0);
                }
            }
            inner = outer;
        }
        reaching.sorted()
    }

    /// What a file's variable may hold once the file has run, and any of its functions.
    pub(super) fn after(file: Node<'a>, all: &[Node<'a>]) -> Self {
        let mut reaching = Self::default();
        reaching.is_sure = !reaching.through(file, all, 0);
        reaching
            .definitions
            .extend(all.iter().filter(|node| node.ancestors().any(Node::is_function)));
        reaching.sorted()
    }

    fn sorted(mut self) -> Self {
        self.definitions.sort_by_key(|node| node.site());
        self.definitions.dedup();
        self
    }

    /// Like `through`, for the part of `outer` that runs before its child `inner`.
    fn before(&mut self, inner: Node<'a>, outer: Node<'a>, all: &[Node<'a>]) -> bool {
        let earlier = &all[outer.among(all).start..inner.among(all).start];
        match outer.kind() {
            _ if earlier.is_empty() => true,
            // The target is assigned after its value is worked out.
            Kind::Assign | Kind::Declare | Kind::Parameter => true,
            Kind::Each if outer.child(1) == inner => true,
            Kind::If | Kind::Switch => {
                let previous = outer.children().take_while(|case| *case != inner).last();
                if let Some(case) = previous.filter(|case| case.text() == ":" && !leaves(*case)) {
                    self.through(case, all, 0);
                }
                outer.child(0) == inner || self.through(outer.child(0), all, 0)
            }
            _ => self.through_children(outer, earlier, 0),
        }
    }

    /// Adds what is assigned last in `node`. True if it can be run without assigning.
    fn through(&mut self, node: Node<'a>, all: &[Node<'a>], depth: usize) -> bool {
        let inside = &all[node.among(all)];
        match (node.kind(), inside) {
            (_, []) => true,
            (_, [first, ..]) if *first == node => {
                self.definitions.push(node);
                assigner(node).is_some_and(|by| matches!(by.text(), "??=" | "||=" | "&&="))
            }
            (Kind::If | Kind::Switch, _) if depth < DEEPEST => {
                let has_default =
                    node.all(Kind::Case).any(|case| case.child(0).last_child().is_none());
                let mut is_open = node.is(Kind::Switch) && !has_default;
                for arm in node.children().skip(1) {
                    if !leaves(arm)
                        || (arm.is(Kind::Case) && final_statement(arm).text() == "break")
                    {
                        is_open |= self.through(arm, all, depth + 1);
                    } else if matches!(final_statement(arm).text(), "break" | "continue") {
                        self.through(arm, all, depth + 1);
                    }
                }
                is_open && self.through(node.child(0), all, depth + 1)
            }
            (Kind::Operator, _) if matches!(node.text(), "&&" | "||" | "??") => self.any_of(inside),
            (Kind::Loop | Kind::Each | Kind::Maybe | Kind::Function | Kind::Lambda, _) => {
                self.any_of(inside)
            }
            _ if depth >= DEEPEST => self.any_of(inside),
            _ => self.through_children(node, inside, depth + 1),
        }
    }

    fn any_of(&mut self, definitions: &[Node<'a>]) -> bool {
        self.definitions.extend(definitions);
        true
    }

    /// From the last child that holds one of `all` to the first.
    fn through_children(&mut self, parent: Node<'a>, mut all: &[Node<'a>], depth: usize) -> bool {
        while let Some(&last) = all.last() {
            let mut path = std::iter::once(last).chain(last.ancestors());
            let Some(child) = path.find(|node| node.parent() == parent && *node != parent) else {
                break;
            };
            if !self.through(child, all, depth) {
                return false;
            }
            all = &all[..child.among(all).start];
        }
        true
    }
}
