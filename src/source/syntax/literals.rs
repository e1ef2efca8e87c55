//! Strings and numbers, read as each language reads them.

use std::ops::Range;

use super::builder::Id;
use super::construct::Construct;
use super::quoting::Quoting;
use super::tree::Kind;
use crate::source::language::Language;

pub(super) fn lower(construct: &mut Construct) -> Option<Id> {
    let lowered = match construct.kind {
        "string"
        | "string_literal"
        | "verbatim_string_literal"
        | "raw_string_literal"
        | "character_literal"
        | "interpolated_string_expression"
        | "template_string" => string(construct),
        kind if kind.ends_with("integer_literal")
            || matches!(kind, "integer" | "float" | "number") =>
        {
            let digits = number(construct.text, construct.language);
            digits.map(|digits| construct.leaf(Kind::Number, &digits))
        }
        _ => return None,
    };
    Some(lowered.unwrap_or_else(|| construct.whole(Kind::Other, "")))
}

fn number(written: &str, language: Language) -> Option<String> {
    let written = written.to_ascii_lowercase().replace('_', "");
    let digits = written.trim_end_matches(['l', 'u', 'n']);
    if let Some((whole, fraction)) = digits.split_once('.') {
        // The languages print other fractions differently.
        let is_plain =
            !whole.is_empty() && !fraction.ends_with('0') && fraction.parse::<u16>().is_ok();
        return if is_plain { Some(written) } else { None };
    }
    let value = match digits.split_at_checked(2) {
        Some(("0x", rest)) => u64::from_str_radix(rest, 16),
        Some(("0o", rest)) => u64::from_str_radix(rest, 8),
        Some(("0b", rest)) => u64::from_str_radix(rest, 2),
        _ if digits.starts_with('0') && language != Language::CSharp => {
            u64::from_str_radix(digits, 8)
        }
        _ => digits.parse(),
    };
    Some(value.ok()?.to_string())
}

fn string(construct: &mut Construct) -> Option<Id> {
    let Construct { text, language, parts, .. } = *construct;
    let quoting = Quoting::of(text, language)?;
    let Quoting { body: Range { mut start, end }, is_block, .. } = quoting;
    let mut pieces = Vec::new();
    for hole in parts {
        if matches!(hole.kind, "interpolation" | "template_substitution") {
            let before = text.get(start..hole.span.start - construct.span.start)?;
            if is_block && text.contains('\n') {
                return None;
            }
            pieces.push(construct.leaf(Kind::Text, &quoting.decode(before)?));
            pieces.extend(hole.id);
            start = hole.span.end - construct.span.start;
        }
    }
    let mut rest = text.get(start..end)?.to_owned();
    if is_block && rest.contains('\n') {
        rest = without_margin(&rest, language);
    }
    let last = construct.leaf(Kind::Text, &quoting.decode(&rest)?);
    if pieces.is_empty() {
        return Some(last);
    }
    pieces.push(last);
    Some(construct.group(Kind::Join, pieces))
}

/// A Java text block, or a C# raw string, of several lines.
fn without_margin(block: &str, language: Language) -> String {
    let mut lines: Vec<&str> = block.split('\n').skip(1).collect();
    let closing = lines.last().copied().unwrap_or_default();
    let filled = lines.iter().copied().filter(|line| !line.trim().is_empty()).chain([closing]);
    let margin = filled.map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
    if language == Language::CSharp {
        lines.pop();
    }
    for line in &mut lines {
        let rest = line.get(margin..).unwrap_or_default().trim_end_matches('\r');
        *line = if language == Language::Java { rest.trim_end() } else { rest };
    }
    lines.join("\n")
}
