//! What stands before an element on its line, and the depth that this shows.

use std::cmp::Reverse;

use crate::dump::tree::ControlType;

/// An indent, which may be drawn with lines or bullets, and may hold a number.
#[derive(Clone, Copy)]
pub(super) struct Margin<'t> {
    /// In characters, with the number.
    pub width: usize,
    /// Such as `7` or `1.2.1`, without its brackets. Empty if there is none.
    pub number: &'t str,
}

const NUMBER_SEPARATORS: [char; 4] = ['.', ',', '-', '/'];

/// The margin of a line, and what follows it.
pub(super) fn split(line: &str) -> (Margin<'_>, &str) {
    let mut rest = line.trim_start_matches(is_indent);
    let mut number = "";
    if let Some((digits, after)) = leading_number(rest) {
        number = digits;
        rest = after.trim_start_matches(is_indent);
    }
    let margin = line.split_at(line.len() - rest.len()).0;
    (Margin { width: margin.chars().filter(|&c| c != '\u{FEFF}').count(), number }, rest)
}

fn is_indent(c: char) -> bool {
    let is_drawing = ('\u{2500}'..='\u{25FF}').contains(&c);
    c.is_whitespace() || is_drawing || "|+-*>`\\._•·→↳\u{FEFF}".contains(c)
}

/// As in `7`, `[7]`, `1.2.1`, `1,2:` and `2-1.`.
fn leading_number(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_prefix(['[', '(', '#']).map_or(text, str::trim_start);
    let after =
        inner.trim_start_matches(|c: char| c.is_ascii_digit() || NUMBER_SEPARATORS.contains(&c));
    let number = inner.split_at(inner.len() - after.len()).0.trim_end_matches(NUMBER_SEPARATORS);
    let after = after.trim_start_matches([']', ')', ':']);
    let is_type = number.parse().ok().and_then(ControlType::from_id).is_some();
    // Seconds since the start, as in `[  12.345]`, are a log's prefix.
    let is_time = number.parse::<f64>().is_ok()
        && number.split_once('.').is_some_and(|(_, part)| part.len() > 2 || text.starts_with("[ "));
    let is_number = number.starts_with(|c: char| c.is_ascii_digit()) && !is_type && !is_time;
    if is_number && after.starts_with(char::is_whitespace) { Some((number, after)) } else { None }
}

#[derive(PartialEq)]
pub(super) enum Depths {
    /// The margins show no structure.
    Flat,
    /// One for each line.
    Nested(Vec<usize>),
    /// The first line that has no parent.
    Misplaced { index: usize },
}

pub(super) fn depths(margins: &[Margin]) -> Depths {
    // Numbers are either padded to one width, or push the rest of their line to the right.
    let padded: Vec<usize> = margins.iter().map(|margin| margin.width).collect();
    let unpadded: Vec<usize> =
        margins.iter().map(|margin| margin.width - margin.number.len()).collect();
    let has_paths = margins.iter().any(|margin| margin.number.contains(NUMBER_SEPARATORS));
    let is_flat = is_level(&padded) || is_level(&unpadded);
    if has_paths {
        let depths = by_path(margins);
        // The top element has no number in AutoHotkey 2, and so a narrower margin.
        let may_be_indented = !is_flat && !margins[0].number.is_empty();
        if matches!(depths, Depths::Nested(_)) || !may_be_indented {
            return depths;
        }
    }
    if is_flat {
        return Depths::Flat;
    }
    let mut widths = [unpadded, padded];
    widths.sort_by_key(|widths| Reverse(step(widths)));
    match by_indent(&widths[0]) {
        Depths::Misplaced { .. } => by_indent(&widths[1]),
        depths => depths,
    }
}

fn is_level(widths: &[usize]) -> bool {
    widths.array_windows().all(|[a, b]| a == b)
}

/// How far one level is indented. The top element may lack the bullet that the others have.
fn step(widths: &[usize]) -> usize {
    let mut steps = widths.array_windows().skip(1).map(|&[a, b]| b.saturating_sub(a));
    steps.find(|&step| step > 0).unwrap_or(usize::MAX)
}

fn by_indent(widths: &[usize]) -> Depths {
    let step = step(widths);
    let mut open: Vec<usize> = Vec::new();
    let mut depths = Vec::with_capacity(widths.len());
    for (index, &width) in widths.iter().enumerate() {
        let mut closed = None;
        while let Some(last) = open.pop_if(|last| *last >= width) {
            closed = Some(last);
        }
        let has_place = match closed {
            Some(sibling) => sibling == width,
            None => index < 2 || width - widths[index - 1] == step,
        };
        if !has_place {
            return Depths::Misplaced { index };
        }
        depths.push(open.len());
        open.push(width);
    }
    Depths::Nested(depths)
}

/// Each number is that of the element's parent, with one more part.
fn by_path(margins: &[Margin]) -> Depths {
    let top_parent = parent_number(margins[0].number);
    let mut open: Vec<&str> = Vec::new();
    let mut depths = Vec::with_capacity(margins.len());
    for (index, margin) in margins.iter().enumerate() {
        let parent = parent_number(margin.number);
        while open.pop_if(|last| Some(*last) != parent).is_some() {}
        if open.is_empty() && parent != top_parent {
            return Depths::Misplaced { index };
        }
        depths.push(open.len());
        open.push(margin.number);
    }
    Depths::Nested(depths)
}

fn parent_number(number: &str) -> Option<&str> {
    if number.is_empty() {
        return None;
    }
    Some(number.rsplit_once(NUMBER_SEPARATORS).map_or("", |(parent, _)| parent))
}
