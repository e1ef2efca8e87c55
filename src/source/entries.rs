//! Turns locators into catalog entries: one for each distinct search that its driver accepts.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;

use super::locator::{Expect, Library, Locator, Search, Start};
use super::naming::{self, Ids, Name};
use super::platform::{Sign, Signs};
use super::project::Project;
use super::selenium::{self, Doubt, Sent};
use super::syntax::{Node, Site};
use crate::files::SourceLine;
use crate::selector::dialect::{self, Dialect, Source, Strategy, Variables};

pub(crate) struct Entry {
    pub library: Library,
    pub dialect: Dialect,
    pub using: Strategy,
    /// As a catalog spells it.
    pub query: String,
    /// The search by Name or class that its CSS stands for, which decides its place among namesakes.
    replaced: Option<(String, Strategy)>,
    pub scope: Scope,
    pub expect: Expect,
    pub sources: BTreeSet<SourceLine>,
    pub name: Name,
    /// The string literals that may spell all of the query, or of one string in it.
    pub literals: BTreeSet<Site>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Scope<Outer = usize> {
    Root,
    Desktop,
    /// In an entry, the index of an earlier one.
    Within(Outer),
    Unknown,
}

/// The index of the entry for each search.
type Indexes<'a> = HashMap<(&'a Search, Scope), usize>;

pub(super) struct Gathered<'a> {
    pub entries: Vec<Entry>,
    /// The place and the cause of each locator that its driver would refuse.
    pub refused: Vec<(Node<'a>, String)>,
    pub in_doubt: BTreeSet<(Doubt, SourceLine)>,
}

pub(super) fn gather<'a>(
    project: &Project,
    locators: &[Rc<Locator<'a>>],
    webdriver: Option<Dialect>,
) -> Gathered<'a> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut refused = Vec::new();
    let mut in_doubt = BTreeSet::new();
    let mut indexes = Indexes::default();
    let mut outer_first: Vec<&Locator> = locators.iter().map(Rc::as_ref).collect();
    outer_first.sort_by_key(|locator| locator.depth());
    for locator in outer_first {
        let scope = scope(locator, &indexes);
        // What is searched within an element that may be absent may be absent too.
        let expect = match (scope, locator.expect) {
            (Scope::Within(outer), Expect::One) => entries[outer].expect.min(Expect::One),
            (_, own) => own,
        };
        let name = naming::name(locator);
        let source = locator.site.source_line();
        let literals = locator.hints.literals.iter().map(|node| node.site());
        let dialect = dialect_of(project, locator, webdriver);
        let sent = selenium::sent(locator, dialect);
        if let Sent::InDoubt(doubt) = sent {
            in_doubt.insert((doubt, source.clone()));
        }
        if let Some(&index) = indexes.get(&(&locator.search, scope)) {
            let entry = &mut entries[index];
            entry.expect = entry.expect.max(expect);
            entry.send(sent);
            entry.sources.insert(source);
            entry.literals.extend(literals);
            if name.is_better_than(&entry.name) {
                entry.name = name;
            }
            continue;
        }
        let mut entry = Entry {
            library: locator.search.library,
            dialect,
            using: locator.search.using,
            query: locator.search.query.replace("${", "$${"),
            replaced: None,
            scope,
            expect,
            sources: BTreeSet::from([source]),
            name,
            literals: literals.collect(),
        };
        entry.send(sent);
        match entry.refusal() {
            Some(cause) => refused.push((locator.site, cause)),
            None => {
                indexes.insert((&locator.search, scope), entries.len());
                entries.push(entry);
            }
        }
    }
    Gathered { entries, refused, in_doubt }
}

/// The id of each entry. `kept` has those that entries already have, and `taken` all that are in use.
///
/// Namesakes are told apart in the order of their files and queries, so lines may move.
pub(crate) fn ids(entries: &[Entry], kept: &[Option<&str>], mut taken: Ids) -> Vec<String> {
    let mut order: Vec<usize> = (0..entries.len()).collect();
    order.sort_by_key(|index| {
        let entry = &entries[*index];
        let (query, using) = match &entry.replaced {
            Some((query, using)) => (query, *using),
            None => (&entry.query, entry.using),
        };
        (entry.name.rank, entry.sources.first().map(|line| &line.file), query, using.name())
    });
    let mut namesakes: HashMap<[&str; 2], usize> = HashMap::default();
    for Entry { name, .. } in entries {
        *namesakes.entry([&name.owner, &name.own]).or_default() += 1;
    }
    let mut ids = vec![String::new(); entries.len()];
    for index in order {
        let name = &entries[index].name;
        ids[index] = match kept.get(index) {
            Some(Some(id)) => (*id).to_owned(),
            _ if namesakes[&[name.owner.as_str(), &name.own]] > 1 => taken.give(&name.with_value()),
            _ => taken.give(name),
        };
    }
    ids
}

fn scope(locator: &Locator, indexes: &Indexes) -> Scope {
    match &locator.start {
        Start::Root => Scope::Root,
        Start::Desktop => Scope::Desktop,
        Start::Unknown => Scope::Unknown,
        Start::Within(outer) => indexes
            .get(&(&outer.search, scope(outer, indexes)))
            .map_or(Scope::Unknown, |index| Scope::Within(*index)),
    }
}

fn dialect_of(project: &Project, locator: &Locator, webdriver: Option<Dialect>) -> Dialect {
    let name = match locator.search.library {
        Library::FlaUi => "flaui",
        Library::Pywinauto => "pywinauto",
        Library::Uiautomation => "uiautomation",
        Library::Winapp => "winapp",
        Library::WebDriver => match (webdriver, project.signs(locator.site.file, names_server)) {
            (Some(chosen), _) => chosen.name,
            (None, signs) if signs.has(Sign::NovaWindows) || signs.has(Sign::NovaWindows2) => {
                "novawindows"
            }
            (None, signs) if signs.has(Sign::FlaUiServer) => "flaui",
            (None, _) => "winappdriver",
        },
    };
    Dialect::named(name).unwrap_or(Dialect::WINAPPDRIVER)
}

fn names_server(signs: Signs) -> bool {
    [Sign::NovaWindows, Sign::NovaWindows2, Sign::FlaUiServer]
        .into_iter()
        .any(|sign| signs.has(sign))
}

impl Entry {
    fn send(&mut self, sent: Sent) {
        let Sent::AsCss(css) = sent else { return };
        let query = std::mem::replace(&mut self.query, css);
        if matches!(self.using, Strategy::Name | Strategy::ClassName) {
            self.replaced = Some((query, self.using));
        }
        self.using = Strategy::CssSelector;
    }

    /// Why its driver would refuse it, if it would.
    fn refusal(&self) -> Option<String> {
        let Self { ref query, dialect, using, .. } = *self;
        let is_scoped = matches!(self.scope, Scope::Within(_));
        let source = Source { query, dialect, using, is_scoped, variables: &Variables::new() };
        let fault = dialect::parse(&source).err()?;
        Some(format!("{} would refuse it: {}", dialect.name, fault.describe(query)))
    }
}
