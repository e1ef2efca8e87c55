//! Bytes to text, in the encodings that Windows programs write.

use std::fs;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::limits::Limit;
use super::{Cause, InputError};

/// A small text file, such as a catalog, and how to write it back as it was saved.
pub(crate) struct TextFile {
    pub text: String,
    pub saved_as: SavedAs,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct SavedAs {
    encoding: &'static Encoding,
    has_bom: bool,
}

impl TextFile {
    pub(crate) fn read(path: &Path, limit: Limit) -> Result<Self, InputError> {
        let read = || -> Result<Self, Cause> {
            limit.check(usize::try_from(fs::metadata(path)?.len()).unwrap_or(usize::MAX))?;
            let bytes = fs::read(path)?;
            let (encoding, bom) = unicode_form(&bytes)?.unwrap_or((UTF_8, 0));
            let text = encoding
                .decode_without_bom_handling_and_without_replacement(&bytes[bom..])
                .ok_or(Cause::Damaged("neither UTF-8 nor UTF-16; save it as UTF-8"))?;
            Ok(Self { text: text.into_owned(), saved_as: SavedAs { encoding, has_bom: bom > 0 } })
        };
        read().map_err(|cause| InputError::whole_file(path, cause))
    }
}

impl Default for SavedAs {
    fn default() -> Self {
        Self { encoding: UTF_8, has_bom: false }
    }
}

impl SavedAs {
    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        let marked = if self.has_bom { format!("\u{FEFF}{text}") } else { text.to_owned() };
        match self.encoding.name() {
            "UTF-16LE" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "UTF-16BE" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => marked.into_bytes(),
        }
    }
}

/// By a web label such as `gbk`, or by a Windows code page: `cp936`, `windows-936` or `936`.
pub(crate) fn encoding_named(label: &str) -> Option<&'static Encoding> {
    let label = label.trim().to_ascii_lowercase();
    let web = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    web(&label).or_else(|| web(&label.replace('_', "-"))).or_else(|| {
        let prefixes = ["cp", "windows", "win", "ms", ""];
        let page = prefixes.iter().find_map(|prefix| label.strip_prefix(prefix))?;
        match page.trim_start_matches(['-', '_']) {
            "932" | "shiftjis" => web("shift_jis"),
            "936" | "54936" => web("gb18030"),
            "949" | "uhc" => web("euc-kr"),
            "950" => web("big5"),
            "866" => web("ibm866"),
            "latin-1" | "28591" => web("latin1"),
            "65001" | "utf-8-sig" | "utf8bom" => Some(UTF_8),
            "1200" | "utf16" | "utf16le" | "utf-16-le" => Some(UTF_16LE),
            "1201" | "utf16be" | "utf-16-be" => Some(UTF_16BE),
            page => web(&format!("windows-{page}")),
        }
    })
}

/// The encoding that the first bytes prove, and the length of its byte-order mark.
fn unicode_form(head: &[u8]) -> Result<Option<(&'static Encoding, usize)>, Cause> {
    if head.starts_with(b"\xFF\xFE\0\0") || head.starts_with(b"\0\0\xFE\xFF") {
        return Err(Cause::Damaged("saved as UTF-32; save it as UTF-8 or UTF-16"));
    }
    // Markup is ASCII, so in UTF-16 many of its high bytes are zero and next to no low ones.
    let units = || head.chunks_exact(2).take(2048);
    let [even, odd] = [0, 1].map(|side| units().filter(|unit| unit[side] == 0).count());
    let is_high = |zeros: usize, others: usize| zeros * 8 > units().len() && zeros > others * 4;
    Ok(Encoding::for_bom(head)
        .or(is_high(odd, even).then_some((UTF_16LE, 0)))
        .or(is_high(even, odd).then_some((UTF_16BE, 0))))
}

/// The code page that an XML declaration names. Those that name Unicode are too often wrong.
fn declared_code_page(head: &[u8]) -> Option<&'static Encoding> {
    let after =
        |text: &'_ [u8], mark: &[u8]| memchr::memmem::find(text, mark).map(|at| at + mark.len());
    let declaration = &head[after(&head[..head.len().min(4096)], b"<?xml ")?..];
    let declaration = &declaration[..after(declaration, b">")?];
    let label =
        declaration[after(declaration, b"encoding")?..].split(|b| b"\"'".contains(b)).nth(1)?;
    encoding_named(str::from_utf8(label).ok()?).filter(|page| page.output_encoding() != UTF_8)
}

/// Small enough to stay in the processor's cache while it is decoded and parsed.
const CHUNK: usize = 64 << 10;

/// Decodes a stream of any size, a chunk at a time.
pub(crate) struct TextStream<'s> {
    source: &'s mut dyn Read,
    chunk: Vec<u8>,
    /// The start of a character that the last chunk split.
    carried: usize,
    /// What unmarked text is in, should it turn out not to be UTF-8.
    fallback: Option<&'static Encoding>,
    mode: Mode,
    /// Some bytes did not fit the code page that was named or declared.
    has_misfits: bool,
}

enum Mode {
    Unread,
    PresumedUtf8,
    Known(Decoder),
    /// Each byte becomes the character of that number, which keeps ASCII intact.
    UnknownCodePage,
}

impl<'s> TextStream<'s> {
    pub(crate) fn new(source: &'s mut dyn Read, fallback: Option<&'static Encoding>) -> Self {
        Self {
            source,
            chunk: vec![0; CHUNK],
            carried: 0,
            fallback,
            mode: Mode::Unread,
            has_misfits: false,
        }
    }

    /// Whether characters outside ASCII, in all that was decoded so far, cannot be trusted.
    pub(crate) fn is_in_unknown_code_page(&self) -> bool {
        self.has_misfits || matches!(self.mode, Mode::UnknownCodePage)
    }

    /// Appends a chunk's text, and says how many bytes it read: 0 at the end. A character that
    /// the end splits is dropped, as the rest of a cut-off file is.
    pub(crate) fn append_to(&mut self, text: &mut String) -> Result<usize, Cause> {
        let carried = std::mem::take(&mut self.carried);
        let end = self.fill_from(carried)?;
        let mut bytes = &self.chunk[..end];
        if let Mode::Unread = self.mode {
            self.mode = Mode::PresumedUtf8;
            self.fallback = self.fallback.or_else(|| declared_code_page(bytes));
            if let Some((encoding, bom)) = unicode_form(bytes)? {
                bytes = &bytes[bom..];
                // Scripts put a UTF-8 mark before text that is not, so it proves little.
                if encoding != UTF_8 {
                    self.mode = Mode::Known(encoding.new_decoder_without_bom_handling());
                }
            }
        }
        if let Mode::PresumedUtf8 = self.mode {
            let (whole, split) = bytes.split_at(bytes.len() - split_character(bytes));
            if let Some(valid) = UTF_8.decode_without_bom_handling_and_without_replacement(whole) {
                text.push_str(&valid);
                self.carried = split.len();
                self.chunk.copy_within(end - self.carried..end, 0);
                return Ok(end - carried);
            }
            let page = self.fallback.filter(|page| page.is_ascii_compatible());
            self.mode = page.map_or(Mode::UnknownCodePage, |page| {
                Mode::Known(page.new_decoder_without_bom_handling())
            });
        }
        if let Mode::Known(decoder) = &mut self.mode {
            text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            let (_, _, has_replaced) = decoder.decode_to_string(bytes, text, false);
            // Windows text may hold half of a surrogate pair, which casts no doubt on the rest.
            self.has_misfits |= has_replaced && decoder.encoding().is_ascii_compatible();
        } else {
            text.push_str(&encoding_rs::mem::decode_latin1(bytes));
        }
        Ok(end - carried)
    }

    /// Full chunks make the result the same however a pipe delivers the bytes.
    fn fill_from(&mut self, mut end: usize) -> Result<usize, Cause> {
        while end < CHUNK {
            match self.source.read(&mut self.chunk[end..]) {
                Ok(0) => break,
                Ok(count) => end += count,
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(end)
    }
}

/// How many of the last bytes begin a UTF-8 character without finishing it.
fn split_character(bytes: &[u8]) -> usize {
    let lead = bytes.iter().rev().take(3).zip(1..).find(|(byte, _)| **byte & 0xC0 != 0x80);
    lead.filter(|(byte, present)| byte.leading_ones() > *present)
        .map_or(0, |(_, present)| present as usize)
}
