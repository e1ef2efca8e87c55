//! The selector catalog: read, validated and edited in place. Only a valid one is a [`Catalog`].

pub(crate) mod document;
pub(crate) mod edit;
mod fields;
mod model;
mod scopes;
mod selector;
mod syntax_faults;
mod toml_pieces;
mod validate;

pub(crate) use model::{Catalog, Expect, Project, Selector, WarningRules};
pub(crate) use validate::{Source, project_in, read_unchecked, validate, variables_in};

/// Used when the user has no catalog. Its ids are synthetic.
pub(crate) const SAMPLE: &str = include_str!("sample.toml");
pub(crate) const DEFAULT_FILE: &str = "uia-selectors.toml";
