//! pywinauto's `best_match`: the names that it makes up for each candidate.

use super::evaluator::Evaluator;
use super::facts::{text_of, type_name};
use super::node::Hit;
use super::truth::{Reason, Truth};
use crate::dump::tree::{Bounds, ControlType, Element, Flag};
use crate::privacy::{FuzzyNames, Literal, Text};
use crate::selector::query::Subject;

/// In pixels. A label any further away names nothing.
const FARTHEST_LABEL: i32 = 999;

struct Control<'t> {
    element: Element<'t>,
    class: Text<'t>,
    title: Text<'t>,
}

impl Evaluator<'_> {
    /// The choice depends on every candidate, so one unknown puts them all in doubt.
    pub(super) fn best_match(&mut self, hits: &[Hit], wanted: &Literal) -> Vec<Hit> {
        match self.fuzzy_names(hits) {
            Ok(names) => names.best(&wanted.text()).into_iter().map(|owner| hits[owner]).collect(),
            Err(reason) => {
                let reason =
                    if let Reason::Redacted(_) = reason { Reason::FuzzyOnRedacted } else { reason };
                hits.iter().filter_map(|hit| hit.given(Truth::Unknown(reason))).collect()
            }
        }
    }

    fn fuzzy_names(&mut self, hits: &[Hit]) -> Result<FuzzyNames, Reason> {
        let describe =
            |hit: &Hit| hit.truth().known().and(Control::new(self.tree.get(hit.node.at)));
        let controls = hits.iter().map(describe).collect::<Result<Vec<_>, _>>()?;
        let labels: Vec<&Control> = controls.iter().filter(|control| control.is_label()).collect();
        let mut names = FuzzyNames::default();
        for (index, control) in controls.iter().enumerate() {
            let mut own = vec![control.class.clone()];
            let stems = if control.title.is_empty() {
                self.spend(labels.len()).then_some(()).ok_or(Reason::TooCostly)?;
                control.labels(index.checked_sub(1).map(|previous| &controls[previous]), &labels)?
            } else {
                own.push(control.title.clone());
                vec![control.title.clone()]
            };
            own.extend(stems.into_iter().map(|stem| Text::concat(&[stem, control.class.clone()])));
            for (place, name) in own.iter().enumerate() {
                if !name.is_empty() && !own[..place].contains(name) {
                    names.add(name, index);
                }
            }
        }
        Ok(names)
    }
}

impl<'t> Control<'t> {
    fn new(element: Element<'t>) -> Result<Self, Reason> {
        let title = match element.control_type() {
            ControlType::Edit | ControlType::Slider => Text::default(),
            _ => text_of(element, Subject::Title)?,
        };
        let class = friendly_class(element.control_type()).map(Text::new);
        Ok(Self { element, class: class.map_or_else(|| type_name(element), Ok)?, title })
    }

    fn is_label(&self) -> bool {
        self.element.control_type() == ControlType::Text
            && self.element.flag(Flag::IsOffscreen) != Some(true)
            && !self.title.is_empty()
    }

    /// The label just before it, and the nearest one, if they lie above it or to its left.
    fn labels(&self, previous: Option<&Self>, labels: &[&Self]) -> Result<Vec<Text<'t>>, Reason> {
        let mut found = Vec::new();
        let mut nearest = (FARTHEST_LABEL, None);
        for label in labels {
            let ([left, top, right, bottom], own) = (label.edges()?, self.edges()?);
            if left >= own[2] || top >= own[3] {
                continue;
            }
            let is_previous = previous.is_some_and(|p| p.element.id() == label.element.id());
            if is_previous && (top < own[1] || left < own[0]) {
                found.push(label.title.clone());
            }
            let from_above = (left - own[0]).abs() + (bottom - own[1]).abs();
            let from_the_left = (right - own[0]).abs() + (top - own[1]).abs();
            if from_above.min(from_the_left) < nearest.0 {
                nearest = (from_above.min(from_the_left), Some(label.title.clone()));
            }
        }
        found.extend(nearest.1);
        Ok(found)
    }

    /// Left, top, right and bottom.
    fn edges(&self) -> Result<[i32; 4], Reason> {
        match self.element.bounds() {
            Some(Bounds { x, y, width, height }) => Ok([x, y, x + width, y + height]),
            None if self.element.coordinates()[0] == Bounds::MISSING => {
                Err(Reason::UnrecordedBounds)
            }
            None => Ok([0; 4]),
        }
    }
}

fn friendly_class(control_type: ControlType) -> Option<&'static str> {
    Some(match control_type {
        ControlType::Text => "Static",
        ControlType::Window => "Dialog",
        ControlType::Group => "GroupBox",
        ControlType::List => "ListBox",
        ControlType::DataGrid => "ListView",
        ControlType::Tree => "TreeView",
        ControlType::Tab => "TabControl",
        ControlType::MenuBar | ControlType::MenuOrMenuBar => "Menu",
        ControlType::ProgressBar => "Progress",
        ControlType::Spinner => "UpDown",
        ControlType::ToolBar => "Toolbar",
        ControlType::ToolTip => "ToolTips",
        _ => return None,
    })
}
