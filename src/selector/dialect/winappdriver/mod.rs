//! WinAppDriver, and Appium's Windows driver, which forwards to it: XPath over the page source.

use super::definition::{Dialect, Source};
use super::fault::Fault;
use super::notes::Notes;
use super::strategy::{Strategies, Strategy};
use super::xpath::{self, Names, UnknownTag, common_attributes_and};
use crate::privacy::Number;
use crate::selector::query::{
    Attribute, Attributes, Axis, Condition, DriverRules, Expr, Frame, NodeTest, Origin,
    OtherReading, Path, Query, Quirk, RANGE_TYPES, Step,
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
    css: None,
    throws_on_other_id: false,
};

const RULES: DriverRules = DriverRules {
    frame: Frame::DocumentAboveStart,
    attributes: &ATTRIBUTES,
    ..DriverRules::NATIVE
};

fn parse(source: &Source, notes: &mut Notes) -> Result<Query, Fault> {
    if source.using != Strategy::XPath {
        let step = STRATEGIES.parse(source.using, source.query, notes)?;
        let expr = Expr::path(Origin::Context, vec![step]);
        return Ok(Query::new(expr, DriverRules { frame: Frame::WholeSession, ..RULES }));
    }
    let written = xpath::parse(source.query, &NAMES, notes)?;
    if written.steps().any(takes_value_for_text) {
        notes.quirks.push(Quirk::ValueOnlyOnRanges);
    }
    let mut other_reading = None;
    if let Some(other) = with_dot_as_the_element(&written) {
        let expr = xpath::simplify(other, &ATTRIBUTES, notes);
        other_reading = Some(Box::new(OtherReading { expr, casts_doubt: false }));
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

/// Whether it compares `@Value` on a control that is no range, or with what is no number.
fn takes_value_for_text(step: &Step) -> bool {
    let is_no_range = matches!(step.test, NodeTest::Type(kind) if !RANGE_TYPES.contains(&kind));
    let mut parts = step.conditions.iter().filter_map(Condition::expr).flat_map(Expr::parts);
    parts.any(|part| {
        let operands = part.operands();
        operands.iter().any(is_value) && (is_no_range || operands.iter().any(is_words))
    })
}

fn is_value(expr: &Expr) -> bool {
    expr.lone_step().is_some_and(|step| matches!(step.test, NodeTest::PatternAttribute("Value")))
}

fn is_words(expr: &Expr) -> bool {
    matches!(expr, Expr::Text(literal, _) if !Number::of_text(&literal.text()).is_a_number())
}
