//! All the source files together, with the indexes that lead from one to another.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::changes::Changes;
use super::forms;
use super::language::Language;
use super::platform::{Sign, Signs};
use super::resolve::is_built_in;
use super::scopes::{Definitions, scope_of};
use super::syntax::{File, Kind, Node, Site, robot};

type Index<'a> = HashMap<&'a str, Vec<Node<'a>>>;

#[derive(Default)]
pub(super) struct Project<'a> {
    pub files: &'a [File],
    pub definitions: Definitions<'a>,
    pub changes: Changes<'a>,
    classes: Index<'a>,
    /// A constructor is under its class's name.
    functions: Index<'a>,
    /// The same, by their scope too.
    methods: HashMap<(Node<'a>, &'a str), Vec<Node<'a>>>,
    /// By function.
    returns: HashMap<Node<'a>, Vec<Node<'a>>>,
    /// Every `Name`, `Member` and `Call`, in source order.
    mentions: Index<'a>,
    /// Those names that a form or a standard library may give a meaning to.
    library_names: HashSet<&'a str>,
    /// The root of each file, by the last part of its module's name.
    modules: Index<'a>,
    /// What a Robot file can reach through its imports.
    robot_variables: HashMap<String, Vec<Node<'a>>>,
    /// By file: the signs of its base classes and of the modules that it imports.
    related_signs: Vec<Signs>,
    folder_signs: HashMap<&'a str, Signs>,
}

/// The name by which a function is called.
pub(super) fn function_name(function: Node<'_>) -> &str {
    match function.text() {
        "__init__" | "constructor" => scope_of(function).text(),
        name => name,
    }
}

/// The parts of a file's dotted name, from the last.
fn module_parts(file: &File) -> impl Iterator<Item = &str> {
    file.name.rsplit(['/', '.']).skip(1).skip_while(|part| matches!(*part, "__init__" | "index"))
}

/// Innermost first, down to `""`.
fn folders(file: &File) -> impl Iterator<Item = &str> {
    file.name.rmatch_indices('/').map(|(at, _)| file.name.split_at(at).0).chain([""])
}

/// How many leading folders two files share.
pub(super) fn nearness(a: &File, b: &File) -> usize {
    a.name.split('/').zip(b.name.split('/')).take_while(|(a, b)| a == b).count()
}

fn found<'i, 'a>(index: &'i Index<'a>, name: &str) -> &'i [Node<'a>] {
    index.get(name).map_or(&[], Vec::as_slice)
}

impl<'a> Project<'a> {
    pub(super) fn new(files: &'a [File]) -> Self {
        let mut project = Self { files, ..Self::default() };
        for file in files {
            project.definitions.add(file);
            project.index(file);
        }
        for file in files {
            project.index_mentions(file);
        }
        let names = project.mentions.keys().copied();
        project.library_names =
            names.filter(|name| forms::is_named(name) || is_built_in(name)).collect();
        project.index_robot_variables();
        project.changes = Changes::of(&project);
        project.related_signs = files.iter().map(|file| project.signs_related_to(file)).collect();
        project
    }

    fn index(&mut self, file: &'a File) {
        for node in file.root().subtree() {
            if node.is(Kind::Return)
                && let Some(function) = node.ancestors().find(|it| it.is_function())
            {
                self.returns.entry(function).or_default().push(node);
            } else if node.text().is_empty() {
                continue;
            } else if node.is(Kind::Class) {
                self.classes.entry(node.text()).or_default().push(node);
            } else if node.is_function() && !node.has_modifier("get") {
                let name = function_name(node);
                self.functions.entry(name).or_default().push(node);
                self.methods.entry((scope_of(node), name)).or_default().push(node);
            }
        }
        if let Some(last) = module_parts(file).next() {
            self.modules.entry(last).or_default().push(file.root());
        }
        // The scripts of an HTML test report say nothing about the tests around them.
        if !file.signs.has(Sign::Jquery) {
            for folder in folders(file) {
                let signs = self.folder_signs.entry(folder).or_default();
                *signs = signs.union(file.signs);
            }
        }
    }

    fn index_mentions(&mut self, file: &'a File) {
        for node in file.root().subtree() {
            let name = match node.kind() {
                Kind::Name | Kind::Member => node.text(),
                Kind::Call => self.called_name(node),
                _ => continue,
            };
            self.mentions.entry(name).or_default().push(node);
        }
    }

    fn signs_related_to(&self, file: &'a File) -> Signs {
        let mut related = Vec::new();
        for class in file.root().subtree().filter(|node| node.is(Kind::Class)) {
            related.extend(self.lineage(class));
        }
        if !file.language.is_typed() {
            let named = file.imports.names.values().map(|import| &import.module);
            let paths = named.chain(&file.imports.opened);
            related.extend(paths.filter_map(|path| self.module(path, file)));
        }
        related.iter().fold(Signs::default(), |signs, other| signs.union(other.file.signs))
    }

    fn index_robot_variables(&mut self) {
        let mut reached = HashSet::default();
        for file in self.files.iter().filter(|file| file.language == Language::Robot) {
            reached.insert(file.root());
            reached.extend(file.imports.opened.iter().flat_map(|name| found(&self.modules, name)));
        }
        for (scope, name, nodes) in self.definitions.iter() {
            if reached.contains(&scope) {
                let key = format!("${}", robot::normalise(name.trim_start_matches('$')));
                self.robot_variables.entry(key).or_default().push(nodes[0]);
            }
        }
    }

    pub(super) fn node(&self, site: Site) -> Node<'a> {
        self.files[site.file].node(site)
    }

    /// The name that a call is filed under. For `super(...)` and its like, that of a class.
    pub(super) fn called_name(&self, call: Node<'a>) -> &'a str {
        let name = match call.text() {
            "this" => call.class_around().map(Node::text),
            "base" | "super" | "__init__" if call.next_link().is_none() => {
                let bases = call.class_around().into_iter().flat_map(|class| class.all(Kind::Type));
                bases.map(Node::text).find(|base| self.classes.contains_key(base))
            }
            name => call.file.imports.names.get(name).and_then(|import| import.member.as_deref()),
        };
        name.filter(|name| *name != "default").unwrap_or(call.text())
    }

    /// A quick test, so that most calls are never read.
    pub(super) fn is_library_name(&self, call: Node) -> bool {
        match call.language() {
            Language::Robot => true,
            Language::PowerShell if forms::may_run_winapp(call) => true,
            _ => self.library_names.contains(call.text()),
        }
    }

    pub(super) fn functions(&self, name: &str) -> &[Node<'a>] {
        found(&self.functions, name)
    }

    pub(super) fn methods(&self, scope: Node<'a>, name: &'a str) -> &[Node<'a>] {
        self.methods.get(&(scope, name)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn returns(&self, function: Node<'a>) -> &[Node<'a>] {
        self.returns.get(&function).map_or(&[], Vec::as_slice)
    }

    pub(super) fn mentions(&self, name: &str) -> &[Node<'a>] {
        found(&self.mentions, name)
    }

    pub(super) fn mentions_in(&self, scope: Node<'a>, name: &str) -> &[Node<'a>] {
        let all = self.mentions(name);
        &all[scope.among(all)]
    }

    pub(super) fn classes(&self) -> impl Iterator<Item = Node<'a>> {
        self.classes.values().flatten().copied()
    }

    /// The class of this name that code in `from` most likely means.
    pub(super) fn class(&self, name: &str, from: &'a File) -> Option<Node<'a>> {
        let imports = &from.imports;
        let imported = imports.names.get(name).map(|import| &import.module);
        let module = imported.and_then(|module| self.module(module, from));
        let all = found(&self.classes, name);
        if let Some(own) = all[from.root().among(all)].last() {
            return Some(*own);
        }
        let candidates = all.iter().copied().filter(|class| class.language() == from.language);
        candidates.max_by_key(|class| {
            let namespace = &class.file.imports.namespace;
            let is_named = imported == Some(namespace) || module == Some(class.file.root());
            let is_beside = *namespace == imports.namespace;
            (is_named, is_beside, imports.opened.contains(namespace), nearness(class.file, from))
        })
    }

    /// The class, the other parts of a partial one, and its ancestors, nearest first.
    pub(super) fn lineage(&self, class: Node<'a>) -> Vec<Node<'a>> {
        let mut lineage = vec![class];
        if class.language() == Language::CSharp && class.has_modifier("partial") {
            lineage.extend(found(&self.classes, class.text()).iter().filter(|other| {
                **other != class && other.file.imports.namespace == class.file.imports.namespace
            }));
        }
        let mut next = 0;
        while let Some(&subclass) = lineage.get(next) {
            for base in subclass.all(Kind::Type) {
                let base = self.class(base.text(), subclass.file);
                lineage.extend(base.filter(|base| !lineage.contains(base)));
            }
            next += 1;
        }
        lineage
    }

    /// The root of the file that `from` means by a dotted module name.
    pub(super) fn module(&self, dotted: &str, from: &File) -> Option<Node<'a>> {
        let candidates = found(&self.modules, dotted.rsplit('.').next()?).iter().copied();
        candidates.filter(|root| root.language() == from.language).max_by_key(|root| {
            let agreeing =
                module_parts(root.file).zip(dotted.rsplit('.')).take_while(|(a, b)| a == b);
            (root.file.index != from.index, agreeing.count(), nearness(root.file, from))
        })
    }

    /// The likeliest definitions of a Robot variable that its own file lacks.
    pub(super) fn robot_variable(&self, name: &str, from: &File) -> Vec<Node<'a>> {
        let all = self.robot_variables.get(name).into_iter().flatten();
        let others = all.filter(|node| node.file.index != from.index);
        let best = others.clone().map(|node| robot_rank(node.file, from)).max();
        let likeliest = others.filter(|node| Some(robot_rank(node.file, from)) == best);
        let sites: BTreeSet<Site> = likeliest.map(|node| node.site()).collect();
        sites.into_iter().map(|site| self.node(site)).collect()
    }

    /// The first signs that pass `is_enough`: those of the file, of the files that it builds on, or
    /// of each folder around it.
    pub(super) fn signs(&self, file: &File, is_enough: impl Fn(Signs) -> bool) -> Signs {
        let folders = folders(file).filter_map(|folder| self.folder_signs.get(folder).copied());
        let mut all = [file.signs, self.related_signs[file.index]].into_iter().chain(folders);
        all.find(|signs| is_enough(*signs)).unwrap_or_default()
    }

    pub(super) fn shows(&self, file: &File, sign: Sign) -> bool {
        self.signs(file, |signs| signs.has(sign)).has(sign)
    }
}

/// A file that `from` imports ranks highest, and then the nearest.
fn robot_rank(file: &File, from: &File) -> impl Ord + use<> {
    let stem = module_parts(file).next();
    (from.imports.opened.iter().any(|module| Some(module.as_str()) == stem), nearness(file, from))
}
