//! Readable ids. They appear in reports, so they come from names in the code and never from text.

use foldhash::{HashMap, HashSet};

use super::forms::annotated_name;
use super::language::Language;
use super::locator::{Locator, fold};
use super::project::{File, Project, Site};
use super::syntax::chain::{Link, links};
use super::syntax::tokens::Kind;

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
    /// Lower is better.
    pub rank: usize,
}

/// The ids in use.
#[derive(Default)]
pub(crate) struct Ids {
    taken: HashSet<String>,
    last_numbers: HashMap<String, usize>,
}

pub(crate) fn name(project: &Project, locator: &Locator) -> Name {
    let (file, at) = (&project.files[locator.site.file], locator.site.at);
    let word = |at: Option<usize>| file.tokens.spelling(at?).map(snake_case);
    let hints = &locator.hints;
    let is_plain =
        |id: &&str| id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    let class = file.outline.class_around(at).and_then(|class| file.outline.scopes[class].name);
    let stem = file.name.rsplit('/').next().and_then(|name| name.split('.').next()).map(snake_case);
    let owner = word(class)
        .or(stem)
        .filter(|owner| !owner.is_empty())
        .unwrap_or_else(|| "selector".to_owned());
    // A Robot test's name is a sentence, and may quote the screen.
    let function = word(
        file.outline
            .function_name(at)
            .filter(|at| file.tokens.spelling(*at) == file.tokens.word(*at)),
    );
    let place = function.filter(|name| is_telling(name)).unwrap_or_else(|| owner.clone());
    let kind = snake_case(hints.control_type.map_or("element", |kind| kind.name()));
    let candidates = [
        word(annotated_name(&file.tokens, at).or_else(|| assigned_name(file, at))),
        hints.constant.and_then(|site| constant_name(project, site, locator)).map(snake_case),
        hints.automation_id.as_deref().filter(is_plain).map(snake_case),
    ];
    let best = candidates
        .into_iter()
        .enumerate()
        .find_map(|(rank, name)| Some((rank, name.filter(|name| is_telling(name))?)));
    let (rank, own) = best.unwrap_or((usize::MAX, format!("{place}_{kind}")));
    Name { own, owner, rank }
}

/// A dictionary's key will do if it looks like a name in code, and does not echo the locator.
fn constant_name<'a>(project: &'a Project, site: Site, locator: &Locator) -> Option<&'a str> {
    let tokens = &project.files[site.file].tokens;
    let is_code = |key: &&str| {
        key.starts_with(|c: char| c.is_ascii_lowercase())
            && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && !fold(&locator.search.query).contains(&fold(key))
    };
    tokens.spelling(site.at).or(tokens.of_kind(site.at, Kind::Text).filter(is_code))
}

/// The variable, property or function whose whole value is the chain that ends near `at`.
fn assigned_name(file: &File, at: usize) -> Option<usize> {
    let tokens = &file.tokens;
    let keeps_element = |link: Link| {
        let name = tokens.word(link.start()).unwrap_or_default();
        name.starts_with("As")
            || name.starts_with("wait")
            || matches!(name, "wrapper_object" | "find")
    };
    // What a Robot keyword returns is seldom the element.
    if file.language == Language::Robot
        || !links(tokens, at, tokens.len()).skip(1).take(4).all(keeps_element)
    {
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

fn is_telling(name: &str) -> bool {
    let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
    name.split('_').any(|word| {
        is_word(word) && !EMPTY_WORDS.contains(&word.trim_end_matches(char::is_numeric))
    })
}

/// `btnOKDialog` becomes `btn_ok_dialog`.
fn snake_case(name: &str) -> String {
    let chars: Vec<char> = name.chars().take(2 * LONGEST_ID).collect();
    let mut spaced = String::new();
    for (at, c) in chars.iter().enumerate() {
        let follows_lower = at > 0 && !chars[at - 1].is_uppercase();
        if c.is_uppercase()
            && (follows_lower || chars.get(at + 1).is_some_and(|next| next.is_lowercase()))
        {
            spaced.push(' ');
        }
        spaced.push(if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { ' ' });
    }
    let mut id = spaced.split_whitespace().collect::<Vec<_>>().join("_");
    id.truncate(LONGEST_ID);
    id.trim_end_matches('_').to_owned()
}

impl Name {
    /// The ids that it gets before it needs a number, best first.
    pub(crate) fn choices(&self) -> impl Iterator<Item = String> {
        let qualified = (self.rank != usize::MAX).then(|| format!("{}_{}", self.owner, self.own));
        std::iter::once(self.own.clone()).chain(qualified)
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
