//! What `repair` needs to know about one condition of a query.

use crate::dump::tree::{Element, Property};
use crate::selector::eval::{Search, Selection};
use crate::selector::query::{
    Axis, Bound, Condition, Expr, Filter, NodeTest, Origin, Query, Step, Test,
};

/// Whether `element` certainly passes one condition of `query`, taken alone.
pub(super) fn passes(element: Element, condition: &Condition, query: &Query) -> bool {
    let mut step = Step::new(Axis::Itself, NodeTest::Principal, 0..0);
    step.conditions.push(condition.clone());
    let start = Selection::of(vec![element.id()]);
    let search = Search { scope: Some(&start), ..Search::from_root(element.tree()) };
    let found = search.run(&Expr::path(Origin::Context, vec![step]), query.rules.unframed());
    !found.certain().is_empty()
}

/// "The selected tab" or "the last row" means whichever is so now, and an id would change that.
pub(super) fn is_about_state(condition: &Condition) -> bool {
    match &condition.filter {
        Filter::Range(range) => matches!(range.first, Bound::FromEnd(_)),
        Filter::Positional(_) => true,
        Filter::BestMatch(_) => false,
        Filter::Holds(expr) => expr.parts().any(reads_state),
    }
}

fn reads_state(expr: &Expr) -> bool {
    match expr {
        Expr::Test(Test::Property(test)) => {
            matches!(test.property(), Property::Value | Property::ItemStatus)
        }
        Expr::Test(test) => matches!(test, Test::Flag(..) | Test::Live(_)),
        Expr::Path(path) => {
            path.steps.iter().any(|step| matches!(step.test, NodeTest::PatternAttribute(_)))
        }
        _ => false,
    }
}
