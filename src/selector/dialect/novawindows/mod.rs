//! NovaWindows, whose XPath is a home-made evaluator over live calls.
//!
//! Where that departs from XPath, the query gets a second reading. If the two find different
//! elements, the answer is undecidable: the departure may be fixed in the user's version.

mod departures;

use super::chain::{self, conditions};
use super::definition::{Dialect, Source};
use super::fault::Fault;
use super::notes::Notes;
use super::strategy::{Strategies, Strategy};
use super::xpath::{self, Names, UnknownTag, common_attributes_and};
use crate::dump::tree::{Property, ViewKind};
use crate::selector::query::{
    Attribute, Attributes, Axis, DriverRules, Expr, Frame, NodeTest, Origin, OtherReading, Query,
    Step,
};
use crate::strings::escapes::Language;
use departures::Reader;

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
    ..Attributes::NONE
};

const NAMES: Names =
    Names { attributes: &ATTRIBUTES, ignores_case: true, unknown_tag: UnknownTag::IsRefused };

const STRATEGIES: Strategies = Strategies {
    also_offered: &[Strategy::Id, Strategy::CssSelector],
    axis: Axis::Descendant,
    tags: NAMES,
    css_id: Property::RuntimeId,
};

const RULES: DriverRules = DriverRules {
    frame: Frame::WholeSession,
    view: ViewKind::ControlWithoutChrome,
    attributes: &ATTRIBUTES,
    lists_children_first: true,
    takes_first: true,
};

fn parse(source: &Source, notes: &mut Notes) -> Result<Query, Fault> {
    let expr = match source.using {
        Strategy::XPath => return parse_xpath(source, notes),
        Strategy::WindowsUiAutomation => {
            let condition = chain::parse(source.query, Language::CSharp, notes)?;
            let mut step = Step::new(Axis::Descendant, NodeTest::Principal, condition.span.clone());
            conditions::add_to_step(&mut step, &condition, notes)?;
            Expr::path(Origin::Context, vec![step])
        }
        using => STRATEGIES.parse(using, source.query, notes)?,
    };
    Ok(Query::new(expr, RULES))
}

fn parse_xpath(source: &Source, notes: &mut Notes) -> Result<Query, Fault> {
    let mut standard = xpath::parse(source.query, &NAMES, notes)?;
    let mut departing = standard.clone();
    let mut reader = Reader {
        departs: false,
        is_scoped: source.is_scoped,
        attributes: &ATTRIBUTES,
        notes,
        quirks: Vec::new(),
    };
    reader.read(&mut standard);
    let standard_quirks = std::mem::take(&mut reader.quirks);
    let expr = xpath::simplify(standard, &ATTRIBUTES, reader.notes);

    reader.departs = true;
    reader.read(&mut departing);
    let departing = xpath::simplify(departing, &ATTRIBUTES, reader.notes);
    let mut other_reading = None;
    if reader.quirks != standard_quirks {
        other_reading = Some(Box::new(OtherReading { expr: departing, is_certain: true }));
    }
    reader.notes.quirks.extend(standard_quirks);
    reader.notes.quirks.extend(reader.quirks);
    Ok(Query { other_reading, ..Query::new(expr, RULES) })
}
