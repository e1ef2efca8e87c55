//! `positional`: an element picked by its place among others.

use super::Subject;
use crate::selector::query::{Axis, Expr, Origin};

pub(super) fn lint(subject: &Subject) -> Option<String> {
    let mut paths = subject.selector().query.expr.parts().filter_map(Expr::as_path);
    let found = paths.find_map(|path| {
        let of_group =
            if let Origin::Group(_, conditions) = &path.origin { &conditions[..] } else { &[] };
        // The nearest ancestor of a kind stays the nearest when siblings come and go.
        let steps =
            path.steps.iter().filter(|s| !matches!(s.axis, Axis::Ancestor | Axis::AncestorOrSelf));
        let mut conditions = of_group.iter().chain(steps.flat_map(|step| &step.conditions));
        conditions.find(|condition| condition.is_positional())
    });
    let position = subject.quote(&found?.span);
    Some(format!(
        "it picks by position ({position}), so a new neighbour makes it find another element"
    ))
}
