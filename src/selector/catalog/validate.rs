//! Turns a catalog's source into a [`Catalog`], or into the list of all that is wrong with it.

use foldhash::HashMap;

use super::document::{Node, Syntax, Value};
use super::fields::{Faults, Table};
use super::selector::{self, Defaults};
use super::{Catalog, scopes, syntax_faults};
use crate::privacy::Literal;
use crate::report::CatalogFault;
use crate::selector::dialect::Variables;

const KEYS: [&str; 8] =
    ["version", "defaults", "selector", "variables", "warnings", "reveal", "import", "$schema"];

/// `overrides` are the variables from the command line.
pub(crate) fn validate(source: &str, overrides: &Variables) -> Result<Catalog, Vec<CatalogFault>> {
    let (catalog, faults) = read_source(source, overrides);
    catalog.filter(|_| faults.is_empty()).ok_or(faults)
}

/// As much as can be read of a catalog whose syntax is sound: enough for [`Catalog::policy`].
pub(crate) fn salvage(source: &str) -> Result<Catalog, Vec<CatalogFault>> {
    let (catalog, faults) = read_source(source, &Variables::new());
    catalog.map(|catalog| Catalog { scopes_first: Vec::new(), ..catalog }).ok_or(faults)
}

/// The variables of a valid catalog, for parsing other queries as its own were.
pub(crate) fn variables_in(document: &Node, overrides: &Variables) -> Variables {
    variables(Table { node: document, faults: &Faults::new(""), owner: "" }, overrides)
}

fn read_source(source: &str, overrides: &Variables) -> (Option<Catalog>, Vec<CatalogFault>) {
    let faults = Faults::new(source);
    let syntax = Syntax::of(source);
    let catalog = match syntax.parse(source) {
        Ok(root) => Some(read(Table { node: &root, faults: &faults, owner: "" }, overrides)),
        Err(offsets) => {
            syntax_faults::add(source, syntax, offsets, &faults);
            None
        }
    };
    (catalog, faults.into_sorted())
}

fn read(top: Table, overrides: &Variables) -> Catalog {
    top.allow_only(&KEYS);
    let is_ours = |node: &Node| {
        (matches!(node.value, Value::Integer(1)) || node.as_str() == Some("1")).then_some(())
    };
    top.read("version", "1, the only version that this release reads", is_ours);
    let variables = variables(top, overrides);
    let defaults = Defaults::read(top);
    let reveal = top.table("reveal").map(|table| table.allow_only(&["show", "hide"]));
    let patterns =
        |key| reveal.iter().flat_map(|table| table.strings(key)).map(Literal::new).collect();
    let warnings = top.table("warnings").map(|table| table.allow_only(&["allow", "deny"]));

    let tables = selector_tables(top);
    let within = scopes::resolve(&tables, &indexes_by_id(&tables), top);
    let selectors = tables
        .iter()
        .zip(&within)
        .filter_map(|(&table, &within)| selector::read(table, within, &defaults, &variables));
    Catalog {
        selectors: selectors.collect(),
        scopes_first: scopes::order(&tables, &within),
        warnings: warnings.map(selector::warning_rules).unwrap_or_default(),
        always_shown: patterns("show"),
        always_hidden: patterns("hide"),
        variable_values: variables.into_values().map(Literal::new).collect(),
    }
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
    let are_tables = |items: &&[Node]| items.iter().all(|item| item.entries().is_some());
    let wanted = "a list of tables, each headed [[selector]]";
    let items = top.read("selector", wanted, |node| node.items().filter(are_tables));
    if top.get("selector").is_none() || items.is_some_and(<[Node]>::is_empty) {
        top.fault(0, "the catalog has no selectors");
    }
    let table = |node| Table {
        node,
        owner: node.get("id").and_then(Node::as_str).unwrap_or_default().trim(),
        ..top
    };
    items.unwrap_or_default().iter().map(table).collect()
}

fn indexes_by_id<'c>(tables: &[Table<'c>]) -> HashMap<&'c str, usize> {
    let mut indexes = HashMap::default();
    for (index, table) in tables.iter().enumerate() {
        if table.owner.is_empty() {
            table.fault_at("id", "a selector needs an `id` that is a string and not empty");
        } else if let first = *indexes.entry(table.owner).or_insert(index)
            && first != index
        {
            let line = table.faults.line_of(tables[first].offset_of("id"));
            table.fault_at("id", &format!("duplicate id; line {line} has it too"));
        }
    }
    indexes
}
