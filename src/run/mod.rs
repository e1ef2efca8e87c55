//! Each command's pipeline, from its inputs to its report.

pub(crate) mod wording;
