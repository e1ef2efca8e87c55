//! Pairs each dump with the accepted screen that it is most like, whatever the files are called.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rayon::prelude::*;

use super::entry::EntryList;
use crate::check::outcomes::{Check, Outcome};
use crate::dump::screen::{Features, Layout, Visibility, by_state};
use crate::report::{Input, Status};

/// A dump that is less like every accepted screen than this shows a screen of its own.
const LEAST_LIKENESS: f64 = 0.4;

/// A run's dumps or the accepted screens, with what the catalog does on them.
pub(crate) struct Side<'a> {
    pub check: &'a Check<'a>,
    /// By screen.
    pub layouts: Vec<Layout<'a>>,
}

/// The dumps of a run that have the same controls.
pub(crate) struct Sighting {
    pub dumps: Vec<usize>,
    /// The accepted screen that they are paired with.
    pub accepted: Option<usize>,
    /// Whether that has just these controls.
    pub is_exact: bool,
}

pub(crate) struct Recognition {
    pub sightings: Vec<Sighting>,
    /// By dump.
    sighting_of: Vec<usize>,
    /// By accepted screen.
    paired: Vec<Vec<usize>>,
}

impl<'a> Side<'a> {
    pub(crate) fn new(check: &'a Check<'a>, visibility: Visibility) -> Self {
        let layouts = check.screens.par_iter().map(|screen| Layout::of(screen.tree, visibility));
        Self { check, layouts: layouts.collect() }
    }

    /// For each sighting, the dump to store: the one on which most selectors find something, and
    /// then the smallest. `hashes` settle a tie, so that the files' names and order never do.
    pub(crate) fn samples(&self, hashes: &[Input]) -> Vec<usize> {
        let mut finding = vec![Vec::new(); self.layouts.len()];
        for selector in self.check.selectors() {
            for (dump, outcome) in self.check.found_anywhere(selector) {
                if outcome.match_count() > 0 {
                    finding[dump].push(selector);
                }
            }
        }
        let mut samples = Vec::new();
        for dumps in by_state(&self.layouts) {
            samples.extend(dumps.into_iter().min_by_key(|&dump| {
                let layout = &self.layouts[dump];
                let richness = Reverse((finding[dump].len(), layout.filled_list_count()));
                (richness, layout.tree.element_count(), &finding[dump], &hashes[dump].sha256)
            }));
        }
        samples
    }

    /// Whether a selector finds something on `screen`, and only in rows of data.
    pub(super) fn finds_only_rows(&self, screen: usize, outcome: &Outcome) -> bool {
        let found = outcome.selection.certain();
        !found.is_empty() && found.iter().all(|&id| self.layouts[screen].is_in_row(id))
    }

    /// By screen: the accepted selectors that find a control there.
    fn holding(&self, entries: &EntryList) -> Vec<Vec<usize>> {
        let mut holding = vec![Vec::new(); self.layouts.len()];
        for selector in self.check.selectors().filter(|&index| entries.of(index).is_some()) {
            for (screen, outcome) in self.check.found_anywhere(selector) {
                if outcome.status == Status::Matched && !self.finds_only_rows(screen, outcome) {
                    holding[screen].push(selector);
                }
            }
        }
        holding
    }
}

impl Recognition {
    pub(crate) fn new(now: &Side, then: &Side, entries: &EntryList) -> Self {
        let accepted = then.layouts.iter().zip(then.holding(entries));
        let accepted: Vec<Features> =
            accepted.map(|(layout, holding)| Features::of(layout, &holding)).collect();
        let holding = now.holding(entries);
        let mut recognition = Self {
            sightings: Vec::new(),
            sighting_of: vec![0; now.layouts.len()],
            paired: vec![Vec::new(); accepted.len()],
        };
        for dumps in by_state(&now.layouts) {
            let layout = &now.layouts[dumps[0]];
            let same = then.layouts.iter().position(|other| other.state() == layout.state());
            let paired = same.or_else(|| {
                let selectors = dumps.iter().flat_map(|&dump| &holding[dump]).copied();
                let selectors = Vec::from_iter(BTreeSet::from_iter(selectors));
                most_alike(&Features::of(layout, &selectors), &accepted)
            });
            recognition.add(Sighting { dumps, accepted: paired, is_exact: same.is_some() });
        }
        recognition
    }

    fn add(&mut self, sighting: Sighting) {
        for &dump in &sighting.dumps {
            self.sighting_of[dump] = self.sightings.len();
        }
        if let Some(accepted) = sighting.accepted {
            self.paired[accepted].extend(&sighting.dumps);
        }
        self.sightings.push(sighting);
    }

    pub(super) fn sighting_of(&self, dump: usize) -> usize {
        self.sighting_of[dump]
    }

    pub(super) fn accepted_of(&self, dump: usize) -> Option<usize> {
        self.sightings[self.sighting_of[dump]].accepted
    }

    /// The dumps that are paired with an accepted screen.
    pub(super) fn dumps_of(&self, accepted: usize) -> &[usize] {
        &self.paired[accepted]
    }

    pub(super) fn shows_every_screen(&self) -> bool {
        self.paired.iter().all(|dumps| !dumps.is_empty())
    }
}

fn most_alike(dump: &Features, accepted: &[Features]) -> Option<usize> {
    let likenesses = accepted.iter().map(|screen| dump.likeness(screen)).enumerate();
    // Of two that are as alike, the smaller blames fewer selectors.
    let (best, likeness) = likenesses.max_by(|(a, of_a), (b, of_b)| {
        of_a.total_cmp(of_b).then(accepted[*b].weight().cmp(&accepted[*a].weight()))
    })?;
    let is_new_page = accepted.iter().any(|sibling| dump.replaces_page(&accepted[best], sibling));
    if likeness < LEAST_LIKENESS || is_new_page { None } else { Some(best) }
}
