//! Readable ids. They appear in reports, so they come from names in the code and never from text.

use foldhash::{HashMap, HashSet};

use super::language::Language;
use super::locator::{Locator, fold};
use super::scopes::is_constant;
use super::syntax::{Kind, Node};
use crate::strings::words;

/// A name made only of these says nothing about its element.
const EMPTY_WORDS: [&str; 29] = [
    "default", "exports", "element", "elements", "elem", "el", "ele", "result", "results", "found",
    "item", "items", "control", "ctrl", "temp", "tmp", "xpath", "locator", "selector", "by", "id",
    "name", "value", "path", "actual", "obj", "ret", "find", "get",
];
const LONGEST_ID: usize = 48;

/// What to call a locator.
#[derive(Clone)]
pub(crate) struct Name {
    pub rank: Rank,
    pub own: String,
    /// Its class or file, to set it apart from a namesake.
    pub owner: String,
    /// Its AutomationId, to set it apart from the other values that one variable takes.
    pub value: Option<String>,
}

/// What a name comes from. The best sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Constant,
    /// What gets the element.
    Variable,
    /// A local variable, or a key, that holds the locator.
    Holder,
    AutomationId,
    /// The function, class or file around the locator.
    Place,
}

/// The ids in use.
#[derive(Default)]
pub(crate) struct Ids {
    taken: HashSet<String>,
    last_numbers: HashMap<String, usize>,
}

pub(super) fn name(locator: &Locator) -> Name {
    let site = locator.site;
    let hints = &locator.hints;
    let owner = owner(site);
    let constant = hints.constant.filter(|node| is_constant(*node));
    let automation_id = hints.automation_id.as_deref().filter(|id| is_made_of(id, "_-"));
    let value = automation_id.and_then(meaningful);
    let candidates = [
        (Rank::Constant, constant.map(spelling)),
        (Rank::Variable, assigned_name(site).map(spelling)),
        (Rank::Holder, hints.constant.and_then(|node| holder_name(node, locator))),
        (Rank::AutomationId, automation_id),
    ];
    for (rank, candidate) in candidates {
        if let Some(own) = candidate.and_then(meaningful) {
            return Name { own, owner, rank, value };
        }
    }
    // A Robot test's name is a sentence, and may quote the screen.
    let function = site.function_around().filter(|function| function.language() != Language::Robot);
    let place = function.map(Node::text).and_then(meaningful).unwrap_or_else(|| owner.clone());
    let kind = snake_case(hints.control_type.map_or("element", |kind| kind.name()));
    Name { own: format!("{place}_{kind}"), owner, rank: Rank::Place, value }
}

fn spelling(name: Node<'_>) -> &str {
    name.all(Kind::Spelling).next().unwrap_or(name).text()
}

fn owner(site: Node) -> String {
    let class = site.class_around().map(Node::text).filter(|name| !name.is_empty());
    let stem = site.file.name.rsplit('/').next().and_then(|name| name.split('.').next());
    let owner = snake_case(class.or(stem).unwrap_or_default());
    if owner.is_empty() { "selector".to_owned() } else { owner }
}

/// Of ASCII letters and digits, and `marks`.
fn is_made_of(name: &str, marks: &str) -> bool {
    name.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
}

/// A dictionary's key will do if it looks like a name in code, and does not echo the locator.
fn holder_name<'a>(holder: Node<'a>, locator: &Locator) -> Option<&'a str> {
    let key = holder.text();
    let is_name = match holder.kind() {
        Kind::Text => {
            key.starts_with(|c: char| c.is_ascii_lowercase())
                && is_made_of(key, "_")
                && !fold(&locator.search.query).contains(&fold(key))
        }
        kind => matches!(kind, Kind::Name | Kind::Member | Kind::Function),
    };
    if is_name { Some(spelling(holder)) } else { None }
}

/// The variable, property or function whose whole value is the search.
fn assigned_name(search: Node) -> Option<Node> {
    // What a Robot keyword or a command returns is seldom the element.
    if matches!(search.language(), Language::Robot | Language::PowerShell) {
        return None;
    }
    let mut value = search;
    loop {
        let parent = value.parent();
        value = match parent.kind() {
            Kind::Assign | Kind::Declare if parent.child(0) != value => {
                return Some(parent.child(0)).filter(|target| !target.is(Kind::Index));
            }
            Kind::Annotation if parent.parent().is(Kind::Declare) => {
                return Some(parent.parent().child(0));
            }
            Kind::Return | Kind::Annotation => {
                return parent.ancestors().find(|outer| outer.is_function());
            }
            Kind::Pair
                if search.language() == Language::JavaScript
                    && is_made_of(parent.child(0).text(), "_") =>
            {
                return Some(parent.child(0));
            }
            Kind::Call if returns_its_element(parent.text()) && parent.child(0) == value => parent,
            Kind::Arguments if parent.parent().text() == "located" => parent.parent(),
            // Python's pair, `(By.NAME, "Save")`.
            Kind::List if value.is(Kind::Member) => parent,
            _ => return None,
        };
    }
}

fn returns_its_element(method: &str) -> bool {
    method.starts_with("As")
        || method.starts_with("wait")
        || matches!(method, "wrapper_object" | "find")
}

/// The name in snake case, if one of its words says something about the element.
fn meaningful(name: &str) -> Option<String> {
    let name = snake_case(name);
    let says_something = name.split('_').any(|word| {
        word.matches(char::is_alphabetic).count() > 1
            && !EMPTY_WORDS.contains(&word.trim_end_matches(char::is_numeric))
    });
    if says_something { Some(name) } else { None }
}

/// In ASCII, and no longer than [`LONGEST_ID`].
fn snake_case(name: &str) -> String {
    let start: String = name.chars().take(2 * LONGEST_ID).collect();
    let mut id = words::snake_case(&start, |c| c.is_ascii_alphanumeric());
    id.truncate(LONGEST_ID);
    id.trim_end_matches('_').to_owned()
}

impl Name {
    /// For two uses of one locator. Which comes first must not decide, since lines move.
    pub(super) fn is_better_than(&self, other: &Self) -> bool {
        let order = self.rank.cmp(&other.rank).then(other.own.len().cmp(&self.own.len()));
        order.then(self.own.cmp(&other.own)).then(self.owner.cmp(&other.owner)).is_lt()
    }

    /// For one of several locators that have this name in one class. A number would pass to
    /// another of them when one is added.
    pub(super) fn with_value(&self) -> Self {
        match &self.value {
            Some(value) if *value != self.own => {
                Self { own: format!("{}_{value}", self.own), ..self.clone() }
            }
            _ => self.clone(),
        }
    }

    /// The ids that it gets before it needs a number, best first.
    pub(crate) fn choices(&self) -> impl Iterator<Item = String> {
        let mut choices = vec![self.own.clone()];
        if self.rank != Rank::Place {
            choices.push(format!("{}_{}", self.owner, self.own));
        }
        choices.into_iter()
    }
}

impl Ids {
    pub(crate) fn reserve(&mut self, id: &str) -> bool {
        self.taken.insert(id.to_lowercase())
    }

    pub(crate) fn give(&mut self, name: &Name) -> String {
        if let Some(free) = name.choices().find(|id| self.reserve(id)) {
            return free;
        }
        loop {
            let number = self.last_numbers.entry(name.own.clone()).or_insert(1);
            *number += 1;
            let id = format!("{}_{number}", name.own);
            if self.reserve(&id) {
                return id;
            }
        }
    }
}
