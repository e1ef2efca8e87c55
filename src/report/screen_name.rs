//! The name of the screen that a dump shows, which its file gives it.

/// The file's name, less its last extension. `dump` is a path as reports show it.
pub(crate) fn screen_name(dump: &str) -> &str {
    let file = dump.rsplit('/').next().unwrap_or(dump);
    match file.rsplit_once('.') {
        Some((stem, _)) if !stem.is_empty() => stem,
        _ => file,
    }
}

/// Equal for the dumps of one screen. As on Windows, letter case makes no difference.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ScreenKey(String);

impl ScreenKey {
    pub(crate) fn of(dump: &str) -> Self {
        Self(screen_name(dump).to_lowercase())
    }
}
