//! PowerShell. Names lose their case, and a variable's starts with `$`.
//!
//! A command is a call whose arguments are its words, since only the function that it names can
//! say whether `-Name` takes the next one. A script block is code that may run where it stands.

mod command;
mod expression;
mod mask;
pub(crate) mod strings;
mod unread_calls;

pub(super) use mask::masked;
pub(super) use unread_calls::unread_calls;

use super::builder::Id;
use super::construct::Construct;
use super::tree::Kind;
use crate::strings::contains_any;

/// The `Modifier` of a word such as `-Name`.
pub(crate) const PARAMETER_NAME: &str = "-";
/// The text of an `Each` that stands for a stage of a pipeline, and gives `$_` its values.
pub(crate) const PIPELINE: &str = "|";
/// The start of the `Modifier` of a parameter that declares its position.
pub(crate) const POSITION: &str = "position=";
/// The start of the `Modifier` for each other name of a parameter.
pub(crate) const ALIAS: &str = "alias=";
/// The `Modifier` of a parameter that takes no value.
pub(crate) const SWITCH: &str = "switch";
/// The names of calls such as `& (Get-Tool)`, whose program is computed: from something that
/// mentions winapp, and from anything else. They start as a variable's does.
const COMPUTED_WINAPP: &str = "$winapp";
const COMPUTED_PROGRAM: &str = "$";

pub(super) fn lower(it: &mut Construct) -> Id {
    let lowered = statement(it).or_else(|| expression::lower(it));
    lowered.unwrap_or_else(|| it.whole(Kind::Other, ""))
}

fn statement(it: &mut Construct) -> Option<Id> {
    Some(match it.kind {
        "ERROR" => it.whole(Kind::Error, ""),
        "program" => program(it),
        "command" => command::call(it),
        "command_elements" => command::arguments(it),
        "pipeline_chain" => command::pipeline(it),
        "statement_list" => {
            let parts =
                it.parts.iter().filter(|it| !matches!(it.kind, "empty_statement" | "ERROR"));
            let statements = parts.filter_map(|part| part.id).collect();
            it.group(Kind::Block, statements)
        }
        "statement_block" => it.group_of(Kind::Block, "statement_list"),
        "script_block_body" | "else_clause" | "while_condition" | "switch_condition" => it.first(),
        "script_block" | "script_block_expression" => script_block(it),
        "function_statement" | "class_method_definition" => function(it),
        "param_block" | "function_parameter_declaration" => {
            it.group_of(Kind::Other, "parameter_list")
        }
        "script_parameter" | "class_method_parameter" => parameter(it)?,
        "assignment_expression" => assignment(it)?,
        "if_statement" | "elseif_clause" => condition(it)?,
        "switch_statement" => switch(it)?,
        "switch_clause" => {
            let [label, body] = it.all().try_into().ok()?;
            let is_default = it.parts.first()?.text.trim().eq_ignore_ascii_case("default");
            let labels = it.group(Kind::List, if is_default { Vec::new() } else { vec![label] });
            it.group(Kind::Case, vec![labels, body])
        }
        "foreach_statement" => {
            let parts = ["variable", "pipeline", "statement_block"].map(|kind| it.each(kind));
            let children: [Id; 3] = parts.concat().try_into().ok()?;
            it.group(Kind::Each, children.into())
        }
        "for_statement" | "while_statement" | "do_statement" => it.whole(Kind::Loop, ""),
        "try_statement" => {
            let mut children = it.all();
            let body = children.first_mut()?;
            *body = it.add(Kind::Maybe, "try", vec![*body]);
            it.group(Kind::Block, children)
        }
        "catch_clause" | "trap_statement" => it.whole(Kind::Maybe, ""),
        "flow_control_statement" => match it.parts.first()?.kind {
            "return" => it.whole(Kind::Return, ""),
            "exit" if matches!(it.text.trim().split_once(' '), None | Some((_, "0"))) => {
                it.whole(Kind::Jump, "exit")
            }
            "exit" => it.whole(Kind::Jump, "throw"),
            word => it.whole(Kind::Jump, word),
        },
        _ => return None,
    })
}

impl Construct<'_> {
    /// A node that has the children of the parts of one kind.
    fn group_of(&mut self, kind: Kind, parts: &str) -> Id {
        let children = self.inside(parts);
        self.group(kind, children)
    }

    fn variable(&mut self, spelling: &str) -> Id {
        let name = format!("${}", spelling.to_lowercase());
        let spelling = self.leaf(Kind::Spelling, spelling);
        self.add(Kind::Name, &name, vec![spelling])
    }
}

/// A script's parameter has its default, or else a value that is only known at run time.
fn program(it: &mut Construct) -> Id {
    let mut statements = it.inside("param_block");
    for &parameter in &statements {
        let &[target, mut value, ..] = it.drafts[parameter].children.as_slice() else { continue };
        if it.drafts[value].kind == Kind::Name {
            value = it.leaf(Kind::Other, "");
        }
        let draft = &mut it.drafts[parameter];
        draft.kind = Kind::Assign;
        draft.text = "=".to_owned();
        draft.children = vec![target, value];
    }
    statements.extend(it.inside("statement_list"));
    it.group(Kind::Block, statements)
}

/// With parameters it is a `Lambda`.
fn script_block(it: &mut Construct) -> Id {
    let mut children = it.inside("param_block");
    children.extend(it.inside("script_block"));
    children.extend(it.each("script_block_body"));
    let has_parameters = children.iter().any(|id| it.drafts[*id].kind == Kind::Parameter);
    it.group(if has_parameters { Kind::Lambda } else { Kind::Maybe }, children)
}

fn function(it: &mut Construct) -> Id {
    let name = it.parts.iter().find(|part| matches!(part.kind, "function_name" | "simple_name"));
    let name = name.map_or("", |part| part.text).trim().to_lowercase();
    let lists = ["function_parameter_declaration", "class_method_parameter_list", "script_block"];
    let inside = lists.map(|kind| it.inside(kind)).concat();
    let (mut children, body): (Vec<Id>, Vec<Id>) =
        inside.into_iter().partition(|id| it.drafts[*id].kind == Kind::Parameter);
    let rest = vec![it.variable("args"), it.group(Kind::List, Vec::new())];
    let rest = it.group(Kind::Parameter, rest);
    children.push(it.modify(rest, "*"));

    let body = body.first().copied().unwrap_or_else(|| it.leaf(Kind::Block, ""));
    // A function gives what all its statements give, with or without `return`. That is followed
    // where it is just the last one's value.
    if let Some(mut last) = it.drafts[body].children.pop() {
        let mut earlier = it.drafts[body].children.iter().map(|id| it.drafts[*id].kind);
        if earlier.any(|kind| matches!(kind, Kind::Text | Kind::Join | Kind::List | Kind::Name)) {
            last = it.group(Kind::Other, vec![last]);
        }
        let leaves = matches!(it.drafts[last].kind, Kind::Return | Kind::Jump);
        let last = if leaves { last } else { it.group(Kind::Return, vec![last]) };
        it.drafts[body].children.push(last);
    }
    children.push(body);
    it.add(Kind::Function, name.rsplit(':').next().unwrap_or_default(), children)
}

fn parameter(it: &mut Construct) -> Option<Id> {
    let name = *it.each("variable").first()?;
    let attributes = it.parts.iter().find(|part| part.kind == "attribute_list");
    let attributes = attributes.map_or("", |part| part.text).to_lowercase().replace(' ', "");
    let is_switch = contains_any(&attributes, &["[switch]", "switchparameter]"]);
    let default = match it.inside("script_parameter_default").first() {
        Some(value) => *value,
        None if attributes.contains("valuefrompipeline") => it.leaf(Kind::Other, ""),
        None => it.leaf(Kind::Name, if is_switch { "false" } else { "null" }),
    };
    let parameter = it.group(Kind::Parameter, vec![name, default]);
    if is_switch {
        it.modify(parameter, SWITCH);
    }
    if attributes.contains("valuefromremainingarguments") {
        it.modify(parameter, "*");
    }
    if let Some((_, after)) = attributes.split_once(POSITION) {
        let digits: String = after.chars().take_while(char::is_ascii_digit).collect();
        it.modify(parameter, &format!("{POSITION}{digits}"));
    }
    if let Some((_, after)) = attributes.split_once("[alias(") {
        for alias in after.split(')').next().unwrap_or_default().split(',') {
            it.modify(parameter, &format!("{ALIAS}{}", alias.trim_matches(['\'', '"'])));
        }
    }
    Some(parameter)
}

fn assignment(it: &mut Construct) -> Option<Id> {
    let [target, operator, ..] = it.parts else { return None };
    let value = it.last();
    let assignment = it.assign(operator.text.trim(), target.id?, value);
    let written = target.text.trim().to_lowercase();
    let Some(name) = written.strip_prefix("$script:").or(written.strip_prefix("$global:")) else {
        return Some(assignment);
    };
    let name = it.variable(name);
    let shared = it.add(Kind::Other, "global", vec![name]);
    Some(it.group(Kind::Block, vec![shared, assignment]))
}

/// Each `elseif` goes into the `else` of the one before.
fn condition(it: &mut Construct) -> Option<Id> {
    let mut otherwise = it.field("else_clause");
    for clause in it.inside("elseif_clauses").into_iter().rev() {
        *it.drafts[clause].children.get_mut(2)? = otherwise;
        otherwise = clause;
    }
    let children = vec![it.field("condition"), *it.each("statement_block").first()?, otherwise];
    Some(it.group(Kind::If, children))
}

/// With `-Regex` or `-Wildcard`, the subject does not show which case is taken.
fn switch(it: &mut Construct) -> Option<Id> {
    let mut subject = *it.each("switch_condition").first()?;
    if it.has("switch_parameters") {
        subject = it.group(Kind::Other, vec![subject]);
    }
    let mut children = vec![subject];
    for clauses in it.inside("switch_body") {
        children.extend(&it.drafts[clauses].children);
    }
    Some(it.group(Kind::Switch, children))
}
