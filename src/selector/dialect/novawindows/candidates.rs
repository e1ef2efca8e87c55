//! The reading of an XPath on which it is not known what NovaWindows does.
//!
//! It finds every element that the driver could, each of them in doubt. So the query is still
//! unmatched on a screen that has none.

use super::values::{find_type_by_name, plain_test};
use crate::dump::tree::Property;
use crate::selector::query::{
    Attribute, Axis, Comparison, Expr, Live, NodeTest, Origin, Path, Step, Test,
};

pub(super) fn candidates(query: &Expr) -> Expr {
    let mut doubt = Step::new(Axis::Itself, NodeTest::Any, 0..0);
    doubt.require(Test::Live(Live::DriverBehaviour), 0..0);
    let Path { origin, mut steps } = loosened(query).unwrap_or_else(|| {
        let everything = Step::new(Axis::DescendantOrSelf, NodeTest::Principal, 0..0);
        Path { origin: Origin::SessionTop, steps: vec![everything] }
    });
    steps.push(doubt);
    Expr::path(origin, steps)
}

/// The path with only its types and its plain tests of strings, which the driver always applies.
fn loosened(expr: &Expr) -> Option<Path> {
    let path = expr.as_path()?;
    let mut loose = match &path.origin {
        Origin::Group(inner, _) => loosened(inner)?,
        origin => Path { origin: origin.clone(), steps: Vec::new() },
    };
    for written in &path.steps {
        if matches!(written.axis, Axis::Following | Axis::Preceding) {
            return None;
        }
        let mut step = written.clone();
        step.conditions.retain(|condition| condition.expr().is_some_and(is_test_of_a_string));
        find_type_by_name(&mut step);
        loose.steps.push(step);
    }
    Some(loose)
}

fn is_test_of_a_string(expr: &Expr) -> bool {
    matches!(expr, Expr::Compare(Comparison::Equal, _)) && plain_test(expr).is_some_and(|test| {
        matches!(test.attribute, Attribute::Property(property) if property != Property::Orientation)
            && matches!(test.value, Expr::Text(..))
    })
}
