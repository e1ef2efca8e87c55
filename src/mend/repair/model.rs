//! What `repair` is given, and what it finds.

use super::breakage::{Breakage, Doubt};
use super::written::Written;
use crate::check::Check;
use crate::check::baseline::Baseline;
use crate::check::declared::SourceVerdict;
use crate::dump::diff::Pairing;
use crate::dump::tree::ElementId;
use crate::files::SourceLine;
use crate::privacy::Gate;
use crate::report::DeclarationState;
use crate::selector::catalog::document::Node;
use crate::selector::dialect::Variables;
use crate::selector::query::Query;

/// One catalog on two sets of captures.
pub(crate) struct Upgrade<'a> {
    /// The screens that pair come first in both, in the order of `pairings`.
    pub old: &'a Check<'a>,
    pub new: &'a Check<'a>,
    pub pairings: &'a [Pairing],
    /// The catalog as written.
    pub document: &'a Node,
    pub variables: &'a Variables,
    pub gate: &'a Gate,
    /// If the old build is a baseline folder. Its rows are those of some other day, so only what it
    /// finds to be worse counts as broken.
    pub baseline: Option<&'a Baseline>,
    /// By selector, what the app's source says. Empty without `--app`.
    pub declared: &'a [SourceVerdict<'a>],
}

impl Upgrade<'_> {
    /// Whether both builds have a dump of this screen.
    pub(super) fn is_paired(&self, screen: usize) -> bool {
        screen < self.pairings.len()
    }

    /// If none did, the lack of repairs says nothing about the new build.
    pub(crate) fn has_any_held_on_old(&self) -> bool {
        let selectors = 0..self.old.catalog.selectors.len();
        selectors.flat_map(|index| self.old.tried(index)).any(|(_, was)| was.status.holds())
    }
}

pub(crate) struct Repair {
    pub selector: usize,
    pub symptom: Symptom,
    pub remedy: Remedy,
}

/// What shows that a selector is broken.
pub(crate) enum Symptom {
    /// On the screen that says most about it.
    OnScreen(Breakage),
    InSource {
        state: DeclarationState,
        line: Option<SourceLine>,
    },
}

pub(crate) enum Remedy {
    Sure(Box<Edit>),
    Review(Doubt, Vec<Candidate>),
}

/// An element that the selector may have meant, and an edit that finds it on that screen.
pub(crate) struct Candidate {
    pub element: ElementId,
    pub edit: Option<Edit>,
}

/// An edit that has not been parsed yet.
pub(super) struct Proposal {
    pub written: Written,
    /// The cheapest is tried first.
    pub cost: usize,
    /// Whether it goes through ancestors that the selector did not name.
    pub is_rerouted: bool,
}

pub(crate) struct Edit {
    pub written: Written,
    pub query: Query,
    pub(super) is_rerouted: bool,
}

impl Repair {
    pub(super) fn is_sure(&self) -> bool {
        matches!(self.remedy, Remedy::Sure(_))
    }

    /// Whether `--write` makes it. An imported selector has to be changed in the test code.
    pub(crate) fn is_writable(&self, upgrade: &Upgrade) -> bool {
        self.is_sure() && upgrade.new.catalog.selectors[self.selector].sources.is_empty()
    }
}
