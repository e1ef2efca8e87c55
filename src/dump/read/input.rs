//! A window onto a dump's text, which slides on as a reader consumes it.

use std::io::Read;

use crate::files::decode::{Assume, TextStream};
use crate::files::{Cause, Place, limits};

pub(super) struct Input<'s> {
    stream: TextStream<'s>,
    window: String,
    /// How much of the window is consumed.
    at: usize,
    window_start: Place,
    bytes_read: usize,
    has_ended: bool,
}

impl<'s> Input<'s> {
    pub(super) fn new(source: &'s mut dyn Read, assume: Assume) -> Self {
        Self {
            stream: TextStream::new(source, assume),
            window: String::new(),
            at: 0,
            window_start: Place { line: 1, column: 1 },
            bytes_read: 0,
            has_ended: false,
        }
    }

    /// What is decoded and not yet consumed.
    #[inline]
    pub(super) fn rest(&self) -> &str {
        self.window.get(self.at..).unwrap_or_default()
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.window.as_bytes()[self.at..]
    }

    #[inline]
    pub(super) fn advance(&mut self, length: usize) {
        self.at += length;
    }

    /// Consumes `length` bytes, and gives them.
    #[inline]
    pub(super) fn take(&mut self, length: usize) -> &str {
        self.at += length;
        self.window.get(self.at - length..self.at).unwrap_or_default()
    }

    /// Decodes more text; false at the end of the file. The rest at least doubles, so a
    /// reader can scan a long token again from its start and still take linear time.
    #[inline(never)]
    pub(super) fn refill(&mut self) -> Result<bool, Cause> {
        if self.has_ended {
            return Ok(false);
        }
        self.window_start = self.place();
        self.window.drain(..self.at);
        self.at = 0;
        let kept = self.window.len();
        limits::DUMP_TOKEN.check(kept)?;
        while !self.has_ended && self.window.len() <= (2 * kept).min(limits::DUMP_TOKEN.most) {
            let count = self.stream.append_to(&mut self.window)?;
            self.has_ended = count == 0;
            self.bytes_read += count;
            limits::DUMP_BYTES.check(self.bytes_read)?;
        }
        Ok(self.window.len() > kept)
    }

    /// The next `length` bytes or so; fewer only at the end of the file.
    pub(super) fn look_ahead(&mut self, length: usize) -> Result<&str, Cause> {
        while self.bytes().len() < length && self.refill()? {}
        let rest = self.rest();
        Ok(rest.get(..rest.ceil_char_boundary(length)).unwrap_or(rest))
    }

    /// Consumes white space, and gives the byte after it.
    #[inline]
    pub(super) fn peek_past_space(&mut self) -> Result<Option<u8>, Cause> {
        loop {
            match self.window.as_bytes().get(self.at).copied() {
                Some(b' ' | b'\n' | b'\r' | b'\t') => self.at += 1,
                Some(byte) => return Ok(Some(byte)),
                None if self.refill()? => {}
                None => return Ok(None),
            }
        }
    }

    /// The offset that `search` finds in the rest. Reads on until it finds one or the file ends.
    pub(super) fn find(
        &mut self,
        search: impl Fn(&[u8]) -> Option<usize>,
    ) -> Result<Option<usize>, Cause> {
        loop {
            let found = search(self.bytes());
            if found.is_some() || !self.refill()? {
                return Ok(found);
            }
        }
    }

    /// The next line without its end, and without consuming it.
    pub(super) fn peek_line(&mut self) -> Result<Option<&str>, Cause> {
        let end = self.find(line_end)?.unwrap_or(self.bytes().len());
        Ok(if self.bytes().is_empty() { None } else { self.rest().get(..end) })
    }

    /// A line ends with LF, CR or CRLF, or with the CRCRLF of a file converted twice.
    pub(super) fn skip_line(&mut self) -> Result<(), Cause> {
        self.at += self.find(line_end)?.unwrap_or(self.bytes().len());
        let ahead = self.look_ahead(3)?;
        let end = ["\r\r\n", "\r\n", "\r", "\n"].into_iter().find(|end| ahead.starts_with(end));
        self.at += end.map_or(0, str::len);
        Ok(())
    }

    /// Moves to the end of a file that stops too early, so that the error points there.
    pub(super) fn cut_off(&mut self, cause: &'static str) -> Cause {
        self.at = self.window.len();
        Cause::Damaged(cause)
    }

    pub(super) fn place(&self) -> Place {
        let consumed = self.window.get(..self.at).unwrap_or_default();
        let Place { line, column } = self.window_start;
        match memchr::memrchr(b'\n', consumed.as_bytes()) {
            None => Place { line, column: column + consumed.chars().count() },
            Some(last) => Place {
                line: line + memchr::memchr_iter(b'\n', consumed.as_bytes()).count(),
                column: consumed.get(last..).unwrap_or_default().chars().count(),
            },
        }
    }

    pub(super) fn is_in_unknown_code_page(&self) -> bool {
        self.stream.is_in_unknown_code_page
    }
}

fn line_end(bytes: &[u8]) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', bytes)
}
