//! How much of an app a test can address, for the people who can give it ids.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::role::{Role, role_of};
use super::{Readiness, Suggestion};
use crate::dump::tree::{ControlType, Element, Flag, Property};
use crate::privacy::{Disclosed, Gate};

#[derive(Default)]
pub(crate) struct Audit {
    /// Of A, B and C.
    pub by_readiness: [usize; 3],
    pub without_id: usize,
    /// Those whose id is generated, build-specific, a position or text.
    pub with_unusable_id: usize,
    /// Those whose id only `--reveal catalog` keeps from use.
    pub with_unrevealed_id: usize,
    /// Authored ids, with the most elements that have each on one screen. The commonest first.
    pub duplicates: Vec<(Disclosed, usize)>,
}

pub(crate) fn is_interactive(element: Element) -> bool {
    use ControlType::*;
    match element.control_type() {
        Button | Calendar | CheckBox | ComboBox | DataItem | Document | Edit | HeaderItem
        | Hyperlink | ListItem | MenuItem | RadioButton | Slider | Spinner | SplitButton
        | TabItem | TreeItem => true,
        Custom | Other | Unrecorded => element.flag(Flag::IsKeyboardFocusable) == Some(true),
        _ => false,
    }
}

impl Audit {
    pub(crate) fn of(suggestions: &[Suggestion], gate: &Gate) -> Self {
        let property = Property::AutomationId;
        let mut audit = Self::default();
        let mut duplicates = HashMap::default();
        for suggestion in suggestions {
            let element = suggestion.element;
            audit.by_readiness[suggestion.readiness() as usize] += 1;
            match (role_of(element, property, gate), element.symbol(property).known()) {
                (None, _) => audit.without_id += 1,
                (Some(Role::AuthoredId), Some(id)) => {
                    let count = element.tree().with_symbol(property, id).len();
                    if count > 1 {
                        let most =
                            duplicates.entry(element.disclose(property, gate)).or_insert(count);
                        *most = count.max(*most);
                    }
                }
                (Some(Role::Unrevealed), _) => audit.with_unrevealed_id += 1,
                _ => audit.with_unusable_id += 1,
            }
        }
        audit.duplicates = duplicates.into_iter().collect();
        audit.duplicates.sort_by_cached_key(|(id, count)| (Reverse(*count), id.to_string()));
        audit
    }

    pub(crate) fn count(&self, readiness: Readiness) -> usize {
        self.by_readiness[readiness as usize]
    }
}
