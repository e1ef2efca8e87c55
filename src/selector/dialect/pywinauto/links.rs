//! Follows a pywinauto chain link by link. What may come next depends on what the last link gave.

use super::keywords::{self, Keywords};
use crate::dump::tree::ControlType;
use crate::privacy::Literal;
use crate::selector::dialect::chain::Link;
use crate::selector::dialect::fault::Fault;
use crate::selector::dialect::notes::Notes;
use crate::selector::query::{
    Axis, Condition, Expr, Filter, Live, NodeTest, Quirk, Step, Take, Test,
};

const SEARCHES: [&str; 8] =
    ["child_window", "window", "by", "children", "descendants", "windows", "parent", "top_window"];
/// Calls that resolve a specification and search no further.
const RESOLVERS: [&str; 5] = ["wrapper_object", "find", "find_all", "wait", "exists"];
/// The only controls whose wrappers have items, as in `grid["Ann"]`.
const LISTS: [ControlType; 3] = [ControlType::List, ControlType::DataGrid, ControlType::Table];

/// What the chain has given so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Receiver {
    /// Or an `Application`.
    Desktop,
    /// The specification of a top-level window, which is not searched for until it is needed.
    Window,
    /// The specification of something inside it.
    Child,
    /// An element that has been found.
    Wrapper,
    List,
}

struct Chain<'a, 'v> {
    keywords: Keywords<'a, 'v>,
    receiver: Receiver,
    steps: Vec<Step>,
}

pub(super) fn steps(
    links: &[Link],
    is_top_level: bool,
    notes: &mut Notes,
) -> Result<Vec<Step>, Fault> {
    let is_0_7 = links.iter().any(keywords::is_only_in_0_7);
    let mut chain = Chain {
        keywords: Keywords { is_0_7, is_top_level, notes },
        receiver: if is_top_level { Receiver::Desktop } else { Receiver::Window },
        steps: Vec::new(),
    };
    for link in links {
        chain.receiver = chain.follow(link)?;
        chain.keywords.is_top_level = false;
    }
    Ok(chain.steps)
}

impl Chain<'_, '_> {
    fn follow(&mut self, link: &Link) -> Result<Receiver, Fault> {
        if self.receiver == Receiver::List
            && let Some(list) = self.steps.last_mut()
        {
            link.pick_from(list, link.index()?, Take::Only);
            return Ok(Receiver::Wrapper);
        }
        let is_found = matches!(self.receiver, Receiver::Child | Receiver::Wrapper);
        if link.subscript().is_some() && is_found && !self.keywords.is_0_7 {
            self.add_item(link);
            return Ok(Receiver::Wrapper);
        }
        if let Some(why) = self.why_it_raises(link) {
            self.keywords.notes.throws(why);
        }
        if link.arguments.is_some() && RESOLVERS.contains(&link.name) && !self.steps.is_empty() {
            return Ok(self.resolve(link));
        }
        let step = self.search(link)?;
        let receiver = match self.receiver {
            _ if step.take == Take::All => Receiver::List,
            _ if step.axis == Axis::Parent => Receiver::Wrapper,
            Receiver::Desktop => Receiver::Window,
            _ => Receiver::Child,
        };
        self.steps.push(step);
        Ok(receiver)
    }

    fn why_it_raises(&self, link: &Link) -> Option<&'static str> {
        let is_call = link.arguments.is_some();
        match (self.receiver, link.name) {
            _ if self.keywords.is_0_7 => None,
            (Receiver::Wrapper, "children" | "descendants" | "parent") => None,
            (Receiver::Wrapper, _) => Some(
                "what `wrapper_object()`, `wait()`, `parent()` or a list gives has no \
                 `child_window(...)` and no names; search before that, or use `descendants(...)`",
            ),
            (Receiver::Desktop, "child_window" | "children" | "descendants") if is_call => {
                Some("the desktop is searched with `window(...)` or `windows(...)`")
            }
            (Receiver::Child, "windows") if is_call => {
                Some("only an `Application` and the desktop have `windows(...)`")
            }
            _ => None,
        }
    }

    fn search(&mut self, link: &Link) -> Result<Step, Fault> {
        if link.arguments.is_none() {
            self.keywords.notes.mask(&link.name_span, link.name);
            return Ok(self.best_match(link.name, link));
        }
        if let Some(name) = link.subscript() {
            let wanted = name.string().ok_or(name.fault("expected a name in quotes"))?;
            return Ok(self.best_match(wanted, link));
        }
        let has_no_arguments = link.arguments().is_empty();
        match link.name {
            "child_window" | "window" | "by" => self.keywords.specification(link),
            "windows" => Ok(Step { take: Take::All, ..self.keywords.specification(link)? }),
            "children" => self.keywords.list(link, Axis::Child),
            "descendants" => self.keywords.list(link, Axis::Descendant),
            "parent" if has_no_arguments => Ok(link.step(Axis::Parent, Take::Only)),
            "top_window" | "active" if has_no_arguments && self.receiver == Receiver::Desktop => {
                let mut step = link.step(Axis::Child, Take::First);
                step.require(Test::Foremost, link.span.clone());
                Ok(step)
            }
            other => Err(link.fault("not one of pywinauto's searches").near(other, SEARCHES)),
        }
    }

    fn best_match(&self, name: &str, link: &Link) -> Step {
        let span = link.span.clone();
        let mut step = self.keywords.new_step(link);
        if !self.keywords.is_0_7 {
            step.require(Test::PresumedVisible, span.clone());
        }
        step.conditions.push(Condition { filter: Filter::BestMatch(Literal::new(name)), span });
        step
    }

    /// Below the window, `[...]` is no search: it asks the control for one of its items.
    fn add_item(&mut self, link: &Link) {
        let notes = &mut *self.keywords.notes;
        match self.steps.last().map(|step| &step.test) {
            Some(NodeTest::Type(control_type)) if LISTS.contains(control_type) => {}
            Some(NodeTest::Type(_)) => {
                notes.quirks.push(Quirk::ItemOfChild);
                notes.throws("this control has no items");
            }
            _ => notes.quirks.push(Quirk::ItemOfChild),
        }
        let is_list = Expr::Or(LISTS.map(|list| Expr::Test(Test::Type(list))).into());
        let mut list = link.step(Axis::Itself, Take::Only);
        list.conditions.push(Condition::holds(is_list, link.span.clone()));
        let item = Step { take: Take::First, ..link.unknown_step(Live::OtherCall, notes) };
        self.steps.extend([list, item]);
    }

    fn resolve(&mut self, link: &Link) -> Receiver {
        link.mask_arguments(self.keywords.notes);
        // `exists()` turns `visible_only` and `enabled_only` off, at every step.
        if link.name == "exists" {
            for step in &mut self.steps {
                step.conditions.retain(|condition| {
                    !matches!(condition.test(), Some(Test::PresumedVisible | Test::Flag(..)))
                });
            }
        }
        match self.steps.last_mut() {
            Some(last) if link.name == "find_all" => {
                last.take = Take::All;
                Receiver::List
            }
            _ => Receiver::Wrapper,
        }
    }
}
