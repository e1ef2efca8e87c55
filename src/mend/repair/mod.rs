//! Mends the selectors that a new build broke, and leaves for review those it is unsure of.
//!
//! `breakage` says what became of the elements that a selector found. `splices` and `criteria`
//! propose edits to it, `trial` tries those on every screen, and `apply` writes the sure ones.
//! Where the dumps give no sure edit, `renames` may take one from the app's source.

mod apply;
mod breakage;
mod conditions;
mod criteria;
mod model;
mod renames;
mod splices;
mod trial;
mod written;

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

pub(crate) use apply::apply;
pub(crate) use breakage::{Breakage, Doubt};
pub(crate) use model::{Candidate, Edit, Remedy, Repair, Symptom, Upgrade};
pub(crate) use written::{Written, query_as_written};

use crate::check::{Outcome, status_of};
use crate::dump::diff::Verdict;
use crate::dump::tree::ElementId;
use crate::mend::suggest::Finder;
use crate::selector::dialect::Strategy;
use crate::selector::eval::Search;
use trial::{Case, Expected, Trial};

struct Repairer<'a> {
    upgrade: &'a Upgrade<'a>,
    /// For each selector that was repaired or lies within one that was, its outcome on each screen.
    changed: HashMap<usize, Vec<Outcome>>,
    /// Includes the selectors within one that is under review.
    under_review: HashSet<usize>,
}

/// In the catalog's order. A scope is mended before the selectors within it are judged.
pub(crate) fn repair(upgrade: &Upgrade) -> Vec<Repair> {
    let mut repairer =
        Repairer { upgrade, changed: HashMap::default(), under_review: HashSet::default() };
    let mut repairs = Vec::new();
    for &index in &upgrade.old.catalog.scopes_first {
        let by_dumps = repairer.visit(index);
        let declared = upgrade.declared.get(index);
        let by_source = declared.and_then(|declared| renames::mend(index, declared, upgrade));
        let is_surer = by_source.as_ref().is_some_and(Repair::is_sure)
            && !by_dumps.as_ref().is_some_and(Repair::is_sure);
        repairs.extend(if is_surer { by_source } else { by_dumps.or(by_source) });
    }
    repairs.sort_by_key(|repair| repair.selector);
    repairs
}

impl Repairer<'_> {
    fn visit(&mut self, index: usize) -> Option<Repair> {
        let selector = &self.upgrade.new.catalog.selectors[index];
        let screens = 0..self.upgrade.new.screens.len();
        if let Some(scope) = selector.within {
            if self.changed.contains_key(&scope) {
                let outcomes = screens.clone().map(|screen| {
                    Outcome::of(selector, self.search(screen, index), Some(self.now(screen, scope)))
                });
                self.changed.insert(index, outcomes.collect());
            }
            if self.under_review.contains(&scope) {
                self.under_review.insert(index);
            }
        }
        let repair = self.mend(index)?;
        if let Remedy::Sure(edit) = &repair.remedy {
            let outcomes = screens.map(|screen| {
                let selection = self.search(screen, index).select(&edit.query);
                let status = status_of(&selection, selector.expect);
                Outcome { status, selection, failed_scope: None }
            });
            self.changed.insert(index, outcomes.collect());
        } else {
            self.under_review.insert(index);
        }
        Some(repair)
    }

    /// The outcome on a new screen, with the repairs so far made.
    fn now(&self, screen: usize, index: usize) -> &Outcome {
        self.changed.get(&index).map_or(self.upgrade.new.outcome(screen, index), |all| &all[screen])
    }

    fn search(&self, screen: usize, index: usize) -> Search<'_> {
        let within = self.upgrade.new.catalog.selectors[index].within;
        let scope = within.map(|scope| &self.now(screen, scope).selection);
        Search { scope, ..self.upgrade.new.search(screen, index) }
    }

    /// `None` if the selector is not broken.
    fn mend(&self, index: usize) -> Option<Repair> {
        let Upgrade { old, new, pairings, baseline, .. } = *self.upgrade;
        if baseline.is_some_and(|baseline| baseline.selectors[index].worse_screen().is_none()) {
            return None;
        }
        let selector = &new.catalog.selectors[index];
        let screens = self.screens_tried(index);
        let mut breakages = Vec::new();
        for &screen in screens.iter().filter(|&&screen| self.upgrade.is_paired(screen)) {
            let was = old.outcome(screen, index);
            let now = self.now(screen, index);
            breakages.extend(Breakage::of(screen, selector, was, now, &pairings[screen]));
        }
        let breakage = self.breakage_to_report(index, &breakages)?;

        let mut cases = vec![self.case(breakage.screen, index, &breakages)];
        for &screen in screens.iter().filter(|&&screen| screen != breakage.screen) {
            cases.push(self.case(screen, index, &breakages));
        }
        let lacks_a_screen = old.tried(index).any(|(screen, was)| {
            !self.upgrade.is_paired(screen)
                && was.status.holds()
                && !was.selection.certain().is_empty()
        });
        let trial = Trial::new(self.upgrade, index, breakage)?;
        let remedy = if self.under_review.contains(&index) {
            Remedy::Review(Doubt::Scope, Vec::new())
        } else {
            let edit = match breakage.doubt {
                Some(doubt) => Err(doubt),
                None if lacks_a_screen => Err(Doubt::MissingScreen),
                None => trial.sure_edit(&cases),
            };
            match edit {
                Ok(edit) => Remedy::Sure(Box::new(edit)),
                Err(doubt) => Remedy::Review(doubt, self.candidates(index, breakage, &trial)),
            }
        };
        Some(Repair { selector: index, symptom: Symptom::OnScreen(breakage.clone()), remedy })
    }

    /// In either build: two single dumps pair under any names, so `screens` may know either name.
    fn screens_tried(&self, index: usize) -> BTreeSet<usize> {
        let Upgrade { old, new, .. } = *self.upgrade;
        let paired =
            old.verdicts[index].tried.iter().filter(|&&screen| self.upgrade.is_paired(screen));
        paired.chain(new.verdicts[index].tried.iter()).copied().collect()
    }

    /// What an edit of the selector must find on one screen.
    fn case<'c>(&'c self, screen: usize, index: usize, breakages: &'c [Breakage]) -> Case<'c> {
        let now = self.now(screen, index);
        let expected = match breakages.iter().find(|breakage| breakage.screen == screen) {
            Some(breakage) => Expected::Exactly(&breakage.to),
            None if now.status.holds() => Expected::Kept(&now.selection),
            None => Expected::NoWorseThan(now.status),
        };
        Case { screen, search: self.search(screen, index), expected }
    }

    /// One with a doubt if there is any. Of several, the one that the selector's `evidence` names.
    fn breakage_to_report<'b>(
        &self,
        index: usize,
        breakages: &'b [Breakage],
    ) -> Option<&'b Breakage> {
        breakages
            .iter()
            .find(|one| one.doubt.is_some() && self.is_evidence(index, one))
            .or_else(|| breakages.iter().find(|one| one.doubt.is_some()))
            .or_else(|| breakages.iter().find(|one| self.is_evidence(index, one)))
            .or(breakages.first())
    }

    fn is_evidence(&self, index: usize, breakage: &Breakage) -> bool {
        let tree = self.upgrade.old.screens[breakage.screen].tree;
        let evidence = &self.upgrade.new.catalog.selectors[index].evidence;
        breakage.from.first().is_some_and(|&id| tree.get(id).path() == evidence.uia_path)
    }

    /// The best guess and its runners-up; for a selector of several elements, the first survivor.
    fn candidates(&self, index: usize, breakage: &Breakage, trial: &Trial) -> Vec<Candidate> {
        let pairing = &self.upgrade.pairings[breakage.screen];
        let Some((from, to)) = breakage.first_survivor(pairing) else { return Vec::new() };
        let mut elements = vec![to];
        if breakage.is_single && pairing.of(from).verdict == Verdict::Review {
            elements.extend(pairing.runners_up(from));
        }
        let search = self.search(breakage.screen, index);
        let printer = self.upgrade.new.catalog.selectors[index].printer();
        let mut finder = Finder::new(vec![search], printer, self.upgrade.gate);
        let mut candidates = Vec::new();
        for element in elements {
            let expected = if breakage.is_single {
                Expected::Exactly(std::slice::from_ref(&element))
            } else {
                Expected::AtLeast(&breakage.to)
            };
            let case = Case { screen: breakage.screen, search, expected };
            let mut edit = trial.smallest_edit(from, element, &case);
            if edit.is_none() && breakage.is_single {
                edit = suggested_edit(&mut finder, element);
            }
            candidates.push(Candidate { element, edit });
        }
        candidates
    }
}

/// A wholly new query, for an element that no edit of the old one finds.
fn suggested_edit(finder: &mut Finder, element: ElementId) -> Option<Edit> {
    let text = finder.locate(0, element).ok()?.query;
    let query = finder.printer.parse(&text)?;
    Some(Edit {
        written: Written::Query { using: Strategy::XPath, text },
        query,
        is_rerouted: true,
    })
}
