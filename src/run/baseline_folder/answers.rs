//! Answers to text tests that joined the catalog after their screens were accepted.
//!
//! In the screens' own files, each new test would change a line of every one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::dump::tree::{ElementId, StoredAnswer, Tree};
use crate::report::screen_name;
use crate::run::dumps::Dump;

/// By the screen's name, then by the test's key.
#[derive(Default, Serialize, Deserialize)]
pub(in crate::run) struct LateAnswers(BTreeMap<String, BTreeMap<String, Paths>>);

/// As in [`StoredAnswer`].
#[derive(Serialize, Deserialize)]
struct Paths {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    passed: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    undecided: Vec<String>,
}

impl LateAnswers {
    pub(in crate::run) fn note(&mut self, screen: &Dump, answer: &StoredAnswer) {
        let paths = Paths {
            passed: paths_of(&answer.passed, &screen.tree),
            undecided: paths_of(&answer.undecided, &screen.tree),
        };
        let of_screen = self.0.entry(screen_name(&screen.name).to_owned()).or_default();
        of_screen.insert(format!("{:016x}", answer.key), paths);
    }

    pub(in crate::run) fn add_to(&self, screens: &mut [Dump]) {
        for Dump { name, tree, .. } in screens {
            for (key, paths) in self.0.get(screen_name(name)).into_iter().flatten() {
                // An answer that was edited and no longer fits leaves its test undecidable.
                if let Ok(key) = u64::from_str_radix(key, 16)
                    && let Some(passed) = elements_at(&paths.passed, tree)
                    && let Some(undecided) = elements_at(&paths.undecided, tree)
                {
                    tree.add_answer(StoredAnswer { key, passed, undecided });
                }
            }
        }
    }

    pub(super) fn keep_screens(&mut self, names: &[&str]) {
        self.0.retain(|name, _| names.contains(&name.as_str()));
    }

    pub(in crate::run) fn is_about_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.0.contains_key(*name))
    }
}

fn paths_of(elements: &[ElementId], tree: &Tree) -> Vec<String> {
    elements.iter().map(|&id| tree.get(id).path()).collect()
}

fn elements_at(paths: &[String], tree: &Tree) -> Option<Vec<ElementId>> {
    let mut elements = Vec::new();
    for path in paths {
        elements.push(tree.at_path(path)?.id());
    }
    elements.sort_unstable();
    Some(elements)
}
