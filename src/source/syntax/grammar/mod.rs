//! Reads each language into tokens. Each file holds one language's string literals and imports.

mod csharp;
mod java;
mod javascript;
mod python;
pub(crate) mod robot;

use super::lexer::tokenize;
use super::outline::Imports;
use super::tokens::Tokens;
use crate::files::limits::Limit;
use crate::source::language::Language;

pub(crate) fn tokens(language: Language, source: &str) -> Result<Tokens, Limit> {
    let list = match language {
        Language::CSharp => csharp::with_types_after_new(tokenize(source, &csharp::GRAMMAR)),
        Language::Java => tokenize(source, &java::GRAMMAR),
        Language::JavaScript => tokenize(source, &javascript::GRAMMAR),
        Language::Python => tokenize(source, &python::GRAMMAR),
        Language::Robot => robot::tokenize(source),
    };
    Tokens::new(list, language == Language::JavaScript)
}

pub(crate) fn imports(language: Language, tokens: &Tokens) -> Imports {
    let read = match language {
        Language::CSharp => csharp::read_import,
        Language::Java => java::read_import,
        Language::JavaScript => javascript::read_import,
        Language::Python | Language::Robot => python::read_import,
    };
    let mut imports = Imports::default();
    for at in (0..tokens.len()).filter(|at| !tokens.follows(*at, ".")) {
        read(tokens, at, &mut imports);
    }
    imports
}
