//! FlaUI: its XPath, its `Find...` chains, and FlaUI.WebDriver's strategies.

use super::chain::{self, Language, Link};
use super::literals::Literals;
use super::strategy::Strategies;
use super::xpath::{self, Names, UnknownTag};
use super::{Fault, Lowered, Source, Strategy, conditions};
use crate::dump::tree::{Flag, Property, ViewKind};
use crate::selector::query::{
    Attribute, Attributes, Axis, Bound, Expr, Frame, Habits, NodeTest, Origin, Step, Take,
};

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
    offered: &[
        Strategy::AccessibilityId,
        Strategy::Name,
        Strategy::ClassName,
        Strategy::TagName,
        Strategy::LinkText,
        Strategy::PartialLinkText,
        Strategy::CssSelector,
    ],
    axis: Axis::Descendant,
    tags: Names { unknown_tag: UnknownTag::IsRefused, ..NAMES },
    css_id: Property::AutomationId,
};

const HABITS: Habits = Habits {
    frame: Frame::WholeDesktop,
    view: ViewKind::Control,
    attributes: &ATTRIBUTES,
    lists_children_first: false,
    takes_first: true,
};

/// With where each looks, if it does not take a `TreeScope`.
const SEARCHES: [(&str, Option<Axis>); 8] = [
    ("FindFirstDescendant", Some(Axis::Descendant)),
    ("FindAllDescendants", Some(Axis::Descendant)),
    ("FindFirstChild", Some(Axis::Child)),
    ("FindAllChildren", Some(Axis::Child)),
    ("FindFirstNested", Some(Axis::Child)),
    ("FindAllNested", Some(Axis::Child)),
    ("FindFirst", None),
    ("FindAll", None),
];

pub(super) fn lower(source: &Source, literals: &mut Literals) -> Result<Lowered, Fault> {
    if source.using != Strategy::XPath {
        let (expr, quirks) = STRATEGIES.lower(source.using, source.query, literals)?;
        return Ok(Lowered::new(expr, HABITS, quirks));
    }
    // No XPath has a name that starts with `Find` ahead of its first bracket.
    let head = source.query.split(['(', '[', '/']).next().unwrap_or_default();
    if head.contains("Find") {
        return lower_chain(
            chain::parse(source.query, Language::CSharp, literals)?.links()?,
            literals,
        );
    }
    let (written, mut quirks) = xpath::parse(source.query, &NAMES, literals)?;
    let expr = xpath::simplify(written, &ATTRIBUTES, literals, &mut quirks);
    Ok(Lowered::new(expr, Habits { frame: Frame::StartIsDocument, ..HABITS }, quirks))
}

fn lower_chain(links: &[Link], literals: &mut Literals) -> Result<Lowered, Fault> {
    let mut steps: Vec<Step> = Vec::new();
    // The variable that holds the start, as in `window.FindFirstChild()`, is skipped.
    for link in links.iter().skip_while(|link| link.arguments.is_none()) {
        let is_cast = link.name.starts_with("As") && link.arguments().is_empty();
        match steps.last_mut().filter(|step| step.take == Take::All) {
            Some(list) => {
                list.pick(place_in_list(link)?, link.span.clone());
                (list.take, list.span.end) = (Take::First, link.span.end);
            }
            None if is_cast => {}
            None => add_steps(link, &mut steps, literals)?,
        }
    }
    let last =
        steps.last().ok_or(Fault::whole("expected a call such as `FindFirstDescendant(...)`"))?;
    let habits = Habits { takes_first: last.take == Take::First, ..HABITS };
    Ok(Lowered::new(Expr::path(Origin::Context, steps), habits, Vec::new()))
}

fn place_in_list(link: &Link) -> Result<Bound, Fault> {
    match (link.name, link.arguments()) {
        ("First" | "FirstOrDefault", []) => Ok(Bound::FromStart(1)),
        ("Last" | "LastOrDefault", []) => Ok(Bound::FromEnd(1)),
        ("" | "ElementAt" | "FindChildAt", [index, ..]) if index.value.integer()? >= 0 => {
            Ok(Bound::of_index(index.value.integer()?))
        }
        _ => Err(link.fault("expected an index from 0, `First()` or `Last()`")),
    }
}

fn add_steps(link: &Link, steps: &mut Vec<Step>, literals: &mut Literals) -> Result<(), Fault> {
    let new_step = |axis| Step {
        take: Take::First,
        ..Step::new(axis, NodeTest::Principal, link.span.clone())
    };
    let search = SEARCHES.iter().find(|(name, _)| *name == link.name).map(|&(_, axis)| axis);
    let (axis, conditions) = match (link.name, search, link.arguments()) {
        ("Parent", ..) => (Axis::Parent, &[][..]),
        ("FindChildAt", _, [_, condition @ ..]) => (Axis::Child, condition),
        (_, Some(Some(axis)), conditions) => (axis, conditions),
        (_, Some(None), [scope, condition @ ..]) => match scope.value.member() {
            Some("Children") => (Axis::Child, condition),
            Some("Descendants") => (Axis::Descendant, condition),
            Some("Subtree") => (Axis::DescendantOrSelf, condition),
            Some("Element") => (Axis::Itself, condition),
            _ => return Err(scope.value.fault("expected a scope such as `TreeScope.Children`")),
        },
        ("FindFirstByXPath" | "FindAllByXPath", ..) => {
            return Err(
                link.fault("write the XPath alone as the query, and use `within` for its start")
            );
        }
        (name, ..) => {
            let fault = link.fault("not one of FlaUI's searches");
            return Err(fault.near(name, SEARCHES.map(|(name, _)| name)));
        }
    };
    if conditions.len() > 1 && !link.name.ends_with("Nested") {
        return Err(link.fault("this search takes one condition; join several with `.And(...)`"));
    }
    steps.extend(conditions.is_empty().then(|| new_step(axis)));
    for condition in conditions {
        let mut step = new_step(axis);
        conditions::add_to_step(&mut step, &condition.value, literals)?;
        steps.push(step);
    }
    match steps.last_mut() {
        Some(last) if link.name == "FindChildAt" => {
            last.pick(place_in_list(link)?, link.span.clone())
        }
        Some(last) if link.name.starts_with("FindAll") => last.take = Take::All,
        _ => {}
    }
    Ok(())
}
