//! Tells a search that only asks whether its element is there from one that needs it.
//!
//! `if dialog.exists():` is a probe, so its selector is optional. `assert dialog.exists()` is not.

use super::locator::fold;
use super::project::File;
use super::syntax::chain::{Link, links};
use super::syntax::outline::ScopeKind;
use super::syntax::tokens::Tokens;
use crate::strings::contains_any;

/// How far to look, in tokens, for the call around a search and for the uses of a variable.
const STATEMENT_REACH: usize = 40;
const VARIABLE_REACH: usize = 2000;
/// How many of the calls around a search are looked at.
const ENCLOSING_CALLS: usize = 4;
/// How far after a condition its first statement is looked for, in tokens.
const BODY_REACH: usize = 4;

/// These and the names below are spelled as `fold` gives them.
const PROBING_METHODS: [&str; 5] = ["exists", "isexisting", "waitnot", "disappears", "benull"];
const NULL_ASSERTIONS: [&str; 4] = ["isnull", "null", "assertnull", "assertisnone"];
const TRUTH_ASSERTIONS: [&str; 3] = ["istrue", "true", "asserttrue"];
/// Parts of the name of a call that expects a search inside it to fail.
const EXPECTING_FAILURE: [&str; 4] = ["invisibilityof", "untilnot", "throws", "raises"];

/// `head` starts a chain, and `last` is the link that finds the element.
pub(crate) fn only_probes(file: &File, head: usize, last: Link) -> bool {
    let end = last.end(&file.tokens);
    is_probe(&file.tokens, head, end)
        || variable(file, head, end).is_some_and(|name| is_only_probed(file, name, end))
}

fn is_probe(tokens: &Tokens, head: usize, end: usize) -> bool {
    is_tested_for_absence(tokens, head, end) || is_expected_to_fail(tokens, head)
}

fn is_tested_for_absence(tokens: &Tokens, head: usize, end: usize) -> bool {
    let open = opener(tokens, head);
    let caller = open.map(|open| callee(tokens, open)).unwrap_or_default();
    let start = head - usize::from(tokens.follows(head, "await"));
    let is_negated = tokens.follows(start, "!") || tokens.follows(start, "not");
    // Jest's `expect(...).toBe(true)`.
    let expects_true = open.map(|open| tokens.partner(open)).is_some_and(|close| {
        tokens.is(close + 2, "toBeTruthy") || (tokens.is(close + 4, "true") && caller == "expect")
    });
    let is_asserted = expects_true
        || tokens.follows(start, "assert")
        || (TRUTH_ASSERTIONS.contains(&&*caller) && !is_negated);
    match tokens.word(end).unwrap_or(tokens.mark(end)) {
        "==" | "is" if is_null(tokens, end + 1) => !fails_if_true(tokens, &caller, end + 2),
        "!=" | "is" => !is_asserted && (is_null(tokens, end + 1) || is_null(tokens, end + 2)),
        "." => {
            let after =
                links(tokens, end + 1, tokens.len()).next().map_or(end, |link| link.end(tokens));
            let is_required = is_asserted || (is_negated && fails_if_true(tokens, &caller, after));
            !is_required && calls_probe(tokens, end + 1)
        }
        "," if caller == "that" => tokens.is(end + 1, "Is") && is_null(tokens, end + 3),
        ")" if caller == "expect" => tokens.is(end + 2, "not") && is_presence(tokens, end + 4),
        "," | ")" => NULL_ASSERTIONS.contains(&&*caller),
        _ => false,
    }
}

/// Whether the condition that ends at `end` is inside `IsFalse(...)`, or guards a `throw`.
fn fails_if_true(tokens: &Tokens, caller: &str, end: usize) -> bool {
    let body =
        (end..end + BODY_REACH).find(|at| !matches!(tokens.mark(*at), ")" | ":" | "{" | ";"));
    let throws = matches!(body.and_then(|at| tokens.word(at)), Some("throw" | "raise"));
    caller.ends_with("false") || (throws && (caller == "if" || tokens.is(end, ":")))
}

/// Inside `assertThrows(...)`, or on the line after `with pytest.raises(...):`.
fn is_expected_to_fail(tokens: &Tokens, head: usize) -> bool {
    let around = std::iter::successors(opener(tokens, head), |open| opener(tokens, *open));
    let mut brackets: Vec<usize> = around.take(ENCLOSING_CALLS).collect();
    if let Some(close) = head.checked_sub(3)
        && tokens.is(close + 1, ":")
    {
        brackets.push(tokens.partner(close));
    }
    brackets.iter().any(|open| contains_any(&callee(tokens, *open), &EXPECTING_FAILURE))
}

/// The folded name before an opening bracket.
fn callee(tokens: &Tokens, open: usize) -> String {
    fold(tokens.word(open.wrapping_sub(1)).unwrap_or_default())
}

fn is_null(tokens: &Tokens, at: usize) -> bool {
    matches!(tokens.word(at), Some("null" | "None" | "Null"))
}

fn is_presence(tokens: &Tokens, at: usize) -> bool {
    matches!(tokens.word(at), Some("toExist" | "toBeExisting" | "toBePresent" | "toBeDisplayed"))
}

fn calls_probe(tokens: &Tokens, method: usize) -> bool {
    let mut chain = links(tokens, method, tokens.len());
    let Some(link) = chain.find(|link| !tokens.is(link.start(), "Should")) else { return false };
    let name = fold(tokens.word(link.start()).unwrap_or_default());
    // WebdriverIO's `waitForExist({ reverse: true })`.
    let mut inside = (link.start()..link.end(tokens)).take(STATEMENT_REACH);
    PROBING_METHODS.contains(&name.as_str())
        || inside.any(|at| tokens.is(at, "reverse") && tokens.is(at + 2, "true"))
}

/// The bracket that a token stands in, if it opens in the same statement.
fn opener(tokens: &Tokens, at: usize) -> Option<usize> {
    // Steps backwards, and over each pair of brackets at once.
    std::iter::successors(at.checked_sub(1), |at| tokens.partner(*at).min(*at).checked_sub(1))
        .take(STATEMENT_REACH)
        .take_while(|at| !tokens.is(*at, ";"))
        .find(|at| tokens.partner(*at) > *at)
}

/// The variable whose whole value is the chain.
fn variable(file: &File, head: usize, end: usize) -> Option<usize> {
    let start = head - usize::from(file.tokens.follows(head, "await"));
    let is_whole = file.tokens.follows(start, "=") && file.tokens.expression(start).end == end;
    let name = *file.outline.named.get(&start)?;
    if is_whole && !file.tokens.follows(name, ".") { Some(name) } else { None }
}

/// A local must be probed first, and then used only in inner blocks, which the probe may guard.
/// A field must be probed wherever it is used.
fn is_only_probed(file: &File, name: usize, from: usize) -> bool {
    let File { tokens, outline, .. } = file;
    let block = outline.scope_of[name];
    let scope = &outline.scopes[block];
    let is_local = !matches!(scope.kind, ScopeKind::Class | ScopeKind::File);
    let range = if is_local { from..scope.range.end } else { scope.range.clone() };
    if !is_local && range.len() > VARIABLE_REACH {
        return false;
    }
    let mut uses = range
        .take(VARIABLE_REACH)
        .filter(|at| *at != name && tokens.word(*at) == tokens.word(name))
        .take_while(|at| !tokens.is(at + 1, "="));
    uses.next().is_some_and(|at| is_probe(tokens, at, at + 1))
        && uses
            .all(|at| is_probe(tokens, at, at + 1) || (is_local && outline.scope_of[at] != block))
}
