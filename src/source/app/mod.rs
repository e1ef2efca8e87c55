//! Reads the ids and captions that an app's own source declares.
//!
//! `files` parses each file by its kind. `resources`, `csharp`, `xaml` and `other_code` then add what
//! they find to the `contents`, and `index` makes those into an [`App`], which answers look-ups.

mod contents;
mod csharp;
mod designer;
mod files;
mod index;
mod markup_value;
mod other_code;
mod resources;
mod toolkit;
mod xaml;
pub(super) mod xml;

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

pub(crate) use contents::{AppFile, Control, OwnId};
pub(crate) use index::{App, Lookup, Owner};

use crate::files::InputError;
use contents::Contents;
use files::Files;
use resources::Resources;

pub(crate) struct Request<'a> {
    pub paths: &'a [PathBuf],
    /// Test code declares nothing, even where it lies among the app's.
    pub test_paths: &'a [PathBuf],
    /// Files are named from its folder.
    pub catalog_path: &'a Path,
    pub code_page: Option<&'static Encoding>,
    /// Patterns of the ids that a library supplies, besides those of Windows and the toolkits.
    pub toolkit_ids: &'a [String],
}

pub(crate) fn read(request: &Request) -> Result<App, InputError> {
    let files = Files::read(request)?;
    let mut contents = Contents::default();
    let resources = Resources::read(&files.resources, &mut contents);
    let from_code = csharp::read(&files, &mut contents);
    xaml::read(&files.markup, &resources, &from_code, &mut contents);
    for text in &files.other_code {
        other_code::read(text, &mut contents);
    }
    contents.patterns.extend(request.toolkit_ids.iter().cloned());

    let mut app = App::of(contents);
    app.paths = files.paths;
    app.unparsed = files.unparsed;
    Ok(app)
}
