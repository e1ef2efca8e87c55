//! Mends the selectors that a new build broke, and leaves for review those it is unsure of.
//!
//! `breakage` says what became of the elements that a selector found. `splices` and `criteria`
//! propose edits to it as it is `written`, smallest first, and a `trial` runs each on every screen.

mod breakage;
mod criteria;
mod splices;
mod trial;
mod written;

use foldhash::{HashMap, HashSet};

pub(crate) use breakage::{Breakage, Doubt};
pub(crate) use trial::Edit;
pub(crate) use written::{Written, apply};

use crate::check::{Check, Outcome, status_of};
use crate::dump::diff::{Pairing, Verdict};
use crate::dump::tree::ElementId;
use crate::mend::suggest::Finder;
use crate::privacy::Gate;
use crate::selector::catalog::document::Node;
use crate::selector::dialect::Variables;
use crate::selector::eval::Search;
use trial::{Demand, Stage, Trial};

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
}

pub(crate) struct Repair {
    pub selector: usize,
    /// On the screen that says most about it.
    pub breakage: Breakage,
    pub remedy: Remedy,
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

struct Repairer<'a> {
    upgrade: &'a Upgrade<'a>,
    /// By new screen, for each selector that was repaired or lies within one that was.
    changed: HashMap<usize, Vec<Outcome>>,
    /// The selectors under review, and those within them.
    unsettled: HashSet<usize>,
}

/// In the catalog's order. A scope is mended before the selectors within it are judged.
pub(crate) fn repair(upgrade: &Upgrade) -> Vec<Repair> {
    let mut repairer =
        Repairer { upgrade, changed: HashMap::default(), unsettled: HashSet::default() };
    let order = upgrade.old.catalog.scopes_first.iter();
    let mut repairs: Vec<Repair> = order.filter_map(|&index| repairer.visit(index)).collect();
    repairs.sort_by_key(|repair| repair.selector);
    repairs
}

impl Repairer<'_> {
    fn visit(&mut self, index: usize) -> Option<Repair> {
        let selector = &self.upgrade.new.catalog.selectors[index];
        let screens = 0..self.upgrade.new.screens.len();
        if let Some(scope) = selector.within {
            if self.changed.contains_key(&scope) {
                let run = |screen| {
                    Outcome::of(selector, self.search(screen, index), Some(self.now(screen, scope)))
                };
                self.changed.insert(index, screens.clone().map(run).collect());
            }
            if self.unsettled.contains(&scope) {
                self.unsettled.insert(index);
            }
        }
        let repair = self.mend(index)?;
        if let Remedy::Sure(edit) = &repair.remedy {
            let run = |screen| {
                let selection = self.search(screen, index).select(&edit.query);
                Outcome {
                    status: status_of(&selection, selector.expect),
                    selection,
                    failed_scope: None,
                }
            };
            self.changed.insert(index, screens.map(run).collect());
        } else {
            self.unsettled.insert(index);
        }
        Some(repair)
    }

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
        let Upgrade { old, new, pairings, .. } = *self.upgrade;
        let selector = &new.catalog.selectors[index];
        // Two single dumps pair under any names, so `screens` may know either.
        let paired = old.verdicts[index].tried.iter().filter(|&&screen| screen < pairings.len());
        let mut screens: Vec<usize> = paired.chain(&new.verdicts[index].tried).copied().collect();
        screens.sort_unstable();
        screens.dedup();
        let judge = |&screen: &usize| {
            let pairing = pairings.get(screen)?;
            Breakage::of(
                screen,
                selector,
                old.outcome(screen, index),
                self.now(screen, index),
                pairing,
            )
        };
        let breakages: Vec<Breakage> = screens.iter().filter_map(judge).collect();
        let has_evidence = |breakage: &Breakage| {
            let from =
                breakage.from.first().map(|&id| old.screens[breakage.screen].tree.get(id).path());
            from.is_some_and(|path| path == selector.evidence.uia_path)
        };
        let breakage =
            breakages.iter().min_by_key(|b| (b.doubt.is_none(), !has_evidence(b)))?.clone();

        let mut broken: HashMap<usize, Breakage> =
            breakages.into_iter().map(|b| (b.screen, b)).collect();
        screens.sort_by_key(|&screen| screen != breakage.screen);
        let stage = |&screen: &usize| {
            let now = self.now(screen, index);
            let demand = match broken.remove(&screen) {
                Some(breakage) => Demand::Exactly(breakage.to),
                None if now.status.holds() => Demand::Kept(&now.selection),
                None => Demand::NoWorseThan(now.status),
            };
            self.stage(screen, index, demand)
        };
        let stages: Vec<Stage> = screens.iter().map(stage).collect();
        let lacks_a_screen = old.tried(index).any(|(screen, was)| {
            screen >= pairings.len() && was.status.holds() && !was.selection.certain().is_empty()
        });
        let trial = Trial::new(self.upgrade, index, &breakage)?;
        let edit = match breakage.doubt {
            _ if self.unsettled.contains(&index) => Err(Doubt::Scope),
            Some(doubt) => Err(doubt),
            None if lacks_a_screen => Err(Doubt::MissingScreen),
            None => trial.sure_edit(&stages),
        };
        let remedy = match edit {
            Ok(edit) => Remedy::Sure(Box::new(edit)),
            Err(Doubt::Scope) => Remedy::Review(Doubt::Scope, Vec::new()),
            Err(doubt) => Remedy::Review(doubt, self.candidates(index, &breakage, &trial)),
        };
        Some(Repair { selector: index, breakage, remedy })
    }

    fn stage<'s>(&'s self, screen: usize, index: usize, demand: Demand<'s>) -> Stage<'s> {
        let Upgrade { old, pairings, .. } = self.upgrade;
        let before = (screen < pairings.len())
            .then(|| (old.search(screen, index), old.outcome(screen, index)));
        Stage { search: self.search(screen, index), demand, before }
    }

    /// The best guess and its runners-up; for a selector of several elements, the first survivor.
    fn candidates(&self, index: usize, breakage: &Breakage, trial: &Trial) -> Vec<Candidate> {
        let (screen, pairing) = (breakage.screen, &self.upgrade.pairings[breakage.screen]);
        let selector = &self.upgrade.new.catalog.selectors[index];
        let Some((from, to)) = breakage.first_survivor(pairing) else { return Vec::new() };
        let is_open = breakage.is_single && pairing.of(from).verdict == Verdict::Review;
        let mut finder =
            Finder::new(vec![self.search(screen, index)], selector.printer(), self.upgrade.gate);
        let candidate = |element| {
            let demand = match breakage.is_single {
                true => Demand::Exactly(vec![element]),
                false => Demand::AtLeast(&breakage.to),
            };
            let stage = Stage { before: None, ..self.stage(screen, index, demand) };
            let afresh = || {
                let text = finder.locate(0, element).ok().filter(|_| breakage.is_single)?.query;
                Some(Edit {
                    query: selector.printer().parse(&text)?,
                    written: Written::xpath(text),
                    is_rerouted: true,
                })
            };
            Candidate {
                element,
                edit: trial.smallest_edit(from, element, &[stage]).or_else(afresh),
            }
        };
        std::iter::once(to)
            .chain(pairing.runners_up(from).filter(|_| is_open))
            .map(candidate)
            .collect()
    }
}
