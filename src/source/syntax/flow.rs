//! Code that may not run, or may run again, and so which assignments can reach a use.

use std::ops::Range;

use super::outline::{Binding, Outline, Scope, ScopeKind};
use super::tokens::Tokens;

/// How many assignments back the last sure one is looked for.
const MOST_BRANCHES: usize = 64;

/// The word that governs the statement at `at`, such as `if` or `else`.
fn governor(tokens: &Tokens, at: usize) -> &str {
    let before = at.wrapping_sub(1);
    let header = tokens.is(before, ")").then(|| tokens.partner(before).wrapping_sub(1));
    let word = header.unwrap_or(before);
    tokens.word(word).filter(|_| !tokens.follows(word, ".")).unwrap_or_default()
}

/// In a language with braces: the block at `at`, and each `case` in it, or a body without braces.
pub(crate) fn blocks(tokens: &Tokens, at: usize) -> Vec<Scope> {
    let governor = governor(tokens, at);
    let repeats = matches!(governor, "for" | "foreach" | "while" | "do");
    let block =
        |range: Range<usize>| Scope { repeats, ..Scope::new(ScopeKind::Block, None, range) };
    if !tokens.is(at, "{") {
        let is_body = (repeats || matches!(governor, "if" | "else")) && tokens.name(at).is_some();
        return is_body.then(|| block(tokens.expression(at))).into_iter().collect();
    }
    let mut blocks = vec![block(at..tokens.after(at))];
    if governor == "switch" {
        let is_label = |at: &usize| {
            tokens.is(*at, "case") || (tokens.is(*at, "default") && tokens.is(at + 1, ":"))
        };
        let labels = tokens.top_level(tokens.inside(at)).filter(is_label);
        let bounds: Vec<usize> = labels.chain([tokens.inside(at).end]).collect();
        blocks.extend(bounds.windows(2).map(|pair| block(pair[0]..pair[1])));
    }
    blocks
}

impl Outline {
    /// Those of a name's bindings that can give it its value at `at`: the last that is sure to have
    /// run, all since, and later ones in a loop. The flag is false if none is sure to have run.
    pub(crate) fn reaching<'b>(
        &self,
        tokens: &Tokens,
        bindings: &'b [Binding],
        at: usize,
    ) -> (&'b [Binding], bool) {
        let routine = |at| self.nearest(at, |scope| scope.is_callable() && scope.name.is_some());
        let branch = |at: usize| tokens.get(at).map_or(0, |token| token.branch);
        let is_sure = |binding: &Binding| {
            binding.always_assigns()
                && self.scopes[self.scope_of[binding.name]].range.contains(&at)
                && routine(at) == routine(binding.name)
                && [0, branch(at)].contains(&branch(binding.name))
        };
        let before = |at: usize| bindings.partition_point(|binding| binding.from <= at);
        let sure = (0..before(at)).rev().take(MOST_BRANCHES).find(|at| is_sure(&bindings[*at]));
        let comes_round = |scope: &&Scope| {
            scope.repeats && sure.is_none_or(|sure| !scope.range.contains(&bindings[sure].name))
        };
        let outermost = self.around(at).map(|id| &self.scopes[id]).filter(comes_round).last();
        let end = before(outermost.map_or(at, |scope| scope.range.end));
        (&bindings[sure.unwrap_or(0)..end], sure.is_some())
    }
}
