//! Writes that leave either the old file or the whole new one.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Creates or replaces `path`, and its missing parent folders, with what `fill` writes.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A pipe or a device, such as /dev/stdout, must be written to and never replaced.
        return write_buffered(fs::OpenOptions::new().write(true).open(path)?, fill);
    }
    // Replace what a link points to, not the link.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;

    // tempfile would make the file private. Opening it here gives it the usual permissions.
    let draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    write_buffered(draft.as_file(), fill)?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}

fn write_buffered(
    file: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, file);
    fill(&mut out)?;
    out.flush()
}

/// Whether writing to one path would replace the other. Neither need exist yet.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    let is_device = fs::metadata(a).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir());
    !is_device && full_path(a).is_some_and(|a| Some(a) == full_path(b))
}

fn full_path(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok()
}
