//! The languages that are read. Each file holds one's string literals and imports.

mod csharp;
mod java;
mod javascript;
mod python;
pub(crate) mod robot;

use std::path::Path;

use super::syntax::lexer::tokenize;
use super::syntax::outline::Imports;
use super::syntax::tokens::Tokens;
use crate::files::limits::Limit;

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

    pub(crate) fn tokens(self, source: &str) -> Result<Tokens, Limit> {
        let list = match self {
            Self::CSharp => csharp::with_types_after_new(tokenize(source, &csharp::GRAMMAR)),
            Self::Java => tokenize(source, &java::GRAMMAR),
            Self::JavaScript => tokenize(source, &javascript::GRAMMAR),
            Self::Python => tokenize(source, &python::GRAMMAR),
            Self::Robot => robot::tokenize(source),
        };
        Tokens::new(list, self == Self::JavaScript)
    }

    pub(crate) fn imports(self, tokens: &Tokens) -> Imports {
        let read = match self {
            Self::CSharp => csharp::read_import,
            Self::Java => java::read_import,
            Self::JavaScript => javascript::read_import,
            Self::Python | Self::Robot => python::read_import,
        };
        let mut imports = Imports::default();
        for at in (0..tokens.len()).filter(|at| !tokens.follows(*at, ".")) {
            read(tokens, at, &mut imports);
        }
        imports
    }

    pub(crate) fn is_indented(self) -> bool {
        matches!(self, Self::Python | Self::Robot)
    }

    /// Whether a declaration starts with its type, and all code lives in classes.
    pub(crate) fn is_typed(self) -> bool {
        matches!(self, Self::CSharp | Self::Java)
    }
}

/// The dotted name that starts at a token, and the index after it.
fn dotted_name(tokens: &Tokens, start: usize) -> (String, usize) {
    let mut end = start;
    let mut words = Vec::new();
    while let Some(word) = tokens.word(end) {
        words.push(word);
        end += 1;
        if !tokens.is(end, ".") {
            break;
        }
        end += 1;
    }
    (words.join("."), end)
}
