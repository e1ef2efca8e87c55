//! JavaScript and TypeScript. What a module exports as a whole is its variable `default`.

use super::builder::Id;
use super::construct::Construct;
use super::tree::Kind;

pub(super) fn lower(it: &mut Construct) -> Option<Id> {
    let text = it.text;
    let id = match it.kind {
        "import_statement" | "export_statement" if it.part("source").is_some() => import(it),
        "import_specifier" | "export_specifier" => {
            let alias = if it.part("alias").is_some() { "alias" } else { "name" };
            it.of_fields(Kind::Pair, "", &["name", alias])
        }
        "export_statement" if it.has("default") => {
            let value = it.last();
            export(it, "default", value)
        }
        "assignment_expression" => {
            let target = it.source_of("left");
            let exported =
                target.strip_prefix("module.").unwrap_or(target).strip_prefix("exports")?;
            let name = if exported.is_empty() { "default" } else { exported.strip_prefix('.')? };
            let value = it.field("right");
            export(it, name, value)
        }
        "member_expression" => it.member_of_fields("object", "property"),
        "subscript_expression" => it.of_fields(Kind::Index, "", &["object", "index"]),
        "call_expression" => it.call_of_fields("function", "arguments"),
        "new_expression" => {
            let class = it.word("constructor");
            it.construction(&class, it.inside("arguments"))
        }
        "template_substitution" => it.first(),
        "pair" | "pair_pattern" => {
            let [key, value] = [it.field("key"), it.field("value")];
            if it.part("key")?.kind == "property_identifier" {
                it.drafts[key].kind = Kind::Text;
            }
            it.name_lambda(key, value);
            it.group(Kind::Pair, vec![key, value])
        }
        "shorthand_property_identifier" | "shorthand_property_identifier_pattern" => {
            let children = vec![it.leaf(Kind::Text, text), it.leaf(Kind::Name, text)];
            it.group(Kind::Pair, children)
        }
        "object_assignment_pattern" | "assignment_pattern" => it.field("left"),
        // The holes in `[, b]` have no nodes, so positions are unknown.
        "array_pattern" if text.matches(',').count() >= it.all().len() => {
            it.whole(Kind::Spread, "*")
        }
        "variable_declarator" => match require(it) {
            Some(()) => it.nothing(),
            None => it.declare_fields(Kind::Declare, "name", "value"),
        },
        "public_field_definition" | "enum_assignment" => {
            it.declare_fields(Kind::Declare, "name", "value")
        }
        "variable_declaration" => {
            for variable in it.all() {
                it.modify(variable, "var");
            }
            return None;
        }
        "required_parameter" | "optional_parameter" if it.has("rest_pattern") => {
            let [name, default] = [*it.inside("pattern").first()?, it.nothing()];
            let parameter = it.declare(Kind::Parameter, name, default);
            it.modify(parameter, "*")
        }
        "required_parameter" | "optional_parameter" => {
            it.declare_fields(Kind::Parameter, "pattern", "value")
        }
        "function_declaration" | "generator_function_declaration" | "method_definition" => {
            let function = it.plain_function(Kind::Function);
            if it.has("get") { it.modify(function, "get") } else { function }
        }
        "arrow_function" | "function_expression" | "generator_function" => {
            it.plain_function(Kind::Lambda)
        }
        "catch_clause" => {
            let [error, thrown] = [it.field("parameter"), it.leaf(Kind::Other, "")];
            let statements = vec![it.group(Kind::Declare, vec![error, thrown]), it.field("body")];
            let block = it.group(Kind::Block, statements);
            it.group(Kind::Maybe, vec![block])
        }
        "extends_clause" => it.first(),
        "class" | "class_declaration" | "abstract_class_declaration" | "enum_declaration" => {
            it.class(it.inside("class_heritage"), it.inside("body"))
        }
        "switch_case" | "switch_default" => it.case(":", it.each("value"), it.each("body")),
        "switch_statement" => {
            let subject = it.field("value");
            it.switch(subject, it.inside("body"))
        }
        _ => return None,
    };
    Some(id)
}

fn export(it: &mut Construct, name: &str, value: Id) -> Id {
    let target = it.leaf(Kind::Name, name);
    let declaration = it.group(Kind::Declare, vec![target, value]);
    if it.drafts[value].text.is_empty() {
        it.name_lambda(target, value);
    }
    it.modify(declaration, "var")
}

/// `../pages/ids.js` is `pages.ids`.
fn dotted(path: &str) -> String {
    let parts = path.split(['/', '.']).filter(|part| {
        !matches!(*part, "" | "index" | "js" | "mjs" | "cjs" | "jsx" | "ts" | "tsx")
    });
    parts.collect::<Vec<_>>().join(".")
}

fn import(it: &mut Construct) -> Id {
    let module = dotted(&it.word("source"));
    if it.has("*") {
        it.imports.opened.push(module.clone());
    }
    for id in [it.inside("import_clause"), it.each("export_clause")].concat() {
        if it.drafts[id].kind == Kind::Name {
            let name = it.drafts[id].text.clone();
            it.imports.add(&name, &module, Some("default"));
        }
        import_members(it, id, &module);
    }
    it.nothing()
}

/// The names in `{ a, b as c }`, `{ a, b: c }` or `* as all`.
fn import_members(it: &mut Construct, group: Id, module: &str) {
    let builder = &mut *it.builder;
    for &item in &builder.drafts[group].children {
        if let [member, name] = builder.drafts[item].children[..] {
            builder.imports.add(
                &builder.drafts[name].text,
                module,
                Some(&builder.drafts[member].text),
            );
        } else {
            builder.imports.add(&builder.drafts[item].text, module, None);
        }
    }
}

/// Notes `const ids = require("./ids")` as an import. `None` for any other variable.
fn require(it: &mut Construct) -> Option<()> {
    let mut call = it.part("value")?.id?;
    let mut member = None;
    if it.drafts[call].kind == Kind::Member {
        member = Some(it.drafts[call].text.clone());
        call = it.drafts[call].children[0];
    }
    if it.drafts[call].kind != Kind::Call || it.drafts[call].text != "require" {
        return None;
    }
    let path = *it.drafts[it.drafts[call].children[1]].children.first()?;
    let module = dotted(&it.drafts[path].text);
    let target = it.part("name")?;
    match (target.kind, member) {
        ("identifier", member) => it.imports.add(target.text, &module, member.as_deref()),
        (_, None) => import_members(it, target.id?, &module),
        (_, Some(_)) => return None,
    }
    Some(())
}
