//! The selector catalog: read, validated and edited in place.

pub(crate) mod document;
pub(crate) mod edit;
