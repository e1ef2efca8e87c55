//! Finds the commands that run Microsoft's winapp CLI, and the words that they give it.

mod line;

pub(in crate::source) use line::search_alike;
pub(super) use line::wrapped;

use super::call::{Call, Reading, Step};
use crate::source::locator::{Library, Reason, Start};
use crate::source::syntax::powershell::PARAMETER_NAME;
use crate::source::syntax::{Kind, Node};
use crate::source::value::{Argument, Trace, Value};

/// Whether these scripts, taken together, may run `winapp ui`. One may name the program, and
/// another pass it `ui invoke`.
pub(in crate::source) fn is_used_in(scripts: &[String]) -> bool {
    let mut names_program = false;
    let mut names_verb = false;
    for script in scripts {
        let script = script.to_lowercase();
        let words = script.split(|c: char| !c.is_alphanumeric() && c != '-');
        let words: Vec<&str> = words.filter(|word| !matches!(*word, "" | "exe")).collect();
        for &[word, next] in words.array_windows() {
            let is_program = is_program(word);
            names_program |= is_program;
            names_verb |= (is_program && next == "ui") || (word == "ui" && line::is_verb(next));
        }
    }
    names_program && names_verb
}

/// Also a variable such as `$WinAppPath`.
fn is_program(word: &str) -> bool {
    word.contains("winapp") && !word.contains("winappdriver") && !word.contains("winappsdk")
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
    let is_sure = is_program(call.name);
    let trace = Trace { constant: None, ..Trace::of(call.arguments) };
    // Any program may be behind `& $tool @words`, so only a script that names winapp is followed.
    let is_open = matches!(first.reason(), Reason::Parameter(_) | Reason::Fork(_))
        && names_program(call.node.file.root());
    let (verb, rest) = match words.as_slice() {
        _ if first.is_unknown() && (is_sure || is_open) => {
            return Some(unread(first.reason(), trace));
        }
        _ if first.text().is_ok_and(|text| text.starts_with("ui ")) => {
            return Some(unread(Reason::InOneString, trace));
        }
        [_, verb, rest @ ..] if first.text() == Ok("ui") => (verb, rest),
        _ if is_direct(call.node) => return Some(unread(Reason::NoSearch, trace)),
        _ => return None,
    };
    Some(match verb.value.text().and_then(|verb| line::searches(verb, rest)) {
        Ok(steps) => Reading::Searches(steps),
        Err(reason) => unread(reason, trace),
    })
}

fn names_program(code: Node) -> bool {
    code.subtree().any(|node| is_program(&node.text().to_lowercase()))
}

fn unread<'a>(reason: Reason, trace: Trace<'a>) -> Reading<'a> {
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
