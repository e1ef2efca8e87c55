//! What the code changes other than by assigning to its name: collections, and others' members.

use foldhash::{HashMap, HashSet};

use super::language::Language;
use super::locator::fold;
use super::project::Project;
use super::scopes::{assigner, is_local, is_self};
use super::syntax::{Kind, Node};

/// Methods that change a collection, as `fold` spells them.
const MUTATORS: [&str; 28] = [
    "add",
    "addall",
    "addrange",
    "append",
    "appendtolist",
    "clear",
    "extend",
    "insert",
    "pop",
    "popitem",
    "push",
    "put",
    "putall",
    "remove",
    "removeall",
    "removeat",
    "removefromlist",
    "removerange",
    "reverse",
    "set",
    "setdefault",
    "settodictionary",
    "shift",
    "sort",
    "splice",
    "tryadd",
    "unshift",
    "update",
];
/// How many aliases and calls a change is followed back through.
const MOST_STEPS: usize = 3;
/// How many calls, or assignments, of one name are looked at.
const MOST_CALLS: usize = 1000;

/// A local variable, or else everything of one name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Owner<'a> {
    scope: Option<Node<'a>>,
    name: &'a str,
}

/// The keys that get another value. `None` stands for any.
type Keys<'a> = HashSet<Option<&'a str>>;

#[derive(Default)]
pub(super) struct Changes<'a> {
    keys: HashMap<Owner<'a>, Keys<'a>>,
    /// A class and a member that a subclass gives another value.
    overridden: HashSet<(Node<'a>, &'a str)>,
}

impl<'a> Owner<'a> {
    pub(super) fn new(scope: Node<'a>, name: &'a str) -> Self {
        Self { scope: Some(scope).filter(|scope| is_local(*scope)), name }
    }

    /// For a `Name` or a `Member`.
    pub(super) fn of(node: Node<'a>, project: &Project<'a>) -> Self {
        let home = if node.is(Kind::Name) { project.definitions.home(node) } else { None };
        let import = node.file.imports.names.get(node.text());
        let name =
            import.and_then(|import| import.member.as_deref()).filter(|name| *name != "default");
        Self::new(home.unwrap_or(node.file.root()), name.unwrap_or(node.text()))
    }
}

impl<'a> Changes<'a> {
    pub(super) fn of(project: &Project<'a>) -> Self {
        let mut changes = Self::default();
        for node in project.files.iter().flat_map(|file| file.root().subtree()) {
            match node.kind() {
                Kind::Member | Kind::Index
                    if assigner(node).is_some() && !is_self(node.child(0)) =>
                {
                    changes.add(project, node.child(0), key_of(node));
                    changes.add_to_class(project, node);
                }
                Kind::Call if node.has_modifier("new") => {
                    for pair in node.all(Kind::Table).flat_map(|table| table.all(Kind::Pair)) {
                        let class = Owner { scope: None, name: node.text() };
                        changes.keys.entry(class).or_default().insert(Some(pair.child(0).text()));
                    }
                }
                Kind::Call if is_mutator(node) => {
                    // Robot's keywords, and `Object.assign`, take the collection first.
                    let takes_it = node.child(0).is(Kind::Nothing) || node.text() == "assign";
                    let changed =
                        if takes_it { node.arguments().next() } else { Some(node.child(0)) };
                    if let Some(changed) = changed {
                        changes.add(project, changed, None);
                    }
                }
                _ => {}
            }
        }
        let mut followed = HashSet::default();
        for _ in 0..MOST_STEPS {
            for (owner, keys) in changes.keys.clone() {
                if followed.insert(owner) {
                    changes.follow_back(project, owner, &keys);
                }
            }
        }
        for class in project.classes() {
            changes.add_overrides(project, class);
        }
        changes
    }

    /// A change to what `a[key]` holds is a change to that key of `a`.
    fn add(&mut self, project: &Project<'a>, mut changed: Node<'a>, mut key: Option<&'a str>) {
        while changed.is(Kind::Index) {
            key = key_of(changed);
            changed = changed.child(0);
        }
        if matches!(changed.kind(), Kind::Name | Kind::Member) {
            self.keys.entry(Owner::of(changed, project)).or_default().insert(key);
        }
    }

    /// `page.id = x` changes a member of the class that `page` is declared or made with.
    fn add_to_class(&mut self, project: &Project<'a>, member: Node<'a>) {
        let object = member.child(0);
        let Some(scope) = project.definitions.home(object) else { return };
        for definition in project.definitions.of(scope, object.text()).iter().take(MOST_CALLS) {
            let by = definition.parent();
            let made = Some(by.child(1)).filter(|value| value.is(Kind::Call)).map(Node::text);
            for name in by.type_name().into_iter().chain(made) {
                if project.class(name, member.file).is_some() {
                    self.keys
                        .entry(Owner { scope: None, name })
                        .or_default()
                        .insert(key_of(member));
                }
            }
        }
    }

    /// A local that is changed may be another name for a collection, or a caller's.
    fn follow_back(&mut self, project: &Project<'a>, owner: Owner<'a>, keys: &Keys<'a>) {
        let Some(scope) = owner.scope else { return };
        let mut others = Vec::new();
        for target in project.definitions.of(scope, owner.name) {
            let by = target.parent();
            if by.is(Kind::Parameter) {
                let position = scope.all(Kind::Parameter).take_while(|other| *other != by).count();
                let calls =
                    project.mentions(scope.text()).iter().filter(|node| node.is(Kind::Call));
                others.extend(
                    calls.take(MOST_CALLS).filter_map(|call| call.arguments().nth(position)),
                );
            } else if matches!(by.kind(), Kind::Assign | Kind::Declare) {
                others.push(by.child(1));
            }
        }
        for other in others {
            for key in keys {
                self.add(project, other, *key);
            }
        }
    }

    fn add_overrides(&mut self, project: &Project<'a>, class: Node<'a>) {
        let ancestors = project.lineage(class).split_off(1);
        if ancestors.is_empty() {
            return;
        }
        for node in class.subtree() {
            let is_member = project.definitions.of(class, node.text()).contains(&node);
            // In C# and Java, a new declaration only hides the old one.
            let replaces = !class.language().is_typed()
                || node.parent().is(Kind::Assign)
                || (node.is(Kind::Function) && node.language() == Language::Java)
                || node.has_modifier("override")
                || node.parent().has_modifier("override");
            if is_member && replaces {
                self.overridden.extend(ancestors.iter().map(|base| (*base, node.text())));
            }
        }
    }

    pub(super) fn keys(&self, owner: Owner<'a>) -> impl Iterator<Item = Option<&'a str>> {
        self.keys.get(&owner).into_iter().flatten().copied()
    }

    pub(super) fn has_key(&self, owner: Owner<'a>, key: &'a str) -> bool {
        self.keys.get(&owner).is_some_and(|keys| keys.contains(&Some(key)))
    }

    pub(super) fn is_overridden(&self, class: Node<'a>, member: &'a str) -> bool {
        self.overridden.contains(&(class, member))
    }
}

fn is_mutator(call: Node) -> bool {
    let is_command = call.language() == Language::PowerShell && call.child(0).is(Kind::Nothing);
    !is_command && (MUTATORS.contains(&fold(call.text()).as_str()) || call.text() == "assign")
}

fn key_of(link: Node<'_>) -> Option<&str> {
    match link.kind() {
        Kind::Member => Some(link.text()),
        _ if link.child(1).is(Kind::Text) => Some(link.child(1).text()),
        _ => None,
    }
}
