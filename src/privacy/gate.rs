//! The one way for an id or a class name to reach any output.

use std::fmt;
use std::sync::Arc;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use super::{Echo, Identifier, Text, vocabulary};

/// Shorter values, such as a row number, are part of too many innocent ids.
const SHORTEST_SECRET: usize = 3;
/// A shorter lead-in, such as `btn_`, does not mark a family of ids built from text.
const SHORTEST_FAMILY: usize = 5;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Reveal {
    /// Print ids and class names, unless they look as if they carry text
    #[default]
    Identifiers,
    /// Print only those that the catalog holds, or that a toolkit defines
    Catalog,
}

/// What the user asked to see and to hide.
#[derive(Default)]
pub(crate) struct Policy {
    reveal: Reveal,
    always_shown: Vec<WildMatch>,
    always_hidden: Vec<WildMatch>,
    in_catalog: HashSet<Box<str>>,
}

impl Policy {
    pub(crate) fn new(reveal: Reveal) -> Self {
        Self { reveal, ..Self::default() }
    }

    pub(crate) fn always_show(&mut self, pattern: &Text) {
        self.always_shown.push(WildMatch::new(pattern.raw()));
    }

    pub(crate) fn always_hide(&mut self, pattern: &Text) {
        self.always_hidden.push(WildMatch::new(pattern.raw()));
    }

    pub(crate) fn note_in_catalog(&mut self, identifier: Identifier) {
        self.in_catalog.insert(identifier.raw().into());
    }
}

/// A policy, and what the dumps have shown about which identifiers carry text.
#[derive(Clone)]
pub(crate) struct Gate {
    policy: Arc<Policy>,
    carrying_text: HashSet<Box<str>>,
    /// What stands before the text in such identifiers, as `chat_item_` does.
    families: HashSet<Box<str>>,
    secrets: Vec<Box<str>>,
}

impl Gate {
    pub(crate) fn new(policy: Policy) -> Self {
        let (carrying_text, families, secrets) = Default::default();
        Self { policy: Arc::new(policy), carrying_text, families, secrets }
    }

    /// Hides `identifier` from now on if `echo`, its words, repeats `text`. Says whether it does.
    pub(crate) fn learn(&mut self, identifier: Identifier, echo: &Echo, text: &Text) -> bool {
        let Some(word) = echo.first_repeated(text) else { return false };
        self.carrying_text.insert(identifier.raw().into());
        let lead_in = identifier.raw().split(word).next().unwrap_or_default();
        if lead_in.len() >= SHORTEST_FAMILY && Identifier::new(lead_in).is_lead_in() {
            self.families.insert(lead_in.into());
        }
        true
    }

    /// As [`Gate::learn`], for any number of identifiers and one long text.
    pub(crate) fn learn_from_all(&mut self, identifiers: &[(Identifier, Echo)], text: &Text) {
        let echoes = identifiers.iter().map(|(_, echo)| echo);
        let excerpt = Echo::excerpt(echoes, text);
        for (identifier, echo) in identifiers {
            self.learn(*identifier, echo, &excerpt);
        }
    }

    /// Hides a selector's literal that no dump holds, if others of its family carry text.
    pub(crate) fn learn_from_family(&mut self, literal: Identifier) {
        let raw = literal.raw();
        if self.families.iter().any(|family| raw.len() > family.len() && raw.starts_with(&**family))
        {
            self.carrying_text.insert(raw.into());
        }
    }

    pub(crate) fn hide(&mut self, identifier: Identifier) {
        self.carrying_text.insert(identifier.raw().into());
    }

    /// Hides every identifier that contains `secret`.
    pub(crate) fn conceal(&mut self, secret: &Text) {
        if secret.raw().len() >= SHORTEST_SECRET {
            self.secrets.push(secret.raw().into());
        }
    }

    pub(crate) fn shows(&self, identifier: Identifier) -> bool {
        self.shows_under(self.policy.reveal, identifier)
    }

    /// Whether it would be shown if `--reveal` were `reveal`.
    pub(crate) fn shows_under(&self, reveal: Reveal, identifier: Identifier) -> bool {
        let (raw, policy) = (identifier.raw(), &self.policy);
        let is_listed =
            |patterns: &[WildMatch]| patterns.iter().any(|pattern| pattern.matches(raw));
        if raw.is_empty() {
            return true;
        }
        if is_listed(&policy.always_hidden) || self.secrets.iter().any(|s| raw.contains(&**s)) {
            return false;
        }
        if is_listed(&policy.always_shown) || vocabulary::is_toolkit_name(raw) {
            return true;
        }
        (reveal == Reveal::Identifiers || policy.in_catalog.contains(raw))
            && !self.hides_as_text(identifier)
    }

    /// Whether it looks as if it carries text, whatever the user asked to see.
    pub(crate) fn hides_as_text(&self, identifier: Identifier) -> bool {
        self.carrying_text.contains(identifier.raw()) || looks_personal(identifier.raw())
    }

    pub(crate) fn disclose(&self, identifier: Identifier) -> Disclosed {
        if self.shows(identifier) {
            Disclosed(identifier.raw().to_owned())
        } else {
            Disclosed::hidden(identifier.text().length())
        }
    }
}

/// A path, a file name, a web or mail address, or a CSS class made from a file's name.
fn looks_personal(identifier: &str) -> bool {
    let is_word_character = |c: char| c.is_ascii_alphanumeric();
    let follows = |mark: char| identifier.split(mark).skip(1);
    let has_extension = |rest: &str| {
        let extension = rest.split(|c| !is_word_character(c)).next().unwrap_or_default();
        // `Main.Log` is an object path; `main.log` and `MAIN.LOG` are files.
        let is_one_case =
            !(extension.contains(char::is_lowercase) && extension.contains(char::is_uppercase));
        is_one_case && vocabulary::is_file_extension(extension)
    };
    identifier.contains(['\\', '/', '.', '@', '-'])
        && (identifier.contains('\\')
            || identifier.starts_with(['/', '~'])
            || identifier.contains(":/")
            || follows('/').count() >= 2
            || follows('.').any(has_extension)
            || follows('@').any(|domain| domain.starts_with(is_word_character))
            || identifier
                .split(' ')
                .any(|class| class.contains("-name-") && class.ends_with("-icon")))
}

/// An identifier that passed the gate, or `<hidden:LENGTH>` in its place.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Disclosed(String);

impl Disclosed {
    pub(crate) fn hidden(length: usize) -> Self {
        Self(format!("<hidden:{length}>"))
    }

    /// The length that `value` stands for, if it is a placeholder.
    pub(crate) fn hidden_length(value: &str) -> Option<usize> {
        value.strip_prefix("<hidden:")?.strip_suffix('>')?.parse().ok()
    }

    pub(crate) fn is_hidden(&self) -> bool {
        Self::hidden_length(&self.0).is_some()
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Disclosed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_files_and_addresses_look_personal() {
        for identifier in [
            r"C:\Users\ingrid\app",
            "/home/ingrid",
            "https://example.test",
            "tab_Budget.xlsx",
            "SCAN.PDF",
            "ingrid@example.test",
            "file-icon taxes-name-dir-icon",
        ] {
            assert!(looks_personal(identifier), "{identifier}");
        }
    }

    #[test]
    fn object_paths_do_not() {
        for identifier in ["Main.central.btnRun", "Main.Log", "Windows.UI.Input", "Yes/No", "a-b"] {
            assert!(!looks_personal(identifier), "{identifier}");
        }
    }
}
