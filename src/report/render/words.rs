//! Small turns of phrase that several outputs share.

use crate::report::SelectorReport;

/// As in `1 screen` and `3 screens`.
pub(crate) fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

/// As in `a, b, c and 12 more`.
pub(crate) fn some_of(names: &[impl AsRef<str>]) -> String {
    const MOST_NAMED: usize = 5;
    let named: Vec<&str> = names.iter().take(MOST_NAMED).map(AsRef::as_ref).collect();
    match names.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

/// As in `unmatched on orders.xml`. `dump` is the one that its diagnosis explains, ready to print.
pub(super) fn status_on(selector: &SelectorReport, dump: Option<&str>) -> String {
    let status = selector.status_in_words();
    match dump {
        Some(dump) if !selector.not_seen => match selector.fails_on_all() {
            Some(count) => format!("{status} on all {count} screens, such as {dump}"),
            None => format!("{status} on {dump}"),
        },
        _ => status.to_owned(),
    }
}
