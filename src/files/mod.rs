//! Bytes in and out, and the errors and limits that go with them.

mod atomic_write;
pub(crate) mod decode;
mod file_set;
mod input_error;
pub(crate) mod limits;
mod line_index;
pub(crate) mod listing;
mod lock;
mod real_path;
mod source_line;
mod splice;

pub(crate) use atomic_write::write_atomically;
pub(crate) use file_set::FileSet;
pub(crate) use input_error::{Cause, InputError, Place, display_path};
pub(crate) use line_index::LineIndex;
pub(crate) use lock::Lock;
pub(crate) use real_path::{names_a_folder, real_path};
pub(crate) use source_line::SourceLine;
pub(crate) use splice::splice;
