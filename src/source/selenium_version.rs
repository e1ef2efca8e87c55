//! The version of Selenium that a C# project uses.

use std::fs;
use std::path::Path;

use foldhash::HashMap;

use super::app::xml::{self, Element};
use super::sources;

/// Each NuGet package that brings Selenium, and its first major version that brings Selenium 4.
const PACKAGES: [(&str, u32); 4] = [
    ("Selenium.WebDriver", 4),
    ("Selenium.Support", 4),
    ("Appium.WebDriver", 5),
    ("Microsoft.WinAppDriver.Appium.WebDriver", u32::MAX),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Version {
    Three,
    Four,
}

/// Looks into each folder once.
#[derive(Default)]
pub(super) struct Versions<'a> {
    by_folder: HashMap<&'a Path, Option<Version>>,
}

impl<'a> Versions<'a> {
    /// By the nearest project file above a C# file that gives one, as far as the top of the repository.
    pub(super) fn for_source(&mut self, source: &'a Path) -> Option<Version> {
        self.for_folder(source.parent()?)
    }

    fn for_folder(&mut self, folder: &'a Path) -> Option<Version> {
        if let Some(&known) = self.by_folder.get(folder) {
            return known;
        }
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut found =
            paths.filter(|path| lists_packages(path)).filter_map(|path| version_in(&path)).max();
        if found.is_none() && !folder.join(".git").exists() {
            found = folder.parent().and_then(|parent| self.for_folder(parent));
        }
        self.by_folder.insert(folder, found);
        found
    }
}

fn lists_packages(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_shared =
        matches!(&*name, "packages.config" | "directory.packages.props" | "directory.build.props");
    (is_shared || name.ends_with(".csproj")) && path.is_file()
}

fn version_in(project: &Path) -> Option<Version> {
    let text = sources::decode(&sources::read(project).ok()?, None).ok()?;
    newest(&xml::parse(&text).ok()?)
}

fn newest(element: &Element) -> Option<Version> {
    element.children.iter().filter_map(newest).chain(version_of(element)).max()
}

fn version_of(reference: &Element) -> Option<Version> {
    let package = setting(reference, &["include", "update", "id"])?;
    let (_, first) = PACKAGES.iter().find(|(name, _)| name.eq_ignore_ascii_case(package))?;
    let version = setting(reference, &["version", "versionoverride"])?;
    let major: u32 =
        version.trim().trim_start_matches('[').split(['.', ',', ']']).next()?.parse().ok()?;
    Some(if major >= *first { Version::Four } else { Version::Three })
}

/// An attribute, or a child, that has one of these names in any case.
fn setting<'e>(element: &'e Element, names: &[&str]) -> Option<&'e str> {
    let attributes = element.attributes.iter().map(|it| (&it.name, &it.value));
    let mut all = attributes.chain(element.children.iter().map(|it| (&it.name, &it.text)));
    let (_, value) = all.find(|(name, _)| names.contains(&name.local.to_lowercase().as_str()))?;
    Some(value)
}
