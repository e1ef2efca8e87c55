//! An id that a selector needs, and that no control in the app's source has.

use super::record::IdRecord;
use super::successor::{Successor, file_of};
use crate::files::SourceLine;
use crate::privacy::Identifier;
use crate::report::{DeclarationState, Standing};
use crate::source::app::{App, AppFile, Lookup};

pub(crate) struct SourceFault<'a> {
    pub id: Identifier<'a>,
    pub state: DeclarationState,
    /// The baseline has it as declared.
    pub was_declared: bool,
    /// The baseline has this fault too.
    pub is_known: bool,
    /// The file that declared it, if that is still there.
    pub file: Option<&'a AppFile>,
    pub successor: Option<Successor<'a>>,
}

impl<'a> SourceFault<'a> {
    /// For an id that is not declared. `None` if the source cannot tell. `record` is the baseline's.
    pub(super) fn of(
        id: Identifier<'a>,
        lookup: Lookup<'a>,
        record: Option<&IdRecord>,
        app: &'a App,
    ) -> Option<Self> {
        if matches!(lookup, Lookup::InCode) {
            return None;
        }
        let mut fault = Self {
            id,
            state: DeclarationState::Missing,
            was_declared: record.is_some_and(IdRecord::is_declared),
            is_known: record.is_some_and(|record| record.state.is_fault()),
            file: None,
            successor: None,
        };
        let mut is_renamed = false;
        if let Some(traits) = record.and_then(|record| record.control.as_ref()) {
            if app.is_unparsed(&traits.file) {
                return None;
            }
            fault.file = file_of(traits, app);
            fault.successor = fault.file.and_then(|file| Successor::with_traits(traits, file, app));
            is_renamed = fault.successor.as_ref().is_some_and(|it| it.is_sure_rename(traits));
        }
        match lookup {
            // A toolkit's own `CloseButton` does not excuse the renaming of the app's.
            Lookup::FitsPattern if !is_renamed => return None,
            // A caption is too little to excuse an id that was there, and is gone.
            Lookup::InCaption if !fault.was_declared => return None,
            Lookup::Overridden(owner) if !is_renamed => {
                let was_elsewhere = fault.was_declared
                    && fault.file.is_none_or(|file| file.name != owner.file.name);
                let is_same_control = owner.count == 1 && !was_elsewhere;
                fault.successor = Some(Successor::new(owner.control(), is_same_control, app));
                fault.state = DeclarationState::Overridden;
            }
            Lookup::Overridden(_) => fault.state = DeclarationState::Overridden,
            _ => {}
        }
        Some(fault)
    }

    /// Its standing, unless the baseline has this fault already.
    pub(crate) fn standing(&self) -> Standing {
        if self.was_declared || self.state == DeclarationState::Overridden {
            Standing::TooFew
        } else {
            Standing::NeedsReview
        }
    }

    /// What the app's author would look at.
    pub(crate) fn line(&self) -> Option<SourceLine> {
        match &self.successor {
            Some(successor) => Some(successor.control.line.clone()),
            None => Some(SourceLine { file: self.file?.name.clone(), line: None }),
        }
    }

    /// Whether the control that it points at has the id as its name.
    pub(crate) fn is_name_of_successor(&self) -> bool {
        let mut names = self.successor.iter().flat_map(|one| &one.control.overridden);
        names.any(|name| name.identifier() == Some(self.id))
    }
}
