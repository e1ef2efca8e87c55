//! Writes that leave either the old file or the whole new one.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::real_path::{is_device, names_a_folder, real_path};

/// A killed run can leave a draft behind. Its name hides it, and says whose it is.
const DRAFT_PREFIX: &str = ".uia-selector-report-";
const DRAFT_SUFFIX: &str = ".tmp";

/// Creates or replaces `path`, and its missing parent folders, with what `fill` writes.
/// It replaces what a link points to, and not the link.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if names_a_folder(path) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let target = if is_device(path) { path.to_owned() } else { real_path(path) };
    if is_device(&target) {
        return write_buffered(fs::OpenOptions::new().write(true).open(target)?, fill);
    }
    let existing = fs::metadata(&target).ok();
    let folder = target.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;

    // tempfile would make the file private. Opening it here gives it the usual permissions.
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, |name| fs::File::create_new(name))?;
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

/// Whether a file is one that [`write_atomically`] had not yet put in its place.
pub(super) fn is_draft(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX)
}
