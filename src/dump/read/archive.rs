//! Opens an `.a11ytest` archive. Only its tree is unpacked, never its screenshot.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::files::{Cause, limits};

const MAGIC: &[u8] = b"PK\x03\x04";
const TREE: &str = "el.snapshot";
const BROKEN: Cause = Cause::Damaged("the archive is cut off, encrypted or damaged");

/// Calls `read` with the tree in the archive, or with `source` itself if that is no archive.
pub(super) fn unpacked<T>(
    source: &mut dyn Read,
    read: impl FnOnce(&mut dyn Read) -> Result<T, Cause>,
) -> Result<T, Cause> {
    let mut bytes = Vec::new();
    source.take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes != MAGIC {
        return read(&mut bytes.chain(source));
    }
    source.take(limits::ARCHIVE_BYTES.most as u64).read_to_end(&mut bytes)?;
    limits::ARCHIVE_BYTES.check(bytes.len())?;
    if memchr::memmem::find(&bytes, TREE.as_bytes()).is_none() {
        return Err(Cause::NotADump("it is an archive without an el.snapshot"));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| BROKEN)?;
    let entry = archive.by_name(TREE).map_err(|_| BROKEN)?;
    let size = entry.size();
    limits::UNPACKED_BYTES.check(usize::try_from(size).unwrap_or(usize::MAX))?;
    // One byte more, so that the entry reaches its end and verifies its checksum.
    read(&mut entry.take(size + 1))
}
