//! Finds the commands that run Microsoft's winapp CLI, and the words that they give it.

mod line;

pub(in crate::source) use line::search_alike;
pub(super) use line::wrapped;

use super::Wrapper;
use super::call::{Call, Reading, Step};
use crate::source::locator::{Library, Reason, Start};
use crate::source::platform::{Sign, names_winapp};
use crate::source::syntax::powershell::PARAMETER_NAME;
use crate::source::syntax::{Kind, Node};
use crate::source::value::{Argument, Trace, Value};

/// Whether these scripts, taken together, may run `winapp ui`. One may name the program, and
/// another pass it `ui invoke`.
pub(in crate::source) fn is_winapp_suite(scripts: &[String], wrappers: &[Wrapper]) -> bool {
    let mut names_program = false;
    let mut names_verb = false;
    for script in scripts {
        let script = script.to_lowercase();
        let words = script.split(|c: char| !c.is_alphanumeric() && c != '-');
        let mut previous = "";
        for word in words.filter(|word| !matches!(*word, "" | "exe")) {
            if wrappers.iter().any(|wrapper| wrapper.is_named(word)) {
                return true;
            }
            names_program |= names_winapp(word);
            names_verb |= (names_winapp(previous) && word == "ui")
                || (previous == "ui" && line::is_verb(word));
            previous = word;
        }
    }
    names_program && names_verb
}

/// A quick test, so that most commands are never resolved.
pub(in crate::source) fn may_run(call: Node) -> bool {
    call.child(0).is(Kind::Nothing) && (is_direct(call) || launched_at(call).is_some())
}

/// As `winapp` and `& $anything` are.
fn is_direct(call: Node) -> bool {
    call.text() == "winapp" || call.text().starts_with('$')
}

/// Where the program's own words start in `npx winapp ui ...`, or in a command such as
/// `Start-Process $winapp -ArgumentList $words`.
fn launched_at(call: Node) -> Option<Launch> {
    let words: Vec<Node> = call.arguments().collect();
    let program = words.iter().position(|word| {
        let is_value = matches!(word.kind(), Kind::Name | Kind::Text | Kind::Join);
        is_value && !word.has_modifier(PARAMETER_NAME) && names_program(*word)
    })?;
    if words.get(program + 1).is_some_and(|next| next.text() == "ui") {
        return Some(Launch::Rest(program + 1));
    }
    let name = words.iter().position(|word| word.text().to_lowercase().starts_with("-arg"));
    Some(Launch::List(*words.get(name.unwrap_or(program) + 1)?))
}

enum Launch<'a> {
    /// The words from this one on.
    Rest(usize),
    /// The items of this word.
    List(Node<'a>),
}

/// What the program is given, if the call may run it.
fn command_line<'a>(call: &Call<'_, 'a>) -> Option<Vec<Argument<'a>>> {
    if is_direct(call.node) {
        let is_script_block =
            call.name != "winapp" && !call.project.functions(call.name).is_empty();
        return if is_script_block { None } else { Some(words_of(call.node, call.arguments)) };
    }
    let given = match launched_at(call.node)? {
        Launch::Rest(first) => call.arguments.get(first..)?,
        Launch::List(list) => {
            let at = call.node.arguments().position(|word| word == list)?;
            call.arguments.get(at..=at)?
        }
    };
    Some(words_of(call.node, given))
}

pub(super) fn read<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    if !may_run(call.node) {
        return None;
    }
    let words = command_line(call)?;
    let first = &words.first()?.value;
    let trace = Trace { constant: None, ..Trace::of(call.arguments) };
    // Any program may be behind `& $tool @words`, so only a script that names winapp is followed.
    let callers_may_tell = matches!(first.reason(), Reason::Parameter(_) | Reason::Fork(_))
        && call.node.file.signs.has(Sign::Winapp);
    if first.is_unknown() && (names_winapp(call.name) || callers_may_tell) {
        return Some(without_query(first.reason(), trace));
    }
    if first.text().is_ok_and(|text| text.starts_with("ui ")) {
        return Some(without_query(Reason::InOneString, trace));
    }
    if let [_, verb, rest @ ..] = words.as_slice()
        && first.text() == Ok("ui")
    {
        return Some(match verb.value.text().and_then(|verb| line::searches(verb, rest)) {
            Ok(steps) => Reading::Searches(steps),
            Err(reason) => without_query(reason, trace),
        });
    }
    if is_direct(call.node) { Some(without_query(Reason::NoSearch, trace)) } else { None }
}

fn names_program(code: Node) -> bool {
    code.subtree().any(|node| names_winapp(&node.text().to_lowercase()))
}

/// `NoSearch` tells the scan that this caller of a wrapper is understood, and needs no entry.
fn without_query<'a>(reason: Reason, trace: Trace<'a>) -> Reading<'a> {
    Step { trace, ..Step::new(Library::Winapp, Err(reason), Start::Root) }.into()
}

/// A program gets the items of a list as words of their own.
fn words_of<'a>(call: Node, arguments: &[Argument<'a>]) -> Vec<Argument<'a>> {
    let has_splat = call.arguments().any(|word| word.is(Kind::Spread));
    let mut words = Vec::new();
    let mut pending: Vec<Argument> = arguments.iter().rev().cloned().collect();
    while let Some(mut word) = pending.pop() {
        // The name of a list does not name one selector.
        if has_splat || matches!(word.value, Value::List(_)) {
            word.trace.constant = None;
        }
        match &word.value {
            Value::List(items) if let [Value::Number(x), Value::Number(y)] = &items[..] => {
                words.push(Argument::new(Value::built(&format!("{x},{y}")), word.trace));
            }
            Value::List(items) => {
                pending.extend(items.iter().rev().map(|it| Argument::new(it.clone(), word.trace)));
            }
            _ => words.push(word),
        }
    }
    words
}
