//! Rewrites parsed XPath into the forms that indexes serve and explanations name.
//!
//! `@Name='x'` becomes a [`Test`], and `[last()]` a [`PositionRange`]. No answer changes.

use std::mem;

use super::question::question;
use crate::privacy::Text;
use crate::selector::dialect::notes::Notes;
use crate::selector::query::{
    Attribute, Attributes, Axis, Bound, Comparison, Condition, Expr, Filter, Function, Match,
    NodeTest, Operator, Origin, Path, PositionRange, Quirk, Step, Subject, Test, Type,
};

/// `a/b/c` is tested as `a[b[c]]`, which recurses.
const MOST_NESTED_STEPS: usize = 4;

struct Simplifier<'a, 'v> {
    attributes: &'static Attributes,
    notes: &'a mut Notes<'v>,
}

pub(crate) fn simplify(mut expr: Expr, attributes: &'static Attributes, notes: &mut Notes) -> Expr {
    Simplifier { attributes, notes }.value(&mut expr);
    expr
}

/// The attribute that `expr` is, as `@Name` is.
pub(crate) fn fixed_attribute(expr: &Expr, all: &Attributes) -> Option<Attribute> {
    attribute_of_step(expr.lone_step()?, all)
}

fn attribute_of_step(step: &Step, all: &Attributes) -> Option<Attribute> {
    match step.test {
        NodeTest::Attribute(index) if step.conditions.is_empty() => all.fixed.get(index).copied(),
        _ => None,
    }
}

impl Simplifier<'_, '_> {
    /// Simplifies an expression whose value matters, and not only its truth.
    fn value(&mut self, expr: &mut Expr) {
        for operand in expr.operands_mut() {
            self.value(operand);
        }
        let Expr::Path(Path { origin, steps }) = expr else { return };
        if let Origin::Group(_, conditions) = origin {
            for condition in conditions {
                self.condition(condition, false);
            }
        }
        if steps.len() > 1 && is_dot(&steps[0]) {
            steps.remove(0);
        }
        for step in steps {
            let is_element = !matches!(step.test, NodeTest::Any)
                && !matches!(step.axis, Axis::Attribute | Axis::Namespace);
            for condition in &mut step.conditions {
                self.condition(condition, is_element);
            }
        }
    }

    /// `is_element` says that the condition is only ever asked of elements.
    fn condition(&mut self, condition: &mut Condition, is_element: bool) {
        let Filter::Holds(expr) = &mut condition.filter else { return };
        if expr.result_type() == Type::Number {
            let position = Expr::Call(Function::Position, Vec::new());
            *expr = Expr::Compare(Comparison::Equal, Box::new([position, take(expr)]));
        }
        if let Some(range) = position_range(expr) {
            condition.filter = Filter::Range(range);
            return;
        }
        self.boolean(expr, is_element);
        if expr.uses_position() {
            condition.filter = Filter::Positional(take(expr));
        }
    }

    /// Simplifies an expression of which only the truth matters.
    fn boolean(&mut self, expr: &mut Expr, is_element: bool) {
        if let Expr::Or(operands)
        | Expr::And(operands)
        | Expr::Call(Function::Not | Function::Boolean, operands) = expr
        {
            for operand in operands {
                self.boolean(operand, is_element);
            }
            return;
        }
        if self.reads_text(expr) {
            self.mask_numbers(expr);
        }
        if let Expr::Compare(comparison, pair) = expr
            && matches!(pair[0], Expr::Text(..))
        {
            pair.swap(0, 1);
            *comparison = comparison.mirrored();
        }
        if let Some(test) = self.as_test(expr, is_element) {
            *expr = test;
            return;
        }
        self.value(expr);
        if let Some(path) = self.as_filtered_path(expr) {
            *expr = path;
        }
        if expr.is_local() && self.reads_text(expr) {
            *expr = Expr::Asked(question(expr, self.attributes), Box::new(take(expr)));
        } else if let Expr::Path(Path { origin: Origin::Context, steps }) = expr {
            nest(steps);
        }
    }

    fn as_test(&mut self, expr: &Expr, is_element: bool) -> Option<Expr> {
        let [subject, literal @ Expr::Text(text, _)] = expr.operands() else { return None };
        let attribute = fixed_attribute(subject, self.attributes)?;
        // Only an element has attributes, and of any other node both `=` and `!=` are false.
        let needs_no_attribute = text.text().is_empty() && !is_element;
        let how = match expr {
            Expr::Compare(Comparison::Equal, _) => Match::Equals,
            Expr::Compare(Comparison::NotEqual, _) if is_element => {
                return Some(Expr::Test(self.test(attribute, Match::Equals, literal)?).negated());
            }
            Expr::Call(Function::Contains, _) if !needs_no_attribute => Match::Contains,
            Expr::Call(Function::StartsWith, _) if !needs_no_attribute => Match::StartsWith,
            _ => return None,
        };
        self.test(attribute, how, literal).map(Expr::Test)
    }

    /// `Text/@Name='x'` is true where `Text/self::node()[@Name='x']` finds something.
    fn as_filtered_path(&mut self, expr: &Expr) -> Option<Expr> {
        let Expr::Compare(Comparison::Equal, pair) = expr else { return None };
        let [Expr::Path(path), literal] = &**pair else { return None };
        let (last, before) = path.steps.split_last()?;
        let test = self.test(attribute_of_step(last, self.attributes)?, Match::Equals, literal)?;
        let mut itself = Step::new(Axis::Itself, NodeTest::Any, last.span.clone());
        itself.require(test, last.span.clone());
        Some(Expr::path(path.origin.clone(), [before, &[itself]].concat()))
    }

    fn test(&mut self, attribute: Attribute, how: Match, literal: &Expr) -> Option<Test> {
        let Expr::Text(literal, span) = literal else { return None };
        match (attribute, how) {
            (Attribute::Property(property), how) => {
                let subject = Subject::Property(property);
                Some(self.notes.test(subject, how, literal.clone(), span.clone()))
            }
            (Attribute::Flag(flag), Match::Equals) => {
                let lowercase = literal.text().lowercase();
                let value =
                    ["false", "true"].iter().position(|&word| lowercase == Text::new(word))?;
                self.notes.unmask(span);
                if literal.text() == Text::new(self.attributes.booleans[value]) {
                    return Some(Test::Flag(flag, value == 1));
                }
                self.notes.quirks.push(Quirk::BooleanSpelling(self.attributes.booleans[1]));
                Some(Test::Constant(false))
            }
            _ => None,
        }
    }

    fn reads_text(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Call(Function::Count, _) => false,
            Expr::Call(Function::String | Function::Number | Function::NormalizeSpace, none)
                if none.is_empty() =>
            {
                true
            }
            Expr::Path(path) => {
                let attribute =
                    path.steps.last().and_then(|s| attribute_of_step(s, self.attributes));
                attribute.is_none_or(|attribute| matches!(attribute, Attribute::Property(_)))
            }
            _ => expr.operands().iter().any(|operand| self.reads_text(operand)),
        }
    }

    /// In `@Name=4711` the number is text.
    fn mask_numbers(&mut self, expr: &Expr) {
        if let Expr::Number(_, span) = expr {
            self.notes.mask(span, &"0".repeat(span.len()));
        }
        for operand in expr.operands() {
            self.mask_numbers(operand);
        }
    }
}

fn is_dot(step: &Step) -> bool {
    step.axis == Axis::Itself && matches!(step.test, NodeTest::Any) && step.conditions.is_empty()
}

fn take(expr: &mut Expr) -> Expr {
    mem::replace(expr, Expr::Test(Test::Constant(false)))
}

/// Turns each step into a condition of the one before, whose results can then be shared.
fn nest(steps: &mut Vec<Step>) {
    if steps.len() > MOST_NESTED_STEPS {
        return;
    }
    while let [.., outer, inner] = steps.as_mut_slice() {
        let span = inner.span.clone();
        let filter = Filter::Holds(Expr::path(Origin::Context, vec![inner.clone()]));
        outer.conditions.push(Condition { filter, span });
        steps.pop();
    }
}

/// The positions that a comparison such as `position() < last()` keeps.
fn position_range(expr: &Expr) -> Option<PositionRange> {
    let Expr::Compare(comparison, pair) = expr else { return None };
    let (comparison, limit) = match &**pair {
        [Expr::Call(Function::Position, _), limit] => (*comparison, limit),
        [limit, Expr::Call(Function::Position, _)] => (comparison.mirrored(), limit),
        _ => return None,
    };
    let at = bound(limit)?;
    let (earlier, later) = match at {
        Bound::FromStart(n) => (Bound::FromStart(n.saturating_sub(1)), Bound::FromStart(n + 1)),
        Bound::FromEnd(n) => (Bound::FromEnd(n + 1), Bound::FromEnd(n - 1)),
    };
    let start = Bound::FromStart(1);
    let end = Bound::FromEnd(1);
    let (first, last) = match comparison {
        Comparison::Equal => (at, at),
        Comparison::Less => (start, earlier),
        Comparison::LessOrEqual => (start, at),
        Comparison::Greater => (later, end),
        Comparison::GreaterOrEqual => (at, end),
        Comparison::NotEqual => return None,
    };
    Some(PositionRange { first, last })
}

fn bound(expr: &Expr) -> Option<Bound> {
    match expr {
        Expr::Call(Function::Last, _) => Some(Bound::FromEnd(1)),
        Expr::Arithmetic(Operator::Subtract, pair) => match &pair[0] {
            Expr::Call(Function::Last, _) => Some(Bound::FromEnd(whole_number(&pair[1])? + 1)),
            _ => None,
        },
        _ => whole_number(expr).map(Bound::FromStart),
    }
}

fn whole_number(expr: &Expr) -> Option<usize> {
    match *expr {
        Expr::Number(n, _) if n.fract() == 0.0 && n < f64::from(u32::MAX) => Some(n as usize),
        _ => None,
    }
}
