//! Pairs each dump with the accepted screen that it is most like, whatever the files are called.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::entry::EntryList;
use super::screens::CheckedScreens;
use crate::dump::screen::{Features, Layout, State};

/// A dump that is less like every accepted screen than this shows a screen of its own.
const LEAST_LIKENESS: f64 = 0.4;

/// The dumps of a run that have one state.
pub(crate) struct DumpGroup {
    pub state: State,
    pub dumps: Vec<usize>,
    /// The accepted screen that they are paired with.
    pub screen: Option<usize>,
    /// Whether that has their state, and is not merely like it.
    pub is_exact: bool,
    /// From 0 to 1.
    pub likeness: f64,
}

pub(crate) struct Recognition {
    pub groups: Vec<DumpGroup>,
    /// By dump.
    group_of: Vec<usize>,
    /// By accepted screen.
    paired: Vec<Vec<usize>>,
}

impl Recognition {
    pub(super) fn new(now: &CheckedScreens, then: &CheckedScreens, entries: &EntryList) -> Self {
        let accepted = then.layouts.iter().zip(then.holding(entries));
        let accepted: Vec<Features> =
            accepted.map(|(layout, holding)| Features::of(layout, &holding)).collect();
        let holding = now.holding(entries);
        let mut recognition = Self {
            groups: group_by_state(&now.layouts),
            group_of: vec![0; now.layouts.len()],
            paired: vec![Vec::new(); accepted.len()],
        };
        for (index, group) in recognition.groups.iter_mut().enumerate() {
            let same = then.layouts.iter().position(|layout| layout.state() == group.state);
            let paired = same.map(|screen| (screen, 1.0)).or_else(|| {
                let selectors = group.dumps.iter().flat_map(|&dump| &holding[dump]).copied();
                let selectors = Vec::from_iter(BTreeSet::from_iter(selectors));
                most_alike(&Features::of(&now.layouts[group.dumps[0]], &selectors), &accepted)
            });
            if let Some((screen, likeness)) = paired {
                group.screen = Some(screen);
                group.likeness = likeness;
                group.is_exact = same.is_some();
            }
            for &dump in &group.dumps {
                recognition.group_of[dump] = index;
            }
            // After a merge, two branches may each have stored that state.
            let state = group.screen.map(|screen| then.layouts[screen].state());
            for (layout, paired) in then.layouts.iter().zip(&mut recognition.paired) {
                if Some(layout.state()) == state {
                    paired.extend(&group.dumps);
                }
            }
        }
        recognition
    }

    pub(super) fn group_of(&self, dump: usize) -> usize {
        self.group_of[dump]
    }

    /// The accepted screen that a dump is paired with.
    pub(super) fn screen_of(&self, dump: usize) -> Option<usize> {
        self.groups[self.group_of[dump]].screen
    }

    pub(super) fn dumps_of(&self, screen: usize) -> &[usize] {
        &self.paired[screen]
    }

    pub(super) fn shows_every_screen(&self) -> bool {
        self.paired.iter().all(|dumps| !dumps.is_empty())
    }
}

/// In the order in which the states first appear, and not yet paired.
fn group_by_state(dumps: &[Layout]) -> Vec<DumpGroup> {
    let mut indexes: HashMap<State, usize> = HashMap::default();
    let mut groups = Vec::new();
    for (dump, layout) in dumps.iter().enumerate() {
        let state = layout.state();
        let index = *indexes.entry(state).or_insert(groups.len());
        if index == groups.len() {
            groups.push(DumpGroup {
                state,
                dumps: Vec::new(),
                screen: None,
                is_exact: false,
                likeness: 0.0,
            });
        }
        groups[index].dumps.push(dump);
    }
    groups
}

/// With its likeness.
fn most_alike(dump: &Features, accepted: &[Features]) -> Option<(usize, f64)> {
    let likenesses = accepted.iter().map(|screen| dump.likeness(screen)).enumerate();
    // Of two that are as alike, the smaller blames fewer selectors.
    let (best, likeness) = likenesses.max_by(|(a, of_a), (b, of_b)| {
        of_a.total_cmp(of_b).then(accepted[*b].weight().cmp(&accepted[*a].weight()))
    })?;
    let is_new_page = accepted.iter().any(|sibling| dump.replaces_page(&accepted[best], sibling));
    if likeness < LEAST_LIKENESS || is_new_page { None } else { Some((best, likeness)) }
}
