//! Pure functions on `&str`. They never see a dump: `privacy` calls them on its behalf.

pub(crate) mod escapes;
