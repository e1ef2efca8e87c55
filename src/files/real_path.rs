//! Where a path leads, however it is spelled and whether or not its file exists yet.

use std::fs;
use std::path::{self, Component, Path, PathBuf};

/// As many as Linux follows. It ends a loop of links.
const MAX_LINKS: usize = 40;

/// The absolute path, free of links and `..`, that `path` names once its missing folders are made.
/// `new/../a.xml` is `a.xml` even while there is no `new`, and a broken link is what it points to.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    if let Ok(real) = fs::canonicalize(path) {
        return real;
    }
    let absolute = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut links_left = MAX_LINKS;
    follow(&absolute, &mut links_left)
}

fn follow(absolute: &Path, links_left: &mut usize) -> PathBuf {
    let mut real = PathBuf::new();
    for component in absolute.components() {
        match component {
            Component::Prefix(_) | Component::RootDir => real.push(component),
            Component::CurDir => {}
            Component::ParentDir => {
                real.pop();
            }
            Component::Normal(name) => {
                let next = real.join(name);
                real = match fs::read_link(&next) {
                    Ok(target) if *links_left > 0 => {
                        *links_left -= 1;
                        follow(&real.join(target), links_left)
                    }
                    // On Windows, this also mends letter case and short names such as `PROGRA~1`.
                    _ => fs::canonicalize(&next).unwrap_or(next),
                };
            }
        }
    }
    real
}

/// Whether it is a pipe or a device, such as `/dev/stdout`, which is written to and never replaced.
pub(super) fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// Whether it is a folder, or ends in a slash and so can only become one.
pub(crate) fn names_a_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(path::is_separator) || real_path(path).is_dir()
}
