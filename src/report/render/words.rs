//! Small turns of phrase that several outputs share.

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
