//! What Selenium's own `By.Id`, `By.Name` and `By.ClassName` send. Selenium 3 sends the strategy
//! of that name, and Selenium 4 sends CSS.

use super::language::Language;
use super::locator::Locator;
use super::selenium_version::Version;
use crate::selector::dialect::{Dialect, Strategy};

/// What .NET's client puts a backslash before.
const ESCAPED: &str = " '\"\\#.:;,!?+<>=~*^$|%&@`{}-/[]()";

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
