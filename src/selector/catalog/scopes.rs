//! `within`: which selector each one searches in, and an order in which to run them.

use foldhash::{HashMap, HashSet};
use strsim::osa_distance;

use super::fields::Table;

/// An id this few edits away is offered as the one that was meant.
const MAX_TYPOS: usize = 2;

/// The index of each selector's scope. `within = ""` opts out of the default.
pub(super) fn resolve(
    tables: &[Table],
    ids: &HashMap<&str, usize>,
    top: Table,
) -> Vec<Option<usize>> {
    let mut within: Vec<_> = tables.iter().map(|&table| scope_of(table, tables, ids)).collect();
    let default = top.table("defaults").and_then(|table| scope_of(table, tables, ids));
    // The default would form a cycle on the selector that it names, and on that one's scopes.
    let exempt: HashSet<usize> =
        std::iter::successors(default, |&i| within[i]).take(tables.len()).collect();
    for (index, table) in tables.iter().enumerate() {
        if table.get("within").is_none() && !exempt.contains(&index) {
            within[index] = default;
        }
    }
    within
}

fn scope_of(table: Table, tables: &[Table], ids: &HashMap<&str, usize>) -> Option<usize> {
    let id = table.string("within").filter(|id| !id.is_empty())?;
    if let Some(&index) = ids.get(id) {
        return Some(index);
    }
    let nearest = tables.iter().map(|t| t.owner).min_by_key(|other| osa_distance(id, other));
    let advice = match nearest {
        Some(other) if osa_distance(id, other) <= MAX_TYPOS => {
            format!(" (did you mean `{other}`?)")
        }
        _ => String::new(),
    };
    table.refuse("within", &format!("`within` names no selector{advice}"))
}

/// Every index, each after its scope. A cycle is a fault.
pub(super) fn order(tables: &[Table], within: &[Option<usize>]) -> Vec<usize> {
    let mut order = Vec::with_capacity(tables.len());
    let mut reached_from = vec![None; tables.len()];
    for first in 0..tables.len() {
        let chain_start = order.len();
        let mut next = Some(first);
        while let Some(index) = next.filter(|&index| reached_from[index].is_none()) {
            reached_from[index] = Some(first);
            order.push(index);
            next = within[index];
        }
        if let Some(again) = next.filter(|&index| reached_from[index] == Some(first)) {
            let cycle =
                order[chain_start..].iter().skip_while(|&&index| index != again).chain([&again]);
            let ids: Vec<&str> = cycle.map(|&index| tables[index].owner).collect();
            tables[again]
                .fault_at("within", &format!("`within` forms a cycle: {}", ids.join(" -> ")));
        }
        order[chain_start..].reverse();
    }
    order
}
