//! Trees printed as lines of text, one level of indentation for each level of the tree.

pub(super) mod home_made;
mod outline;
pub(super) mod pywinauto;
pub(super) mod uiautomation;
