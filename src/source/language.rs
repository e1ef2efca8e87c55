//! The languages that `import` reads.

use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    CSharp,
    Java,
    /// TypeScript too.
    JavaScript,
    Python,
    Robot,
}

impl Language {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "cs" | "csx" => Self::CSharp,
            "java" => Self::Java,
            "js" | "mjs" | "cjs" | "jsx" | "ts" | "mts" | "cts" | "tsx" => Self::JavaScript,
            "py" | "pyw" => Self::Python,
            "robot" | "resource" => Self::Robot,
            _ => return None,
        })
    }

    pub(crate) fn is_indented(self) -> bool {
        matches!(self, Self::Python | Self::Robot)
    }

    /// Whether a declaration starts with its type, and all code lives in classes.
    pub(crate) fn is_typed(self) -> bool {
        matches!(self, Self::CSharp | Self::Java)
    }
}
