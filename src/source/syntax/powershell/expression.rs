//! PowerShell's expressions.

use super::strings;
use crate::source::syntax::builder::Id;
use crate::source::syntax::construct::Construct;
use crate::source::syntax::tree::Kind;

/// A longer range, such as `1..1000`, is not spelled out.
const LONGEST_RANGE: u32 = 200;
const SCOPES: [&str; 5] = ["script", "global", "local", "private", "using"];
/// A cast to one of these changes no string, list or table.
const PLAIN_TYPES: [&str; 7] =
    ["string", "string[]", "object[]", "array", "ordered", "hashtable", "pscustomobject"];

pub(super) fn lower(it: &mut Construct) -> Option<Id> {
    let text = it.text.trim();
    let all = it.all();
    Some(match it.kind {
        "variable" => variable(it, text),
        "simple_name" => it.leaf(Kind::Text, text),
        "decimal_integer_literal" => it.leaf(Kind::Number, &text.parse::<u32>().ok()?.to_string()),
        "verbatim_string_characters" | "expandable_string_literal" => strings::quoted(it)?,
        "switch_clause_condition" if all.is_empty() => it.leaf(Kind::Text, text),
        "type_literal" => it.leaf(Kind::Name, &text.trim_matches(['[', ']']).to_lowercase()),
        "parenthesized_expression" => it.first(),
        "sub_expression" => *only(&it.inside("statement_list"))?,
        "array_expression" => array(it),
        "hash_literal_expression" => it.group_of(Kind::Table, "hash_literal_body"),
        "hash_entry" => it.group(Kind::Pair, all.get(..2)?.to_vec()),
        "argument_list" => it.group_of(Kind::Arguments, "argument_expression_list"),
        "element_access" => it.whole(Kind::Index, ""),
        "member_access" | "invokation_expression" => member(it)?,
        "cast_expression" => {
            let name = it.parts.first()?.text.trim().to_lowercase();
            let name = name.strip_prefix('[')?.strip_suffix(']')?;
            if PLAIN_TYPES.contains(&name) { it.last() } else { return None }
        }
        "pre_increment_expression"
        | "pre_decrement_expression"
        | "post_increment_expression"
        | "post_decrement_expression" => it.whole(Kind::Operator, "++"),
        "argument_expression_list" => return None,
        // The grammar wraps each operand in a node for every level of precedence.
        kind if it.parts.len() == 1 && is_wrapper(kind) => *only(&all)?,
        "array_literal_expression" => it.whole(Kind::List, ""),
        "expression_with_unary_operator" => match it.parts.first()?.kind {
            "," => it.whole(Kind::List, ""),
            "!" | "-not" => it.whole(Kind::Operator, "!"),
            "-" => it.whole(Kind::Operator, "-"),
            _ => return None,
        },
        kind if kind.ends_with("_expression") => binary(it)?,
        _ => return None,
    })
}

fn is_wrapper(kind: &str) -> bool {
    kind.ends_with("_expression")
        || matches!(
            kind,
            "pipeline"
                | "string_literal"
                | "integer_literal"
                | "member_name"
                | "expression_with_unary_operator"
                | "switch_clause_condition"
                | "command_name_expr"
                | "path_command_name"
        )
}

fn only(ids: &[Id]) -> Option<&Id> {
    if let [only] = ids { Some(only) } else { None }
}

/// `written` is `$name`, `${name}`, `$script:name` or `@name`.
pub(super) fn variable(it: &mut Construct, written: &str) -> Id {
    let mut name = written.trim_start_matches(['$', '@']).trim_matches(['{', '}']);
    if let Some((scope, rest)) = name.split_once(':') {
        if !SCOPES.contains(&scope.to_lowercase().as_str()) {
            return it.leaf(Kind::Other, "");
        }
        name = rest;
    }
    let id = match name.to_lowercase().as_str() {
        constant @ ("true" | "false" | "null") => it.leaf(Kind::Name, constant),
        "psitem" => it.variable("_"),
        _ => it.variable(name),
    };
    if written.starts_with('@') { it.add(Kind::Spread, "*", vec![id]) } else { id }
}

/// `@(...)` holds what each of its statements gives, and the items of one that gives a list.
fn array(it: &mut Construct) -> Id {
    let mut items = Vec::new();
    for statement in it.inside("statement_list") {
        match it.drafts[statement].kind {
            Kind::List => items.extend(&it.drafts[statement].children),
            Kind::Text | Kind::Join | Kind::Number | Kind::Table => items.push(statement),
            _ => items.push(it.add(Kind::Spread, "*", vec![statement])),
        }
    }
    it.group(Kind::List, items)
}

fn member(it: &mut Construct) -> Option<Id> {
    let all = it.all();
    let &[object, name, ..] = all.as_slice() else { return None };
    let is_named = it.drafts[name].kind == Kind::Text;
    let word = it.drafts[name].text.to_lowercase();
    match all.get(2) {
        None if is_named => Some(it.add(Kind::Member, &word, vec![object])),
        None => Some(it.group(Kind::Index, vec![object, name])),
        Some(&arguments) if is_named => Some(it.add(Kind::Call, &word, vec![object, arguments])),
        Some(_) => None,
    }
}

fn binary(it: &mut Construct) -> Option<Id> {
    let [left, operator, right] = it.parts else { return None };
    if operator.kind == ".." {
        return range(it, left.text, right.text);
    }
    let left = left.id?;
    let right = right.id?;
    let written = operator.text.trim().to_lowercase();
    let operator = match written.as_str() {
        "-eq" | "-ieq" | "-ceq" => "==",
        "-ne" | "-ine" | "-cne" => "!=",
        "-gt" => ">",
        "-ge" => ">=",
        "-lt" => "<",
        "-le" => "<=",
        "-and" => "&&",
        "-or" => "||",
        "+" => "+",
        "-f" => {
            let values = match it.drafts[right].kind {
                Kind::List => it.drafts[right].children.clone(),
                _ => vec![right],
            };
            let arguments = it.group(Kind::Arguments, values);
            return Some(it.add(Kind::Call, "format", vec![left, arguments]));
        }
        _ => "other",
    };
    Some(it.add(Kind::Operator, operator, vec![left, right]))
}

pub(super) fn range(it: &mut Construct, first: &str, last: &str) -> Option<Id> {
    let first: u32 = first.trim().parse().ok()?;
    let last: u32 = last.trim().parse().ok()?;
    if last.checked_sub(first)? > LONGEST_RANGE {
        return None;
    }
    let numbers = (first..=last).map(|number| it.leaf(Kind::Number, &number.to_string())).collect();
    Some(it.group(Kind::List, numbers))
}
