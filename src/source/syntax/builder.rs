//! A tree under construction. Children are made before their parents, so nothing recurses.

use std::ops::Range;

use foldhash::HashSet;

use super::tree::{Imports, Kind, Stored};

/// The index of a draft.
pub(super) type Id = usize;

pub(super) struct Draft {
    pub kind: Kind,
    pub text: String,
    pub children: Vec<Id>,
    pub line: usize,
    pub span: Range<usize>,
}

#[derive(Default)]
pub(super) struct Builder {
    pub drafts: Vec<Draft>,
    pub imports: Imports,
    /// Every identifier, those of types and imports too.
    pub words: HashSet<String>,
    /// What could not be parsed, wherever it stood.
    pub errors: Vec<Id>,
    /// The place of the nodes that are added next.
    pub line: usize,
    pub span: Range<usize>,
}

impl Builder {
    pub(super) fn add(&mut self, kind: Kind, text: &str, children: Vec<Id>) -> Id {
        let text = text.to_owned();
        // In a chain of several lines, an index stands where its key does.
        let key = if kind == Kind::Index { children.get(1) } else { None };
        let line = key.map_or(self.line, |key| self.drafts[*key].line);
        self.drafts.push(Draft { kind, text, children, line, span: self.span.clone() });
        self.drafts.len() - 1
    }

    pub(super) fn leaf(&mut self, kind: Kind, text: &str) -> Id {
        self.add(kind, text, Vec::new())
    }

    pub(super) fn group(&mut self, kind: Kind, children: Vec<Id>) -> Id {
        self.add(kind, "", children)
    }

    pub(super) fn nothing(&mut self) -> Id {
        self.leaf(Kind::Nothing, "")
    }

    /// A call with no receiver.
    pub(super) fn call(&mut self, name: &str, arguments: Vec<Id>) -> Id {
        let children = vec![self.nothing(), self.group(Kind::Arguments, arguments)];
        self.add(Kind::Call, name, children)
    }

    pub(super) fn modify(&mut self, id: Id, word: &str) -> Id {
        let modifier = self.leaf(Kind::Modifier, word);
        self.attach(id, &[modifier])
    }

    /// Adds types, modifiers or annotations. A function's body stays last.
    pub(super) fn attach(&mut self, id: Id, extras: &[Id]) -> Id {
        let Draft { kind, children, .. } = &mut self.drafts[id];
        let at = if matches!(kind, Kind::Function | Kind::Lambda) { 0 } else { children.len() };
        children.splice(at..at, extras.iter().copied());
        id
    }

    pub(super) fn root(&mut self, whole: Option<Id>) -> Id {
        let children = whole.into_iter().chain(self.errors.iter().copied()).collect();
        self.group(Kind::Other, children)
    }

    /// What can be reached from `root`, each node before its descendants.
    pub(super) fn in_order(&self, root: Id) -> Vec<Stored> {
        let mut nodes: Vec<Stored> = Vec::new();
        let mut pending = vec![(root, 0)];
        while let Some((id, parent)) = pending.pop() {
            let Draft { kind, ref text, ref children, line, ref span } = self.drafts[id];
            let at = nodes.len();
            let text = text.as_str().into();
            nodes.push(Stored { kind, text, parent, end: at + 1, line, span: span.clone() });
            pending.extend(children.iter().rev().map(|child| (*child, at)));
        }
        for at in (1..nodes.len()).rev() {
            let Stored { parent, end, .. } = nodes[at];
            nodes[parent].end = nodes[parent].end.max(end);
        }
        nodes
    }
}
