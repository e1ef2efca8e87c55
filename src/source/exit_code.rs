//! Tells a `winapp ui` call that only asks whether its element is there from one that needs it.
//!
//! It is a probe if the next statement tests the exit code or the count of matches, and does
//! nothing when the element is absent: `if ($LASTEXITCODE -eq 0) { throw 'still there' }`. A
//! function may return that test's answer, for its caller to use in the same way.

use super::scopes::{final_statement, leaves};
use super::syntax::{Kind, Node};

/// `calls` lead to the search, which is the last of them.
pub(super) fn only_probes(calls: &[Node], selector: Option<&str>) -> bool {
    // What the function that was just left returns when the element is absent.
    let mut returned = None;
    for &call in calls.iter().rev() {
        if selector.is_some_and(|selector| is_guarded(call, selector)) {
            return true;
        }
        let test = match returned {
            Some(answer) => Some(Test::around(call, answer)),
            None => Test::after(call),
        };
        returned = None;
        let Some(Test { condition, answer }) = test else { continue };
        if condition.is_child(Kind::If, 0) && goes_on_without(condition.parent(), answer) {
            return true;
        }
        if condition.parent().is(Kind::Return) {
            returned = Some(answer);
        }
    }
    false
}

/// An expression that tells whether the element was found.
struct Test<'a> {
    condition: Node<'a>,
    /// Its value when the element is absent.
    answer: bool,
}

impl<'a> Test<'a> {
    /// In the statement that follows the call.
    fn after(call: Node<'a>) -> Option<Self> {
        let statement = statement_of(call)?;
        let mut condition = statement.next_sibling()?;
        while matches!(condition.kind(), Kind::Return | Kind::If) {
            condition = condition.child(0);
        }
        let result = if statement.is(Kind::Assign) { statement.child(0).text() } else { "" };
        Some(Self { condition, answer: answer_when_absent(condition, result)? })
    }

    /// The call itself, with any `-not` before it.
    fn around(call: Node<'a>, answer: bool) -> Self {
        let mut test = Self { condition: call, answer };
        while test.condition.parent().text() == "!" {
            test = Self { condition: test.condition.parent(), answer: !test.answer };
        }
        test
    }
}

fn statement_of(node: Node) -> Option<Node> {
    std::iter::once(node).chain(node.ancestors()).find(|node| node.parent().is(Kind::Block))
}

/// Whether an `if` does nothing when its condition has this answer.
fn goes_on_without(branch: Node, answer: bool) -> bool {
    let if_absent = branch.child(if answer { 1 } else { 2 });
    let if_present = branch.child(if answer { 2 } else { 1 });
    // A loop or a script that ends well once the element is there waits for it.
    let is_wait = leaves(if_present) && final_statement(if_present).text() != "throw";
    if_absent.is(Kind::Nothing) && !is_wait
}

/// Whether the call runs only after another has found the same selector.
fn is_guarded(call: Node, selector: &str) -> bool {
    let mut branches = call.ancestors().filter(|outer| outer.is(Kind::If));
    branches.any(|branch| {
        let condition = branch.child(0);
        let mut search = Some(condition).filter(|it| it.is(Kind::Call));
        if answer_when_absent(condition, "") == Some(false) {
            search = statement_of(branch).and_then(statement_before);
        }
        branch.child(1).contains(call) && search.is_some_and(|it| is_given(it, selector))
    })
}

fn statement_before(statement: Node) -> Option<Node> {
    statement.parent().children().take_while(|it| *it != statement).last()
}

fn is_given(code: Node, word: &str) -> bool {
    code.subtree()
        .any(|node| node.is(Kind::Text) && node.text() == word && node.passed_to().is_some())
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
