//! All the source files together, with the indexes that lead from one to another.

use foldhash::{HashMap, HashSet};

use super::language::Language;
use super::platform::{Sign, Signs};
use super::syntax::bindings::outline;
use super::syntax::grammar::{self, robot};
use super::syntax::outline::{FILE_SCOPE, Outline, Scope, ScopeKind};
use super::syntax::tokens::Tokens;
use crate::files::SourceLine;
use crate::files::limits::Limit;

/// A script with more tokens than this on its average line is minified.
const MINIFIED_LINE: usize = 500;

pub(crate) struct File {
    pub name: String,
    pub language: Language,
    pub tokens: Tokens,
    pub outline: Outline,
    pub signs: Signs,
}

/// One token.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site {
    pub file: usize,
    pub at: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ScopeRef {
    pub file: usize,
    pub scope: usize,
}

type Index<T> = HashMap<String, Vec<T>>;

#[derive(Default)]
pub(crate) struct Project {
    pub files: Vec<File>,
    classes: Index<ScopeRef>,
    /// A constructor is under its class's name.
    functions: Index<ScopeRef>,
    /// By the last part of the module's name.
    modules: Index<usize>,
    /// What a Robot file can reach through its imports: the file, and the name there.
    robot_variables: Index<(usize, String)>,
    /// By file: the signs of its base classes and of the modules that it imports.
    related_signs: Vec<Signs>,
    folder_signs: HashMap<String, Signs>,
    /// Each is an owner and a member of it that gets another value somewhere.
    overwritten: HashSet<(String, String)>,
}

/// The owner, in `overwritten`, of what a class reads through `self`. A subclass may override it.
pub(crate) fn as_self(class: &str) -> String {
    format!("{class}.self")
}

impl File {
    pub(crate) fn parse(name: &str, language: Language, source: &str) -> Result<Self, Limit> {
        let tokens = grammar::tokens(language, source)?;
        let outline = outline(&tokens, language)?;
        let signs = Signs::of(name, &tokens);
        Ok(Self { name: name.to_owned(), language, tokens, outline, signs })
    }

    /// Whether it is a checked-in copy of a library, whose searches are not the user's locators.
    pub(crate) fn is_driver_copy(&self) -> bool {
        let globals = &self.outline.scopes[FILE_SCOPE].bindings;
        let namespace = &self.outline.imports.namespace;
        let is_flaui = ["FlaUI.Core", "FlaUI.UIA"].iter().any(|start| namespace.starts_with(start))
            && !namespace.contains("Test");
        let lines = self.tokens.iter().last().map_or(1, |last| last.line);
        let is_bundle =
            self.language == Language::JavaScript && self.tokens.len() / lines > MINIFIED_LINE;
        is_flaui
            || is_bundle
            || (globals.contains_key("ButtonControl") && globals.contains_key("WalkControl"))
            || globals.contains_key("WindowSpecification")
            || globals.contains_key("jQuery")
    }

    /// The declared type of the variable that a method is called on.
    pub(crate) fn receiver_type(&self, method: usize) -> Option<&str> {
        let at = method.checked_sub(2).filter(|at| self.tokens.is(at + 1, "."))?;
        let name = self.tokens.word(at)?;
        let mut scopes = self.outline.around(at).map(|id| &self.outline.scopes[id]);
        let bindings = scopes.find_map(|scope| scope.bindings.get(name))?;
        self.tokens.word(bindings.first()?.declared_type?)
    }

    /// The parts of its dotted name, from the last.
    fn module_parts(&self) -> impl Iterator<Item = &str> {
        self.name
            .rsplit(['/', '.'])
            .skip(1)
            .skip_while(|part| matches!(*part, "__init__" | "index"))
    }

    /// Innermost first, down to `""`.
    fn folders(&self) -> impl Iterator<Item = &str> {
        self.name.rmatch_indices('/').map(|(at, _)| self.name.split_at(at).0).chain([""])
    }
}

impl Project {
    pub(crate) fn new(files: Vec<File>) -> Self {
        let mut project = Self { files, ..Self::default() };
        for file in 0..project.files.len() {
            project.index(file);
        }
        project.index_robot_variables();
        project.overwritten.extend(project.overrides());
        project.related_signs =
            (0..project.files.len()).map(|file| project.signs_related_to(file)).collect();
        project
    }

    fn index(&mut self, id: usize) {
        let file = &self.files[id];
        for (index, scope) in file.outline.scopes.iter().enumerate() {
            let scope_ref = ScopeRef { file: id, scope: index };
            let Some(name) = self.scope_name(scope_ref).map(str::to_owned) else { continue };
            let names = if scope.kind == ScopeKind::Class {
                &mut self.classes
            } else {
                &mut self.functions
            };
            names.entry(name).or_default().push(scope_ref);
        }
        self.overwritten.extend(file.outline.overwritten.iter().cloned());
        if let Some(last) = file.module_parts().next() {
            self.modules.entry(last.to_owned()).or_default().push(id);
        }
        // The scripts of an HTML test report say nothing about the tests around them.
        if file.signs.has(Sign::Jquery) {
            return;
        }
        for folder in file.folders() {
            let signs = self.folder_signs.entry(folder.to_owned()).or_default();
            *signs = signs.union(file.signs);
        }
    }

    /// The members that a subclass overrides, so that the base class's value cannot be relied on.
    fn overrides(&self) -> Vec<(String, String)> {
        let mut overrides = Vec::new();
        for subclass in
            self.classes.values().flatten().filter(|class| !self.scope(**class).bases.is_empty())
        {
            let file = &self.files[subclass.file];
            let ancestors = self.lineage(*subclass).into_iter().skip(1);
            for ancestor in ancestors.filter_map(|class| self.scope_name(class)) {
                for (member, bindings) in &self.scope(*subclass).bindings {
                    if !file.language.is_typed() {
                        overrides.push((as_self(ancestor), member.clone()));
                    } else if file.tokens.is(bindings[0].name.wrapping_sub(2), "override") {
                        overrides.push((ancestor.to_owned(), member.clone()));
                    }
                }
            }
        }
        overrides
    }

    fn signs_related_to(&self, file: usize) -> Signs {
        let outline = &self.files[file].outline;
        let mut related = Vec::new();
        for scope in (0..outline.scopes.len()).filter(|at| !outline.scopes[*at].bases.is_empty()) {
            related.extend(self.lineage(ScopeRef { file, scope }).iter().map(|class| class.file));
        }
        if !self.files[file].language.is_typed() {
            let paths =
                outline.imports.names.values().map(|(path, _)| path).chain(&outline.imports.opened);
            related.extend(paths.filter_map(|path| self.module(path, file)));
        }
        related.iter().fold(Signs::default(), |signs, other| signs.union(self.files[*other].signs))
    }

    fn index_robot_variables(&mut self) {
        let mut reached = std::collections::BTreeSet::new();
        for (id, file) in
            self.files.iter().enumerate().filter(|(_, file)| file.language == Language::Robot)
        {
            let imported =
                file.outline.imports.opened.iter().filter_map(|module| self.modules.get(module));
            reached.extend(imported.flatten().copied().chain([id]));
        }
        for id in reached {
            for name in self.files[id].outline.scopes[FILE_SCOPE].bindings.keys() {
                let key = format!("${}", robot::normalise(name.trim_start_matches('$')));
                self.robot_variables.entry(key).or_default().push((id, name.clone()));
            }
        }
    }

    pub(crate) fn scope(&self, scope: ScopeRef) -> &Scope {
        &self.files[scope.file].outline.scopes[scope.scope]
    }

    /// The name by which it is called.
    pub(crate) fn scope_name(&self, scope: ScopeRef) -> Option<&str> {
        let tokens = &self.files[scope.file].tokens;
        match tokens.word(self.scope(scope).name?)? {
            "__init__" | "constructor" => tokens.word(self.scope(self.parent(scope)).name?),
            name => Some(name),
        }
    }

    pub(crate) fn parent(&self, scope: ScopeRef) -> ScopeRef {
        ScopeRef { scope: self.scope(scope).parent, ..scope }
    }

    /// The name that a call is filed under: for `super(...)` and its like, the base class's.
    pub(crate) fn called_name(&self, call: Site) -> &str {
        let file = &self.files[call.file];
        let name = file.tokens.word(call.at).unwrap_or_default();
        if matches!(name, "base" | "super" | "__init__")
            && !file.tokens.is(file.tokens.after(call.at + 1), ".")
            && let Some(class) = file.outline.class_around(call.at)
        {
            let mut bases = file.outline.scopes[class].bases.iter();
            return bases
                .find(|base| self.classes.contains_key(*base))
                .map_or(name, String::as_str);
        }
        name
    }

    pub(crate) fn is_overwritten(&self, owner: &str, key: &str) -> bool {
        self.overwritten.contains(&(owner.to_owned(), key.to_owned()))
    }

    pub(crate) fn is_enum(&self, class: ScopeRef, language: Language) -> bool {
        let file = &self.files[class.file];
        file.language == language
            && self.scope(class).name.is_some_and(|name| file.tokens.follows(name, "enum"))
    }

    pub(crate) fn functions(&self, name: &str) -> &[ScopeRef] {
        self.functions.get(name).map_or(&[], Vec::as_slice)
    }

    /// The class of this name that code in `from` most likely means.
    pub(crate) fn class(&self, name: &str, from: usize) -> Option<ScopeRef> {
        let user = &self.files[from];
        let imports = &user.outline.imports;
        let imported = imports.names.get(name).map(|(module, _)| module);
        let module = imported.and_then(|module| self.module(module, from));
        let candidates = self
            .classes
            .get(name)?
            .iter()
            .filter(|class| self.files[class.file].language == user.language);
        candidates.copied().max_by_key(|class| {
            let namespace = &self.files[class.file].outline.imports.namespace;
            let is_named = imported == Some(namespace) || module == Some(class.file);
            let is_visible = (*namespace == imports.namespace, imports.opened.contains(namespace));
            (class.file == from, is_named, is_visible, self.nearness(class.file, from))
        })
    }

    /// The class, the other parts of a partial one, and its ancestors, nearest first.
    pub(crate) fn lineage(&self, class: ScopeRef) -> Vec<ScopeRef> {
        let file = &self.files[class.file];
        let mut lineage = vec![class];
        if file.language == Language::CSharp
            && let Some(namesakes) = self.scope_name(class).and_then(|name| self.classes.get(name))
        {
            for &other in namesakes.iter().filter(|other| **other != class) {
                let File { outline, tokens, .. } = &self.files[other.file];
                let is_partial =
                    self.scope(other).name.is_some_and(|name| tokens.follows(name - 1, "partial"));
                if is_partial && outline.imports.namespace == file.outline.imports.namespace {
                    lineage.push(other);
                }
            }
        }
        let mut next = 0;
        while let Some(subclass) = lineage.get(next).copied() {
            for base in
                self.scope(subclass).bases.iter().filter_map(|base| self.class(base, subclass.file))
            {
                if !lineage.contains(&base) {
                    lineage.push(base);
                }
            }
            next += 1;
        }
        lineage
    }

    /// The file that `from` means by a dotted module name.
    pub(crate) fn module(&self, dotted: &str, from: usize) -> Option<usize> {
        let candidates = self.modules.get(dotted.rsplit('.').next()?)?.iter().copied();
        let language = self.files[from].language;
        candidates.filter(|file| self.files[*file].language == language).max_by_key(|file| {
            let agreeing = self.files[*file]
                .module_parts()
                .zip(dotted.rsplit('.'))
                .take_while(|(a, b)| a == b);
            (*file != from, agreeing.count(), self.nearness(*file, from))
        })
    }

    /// The likeliest definitions of a Robot variable that its own file lacks.
    pub(crate) fn robot_variable(&self, name: &str, from: usize) -> Vec<&(usize, String)> {
        let all = self.robot_variables.get(name).map_or(&[][..], Vec::as_slice);
        let others = all.iter().filter(|(file, _)| *file != from);
        let best = others.clone().map(|(file, _)| self.robot_rank(*file, from)).max();
        others.filter(|(file, _)| Some(self.robot_rank(*file, from)) == best).collect()
    }

    /// A file that `from` imports ranks highest, and then the nearest.
    fn robot_rank(&self, file: usize, from: usize) -> impl Ord {
        let stem = self.files[file].module_parts().next();
        let opened = &self.files[from].outline.imports.opened;
        (opened.iter().any(|module| Some(module.as_str()) == stem), self.nearness(file, from))
    }

    /// The first signs that pass `is_enough`: those of the file, of the files that it builds on, or
    /// of each folder around it.
    pub(crate) fn signs(&self, file: usize, is_enough: impl Fn(Signs) -> bool) -> Signs {
        let related = self.related_signs[file];
        let file = &self.files[file];
        let folders = file.folders().filter_map(|folder| self.folder_signs.get(folder).copied());
        [file.signs, related]
            .into_iter()
            .chain(folders)
            .find(|signs| is_enough(*signs))
            .unwrap_or_default()
    }

    pub(crate) fn source_line(&self, site: Site) -> SourceLine {
        let file = &self.files[site.file];
        let line = file.tokens.get(site.at).map_or(1, |token| token.line);
        SourceLine { file: file.name.clone(), line: Some(line) }
    }

    /// How many leading folders two files share.
    pub(crate) fn nearness(&self, a: usize, b: usize) -> usize {
        let parts = self.files[a].name.split('/').zip(self.files[b].name.split('/'));
        parts.take_while(|(a, b)| a == b).count()
    }
}
