//! Python's `uiautomation` package: a depth-first walk of the raw view, in which the first wins.

pub(crate) mod print;

use super::chain::{self, Argument, Link, Term, Value};
use super::definition::{Dialect, Source};
use super::fault::{Fault, likely_word};
use super::notes::Notes;
use crate::dump::tree::{ControlType, Property, ViewKind};
use crate::selector::query::{
    Axis, Bound, Depth, DriverRules, Expr, Live, Match, Origin, Query, Quirk, Step, Subject, Take,
    Test,
};
use crate::strings::escapes::Language;

pub(super) const DIALECT: Dialect = Dialect {
    name: "uiautomation",
    view: RULES.view,
    is_webdriver: false,
    parse,
    notation: |_| &print::NOTATION,
};

const RULES: DriverRules = DriverRules { view: ViewKind::Raw, ..DriverRules::NATIVE };

/// Names under which the package is imported. A search called on it starts at the desktop.
const MODULES: [&str; 4] = ["auto", "uiautomation", "automation", "uia"];

const POSITIONAL: [&str; 3] = ["searchDepth", "searchInterval", "foundIndex"];
const KEYWORDS: &str = "\
    Name SubName RegexName ClassName AutomationId ControlType Depth Compare searchDepth \
    searchInterval foundIndex";

/// The methods that go to a relative: the axis, and which element on it, unless they give all.
const MOVES: [(&str, Axis, Option<Bound>); 6] = [
    ("GetParentControl", Axis::Parent, None),
    ("GetFirstChildControl", Axis::Child, Some(Bound::FromStart(1))),
    ("GetLastChildControl", Axis::Child, Some(Bound::FromEnd(1))),
    ("GetNextSiblingControl", Axis::FollowingSibling, Some(Bound::FromStart(1))),
    ("GetPreviousSiblingControl", Axis::PrecedingSibling, Some(Bound::FromStart(1))),
    ("GetChildren", Axis::Child, None),
];

pub(crate) fn is_move(method: &str) -> bool {
    MOVES.iter().any(|(name, ..)| *name == method)
}

/// The type that a name such as `ButtonControl` stands for.
pub(crate) fn named_control_type(name: &str) -> Option<ControlType> {
    ControlType::from_name(name.strip_suffix("Control")?)
}

fn parse(source: &Source, notes: &mut Notes) -> Result<Query, Fault> {
    let chain = chain::parse(source.query, Language::Python, notes)?;
    let links = chain.links()?;
    let (receiver, calls) =
        links.split_at(links.iter().take_while(|link| link.arguments.is_none()).count());
    let is_module = receiver.last().is_some_and(|link| MODULES.contains(&link.name));
    let mut origin = if is_module { Origin::Desktop } else { Origin::Context };
    let mut steps: Vec<Step> = Vec::new();
    for link in calls {
        if let Some(list) = steps.last_mut().filter(|step| step.take == Take::All) {
            link.pick_from(list, link.index()?, Take::First);
        } else if let Some(step) = move_step(link) {
            steps.push(step);
        } else if link.name == "GetRootControl" && link.arguments().is_empty() && steps.is_empty() {
            origin = Origin::Desktop;
        } else {
            steps.push(search(link, notes)?);
        }
    }
    let last = steps.last().ok_or(Fault::whole("expected a call such as `ButtonControl(...)`"))?;
    let rules = DriverRules { takes_first: last.take == Take::First, ..RULES };
    Ok(Query::new(Expr::path(origin, steps), rules))
}

fn move_step(link: &Link) -> Option<Step> {
    let &(name, axis, position) =
        MOVES.iter().find(|(name, ..)| *name == link.name && link.arguments().is_empty())?;
    let mut step = link.step(axis, if name == "GetChildren" { Take::All } else { Take::First });
    if let Some(position) = position {
        step.pick(position, link.span.clone());
    }
    Some(step)
}

fn search(link: &Link, notes: &mut Notes) -> Result<Step, Fault> {
    let own_type = named_control_type(link.name);
    if link.arguments.is_none() || (own_type.is_none() && link.name != "Control") {
        return Err(link.fault("expected a search such as `ButtonControl(...)`"));
    }
    let mut step = link.step(Axis::Descendant, Take::First);
    if let Some(control_type) = own_type {
        step.require_type(control_type, link.name_span.clone());
    }
    let mut has_property = own_type.is_some();
    // These two take effect last, wherever they are written.
    let mut found_index = None;
    let mut exact_depth = None;
    for (place, Argument { keyword, value, span, .. }) in link.arguments().iter().enumerate() {
        let keyword = keyword.or(POSITIONAL.get(place).copied());
        let keyword = keyword.ok_or(value.fault("expected a keyword"))?;
        if matches!(value.term, Term::Null) {
            continue;
        }
        has_property |= !POSITIONAL.contains(&keyword);
        match keyword {
            "ControlType" if own_type.is_none() => {
                step.require_type(control_type(value)?, span.clone())
            }
            "ControlType" => return Err(value.fault("this search already has its control type")),
            "searchFromControl" => return Err(value.fault("name the start with `within`")),
            "searchDepth" => {
                step.depth = Some(Depth { least: 1, most: count(value)?, needs_handle: false })
            }
            "Depth" => exact_depth = Some(count(value)?),
            "foundIndex" => found_index = Some((count(value)?, span.clone())),
            // Test code passes `Desc` on purpose, to label a search in its logs.
            "searchInterval" | "Desc" => value.mask(notes),
            _ => {
                if let Some(test) = test(keyword, value, notes)? {
                    step.require(test, span.clone());
                }
            }
        }
    }
    if !has_property {
        return Err(link.fault("`Control(...)` needs at least one property to search by"));
    }
    if let Some(level) = exact_depth {
        step.depth = Some(Depth { least: level, most: level, needs_handle: false });
    }
    if let Some((position, span)) = found_index {
        step.pick(Bound::FromStart(position), span);
    }
    Ok(step)
}

/// `None` for a keyword that the package does not know, and so ignores.
fn test(keyword: &str, value: &Value, notes: &mut Notes) -> Result<Option<Test>, Fault> {
    let (property, how) = match keyword {
        "Name" => (Property::Name, Match::Equals),
        "SubName" => (Property::Name, Match::Contains),
        "ClassName" => (Property::ClassName, Match::Equals),
        "AutomationId" => (Property::AutomationId, Match::Equals),
        "RegexName" => {
            return value.regex_test(Subject::Property(Property::Name), notes).map(Some);
        }
        "Compare" => return Ok(Some(value.live(Live::Callback, notes))),
        _ => {
            value.mask(notes);
            notes.quirks.push(Quirk::IgnoredKeyword(likely_word(keyword, KEYWORDS.split(' '))));
            return Ok(None);
        }
    };
    Ok(Some(value.string_test(Subject::Property(property), how, notes)))
}

/// A negative count finds nothing, as 0 does.
fn count(value: &Value) -> Result<usize, Fault> {
    Ok(usize::try_from(value.integer()?).unwrap_or(0))
}

fn control_type(value: &Value) -> Result<ControlType, Fault> {
    let name = value.member().and_then(|member| member.strip_suffix("Control"));
    let known = name.and_then(ControlType::from_name).or(value.control_type_by_id());
    known.ok_or(value.unknown_control_type(name.unwrap_or_default()))
}
