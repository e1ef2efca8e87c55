//! What Selenium's own `By.Id`, `By.Name` and `By.ClassName` send. Selenium 3 sends the strategy
//! of that name, and Selenium 4 sends CSS.

use std::fs;
use std::path::Path;

use super::app::xml::{self, Element};
use super::language::Language;
use super::locator::Locator;
use super::sources;
use crate::selector::dialect::{Dialect, Strategy};

/// Each NuGet package that brings Selenium, and its first major version that brings Selenium 4.
const PACKAGES: [(&str, u32); 4] = [
    ("Selenium.WebDriver", 4),
    ("Selenium.Support", 4),
    ("Appium.WebDriver", 5),
    ("Microsoft.WinAppDriver.Appium.WebDriver", u32::MAX),
];
/// What .NET's client puts a backslash before.
const ESCAPED: &str = " '\"\\#.:;,!?+<>=~*^$|%&@`{}-/[]()";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Version {
    Three,
    Four,
}

/// How a search reaches its driver.
pub(super) enum Sent {
    /// Or as CSS that finds the same.
    AsWritten,
    AsCss(String),
    /// The entry does not say what the driver will do.
    InDoubt(Doubt),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub(crate) enum Doubt {
    #[error(
        "Selenium 4 sends By.Id, By.Name and By.ClassName as CSS, which WinAppDriver refuses; checked as MobileBy, which the code should use"
    )]
    Refused,
    #[error(
        "no project file gives Selenium's version; checked as Selenium 3, since NovaWindows misreads the CSS that Selenium 4 sends"
    )]
    UnknownVersion,
}

pub(super) fn sent(locator: &Locator, dialect: Dialect) -> Sent {
    let using = locator.search.using;
    let value = &locator.search.query;
    let file = locator.site.file;
    let escaped = escaped(value);
    let css = match using {
        _ if !locator.is_selenium_by => return Sent::AsWritten,
        Strategy::Id => format!("#{escaped}"),
        Strategy::Name => format!("*[name =\"{escaped}\"]"),
        Strategy::ClassName => format!(".{escaped}"),
        _ => return Sent::AsWritten,
    };
    let has_hex_escape = value.starts_with(|c: char| c.is_ascii_digit());
    let is_past_latin_1 = using == Strategy::ClassName && value.contains(|c| c > '\u{FF}');
    match (dialect.name, file.selenium) {
        // FlaUI.WebDriver speaks only the protocol in which every version sends CSS.
        ("flaui", _) if using == Strategy::Id => Sent::AsCss(css),
        _ if file.language != Language::CSharp => Sent::AsWritten,
        ("flaui", _) if has_hex_escape || is_past_latin_1 => Sent::AsCss(css),
        ("novawindows", version) if using != Strategy::Id && value.contains(is_escaped) => {
            match version {
                Some(Version::Four) => Sent::AsCss(css),
                Some(Version::Three) => Sent::AsWritten,
                None => Sent::InDoubt(Doubt::UnknownVersion),
            }
        }
        ("winappdriver", Some(Version::Four)) => Sent::InDoubt(Doubt::Refused),
        _ => Sent::AsWritten,
    }
}

fn is_escaped(character: char) -> bool {
    ESCAPED.contains(character)
}

fn escaped(value: &str) -> String {
    let mut written = String::new();
    for character in value.chars() {
        if written.is_empty() && character.is_ascii_digit() {
            written = format!("\\3{character} ");
            continue;
        }
        if is_escaped(character) {
            written.push('\\');
        }
        written.push(character);
    }
    written
}

/// By the nearest project file above a C# file that gives one, as far as the top of the repository.
pub(super) fn version_for(source: &Path) -> Option<Version> {
    for folder in source.ancestors().skip(1) {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let found =
            paths.filter(|path| lists_packages(path)).filter_map(|path| version_in(&path)).max();
        if found.is_some() || folder.join(".git").exists() {
            return found;
        }
    }
    None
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
