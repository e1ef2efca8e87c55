//! Readable ids. They appear in reports, so they come from names in the code and never from text.

use foldhash::{HashMap, HashSet};

use super::forms::annotated_name;
use super::language::Language;
use super::locator::{Locator, fold};
use super::project::{File, Project, Site};
use super::syntax::chain::links;
use super::syntax::tokens::Kind;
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
    pub own: String,
    /// Its class or file, to set it apart from a namesake.
    pub owner: String,
    pub rank: Rank,
}

/// What a name comes from. The best sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Variable,
    Constant,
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

pub(crate) fn name(project: &Project, locator: &Locator) -> Name {
    let file = &project.files[locator.site.file];
    let at = locator.site.at;
    let hints = &locator.hints;
    let owner = owner(file, at);
    let variable = annotated_name(&file.tokens, at).or_else(|| assigned_name(file, at));
    let candidates = [
        (Rank::Variable, variable.and_then(|at| file.tokens.spelling(at))),
        (Rank::Constant, hints.constant.and_then(|site| constant_name(project, site, locator))),
        (Rank::AutomationId, hints.automation_id.as_deref().filter(|id| is_made_of(id, "_-"))),
    ];
    for (rank, candidate) in candidates {
        if let Some(own) = candidate.and_then(meaningful) {
            return Name { own, owner, rank };
        }
    }
    // A Robot test's name is a sentence, and may quote the screen.
    let function = file
        .outline
        .function_name(at)
        .and_then(|at| file.tokens.word(at).filter(|&word| file.tokens.spelling(at) == Some(word)));
    let place = function.and_then(meaningful).unwrap_or_else(|| owner.clone());
    let kind = snake_case(hints.control_type.map_or("element", |kind| kind.name()));
    Name { own: format!("{place}_{kind}"), owner, rank: Rank::Place }
}

fn owner(file: &File, at: usize) -> String {
    let class = file.outline.class_around(at).and_then(|class| file.outline.scopes[class].name);
    let class = class.and_then(|at| file.tokens.spelling(at));
    let stem = file.name.rsplit('/').next().and_then(|name| name.split('.').next());
    let owner = snake_case(class.or(stem).unwrap_or_default());
    if owner.is_empty() { "selector".to_owned() } else { owner }
}

/// Of ASCII letters and digits, and `marks`.
fn is_made_of(name: &str, marks: &str) -> bool {
    name.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
}

/// A dictionary's key will do if it looks like a name in code, and does not echo the locator.
fn constant_name<'a>(project: &'a Project, site: Site, locator: &Locator) -> Option<&'a str> {
    let tokens = &project.files[site.file].tokens;
    let key = tokens.of_kind(site.at, Kind::Text).filter(|key| {
        key.starts_with(|c: char| c.is_ascii_lowercase())
            && is_made_of(key, "_")
            && !fold(&locator.search.query).contains(&fold(key))
    });
    tokens.spelling(site.at).or(key)
}

/// The variable, property or function whose whole value is the chain that ends near `at`.
fn assigned_name(file: &File, at: usize) -> Option<usize> {
    let tokens = &file.tokens;
    let mut later_calls = links(tokens, at, tokens.len()).skip(1).take(4);
    let keeps_element =
        later_calls.all(|link| tokens.word(link.start()).is_some_and(returns_its_element));
    // What a Robot keyword returns is seldom the element.
    if file.language == Language::Robot || !keeps_element {
        return None;
    }
    let mut start = at;
    loop {
        if let Some(name) = file.outline.named.get(&start) {
            return Some(*name);
        }
        let before = start.checked_sub(1)?;
        start = match tokens.word(before).unwrap_or(tokens.mark(before)) {
            // `save: By.name(...)` in an object.
            ":" if !file.language.is_indented() => {
                return before.checked_sub(1).filter(|key| tokens.word(*key).is_some());
            }
            "(" if tokens.ends_operand(before.wrapping_sub(1)) => return None,
            "." | "(" | "await" | "new" => before,
            ")" | "]" => Some(tokens.partner(before)).filter(|open| *open < before)?,
            _ if tokens.word(before).is_some() && matches!(tokens.mark(start), "." | "(" | "[") => {
                before
            }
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
