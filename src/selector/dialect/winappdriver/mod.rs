//! WinAppDriver, and Appium's Windows driver, which forwards to it: XPath over the page source.

use super::definition::{Dialect, Source};
use super::fault::Fault;
use super::notes::Notes;
use super::strategy::{Strategies, Strategy};
use super::xpath::{self, Names, UnknownTag, common_attributes_and};
use crate::dump::tree::{Property, ViewKind};
use crate::selector::query::{
    Attribute, Attributes, Axis, DriverRules, Expr, Frame, NodeTest, Origin, OtherReading, Path,
    Query,
};

pub(super) const DIALECT: Dialect = Dialect {
    name: "winappdriver",
    view: RULES.view,
    is_webdriver: true,
    parse,
    notation: |_| &xpath::NOTATION,
};

static ATTRIBUTES: Attributes = Attributes {
    // 25 is the length of the result: the 21 common attributes and these 4.
    fixed: &common_attributes_and::<25>(&[
        Attribute::Offset(0),
        Attribute::Offset(1),
        Attribute::Size(0),
        Attribute::Size(1),
    ]),
    booleans: ["False", "True"],
    has_patterns: true,
    ..Attributes::NONE
};

const NAMES: Names =
    Names { attributes: &ATTRIBUTES, ignores_case: false, unknown_tag: UnknownTag::MatchesNothing };

const STRATEGIES: Strategies = Strategies {
    also_offered: &[Strategy::Id],
    axis: Axis::DescendantOrSelf,
    tags: NAMES,
    css_id: Property::RuntimeId,
};

const RULES: DriverRules = DriverRules {
    frame: Frame::DocumentAboveStart,
    view: ViewKind::Control,
    attributes: &ATTRIBUTES,
    lists_children_first: false,
    takes_first: true,
};

fn parse(source: &Source, notes: &mut Notes) -> Result<Query, Fault> {
    if source.using != Strategy::XPath {
        let expr = STRATEGIES.parse(source.using, source.query, notes)?;
        return Ok(Query::new(expr, DriverRules { frame: Frame::WholeSession, ..RULES }));
    }
    let written = xpath::parse(source.query, &NAMES, notes)?;
    let mut other_reading = None;
    if let Some(other) = with_dot_as_the_element(&written) {
        let expr = xpath::simplify(other, &ATTRIBUTES, notes);
        other_reading = Some(Box::new(OtherReading { expr, is_certain: false }));
    }
    let expr = xpath::simplify(written, &ATTRIBUTES, notes);
    Ok(Query { other_reading, ..Query::new(expr, RULES) })
}

/// Some versions are reported to take `./X` for the start's children, as `*/X` gives them.
fn with_dot_as_the_element(expr: &Expr) -> Option<Expr> {
    let Expr::Path(Path { origin: Origin::Context, steps }) = expr else { return None };
    let [dot, next, ..] = steps.as_slice() else { return None };
    if dot.axis != Axis::Itself || next.axis != Axis::Child {
        return None;
    }
    let mut steps = steps.clone();
    steps[0].axis = Axis::Child;
    steps[0].test = NodeTest::Principal;
    Some(Expr::path(Origin::Context, steps))
}
