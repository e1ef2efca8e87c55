//! What the form of an id or class name says about how long it will last.
//!
//! A check warns on it, `suggest` and `repair` write no selector against it, and `diff` weighs ids by
//! it. A value that fits no rule counts as written by a programmer.

use super::words::{is_digits, is_number, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Authored,
    /// Changes on every run. Holds what the value looks like, as in "a window handle".
    Generated(&'static str),
    /// Changes between builds, runtimes or machines.
    BuildSpecific(&'static str),
    /// Numbers a row or a cell, as `row_17` does.
    Position,
}

/// Dialog and command ids are 16 bits wide; window handles lie above them.
const LARGEST_CONTROL_ID: u64 = 0xFFFF;
/// A number this long is a timestamp or a record's key, and nothing that a programmer types.
const SHORTEST_SERIAL: usize = 7;
const SHORTEST_HASH: usize = 8;

const COUNTER_PREFIXES: &[&str] = &[
    "JavaFX",
    "ember",
    "mui-",
    "ext-gen",
    "ext-comp-",
    "ext-element-",
    "gwt-uid-",
    "ui-id-",
    "mat-input-",
    "mat-select-",
    "mat-option-",
    "mat-checkbox-",
    "cdk-overlay-",
    "rc_select_",
];
/// Words that count places when a number stands beside them.
const PLACE_WORDS: &str = "row cell col record index idx zeile fila ligne 第 行 列 项 項 条 행";
const CHINESE_NUMERALS: &str = "一二三四五六七八九十";

impl Shape {
    /// Toolkits' habits come first, since their values also hold hashes and long numbers.
    pub(crate) fn of(value: &str) -> Self {
        if let Some(kind) = made_by_a_toolkit(value) {
            Self::Generated(kind)
        } else if let Some(kind) = build_specific(value) {
            Self::BuildSpecific(kind)
        } else if let Some(kind) = made_from_data(value) {
            Self::Generated(kind)
        } else if counts_places(value) || is_numbered_item(value) {
            Self::Position
        } else {
            Self::Authored
        }
    }
}

fn made_by_a_toolkit(value: &str) -> Option<&'static str> {
    if is_digits(value) && value.parse().map_or(true, |id: u64| id > LARGEST_CONTROL_ID) {
        Some("a window handle")
    } else if is_runtime_id(value) {
        Some("a runtime id")
    } else if holds_guid(value) {
        Some("a GUID")
    } else if COUNTER_PREFIXES.iter().any(|prefix| is_digits(after(prefix, value))) {
        Some("a toolkit's counter")
    } else if holds_react_id(value) {
        Some("a React id")
    } else if starts_with_address(after("ATL:", value)) || starts_with_address(after("Afx:", value))
    {
        Some("a memory address")
    } else {
        None
    }
}

fn build_specific(value: &str) -> Option<&'static str> {
    let mut after_qml = value.split("_QMLTYPE_").skip(1).chain(value.split("_QML_").skip(1));
    if has_forms_hash(value) {
        Some("a Windows Forms class with its build hash")
    } else if after_qml.any(is_number) {
        Some("a numbered QML type")
    } else if is_digits(after("view_", value)) {
        Some("a Chromium view number")
    } else if starts_with_version(after("AfxWnd", value))
        || (starts_with_version(after("Qt", value)) && value.contains("QWindow"))
    {
        Some("a class with its toolkit's version")
    } else if value.split(' ').any(is_hashed_css_class) {
        Some("a hashed CSS class")
    } else {
        None
    }
}

fn made_from_data(value: &str) -> Option<&'static str> {
    let mut tokens = value.split(|c: char| !c.is_ascii_alphanumeric());
    if tokens.clone().any(is_hash) {
        Some("a hash")
    } else if words(value).any(|word| is_number(word) && word.chars().count() >= SHORTEST_SERIAL) {
        Some("a timestamp or a serial number")
    } else if holds_date(value) {
        Some("a date or a time")
    } else if tokens.any(is_random) {
        Some("a random token")
    } else {
        None
    }
}

/// Empty if `value` does not start with `prefix`.
fn after<'v>(prefix: &str, value: &'v str) -> &'v str {
    value.strip_prefix(prefix).unwrap_or_default()
}

fn is_hex(value: &str) -> bool {
    value.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn starts_with_address(rest: &str) -> bool {
    rest.split(':').next().is_some_and(|address| address.len() >= 6 && is_hex(address))
}

fn starts_with_version(rest: &str) -> bool {
    rest.get(..2).is_some_and(is_digits)
}

/// As `WindowsForms10.EDIT.app.0.2bf8098_r9_ad1` has, after `.app.0.`.
fn has_forms_hash(value: &str) -> bool {
    let Some((_, rest)) = after("WindowsForms10.", value).split_once(".app") else { return false };
    rest.split('.').nth(2).is_some_and(|hash| !hash.is_empty())
}

fn is_hashed_css_class(class: &str) -> bool {
    let hash = after("css-", class).split('-').next().unwrap_or_default();
    hash.len() >= 5 && hash.contains(|c: char| c.is_ascii_digit())
}

fn is_runtime_id(value: &str) -> bool {
    (value.starts_with("42.") || value.starts_with("7."))
        && value.len() >= 8
        && value.split('.').all(|part| is_digits(part.trim_start_matches('-')))
}

fn holds_guid(value: &str) -> bool {
    value.as_bytes().windows(36).any(is_dashed_guid)
        || value.split(|c: char| !c.is_ascii_hexdigit()).any(|run| run.len() >= 32)
}

fn is_dashed_guid(bytes: &[u8]) -> bool {
    bytes.iter().enumerate().all(|(at, byte)| match at {
        8 | 13 | 18 | 23 => matches!(byte, b'-' | b'_'),
        _ => byte.is_ascii_hexdigit(),
    })
}

/// `useId` writes `:r1f:`, `«r1f»` or `_r_1f_`, by version. Its counter is in base 32.
fn holds_react_id(value: &str) -> bool {
    [(":r", ':'), ("«r", '»'), ("_r_", '_')].into_iter().any(|(opening, closing)| {
        let Some((before, rest)) = value.split_once(opening) else { return false };
        let Some((counter, _)) = rest.split_once(closing) else { return false };
        (before.is_empty() || before.ends_with('-'))
            && (1..=3).contains(&counter.len())
            && counter.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'v'))
    })
}

/// A long hex token that mixes digits and letters. `facade01` is only a word and a number.
fn is_hash(token: &str) -> bool {
    if token.len() < SHORTEST_HASH || !is_hex(token) || !token.contains(char::is_numeric) {
        return false;
    }
    match words(token).collect::<Vec<_>>()[..] {
        [_] => false,
        [first, _] => is_number(first) || first.len() < 5,
        _ => true,
    }
}

/// Three numbers one sign apart: a day with its year first or last, or a time.
fn holds_date(value: &str) -> bool {
    let numbers: Vec<&str> = value.split(|c: char| !c.is_ascii_digit()).collect();
    numbers.windows(3).any(|three| match [three[0].len(), three[1].len(), three[2].len()] {
        [2, 2, 2] => true,
        [4, 1 | 2, 1 | 2] => is_year(three[0]),
        [1 | 2, 1 | 2, 4] => is_year(three[2]),
        _ => false,
    })
}

fn is_year(four_digits: &str) -> bool {
    four_digits.starts_with("19") || four_digits.starts_with("20")
}

/// A random token changes between cases and digits far more often than words do, so it falls into
/// many short pieces. `x7Kq9ZpL2m` is random, and `address1Line2Column3` is not.
fn is_random(token: &str) -> bool {
    const FEWEST_PIECES: usize = 5;
    /// With this many numbers among them, the pieces may be longer.
    const MANY_NUMBERS: usize = 3;
    const LONGEST_AVERAGE_WITH_MANY_NUMBERS: usize = 3;
    const LONGEST_AVERAGE: usize = 2;
    const LONGEST_PIECE: usize = 4;

    let pieces = words(token).count();
    if pieces < FEWEST_PIECES {
        return false;
    }
    if words(token).filter(|word| is_number(word)).count() >= MANY_NUMBERS {
        return token.len() <= LONGEST_AVERAGE_WITH_MANY_NUMBERS * pieces;
    }
    token.len() <= LONGEST_AVERAGE * pieces && words(token).all(|word| word.len() <= LONGEST_PIECE)
}

/// As `gridRow3`, `3行目`, `第三行` and `tabs[2]` do.
fn counts_places(value: &str) -> bool {
    let mut subscripts = value.split('[').skip(1).filter_map(|rest| rest.split_once(']'));
    subscripts.any(|(index, _)| is_number(index) && index.chars().all(char::is_numeric))
        || words(value).zip(words(value).skip(1)).any(|(a, b)| {
            (is_number(b) && is_place_word(a))
                || (is_number(a) && !b.is_ascii() && is_place_word(b))
                || (a == "第" && CHINESE_NUMERALS.contains(b))
        })
}

fn is_place_word(word: &str) -> bool {
    PLACE_WORDS.split(' ').any(|place| place.eq_ignore_ascii_case(word))
}

/// As `Item 3` is. `menuItem1` is a designer's name, and `Item 57601` a menu's command id.
fn is_numbered_item(value: &str) -> bool {
    let stem = value.trim_end_matches(|c: char| c.is_ascii_digit() || "_- ".contains(c));
    let number = after(stem, value);
    if !number.contains(|c: char| c.is_ascii_digit()) || (stem == "Item" && number.len() > 3) {
        return false;
    }
    let last_part = stem.rsplit(['_', '-', ' ', '.']).next().unwrap_or(stem);
    stem.eq_ignore_ascii_case("list_id")
        || last_part.eq_ignore_ascii_case("item")
        || last_part.eq_ignore_ascii_case("listitem")
}
