//! Tells a search that only asks whether its element is there from one that needs it.

use super::locator::fold;
use super::project::File;
use super::syntax::chain::{Link, links};
use super::syntax::outline::ScopeKind;
use super::syntax::tokens::Tokens;

/// How far to look, in tokens, for the call around a search and for the uses of a variable.
const STATEMENT_REACH: usize = 40;
const VARIABLE_REACH: usize = 2000;

/// Folded, as are the names below.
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
    let around: Vec<usize> =
        std::iter::successors(opener(tokens, head), |open| opener(tokens, *open)).take(4).collect();
    let callee = |open: &usize| fold(tokens.word(open.wrapping_sub(1)).unwrap_or_default());
    let nearest = around.first().map(callee).unwrap_or_default();
    let start = head - usize::from(tokens.follows(head, "await"));
    let is_negated = tokens.follows(start, "!") || tokens.follows(start, "not");
    // Jest's `expect(...).toBe(true)`.
    let expects_true = |open: &usize| {
        let close = tokens.partner(*open);
        tokens.is(close + 2, "toBeTruthy") || (tokens.is(close + 4, "true") && nearest == "expect")
    };
    let is_asserted = around.first().is_some_and(expects_true)
        || tokens.follows(start, "assert")
        || (TRUTH_ASSERTIONS.contains(&&*nearest) && !is_negated);
    let is_null = |at: usize| matches!(tokens.word(at), Some("null" | "None" | "Null"));
    // Absence, tested up to `after`, fails the test.
    let is_refuted = |after: usize| {
        let next = (after..).take(4).find(|at| !matches!(tokens.mark(*at), ")" | ":" | "{" | ";"));
        let is_condition = nearest == "if" || tokens.is(after, ":");
        nearest.ends_with("false")
            || (is_condition
                && matches!(next.and_then(|at| tokens.word(at)), Some("throw" | "raise")))
    };
    let is_direct = match tokens.word(end).unwrap_or(tokens.mark(end)) {
        "==" | "is" if is_null(end + 1) => !is_refuted(end + 2),
        "!=" | "is" => !is_asserted && (is_null(end + 1) || is_null(end + 2)),
        "." => {
            let after =
                links(tokens, end + 1, tokens.len()).next().map_or(end, |link| link.end(tokens));
            !(is_asserted || (is_negated && is_refuted(after))) && calls_probe(tokens, end + 1)
        }
        "," if nearest == "that" => tokens.is(end + 1, "Is") && is_null(end + 3),
        ")" if nearest == "expect" => tokens.is(end + 2, "not") && is_presence(tokens, end + 4),
        "," | ")" => NULL_ASSERTIONS.contains(&&*nearest),
        _ => false,
    };
    let expects_failure =
        |open: &usize| EXPECTING_FAILURE.iter().any(|part| callee(open).contains(part));
    // `with pytest.raises(...):` on the line above.
    let header = head.checked_sub(3).filter(|close| tokens.is(close + 1, ":"));
    is_direct
        || around.iter().any(expects_failure)
        || header.is_some_and(|close| expects_failure(&tokens.partner(close)))
}

fn is_presence(tokens: &Tokens, at: usize) -> bool {
    matches!(tokens.word(at), Some("toExist" | "toBeExisting" | "toBePresent" | "toBeDisplayed"))
}

fn calls_probe(tokens: &Tokens, method: usize) -> bool {
    let is_fluent = |link: &Link| tokens.is(link.start(), "Should");
    let Some(link) = links(tokens, method, tokens.len()).find(|link| !is_fluent(link)) else {
        return false;
    };
    let name = fold(tokens.word(link.start()).unwrap_or_default());
    // WebdriverIO's `waitForExist({ reverse: true })`.
    let is_reversed = |at: usize| tokens.is(at, "reverse") && tokens.is(at + 2, "true");
    PROBING_METHODS.contains(&name.as_str())
        || (link.start()..link.end(tokens)).take(STATEMENT_REACH).any(is_reversed)
}

/// The bracket that a token stands in, if it opens in the same statement.
fn opener(tokens: &Tokens, at: usize) -> Option<usize> {
    let back = |at: &usize| tokens.partner(*at).min(*at).checked_sub(1);
    std::iter::successors(at.checked_sub(1), back)
        .take(STATEMENT_REACH)
        .take_while(|at| !tokens.is(*at, ";"))
        .find(|at| tokens.partner(*at) > *at)
}

/// The variable whose whole value is the chain.
fn variable(file: &File, head: usize, end: usize) -> Option<usize> {
    let start = head - usize::from(file.tokens.follows(head, "await"));
    let is_whole = file.tokens.follows(start, "=") && file.tokens.expression(start).end == end;
    let name = *file.outline.named.get(&start).filter(|_| is_whole)?;
    (!file.tokens.follows(name, ".")).then_some(name)
}

/// A local is probed first, and otherwise used only in blocks, which the probe may guard.
/// A field is probed wherever it is used.
fn is_only_probed(file: &File, name: usize, from: usize) -> bool {
    let (tokens, outline) = (&file.tokens, &file.outline);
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
    let probes = |at: usize| is_probe(tokens, at, at + 1);
    uses.next().is_some_and(probes)
        && uses.all(|at| probes(at) || (is_local && outline.scope_of[at] != block))
}
