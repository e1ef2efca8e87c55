//! The spellings of flags, numbers and the like.

use std::borrow::Cow;

use crate::dump::tree::Bounds;

#[inline]
pub(crate) fn truth(value: &str) -> Option<bool> {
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
pub(crate) fn coordinate(value: &str) -> i32 {
    value.parse().unwrap_or_else(|_| match value.trim().replace('∞', "inf").parse::<f64>() {
        // The cast saturates, to the stand-ins for infinity.
        Ok(number) if !number.is_nan() => number.round() as i32,
        _ => Bounds::MISSING,
    })
}

/// In decimal, and empty for no window.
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
