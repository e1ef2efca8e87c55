//! Pulls JSON apart a value at a time, and checks that it is well-formed.
//!
//! This is not serde_json because real dumps hold `NaN`, `Infinity` and halves of surrogate pairs,
//! which it refuses, and because a tree may be too deep to read by recursion.

use memchr::memchr3;

use crate::dump::read::input::Input;
use crate::files::{Cause, limits};
use crate::strings::escapes;

pub(super) const CUT_OFF: &str = "the JSON is cut off: the file ends before its values do";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ValueType {
    Object,
    Array,
    String,
    Null,
    /// A number, `true` or `false`.
    Bare,
}

pub(super) struct Tokens<'i, 's> {
    input: &'i mut Input<'s>,
    follows_value: bool,
    /// A key's colon is consumed with its value, so that the key can be borrowed until then.
    follows_key: bool,
    scratch: String,
}

impl<'i, 's> Tokens<'i, 's> {
    pub(super) fn new(input: &'i mut Input<'s>) -> Self {
        Self { input, follows_value: false, follows_key: false, scratch: String::new() }
    }

    /// The type of the next value, which is not consumed.
    #[inline(always)]
    pub(super) fn next_type(&mut self) -> Result<ValueType, Cause> {
        if std::mem::take(&mut self.follows_key) {
            self.expect(b':', "ill-formed JSON: a colon was expected")?;
        }
        Ok(match self.peek()? {
            b'{' => ValueType::Object,
            b'[' => ValueType::Array,
            b'"' => ValueType::String,
            b'n' => ValueType::Null,
            _ => ValueType::Bare,
        })
    }

    /// Steps into the object or array that [`Self::next_type`] has just found.
    pub(super) fn enter(&mut self) {
        self.input.advance(1);
        self.follows_value = false;
    }

    /// Whether the array goes on. If not, steps out of it.
    pub(super) fn has_item(&mut self) -> Result<bool, Cause> {
        self.goes_on(b']')
    }

    /// The object's next key. If there is none, steps out of it.
    pub(super) fn key(&mut self) -> Result<Option<&str>, Cause> {
        if !self.goes_on(b'}')? {
            return Ok(None);
        }
        if self.peek()? != b'"' {
            return Err(Cause::Damaged("ill-formed JSON: a key in double quotes was expected"));
        }
        self.follows_key = true;
        self.string().map(Some)
    }

    /// The next value as text: empty for a null, and for an object or array, which is skipped.
    #[inline]
    pub(super) fn scalar(&mut self) -> Result<&str, Cause> {
        match self.next_type()? {
            ValueType::String => self.string(),
            ValueType::Bare => self.bare(),
            ValueType::Null | ValueType::Object | ValueType::Array => self.skip().map(|()| ""),
        }
    }

    /// Calls `visit` at each item of an array, which it must consume. Skips any other value.
    pub(super) fn items(
        &mut self,
        mut visit: impl FnMut(&mut Self) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        if self.next_type()? != ValueType::Array {
            return self.skip();
        }
        self.enter();
        while self.has_item()? {
            visit(self)?;
        }
        Ok(())
    }

    /// Calls `visit` with each item of an array, as [`Self::scalar`] gives it.
    pub(super) fn scalars(&mut self, mut visit: impl FnMut(&str)) -> Result<(), Cause> {
        self.items(|tokens| tokens.scalar().map(&mut visit))
    }

    /// Like [`Self::items`] for the values of an object, each with its key in lower case.
    pub(super) fn entries(
        &mut self,
        mut visit: impl FnMut(&mut Self, &str) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        if self.next_type()? != ValueType::Object {
            return self.skip();
        }
        self.enter();
        while let Some(key) = self.key()?.map(str::to_ascii_lowercase) {
            visit(self, &key)?;
        }
        Ok(())
    }

    pub(super) fn skip(&mut self) -> Result<(), Cause> {
        let mut open = Vec::new();
        loop {
            match self.next_type()? {
                ValueType::String => drop(self.string()?),
                ValueType::Null | ValueType::Bare => drop(self.bare()?),
                container => {
                    // A level of a tree is an object and an array.
                    limits::DEPTH.check(open.len() / 2)?;
                    self.enter();
                    open.push(container);
                }
            }
            // Moves on to the next value, out of any objects and arrays that end here.
            loop {
                match open.last() {
                    None => return Ok(()),
                    Some(ValueType::Object) if self.key()?.is_some() => break,
                    Some(ValueType::Array) if self.has_item()? => break,
                    Some(_) => open.pop(),
                };
            }
        }
    }

    #[inline(always)]
    fn peek(&mut self) -> Result<u8, Cause> {
        self.input.peek_past_space()?.ok_or(Cause::Damaged(CUT_OFF))
    }

    #[inline]
    fn expect(&mut self, byte: u8, fault: &'static str) -> Result<(), Cause> {
        if self.peek()? != byte {
            return Err(Cause::Damaged(fault));
        }
        self.input.advance(1);
        Ok(())
    }

    #[inline(always)]
    fn goes_on(&mut self, end: u8) -> Result<bool, Cause> {
        if self.peek()? == end {
            self.input.advance(1);
            self.follows_value = true;
            return Ok(false);
        }
        if self.follows_value {
            self.expect(b',', "ill-formed JSON: a comma or a closing bracket was expected")?;
        }
        Ok(true)
    }

    #[inline]
    fn string(&mut self) -> Result<&str, Cause> {
        self.follows_value = true;
        self.input.advance(1);
        let bytes = self.input.bytes();
        match memchr3(b'"', b'\\', b'\n', bytes) {
            Some(end) if bytes[end] == b'"' => {
                Ok(self.input.take(end + 1).strip_suffix('"').unwrap_or_default())
            }
            _ => self.escaped_string(),
        }
    }

    fn escaped_string(&mut self) -> Result<&str, Cause> {
        let end = self.input.find(string_end)?.ok_or_else(|| self.input.cut_off(CUT_OFF))?;
        if self.input.bytes()[end] != b'"' {
            self.input.advance(end);
            return Err(Cause::Damaged("ill-formed JSON: a line ends inside a string"));
        }
        self.scratch.clear();
        escapes::unescape_into(self.input.rest().get(..end).unwrap_or_default(), &mut self.scratch)
            .ok_or(Cause::Damaged(
                "ill-formed JSON: a string has a backslash that escapes nothing",
            ))?;
        self.input.advance(end + 1);
        Ok(&self.scratch)
    }

    /// Takes the `Infinity` and `NaN` that Python and .NET write for an empty rectangle.
    fn bare(&mut self) -> Result<&str, Cause> {
        self.follows_value = true;
        let end = self.input.find(bare_end)?;
        let end = end.ok_or_else(|| self.input.cut_off(CUT_OFF))?;
        let word = self.input.rest().get(..end).unwrap_or_default();
        let is_valid = matches!(word, "true" | "false" | "null")
            || end > 0 && word.bytes().all(|byte| byte.is_ascii_digit())
            || word.parse::<f64>().is_ok();
        if !is_valid {
            return Err(Cause::Damaged("ill-formed JSON: a value was expected"));
        }
        // pandas writes 2 as `2.0` in a column that has gaps.
        let word = self.input.take(end);
        Ok(word.strip_suffix(".0").unwrap_or(word))
    }
}

fn bare_end(bytes: &[u8]) -> Option<usize> {
    bytes.iter().position(|byte| !byte.is_ascii_alphanumeric() && !b"-+.".contains(byte))
}

/// The closing quote, or a line end that comes before it.
fn string_end(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr3(b'"', b'\\', b'\n', bytes.get(at..)?)?;
        if bytes[at] != b'\\' {
            return Some(at);
        }
        at += 2;
    }
}
