//! Chains such as `a.b(c)[d]`, link by link.

use super::tokens::{Kind, Tokens};

/// Each holds the index of its first token.
#[derive(Clone, Copy)]
pub(crate) enum Link {
    /// A literal or a bracketed group, which can only start a chain.
    Operand(usize),
    Name(usize),
    /// A name; its arguments open at the next token.
    Call(usize),
    Index(usize),
}

impl Link {
    pub(crate) fn start(self) -> usize {
        let (Self::Operand(at) | Self::Name(at) | Self::Call(at) | Self::Index(at)) = self;
        at
    }

    pub(crate) fn end(self, tokens: &Tokens) -> usize {
        tokens.after(if let Self::Call(at) = self { at + 1 } else { self.start() })
    }
}

pub(crate) fn links(tokens: &Tokens, head: usize, end: usize) -> impl Iterator<Item = Link> {
    let named = move |at: usize| match tokens.is(at + 1, "(") && at + 1 < end {
        true => Link::Call(at),
        false => Link::Name(at),
    };
    let first = if tokens.word(head).is_some() { named(head) } else { Link::Operand(head) };
    let next = move |link: &Link| {
        let at = link.end(tokens);
        match tokens.mark(at) {
            "." if tokens.word(at + 1).is_some() => Some(named(at + 1)),
            "[" if tokens.get(at)?.indent.is_none() => Some(Link::Index(at)),
            _ => None,
        }
    };
    std::iter::successors(Some(first), next).take_while(move |link| link.start() < end)
}

pub(crate) fn is_head(tokens: &Tokens, at: usize) -> bool {
    match tokens.get(at).map(|token| token.kind) {
        Some(Kind::Word) => tokens.name(at).is_some() && !tokens.follows(at, "."),
        Some(Kind::Mark) => {
            tokens.is(at, "(")
                && !tokens.ends_operand(at.wrapping_sub(1))
                && tokens.is(tokens.after(at), ".")
        }
        _ => false,
    }
}
