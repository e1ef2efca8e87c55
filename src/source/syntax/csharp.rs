//! C#.

use std::ops::Range;

use super::builder::Id;
use super::construct::Construct;
use super::tree::Kind;
use crate::source::language::Language;

/// The grammar would skip each `#else`, so the directives are hidden from it, and all arms read.
#[derive(Default)]
pub(super) struct Directives {
    /// The source with spaces in their place, if it has any.
    pub blanked: Option<String>,
    /// From each `#if` to its `#endif`.
    regions: Vec<Range<usize>>,
}

impl Directives {
    pub(super) fn of(language: Language, source: &str) -> Self {
        if language != Language::CSharp || !source.contains("#if") {
            return Self::default();
        }
        let mut blanked = String::new();
        let mut open = Vec::new();
        let mut regions = Vec::new();
        for line in source.split_inclusive('\n') {
            let directive = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
            match directive.split(|c: char| !c.is_alphabetic()).next() {
                Some("if") => open.push(blanked.len()),
                Some("endif") => regions.extend(open.pop().map(|start| start..blanked.len())),
                Some("elif" | "else") => {}
                _ => {
                    blanked += line;
                    continue;
                }
            }
            blanked.extend(line.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        }
        Self { blanked: Some(blanked), regions }
    }

    /// Whether an `#if` starts between the statement and what it stands in.
    pub(super) fn is_conditional(&self, statement: tree_sitter::Node) -> bool {
        self.regions.iter().any(|region| {
            region.contains(&statement.start_byte())
                && statement.parent().is_some_and(|outer| !region.contains(&outer.start_byte()))
        })
    }
}

pub(super) fn lower(it: &mut Construct) -> Option<Id> {
    let text = it.text;
    let id = match it.kind {
        "using_directive" => using(it),
        "namespace_declaration" | "file_scoped_namespace_declaration" => {
            it.imports.namespace = it.source_of("name").to_owned();
            return None;
        }
        "modifier" => it.leaf(Kind::Modifier, text),
        "generic_name" => {
            let types = it.types(it.inside("type_argument_list"));
            let name = it.first();
            it.attach(name, &types)
        }
        "alias_qualified_name" => it.field("name"),
        "qualified_name" => it.member_of_fields("qualifier", "name"),
        "member_access_expression" | "member_binding_expression" => {
            it.member_of_fields("expression", "name")
        }
        "element_access_expression" => {
            let children = [vec![it.field("expression")], it.inside("subscript")].concat();
            it.group(Kind::Index, children)
        }
        "element_binding_expression" => {
            let children = vec![it.nothing(), it.first()];
            it.group(Kind::Index, children)
        }
        "conditional_access_expression" => conditional_access(it),
        "invocation_expression" => it.call_of_fields("function", "arguments"),
        "constructor_initializer" => {
            let arguments = it.inside("argument_list");
            let callee = if it.has("base") { "base" } else { "this" };
            it.call(callee, arguments)
        }
        "argument" | "attribute_argument" => argument(it),
        "attribute" => {
            let name = it.word("name");
            let arguments = it.inside("attribute_argument_list");
            let call = it.call(&name, arguments);
            it.group(Kind::Annotation, vec![call])
        }
        "object_creation_expression" | "implicit_object_creation_expression" => {
            let class = it.word("type");
            let call = it.construction(&class, it.inside("argument_list"));
            let initializer = it.each("initializer_expression");
            it.attach(call, &initializer)
        }
        "array_creation_expression" | "implicit_array_creation_expression" => {
            *it.each("initializer_expression").first()?
        }
        "initializer_expression" => initializer(it),
        "interpolation" if it.all().len() == 3 => it.all()[1],
        "is_pattern_expression" => {
            let operator = match it.source_of("pattern") {
                "null" => "==",
                "not null" => "!=",
                _ => return None,
            };
            let operands = vec![it.field("expression"), it.leaf(Kind::Name, "null")];
            it.add(Kind::Operator, operator, operands)
        }
        "declaration_expression" if it.part("name").is_none() => it.last(),
        "declaration_expression"
        | "declaration_pattern"
        | "var_pattern"
        | "recursive_pattern"
        | "catch_declaration"
        | "from_clause"
        | "let_clause" => {
            let target = it.part("name")?.id?;
            let others = it.all().into_iter().filter(|id| *id != target).collect();
            let value = it.group(Kind::Other, others);
            it.declare(Kind::Declare, target, value)
        }
        "variable_declarator" | "enum_member_declaration" => declared(it, Kind::Declare),
        "parameter" => declared(it, Kind::Parameter),
        "parameter_list" => parameters(it),
        "variable_declaration" => {
            let types = it.types(it.each("type"));
            let variables = it.each("variable_declarator");
            for &variable in &variables {
                it.attach(variable, &types);
                let value = it.drafts[variable].children[1];
                name_the_class(it, value);
            }
            it.group(Kind::Other, variables)
        }
        "field_declaration" => {
            let variable = *it.inside("variable_declaration").first()?;
            with_attributes(it, variable);
            *it.each("variable_declaration").first()?
        }
        "accessor_declaration" if it.has("get") => it.field("body"),
        "accessor_declaration" => {
            let body = it.field("body");
            it.function(Kind::Lambda, "", Vec::new(), body)
        }
        "property_declaration" => property(it),
        "method_declaration" | "local_function_statement" | "constructor_declaration" => {
            let function = it.plain_function(Kind::Function);
            let extras = it.each("constructor_initializer");
            it.attach(function, &extras);
            if it.has("type_parameter_list") {
                it.modify(function, "generic");
            }
            with_attributes(it, function)
        }
        "lambda_expression" => it.plain_function(Kind::Lambda),
        "anonymous_method_expression" => {
            let body = it.last();
            it.function(Kind::Lambda, "", it.inside("parameters"), body)
        }
        "class_declaration"
        | "struct_declaration"
        | "record_declaration"
        | "interface_declaration"
        | "enum_declaration" => class(it),
        "primary_constructor_base_type" => it.first(),
        "switch_section" => {
            let colon = it.parts.iter().position(|part| part.kind == ":")?;
            let labels = it.parts[..colon].iter().filter_map(|part| part.id).collect();
            let body = it.parts[colon..].iter().filter_map(|part| part.id).collect();
            it.case("", labels, body)
        }
        "switch_expression_arm" => {
            let mut labels = it.all();
            let value = labels.pop()?;
            it.case("", labels, vec![value])
        }
        "switch_statement" => {
            let subject = it.field("value");
            it.switch(subject, it.inside("body"))
        }
        "switch_expression" => {
            let subject = it.first();
            it.switch(subject, it.each("switch_expression_arm"))
        }
        _ => return None,
    };
    Some(id)
}

fn using(it: &mut Construct) -> Id {
    let target = it.parts.iter().rfind(|part| part.id.is_some()).map_or("", |part| part.text);
    if let Some(alias) = it.part("name") {
        let (module, member) = target.rsplit_once('.').unwrap_or(("", target));
        it.imports.add(alias.text, module, Some(member));
    } else {
        it.imports.opened.push(target.to_owned());
    }
    it.nothing()
}

/// In `a?.b.c()`, the chain after `?` was lowered without its first receiver.
fn conditional_access(it: &mut Construct) -> Id {
    let chain = it.last();
    let mut link = chain;
    while let Some(&receiver) = it.drafts[link].children.first() {
        if it.drafts[receiver].kind == Kind::Nothing {
            it.drafts[link].children[0] = it.field("condition");
            break;
        }
        link = receiver;
    }
    chain
}

fn argument(it: &mut Construct) -> Id {
    let mut value = if it.has("this") { it.leaf(Kind::Name, "this") } else { it.last() };
    if it.has("ref") || it.has("out") {
        value = it.add(Kind::Operator, "++", vec![value]);
    }
    match it.part("name") {
        Some(name) => it.add(Kind::Keyword, name.text, vec![value]),
        None => value,
    }
}

/// `{ a, b }` is a list. `{ [key] = a }` and `{ Key = a }` are tables.
fn initializer(it: &mut Construct) -> Id {
    let mut kind = Kind::List;
    for item in it.each("assignment_expression") {
        kind = Kind::Table;
        it.drafts[item].kind = Kind::Pair;
        let key = it.drafts[item].children[0];
        if it.drafts[key].kind == Kind::Index {
            it.drafts[item].children[0] = it.drafts[key].children[1];
        } else {
            it.drafts[key].kind = Kind::Text;
        }
    }
    it.whole(kind, "")
}

fn declared(it: &mut Construct, kind: Kind) -> Id {
    let [target, value] = [it.field("name"), it.initial_value()];
    let declaration = it.declare(kind, target, value);
    with_attributes(it, declaration)
}

fn with_attributes(it: &mut Construct, id: Id) -> Id {
    let extras = [it.each("modifier"), it.inside("attribute_list")].concat();
    it.attach(id, &extras)
}

/// The grammar gives a `params` array no node of its own.
fn parameters(it: &mut Construct) -> Id {
    let mut parameters = it.each("parameter");
    if it.part("name").is_some() {
        let rest = it.declare_fields(Kind::Parameter, "name", "value");
        parameters.push(it.modify(rest, "*"));
    }
    it.group(Kind::Other, parameters)
}

/// Reads `Page page = new(...)` as `Page page = new Page(...)`.
fn name_the_class(it: &mut Construct, value: Id) {
    if it.drafts[value].kind == Kind::Call && it.drafts[value].text.is_empty() {
        it.drafts[value].text = it.word("type");
    }
}

/// One with a getter's body is a function that is called by naming it. Any other is a field.
fn property(it: &mut Construct) -> Id {
    let accessors = [it.inside("accessors"), it.each("arrow_expression_clause")].concat();
    let has_getter =
        accessors.iter().any(|id| matches!(it.drafts[*id].kind, Kind::Block | Kind::Return));
    for value in [it.each("value"), it.inside("arrow_expression_clause")].concat() {
        name_the_class(it, value);
    }
    if !has_getter {
        return declared(it, Kind::Declare);
    }
    let body = it.group(Kind::Block, accessors);
    let function = it.function(Kind::Function, it.source_of("name"), Vec::new(), body);
    let types = it.types(it.each("type"));
    it.attach(function, &types);
    it.modify(function, "get");
    with_attributes(it, function)
}

/// A primary constructor becomes an ordinary one, which keeps each parameter in a field.
fn class(it: &mut Construct) -> Id {
    let mut members = [it.each("modifier"), it.inside("body")].concat();
    let bases = it.inside("base_list");
    let parameters = it.inside("parameter_list");
    let mut statements = Vec::new();
    for &parameter in &parameters {
        let mut field = it.drafts[parameter].children.clone();
        let name = it.drafts[field[0]].text.clone();
        let this = it.leaf(Kind::Name, "this");
        let target = it.add(Kind::Member, &name, vec![this]);
        statements.push(it.assign("=", target, field[0]));
        field[1] = it.nothing();
        members.push(it.group(Kind::Declare, field));
    }
    if let Some(&arguments) = bases.iter().find(|id| it.drafts[**id].kind == Kind::Arguments) {
        let base = it.leaf(Kind::Name, "base");
        statements.push(it.call_of(base, arguments));
    }
    if !statements.is_empty() {
        let body = it.group(Kind::Block, statements);
        members.push(it.function(Kind::Function, it.source_of("name"), parameters, body));
    }
    it.class(bases, members)
}
