//! A window onto a dump's text, which slides on as a reader consumes it.

use std::io::Read;

use super::prefix::Prefix;
use crate::files::decode::{Assume, TextStream};
use crate::files::{Cause, Place, limits};

/// So many zeros in a row are a block that never reached the disk.
const LOST_BLOCK: [u8; 64] = [0; 64];

pub(super) struct Input<'s> {
    stream: TextStream<'s>,
    window: String,
    /// How much of the window is consumed.
    at: usize,
    window_start: Place,
    bytes_read: usize,
    has_ended: bool,
    prefix: Option<Prefix>,
    /// Under a prefix, the text that is decoded and not yet a whole line.
    unfinished_line: String,
    ends_in_zeros: bool,
    ends_mid_line: bool,
    /// The line at fault, if a reader found that out only after it had read on.
    blamed_line: Option<usize>,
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
            prefix: None,
            unfinished_line: String::new(),
            ends_in_zeros: false,
            ends_mid_line: false,
            blamed_line: None,
        }
    }

    /// Readers never see the prefix, on any line that has it.
    pub(super) fn without_prefix(self, prefix: Option<Prefix>) -> Self {
        Self { prefix, ..self }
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
            let count = self.decode_chunk()?;
            self.has_ended = count == 0;
            self.bytes_read += count;
            limits::DUMP_BYTES.check(self.bytes_read)?;
        }
        Ok(self.window.len() > kept)
    }

    /// Says how many bytes it read: 0 at the end.
    fn decode_chunk(&mut self) -> Result<usize, Cause> {
        let Some(prefix) = &self.prefix else { return self.stream.append_to(&mut self.window) };
        let text = &mut self.unfinished_line;
        let known = text.len();
        let count = self.stream.append_to(text)?;
        let last_end = memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[known..]);
        let end = if count == 0 { text.len() } else { last_end.map_or(0, |at| known + at + 1) };
        for line in text.drain(..end).as_str().split_inclusive(['\n', '\r']) {
            self.window.push_str(prefix.strip(line));
        }
        limits::DUMP_TOKEN.check(text.len())?;
        Ok(count)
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

    /// The next line without its end, and without consuming it. A crash can leave zeros in place of
    /// what was written last, and those are left out.
    pub(super) fn peek_line(&mut self) -> Result<Option<&str>, Cause> {
        let found = self.find(line_end)?;
        let end = found.unwrap_or(self.bytes().len());
        if self.bytes().is_empty() {
            return Ok(None);
        }
        let line = self.window.get(self.at..self.at + end).unwrap_or_default();
        let text = line.trim_end_matches('\0');
        self.ends_in_zeros |= text.len() < line.len();
        self.ends_mid_line = found.is_none();
        if text.contains('\0') && memchr::memmem::find(text.as_bytes(), &LOST_BLOCK).is_some() {
            return Err(Cause::Damaged("a run of zeros stands in place of some lines"));
        }
        Ok(Some(text))
    }

    /// Whether any line so far has ended in zeros, so that what followed it may be lost.
    pub(super) fn ends_in_zeros(&self) -> bool {
        self.ends_in_zeros
    }

    /// Whether the last line so far has no line end.
    pub(super) fn ends_mid_line(&self) -> bool {
        self.ends_mid_line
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

    /// Has the error point at a line that is already consumed.
    pub(super) fn blame_line(&mut self, line: usize) {
        self.blamed_line = Some(line);
    }

    pub(super) fn has_blamed_line(&self) -> bool {
        self.blamed_line.is_some()
    }

    pub(super) fn place(&self) -> Place {
        if let Some(line) = self.blamed_line {
            return Place { line, column: 0 };
        }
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
