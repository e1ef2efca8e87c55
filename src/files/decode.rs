//! Bytes to text, in the encodings that Windows programs write.

use std::fs;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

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
            let (encoding, bom) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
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
