//! Reads a chain of FlaUI's `Find...` calls.

use super::conditions::{add_to_step, condition};
use super::linq;
use crate::selector::dialect::chain::{Argument, Link, Value};
use crate::selector::dialect::fault::Fault;
use crate::selector::dialect::notes::Notes;
use crate::selector::query::{Axis, Depth, Live, Step, Take};

/// Each search and its axis. `None` means that it takes a `TreeScope`.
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

pub(crate) fn is_search(name: &str) -> bool {
    SEARCHES.iter().any(|(known, _)| *known == name)
}

pub(super) fn steps(links: &[Link], notes: &mut Notes) -> Result<Vec<Step>, Fault> {
    let mut steps: Vec<Step> = Vec::new();
    // The variable that holds the start, as in `window.FindFirstChild()`, is skipped.
    let mut rest = links.iter().skip_while(|link| link.arguments.is_none() && !is_move(link));
    while let Some(link) = rest.next() {
        let is_known = match steps.last_mut() {
            Some(list) if list.take == Take::All => linq::apply(link, list, notes)?,
            _ => linq::is_cast(link) || add_steps(link, &mut steps, notes)?,
        };
        if !is_known {
            let live =
                if link.name.ends_with("XPath") { Live::XPathInChain } else { Live::OtherCall };
            steps.push(link.unknown_step(live, notes));
            for later in rest.by_ref() {
                later.mask_arguments(notes);
            }
        }
    }
    Ok(steps)
}

fn is_move(link: &Link) -> bool {
    let has_dot = link.span.start < link.name_span.start;
    link.name == "Parent" && has_dot
}

/// `false` if the link is no search that is known here.
fn add_steps(link: &Link, steps: &mut Vec<Step>, notes: &mut Notes) -> Result<bool, Fault> {
    let search = SEARCHES.iter().find(|(name, _)| *name == link.name).map(|&(_, axis)| axis);
    let (empty, index, conditions) = match (link.name, search, link.arguments()) {
        ("Parent", ..) => (link.step(Axis::RawParent, Take::First), None, &[][..]),
        ("FindChildAt", _, [index, condition @ ..]) => {
            (link.step(Axis::Child, Take::First), Some(index), condition)
        }
        ("FindAt", _, [scope, index, condition @ ..]) => {
            (in_scope(link, &scope.value, notes)?, Some(index), condition)
        }
        (_, Some(Some(axis)), conditions) => (link.step(axis, Take::First), None, conditions),
        (_, Some(None), [scope, condition @ ..]) => {
            (in_scope(link, &scope.value, notes)?, None, condition)
        }
        (name, ..) if !name.starts_with("Find") => return Ok(false),
        (name, ..) if name.ends_with("ByXPath") || name.ends_with("WithOptions") => {
            return Ok(false);
        }
        (name, ..) => {
            let fault = link.fault("not one of FlaUI's searches");
            return Err(fault.near(name, SEARCHES.map(|(name, _)| name)));
        }
    };
    if conditions.len() > 1 && !link.name.ends_with("Nested") {
        return Err(link.fault("this search takes one condition; join several with `.And(...)`"));
    }
    let mut last = empty.clone();
    for (place, Argument { value, .. }) in conditions.iter().enumerate() {
        if place > 0 {
            steps.push(std::mem::replace(&mut last, empty.clone()));
        }
        add_to_step(&mut last, condition(value, notes)?);
    }
    if let Some(index) = index {
        linq::pick(&mut last, &index.value, link, notes)?;
    } else if link.name.starts_with("FindAll") {
        last.take = Take::All;
    }
    steps.push(last);
    Ok(true)
}

/// A step that tests nothing yet, and reaches what a `TreeScope` names.
fn in_scope(link: &Link, scope: &Value, notes: &mut Notes) -> Result<Step, Fault> {
    let mut step = link.step(Axis::DescendantOrSelf, Take::First);
    let mut members = match (scope.members_of("TreeScope"), scope.member()) {
        (Some(members), _) => members,
        (None, Some(member @ ("Element" | "Children" | "Descendants" | "Subtree"))) => vec![member],
        (None, _) if scope.is_computed() => {
            step.require(scope.live(Live::ComputedArgument, notes), scope.span.clone());
            return Ok(step);
        }
        (None, _) => Vec::new(),
    };
    members.sort_unstable();
    members.dedup();
    match members[..] {
        ["Element"] => step.axis = Axis::Itself,
        ["Children"] => step.axis = Axis::Child,
        ["Descendants"] | ["Children", "Descendants"] => step.axis = Axis::Descendant,
        ["Children", "Element"] => {
            step.depth = Some(Depth { least: 1, most: 1, needs_handle: false })
        }
        [.., "Descendants", "Element"] | [.., "Subtree"] => {}
        _ => return Err(scope.fault("expected a scope such as `TreeScope.Children`")),
    }
    Ok(step)
}
