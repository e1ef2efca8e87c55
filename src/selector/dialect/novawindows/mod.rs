//! NovaWindows, whose XPath is a home-made evaluator over live calls.
//!
//! A query is read twice: as its author means it, and as the driver is known to run it. If the two
//! find different elements, the answer is undecidable, since the user's version may have mended
//! the departure. So it is wherever the second reading is not known.

mod candidates;
mod condition;
mod css;
mod engine;
mod intent;
mod values;

use super::definition::{Dialect, Source};
use super::fault::Fault;
use super::notes::Notes;
use super::strategy::{Strategies, Strategy};
use super::xpath::{self, Names, UnknownTag, common_attributes_and};
use crate::dump::tree::{ControlType, ViewKind};
use crate::selector::query::{
    Attribute, Attributes, Axis, DriverRules, Expr, NodeTest, Order, Origin, OtherReading, Query,
    Step, Take, Type,
};

pub(super) const DIALECT: Dialect = Dialect {
    name: "novawindows",
    view: RULES.view,
    is_webdriver: true,
    parse,
    notation: |_| &xpath::NOTATION,
};

static ATTRIBUTES: Attributes = Attributes {
    fixed: &common_attributes_and::<26>(&[
        Attribute::ScreenPosition(0),
        Attribute::ScreenPosition(1),
        Attribute::Size(0),
        Attribute::Size(1),
        Attribute::ControlType,
    ]),
    booleans: ["False", "True"],
    trims_values: true,
    ..Attributes::NONE
};

const NAMES: Names =
    Names { attributes: &ATTRIBUTES, ignores_case: true, unknown_tag: UnknownTag::IsRefused };

const STRATEGIES: Strategies = Strategies {
    also_offered: &[Strategy::Id],
    axis: Axis::Descendant,
    tags: NAMES,
    css: Some(css::read),
    throws_on_other_id: true,
};

const RULES: DriverRules = DriverRules {
    view: ViewKind::ControlWithoutChrome,
    attributes: &ATTRIBUTES,
    order: Order::StepByStep,
    ..DriverRules::NATIVE
};

fn parse(source: &Source, notes: &mut Notes) -> Result<Query, Fault> {
    let step = match source.using {
        Strategy::XPath => return parse_xpath(source, notes),
        Strategy::WindowsUiAutomation => condition::parse(source.query, notes)?,
        using => STRATEGIES.parse(using, source.query, notes)?,
    };
    if matches!(step.test, NodeTest::Type(wanted) if english_name(wanted).is_some()) {
        notes.throws("its UI Automation client lacks this control type");
    }
    Ok(Query::new(Expr::path(Origin::Context, vec![Step { take: Take::First, ..step }]), RULES))
}

fn parse_xpath(source: &Source, notes: &mut Notes) -> Result<Query, Fault> {
    let mut written = xpath::parse_any_type(source.query, &NAMES, notes)?;
    if written.result_type() != Type::Nodes {
        notes.mask(&(0..source.query.len()), source.query);
        let mut step = Step::new(Axis::Itself, NodeTest::Principal, 0..source.query.len());
        step.require(notes.throws("it gives a value, and no element"), step.span.clone());
        return Ok(Query::new(Expr::path(Origin::Context, vec![step]), RULES));
    }
    intent::place(&mut written, source, notes);
    let departing = engine::read(&written, notes);
    let mut other_reading = None;
    if let Some(departing) = departing {
        let expr = xpath::simplify(departing, &ATTRIBUTES, notes);
        other_reading = Some(Box::new(OtherReading { expr, casts_doubt: true }));
    }
    intent::read_flags(&mut written, notes);
    let expr = xpath::simplify(written, &ATTRIBUTES, notes);
    Ok(Query { other_reading, ..Query::new(expr, RULES) })
}

/// The LocalizedControlType by which the driver finds a type that its client lacks.
fn english_name(control_type: ControlType) -> Option<&'static str> {
    match control_type {
        ControlType::AppBar => Some("app bar"),
        ControlType::SemanticZoom => Some("semantic zoom"),
        _ => None,
    }
}
