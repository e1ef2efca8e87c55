//! XPath 1.0's functions on strings and numbers, where Rust's own differ.

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\r' | '\n')
}

/// Digits with an optional sign and point, and else NaN.
pub(crate) fn number(text: &str) -> f64 {
    let digits = text.trim_matches(is_space);
    let unsigned = digits.strip_prefix('-').unwrap_or(digits);
    let is_decimal = unsigned.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    if is_decimal { digits.parse().unwrap_or(f64::NAN) } else { f64::NAN }
}

pub(crate) fn string(number: f64) -> String {
    match number {
        0.0 => "0".into(),
        f64::INFINITY => "Infinity".into(),
        f64::NEG_INFINITY => "-Infinity".into(),
        _ => number.to_string(),
    }
}

/// Halves go up, and a small negative number becomes -0.
pub(crate) fn round(number: f64) -> f64 {
    let floor = number.floor();
    let rounded = if number - floor >= 0.5 { floor + 1.0 } else { floor };
    rounded.copysign(number)
}

pub(crate) fn substring(text: &str, start: f64, length: Option<f64>) -> String {
    let first = round(start);
    let end = length.map_or(f64::INFINITY, |length| first + round(length));
    let numbered = (1u32..).zip(text.chars());
    let kept = numbered.filter(|&(position, _)| (first..end).contains(&f64::from(position)));
    kept.map(|(_, c)| c).collect()
}

pub(crate) fn normalize_space(text: &str) -> String {
    text.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(crate) fn translate(text: &str, from: &str, to: &str) -> String {
    let translated =
        text.chars().filter_map(|c| match from.chars().position(|listed| listed == c) {
            Some(place) => to.chars().nth(place),
            None => Some(c),
        });
    translated.collect()
}
