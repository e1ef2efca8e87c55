//! Files that are recognised under any spelling of their paths.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::real_path::{is_device, real_path};

/// The usual file systems of Windows and macOS ignore letter case.
const IGNORES_CASE: bool = cfg!(any(windows, target_os = "macos"));

/// None of the files need exist yet.
#[derive(Default)]
pub(crate) struct FileSet {
    /// Real paths by their file name in lower case, so that a look-up opens few files.
    by_name: HashMap<String, Vec<PathBuf>>,
}

impl FileSet {
    pub(crate) fn of(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut set = Self::default();
        for path in paths {
            set.insert(path.as_ref());
        }
        set
    }

    pub(crate) fn insert(&mut self, path: &Path) {
        // Writing to a pipe or a device replaces nothing.
        if !is_device(path) {
            let real = real_path(path);
            self.by_name.entry(lower_case_name(&real)).or_default().push(real);
        }
    }

    /// Whether writing to `path` would replace one of the files.
    pub(crate) fn contains(&self, path: &Path) -> bool {
        let real = real_path(path);
        let Some(namesakes) = self.by_name.get(&lower_case_name(&real)) else { return false };
        namesakes.iter().any(|other| is_same_file(other, &real))
    }
}

fn lower_case_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// One file can have two real paths: through a network share, a second mount, or letter case.
fn is_same_file(a: &Path, b: &Path) -> bool {
    if a == b {
        true
    } else if a.is_file() && b.is_file() {
        same_file::is_same_file(a, b).unwrap_or(false)
    } else {
        IGNORES_CASE && a.to_string_lossy().to_lowercase() == b.to_string_lossy().to_lowercase()
    }
}
