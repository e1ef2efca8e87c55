//! Warnings and their codes, on which users' catalogs and scripts depend.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumMessage, EnumString, IntoStaticStr, VariantArray};

/// Written as `code: message` in every output.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", from = "String")]
pub(crate) struct Warning {
    pub code: Code,
    pub message: String,
}

/// A code with a `message` is about one selector. The message is its description in SARIF.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumMessage,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Code {
    #[strum(message = "The selector tests a value that is new on every run")]
    GeneratedId,
    #[strum(message = "The selector tests a value that changes between builds")]
    BuildSpecificId,
    #[strum(message = "The selector picks an element by its position")]
    Positional,
    #[strum(message = "The selector spells out every level from the top")]
    AbsolutePath,
    #[strum(message = "The selector depends on visible text")]
    TextDependent,
    #[strum(message = "The match is off screen")]
    Offscreen,
    #[strum(message = "The match is disabled")]
    Disabled,
    #[strum(message = "The match is no longer at its evidence path")]
    EvidenceMoved,
    #[strum(message = "The selector matches another element than in the baseline")]
    Drifted,
    #[strum(message = "The driver does not do what the query seems to say")]
    DriverQuirk,
    #[strum(message = "An earlier step finds several elements, and the first is taken")]
    HiddenChoice,
    #[strum(message = "The element at which the search starts is not known")]
    UnknownScope,
    #[strum(message = "A pattern in `screens` names no dump")]
    MissingScreen,
    #[strum(message = "The selector's waiver has expired")]
    WaiverExpired,
    #[strum(message = "The selector is waived, and does not fail")]
    WaiverNeedless,
    #[strum(message = "An id was declared in the app's source, which can no longer tell")]
    NoLongerDeclared,
    #[strum(message = "A control has lost an id that another control in the app's source has")]
    IdMoved,
    #[strum(message = "A Name was in the app's markup or resources, and is gone")]
    NameGone,

    // About one file.
    CutOff,
    FailedCapture,
    FlatList,
    NoRoot,
    SeveralCaptures,
    SkippedFile,
    SkippedFolder,
    UnknownEncoding,
    UnknownScreen,
    Win32Backend,

    // About the whole run.
    DuplicateScreen,
    NothingChecked,
    OtherLanguage,
    PresumedFilter,
    SampleCatalog,
    UncapturedScreen,
    UnparsedSource,
    UnusedVariable,

    /// In a report that a later release saved. The warning's message keeps the code as written.
    #[serde(other)]
    Unrecognized,
}

impl Code {
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// The codes that `allow` and `deny` take.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(|&code| code != Self::Unrecognized)
    }

    pub(crate) fn of_selectors() -> impl Iterator<Item = Self> {
        Self::all().filter(|code| code.get_message().is_some())
    }
}

impl Warning {
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.code {
            Code::Unrecognized => f.write_str(&self.message),
            code => write!(f, "{code}: {}", self.message),
        }
    }
}

impl From<Warning> for String {
    fn from(warning: Warning) -> Self {
        warning.to_string()
    }
}

impl From<String> for Warning {
    fn from(written: String) -> Self {
        if let Some((name, message)) = written.split_once(": ")
            && let Ok(code) = name.parse()
        {
            return Self::new(code, message);
        }
        Self::new(Code::Unrecognized, written)
    }
}
