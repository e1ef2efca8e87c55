//! Warnings about a selector that holds today and may not tomorrow.
//!
//! A warning is one file named after its code, one line in [`LINTS`], and its [`Code`].

mod absolute_path;
mod driver_quirk;
mod evidence_moved;
mod positional;
mod scope;
mod stability;
mod state;
mod text_dependent;
mod unstable_id;

pub(crate) use stability::stability;

use crate::check::{Check, Outcome};
use crate::dump::tree::Element;
use crate::privacy::Gate;
use crate::report::{Code, Warning};
use crate::selector::catalog::Selector;
use crate::selector::query::Span;

type Lint = fn(&Subject) -> Option<String>;

const LINTS: [(Code, Lint); 12] = [
    (Code::GeneratedId, unstable_id::generated),
    (Code::BuildSpecificId, unstable_id::build_specific),
    (Code::Positional, positional::lint),
    (Code::AbsolutePath, absolute_path::lint),
    (Code::TextDependent, text_dependent::lint),
    (Code::Offscreen, state::offscreen),
    (Code::Disabled, state::disabled),
    (Code::EvidenceMoved, evidence_moved::lint),
    (Code::DriverQuirk, driver_quirk::lint),
    (Code::HiddenChoice, scope::hidden_choice),
    (Code::UnknownScope, scope::unknown_scope),
    (Code::MissingScreen, scope::missing_screen),
];

/// One selector of a check.
pub(crate) struct Subject<'a> {
    pub check: &'a Check<'a>,
    pub index: usize,
    pub gate: &'a Gate,
}

impl<'a> Subject<'a> {
    pub(crate) fn warnings(&self) -> Vec<Warning> {
        LINTS
            .iter()
            .filter_map(|&(code, lint)| Some(Warning { code, message: lint(self)? }))
            .collect()
    }

    fn selector(&self) -> &'a Selector {
        &self.check.catalog.selectors[self.index]
    }

    /// Part of the query, masked.
    fn quote(&self, span: &Span) -> String {
        format!("`{}`", self.selector().query.wording.print_part(span.clone(), self.gate))
    }

    /// On each screen where it was tried and found something.
    fn outcomes(&self) -> impl Iterator<Item = &'a Outcome> + use<'a> {
        self.check.found(self.index).map(|(_, outcome)| outcome)
    }

    fn matches(&self) -> impl Iterator<Item = Element<'a>> + use<'a> {
        let screens = self.check.screens;
        self.check.found(self.index).flat_map(move |(screen, outcome)| {
            outcome.selection.certain().iter().map(move |&id| screens[screen].tree.get(id))
        })
    }
}
