//! What the author of a NovaWindows XPath means: the standard, and the driver's own conventions.

use super::ATTRIBUTES;
use crate::dump::tree::Flag;
use crate::privacy::Text;
use crate::selector::dialect::definition::Source;
use crate::selector::dialect::notes::Notes;
use crate::selector::dialect::xpath::fixed_attribute;
use crate::selector::query::{
    Attribute, Axis, Comparison, Expr, Filter, Function, Origin, Quirk, Take, Test,
};

/// Says where each path starts, and which step searches for a single element.
pub(super) fn place(query: &mut Expr, source: &Source, notes: &mut Notes) {
    let names_the_top = source.query.trim_start().starts_with('/')
        && query
            .as_path()
            .and_then(|path| path.steps.first())
            .is_some_and(|s| s.axis == Axis::Child);
    visit(query, &mut |expr| {
        if let Expr::Path(path) = expr
            && matches!(path.origin, Origin::Document)
        {
            path.origin = Origin::SessionTop;
            if source.is_scoped {
                notes.quirks.push(Quirk::IgnoresStartElement);
            }
        }
    });
    match query {
        // Only as a whole query does `/Window` test the session's top element, and not its children.
        Expr::Path(path) if names_the_top => path.origin = Origin::Document,
        // The driver looks only at the two ends of a union.
        Expr::Union(operands) => {
            for index in [0, operands.len() - 1] {
                stop_at_first(&mut operands[index]);
            }
        }
        _ => {}
    }
    stop_at_first(query);
}

/// To find one element, the driver ends with another search than for all, if the last step is bare.
fn stop_at_first(expr: &mut Expr) {
    if let Expr::Path(path) = expr
        && let Some(last) = path.steps.last_mut()
        && last.conditions.is_empty()
    {
        last.take = Take::First;
    }
}

/// The driver compares a flag with a boolean, where XPath would compare its presence.
pub(super) fn read_flags(query: &mut Expr, notes: &mut Notes) {
    visit(query, &mut |expr| {
        let Some(test) = FlagTest::meant_by(expr) else { return };
        for operand in expr.operands() {
            if let Expr::Text(_, span) = operand {
                notes.unmask(span);
            }
        }
        *expr = test.expr();
    });
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct FlagTest {
    pub flag: Flag,
    pub is_set: bool,
}

impl FlagTest {
    /// Takes `'False'`, `'false'`, `false()` and `0` alike.
    pub(super) fn meant_by(expr: &Expr) -> Option<Self> {
        let Expr::Compare(comparison, pair) = expr else { return None };
        let (flag, value) = match pair.each_ref().map(|side| fixed_attribute(side, &ATTRIBUTES)) {
            [Some(Attribute::Flag(flag)), _] => (flag, &pair[1]),
            [_, Some(Attribute::Flag(flag))] => (flag, &pair[0]),
            _ => return None,
        };
        let wanted = match value {
            Expr::Call(Function::True, _) => true,
            Expr::Call(Function::False, _) => false,
            Expr::Number(number, _) => *number != 0.0,
            Expr::Text(word, _) if word.text().lowercase() == Text::new("true") => true,
            Expr::Text(word, _) if word.text().lowercase() == Text::new("false") => false,
            _ => return None,
        };
        let is_set = wanted == (*comparison == Comparison::Equal);
        if comparison.is_equality() { Some(Self { flag, is_set }) } else { None }
    }

    pub(super) fn expr(self) -> Expr {
        Expr::Test(Test::Flag(self.flag, self.is_set))
    }
}

/// Calls `change` on `expr`, and then on everything inside it.
fn visit(expr: &mut Expr, change: &mut impl FnMut(&mut Expr)) {
    change(expr);
    for operand in expr.operands_mut() {
        visit(operand, change);
    }
    if let Expr::Path(path) = expr {
        for condition in path.conditions_mut() {
            if let Filter::Holds(inner) = &mut condition.filter {
                visit(inner, change);
            }
        }
    }
}
