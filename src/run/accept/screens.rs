//! The screens that a baseline folder is to hold: those that stay, and new redacted dumps.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::check::Screen;
use crate::check::baseline::{Comparer, Fate, Update};
use crate::dump::screen::{Layout, State, landmarks};
use crate::dump::tree::{Element, Property, Tree};
use crate::privacy::Gate;
use crate::report::ScreenChange;
use crate::run::baseline_folder::{BaselineFolder, NewScreen};
use crate::run::redactor::Redactor;

#[derive(Default)]
pub(super) struct NewScreens {
    /// Indexes into the folder's screens.
    pub kept: Vec<usize>,
    pub files: Vec<NewScreen>,
    /// Each of `files`, read back.
    trees: Vec<Tree>,
    /// By group of dumps: an index into [`Self::all`].
    pub by_group: Vec<usize>,
    pub changes: Vec<ScreenChange>,
}

/// A tree that becomes a new file.
struct Source<'a> {
    layout: &'a Layout<'a>,
    group: Option<usize>,
    /// The accepted screen whose place it takes.
    replaces: Option<usize>,
}

impl NewScreens {
    /// `samples` has the dump that stands for each state.
    pub(super) fn make(
        update: &Update,
        samples: &HashMap<State, usize>,
        folder: &BaselineFolder,
        redactor: &mut Redactor,
    ) -> anyhow::Result<Self> {
        let Comparer { now, then, recognition, .. } = update.comparer;
        let samples: Vec<usize> =
            recognition.groups.iter().map(|one| samples[&one.state]).collect();
        let mut screens = Self { by_group: vec![0; samples.len()], ..Self::default() };
        let mut sources = Vec::new();
        let mut unplaced: BTreeSet<usize> = (0..samples.len()).collect();
        for (accepted, &fate) in update.fates.iter().enumerate() {
            let layout = &then.layouts[accepted];
            let group = fate.group();
            if let Some(group) = group {
                unplaced.remove(&group);
            }
            match fate {
                Fate::Removed => {
                    screens.changes.push(ScreenChange::Removed(folder.name_of(accepted).into()));
                }
                Fate::Replaced(successor) => {
                    let layout = &now.layouts[samples[successor]];
                    sources.push(Source { layout, group, replaces: Some(accepted) });
                }
                // The catalog has since asked for one of its ids to be hidden.
                _ if layout.tree.shows_more_than(redactor.gate) => {
                    sources.push(Source { layout, group, replaces: Some(accepted) });
                }
                Fate::Shown(_) | Fate::NotShown => {
                    if let Some(group) = group {
                        screens.by_group[group] = screens.kept.len();
                    }
                    screens.kept.push(accepted);
                }
            }
        }
        for group in unplaced {
            let layout = &now.layouts[samples[group]];
            sources.push(Source { layout, group: Some(group), replaces: None });
        }

        let mut layouts: Vec<&Layout> = sources.iter().map(|source| source.layout).collect();
        layouts.extend(screens.kept.iter().map(|&accepted| &then.layouts[accepted]));
        for (source, landmark) in sources.iter().zip(landmarks(&layouts)) {
            // A screen keeps its label, unless that may be an id which must now be hidden.
            let label = match source.replaces {
                Some(old) if !then.layouts[old].tree.shows_more_than(redactor.gate) => {
                    folder.label_of(old).to_owned()
                }
                _ => label(landmark, redactor.gate),
            };
            screens.add(source, &label, folder, redactor)?;
        }
        screens.changes.sort();
        Ok(screens)
    }

    pub(super) fn kept_names<'a>(&self, folder: &'a BaselineFolder) -> Vec<&'a str> {
        self.kept.iter().map(|&screen| folder.name_of(screen)).collect()
    }

    /// Those that are kept, then the new ones.
    pub(super) fn all<'a>(&'a self, folder: &'a BaselineFolder) -> Vec<Screen<'a>> {
        let mut all: Vec<_> = self.kept.iter().map(|&one| folder.screens[one].screen()).collect();
        for (file, tree) in self.files.iter().zip(&self.trees) {
            all.push(Screen { dump: &file.name, tree });
        }
        all
    }

    fn add(
        &mut self,
        source: &Source,
        label: &str,
        folder: &BaselineFolder,
        redactor: &mut Redactor,
    ) -> anyhow::Result<()> {
        let redacted = redactor.with_answers(Screen { dump: label, tree: source.layout.tree })?;
        let file = NewScreen::new(label, redacted.bytes);
        let name = file.name.clone();
        self.changes.push(match source.replaces {
            Some(accepted) => ScreenChange::Updated { name, was: folder.name_of(accepted).into() },
            None => ScreenChange::Added(name),
        });
        if let Some(group) = source.group {
            self.by_group[group] = self.kept.len() + self.files.len();
        }
        self.files.push(file);
        self.trees.push(redacted.tree);
        Ok(())
    }
}

fn label(landmark: Option<Element>, gate: &Gate) -> String {
    let id = landmark.map(|element| element.disclose(Property::AutomationId, gate));
    id.unwrap_or_default().into_string()
}
