//! Tells a `winapp ui` call that only asks whether its element is there from one that needs it.
//!
//! It is a probe if the next statement tests the exit code or the count of matches, and does
//! nothing when the element is absent: `if ($LASTEXITCODE -eq 0) { throw 'still there' }`.

use super::scopes::{final_statement, leaves};
use super::syntax::{Kind, Node};

pub(super) fn only_probes(call: Node) -> bool {
    let mut path = std::iter::once(call).chain(call.ancestors());
    let Some(statement) = path.find(|node| node.parent().is(Kind::Block)) else { return false };
    let next =
        statement.next_sibling().map(|it| if it.is(Kind::Return) { it.child(0) } else { it });
    let Some(branch) = next.filter(|next| next.is(Kind::If)) else { return false };
    let result = if statement.is(Kind::Assign) { statement.child(0).text() } else { "" };
    let Some(answer) = answer_when_absent(branch.child(0), result) else { return false };
    let [absent, present] = if answer { [1, 2] } else { [2, 1] }.map(|arm| branch.child(arm));
    // A loop that ends once the element is there waits for it.
    let is_wait = leaves(present) && final_statement(present).text() != "throw";
    absent.is(Kind::Nothing) && !is_wait
}

/// `result` is the variable that holds what the call printed.
fn answer_when_absent(condition: Node, result: &str) -> Option<bool> {
    if !condition.is(Kind::Operator) {
        return Some(number_when_absent(condition, result)? != 0);
    }
    let left = number_when_absent(condition.child(0), result)?;
    let right: u32 = condition.child(1).text().parse().ok()?;
    match condition.text() {
        "==" => Some(left == right),
        "!=" => Some(left != right),
        ">" => Some(left > right),
        ">=" => Some(left >= right),
        _ => None,
    }
}

fn number_when_absent(node: Node, result: &str) -> Option<u32> {
    let is_of_result = node.subtree().any(|part| part.is(Kind::Name) && part.text() == result);
    match (node.kind(), node.text()) {
        (Kind::Name, "$lastexitcode") => Some(1),
        (Kind::Name, "$?") => Some(0),
        (Kind::Member, "matchcount" | "count" | "found") if is_of_result => Some(0),
        _ => None,
    }
}
