//! The ids and Names without which a selector finds nothing.

use crate::dump::tree::Property;
use crate::files::SourceLine;
use crate::privacy::{Identifier, Text};
use crate::report::DeclarationState;
use crate::selector::catalog::Catalog;
use crate::selector::query::{PropertyTest, Query};
use crate::source::app::{App, Lookup};

/// Baselines store a record for each, in this order: a scope's first, and the element's own last.
#[derive(Default)]
pub(crate) struct Needs<'a> {
    pub ids: Vec<Identifier<'a>>,
    pub names: Vec<Text<'a>>,
    /// It also needs an id that a variable supplies, which is data and no matter of the source.
    has_variable_id: bool,
    /// As for winapp, a word may be an id or a Name, or a part of either in any letter case.
    is_loose: bool,
}

impl<'a> Needs<'a> {
    pub(crate) fn of(catalog: &'a Catalog, index: usize) -> Self {
        let selector = &catalog.selectors[index];
        let scopes: Vec<_> = catalog.scopes_of(selector).collect();
        let mut needs = Self::default();
        for scope in scopes.into_iter().rev() {
            needs.add(&scope.query);
        }
        needs.add(&selector.query);
        needs
    }

    fn add(&mut self, query: &'a Query) {
        let is_loose = query.steps().any(|step| step.fallback.is_some());
        self.is_loose |= is_loose;
        for test in query.needed_tests() {
            if test.literal.text().is_empty() {
                continue;
            }
            match test.literal.identifier() {
                Some(id) if is_written_out(query, test) => self.ids.push(id),
                Some(_) => self.has_variable_id = true,
                None if test.property() == Property::Name => self.names.push(test.literal.text()),
                None if is_loose && test.property() == Property::AutomationId => {
                    self.names.push(test.literal.text());
                }
                None => {}
            }
        }
    }

    pub(super) fn look_up<'s>(&self, id: Identifier, app: &'s App) -> Lookup<'s> {
        match app.look_up(id) {
            Lookup::Missing if self.is_loose && app.has_part(&id.text()) => Lookup::InCaption,
            lookup => lookup,
        }
    }

    /// Where the source has one of the `names`.
    pub(super) fn line_of<'s>(&self, name: &Text, app: &'s App) -> Option<&'s SourceLine> {
        let as_an_id = if self.is_loose { app.line_of_id(name) } else { None };
        as_an_id.or(app.caption(name))
    }

    pub(super) fn could_find(&self, name: &Text, app: &App) -> bool {
        app.could_have_name(name) || (self.is_loose && app.has_part(name))
    }

    /// That of its worst id. Only with no id do its Names count.
    pub(crate) fn state(&self, app: &App) -> DeclarationState {
        let mut states: Vec<_> =
            self.ids.iter().map(|&id| state_of(&self.look_up(id, app))).collect();
        if self.has_variable_id {
            states.push(DeclarationState::Unknown);
        }
        let has_every_name = !self.names.is_empty()
            && self.names.iter().all(|name| self.line_of(name, app).is_some());
        let by_names =
            if has_every_name { DeclarationState::Declared } else { DeclarationState::Unknown };
        states.into_iter().max().unwrap_or(by_names)
    }

    /// Where the source has the element's own id, or else its Name.
    pub(super) fn line(&self, app: &App) -> Option<SourceLine> {
        let Some(&id) = self.ids.last() else {
            return self.line_of(self.names.last()?, app).cloned();
        };
        match app.look_up(id) {
            Lookup::Declared(owner) | Lookup::Overridden(owner) => {
                Some(owner.control().line.clone())
            }
            _ => None,
        }
    }
}

pub(super) fn state_of(lookup: &Lookup) -> DeclarationState {
    match lookup {
        Lookup::Declared(_) => DeclarationState::Declared,
        Lookup::Overridden(_) => DeclarationState::Overridden,
        Lookup::InCode | Lookup::FitsPattern | Lookup::InCaption => DeclarationState::Unknown,
        Lookup::Missing => DeclarationState::Missing,
    }
}

/// The wording has a variable's name where the test has its value.
fn is_written_out(query: &Query, test: &PropertyTest) -> bool {
    query.wording.identifier_literals().any(|written| *written == test.literal)
}
