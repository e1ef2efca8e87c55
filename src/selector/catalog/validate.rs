//! Turns a catalog's source into a [`Catalog`], or into the list of all that is wrong with it.

use foldhash::HashMap;

use super::document::{Node, ParseError, Syntax, Value, selectors_in};
use super::edit::Edits;
use super::fields::{Faults, Table};
use super::model::{Catalog, Project, Selector};
use super::selector::{self, Defaults};
use super::{scopes, syntax_faults};
use crate::files::limits::{self, Limit};
use crate::privacy::{Literal, Reveal};
use crate::report::CatalogFault;
use crate::selector::dialect::Variables;
use crate::selector::query::{Match, Query};

const KEYS: [&str; 9] = [
    "version",
    "defaults",
    "selector",
    "variables",
    "warnings",
    "reveal",
    "project",
    "import",
    "$schema",
];

/// A compiled regular expression takes the memory of about so many steps.
const PARTS_IN_A_REGEX: usize = 100;

/// A catalog's text, and what the test code adds to it under `--tests`.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub text: &'a str,
    pub from_code: Option<&'a Edits>,
}

impl<'a> Source<'a> {
    pub(crate) fn without_code(text: &'a str) -> Self {
        Self { text, from_code: None }
    }

    pub(crate) fn parse(self) -> Result<Node, ParseError> {
        let mut root = Syntax::of(self.text).parse(self.text)?;
        if let Some(edits) = self.from_code {
            edits.apply_in_memory(&mut root);
        }
        Ok(root)
    }
}

/// `overrides` are the variables from the command line.
pub(crate) fn validate(
    source: Source,
    overrides: &Variables,
) -> Result<Catalog, Vec<CatalogFault>> {
    let faults = Faults::new(source.text);
    let catalog = read_source(source, overrides, &faults);
    match (catalog, faults.into_sorted()) {
        (Some(catalog), faults) if faults.is_empty() => Ok(catalog),
        (_, faults) => Err(faults),
    }
}

/// Reads what it can of a catalog that parses but may be invalid, to learn which ids to hide.
pub(crate) fn read_unchecked(source: Source) -> Result<Catalog, Vec<CatalogFault>> {
    let faults = Faults::new(source.text);
    match read_source(source, &Variables::new(), &faults) {
        Some(catalog) => Ok(Catalog { scopes_first: Vec::new(), ..catalog }),
        None => Err(faults.into_sorted()),
    }
}

/// The variables of a valid catalog, for parsing other queries as its own were.
pub(crate) fn variables_in(document: &Node, overrides: &Variables) -> Variables {
    variables(Table { node: document, faults: &Faults::new(""), owner: "" }, overrides)
}

/// The `[project]` table of a catalog that may be invalid.
pub(crate) fn project_in(text: &str) -> Project {
    // Most large catalogs have none, and are spared a second parse.
    if !text.contains("project") {
        return Project::default();
    }
    match Source::without_code(text).parse() {
        Ok(root) => project(Table { node: &root, faults: &Faults::new(""), owner: "" }),
        Err(_) => Project::default(),
    }
}

fn project(top: Table) -> Project {
    let Some(table) = top.table("project") else { return Project::default() };
    table.allow_only(&["baseline", "tests", "app", "toolkit_ids"]);
    Project {
        baseline: table.string("baseline").map(str::to_owned),
        tests: table.strings("tests", str::to_owned),
        app: table.strings("app", str::to_owned),
        toolkit_ids: table.strings("toolkit_ids", str::to_owned),
    }
}

fn read_source(source: Source, overrides: &Variables, faults: &Faults) -> Option<Catalog> {
    let catalog = match source.parse() {
        Ok(root) => read(root, faults, overrides),
        Err(ParseError::TooLarge(limit)) => Err(limit),
        Err(ParseError::Syntax(offsets)) => {
            syntax_faults::add(source.text, offsets, faults);
            return None;
        }
    };
    catalog.inspect_err(|limit| faults.add(0, limit.to_string())).ok()
}

fn read(mut root: Node, faults: &Faults, overrides: &Variables) -> Result<Catalog, Limit> {
    let top = Table { node: &root, faults, owner: "" };
    top.allow_only(&KEYS);
    top.read("version", "1, the only version that this release reads", |node| match &node.value {
        Value::Integer(1) => Some(()),
        Value::String(version) if version == "1" => Some(()),
        _ => None,
    });
    let mut variables = variables(top, &Variables::new());
    let default_values = variables.clone().into_values();
    variables.extend(overrides.clone());
    let defaults = Defaults::read(top);
    let reveal = top.table("reveal").map(|table| table.allow_only(&["level", "show", "hide"]));
    // Read here for its faults alone: `project_in` gives it to those who need it.
    project(top);
    let warnings = top.table("warnings").map(|table| table.allow_only(&["allow", "deny"]));

    limits::SELECTORS.check(top.get("selector").and_then(Node::items).map_or(0, <[Node]>::len))?;
    let tables = selector_tables(top);
    let within = scopes::resolve(&tables, &indexes_by_id(&tables), top);
    let mut catalog = Catalog {
        selectors: Vec::new(),
        scopes_first: scopes::order(&tables, &within),
        warnings: warnings.map(selector::warning_rules).unwrap_or_default(),
        reveal: reveal.map(reveal_level).unwrap_or_default(),
        always_shown: reveal.map(|table| table.strings("show", Literal::new)).unwrap_or_default(),
        always_hidden: reveal.map(|table| table.strings("hide", Literal::new)).unwrap_or_default(),
        variable_values: default_values
            .chain(overrides.values().cloned())
            .map(Literal::new)
            .collect(),
    };
    drop(tables);
    let nodes = selectors_in(&mut root).map(std::mem::take).unwrap_or_default();
    catalog.selectors = read_selectors(nodes, &within, &defaults, &variables, faults)?;
    Ok(catalog)
}

/// Some commands go on with an invalid catalog, so a misspelt level counts as the strict one.
fn reveal_level(table: Table) -> Reveal {
    const LEVELS: [(&str, Reveal); 2] =
        [("identifiers", Reveal::Identifiers), ("catalog", Reveal::Catalog)];
    if table.get("level").is_none() {
        return Reveal::default();
    }
    table.word("level", &LEVELS).unwrap_or(Reveal::Catalog)
}

/// It frees each node as it goes, so that a large catalog is never in memory twice.
fn read_selectors(
    nodes: Vec<Node>,
    within: &[Option<usize>],
    defaults: &Defaults,
    variables: &Variables,
    faults: &Faults,
) -> Result<Vec<Selector>, Limit> {
    let mut selectors = Vec::with_capacity(within.len());
    let mut part_count = 0;
    for (node, &within) in nodes.into_iter().zip(within) {
        let table = selector_table(&node, faults);
        let Some(selector) = selector::read(table, within, defaults, variables) else { continue };
        part_count += count_parts(&selector.query);
        limits::QUERY_PARTS.check(part_count)?;
        // A parser leaves room to grow in each of a query's lists, and a copy has none.
        selectors.push(Selector { query: selector.query.clone(), ..selector });
    }
    Ok(selectors)
}

fn count_parts(query: &Query) -> usize {
    let regexes = query.property_tests().filter(|test| matches!(test.how, Match::Regex(_)));
    let conditions = query.steps().flat_map(|step| &step.conditions);
    let positions = conditions.filter(|condition| condition.expr().is_none());
    query.expr.parts().count()
        + query.steps().count()
        + positions.count()
        + PARTS_IN_A_REGEX * regexes.count()
}

fn variables(top: Table, overrides: &Variables) -> Variables {
    let mut variables = Variables::new();
    for entry in top.table("variables").and_then(|table| table.node.entries()).unwrap_or_default() {
        let value = match &entry.node.value {
            Value::String(string) => string.clone(),
            Value::Integer(integer) => integer.to_string(),
            _ => {
                top.fault(entry.offset, "a variable must be a string or a whole number");
                String::new()
            }
        };
        variables.insert(entry.key.clone(), value);
    }
    variables.extend(overrides.clone());
    variables
}

fn selector_tables(top: Table<'_>) -> Vec<Table<'_>> {
    let items = top.read("selector", "a list of tables, each headed [[selector]]", |node| {
        node.items().filter(|items| items.iter().all(|item| item.entries().is_some()))
    });
    if top.get("selector").is_none() || items.is_some_and(<[Node]>::is_empty) {
        top.fault(0, "the catalog has no selectors");
    }
    items.unwrap_or_default().iter().map(|node| selector_table(node, top.faults)).collect()
}

fn selector_table<'c>(node: &'c Node, faults: &'c Faults) -> Table<'c> {
    let id = node.get("id").and_then(Node::as_str).unwrap_or_default();
    Table { node, faults, owner: id.trim() }
}

fn indexes_by_id<'c>(tables: &[Table<'c>]) -> HashMap<&'c str, usize> {
    let mut indexes = HashMap::default();
    for (index, table) in tables.iter().enumerate() {
        if table.owner.is_empty() {
            table.fault_at("id", "a selector needs an `id` that is a string and not empty");
            continue;
        }
        let first = *indexes.entry(table.owner).or_insert(index);
        if first != index {
            let line = table.faults.line_of(tables[first].offset_of("id"));
            table.fault_at("id", &format!("duplicate id; line {line} has it too"));
        }
    }
    indexes
}
