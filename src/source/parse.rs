//! Reads and parses the files of test code, in parallel.

use std::path::Path;

use encoding_rs::Encoding;
use rayon::iter::Either::{Left, Right};
use rayon::prelude::*;

use super::forms::{self, Wrapper};
use super::language::Language;
use super::selenium_version::Versions;
use super::sources::{self, Sources};
use super::syntax::File;
use super::{Edited, platform};
use crate::files::{Cause, InputError};

struct Parser<'a> {
    sources: &'a Sources,
    code_page: Option<&'static Encoding>,
    wrappers: &'a [Wrapper],
    edited: &'a Edited,
}

pub(super) struct Parsed {
    pub files: Vec<File>,
    /// The names of the files that were left out as copies of a library.
    pub libraries: Vec<String>,
    pub unreadable: Vec<InputError>,
}

/// The `edited` files are read in place of those on disk.
pub(super) fn parse(
    sources: &Sources,
    code_page: Option<&'static Encoding>,
    wrappers: &[Wrapper],
    edited: &Edited,
) -> Parsed {
    Parser { sources, code_page, wrappers, edited }.parse()
}

impl Parser<'_> {
    fn parse(&self) -> Parsed {
        let reads_scripts = self.has_winapp_suite();
        let wanted = self
            .sources
            .files
            .par_iter()
            .filter(|(_, (_, language))| reads_scripts || *language != Language::PowerShell);
        let parsed = wanted.map(|(name, (path, language))| {
            let file =
                self.text(name, path).and_then(|text| Ok(File::parse(name, *language, &text)?));
            file.map_err(|cause| InputError::whole_file(Path::new(name), cause))
        });
        let (files, unreadable): (Vec<_>, Vec<_>) =
            parsed.partition_map(|file| file.map_or_else(Right, Left));
        let (libraries, mut files): (Vec<_>, Vec<_>) =
            files.into_iter().partition(platform::is_library);
        let mut versions = Versions::default();
        for (index, file) in files.iter_mut().enumerate() {
            file.index = index;
            if let Some((path, Language::CSharp)) = self.sources.files.get(&file.name) {
                file.selenium = versions.for_source(path);
            }
        }
        let libraries = libraries.into_iter().map(|file| file.name).collect();
        Parsed { files, libraries, unreadable }
    }

    fn text(&self, name: &str, path: &Path) -> Result<String, Cause> {
        match self.edited.get(name) {
            Some(bytes) => sources::decode(bytes, self.code_page),
            None => sources::decode(&sources::read(path)?, self.code_page),
        }
    }

    /// Most PowerShell beside a suite builds or installs something, and is then left alone.
    fn has_winapp_suite(&self) -> bool {
        let mut scripts = Vec::new();
        for (name, (path, language)) in &self.sources.files {
            if *language != Language::PowerShell {
                continue;
            }
            match self.text(name, path) {
                Ok(text) => scripts.push(text),
                // It may be the suite, so its error must be reported.
                Err(Cause::Io(_)) => return true,
                Err(_) => {}
            }
        }
        forms::is_winapp_suite(&scripts, self.wrappers)
    }
}
