//! The small tree. Nodes are stored in source order, each before its descendants.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use foldhash::HashMap;

use super::{lower, robot};
use crate::files::SourceLine;
use crate::files::limits::Limit;
use crate::source::language::Language;
use crate::source::platform::Signs;
use crate::source::selenium_version;

/// Each says what a node's text is, and then lists its children. An absent child is `Nothing`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Nothing,
    /// The string's value.
    Text,
    /// In decimal.
    Number,
    Name,
    /// The member's name: the object.
    Member,
    /// The object, the key.
    Index,
    /// The name called: the receiver, `Arguments`, then any `Type`, `new` and initialiser.
    Call,
    Arguments,
    /// The name of an argument: its value.
    Keyword,
    /// `*` or `**`: what is spread.
    Spread,
    List,
    /// `Pair`s and `Spread`s.
    Table,
    /// The key, the value.
    Pair,
    /// The parts of an interpolated string.
    Join,
    /// The operator, as C spells it: the operands. `++` stands for any change in place.
    Operator,
    /// The operator: the target, the value.
    Assign,
    /// The target, the value, then any `Type`, `Modifier`s and `Annotation`s.
    Declare,
    /// As `Declare`, with the default as the value.
    Parameter,
    /// A statement or an expression: the condition, then the two arms.
    If,
    /// The subject, then `Case`s.
    Switch,
    /// `:` if it can fall through: a `List` of labels, empty for the default, then statements.
    Case,
    /// The condition, then whatever else is repeated.
    Loop,
    /// The target, the collection, the body.
    Each,
    /// Code that may not run, or not to its end. `try` if what it throws is caught.
    Maybe,
    Block,
    /// `yield` or nothing: the value.
    Return,
    /// `throw`, `break` or `continue`.
    Jump,
    /// Its name: any `Modifier`s and `Annotation`s, `Parameter`s, and last the body.
    Function,
    /// As `Function`. Its name, if any, is that of the variable that holds it.
    Lambda,
    /// Its name: `Modifier`s, a `Type` for each base, and the members.
    Class,
    /// A `Call`.
    Annotation,
    /// The last word of a type.
    Type,
    Modifier,
    /// How Robot or PowerShell code spells its parent's name.
    Spelling,
    /// What the grammar could not parse.
    Error,
    /// Anything else: whatever stands in it.
    Other,
}

pub(crate) struct File {
    /// Its place among the project's files.
    pub index: usize,
    pub name: String,
    pub language: Language,
    pub imports: Imports,
    pub signs: Signs,
    /// For C#, if a project file says.
    pub selenium: Option<selenium_version::Version>,
    nodes: Vec<Stored>,
}

#[derive(Default)]
pub(crate) struct Imports {
    pub namespace: String,
    /// By the name that the file uses.
    pub names: HashMap<String, Import>,
    /// Namespaces, modules and classes whose members need no prefix.
    pub opened: Vec<String>,
}

pub(crate) struct Import {
    /// With dots, in every language.
    pub module: String,
    /// `None` for the module itself.
    pub member: Option<String>,
}

pub(super) struct Stored {
    pub kind: Kind,
    pub text: Box<str>,
    pub parent: usize,
    /// The index after its last descendant.
    pub end: usize,
    pub line: usize,
    pub span: Range<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub file: &'a File,
    at: usize,
}

/// A node, without a borrow of its file. Sites sort in source order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site {
    pub file: usize,
    at: usize,
}

impl Imports {
    pub(super) fn add(&mut self, name: &str, module: &str, member: Option<&str>) {
        let import = Import { module: module.to_owned(), member: member.map(str::to_owned) };
        self.names.insert(name.to_owned(), import);
    }
}

impl File {
    pub(crate) fn parse(name: &str, language: Language, source: &str) -> Result<Self, Limit> {
        let (mut builder, root) = match language {
            Language::Robot => robot::read(source)?,
            _ => lower::read(name, language, source)?,
        };
        let mut file = Self {
            index: 0,
            name: name.to_owned(),
            language,
            nodes: builder.in_order(root),
            imports: std::mem::take(&mut builder.imports),
            signs: Signs::default(),
            selenium: None,
        };
        file.signs = match language {
            Language::PowerShell => Signs::of_script(source),
            _ => Signs::of(&file, &builder.words),
        };
        Ok(file)
    }

    pub(crate) fn root(&self) -> Node<'_> {
        Node { file: self, at: 0 }
    }

    pub(crate) fn node(&self, site: Site) -> Node<'_> {
        Node { file: self, at: site.at }
    }
}

impl<'a> Node<'a> {
    fn stored(self) -> &'a Stored {
        &self.file.nodes[self.at]
    }

    pub(crate) fn kind(self) -> Kind {
        self.stored().kind
    }

    pub(crate) fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    pub(crate) fn text(self) -> &'a str {
        &self.stored().text
    }

    /// Bytes of the decoded source.
    pub(crate) fn span(self) -> Range<usize> {
        self.stored().span.clone()
    }

    pub(crate) fn line(self) -> usize {
        self.stored().line
    }

    pub(crate) fn source_line(self) -> SourceLine {
        SourceLine { file: self.file.name.clone(), line: Some(self.line()) }
    }

    pub(crate) fn site(self) -> Site {
        Site { file: self.file.index, at: self.at }
    }

    pub(crate) fn language(self) -> Language {
        self.file.language
    }

    /// The root is its own parent.
    pub(crate) fn parent(self) -> Self {
        Self { at: self.stored().parent, ..self }
    }

    pub(crate) fn is_root(self) -> bool {
        self.at == 0
    }

    /// Innermost first.
    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> {
        let all = std::iter::successors(Some(self), |node| {
            if node.is_root() { None } else { Some(node.parent()) }
        });
        all.skip(1)
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        let first = Self { at: self.at + 1, ..self };
        let first = if self.contains(first) { Some(first) } else { None };
        std::iter::successors(first, |child| child.next_sibling())
    }

    pub(crate) fn next_sibling(self) -> Option<Self> {
        let next = Self { at: self.stored().end, ..self };
        if self.parent().contains(next) { Some(next) } else { None }
    }

    /// For a child that its `Kind` promises.
    pub(crate) fn child(self, index: usize) -> Self {
        self.children().nth(index).unwrap_or(self)
    }

    pub(crate) fn last_child(self) -> Option<Self> {
        self.children().last()
    }

    pub(crate) fn is_child(self, parent: Kind, index: usize) -> bool {
        self.parent().is(parent) && self.parent().child(index) == self
    }

    pub(crate) fn all(self, kind: Kind) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.is(kind))
    }

    /// Itself, and then its descendants.
    pub(crate) fn subtree(self) -> impl ExactSizeIterator<Item = Self> {
        (self.at..self.stored().end).map(move |at| Self { at, ..self })
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.file.index == other.file.index && (self.at..self.stored().end).contains(&other.at)
    }

    /// Those of the sorted `nodes` that are in its subtree.
    pub(crate) fn among(self, nodes: &[Self]) -> Range<usize> {
        let start = nodes.partition_point(|node| node.site() < self.site());
        start..start + nodes[start..].partition_point(|node| self.contains(*node))
    }

    pub(crate) fn has_modifier(self, word: &str) -> bool {
        self.all(Kind::Modifier).any(|modifier| modifier.text() == word)
    }

    pub(crate) fn type_name(self) -> Option<&'a str> {
        self.all(Kind::Type).next().map(Self::text)
    }

    pub(crate) fn is_function(self) -> bool {
        matches!(self.kind(), Kind::Function | Kind::Lambda)
    }

    /// Whether it is a step of a chain such as `a.b[c].d()`.
    pub(crate) fn is_link(self) -> bool {
        matches!(self.kind(), Kind::Member | Kind::Index | Kind::Call)
    }

    /// The link that follows it in a chain.
    pub(crate) fn next_link(self) -> Option<Self> {
        let parent = self.parent();
        if parent.is_link() && parent.child(0) == self { Some(parent) } else { None }
    }

    /// A link's word before the dot.
    pub(crate) fn qualifier(self) -> Option<&'a str> {
        let receiver = self.child(0);
        let is_word = self.is_link() && matches!(receiver.kind(), Kind::Name | Kind::Member);
        if is_word { Some(receiver.text()) } else { None }
    }

    pub(crate) fn arguments(self) -> impl Iterator<Item = Self> {
        self.child(1).children()
    }

    /// The call that it is an argument of.
    pub(crate) fn passed_to(self) -> Option<Self> {
        let argument = if self.parent().is(Kind::Keyword) { self.parent() } else { self };
        let list = argument.parent();
        if list.is(Kind::Arguments) { Some(list.parent()) } else { None }
    }

    pub(crate) fn class_around(self) -> Option<Self> {
        self.ancestors().find(|node| node.is(Kind::Class))
    }

    /// The innermost one that has a name.
    pub(crate) fn function_around(self) -> Option<Self> {
        self.ancestors().find(|node| node.is_function() && !node.text().is_empty())
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.site() == other.site()
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.site().hash(state);
    }
}
