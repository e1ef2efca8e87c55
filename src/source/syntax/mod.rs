//! One source file as tokens, and the little structure that finding locators needs.
//!
//! Nothing here parses a language in full, so code that does not compile is read too.

pub(crate) mod bindings;
pub(crate) mod chain;
mod flow;
pub(crate) mod grammar;
pub(crate) mod lexer;
pub(crate) mod outline;
mod scopes;
pub(crate) mod tokens;
