//! Finds code, other than a search, that an edit of a literal would reach.
//!
//! A constant may also be typed into a field, or be what an assertion expects. So each value that
//! is passed, compared or built into a string is worked out before and after the edit, and must be the same.

use std::collections::BTreeSet;

use crate::files::SourceLine;
use crate::source::LeftOut;
use crate::source::forms::{self, Wrapper};
use crate::source::locator::Reason;
use crate::source::project::Project;
use crate::source::resolve::{Pick, Resolver};
use crate::source::syntax::{Kind, Node};
use crate::source::value::Value;

/// Two projects of the same shape, so that a site names a node in each.
pub(super) struct Trial<'a> {
    pub before: &'a Project<'a>,
    pub after: &'a Project<'a>,
    pub wrappers: &'a [Wrapper],
    /// The lines of the searches that the edits repair.
    pub mended_lines: BTreeSet<&'a SourceLine>,
    pub left_out: &'a LeftOut,
}

impl<'a> Trial<'a> {
    pub(super) fn first_other_use(&self) -> Option<SourceLine> {
        for node in self.before.files.iter().flat_map(|file| file.root().subtree()) {
            let Some(user) = user_of(node) else { continue };
            let old = self.strings(self.before, node);
            if old.is_empty() || old == self.strings(self.after, self.after.node(node.site())) {
                continue;
            }
            // What gives a known string is judged where that string is used.
            let is_passed_on = !self.strings(self.before, user).is_empty();
            if !is_passed_on && !(user.is(Kind::Call) && self.searches(user, node)) {
                return Some(node.source_line());
            }
        }
        None
    }

    /// Whether the call is a search that could be resolved, or leads to one that is repaired.
    fn searches(&self, call: Node<'a>, argument: Node<'a>) -> bool {
        let line = call.source_line();
        let is_unresolved = self.left_out.skipped.iter().any(|skipped| skipped.line == line);
        if is_unresolved || self.left_out.foreign.contains(&line) {
            return false;
        }
        let is_data_row = call.ancestors().any(|node| node.is(Kind::Annotation));
        if is_data_row || forms::may_search(call, self.wrappers) {
            return true;
        }
        let mut resolver = Resolver::new(self.before, self.wrappers, Vec::new());
        let is_own_function = resolver.callees_of(call).is_some_and(|found| !found.is_empty());
        // As in Python's `wait.until(visibility_of_element_located((By.NAME, "Save")))`.
        let is_pair =
            matches!(resolver.value(argument, &[]), Value::List(items) if items.len() == 2);
        (is_own_function || is_pair)
            && call.subtree().any(|node| self.mended_lines.contains(&node.source_line()))
    }

    /// The strings in a node's value, on each turn of a loop or row of data.
    fn strings(&self, project: &'a Project<'a>, node: Node<'a>) -> Vec<String> {
        let value_with = |picks| Resolver::new(project, self.wrappers, picks).value(node, &[]);
        let mut strings = Vec::new();
        match value_with(Vec::new()) {
            Value::Unknown(Reason::Fork(fork)) => {
                for way in 0..fork.ways {
                    add_strings(&value_with(vec![Pick { fork, way }]), &mut strings);
                }
            }
            value => add_strings(&value, &mut strings),
        }
        strings
    }
}

/// The call, operator, interpolated string or `case` that takes the node's value.
fn user_of(node: Node) -> Option<Node> {
    let parent = node.parent();
    match parent.kind() {
        _ if node.is(Kind::Keyword) => None,
        Kind::Operator | Kind::Join => Some(parent),
        Kind::List if parent.is_child(Kind::Case, 0) => Some(parent.parent()),
        _ => node.passed_to(),
    }
}

fn add_strings(value: &Value, strings: &mut Vec<String>) {
    match value {
        Value::Text(text) => strings.push(text.value.clone()),
        Value::List(items) => {
            for item in items.iter() {
                add_strings(item, strings);
            }
        }
        Value::Table(entries) => {
            for (_, item) in entries.iter() {
                add_strings(item, strings);
            }
        }
        _ => {}
    }
}
