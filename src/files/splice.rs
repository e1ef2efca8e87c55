//! Changes a part of a file's text, and no other byte: not even one that does not decode.

use std::ops::Range;

use encoding_rs::Encoding;

use super::decode::{encode, without_bom};

/// `range` is in bytes of the decoded text. `None` if the encoding cannot spell `new`.
pub(crate) fn splice(
    bytes: &[u8],
    encoding: &'static Encoding,
    range: Range<usize>,
    new: &str,
) -> Option<Vec<u8>> {
    let start = offset_in_file(bytes, encoding, range.start)?;
    let end = offset_in_file(bytes, encoding, range.end)?;
    Some([&bytes[..start], &encode(new, encoding)?, &bytes[end..]].concat())
}

/// How many bytes of the file give exactly `length` bytes of text.
fn offset_in_file(bytes: &[u8], encoding: &'static Encoding, length: usize) -> Option<usize> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut offset = bytes.len() - without_bom(bytes).len();
    let mut decoded = 0;
    while decoded < length {
        let byte = bytes.get(offset..=offset)?;
        let (_, _, written, _) = decoder.decode_to_utf8(byte, &mut [0; 16], false);
        decoded += written;
        offset += 1;
    }
    if decoded == length { Some(offset) } else { None }
}
