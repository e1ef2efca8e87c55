//! Reads flags, numbers and rectangles, in the spellings that dumps use.

use std::borrow::Cow;

use crate::dump::tree::Bounds;

#[inline]
pub(super) fn truth(value: &str) -> Option<bool> {
    match value {
        "True" | "true" | "1" => Some(true),
        "False" | "false" | "0" => Some(false),
        _ => value.trim().to_ascii_lowercase().parse().ok(),
    }
}

/// For a key that may hold either a flag or a number.
pub(super) fn count(value: &str) -> usize {
    value.parse().unwrap_or(usize::from(truth(value) == Some(true)))
}

#[inline]
pub(super) fn coordinate(value: &str) -> i32 {
    value.parse().unwrap_or_else(|_| match value.trim().replace('∞', "inf").parse::<f64>() {
        // The cast saturates, which gives `Bounds::INFINITY` or `NEGATIVE_INFINITY`.
        Ok(number) if !number.is_nan() => number.round() as i32,
        _ => Bounds::MISSING,
    })
}

/// A window handle in decimal; empty if the element has no window.
pub(super) fn handle(value: &str) -> Cow<'_, str> {
    let hexadecimal =
        value.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
    match hexadecimal.or_else(|| value.parse().ok()) {
        Some(0) => "".into(),
        Some(number) => number.to_string().into(),
        None => value.into(),
    }
}

pub(super) fn orientation(value: &str) -> &str {
    match value {
        "0" => "None",
        "1" => "Horizontal",
        "2" => "Vertical",
        _ => value,
    }
}

/// The first four numbers in a rectangle such as `(L1, T2, R3, B4)` or `1.5,2,3,4`.
pub(super) fn four_numbers(text: &str) -> Option<[i32; 4]> {
    let mut numbers = text
        .split(|c: char| !c.is_ascii_digit() && c != '-' && c != '.')
        .filter_map(|number| number.parse::<f64>().ok())
        .map(|number| number.round() as i32);
    Some([numbers.next()?, numbers.next()?, numbers.next()?, numbers.next()?])
}

/// Left, top, right and bottom as x, y, width and height.
pub(super) fn from_corners([left, top, right, bottom]: [i32; 4]) -> [i32; 4] {
    [left, top, right.saturating_sub(left), bottom.saturating_sub(top)]
}
