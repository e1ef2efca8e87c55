//! `within`: which selector each one searches in, and an order in which to run them.

use foldhash::{HashMap, HashSet};

use super::fields::Table;

/// The index of each selector's scope. `within = ""` opts out of the default.
pub(super) fn resolve(
    tables: &[Table],
    ids: &HashMap<&str, usize>,
    top: Table,
) -> Vec<Option<usize>> {
    let named_by = |table: &Table| {
        let id = table.string("within").filter(|id| !id.is_empty())?;
        let index = ids.get(id).copied();
        if index.is_none() {
            let distance = |other: &&Table| strsim::osa_distance(id, other.owner);
            let likely = tables.iter().min_by_key(distance).filter(|other| distance(other) <= 2);
            let advice = likely.map(|other| format!(" (did you mean `{}`?)", other.owner));
            table.fault_at(
                "within",
                &format!("`within` names no selector{}", advice.unwrap_or_default()),
            );
        }
        index
    };
    let mut within: Vec<Option<usize>> = tables.iter().map(named_by).collect();
    let default = top.table("defaults").as_ref().and_then(named_by);
    // The default scope cannot lie within itself, and nor can those that it lies within.
    let exempt: HashSet<usize> =
        std::iter::successors(default, |&i| within[i]).take(tables.len()).collect();
    for (index, table) in tables.iter().enumerate() {
        if table.get("within").is_none() && !exempt.contains(&index) {
            within[index] = default;
        }
    }
    within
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
