//! pywinauto's `uia` backend, in which every step must find exactly one element.
//!
//! 0.6.9 is the reference. A chain that uses one of 0.7's words is read as 0.7 reads it.

mod keywords;
pub(crate) mod print;

use super::chain::{self, Link, Term};
use super::definition::{Dialect, Source};
use super::fault::Fault;
use super::notes::Notes;
use crate::dump::tree::ViewKind;
use crate::privacy::Literal;
use crate::selector::query::{
    Attributes, Axis, Condition, DriverRules, Expr, Filter, Frame, Origin, Query, Step, Take, Test,
};
use keywords::Keywords;

pub(super) const DIALECT: Dialect = Dialect {
    name: "pywinauto",
    view: RULES.view,
    is_webdriver: false,
    parse,
    notation: |_| &print::NOTATION,
};

const RULES: DriverRules = DriverRules {
    frame: Frame::WholeDesktop,
    view: ViewKind::Control,
    attributes: &Attributes::NONE,
    lists_children_first: false,
    takes_first: false,
};

const SEARCHES: [&str; 7] =
    ["child_window", "window", "by", "children", "descendants", "windows", "parent"];
/// Calls that resolve a specification and search no further.
const RESOLVERS: [&str; 5] = ["wrapper_object", "find", "find_all", "wait", "exists"];

fn parse(source: &Source, notes: &mut Notes) -> Result<Query, Fault> {
    let chain = chain::parse_python(source, notes)?;
    let (is_top_level, links) = after_receiver(chain.links()?, source.is_scoped);
    let is_0_7 = links.iter().any(keywords::is_only_in_0_7);
    let mut keywords = Keywords { is_0_7, is_top_level, notes };
    let mut steps: Vec<Step> = Vec::new();
    for link in links {
        match steps.last_mut() {
            Some(list) if list.take == Take::All => link.pick_from(list, link.index()?, Take::Only),
            Some(last) if link.arguments.is_some() && RESOLVERS.contains(&link.name) => {
                resolve(last, link, keywords.notes);
            }
            _ => steps.push(step(link, &mut keywords)?),
        }
        keywords.is_top_level = false;
    }
    if steps.is_empty() {
        return Err(Fault::whole("expected a call such as `child_window(...)`"));
    }
    let origin = if is_top_level { Origin::Desktop } else { Origin::Context };
    Ok(Query::new(Expr::path(origin, steps), RULES))
}

/// Drops a leading `dlg` or `app`, and says whether the first step tests the desktop's children.
fn after_receiver<'l, 's>(links: &'l [Link<'s>], is_scoped: bool) -> (bool, &'l [Link<'s>]) {
    match links {
        [first, rest @ ..] if first.name == "Desktop" && first.arguments.is_some() => (true, rest),
        [first, rest @ ..] if is_variable(first) && !rest.is_empty() => (first.name == "app", rest),
        [first, ..] => (!is_scoped && matches!(first.name, "window" | "windows"), links),
        [] => (false, links),
    }
}

fn is_variable(link: &Link) -> bool {
    let has_no_dot = link.span.start == link.name_span.start;
    has_no_dot && link.arguments.is_none() && link.name.starts_with(char::is_lowercase)
}

fn step(link: &Link, keywords: &mut Keywords) -> Result<Step, Fault> {
    if link.arguments.is_none() {
        keywords.notes.mask(&link.name_span, link.name);
        return Ok(best_match(link.name, link, keywords));
    }
    if let Some(name) = link.subscript() {
        let wanted = name.string().ok_or(name.fault("expected a name in quotes"))?;
        return Ok(best_match(wanted, link, keywords));
    }
    match link.name {
        "child_window" | "window" | "by" => keywords.specification(link),
        "windows" => Ok(Step { take: Take::All, ..keywords.specification(link)? }),
        "children" => keywords.list(link, Axis::Child),
        "descendants" => keywords.list(link, Axis::Descendant),
        "parent" if link.arguments().is_empty() => Ok(link.step(Axis::Parent, Take::Only)),
        other => Err(link.fault("not one of pywinauto's searches").near(other, SEARCHES)),
    }
}

fn best_match(name: &str, link: &Link, keywords: &Keywords) -> Step {
    let span = link.span.clone();
    let mut step = keywords.new_step(link);
    if !keywords.is_0_7 {
        step.require(Test::PresumedVisible, span.clone());
    }
    step.conditions.push(Condition { filter: Filter::BestMatch(Literal::new(name)), span });
    step
}

fn resolve(last: &mut Step, link: &Link, notes: &mut Notes) {
    for argument in link.arguments() {
        if !matches!(argument.value.term, Term::Integer(_)) {
            argument.value.mask(notes);
        }
    }
    match link.name {
        "find_all" => last.take = Take::All,
        // `exists()` turns `visible_only` and `enabled_only` off.
        "exists" => last.conditions.retain(|condition| {
            !matches!(condition.test(), Some(Test::PresumedVisible | Test::Flag(..)))
        }),
        _ => {}
    }
}
