//! The files in `redact`'s output folder that it did not write. A check would still read them.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::anyhow;

use super::outputs::Inputs;
use super::settings::Log;
use crate::dump::tree::{Element, Property};
use crate::dump::{REDACTED_START, read};
use crate::files::{FileSet, InputError, display_path, listing, real_path};

/// Names each file of `folder` that the run neither read nor wrote. With `prune`, it removes the
/// redacted dumps among them, and returns their paths.
pub(super) fn review(
    folder: &Path,
    inputs: &Inputs,
    written: &FileSet,
    prune: bool,
    log: Log,
) -> anyhow::Result<Vec<String>> {
    let files = listing::files_in(&real_path(folder));
    let mut removed = Vec::new();
    for path in files.map_err(|error| InputError::whole_file(folder, error))? {
        let file_name = path.file_name().unwrap_or_default();
        if listing::is_hidden(&path) || written.contains(&path) || inputs.contains(&path) {
            continue;
        }
        let name = display_path(&folder.join(file_name));
        if !is_redacted_dump(&path) {
            log.note(format_args!("{name}: not written by this run, and left as it is"));
        } else if prune {
            fs::remove_file(&path).map_err(|error| anyhow!("remove {name}: {}", error.kind()))?;
            removed.push(name);
        } else {
            log.warning(format_args!("{name}: left from an earlier run; --prune removes it"));
        }
    }
    Ok(removed)
}

/// A plain file that starts as `redact` starts one, is whole, and has had no text added since.
fn is_redacted_dump(path: &Path) -> bool {
    if !fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_file()) {
        return false;
    }
    let Ok(mut file) = File::open(path) else { return false };
    let mut start = [0; REDACTED_START.len()];
    if file.read_exact(&mut start).is_err() || start != REDACTED_START.as_bytes() {
        return false;
    }
    let Ok(mut file) = File::open(path) else { return false };
    read::read_seekable("", &mut file, None)
        .is_ok_and(|capture| !capture.tree.elements().any(has_text))
}

fn has_text(element: Element) -> bool {
    let mut texts =
        Property::CONTENT.iter().filter_map(|&property| element.text(property).captured());
    texts.any(|text| !text.is_empty())
}
