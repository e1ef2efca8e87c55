//! Cuts a long TOML catalog into pieces that parse on their own.
//!
//! The parser needs some forty times a text's size in memory, so it is given the selectors a batch
//! at a time. The first and the last selector stay with the rest of the file, which therefore
//! means what it did, and has the same errors: a second `[defaults]`, or a key given twice.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// A batch ends with the first selector that makes it this long.
const BATCH_BYTES: usize = 64 << 10;
/// A part this long loses its blank lines and comment lines, which take memory to parse too.
const LONG_PART_BYTES: usize = 1 << 20;
const KEY_SPELLINGS: [&str; 3] = ["selector", "\"selector\"", "'selector'"];

/// Whole selectors that follow each other in the source.
pub(super) struct Batch {
    range: Range<usize>,
    /// They are items of `selector = [...]`, and have no `[[selector]]` headers.
    is_inline: bool,
}

/// A TOML document that is made of parts of the source.
#[derive(Default)]
pub(super) struct Piece {
    pub text: String,
    parts: Vec<Part>,
}

/// Where a part starts.
struct Part {
    in_piece: usize,
    in_source: usize,
}

impl Piece {
    pub(super) fn of_batch(source: &str, batch: &Batch) -> Self {
        let mut piece = Self::default();
        if batch.is_inline {
            piece.text.push_str("selector = [");
        }
        piece.copy(source, batch.range.clone());
        if batch.is_inline {
            piece.text.push(']');
        }
        piece
    }

    /// All that is in no batch.
    pub(super) fn of_rest(source: &str, batches: &[Batch]) -> Self {
        let mut piece = Self::default();
        let mut start = 0;
        for batch in batches {
            piece.copy(source, start..batch.range.start);
            start = batch.range.end;
        }
        piece.copy(source, start..source.len());
        piece
    }

    fn copy(&mut self, source: &str, range: Range<usize>) {
        let text = source.get(range.clone()).unwrap_or_default();
        let mut kept_from = range.start;
        if text.len() >= LONG_PART_BYTES {
            let mut line_start = range.start;
            let line_ends =
                Source::new(text).lex().filter(|token| token.kind() == TokenKind::Newline);
            for token in line_ends {
                let line_end = range.start + token.span().end();
                if source.get(line_start..line_end).is_some_and(is_blank_or_comment) {
                    if kept_from < line_start {
                        self.push(source, kept_from..line_start);
                    }
                    kept_from = line_end;
                }
                line_start = line_end;
            }
        }
        self.push(source, kept_from..range.end);
    }

    fn push(&mut self, source: &str, range: Range<usize>) {
        self.parts.push(Part { in_piece: self.text.len(), in_source: range.start });
        self.text.push_str(source.get(range).unwrap_or_default());
    }

    pub(super) fn offset_in_source(&self, offset: usize) -> usize {
        let parts_so_far = self.parts.partition_point(|part| part.in_piece <= offset);
        let part = &self.parts[parts_so_far.saturating_sub(1)];
        part.in_source + offset.saturating_sub(part.in_piece)
    }
}

/// A line with a control character is neither, since the parser must see it to refuse it.
fn is_blank_or_comment(line: &str) -> bool {
    let Some(line) = line.strip_suffix("\r\n").or(line.strip_suffix('\n')) else { return false };
    let line = line.trim_start_matches([' ', '\t']);
    line.is_empty()
        || (line.starts_with('#') && !line.contains(|c: char| c.is_ascii_control() && c != '\t'))
}

/// In the order of the source. A short catalog has none.
pub(super) fn batches(source: &str) -> Vec<Batch> {
    if source.len() < BATCH_BYTES {
        return Vec::new();
    }
    let inline = inline_batches(source);
    if inline.is_empty() { headed_batches(source) } else { inline }
}

/// Each reaches from one `[[selector]]` to a later one, with no other table between them.
fn headed_batches(source: &str) -> Vec<Batch> {
    let mut batches = Vec::new();
    let mut start = None;
    let mut is_first_selector = true;
    let mut is_line_start = true;
    for token in Source::new(source).lex() {
        if is_line_start && token.kind() == TokenKind::LeftSquareBracket {
            let offset = token.span().start();
            let header = source.get(offset..).unwrap_or_default();
            if is_selector_header(header) {
                match start {
                    Some(from) if offset - from >= BATCH_BYTES => {
                        batches.push(Batch { range: from..offset, is_inline: false });
                        start = Some(offset);
                    }
                    None if !is_first_selector => start = Some(offset),
                    _ => {}
                }
                is_first_selector = false;
            } else if !header.starts_with("[selector.") {
                start = None;
            }
        }
        if token.kind() != TokenKind::Whitespace {
            is_line_start = token.kind() == TokenKind::Newline;
        }
    }
    batches
}

fn is_selector_header(text: &str) -> bool {
    let Some(inside) = text.strip_prefix("[[") else { return false };
    KEY_SPELLINGS.iter().any(|key| {
        inside.trim_start().strip_prefix(key).is_some_and(|end| end.trim_start().starts_with("]]"))
    })
}

/// Each reaches from one comma of `selector = [...]` to a later one.
fn inline_batches(source: &str) -> Vec<Batch> {
    let mut batches = Vec::new();
    let mut start = None;
    let mut depth = 0_usize;
    let mut line_start = 0;
    let mut is_in_list = false;
    for token in Source::new(source).lex() {
        let span = token.span();
        match token.kind() {
            TokenKind::Newline => line_start = span.end(),
            TokenKind::LeftSquareBracket if depth == 0 => {
                let before = source.get(line_start..span.start()).unwrap_or_default();
                // Without a key it is a header, and no key after it is at the top level.
                let Some(key) = before.trim().strip_suffix('=') else { break };
                is_in_list = KEY_SPELLINGS.contains(&key.trim());
                depth = 1;
            }
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
                if is_in_list && depth == 0 {
                    break;
                }
            }
            TokenKind::Comma if is_in_list && depth == 1 => {
                let from = *start.get_or_insert(span.end());
                if span.end() - from >= BATCH_BYTES {
                    batches.push(Batch { range: from..span.end(), is_inline: true });
                    start = Some(span.end());
                }
            }
            _ => {}
        }
    }
    batches
}
