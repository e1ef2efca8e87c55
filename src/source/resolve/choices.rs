//! Where the code can go several ways: which ways are open, and the value of the one that is picked.

use super::{Frames, Resolver};
use crate::source::forms::search_alike;
use crate::source::language::Language;
use crate::source::locator::{Fork, Library, Reason};
use crate::source::scopes::leaves;
use crate::source::syntax::{Kind, Node};
use crate::source::value::{Origin, Value};

/// Every use of a name weighs all that can reach it, so their number is bounded.
const MOST_WAYS: usize = 200;
/// The steps that one side of a condition may take.
const PEEK_FUEL: usize = 40;

impl<'a> Resolver<'a> {
    /// The value of the way that is picked, or the one that all ways have, nulls aside.
    pub(super) fn either(
        &mut self,
        fork: Fork,
        mut value_of: impl FnMut(&mut Self, usize) -> Value<'a>,
    ) -> Value<'a> {
        if let Some(pick) = self.picks.iter().find(|pick| pick.fork == fork) {
            let value = value_of(self, pick.way);
            return if value.is_null() { Value::Unknown(Reason::NeverRuns) } else { value };
        }
        if fork.is_branch && fork.ways > MOST_WAYS {
            return Value::Unknown(Reason::TooInvolved);
        }
        let is_script = self.project.node(fork.site).language() == Language::PowerShell;
        let mut agreed = Value::Unknown(Reason::NeverRuns);
        for way in 0..fork.ways {
            match (&mut agreed, value_of(self, way)) {
                (_, Value::Unknown(Reason::NeverRuns)) => {}
                (Value::Unknown(Reason::NeverRuns), value) => agreed = value,
                (_, value) if value.is_null() => {}
                (first, value) if first.is_null() => agreed = value,
                (Value::Text(first), Value::Text(other)) if *first == other => first.literal = None,
                (first, value) if *first == value => {}
                (first, value) if is_script && search_alike(first, &value) => {}
                (first, Value::Element(other))
                    if other.search.library == Library::Pywinauto && !first.is_unknown() =>
                {
                    return Value::Origin(Origin::Window);
                }
                _ => return Value::Unknown(Reason::Fork(fork)),
            }
        }
        if agreed == Value::Unknown(Reason::NeverRuns) && fork.ways == 0 {
            Value::RUN_TIME
        } else {
            agreed
        }
    }

    /// The value of one of `nodes`, of which the flow of the code decides.
    pub(super) fn one_of(
        &mut self,
        mut nodes: Vec<Node<'a>>,
        frames: Frames<'_, 'a>,
        mut value_of: impl FnMut(&mut Self, Node<'a>) -> Value<'a>,
    ) -> Value<'a> {
        let is_assuming = !frames.is_empty() || !self.picks.is_empty();
        if is_assuming && !self.is_peeking && (2..=MOST_WAYS).contains(&nodes.len()) {
            nodes.retain(|node| !self.is_ruled_out(*node, frames));
        }
        let Some(last) = nodes.last() else { return Value::RUN_TIME };
        let fork = Fork { site: last.site(), ways: nodes.len(), is_branch: true };
        self.either(fork, |resolver, way| value_of(resolver, nodes[way]))
    }

    /// A loop's variable, or a parameter that is given rows of data.
    pub(super) fn each_of(&mut self, place: Node<'a>, items: &[Value<'a>]) -> Value<'a> {
        let fork = Fork { site: place.site(), ways: items.len(), is_branch: false };
        self.trace.constant = None;
        self.either(fork, |_, way| items[way].clone())
    }

    /// `a ? b : c`, or a `switch` that gives a value.
    pub(super) fn branch(&mut self, node: Node<'a>, frames: Frames<'_, 'a>) -> Value<'a> {
        let arms =
            node.children().skip(1).filter(|arm| !self.is_arm_closed(*arm, frames)).collect();
        self.one_of(arms, frames, |resolver, arm| resolver.value(arm, frames))
    }

    /// `a ?? b`
    pub(super) fn fallback(
        &mut self,
        first: Node<'a>,
        second: Node<'a>,
        frames: Frames<'_, 'a>,
    ) -> Value<'a> {
        match self.value(first, frames) {
            value if value.is_null() => self.value(second, frames),
            value @ Value::Unknown(Reason::Parameter(_)) => value,
            value if value.text().is_ok_and(|text| !text.is_empty()) => value,
            _ => self
                .one_of(vec![first, second], frames, |resolver, node| resolver.value(node, frames)),
        }
    }

    /// Whether a condition around the node, or an early exit before it, keeps it from running.
    pub(in crate::source) fn is_ruled_out(
        &mut self,
        node: Node<'a>,
        frames: Frames<'_, 'a>,
    ) -> bool {
        let path = std::iter::once(node).chain(node.ancestors());
        for inner in path.take_while(|inner| !inner.is(Kind::Function) && !inner.is_root()) {
            if self.is_arm_closed(inner, frames) {
                return true;
            }
            if inner.parent().is(Kind::Block) {
                for earlier in
                    inner.parent().children().take(MOST_WAYS).take_while(|it| *it != inner)
                {
                    let is_exit = earlier.is(Kind::If) && leaves(earlier.child(1));
                    if is_exit && self.is_arm_closed(earlier.child(2), frames) {
                        return true;
                    }
                }
            }
        }
        false
    }

    fn is_arm_closed(&mut self, arm: Node<'a>, frames: Frames<'_, 'a>) -> bool {
        let branch = arm.parent();
        if !matches!(branch.kind(), Kind::If | Kind::Switch) || branch.child(0) == arm {
            return false;
        }
        if branch.is(Kind::If) {
            return self.truth(branch.child(0), frames, 0) == Some(branch.child(1) != arm);
        }
        let subject = self.peek(branch.child(0), frames);
        if matches!(subject, Value::Unknown(_)) {
            return false;
        }
        let is_default = arm.child(0).last_child().is_none();
        let mut falls_in = false;
        for case in branch.all(Kind::Case).take(MOST_WAYS) {
            let labels = case.child(0).children();
            let answers: Vec<_> =
                labels.map(|label| equal(&subject, &self.peek(label, frames))).collect();
            let may_match = answers.iter().any(|answer| *answer != Some(false));
            if case == arm && !is_default {
                return !may_match && !falls_in;
            }
            falls_in = (falls_in || may_match) && case.text() == ":" && !leaves(case);
            if is_default && !falls_in && answers.contains(&Some(true)) {
                return true;
            }
        }
        false
    }

    /// A value that decides a way, and is no part of the locator.
    fn peek(&mut self, node: Node<'a>, frames: Frames<'_, 'a>) -> Value<'a> {
        if self.is_peeking || node.subtree().any(|part| part.is(Kind::Call)) {
            return Value::RUN_TIME;
        }
        let Self { trace, fuel, .. } = *self;
        self.is_peeking = true;
        self.fuel = fuel.min(PEEK_FUEL);
        let value = self.value(node, frames);
        self.is_peeking = false;
        self.fuel = fuel.saturating_sub(1);
        self.trace = trace;
        value
    }

    pub(super) fn truth(
        &mut self,
        condition: Node<'a>,
        frames: Frames<'_, 'a>,
        depth: usize,
    ) -> Option<bool> {
        const DEEPEST_CONDITION: usize = 8;
        if !condition.is(Kind::Operator) || depth == DEEPEST_CONDITION {
            let value = self.peek(condition, frames);
            let is_unset = value.is_null() && condition.language() == Language::PowerShell;
            return if is_unset { Some(false) } else { truth_of(&value) };
        }
        match (condition.text(), &condition.children().collect::<Vec<_>>()[..]) {
            ("!", &[operand]) => Some(!self.truth(operand, frames, depth + 1)?),
            (operator @ ("==" | "!="), &[left, right]) => {
                let left = self.peek(left, frames);
                Some(equal(&left, &self.peek(right, frames))? == (operator == "=="))
            }
            (operator @ ("&&" | "||"), &[left, right]) => {
                let settles = Some(operator == "||");
                let [left, right] = [left, right].map(|side| self.truth(side, frames, depth + 1));
                if left == settles || right == settles { settles } else { left.and(right) }
            }
            _ => None,
        }
    }
}

fn truth_of(value: &Value) -> Option<bool> {
    match (value, value.symbol()) {
        (Value::Text(text), _) => Some(!text.value.is_empty()),
        (_, Some("true" | "True")) => Some(true),
        (_, Some("false" | "False")) => Some(false),
        _ => None,
    }
}

fn equal(left: &Value, right: &Value) -> Option<bool> {
    match (left, right) {
        // PowerShell ignores case, unless it is told not to.
        (Value::Text(one), Value::Text(other))
            if one != other
                && one.value.to_lowercase() == other.value.to_lowercase()
                && other.literal.is_some_and(|it| it.language() == Language::PowerShell) =>
        {
            None
        }
        (Value::Text(_), Value::Text(_)) | (Value::Number(_), Value::Number(_)) => {
            Some(left == right)
        }
        (Value::Variant(..), Value::Variant(..)) => Some(left == right),
        (Value::Text(_), null) if null.is_null() => Some(false),
        _ => None,
    }
}
