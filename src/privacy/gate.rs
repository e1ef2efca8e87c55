//! The one way for an id or a class name to reach any output.

use std::fmt;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use super::{Identifier, PrivateIds, Text};
use crate::strings::{disguises, vocabulary};

/// A shorter value of a variable, such as a row number, is part of too many innocent ids.
const SHORTEST_SECRET: usize = 3;
/// A value this long is looked for in any letter case and spacing too.
const DISTINCT_SECRET: usize = 6;

/// The greater is the more private.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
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
pub(crate) struct Policy<'a> {
    pub reveal: Reveal,
    /// The patterns under `[reveal]`.
    pub always_shown: Vec<Text<'a>>,
    pub always_hidden: Vec<Text<'a>>,
    /// An id that contains one of these is hidden.
    pub variable_values: Vec<Text<'a>>,
    pub in_catalog: Vec<Identifier<'a>>,
}

/// Says which identifiers may be printed. Once made, it never changes its answer.
pub(crate) struct Gate {
    reveal: Reveal,
    always_shown: Vec<WildMatch>,
    always_hidden: Vec<WildMatch>,
    secrets: Vec<String>,
    plain_secrets: Vec<String>,
    in_catalog: HashSet<Box<str>>,
    private: PrivateIds,
}

impl Gate {
    pub(crate) fn new(policy: &Policy, private: PrivateIds) -> Self {
        let values = policy.variable_values.iter().map(|value| value.raw().to_owned());
        let plain_values = values.clone().map(|value| disguises::plain(&value));
        Self {
            reveal: policy.reveal,
            always_shown: wildcards(&policy.always_shown),
            always_hidden: wildcards(&policy.always_hidden),
            secrets: values.filter(|value| value.len() >= SHORTEST_SECRET).collect(),
            plain_secrets: plain_values.filter(|value| value.len() >= DISTINCT_SECRET).collect(),
            in_catalog: policy.in_catalog.iter().map(|id| id.raw().into()).collect(),
            private,
        }
    }

    pub(crate) fn reveal(&self) -> Reveal {
        self.reveal
    }

    /// Whether it took the text of this run's dumps or selectors to tell that it must be hidden.
    pub(crate) fn has_learnt_to_hide(&self, identifier: Identifier) -> bool {
        self.private.was_added(identifier) && !self.shows(identifier)
    }

    pub(crate) fn shows(&self, identifier: Identifier) -> bool {
        self.shows_under(self.reveal, identifier)
    }

    /// Whether it would be shown if `--reveal` were `reveal`.
    pub(crate) fn shows_under(&self, reveal: Reveal, identifier: Identifier) -> bool {
        let raw = identifier.raw();
        if raw.is_empty() {
            return true;
        }
        if self.holds_secret(raw) || self.always_hidden.iter().any(|pattern| pattern.matches(raw)) {
            return false;
        }
        let is_asked_for = self.always_shown.iter().any(|pattern| pattern.matches(raw));
        if is_asked_for || vocabulary::is_toolkit_name(raw) {
            return true;
        }
        let is_in_reach = reveal == Reveal::Identifiers || self.in_catalog.contains(raw);
        is_in_reach && !self.private.contains(identifier)
    }

    fn holds_secret(&self, id: &str) -> bool {
        if self.secrets.iter().any(|secret| id.contains(secret)) {
            return true;
        }
        if self.plain_secrets.is_empty() || vocabulary::is_toolkit_name(id) {
            return false;
        }
        let plain = disguises::plain(disguises::unescaped(id).as_deref().unwrap_or(id));
        self.plain_secrets.iter().any(|secret| plain.contains(secret))
    }

    pub(crate) fn disclose(&self, identifier: Identifier) -> Disclosed {
        if self.shows(identifier) {
            Disclosed(identifier.raw().to_owned())
        } else {
            Disclosed::hidden(identifier.text().length())
        }
    }
}

fn wildcards(patterns: &[Text]) -> Vec<WildMatch> {
    patterns.iter().map(|pattern| WildMatch::new(pattern.raw())).collect()
}

/// An identifier that passed the gate, or `<hidden:LENGTH>` in its place.
///
/// Its field is private to this file, so only [`Gate::disclose`] can put a value in one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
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

    pub(crate) fn into_string(self) -> String {
        self.0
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
