//! Which screen a dump shows, told from its content alone.
//!
//! Everything here rests on what a redacted dump keeps, so a raw dump and its redacted form are
//! the same screen. The hashes live only in memory.

mod counterparts;
mod features;
mod landmarks;
mod layout;

pub(crate) use counterparts::counterparts;
pub(crate) use features::Features;
pub(crate) use landmarks::landmarks;
pub(crate) use layout::{Layout, State, Visibility, has_caption};
