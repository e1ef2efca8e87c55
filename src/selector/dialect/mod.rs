//! Reads a selector as its driver would, and writes and edits selectors in that driver's syntax.
//!
//! Each driver has a folder, which defines its `DIALECT`, and an entry in [`Dialect::ALL`]. The
//! drivers share `xpath/`, `chain/` (the call chains of Python and C#) and WebDriver's `strategy`.

pub(crate) mod chain;
mod criteria;
mod cursor;
mod definition;
mod editor;
mod fault;
pub(crate) mod flaui;
mod notation;
mod notes;
mod novawindows;
mod printer;
pub(crate) mod pywinauto;
mod strategy;
pub(crate) mod uiautomation;
pub(crate) mod winapp;
mod winappdriver;
mod xpath;

pub(crate) use criteria::{CRITERIA, parse_criteria};
pub(crate) use definition::{Dialect, Source, parse};
pub(crate) use editor::{Editor, Replacement};
pub(crate) use fault::likely_word;
pub(crate) use notation::{Reach, StepPlan};
pub(crate) use notes::{Variables, has_variable, unquoted};
pub(crate) use printer::Printer;
pub(crate) use strategy::Strategy;

impl Dialect {
    /// The default.
    pub(crate) const WINAPPDRIVER: Self = winappdriver::DIALECT;

    pub(crate) const ALL: [Self; 6] = [
        winappdriver::DIALECT,
        novawindows::DIALECT,
        flaui::DIALECT,
        pywinauto::DIALECT,
        uiautomation::DIALECT,
        winapp::DIALECT,
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|dialect| dialect.name == name)
    }
}
