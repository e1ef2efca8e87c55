//! pywinauto's `best_match`, which chooses among names that it makes up for each candidate.
//!
//! An OK button is `Button`, `OK` and `OKButton`. An Edit beside the label User is `UserEdit`.

use super::evaluator::Evaluator;
use super::facts::{text_of, type_name};
use super::node::{Hit, Node, in_doubt};
use super::search::Search;
use super::truth::Reason;
use crate::dump::tree::{Bounds, ControlType, Element, ElementId, Flag, Property, Tree};
use crate::privacy::{FuzzyNames, Literal, Text};
use crate::selector::query::{DriverRules, Subject};

/// In pixels. A label any further away names nothing.
const FARTHEST_LABEL: i32 = 999;

struct Control<'t> {
    element: Element<'t>,
    class: Text<'t>,
    title: Text<'t>,
}

/// The names under which `print_control_identifiers()` lists the elements of a window.
pub(crate) struct Aliases {
    names: FuzzyNames,
    owners: Vec<Hit>,
}

impl Aliases {
    /// `None` if the dump lacks the text or the bounds that they are made of.
    pub(crate) fn of(tree: &Tree) -> Option<Self> {
        let mut evaluator = Search::from_root(tree).evaluator(DriverRules::NATIVE);
        let shown = tree.elements().filter(|element| evaluator.view.shows(element.id()));
        let owners: Vec<Hit> = shown.map(|one| Hit::certain(Node::element(one.id()))).collect();
        Some(Self { names: evaluator.fuzzy_names(&owners).ok()?, owners })
    }

    /// A quick test, since making them all takes long. An alias is a title, or ends in a type or a number.
    pub(crate) fn may_include(tree: &Tree, alias: &Text) -> bool {
        let types = ControlType::STANDARD.map(|one| one.friendly_class().unwrap_or(one.name()));
        !tree.with_value(Property::Name, alias).is_empty()
            || ('0'..='9').any(|digit| alias.contains(&Text::new(digit.to_string())))
            || types.into_iter().any(|class| alias.contains(&Text::new(class)))
    }

    pub(crate) fn owner(&self, alias: &Text) -> Option<ElementId> {
        Some(self.owners[self.names.owner(alias)?].node.at)
    }
}

impl Evaluator<'_> {
    /// The choice depends on every candidate, so one unknown puts them all in doubt.
    pub(super) fn best_match(&mut self, hits: &[Hit], wanted: &Literal) -> Vec<Hit> {
        match self.choose_whether_hidden_or_not(hits, wanted) {
            Ok(chosen) => chosen,
            Err(reason) => {
                let reason =
                    if let Reason::Redacted(_) = reason { Reason::FuzzyOnRedacted } else { reason };
                in_doubt(hits, reason)
            }
        }
    }

    /// Most windows have a control with an empty rectangle, and few choices depend on it.
    fn choose_whether_hidden_or_not(
        &mut self,
        hits: &[Hit],
        wanted: &Literal,
    ) -> Result<Vec<Hit>, Reason> {
        let mut all = Vec::new();
        let mut visible = Vec::new();
        for &hit in hits {
            all.push(Hit::certain(hit.node));
            match hit.doubt {
                None => visible.push(hit),
                Some(Reason::EmptyRectangle) => {}
                Some(reason) => return Err(reason),
            }
        }
        let chosen = self.choose(&visible, wanted)?;
        if all.len() > visible.len() && self.choose(&all, wanted)? != chosen {
            return Err(Reason::EmptyRectangle);
        }
        Ok(chosen)
    }

    fn choose(&mut self, hits: &[Hit], wanted: &Literal) -> Result<Vec<Hit>, Reason> {
        let owners = self.fuzzy_names(hits)?.best(&wanted.text());
        Ok(owners.into_iter().map(|owner| hits[owner]).collect())
    }

    fn fuzzy_names(&mut self, hits: &[Hit]) -> Result<FuzzyNames, Reason> {
        let mut controls = Vec::with_capacity(hits.len());
        for hit in hits {
            controls.push(Control::new(self.tree.get(hit.node.at))?);
        }
        let labels: Vec<&Control> = controls.iter().filter(|control| control.is_label()).collect();
        let mut names = FuzzyNames::default();
        for (index, control) in controls.iter().enumerate() {
            let mut own = vec![control.class.clone()];
            let stems = if control.title.is_empty() {
                if !self.spend(labels.len()) {
                    return Err(Reason::TooCostly);
                }
                control.labels(controls[..index].last(), &labels)?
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
        let class = match element.control_type().friendly_class() {
            Some(class) => Text::new(class),
            None => type_name(element)?,
        };
        Ok(Self { element, class, title })
    }

    fn is_label(&self) -> bool {
        self.element.control_type() == ControlType::Text
            && self.element.flag(Flag::IsOffscreen) != Some(true)
            && !self.title.is_empty()
    }

    /// The label just before it, and the nearest one, if they lie above it or to its left.
    fn labels(&self, previous: Option<&Self>, labels: &[&Self]) -> Result<Vec<Text<'t>>, Reason> {
        let mut found = Vec::new();
        let mut nearest = None;
        let mut least_distance = FARTHEST_LABEL;
        for label in labels {
            let other = label.bounds()?;
            let own = self.bounds()?;
            if other.x >= own.x + own.width || other.y >= own.y + own.height {
                continue;
            }
            let is_previous = previous.is_some_and(|p| p.element.id() == label.element.id());
            if is_previous && (other.y < own.y || other.x < own.x) {
                found.push(label.title.clone());
            }
            let from_above = (other.x - own.x).abs() + (other.y + other.height - own.y).abs();
            let from_the_left = (other.x + other.width - own.x).abs() + (other.y - own.y).abs();
            let distance = from_above.min(from_the_left);
            if distance < least_distance {
                least_distance = distance;
                nearest = Some(label.title.clone());
            }
        }
        found.extend(nearest);
        Ok(found)
    }

    fn bounds(&self) -> Result<Bounds, Reason> {
        if self.element.coordinates()[0] == Bounds::MISSING {
            return Err(Reason::UnrecordedBounds);
        }
        Ok(self.element.bounds().unwrap_or_default())
    }
}
