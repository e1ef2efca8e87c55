//! Finds code, other than a search, that an edit of a literal would reach.
//!
//! A constant may also be typed into a field, or be what an assertion expects. So each value that
//! the code uses is worked out before and after the edit. Only a search or a message may see it change.

use std::collections::BTreeSet;

use crate::files::SourceLine;
use crate::source::forms::Wrapper;
use crate::source::language::Language;
use crate::source::locator::{Reason, fold};
use crate::source::project::Project;
use crate::source::resolve::{Pick, Resolver};
use crate::source::scopes::is_self;
use crate::source::syntax::{Kind, Node};
use crate::source::value::{Frame, NULLS, Value};
use crate::strings::{contains_any, is_among};

/// A value that passes through more functions than this counts as used.
const MOST_LAYERS: usize = 10;
/// Calls that write a message, or ask only what kind of value they have, as `fold` spells them.
const HARMLESS_CALLS: &str = "\
    log logtoconsole print println writeline debug info warn warning error trace fail \
    isnullorempty isnullorwhitespace throwifnull requirenonnull isinstance startswith";
const SCRIPT_MESSAGES: &str =
    "write-host write-verbose write-debug write-warning write-error describe context it";
const LOGGERS: [&str; 4] = ["console", "log", "logger", "logging"];

/// Two projects of the same shape, so that a site names a node in each.
pub(super) struct Trial<'a> {
    pub before: &'a Project<'a>,
    pub after: &'a Project<'a>,
    pub wrappers: &'a [Wrapper],
    /// The lines of the searches that the edits repair.
    pub mended_lines: BTreeSet<&'a SourceLine>,
    /// The lines of web and mobile searches, which a repair for Windows would break.
    pub foreign_lines: &'a BTreeSet<SourceLine>,
}

/// What an expression is on each turn of a loop or row of data.
struct Values<'a> {
    before: Vec<Value<'a>>,
    after: Vec<Value<'a>>,
}

impl<'a> Trial<'a> {
    pub(super) fn first_other_use(&self) -> Option<SourceLine> {
        self.before.files.iter().find_map(|file| self.other_use_in(file.root(), &[]))
    }

    /// `frames` are the calls that led into `code`.
    fn other_use_in(&self, code: Node<'a>, frames: &[Frame<'a>]) -> Option<SourceLine> {
        for node in code.subtree() {
            let Some(user) = user_of(node) else { continue };
            if is_harmless(user, node) || !self.changes(node, frames) {
                continue;
            }
            let callees = self.own_functions(user, node);
            if callees.is_empty() && !self.only_searches_or_forwards(user, node, frames) {
                return Some(node.source_line());
            }
            for function in callees {
                if frames.len() == MOST_LAYERS {
                    return Some(node.source_line());
                }
                let inner = [frames, &[Frame { function, call: user }]].concat();
                if let Some(line) = self.other_use_in(function, &inner) {
                    return Some(line);
                }
            }
        }
        None
    }

    /// The team's functions that `user` may pass the value to. A declared wrapper is not entered.
    fn own_functions(&self, user: Node<'a>, node: Node<'a>) -> Vec<Node<'a>> {
        let is_declared = self.wrappers.iter().any(|wrapper| wrapper.is_named(user.text()));
        if is_declared || node.passed_to() != Some(user) {
            return Vec::new();
        }
        Resolver::new(self.before, self.wrappers, Vec::new()).callees_of(user).unwrap_or_default()
    }

    /// Whether `user` only searches with the changed value of `node`, or hands it on.
    fn only_searches_or_forwards(
        &self,
        user: Node<'a>,
        node: Node<'a>,
        frames: &[Frame<'a>],
    ) -> bool {
        if self.foreign_lines.contains(&user.source_line()) {
            return false;
        }
        if user.ancestors().any(|outer| outer.is(Kind::Annotation)) {
            return true;
        }
        let own = self.values(node, node, frames).before;
        let is_collection = own.iter().all(|value| value.text().is_err());
        if is_collection && node.next_link().is_some() {
            return true;
        }
        // As in Python's `wait.until(visibility_of_element_located((By.NAME, "Save")))`.
        let is_pair = matches!(own.as_slice(), [Value::List(items)] if items.len() == 2);
        if is_pair && user.subtree().any(|part| self.mended_lines.contains(&part.source_line())) {
            return true;
        }
        let result = self.values(user, node, frames);
        // What gives a known string is judged where that string is used.
        let is_handed_on = !user.is(Kind::Assign) && !strings_in(&result.before).is_empty();
        is_handed_on || (is_changed_search(&result) && self.is_first_change(user, node, frames))
    }

    /// Robot's `Input Text  ${ID}  ${ID}` searches with its first argument, and types the second.
    fn is_first_change(&self, user: Node<'a>, node: Node<'a>, frames: &[Frame<'a>]) -> bool {
        if is_second_selector(node) {
            return true;
        }
        let earlier = user.arguments().take_while(|argument| !argument.contains(node));
        let mut earlier = earlier.filter(|argument| !is_second_selector(*argument));
        !user.is(Kind::Call) || !earlier.any(|argument| self.changes(argument, frames))
    }

    fn changes(&self, node: Node<'a>, frames: &[Frame<'a>]) -> bool {
        let Values { before, after } = self.values(node, node, frames);
        strings_in(&before) != strings_in(&after)
    }

    /// Those of `whole`, once for each value that its `part` takes.
    fn values(&self, whole: Node<'a>, part: Node<'a>, frames: &[Frame<'a>]) -> Values<'a> {
        let mut turns = vec![Vec::new()];
        if let Value::Unknown(Reason::Fork(fork)) = self.value_in(self.before, part, frames, &[]) {
            turns = (0..fork.ways).map(|way| vec![Pick { fork, way }]).collect();
        }
        let mut values = Values { before: Vec::new(), after: Vec::new() };
        for picks in turns {
            values.before.push(self.value_in(self.before, whole, frames, &picks));
            values.after.push(self.value_in(self.after, whole, frames, &picks));
        }
        values
    }

    fn value_in(
        &self,
        project: &'a Project<'a>,
        node: Node,
        frames: &[Frame],
        picks: &[Pick],
    ) -> Value<'a> {
        let mut own_frames = Vec::new();
        for frame in frames {
            let function = project.node(frame.function.site());
            own_frames.push(Frame { function, call: project.node(frame.call.site()) });
        }
        let mut resolver = Resolver::new(project, self.wrappers, picks.to_vec());
        resolver.value(project.node(node.site()), &own_frames)
    }
}

/// What takes the node's value, other than a variable or a collection.
fn user_of(node: Node) -> Option<Node> {
    let parent = node.parent();
    match parent.kind() {
        _ if matches!(node.kind(), Kind::Keyword | Kind::Arguments) => None,
        Kind::Operator | Kind::Join | Kind::Member | Kind::Index | Kind::Call => Some(parent),
        Kind::Assign if node == parent.child(1) && is_another_objects(parent.child(0)) => {
            Some(parent)
        }
        Kind::List if parent.is_child(Kind::Case, 0) => Some(parent.parent()),
        _ => node.passed_to(),
    }
}

/// Whether it is the value of winapp's `--root`, or an end of its `drag`.
fn is_second_selector(word: Node) -> bool {
    let before: Vec<&str> =
        word.parent().children().take_while(|it| *it != word).map(Node::text).collect();
    word.language() == Language::PowerShell
        && matches!(before[..], [.., "--root"] | [.., "drag", _])
}

/// `box.Text` is, and `self.id` is not.
fn is_another_objects(target: Node) -> bool {
    target.is(Kind::Member) && !is_self(target.child(0))
}

/// Whether `user` only tests the value of `node` for null, or puts it into a message.
fn is_harmless(user: Node, node: Node) -> bool {
    if user.is(Kind::Call) && is_harmless_call(user) {
        return true;
    }
    if user.is(Kind::Operator) && user.children().any(|side| NULLS.contains(&side.text())) {
        return true;
    }
    if user.language() == Language::PowerShell {
        return is_in_script_message(node);
    }
    let mut whole = node;
    while whole.parent().is(Kind::Join) || whole.parent().text() == "+" {
        whole = whole.parent();
    }
    let Some(call) = whole.passed_to() else { return false };
    // As in `Assert.IsNotNull(found, $"no {id}")`.
    let is_failure_message = whole.next_sibling().is_none()
        && call.arguments().count() > 1
        && contains_any(&fold(call.text()), &["null", "none", "true", "false"]);
    is_failure_message || is_harmless_call(call)
}

/// In a `throw`, a `Write-Host` or the title of a Pester test.
fn is_in_script_message(node: Node) -> bool {
    let mut around = node.ancestors().take_while(|outer| !outer.is(Kind::Block));
    around.any(|outer| match outer.kind() {
        Kind::Jump => true,
        Kind::Call => is_among(SCRIPT_MESSAGES, outer.text()),
        _ => false,
    })
}

fn is_harmless_call(call: Node) -> bool {
    let name = fold(call.text());
    let is_on_logger = call.qualifier().is_some_and(|owner| LOGGERS.contains(&&*fold(owner)));
    is_on_logger
        || name.ends_with("exception")
        || name.ends_with("error")
        || is_among(HARMLESS_CALLS, &name)
}

fn is_changed_search(result: &Values) -> bool {
    let after = result.after.iter().flat_map(Value::items);
    result.before.iter().flat_map(Value::items).zip(after).any(|(before, after)| {
        matches!(before, Value::Element(_) | Value::By(_) | Value::Condition(..)) && before != after
    })
}

fn strings_in(values: &[Value]) -> Vec<String> {
    let mut strings = Vec::new();
    for value in values {
        match value {
            Value::Text(text) => strings.push(text.value.clone()),
            Value::List(items) => strings.extend(strings_in(items)),
            Value::Table(entries) => {
                for (_, item) in entries.iter() {
                    strings.extend(strings_in(std::slice::from_ref(item)));
                }
            }
            _ => {}
        }
    }
    strings
}
