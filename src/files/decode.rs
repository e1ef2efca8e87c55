//! Turns the bytes of dumps, catalogs and source files into text. A file has one encoding.
//!
//! encoding_rs does all the decoding, and [`choose_encoding`] tells it from what. That rule is ours
//! because no decoding crate has it: encoding_rs_io knows only byte order marks, chardetng takes
//! UTF-16 without a mark for UTF-8, and quick-xml believes the `encoding="utf-16"` that drivers
//! write on UTF-8.

use std::fs;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use quick_xml::events::Event;

use super::limits::Limit;
use super::{Cause, InputError};

/// How many bytes at the start of a file are searched for signs of its encoding.
const HEAD: usize = 4 << 10;
/// Small enough to stay in the processor's cache while it is decoded and parsed.
const CHUNK: usize = 64 << 10;

/// What a file is taken to be, unless its first bytes show that it is UTF-16.
#[derive(Clone, Copy)]
pub(crate) enum Assume {
    Utf8,
    /// For a file that has proved not to be UTF-8, with the code page that the user named, if any.
    CodePage(Option<&'static Encoding>),
}

/// The encoding of a file that starts with `bytes`. For a code page, it is `None` if neither
/// `--encoding` nor the XML declaration names one.
fn choose_encoding(bytes: &[u8], assume: Assume) -> Result<Option<&'static Encoding>, Cause> {
    if bytes.starts_with(b"\xFF\xFE\0\0") || bytes.starts_with(b"\0\0\xFE\xFF") {
        return Err(Cause::Damaged("saved as UTF-32; save it as UTF-8 or UTF-16"));
    }
    let head = &bytes[..bytes.len().min(HEAD)];
    // Scripts put a UTF-8 mark before text that is not UTF-8, so only a UTF-16 mark is proof.
    let utf16 = match Encoding::for_bom(head) {
        Some((encoding, _)) => Some(encoding).filter(|&encoding| encoding != UTF_8),
        None => unmarked_utf16(head),
    };
    Ok(utf16.or_else(|| match assume {
        Assume::Utf8 => Some(UTF_8),
        Assume::CodePage(named) => {
            named.or_else(|| declared_code_page(head)).filter(|page| page.is_ascii_compatible())
        }
    }))
}

/// Markup and code are mostly ASCII, so in UTF-16 many high bytes are zero, and few low ones.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let (units, _) = head.as_chunks::<2>();
    let first_zeros = units.iter().filter(|[first, _]| *first == 0).count();
    let second_zeros = units.iter().filter(|[_, second]| *second == 0).count();
    // The high byte must be zero in over an eighth of the units, and over four times as often as
    // the low byte. A binary file has zeros in both.
    let enough = (units.len() / 8).max(4 * first_zeros.min(second_zeros));
    if second_zeros > enough {
        Some(UTF_16LE)
    } else if first_zeros > enough {
        Some(UTF_16BE)
    } else {
        None
    }
}

/// The code page that an XML declaration names. Those that name Unicode are too often wrong.
fn declared_code_page(head: &[u8]) -> Option<&'static Encoding> {
    let start = memchr::memmem::find(head, b"<?xml ")?;
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_reader(&head[start..]).read_event()
    else {
        return None;
    };
    encoding_named(&declaration.encoding()?.ok()?).filter(|page| page.output_encoding() != UTF_8)
}

/// By a web label such as `gbk`, by a Windows code page (`cp936`, `windows-936` or `936`), or as
/// Python and PowerShell spell it.
pub(crate) fn encoding_named(label: &str) -> Option<&'static Encoding> {
    let label = label.trim().to_ascii_lowercase();
    web_encoding(&label).or_else(|| web_encoding(&label.replace('_', "-"))).or_else(|| {
        let prefixes = ["cp", "windows", "win", "ms", ""];
        let page = prefixes.iter().find_map(|prefix| label.strip_prefix(prefix))?;
        match page.trim_start_matches(['-', '_']) {
            "shiftjis" => web_encoding("shift_jis"),
            "uhc" => web_encoding("euc-kr"),
            "latin-1" => Some(WINDOWS_1252),
            "utf-8-sig" | "utf8bom" => Some(UTF_8),
            "utf16" | "utf16le" | "utf-16-le" => Some(UTF_16LE),
            "utf16be" | "utf-16-be" => Some(UTF_16BE),
            number => codepage::to_encoding_no_replacement(number.parse().ok()?),
        }
    })
}

fn web_encoding(label: &str) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
}

pub(super) fn without_bom(bytes: &[u8]) -> &[u8] {
    &bytes[Encoding::for_bom(bytes).map_or(0, |(_, length)| length)..]
}

/// The bytes of a file that is small enough to hold whole.
pub(crate) fn read_bytes(path: &Path, limit: Limit) -> Result<Vec<u8>, Cause> {
    limit.check(usize::try_from(fs::metadata(path)?.len()).unwrap_or(usize::MAX))?;
    Ok(fs::read(path)?)
}

/// The encoding in which [`lossy`] reads a whole file.
pub(crate) fn encoding_of(
    bytes: &[u8],
    code_page: Option<&'static Encoding>,
) -> Result<&'static Encoding, Cause> {
    let is_utf8 = str::from_utf8(bytes).is_ok();
    let assume = if is_utf8 { Assume::Utf8 } else { Assume::CodePage(code_page) };
    Ok(choose_encoding(bytes, assume)?.unwrap_or(UTF_8))
}

/// Decodes a whole file. Bytes that fit neither UTF-8 nor `code_page` become U+FFFD.
pub(crate) fn lossy(bytes: &[u8], code_page: Option<&'static Encoding>) -> Result<String, Cause> {
    let encoding = encoding_of(bytes, code_page)?;
    Ok(encoding.decode_without_bom_handling(without_bom(bytes)).0.into_owned())
}

/// A small text file, such as a catalog, and how to write it back as it was saved.
pub(crate) struct TextFile {
    pub text: String,
    pub saved_as: SavedAs,
}

impl TextFile {
    pub(crate) fn read(path: &Path, limit: Limit) -> Result<Self, InputError> {
        read_bytes(path, limit)
            .and_then(|bytes| Self::decode(&bytes))
            .map_err(|cause| InputError::whole_file(path, cause))
    }

    /// Replaces nothing, since the text may be written back.
    fn decode(bytes: &[u8]) -> Result<Self, Cause> {
        let encoding = choose_encoding(bytes, Assume::Utf8)?.unwrap_or(UTF_8);
        let body = without_bom(bytes);
        let text = encoding.decode_without_bom_handling_and_without_replacement(body);
        let saved_as = SavedAs { encoding, has_bom: body.len() < bytes.len() };
        Ok(Self { text: text.ok_or(Cause::NotUnicode)?.into_owned(), saved_as })
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct SavedAs {
    encoding: &'static Encoding,
    has_bom: bool,
}

impl Default for SavedAs {
    fn default() -> Self {
        Self { encoding: UTF_8, has_bom: false }
    }
}

impl SavedAs {
    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        let marked = if self.has_bom { format!("\u{FEFF}{text}") } else { text.to_owned() };
        // A `TextFile` is in Unicode, which has every character.
        encode(&marked, self.encoding).unwrap_or_else(|| marked.into_bytes())
    }
}

/// `None` if the encoding lacks one of the characters.
pub(super) fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    // encoding_rs cannot write UTF-16.
    match encoding.name() {
        "UTF-16LE" => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        "UTF-16BE" => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        _ => {
            let (bytes, _, has_replaced) = encoding.encode(text);
            if has_replaced { None } else { Some(bytes.into_owned()) }
        }
    }
}

/// Decodes a file of any size, a chunk at a time.
///
/// Under [`Assume::Utf8`] the first bytes that are not UTF-8 give [`Cause::NotUnicode`]. The caller
/// then starts again from the top, under [`Assume::CodePage`].
pub(crate) struct TextStream<'s> {
    source: &'s mut dyn Read,
    assume: Assume,
    chunk: Vec<u8>,
    /// Chosen by the first chunk.
    decoder: Option<Decoder>,
    /// Whether characters outside ASCII, in all that was decoded so far, cannot be trusted.
    pub is_in_unknown_code_page: bool,
}

impl<'s> TextStream<'s> {
    pub(crate) fn new(source: &'s mut dyn Read, assume: Assume) -> Self {
        let chunk = Vec::with_capacity(CHUNK);
        Self { source, assume, chunk, decoder: None, is_in_unknown_code_page: false }
    }

    /// Appends a chunk's text, and says how many bytes it read: 0 at the end. A character that
    /// the end splits is dropped, as the rest of a cut-off file is.
    pub(crate) fn append_to(&mut self, text: &mut String) -> Result<usize, Cause> {
        self.chunk.clear();
        self.source.take(CHUNK as u64).read_to_end(&mut self.chunk)?;
        let (decoder, bytes) = match &mut self.decoder {
            Some(decoder) => (decoder, self.chunk.as_slice()),
            None => {
                let encoding = choose_encoding(&self.chunk, self.assume)?;
                self.is_in_unknown_code_page = encoding.is_none();
                // Windows-1252 has a character for every byte, so it keeps all the ASCII intact.
                let decoder = encoding.unwrap_or(WINDOWS_1252).new_decoder_without_bom_handling();
                (self.decoder.insert(decoder), without_bom(&self.chunk))
            }
        };
        text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let (_, _, has_replaced) = decoder.decode_to_string(bytes, text, false);
        // UTF-16 may hold half of a surrogate pair, which casts no doubt on the rest.
        if has_replaced && decoder.encoding().is_ascii_compatible() {
            match self.assume {
                Assume::Utf8 => return Err(Cause::NotUnicode),
                Assume::CodePage(_) => self.is_in_unknown_code_page = true,
            }
        }
        Ok(self.chunk.len())
    }
}
