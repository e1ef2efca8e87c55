//! pywinauto's `uia` backend, in which every step must find exactly one element.
//!
//! 0.6.9 is the reference. A chain that uses one of 0.7's words is read as 0.7 reads it.

mod keywords;
mod links;
pub(crate) mod print;

use super::chain::{self, Link};
use super::definition::{Dialect, Source};
use super::fault::Fault;
use super::notes::Notes;
use crate::selector::query::{DriverRules, Expr, Origin, Query};
use crate::strings::escapes::Language;

pub(super) const DIALECT: Dialect = Dialect {
    name: "pywinauto",
    view: RULES.view,
    is_webdriver: false,
    parse,
    notation: |_| &print::NOTATION,
};

const RULES: DriverRules =
    DriverRules { takes_first: false, has_aliases: true, ..DriverRules::NATIVE };

/// A variable called `app` on which one of these is called holds a window, and no `Application`.
const ONLY_ON_WINDOWS: [&str; 3] = ["child_window", "children", "descendants"];

fn parse(source: &Source, notes: &mut Notes) -> Result<Query, Fault> {
    let chain = chain::parse(source.query, Language::Python, notes)?;
    let (is_top_level, links) = after_receiver(chain.links()?, source.is_scoped);
    let steps = links::steps(links, is_top_level, notes)?;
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
        [first, next, ..] if is_variable(first) => {
            let is_application = first.name == "app" && !ONLY_ON_WINDOWS.contains(&next.name);
            (is_application || next.name == "top_window", &links[1..])
        }
        [first, ..] if first.name == "top_window" => (true, links),
        [first, ..] => (!is_scoped && matches!(first.name, "window" | "windows"), links),
        [] => (false, links),
    }
}

fn is_variable(link: &Link) -> bool {
    let has_no_dot = link.span.start == link.name_span.start;
    has_no_dot && link.arguments.is_none() && link.name.starts_with(char::is_lowercase)
}
