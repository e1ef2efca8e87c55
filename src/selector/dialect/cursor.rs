//! A place in a query, for the parsers that read one by recursive descent.

use super::fault::Fault;
use crate::files::limits;

pub(super) struct Cursor<'s> {
    source: &'s str,
    pub at: usize,
    nesting: usize,
}

impl<'s> Cursor<'s> {
    pub(super) fn new(source: &'s str) -> Self {
        Self { source, at: 0, nesting: 0 }
    }

    pub(super) fn rest(&self) -> &'s str {
        self.source.get(self.at..).unwrap_or_default()
    }

    pub(super) fn since(&self, start: usize) -> &'s str {
        self.source.get(start..self.at).unwrap_or_default()
    }

    /// What has been read since `start`, less any space at its end.
    pub(super) fn span_from(&self, start: usize) -> std::ops::Range<usize> {
        start..start + self.since(start).trim_end().len()
    }

    /// Skips white space, and gives the place of the next token.
    pub(super) fn token_start(&mut self) -> usize {
        while matches!(self.source.as_bytes().get(self.at), Some(b' ' | b'\t' | b'\r' | b'\n')) {
            self.at += 1;
        }
        self.at
    }

    pub(super) fn peek(&mut self) -> Option<char> {
        self.token_start();
        self.rest().chars().next()
    }

    pub(super) fn next_char(&mut self) -> Option<char> {
        let next = self.rest().chars().next()?;
        self.at += next.len_utf8();
        Some(next)
    }

    #[inline]
    pub(super) fn sees(&mut self, token: &str) -> bool {
        self.token_start();
        self.rest().starts_with(token)
    }

    #[inline]
    pub(super) fn eat(&mut self, token: &str) -> bool {
        let is_next = self.sees(token);
        if is_next {
            self.at += token.len();
        }
        is_next
    }

    pub(super) fn expect(&mut self, token: &str, cause: &'static str) -> Result<(), Fault> {
        if self.eat(token) { Ok(()) } else { Err(self.fault(cause)) }
    }

    pub(super) fn take_while(&mut self, keeps: impl Fn(char) -> bool) -> &'s str {
        let rest = self.rest();
        let (taken, _) = rest.split_at(rest.find(|c| !keeps(c)).unwrap_or(rest.len()));
        self.at += taken.len();
        taken
    }

    pub(super) fn fault(&self, cause: &'static str) -> Fault {
        Fault::at(self.at, cause)
    }

    /// Goes one level deeper, and gives the level to [`Cursor::ascend_to`] afterwards.
    pub(super) fn descend(&mut self) -> Result<usize, Fault> {
        self.nesting += 1;
        limits::QUERY_NESTING.check(self.nesting)?;
        Ok(self.nesting - 1)
    }

    pub(super) fn ascend_to(&mut self, level: usize) {
        self.nesting = level;
    }
}
