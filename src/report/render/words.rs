//! Small turns of phrase that several outputs share.

/// As in `1 screen` and `3 screens`.
pub(crate) fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}
