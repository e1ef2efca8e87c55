//! Reads a chain of FlaUI's `Find...` calls.

use crate::selector::dialect::chain::{Link, conditions};
use crate::selector::dialect::fault::Fault;
use crate::selector::dialect::notes::Notes;
use crate::selector::query::{Axis, Bound, Step, Take};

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
    for link in links.iter().skip_while(|link| link.arguments.is_none()) {
        let is_cast = link.name.starts_with("As") && link.arguments().is_empty();
        match steps.last_mut() {
            Some(list) if list.take == Take::All => {
                link.pick_from(list, place_in_list(link)?, Take::First);
            }
            _ if is_cast => {}
            _ => add_steps(link, &mut steps, notes)?,
        }
    }
    Ok(steps)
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

fn add_steps(link: &Link, steps: &mut Vec<Step>, notes: &mut Notes) -> Result<(), Fault> {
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
    if conditions.is_empty() {
        steps.push(link.step(axis, Take::First));
    }
    for condition in conditions {
        let mut step = link.step(axis, Take::First);
        conditions::add_to_step(&mut step, &condition.value, notes)?;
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
