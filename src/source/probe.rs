//! Tells a search that only asks whether its element is there from one that needs it.
//!
//! The element is followed to each of its uses, through variables and out of functions. A use that
//! is not understood needs it. `if dialog.exists():` is a probe, and `assert dialog.exists()` is not.

use super::locator::{Library, fold};
use super::project::Project;
use super::scopes::{Reaching, assigner, final_statement, is_local, leaves};
use super::syntax::{Kind, Node};
use super::value::Frame;
use crate::strings::contains_any;

/// An element with more uses than this is taken to be needed.
const MOST_USES: usize = 200;

/// These and the names below are spelled as `fold` gives them.
const PRESENCE_TESTS: [&str; 2] = ["exists", "isexisting"];
/// Called on an element, or given one, these expect it to be absent.
const ABSENCE_CHECKS: [&str; 10] = [
    "waitnot",
    "disappears",
    "benull",
    "isnull",
    "null",
    "assertnull",
    "assertisnone",
    "tobenull",
    "whilenotnull",
    "stalenessof",
];
const TRUTH_ASSERTIONS: [&str; 6] =
    ["assert", "istrue", "true", "asserttrue", "betrue", "tobetruthy"];
const FALSITY_ASSERTIONS: [&str; 5] = ["isfalse", "false", "assertfalse", "befalse", "tobefalsy"];
/// Parts of the name of a call that expects a search inside it to fail.
const EXPECTING_FAILURE: [&str; 4] = ["invisibilityof", "untilnot", "throws", "raises"];

/// What an expression holds when the element is not there.
#[derive(Clone, Copy, PartialEq)]
enum Absent {
    /// Nothing: the search has thrown, or is lazy and will.
    Fails,
    Null,
    Is(bool),
}

#[derive(Clone, Copy)]
struct Use<'a> {
    node: Node<'a>,
    absent: Absent,
    /// How many of the frames are still around it.
    depth: usize,
    /// A test has shown that the element is there, so only the code that it is handed to can need it.
    is_guarded: bool,
}

pub(super) fn only_probes<'a>(
    project: &Project<'a>,
    search: Node<'a>,
    library: Library,
    frames: &[Frame<'a>],
) -> bool {
    let mut places = frames.iter().map(|frame| frame.call).chain([search]);
    if places.any(is_expected_to_fail) {
        return true;
    }
    let gives_null = library == Library::FlaUi
        || contains_any(&fold(search.text()), &["try", "ornull", "ifexists"]);
    let absent = if gives_null { Absent::Null } else { Absent::Fails };
    let mut pending = vec![Use { node: search, absent, depth: frames.len(), is_guarded: false }];
    for _ in 0..MOST_USES {
        let Some(current) = pending.pop() else { return true };
        match next_uses(project, current, frames) {
            Some(next) => pending.extend(next),
            None if current.is_guarded || is_expected_to_fail(current.node) => {}
            None => return false,
        }
    }
    false
}

/// Where the value goes from here. `None` if the code fails here without the element.
fn next_uses<'a>(
    project: &Project<'a>,
    mut current: Use<'a>,
    frames: &[Frame<'a>],
) -> Option<Vec<Use<'a>>> {
    let node = current.node;
    let parent = node.parent();
    let is_caught = node.ancestors().any(|outer| outer.is(Kind::Maybe) && outer.text() == "try");
    if current.absent == Absent::Fails && is_caught {
        current.absent = Absent::Null;
    }
    if let Some(absent) = tested(node, current.absent) {
        return Some(vec![Use { node: parent, absent, ..current }]);
    }
    if let Some(call) = node.passed_to().or(node.next_link()) {
        let is_handed_on = matches!(call.text(), "expect" | "Should" | "Result")
            || (call.text().starts_with("As") && call.child(0) == node);
        if is_handed_on {
            return Some(vec![Use { node: call, ..current }]);
        }
        return if expects_absence(call, current.absent) { Some(Vec::new()) } else { None };
    }
    match (parent.kind(), current.absent) {
        (Kind::Assign | Kind::Declare, _) if parent.child(1) == node => {
            variable_uses(project, parent.child(0), current)
        }
        (Kind::Return, _) => result_uses(project, parent, current, frames),
        (Kind::If, Absent::Is(answer))
            if parent.child(0) == node && goes_on_without(parent, answer) =>
        {
            Some(Vec::new())
        }
        // A loop that goes on while the element is absent waits for it.
        (Kind::Loop, Absent::Is(false)) => Some(Vec::new()),
        (Kind::Block | Kind::Other | Kind::Maybe, Absent::Is(_)) => Some(Vec::new()),
        _ => None,
    }
}

/// What the node's parent holds, if that tests the element or passes a test's answer on.
fn tested(node: Node, absent: Absent) -> Option<Absent> {
    let parent = node.parent();
    let is_null_test =
        parent.children().any(|it| it.is(Kind::Name) && matches!(it.text(), "null" | "None"));
    match (parent.kind(), parent.text(), absent) {
        (Kind::Operator, "==", Absent::Null) if is_null_test => Some(Absent::Is(true)),
        (Kind::Operator, "!=", Absent::Null) if is_null_test => Some(Absent::Is(false)),
        (Kind::Operator, "!", Absent::Is(answer)) => Some(Absent::Is(!answer)),
        (Kind::Operator, "&&" | "||", Absent::Is(_)) => Some(absent),
        (Kind::Call, name, _) if PRESENCE_TESTS.contains(&&*fold(name)) => Some(Absent::Is(false)),
        _ => None,
    }
}

/// For a call, or a member, that is given the value or is called on it.
fn expects_absence(call: Node, absent: Absent) -> bool {
    let name = fold(call.text());
    // The words of `Is.Null`, `{ reverse: true }` and `toBe(false)`.
    let last = if call.is(Kind::Call) { call.arguments().last() } else { None };
    let words: Vec<&str> = last.iter().flat_map(|it| it.subtree()).map(Node::text).collect();
    let is_matcher = matches!(name.as_str(), "that" | "tobe" | "toequal");
    match absent {
        Absent::Is(true) if TRUTH_ASSERTIONS.contains(&&*name) => true,
        Absent::Is(false) if FALSITY_ASSERTIONS.contains(&&*name) => true,
        Absent::Is(answer) => {
            is_matcher
                && words.first().is_some_and(|word| fold(word) == answer.to_string())
                && !words.contains(&"Not")
        }
        _ => {
            let is_denied = name == "not"
                && call.next_link().is_some_and(|it| {
                    matches!(
                        it.text(),
                        "toExist" | "toBeExisting" | "toBePresent" | "toBeDisplayed"
                    )
                });
            is_denied
                || ABSENCE_CHECKS.contains(&&*name)
                || (is_matcher && words == ["Null", "Is"])
                || words.windows(2).any(|pair| pair == ["reverse", "true"])
        }
    }
}

/// Whether the code after an `if` can succeed when its condition has this answer.
fn goes_on_without(branch: Node, answer: bool) -> bool {
    let [taken, other] = if answer { [1, 2] } else { [2, 1] }.map(|arm| branch.child(arm));
    // `if (found) return;` in a loop, with a `throw` after it, is a wait.
    let function = branch.ancestors().find(|outer| outer.is_function());
    let end = function.and_then(Node::last_child).map(final_statement);
    let fails_at_last = leaves(other) && !leaves(taken) && end.is_some_and(fails);
    // An early `return` mostly reports a failure in some other way.
    let without = final_statement(taken);
    !fails(without) && !without.is(Kind::Return) && !fails_at_last
}

fn fails(statement: Node) -> bool {
    matches!(
        (statement.kind(), statement.text()),
        (Kind::Jump, "throw") | (Kind::Call, "Fail" | "fail")
    )
}

fn variable_uses<'a>(
    project: &Project<'a>,
    target: Node<'a>,
    current: Use<'a>,
) -> Option<Vec<Use<'a>>> {
    let name = target.text();
    let home = if target.is(Kind::Name) { project.definitions.home(target) } else { None };
    let local = home.filter(|scope| is_local(*scope));
    let mentions = local.map_or(project.mentions(name), |scope| project.mentions_in(scope, name));
    if mentions.len() > MOST_USES {
        return None;
    }
    let mut nodes = mentions.to_vec();
    nodes.retain(|node| !node.is(Kind::Call) && assigner(*node).is_none());
    if let Some(scope) = local {
        let all = project.definitions.of(scope, name);
        nodes.retain(|node| Reaching::at(*node, scope, all).definitions.contains(&target));
    }
    let depth = if local.is_some() { current.depth } else { 0 };
    nodes.first()?;
    let guards: Vec<_> = nodes.iter().filter_map(|node| guard(*node, current.absent)).collect();
    let uses = nodes.into_iter().map(|node| {
        let is_guarded = guards.iter().any(|guard| guard.covers(node));
        Use { node, depth, is_guarded, ..current }
    });
    Some(uses.collect())
}

/// The calls that are given what a function returns.
fn result_uses<'a>(
    project: &Project<'a>,
    statement: Node<'a>,
    current: Use<'a>,
    frames: &[Frame<'a>],
) -> Option<Vec<Use<'a>>> {
    let function = statement.ancestors().find(|outer| outer.is_function())?;
    let returned = Use { is_guarded: false, ..current };
    if function.text().is_empty() {
        return Some(vec![Use { node: function, ..returned }]);
    }
    if let Some(depth) =
        frames[..current.depth].iter().rposition(|frame| frame.function == function)
    {
        return Some(vec![Use { node: frames[depth].call, depth, ..returned }]);
    }
    let mentions = project.mentions(function.text());
    let callers =
        mentions.iter().filter(|node| !function.contains(**node) && assigner(**node).is_none());
    let uses: Vec<_> =
        callers.take(MOST_USES).map(|&node| Use { node, depth: 0, ..returned }).collect();
    if uses.is_empty() && !matches!(current.absent, Absent::Is(_)) { None } else { Some(uses) }
}

/// A test of a variable, and the `if` that it decides.
struct Guard<'a> {
    test: Node<'a>,
    branch: Node<'a>,
    /// The condition's value when the element is not there.
    answer: bool,
}

fn guard(test: Node, mut absent: Absent) -> Option<Guard> {
    let mut node = test;
    while let Some(next) = tested(node, absent) {
        // Such an operator leaves the answer to its other side.
        if matches!(
            (node.parent().text(), next),
            ("&&", Absent::Is(true)) | ("||", Absent::Is(false))
        ) {
            return None;
        }
        absent = next;
        node = node.parent();
    }
    let Absent::Is(answer) = absent else { return None };
    if node.is_child(Kind::If, 0) {
        Some(Guard { test, branch: node.parent(), answer })
    } else {
        None
    }
}

impl Guard<'_> {
    /// Whether `node` runs only if the element is there.
    fn covers(&self, node: Node) -> bool {
        let without = self.branch.child(if self.answer { 1 } else { 2 });
        let is_ahead =
            self.branch.contains(node) || (leaves(without) && self.branch.parent().contains(node));
        is_ahead && node.site() > self.test.site() && !without.contains(node)
    }
}

/// Inside `assertThrows(...)`, or in the body of `with pytest.raises(...):`.
fn is_expected_to_fail(node: Node) -> bool {
    let mut inner = node;
    for outer in node.ancestors().take_while(|outer| !outer.is(Kind::Function)) {
        let callee = match outer.kind() {
            Kind::Call if inner.is(Kind::Arguments) => Some(outer),
            Kind::Block if outer.text() == "with" => {
                outer.child(0).subtree().find(|it| it.is(Kind::Call))
            }
            _ => None,
        };
        if callee.is_some_and(|call| contains_any(&fold(call.text()), &EXPECTING_FAILURE)) {
            return true;
        }
        inner = outer;
    }
    false
}
