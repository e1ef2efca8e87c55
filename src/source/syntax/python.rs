//! Python.

use super::builder::Id;
use super::construct::Construct;
use super::tree::Kind;

pub(super) fn lower(it: &mut Construct) -> Option<Id> {
    let id = match it.kind {
        "import_statement" | "import_from_statement" => import(it),
        "attribute" => it.member_of_fields("object", "attribute"),
        "subscript" => it.of_fields(Kind::Index, "", &["value", "subscript"]),
        "call" => call(it),
        "keyword_argument" => it.of_fields(Kind::Keyword, it.source_of("name"), &["value"]),
        "pair" => it.of_fields(Kind::Pair, "", &["key", "value"]),
        "concatenated_string" => it.whole(Kind::Join, ""),
        "interpolation" if !it.has("format_specifier") && !it.has("=") => {
            let value = it.field("expression");
            match it.source_of("type_conversion") {
                "" | "!s" => value,
                "!r" => it.call("repr", vec![value]),
                _ => return None,
            }
        }
        "assignment" => {
            let [target, value] = [it.field("left"), it.field("right")];
            let types = it.types(it.each("type"));
            let assignment = it.assign("=", target, value);
            it.attach(assignment, &types)
        }
        "named_expression" => it.of_fields(Kind::Assign, "=", &["name", "value"]),
        "as_pattern" => {
            let target = *it.inside("alias").first()?;
            let source = it.first();
            let value = it.group(Kind::Other, vec![source]);
            it.assign("=", target, value)
        }
        "global_statement" | "nonlocal_statement" => it.whole(Kind::Other, "global"),
        "conditional_expression" => {
            let [first, condition, second] = it.all().try_into().ok()?;
            it.group(Kind::If, vec![condition, first, second])
        }
        "if_statement" | "elif_clause" => condition(it),
        "for_statement" => {
            let each = it.of_fields(Kind::Each, "", &["left", "right", "body"]);
            let otherwise = it.of_fields(Kind::Maybe, "", &["alternative"]);
            it.group(Kind::Other, vec![each, otherwise])
        }
        "for_in_clause" => it.of_fields(Kind::Each, "comprehension", &["left", "right", "body"]),
        "if_clause" => {
            let children = vec![it.first(), it.nothing(), it.nothing()];
            it.group(Kind::If, children)
        }
        "list_comprehension"
        | "set_comprehension"
        | "dictionary_comprehension"
        | "generator_expression" => {
            let mut inner = it.field("body");
            for clause in it.all().into_iter().skip(1).rev() {
                let slot = if it.drafts[clause].kind == Kind::If { 1 } else { 2 };
                *it.drafts[clause].children.get_mut(slot)? = inner;
                inner = clause;
            }
            inner
        }
        // In a pattern, a bare name is assigned to.
        "dotted_name" if it.parts.len() == 1 => {
            let [target, value] = [it.first(), it.leaf(Kind::Other, "")];
            it.assign("=", target, value)
        }
        "case_clause" => {
            let labels =
                if it.text.starts_with("case _:") { Vec::new() } else { it.each("case_pattern") };
            it.case("", labels, it.each("consequence"))
        }
        "match_statement" => {
            let subject = it.field("subject");
            it.switch(subject, it.inside("body"))
        }
        "default_parameter" | "typed_default_parameter" => {
            it.declare_fields(Kind::Parameter, "name", "value")
        }
        "typed_parameter" if !it.has("identifier") => it.first(),
        "typed_parameter" | "list_splat_pattern" | "dictionary_splat_pattern" => {
            let [name, default] = [it.first(), it.nothing()];
            let parameter = it.declare(Kind::Parameter, name, default);
            match it.parts.first()?.kind {
                stars @ ("*" | "**") => it.modify(parameter, stars),
                _ => parameter,
            }
        }
        // The receiver is not among a call's arguments.
        "parameters" if matches!(it.parts.get(1)?.text, "self" | "cls") => {
            let others = it.all().split_off(1);
            it.group(Kind::Other, others)
        }
        "function_definition" => it.plain_function(Kind::Function),
        "lambda" => it.plain_function(Kind::Lambda),
        "decorator" if it.text.trim_end().ends_with("property") => it.leaf(Kind::Modifier, "get"),
        "decorator" => it.whole(Kind::Annotation, ""),
        "decorated_definition" => {
            let definition = it.field("definition");
            let decorators = it.each("decorator");
            it.attach(definition, &decorators)
        }
        "class_definition" => it.class(it.inside("superclasses"), it.inside("body")),
        _ => return None,
    };
    Some(id)
}

fn import(it: &mut Construct) -> Id {
    let from = it.part("module_name").map(|module| module.text.trim_start_matches('.'));
    if it.has("wildcard_import") {
        it.imports.opened.extend(from.map(str::to_owned));
    }
    for part in it.parts.iter().filter(|part| part.field == "name") {
        let mut words = part.text.split_whitespace();
        let name = words.next().unwrap_or_default();
        let alias = words.last().unwrap_or(name);
        match from {
            Some(module) => it.imports.add(alias, module, Some(name)),
            None => it.imports.add(alias, name, None),
        }
    }
    it.nothing()
}

/// `Base.__init__(self, a)` passes what `super().__init__(a)` does.
fn call(it: &mut Construct) -> Id {
    let call = it.call_of_fields("function", "arguments");
    let arguments = it.drafts[call].children[1];
    let first = it.drafts[arguments].children.first();
    if it.drafts[call].text == "__init__" && first.is_some_and(|id| it.drafts[*id].text == "self") {
        it.drafts[arguments].children.remove(0);
    }
    call
}

/// Each `elif` goes into the `else` of the one before.
fn condition(it: &mut Construct) -> Id {
    let mut otherwise = it.nothing();
    for clause in it.parts.iter().rev().filter(|part| part.field == "alternative") {
        let Some(id) = clause.id else { continue };
        if clause.kind == "elif_clause" {
            it.drafts[id].children[2] = otherwise;
        }
        otherwise = id;
    }
    let children = vec![it.field("condition"), it.field("consequence"), otherwise];
    it.group(Kind::If, children)
}
