//! What `winapp ui inspect --json` says about its walk, beside the elements.

use super::tokens::Tokens;
use crate::dump::read::values;
use crate::dump::read::walk::Walk;
use crate::dump::tree::{Flag, Property};
use crate::files::Cause;

#[derive(Default)]
pub(super) struct Options {
    depth: Option<usize>,
    is_interactive: bool,
    hides_elements: bool,
    /// No other tool writes the keys of `--hide-disabled` and `--hide-offscreen`.
    is_winapp: bool,
}

impl Options {
    pub(super) const KEYS: [&str; 4] = ["depth", "interactive", "hideDisabled", "hideOffscreen"];

    /// Consumes the value of one of the [`Self::KEYS`].
    pub(super) fn read(&mut self, key: &str, tokens: &mut Tokens) -> Result<(), Cause> {
        let value = tokens.scalar()?;
        let is_set = values::truth(value) == Some(true);
        match key {
            "depth" => self.depth = value.parse().ok(),
            "interactive" => self.is_interactive = is_set,
            _ => {
                self.is_winapp = true;
                self.hides_elements |= is_set;
            }
        }
        Ok(())
    }

    pub(super) fn apply(&self, walk: &mut Walk) {
        if !self.is_winapp {
            return;
        }
        walk.states_children = true;
        walk.max_depth = self.depth;
        // `--interactive` lifts each element out of any parents that are not interactive.
        walk.has_false_parents = self.is_interactive;
        walk.is_filtered = self.is_interactive || self.hides_elements;
        walk.builder.assume_usual(Flag::IsInvokable);
        let coverage = walk.builder.coverage();
        coverage.is_control_view_only = true;
        // It leaves out whatever is empty.
        for property in [Property::AutomationId, Property::ClassName, Property::Name] {
            coverage.mark_recorded(property);
        }
    }
}
