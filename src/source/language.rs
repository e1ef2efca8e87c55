//! The languages that `import` reads.

use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    CSharp,
    Java,
    /// TypeScript too.
    JavaScript,
    PowerShell,
    Python,
    Robot,
}

impl Language {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "cs" | "csx" => Self::CSharp,
            "java" => Self::Java,
            "js" | "mjs" | "cjs" | "jsx" | "ts" | "mts" | "cts" | "tsx" => Self::JavaScript,
            "ps1" | "psm1" => Self::PowerShell,
            "py" | "pyw" => Self::Python,
            "robot" | "resource" => Self::Robot,
            _ => return None,
        })
    }

    /// Whether a variable belongs to the function that assigns it, and not to a block.
    pub(crate) fn has_function_scope(self) -> bool {
        matches!(self, Self::PowerShell | Self::Python | Self::Robot)
    }

    /// Whether a declaration starts with its type, and all code lives in classes.
    pub(crate) fn is_typed(self) -> bool {
        matches!(self, Self::CSharp | Self::Java)
    }
}
