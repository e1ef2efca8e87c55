//! One node of tree-sitter's tree, and the pieces from which the languages build what it becomes.

use std::ops::{Deref, DerefMut, Range};

use super::builder::{Builder, Id};
use super::tree::Kind;
use crate::source::language::Language;

/// A child of a construct.
pub(super) struct Part<'a> {
    pub kind: &'a str,
    pub field: &'a str,
    pub text: &'a str,
    pub span: Range<usize>,
    /// What it became. Punctuation and keywords become nothing.
    pub id: Option<Id>,
}

/// One node of tree-sitter's, whose children are already lowered.
pub(super) struct Construct<'a> {
    pub kind: &'a str,
    pub text: &'a str,
    pub parts: &'a [Part<'a>],
    pub language: Language,
    pub builder: &'a mut Builder,
}

impl<'a> Construct<'a> {
    pub(super) fn part(&self, field: &str) -> Option<&'a Part<'a>> {
        self.parts.iter().find(|part| part.field == field)
    }

    pub(super) fn source_of(&self, field: &str) -> &'a str {
        self.part(field).map_or("", |part| part.text)
    }

    pub(super) fn has(&self, kind: &str) -> bool {
        self.parts.iter().any(|part| part.kind == kind)
    }

    pub(super) fn field(&mut self, field: &str) -> Id {
        match self.part(field) {
            Some(Part { id: Some(id), .. }) => *id,
            // C#'s `this` and `base` are keywords.
            Some(keyword) => self.leaf(Kind::Name, keyword.text),
            None => self.nothing(),
        }
    }

    /// The parts that stand in this field, or are of this kind.
    pub(super) fn each(&self, name: &str) -> Vec<Id> {
        let parts = self.parts.iter().filter(|part| part.field == name || part.kind == name);
        parts.filter_map(|part| part.id).collect()
    }

    /// The children of those parts.
    pub(super) fn inside(&self, name: &str) -> Vec<Id> {
        self.each(name).iter().flat_map(|id| self.drafts[*id].children.clone()).collect()
    }

    pub(super) fn all(&self) -> Vec<Id> {
        self.parts.iter().filter(|part| part.kind != "ERROR").filter_map(|part| part.id).collect()
    }

    pub(super) fn first(&mut self) -> Id {
        self.all().first().copied().unwrap_or_else(|| self.nothing())
    }

    pub(super) fn last(&mut self) -> Id {
        self.all().pop().unwrap_or_else(|| self.nothing())
    }

    /// What follows `=`.
    pub(super) fn initial_value(&mut self) -> Id {
        let Some(at) = self.parts.iter().position(|part| part.kind == "=") else {
            return self.nothing();
        };
        let value = self.parts[at..].iter().rev().find_map(|part| part.id);
        value.unwrap_or_else(|| self.leaf(Kind::Other, ""))
    }

    pub(super) fn whole(&mut self, kind: Kind, text: &str) -> Id {
        let children = self.all();
        self.add(kind, text, children)
    }

    pub(super) fn of_fields(&mut self, kind: Kind, text: &str, fields: &[&str]) -> Id {
        let children = fields.iter().map(|field| self.field(field)).collect();
        self.add(kind, text, children)
    }

    /// A `Type` for each name among `ids`.
    pub(super) fn types(&mut self, ids: Vec<Id>) -> Vec<Id> {
        let mut types = Vec::new();
        for id in ids {
            if matches!(self.drafts[id].kind, Kind::Name | Kind::Member) {
                let name = self.drafts[id].text.clone();
                types.push(self.leaf(Kind::Type, &name));
            }
        }
        types
    }

    /// Stands on the line of its name, as a call does.
    pub(super) fn member(&mut self, object: Id, name: Id) -> Id {
        self.drafts[name].kind = Kind::Member;
        self.drafts[name].children.insert(0, object);
        name
    }

    pub(super) fn member_of_fields(&mut self, object: &str, name: &str) -> Id {
        let [object, name] = [self.field(object), self.field(name)];
        self.member(object, name)
    }

    pub(super) fn call_of(&mut self, callee: Id, mut arguments: Id) -> Id {
        match self.drafts[arguments].kind {
            Kind::Arguments => {}
            Kind::Nothing => self.drafts[arguments].kind = Kind::Arguments,
            _ => arguments = self.group(Kind::Arguments, vec![arguments]),
        }
        let call = match self.drafts[callee].kind {
            Kind::Member => callee,
            Kind::Name => {
                let receiver = self.nothing();
                self.member(receiver, callee)
            }
            _ => self.group(Kind::Call, vec![callee]),
        };
        self.drafts[call].kind = Kind::Call;
        self.drafts[call].children.insert(1, arguments);
        call
    }

    pub(super) fn call_of_fields(&mut self, callee: &str, arguments: &str) -> Id {
        let [callee, arguments] = [self.field(callee), self.field(arguments)];
        self.call_of(callee, arguments)
    }

    /// The class's namespace is left out.
    pub(super) fn construction(&mut self, class: &str, arguments: Vec<Id>) -> Id {
        let call = self.call(class, arguments);
        self.modify(call, "new")
    }

    /// The last word of a field.
    pub(super) fn word(&mut self, field: &str) -> String {
        let id = self.field(field);
        self.drafts[id].text.clone()
    }

    pub(super) fn assign(&mut self, operator: &str, target: Id, value: Id) -> Id {
        self.name_lambda(target, value);
        self.add(Kind::Assign, operator, vec![target, value])
    }

    pub(super) fn name_lambda(&mut self, name: Id, value: Id) {
        if self.drafts[value].kind == Kind::Lambda {
            self.drafts[value].text = self.drafts[name].text.clone();
        }
    }

    /// A `Declare` or a `Parameter`, with the construct's type.
    pub(super) fn declare(&mut self, kind: Kind, target: Id, value: Id) -> Id {
        self.name_lambda(target, value);
        let types = self.types(self.each("type"));
        self.group(kind, [vec![target, value], types].concat())
    }

    pub(super) fn declare_fields(&mut self, kind: Kind, target: &str, value: &str) -> Id {
        let [target, value] = [self.field(target), self.field(value)];
        self.declare(kind, target, value)
    }

    /// A bare name among `parameters` is one too, and a body that is an expression is returned.
    pub(super) fn function(
        &mut self,
        kind: Kind,
        name: &str,
        parameters: Vec<Id>,
        mut body: Id,
    ) -> Id {
        let mut children = Vec::new();
        for parameter in parameters {
            if self.drafts[parameter].kind == Kind::Name {
                let default = self.nothing();
                children.push(self.group(Kind::Parameter, vec![parameter, default]));
            } else if self.drafts[parameter].kind == Kind::Parameter {
                children.push(parameter);
            }
        }
        if !matches!(self.drafts[body].kind, Kind::Block | Kind::Return | Kind::Nothing) {
            body = self.group(Kind::Return, vec![body]);
        }
        children.push(body);
        self.add(kind, name, children)
    }

    /// From the fields that every grammar uses.
    pub(super) fn plain_function(&mut self, kind: Kind) -> Id {
        let mut parameters = self.inside("parameters");
        if parameters.is_empty() {
            parameters = [self.each("parameters"), self.each("parameter")].concat();
        }
        let body = self.field("body");
        self.function(kind, self.source_of("name"), parameters, body)
    }

    pub(super) fn class(&mut self, bases: Vec<Id>, members: Vec<Id>) -> Id {
        let children = [self.types(bases), members].concat();
        let name = self.source_of("name");
        let class = self.add(Kind::Class, name, children);
        if self.kind == "enum_declaration" { self.modify(class, "enum") } else { class }
    }

    pub(super) fn case(&mut self, mark: &str, labels: Vec<Id>, body: Vec<Id>) -> Id {
        let is_default = labels.iter().any(|label| self.drafts[*label].text == "_");
        let labels = self.group(Kind::List, if is_default { Vec::new() } else { labels });
        self.add(Kind::Case, mark, [vec![labels], body].concat())
    }

    /// A case with no statements gives its labels to the next.
    pub(super) fn switch(&mut self, subject: Id, cases: Vec<Id>) -> Id {
        let mut children = vec![subject];
        let mut waiting: Vec<Vec<Id>> = Vec::new();
        for case in cases {
            let (Kind::Case, [labels, body @ ..]) =
                (self.drafts[case].kind, self.drafts[case].children.as_slice())
            else {
                continue;
            };
            let labels = *labels;
            waiting.push(self.drafts[labels].children.clone());
            if !body.is_empty() {
                let is_default = waiting.iter().any(Vec::is_empty);
                self.drafts[labels].children =
                    if is_default { Vec::new() } else { waiting.concat() };
                waiting.clear();
                children.push(case);
            }
        }
        self.group(Kind::Switch, children)
    }
}

impl Deref for Construct<'_> {
    type Target = Builder;

    fn deref(&self) -> &Builder {
        self.builder
    }
}

impl DerefMut for Construct<'_> {
    fn deref_mut(&mut self) -> &mut Builder {
        self.builder
    }
}
