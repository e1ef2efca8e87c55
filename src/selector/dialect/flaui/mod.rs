//! FlaUI: its XPath, its `Find...` chains, and FlaUI.WebDriver's strategies.

mod conditions;
mod css;
mod find;
mod linq;
pub(crate) mod print;

pub(crate) use conditions::FACTORY_METHODS;
pub(crate) use find::is_search;

use super::chain::{self, Operator, Term};
use super::definition::{Dialect, Source};
use super::fault::Fault;
use super::notation::Notation;
use super::notes::Notes;
use super::strategy::{Strategies, Strategy};
use super::xpath::{self, Names, UnknownTag};
use crate::dump::tree::{Flag, Property};
use crate::selector::query::{
    Attribute, Attributes, Axis, DriverRules, Expr, Frame, Live, NodeTest, Origin, Query, Step,
    Take,
};
use crate::strings::escapes::Language;

pub(super) const DIALECT: Dialect =
    Dialect { name: "flaui", view: RULES.view, is_webdriver: true, parse, notation };

static ATTRIBUTES: Attributes = Attributes {
    fixed: &[
        Attribute::Property(Property::AutomationId),
        Attribute::Property(Property::Name),
        Attribute::Property(Property::ClassName),
        Attribute::Property(Property::HelpText),
        Attribute::Flag(Flag::IsPassword),
        Attribute::Property(Property::FullDescription),
        Attribute::Property(Property::ItemType),
        Attribute::Property(Property::AcceleratorKey),
        Attribute::Property(Property::AccessKey),
        Attribute::Flag(Flag::IsEnabled),
        Attribute::Flag(Flag::IsOffscreen),
        Attribute::Property(Property::ProcessId),
    ],
    booleans: ["false", "true"],
    has_patterns: false,
    has_empty_elements: false,
    calls_other_types_custom: true,
    trims_values: false,
};

const NAMES: Names =
    Names { attributes: &ATTRIBUTES, ignores_case: false, unknown_tag: UnknownTag::MatchesNothing };

const STRATEGIES: Strategies = Strategies {
    also_offered: &[Strategy::LinkText, Strategy::PartialLinkText],
    axis: Axis::Descendant,
    tags: Names { unknown_tag: UnknownTag::IsRefused, ..NAMES },
    css: Some(css::read),
    throws_on_other_id: false,
};

const RULES: DriverRules = DriverRules { attributes: &ATTRIBUTES, ..DriverRules::NATIVE };

fn parse(source: &Source, notes: &mut Notes) -> Result<Query, Fault> {
    if source.using != Strategy::XPath {
        let step = STRATEGIES.parse(source.using, source.query, notes)?;
        return Ok(Query::new(Expr::path(Origin::Context, vec![step]), RULES));
    }
    // No XPath has a name that starts with `Find` ahead of its first bracket.
    let head = source.query.split(['(', '[', '/']).next().unwrap_or_default();
    if head.contains("Find") {
        return parse_chain(source.query, notes);
    }
    let written = xpath::parse(source.query, &NAMES, notes)?;
    let expr = xpath::simplify(written, &ATTRIBUTES, notes);
    let query = Query::new(expr, DriverRules { frame: Frame::StartIsDocument, ..RULES });
    if query.steps().any(|step| step.axis == Axis::Namespace) {
        notes.throws("it does not implement the `namespace` axis");
    }
    Ok(query)
}

fn parse_chain(query: &str, notes: &mut Notes) -> Result<Query, Fault> {
    let chain = chain::parse(query, Language::CSharp, notes)?;
    if let Term::Operation(Operator::Otherwise, _) = chain.term {
        let mut step = Step::new(Axis::Itself, NodeTest::Principal, chain.span.clone());
        step.require(chain.live(Live::OtherCall, notes), chain.span.clone());
        return Ok(Query::new(Expr::path(Origin::Context, vec![step]), RULES));
    }
    let steps = find::steps(chain.links()?, notes)?;
    let last =
        steps.last().ok_or(Fault::whole("expected a call such as `FindFirstDescendant(...)`"))?;
    let rules = DriverRules { takes_first: last.take == Take::First, ..RULES };
    Ok(Query::new(Expr::path(Origin::Context, steps), rules))
}

/// New selectors are XPath, and a chain stays a chain.
fn notation(query: Option<&Query>) -> &'static Notation {
    match query {
        Some(query) if query.rules.frame != Frame::StartIsDocument => &print::NOTATION,
        _ => &xpath::NOTATION,
    }
}
