//! Pure functions on `&str`. They never see a dump: `privacy` calls them on its behalf.

pub(crate) mod escapes;

pub(crate) fn contains_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}
