//! `absolute-path`: every level from the top, as a recorder writes it.

use super::Subject;
use crate::selector::query::{Axis, Origin};

/// A window and its child is as short as a FlaUI path can be.
const FEWEST_LEVELS: usize = 3;

pub(super) fn lint(subject: &Subject) -> Option<String> {
    let path = subject.selector().query.main_path()?;
    let levels = path.steps.iter().take_while(|step| step.axis == Axis::Child).count();
    if !matches!(path.origin, Origin::Document) || levels < FEWEST_LEVELS {
        return None;
    }
    Some(format!("it spells out {levels} levels from the top, so any new wrapper breaks it"))
}
