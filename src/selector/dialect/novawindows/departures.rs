//! Reads an XPath query as the standard says, or with NovaWindows's departures from it.

use crate::privacy::{Literal, Text};
use crate::selector::dialect::notes::Notes;
use crate::selector::dialect::xpath::fixed_attribute;
use crate::selector::query::{
    Attribute, Attributes, Axis, Comparison, Condition, Expr, Filter, Function, Live, Origin, Path,
    Quirk, Test, Type,
};

pub(super) struct Reader<'a, 'v> {
    /// Whether to read the query as the driver does, and not as XPath says.
    pub departs: bool,
    pub is_scoped: bool,
    pub attributes: &'static Attributes,
    pub notes: &'a mut Notes<'v>,
    pub quirks: Vec<Quirk>,
}

impl Reader<'_, '_> {
    /// Rewrites `expr` and everything inside it.
    pub(super) fn read(&mut self, expr: &mut Expr) {
        if self.departs {
            self.depart(expr);
        }
        if let Some(test) = self.flag_test(expr) {
            *expr = test;
        }
        for operand in expr.operands_mut() {
            self.read(operand);
        }
        let Expr::Path(path) = expr else { return };
        if matches!(path.origin, Origin::Document) {
            if self.is_scoped {
                self.quirks.push(Quirk::IgnoresStartElement);
            }
            if path.steps.first().is_some_and(|step| step.axis == Axis::ChildAtAnyDepth) {
                path.origin = Origin::SessionTop;
            }
        }
        if self.departs {
            self.depart_on_path(path);
        }
        for condition in path.conditions_mut() {
            if let Filter::Holds(inner) = &mut condition.filter {
                self.read(inner);
            }
        }
    }

    /// The driver compares a flag with a boolean, where XPath would compare its presence.
    fn flag_test(&mut self, expr: &Expr) -> Option<Expr> {
        let Expr::Compare(comparison, pair) = expr else { return None };
        let Attribute::Flag(flag) = fixed_attribute(&pair[0], self.attributes)? else {
            return None;
        };
        let wanted = match &pair[1] {
            Expr::Call(Function::True, _) => true,
            Expr::Call(Function::False, _) => false,
            Expr::Text(literal, span) if is_word(literal, "true") || is_word(literal, "false") => {
                self.notes.unmask(span);
                if self.departs && is_word(literal, "false") {
                    self.quirks.push(Quirk::FalseStringIsTrue);
                }
                self.departs || is_word(literal, "true")
            }
            _ => return None,
        };
        let is_equal = *comparison == Comparison::Equal;
        let test = Expr::Test(Test::Flag(flag, wanted == is_equal));
        if comparison.is_equality() { Some(test) } else { None }
    }

    fn depart(&mut self, expr: &mut Expr) {
        let (quirk, reading) = match &*expr {
            Expr::Compare(Comparison::NotEqual, pair) if pair.iter().any(is_attribute) => {
                (Quirk::NotEqualIsEqual, Expr::Compare(Comparison::Equal, pair.clone()))
            }
            Expr::Or(operands) if !operands.iter().all(is_plain_test) => {
                let needed = operands.iter().filter(|operand| !is_plain_test(operand));
                (Quirk::OrIsAnd, Expr::And(needed.cloned().collect()))
            }
            Expr::Call(Function::Count, _) => (Quirk::CountIsOne, Expr::Number(1.0, 0..0)),
            Expr::Union(operands) => (Quirk::UnsortedUnion, Expr::Sequence(operands.clone())),
            _ => return,
        };
        self.quirks.push(quirk);
        *expr = reading;
    }

    fn depart_on_path(&mut self, path: &mut Path) {
        if let Origin::Group(_, conditions) = &mut path.origin {
            for condition in conditions.iter_mut().filter(|condition| is_position(condition)) {
                self.replace(condition, Quirk::GroupPosition, Expr::Test(Test::Constant(false)));
            }
        }
        for step in &mut path.steps {
            if matches!(step.axis, Axis::Following | Axis::Preceding) {
                self.quirks.push(Quirk::IncompleteAxis);
                step.require(Test::Live(Live::DriverBehaviour), step.span.clone());
            }
            // The driver applies a position last, and counts it through the whole search.
            let first_position = step.conditions.iter().position(is_position);
            let is_followed = first_position.is_some_and(|at| at + 1 < step.conditions.len());
            if is_followed || (first_position.is_some() && step.axis == Axis::ChildAtAnyDepth) {
                self.quirks.push(Quirk::PositionCountsOverall);
                step.conditions.sort_by_key(is_position);
                if step.axis == Axis::ChildAtAnyDepth {
                    step.axis = Axis::Descendant;
                }
            }
            for condition in &mut step.conditions {
                self.depart_on_condition(condition);
            }
        }
    }

    fn depart_on_condition(&mut self, condition: &mut Condition) {
        let Filter::Holds(expr) = &condition.filter else { return };
        let is_text_attribute =
            matches!(fixed_attribute(expr, self.attributes), Some(Attribute::Property(_)));
        let (quirk, reading) = match expr {
            _ if is_text_attribute => {
                let pair = [expr.clone(), Expr::Text(Literal::default(), 0..0)];
                let is_empty = Expr::Compare(Comparison::Equal, Box::new(pair));
                (Quirk::EmptyAttributeIsMissing, is_empty.negated())
            }
            Expr::Call(Function::Last, _) => (Quirk::LastIsFirst, Expr::Number(1.0, 0..0)),
            Expr::Compare(Comparison::Equal, pair) if matches!(pair[1], Expr::Number(..)) => return,
            Expr::Compare(Comparison::Greater, _) if expr.uses_position() => {
                (Quirk::PositionComparison, Expr::Test(Test::Constant(false)))
            }
            _ if expr.uses_position() => {
                (Quirk::PositionComparison, Expr::Test(Test::Live(Live::DriverBehaviour)))
            }
            _ => return,
        };
        self.replace(condition, quirk, reading);
    }

    fn replace(&mut self, condition: &mut Condition, quirk: Quirk, reading: Expr) {
        self.quirks.push(quirk);
        condition.filter = Filter::Holds(reading);
    }
}

fn is_word(literal: &Literal, word: &str) -> bool {
    literal.text().lowercase() == Text::new(word)
}

fn is_attribute(expr: &Expr) -> bool {
    expr.lone_step().is_some_and(|step| step.axis == Axis::Attribute)
}

/// What the driver can turn into a UI Automation condition.
fn is_plain_test(expr: &Expr) -> bool {
    match expr {
        Expr::Compare(comparison, pair) => {
            comparison.is_equality() && pair.iter().any(is_attribute)
        }
        Expr::Or(operands) | Expr::And(operands) => operands.iter().all(is_plain_test),
        _ => false,
    }
}

fn is_position(condition: &Condition) -> bool {
    condition.expr().is_some_and(|expr| expr.result_type() == Type::Number || expr.uses_position())
}
