//! FlaUI: its XPath, its `Find...` chains, and FlaUI.WebDriver's strategies.

mod find;
pub(crate) mod print;

pub(crate) use find::is_search;

use super::chain;
use super::definition::{Dialect, Source};
use super::fault::Fault;
use super::notation::Notation;
use super::notes::Notes;
use super::strategy::{Strategies, Strategy};
use super::xpath::{self, Names, UnknownTag};
use crate::dump::tree::{Flag, Property, ViewKind};
use crate::selector::query::{
    Attribute, Attributes, Axis, DriverRules, Expr, Frame, Origin, Query, Take,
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
};

const NAMES: Names =
    Names { attributes: &ATTRIBUTES, ignores_case: false, unknown_tag: UnknownTag::MatchesNothing };

const STRATEGIES: Strategies = Strategies {
    also_offered: &[Strategy::LinkText, Strategy::PartialLinkText, Strategy::CssSelector],
    axis: Axis::Descendant,
    tags: Names { unknown_tag: UnknownTag::IsRefused, ..NAMES },
    css_id: Property::AutomationId,
};

const RULES: DriverRules = DriverRules {
    frame: Frame::WholeDesktop,
    view: ViewKind::Control,
    attributes: &ATTRIBUTES,
    lists_children_first: false,
    takes_first: true,
};

fn parse(source: &Source, notes: &mut Notes) -> Result<Query, Fault> {
    if source.using != Strategy::XPath {
        return Ok(Query::new(STRATEGIES.parse(source.using, source.query, notes)?, RULES));
    }
    // No XPath has a name that starts with `Find` ahead of its first bracket.
    let head = source.query.split(['(', '[', '/']).next().unwrap_or_default();
    if head.contains("Find") {
        return parse_chain(source.query, notes);
    }
    let written = xpath::parse(source.query, &NAMES, notes)?;
    let expr = xpath::simplify(written, &ATTRIBUTES, notes);
    Ok(Query::new(expr, DriverRules { frame: Frame::StartIsDocument, ..RULES }))
}

fn parse_chain(query: &str, notes: &mut Notes) -> Result<Query, Fault> {
    let chain = chain::parse(query, Language::CSharp, notes)?;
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
