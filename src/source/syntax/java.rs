//! Java.

use super::builder::Id;
use super::construct::Construct;
use super::tree::Kind;

pub(super) fn lower(it: &mut Construct) -> Option<Id> {
    let id = match it.kind {
        "package_declaration" | "import_declaration" => import(it)?,
        "scoped_identifier" | "scoped_type_identifier" => {
            let [scope, name] = [it.first(), it.last()];
            it.member(scope, name)
        }
        "field_access" => it.member_of_fields("object", "field"),
        "array_access" => it.of_fields(Kind::Index, "", &["array", "index"]),
        "method_invocation" => {
            let callee = it.member_of_fields("object", "name");
            let arguments = it.field("arguments");
            it.call_of(callee, arguments)
        }
        "explicit_constructor_invocation" => it.call_of_fields("constructor", "arguments"),
        "object_creation_expression" => {
            let class = it.word("type");
            let call = it.construction(&class, it.inside("arguments"));
            let body = it.each("class_body");
            it.attach(call, &body)
        }
        "array_creation_expression" => it.part("value")?.id?,
        "element_value_pair" => it.of_fields(Kind::Keyword, it.source_of("key"), &["value"]),
        "annotation" => {
            let call = it.call_of_fields("name", "arguments");
            it.group(Kind::Annotation, vec![call])
        }
        "variable_declarator" | "resource" => it.declare_fields(Kind::Declare, "name", "value"),
        "formal_parameter" => it.declare_fields(Kind::Parameter, "name", "value"),
        "catch_formal_parameter" => it.declare_fields(Kind::Declare, "name", "catch_type"),
        "spread_parameter" => {
            let parameter = it.last();
            it.drafts[parameter].kind = Kind::Parameter;
            it.modify(parameter, "*")
        }
        "field_declaration" | "constant_declaration" | "local_variable_declaration" => {
            let mut extras = [it.types(it.each("type")), it.inside("modifiers")].concat();
            let variables = it.each("declarator");
            for &variable in &variables {
                it.attach(variable, &extras);
                extras.retain(|extra| it.drafts[*extra].kind == Kind::Type);
            }
            it.group(Kind::Other, variables)
        }
        "enhanced_for_statement" => it.of_fields(Kind::Each, "", &["name", "value", "body"]),
        "method_declaration" | "constructor_declaration" => {
            let function = it.plain_function(Kind::Function);
            let annotations = it.inside("modifiers");
            it.attach(function, &annotations)
        }
        "lambda_expression" => it.plain_function(Kind::Lambda),
        // An anonymous class stays as it is, and a named one takes its members.
        "class_body" => it.whole(Kind::Class, ""),
        "super_interfaces" | "extends_interfaces" => it.first(),
        "enum_constant" => {
            let name = it.field("name");
            let value = it.construction("this", it.inside("arguments"));
            let body = it.each("body");
            it.attach(value, &body);
            it.declare(Kind::Declare, name, value)
        }
        "class_declaration"
        | "interface_declaration"
        | "enum_declaration"
        | "record_declaration" => {
            let bases =
                ["superclass", "interfaces", "extends_interfaces"].map(|name| it.inside(name));
            it.class(bases.concat(), it.inside("body"))
        }
        "switch_rule" | "switch_block_statement_group" => {
            let statements = it.parts.iter().filter(|part| part.kind != "switch_label");
            let body = statements.filter_map(|part| part.id).collect();
            let is_default = it.parts.iter().any(|part| part.text == "default");
            let labels = if is_default { Vec::new() } else { it.inside("switch_label") };
            it.case(if it.has(":") { ":" } else { "" }, labels, body)
        }
        "switch_expression" => {
            let subject = it.field("condition");
            it.switch(subject, it.inside("body"))
        }
        // It gives a `switch` its value, and not the method.
        "yield_statement" => it.first(),
        _ => return None,
    };
    Some(id)
}

fn import(it: &mut Construct) -> Option<Id> {
    let name = it.parts.iter().find(|part| part.kind.ends_with("identifier"))?.text;
    if it.has("package") {
        it.imports.namespace = name.to_owned();
    } else if it.has("asterisk") {
        it.imports.opened.push(name.to_owned());
    } else if let Some((module, member)) = name.rsplit_once('.') {
        it.imports.add(member, module, Some(member));
    }
    Some(it.nothing())
}
