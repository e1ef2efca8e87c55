//! PowerShell's commands, their words, and pipelines.

use super::{COMPUTED_PROGRAM, COMPUTED_WINAPP, PARAMETER_NAME, PIPELINE, expression, strings};
use crate::source::syntax::builder::Id;
use crate::source::syntax::construct::{Construct, Part};
use crate::source::syntax::tree::Kind;

/// The call has the name of the program without its folder, or of the variable that holds it.
pub(super) fn call(it: &mut Construct) -> Id {
    let written = it.source_of("command_name").trim();
    // The grammar takes `1..3` for the name of a command.
    if let Some((first, last)) = written.split_once("..")
        && let Some(numbers) = expression::range(it, first, last)
    {
        return numbers;
    }
    let callee = it.field("command_name");
    let file = written.rsplit(['/', '\\']).next().unwrap_or(written);
    let file = file.trim_matches(['"', '\'', '(', ')', ' ']).to_lowercase();
    let name = match it.drafts[callee].kind {
        Kind::Name => it.drafts[callee].text.clone(),
        _ if written.starts_with(['(', '{']) || file.contains('$') => {
            let mentions_winapp = written.to_lowercase().contains("winapp");
            String::from(if mentions_winapp { COMPUTED_WINAPP } else { COMPUTED_PROGRAM })
        }
        _ => file.trim_end_matches(".exe").trim_end_matches(".cmd").to_owned(),
    };
    let is_dot_sourced = it.parts.first().is_some_and(|part| part.text.trim() == ".");
    if is_dot_sourced || name == "import-module" {
        let script = script_named_in(it.text);
        it.imports.opened.extend(script);
    }
    let words = it.inside("command_elements");
    let call = it.call(&name, words);
    if written.starts_with(['(', '{']) { it.attach(call, &[callee]) } else { call }
}

/// `Helpers` in `. "$PSScriptRoot\Helpers.ps1"`.
fn script_named_in(command: &str) -> Option<String> {
    let path = command.get(..command.to_ascii_lowercase().rfind(".ps")?)?;
    path.rsplit(['/', '\\', '"', '\'', ' ']).next().map(str::to_owned)
}

pub(super) fn arguments(it: &mut Construct) -> Id {
    let mut words = Vec::new();
    let mut keyword: Option<Id> = None;
    for run in it.parts.chunk_by(is_one_word) {
        let [first, ..] = run else { continue };
        if is_separator(first) {
            // `-Name:value`
            if first.text == ":" {
                keyword = words.pop();
            }
            continue;
        }
        let is_redirection = first
            .text
            .trim_start()
            .trim_start_matches(['*', '1', '2', '3', '4', '5', '6'])
            .starts_with('>');
        if is_redirection || first.kind == "comment" {
            continue;
        }
        for value in word(it, run) {
            words.push(match keyword.take() {
                Some(name) => {
                    let name = it.drafts[name].text.clone();
                    it.add(Kind::Keyword, &name, vec![value])
                }
                None => value,
            });
        }
    }
    it.group(Kind::Arguments, words)
}

fn is_separator(part: &Part) -> bool {
    part.kind == "command_argument_sep"
}

fn is_one_word(left: &Part, right: &Part) -> bool {
    left.span.end == right.span.start && !is_separator(left) && !is_separator(right)
}

/// `--root=Row` gives two.
fn word(it: &mut Construct, run: &[Part]) -> Vec<Id> {
    match run {
        [part] if part.kind == "command_parameter" => option(it, part),
        [part] if is_bare(part) => vec![strings::bare(it, part.text, part.span.start)],
        [part] => part.id.into_iter().collect(),
        _ if run.iter().any(|part| part.kind == ",") => {
            let items = run.split(|part| part.kind == ",").flat_map(|item| word(it, item));
            let items = items.collect();
            vec![it.group(Kind::List, items)]
        }
        // As in `$row-label`.
        [first, rest @ ..] if first.text.starts_with('$') && rest.iter().all(is_bare) => {
            let text: String = run.iter().map(|part| part.text).collect();
            vec![strings::bare(it, &text, first.span.start)]
        }
        _ => {
            let parts = run.iter().filter_map(|part| part.id).collect();
            vec![it.group(Kind::Other, parts)]
        }
    }
}

fn is_bare(part: &Part) -> bool {
    matches!(part.kind, "generic_token" | "command_parameter")
        || part.text.chars().all(|c| c.is_ascii_alphanumeric())
}

fn option(it: &mut Construct, part: &Part) -> Vec<Id> {
    if let Some((name, value)) = part.text.split_once('=') {
        let start = part.span.start + name.len() + 1;
        return vec![it.leaf(Kind::Text, name), strings::bare(it, value, start)];
    }
    let name = it.leaf(Kind::Text, part.text);
    vec![if part.text.starts_with("--") { name } else { it.modify(name, PARAMETER_NAME) }]
}

/// Each stage is a loop in which `$_` takes the values of what comes before, if it is
/// `ForEach-Object`, and else unknown ones.
pub(super) fn pipeline(it: &mut Construct) -> Id {
    let mut stages = it.each("command");
    let mut whole = match it.parts.first() {
        Some(Part { kind: "command", .. }) => stages.remove(0),
        _ => it.first(),
    };
    for stage in stages {
        if !matches!(it.drafts[stage].text.as_str(), "foreach-object" | "foreach" | "%") {
            whole = it.group(Kind::Other, vec![whole]);
        }
        let children = vec![it.variable("_"), whole, stage];
        whole = it.add(Kind::Each, PIPELINE, children);
    }
    whole
}
