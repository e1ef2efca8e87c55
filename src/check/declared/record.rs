//! What a baseline keeps of the app's source: no line numbers, which every edit would move, and no text.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::needs::{Needs, state_of};
use super::successor::between_neighbours;
use crate::privacy::{Gate, Identifier};
use crate::report::{DeclarationState, Report, SelectorReport, Status};
use crate::selector::catalog::Catalog;
use crate::source::app::{App, Lookup, Owner};

/// In its stored shape, which `docs/schemas/baseline.schema.json` describes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub state: DeclarationState,
    /// For each id that the selector needs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ids: Vec<IdRecord>,
    /// For each Name that it needs: whether that was declared.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    names: Vec<bool>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct IdRecord {
    pub state: DeclarationState,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub control: Option<Traits>,
}

/// What a control can be known by, once its id has changed. Each word has passed the gate.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Traits {
    /// Below the app's folder.
    pub file: String,
    pub class: String,
    /// Those of its marks that no other control in the file has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<String>,
    /// The nearest on each side, unless it is at that end of the file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub previous_id: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_id: Option<String>,
    /// Only if it has a caption, and no other control stands between those neighbours.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caption_length: Option<usize>,
    /// How many other controls had the same id. With any, a test may mean one of those.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub twin_count: usize,
}

/// What the baseline has of one selector.
#[derive(Default)]
pub(crate) struct History {
    pub record: Option<Record>,
    pub has_held: bool,
}

impl Record {
    /// `old` is the selector's last record, which stands where a file cannot be parsed today.
    pub(crate) fn of(needs: &Needs, app: &App, gate: &Gate, old: Option<&Self>) -> Self {
        if let Some(old) = old
            && old.ids.iter().flat_map(|id| &id.control).any(|it| app.is_unparsed(&it.file))
        {
            return old.clone();
        }
        let mut ids = Vec::new();
        for &id in &needs.ids {
            let lookup = needs.look_up(id, app);
            let control = match lookup {
                Lookup::Declared(owner) => Some(Traits::of(owner, gate)),
                _ => None,
            };
            ids.push(IdRecord { state: state_of(&lookup), control });
        }
        let names = needs.names.iter().map(|name| needs.line_of(name, app).is_some()).collect();
        Self { state: needs.state(app), ids, names }
    }

    /// A saved report has only the selector's state, which then stands for that of each id.
    fn of_state(state: DeclarationState, needs: &Needs) -> Self {
        let has_only_names = needs.ids.is_empty() && state == DeclarationState::Declared;
        Self {
            state,
            ids: vec![IdRecord { state, control: None }; needs.ids.len()],
            names: vec![has_only_names; needs.names.len()],
        }
    }
}

impl IdRecord {
    pub(super) fn is_declared(&self) -> bool {
        self.state == DeclarationState::Declared
    }
}

impl Traits {
    fn of(owner: Owner, gate: &Gate) -> Self {
        let control = owner.control();
        let earlier = &owner.file.controls[..owner.index];
        let later = &owner.file.controls[owner.index + 1..];
        let mut marks = Vec::new();
        for mark in &control.marks {
            let is_shared = earlier.iter().chain(later).any(|other| other.marks.contains(mark));
            // A rename changes a mark that is also the id.
            if !is_shared && mark.identifier() != control.fixed_id() {
                marks.extend(shown(mark.identifier(), gate));
            }
        }
        let mut traits = Self {
            file: owner.file.below_root.clone(),
            class: shown(control.class.identifier(), gate).unwrap_or_default(),
            marks,
            previous_id: earlier.iter().rev().find_map(|other| shown(other.printable_id(), gate)),
            next_id: later.iter().find_map(|other| shown(other.printable_id(), gate)),
            caption_length: None,
            twin_count: owner.count - 1,
        };
        let near = between_neighbours(&traits, &owner.file.controls);
        if near.is_some_and(|near| near.len() == 1) && control.caption_length > 0 {
            traits.caption_length = Some(control.caption_length);
        }
        traits
    }
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

fn shown(word: Option<Identifier>, gate: &Gate) -> Option<String> {
    let disclosed = gate.disclose(word?);
    if disclosed.is_hidden() { None } else { Some(disclosed.into_string()) }
}

impl History {
    /// By selector. A saved report knows each by its id.
    pub(crate) fn in_saved_report(report: &Report, catalog: &Catalog) -> Vec<Self> {
        let by_id: HashMap<&str, &SelectorReport> =
            report.selectors.iter().map(|saved| (saved.selector_id.as_str(), saved)).collect();
        let mut histories = Vec::new();
        for (index, selector) in catalog.selectors.iter().enumerate() {
            let saved = by_id.get(selector.id.as_str());
            let state = saved.and_then(|saved| saved.declaration.as_ref()).map(|one| one.state);
            histories.push(Self {
                record: state.map(|state| Record::of_state(state, &Needs::of(catalog, index))),
                has_held: saved.is_some_and(|saved| saved.status == Status::Matched),
            });
        }
        histories
    }

    /// For each id that the selector needs.
    pub(super) fn ids(&self, needs: &Needs) -> Vec<Option<&IdRecord>> {
        match &self.record {
            Some(record) if record.ids.len() == needs.ids.len() => {
                record.ids.iter().map(Some).collect()
            }
            _ => vec![None; needs.ids.len()],
        }
    }

    pub(super) fn has_lost_a_name(&self, needs: &Needs, app: &App) -> bool {
        let were_declared = self.record.iter().flat_map(|record| &record.names);
        let mut names = needs.names.iter().zip(were_declared);
        names.any(|(name, &was_declared)| was_declared && !needs.could_find(name, app))
    }
}
