//! Python's `uiautomation` package: a depth-first walk of the raw view, in which the first wins.

use super::chain::{self, Argument, Kind, Language, Link};
use super::literals::Literals;
use super::{Fault, Lowered, Source, Strategy, likely_word};
use crate::dump::tree::{ControlType, Property, ViewKind};
use crate::selector::query::{
    Attributes, Axis, Bound, Depth, Expr, Frame, Habits, Live, Match, NodeTest, Origin, Quirk,
    Step, Subject, Take,
};

const HABITS: Habits = Habits {
    frame: Frame::WholeDesktop,
    view: ViewKind::Raw,
    attributes: &Attributes::NONE,
    lists_children_first: false,
    takes_first: true,
};

/// Names under which the package is imported. A search called on it starts at the desktop.
const MODULES: [&str; 4] = ["auto", "uiautomation", "automation", "uia"];

const POSITIONAL: [&str; 3] = ["searchDepth", "searchInterval", "foundIndex"];
const KEYWORDS: [&str; 11] = [
    "Name",
    "SubName",
    "RegexName",
    "ClassName",
    "AutomationId",
    "ControlType",
    "Depth",
    "Compare",
    "searchDepth",
    "searchInterval",
    "foundIndex",
];

const MOVES: [(&str, Axis, Option<Bound>); 6] = [
    ("GetParentControl", Axis::Parent, None),
    ("GetFirstChildControl", Axis::Child, Some(Bound::FromStart(1))),
    ("GetLastChildControl", Axis::Child, Some(Bound::FromEnd(1))),
    ("GetNextSiblingControl", Axis::FollowingSibling, Some(Bound::FromStart(1))),
    ("GetPreviousSiblingControl", Axis::PrecedingSibling, Some(Bound::FromStart(1))),
    ("GetChildren", Axis::Child, None),
];

pub(super) fn lower(source: &Source, literals: &mut Literals) -> Result<Lowered, Fault> {
    if source.using != Strategy::XPath {
        return Err(Fault::whole("`using` is for WebDriver's dialects"));
    }
    let chain = chain::parse(source.query, Language::Python, literals)?;
    let links = chain.links()?;
    let (receiver, calls) =
        links.split_at(links.iter().take_while(|l| l.arguments.is_none()).count());
    let is_module = receiver.last().is_some_and(|link| MODULES.contains(&link.name));
    let mut origin = if is_module { Origin::Desktop } else { Origin::Context };
    let (mut steps, mut quirks): (Vec<Step>, _) = Default::default();
    for link in calls {
        let known_move = MOVES.iter().find(|(name, ..)| *name == link.name);
        if let Some(list) = steps.last_mut().filter(|step| step.take == Take::All) {
            let index = link.subscript().ok_or(link.fault("expected an index after a list"))?;
            list.pick(Bound::of_index(index.integer()?), link.span.clone());
            (list.take, list.span.end) = (Take::First, link.span.end);
        } else if let Some(&(name, axis, place)) =
            known_move.filter(|_| link.arguments().is_empty())
        {
            let mut step = Step::new(axis, NodeTest::Principal, link.span.clone());
            step.take = if name == "GetChildren" { Take::All } else { Take::First };
            place.into_iter().for_each(|place| step.pick(place, link.span.clone()));
            steps.push(step);
        } else if link.name == "GetRootControl" && link.arguments().is_empty() && steps.is_empty() {
            origin = Origin::Desktop;
        } else {
            steps.push(search(link, literals, &mut quirks)?);
        }
    }
    let last = steps.last().ok_or(Fault::whole("expected a call such as `ButtonControl(...)`"))?;
    let habits = Habits { takes_first: last.take == Take::First, ..HABITS };
    Ok(Lowered::new(Expr::path(origin, steps), habits, quirks))
}

fn search(link: &Link, literals: &mut Literals, quirks: &mut Vec<Quirk>) -> Result<Step, Fault> {
    let kind = link.name.strip_suffix("Control").filter(|_| link.arguments.is_some());
    let test = match kind.map(|kind| (kind, ControlType::from_name(kind))) {
        Some((_, Some(control_type))) => NodeTest::Type(control_type),
        Some(("", _)) => NodeTest::Principal,
        _ => return Err(link.fault("expected a search such as `ButtonControl(...)`")),
    };
    let mut step =
        Step { take: Take::First, ..Step::new(Axis::Descendant, test, link.span.clone()) };
    let (mut found_index, mut exact_depth, mut has_property) = (None, None, kind != Some(""));
    for (place, argument) in link.arguments().iter().enumerate() {
        let Argument { value, span, .. } = argument;
        let keyword = argument.keyword.or(POSITIONAL.get(place).copied());
        let keyword = keyword.ok_or(value.fault("expected a keyword"))?;
        let count = || Ok::<_, Fault>(usize::try_from(value.integer()?).unwrap_or(0));
        let mut by =
            |property, how| value.string_test(Subject::Property(property), how, literals, quirks);
        has_property |= !POSITIONAL.contains(&keyword) && !matches!(value.kind, Kind::Null);
        match keyword {
            _ if matches!(value.kind, Kind::Null) => {}
            "Name" => step.require(by(Property::Name, Match::Equals), span.clone()),
            "SubName" => step.require(by(Property::Name, Match::Contains), span.clone()),
            "ClassName" => step.require(by(Property::ClassName, Match::Equals), span.clone()),
            "AutomationId" => step.require(by(Property::AutomationId, Match::Equals), span.clone()),
            "RegexName" => {
                step.require(
                    value.regex_test(Subject::Property(Property::Name), literals)?,
                    span.clone(),
                );
            }
            "Compare" => step.require(value.live(Live::Callback, literals), span.clone()),
            "ControlType" if kind == Some("") => {
                step.test = NodeTest::Type(control_type(argument)?)
            }
            "ControlType" => return Err(value.fault("this search already has its control type")),
            "searchFromControl" => return Err(value.fault("name the start with `within`")),
            "searchDepth" => {
                step.depth = Some(Depth { least: 1, most: count()?, needs_handle: false })
            }
            "Depth" => exact_depth = Some(count()?),
            "foundIndex" => found_index = Some((count()?, span.clone())),
            // Test code passes `Desc` on purpose, to label a search in its logs.
            "searchInterval" | "Desc" => value.mask(literals),
            ignored => {
                value.mask(literals);
                quirks.push(Quirk::IgnoredKeyword(likely_word(ignored, KEYWORDS)));
            }
        }
    }
    if !has_property {
        return Err(link.fault("`Control(...)` needs at least one property to search by"));
    }
    let exactly = |level| Depth { least: level, most: level, needs_handle: false };
    step.depth = exact_depth.map(exactly).or(step.depth);
    found_index.into_iter().for_each(|(n, span)| step.pick(Bound::FromStart(n), span));
    Ok(step)
}

fn control_type(Argument { value, .. }: &Argument) -> Result<ControlType, Fault> {
    let name = value.member().and_then(|member| member.strip_suffix("Control"));
    let by_id = || ControlType::from_id(value.integer().ok()?);
    let known = name.and_then(ControlType::from_name).or_else(by_id);
    known.ok_or(value.unknown_control_type(name.unwrap_or_default()))
}
