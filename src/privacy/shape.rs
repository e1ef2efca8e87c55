//! What the form of an id or class name says about how long it will last.
//!
//! A false alarm costs more trust than a miss, so each rule names one toolkit's habit, and
//! anything else counts as written by a programmer.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Authored,
    /// Changes on every run. Holds what the value looks like, as in "a window handle".
    Generated(&'static str),
    /// Changes between builds, runtimes or machines.
    BuildSpecific(&'static str),
    /// Numbers a row of data, as `row_17` does.
    RowNumber,
}

/// Dialog and command ids are 16 bits wide; window handles lie above them.
const LARGEST_CONTROL_ID: u64 = 0xFFFF;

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
const ROW_WORDS: &[&str] = &["row", "item", "cell", "listitem", "list_id", "index", "record"];

impl Shape {
    pub(super) fn of(value: &str) -> Self {
        if value.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            Self::Authored
        } else if let Some(kind) = generated(value) {
            Self::Generated(kind)
        } else if let Some(kind) = build_specific(value) {
            Self::BuildSpecific(kind)
        } else if is_row_number(value) {
            Self::RowNumber
        } else {
            Self::Authored
        }
    }
}

fn generated(value: &str) -> Option<&'static str> {
    let is_counter = |prefix: &&str| value.strip_prefix(prefix).is_some_and(is_number);
    let is_address = |prefix: &str| {
        let rest = value.strip_prefix(prefix).and_then(|rest| rest.split(':').next());
        rest.is_some_and(|address| address.len() >= 6 && is_hex(address))
    };
    if is_number(value) && value.parse().map_or(true, |id: u64| id > LARGEST_CONTROL_ID) {
        Some("a window handle")
    } else if is_runtime_id(value) {
        Some("a runtime id")
    } else if holds_guid(value) {
        Some("a GUID")
    } else if value.split(|c: char| !c.is_ascii_alphanumeric()).any(is_hash) {
        Some("a hash")
    } else if COUNTER_PREFIXES.iter().any(is_counter) {
        Some("a toolkit's counter")
    } else if holds_react_id(value) {
        Some("a React id")
    } else if is_address("ATL:") || is_address("Afx:") {
        Some("a memory address")
    } else {
        None
    }
}

fn build_specific(value: &str) -> Option<&'static str> {
    let number_follows = |marker: &str| {
        let is_numbered = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit());
        value.contains(marker) && value.split(marker).skip(1).any(is_numbered)
    };
    let forms_hash = value.strip_prefix("WindowsForms10.").and_then(|rest| rest.split_once(".app"));
    let is_versioned = |prefix: &str| {
        let version = value.strip_prefix(prefix).unwrap_or_default();
        version.bytes().take_while(u8::is_ascii_digit).count() >= 2
    };
    let is_css_hash = |class: &str| {
        let hash = class.strip_prefix("css-").and_then(|rest| rest.split('-').next());
        hash.is_some_and(|hash| hash.len() >= 5 && hash.contains(|c: char| c.is_ascii_digit()))
    };
    if forms_hash.is_some_and(|(_, rest)| rest.split('.').nth(2).is_some_and(|h| !h.is_empty())) {
        Some("a Windows Forms class with its build hash")
    } else if number_follows("_QMLTYPE_") || number_follows("_QML_") {
        Some("a numbered QML type")
    } else if value.strip_prefix("view_").is_some_and(is_number) {
        Some("a Chromium view number")
    } else if is_versioned("AfxWnd") || (is_versioned("Qt") && value.contains("QWindow")) {
        Some("a class with its toolkit's version")
    } else if value.split(' ').any(is_css_hash) {
        Some("a hashed CSS class")
    } else {
        None
    }
}

fn is_row_number(value: &str) -> bool {
    let stem = value.trim_end_matches(|c: char| c.is_ascii_digit() || "_- ".contains(c));
    let number = value.strip_prefix(stem).unwrap_or_default();
    // `Item 57601` is a menu's command id.
    let is_command = stem == "Item" && number.len() > 3;
    let last_word = stem.rsplit(['_', '-', ' ', '.']).next().unwrap_or(stem);
    let names_a_row = |word: &str| ROW_WORDS.iter().any(|row| row.eq_ignore_ascii_case(word));
    number.contains(|c: char| c.is_ascii_digit())
        && !is_command
        && (names_a_row(stem) || names_a_row(last_word))
}

fn is_number(value: &str) -> bool {
    !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_hex(value: &str) -> bool {
    value.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A long hex token, with its digits and letters mixed as no word and number are.
fn is_hash(token: &str) -> bool {
    let changes = |pair: &&[u8]| pair[0].is_ascii_digit() != pair[1].is_ascii_digit();
    token.len() >= 12 && is_hex(token) && token.as_bytes().windows(2).filter(changes).count() >= 3
}

fn is_runtime_id(value: &str) -> bool {
    (value.starts_with("42.") || value.starts_with("7."))
        && value.len() >= 8
        && value.split('.').all(|part| is_number(part.trim_start_matches('-')))
}

fn holds_guid(value: &str) -> bool {
    let is_dashed_guid = |window: &[u8]| {
        window.iter().enumerate().all(|(at, byte)| match at {
            8 | 13 | 18 | 23 => matches!(byte, b'-' | b'_'),
            _ => byte.is_ascii_hexdigit(),
        })
    };
    value.as_bytes().windows(36).any(is_dashed_guid)
        || value.split(|c: char| !c.is_ascii_hexdigit()).any(|run| run.len() >= 32)
}

/// `useId` writes `:r1f:`, `«r1f»` or `_r_1f_`, by version.
fn holds_react_id(value: &str) -> bool {
    let is_counter = |counter: &str| {
        (1..=3).contains(&counter.len())
            && counter.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'v'))
    };
    [(":r", ':'), ("«r", '»'), ("_r_", '_')].iter().any(|&(opening, closing)| {
        value.contains(opening)
            && value.split_once(opening).is_some_and(|(before, rest)| {
                (before.is_empty() || before.ends_with('-'))
                    && rest.split_once(closing).is_some_and(|(counter, _)| is_counter(counter))
            })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_all(values: &str, is_expected: fn(Shape) -> bool) {
        for value in values.split(", ") {
            assert!(is_expected(Shape::of(value)), "{value} is {:?}", Shape::of(value));
        }
    }

    #[test]
    fn values_that_change_on_every_run() {
        assert_all(
            "a3f9c2e1b7d4, btn-5F0C81D2AA97E3, \
             918734, 42.333896.3.1, JavaFX87, ember123, :r1f:, radix-:r2:, mui-42, ext-gen1024, \
             ATL:0064A1B8, Afx:00400000:8:00010003, tab-7c1e52b4-09ad-4f63-8b27-d5a3e6f0c918",
            |shape| matches!(shape, Shape::Generated(_)),
        );
    }

    #[test]
    fn values_that_change_with_the_build() {
        assert_all(
            "WindowsForms10.EDIT.app.0.2bf8098_r9_ad1, LoginForm_QMLTYPE_42, Button_QML_7, \
             view_1012, Qt5152QWindowIcon, AfxWnd140u, card css-1x2y3z",
            |shape| matches!(shape, Shape::BuildSpecific(_)),
        );
    }

    #[test]
    fn values_that_number_rows() {
        assert_all("row_17, Item 3, list_id_11_3, Row0", |shape| shape == Shape::RowNumber);
    }

    #[test]
    fn look_alikes_are_authored() {
        assert_all(
            "feedface2024, \
             1, 1148, 59648, Item 57601, num7Button, textBox1, #32770, SysListView32, ATL:, \
             RICHEDIT50W, Chrome_WidgetWin_1, WindowsForms10.EDIT.app.0., HwndWrapper[, \
             mmui::rich::View, member12, preview_1, css-grid, LoginForm_QMLTYPE_, arrow1",
            |shape| shape == Shape::Authored,
        );
    }
}
