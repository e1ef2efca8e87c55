//! What a baseline keeps of the app's source: no line numbers, which every edit would move, and no text.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::needs::{Needs, state_of};
use crate::privacy::{Gate, Literal};
use crate::report::{DeclarationState, Report, SelectorReport, Status};
use crate::selector::catalog::Catalog;
use crate::source::app::{App, Control, Lookup, Placed};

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
    pub place: Option<Place>,
}

/// What a control can be known by, once its id has changed. Each word has passed the gate.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Place {
    /// Below the app's folder.
    pub file: String,
    pub class: String,
    /// Those of its marks that no other control in the file has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<String>,
    /// The nearest ids on each side; empty at an end of the file.
    pub after: String,
    pub before: String,
    pub name_length: usize,
    /// Whether other controls had the same id, so that no one of them is the one that a test means.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_shared: bool,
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
        let mut old_places = old.iter().flat_map(|old| &old.ids).flat_map(|id| &id.place);
        if let Some(old) = old.filter(|_| old_places.any(|place| app.is_unparsed(&place.file))) {
            return old.clone();
        }
        let mut ids = Vec::new();
        for &id in &needs.ids {
            let lookup = app.look_up(id);
            let place = match &lookup {
                Lookup::Declared(controls) => Place::of(controls, gate),
                _ => None,
            };
            ids.push(IdRecord { state: state_of(&lookup), place });
        }
        let names = needs.names.iter().map(|name| app.caption(name).is_some()).collect();
        Self { state: needs.state(app), ids, names }
    }

    /// A saved report has only the selector's state, which then stands for that of each id.
    fn of_state(state: DeclarationState, needs: &Needs) -> Self {
        let has_only_names = needs.ids.is_empty() && state == DeclarationState::Declared;
        Self {
            state,
            ids: vec![IdRecord { state, place: None }; needs.ids.len()],
            names: vec![has_only_names; needs.names.len()],
        }
    }
}

impl IdRecord {
    pub(super) fn is_declared(&self) -> bool {
        self.state == DeclarationState::Declared
    }
}

impl Place {
    fn of(controls: &[Placed], gate: &Gate) -> Option<Self> {
        let first = *controls.first()?;
        let control = first.control();
        let (earlier, rest) = first.file.controls.split_at(first.index);
        let later = &rest[1..];
        let mut marks = Vec::new();
        for mark in &control.marks {
            let is_shared = earlier.iter().chain(later).any(|other| other.marks.contains(mark));
            // A mark that is its id goes with that.
            if !is_shared && mark.identifier() != control.fixed_id() {
                marks.extend(shown(mark, gate));
            }
        }
        Some(Self {
            file: first.file.below_root.clone(),
            class: shown(&control.class, gate).unwrap_or_default(),
            marks,
            after: nearest_id(earlier.iter().rev(), gate),
            before: nearest_id(later.iter(), gate),
            name_length: control.caption_length,
            is_shared: controls.len() > 1,
        })
    }
}

fn shown(word: &Literal, gate: &Gate) -> Option<String> {
    let word = word.identifier().filter(|&word| gate.shows(word))?;
    Some(gate.disclose(word).into_string())
}

fn nearest_id<'a>(controls: impl Iterator<Item = &'a Control>, gate: &Gate) -> String {
    let mut ids = controls.filter(|one| !one.repeats_caption).filter_map(Control::fixed_id);
    ids.find(|&id| gate.shows(id)).map(|id| gate.disclose(id).into_string()).unwrap_or_default()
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
        names.any(|(name, &was_declared)| was_declared && !app.could_have_name(name))
    }
}
