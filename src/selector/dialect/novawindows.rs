//! NovaWindows, whose XPath is a home-made evaluator over live calls.
//!
//! Where that departs from XPath, the query gets a second reading. If the two find different
//! elements, the answer is undecidable: the departure may be mended in the user's version.

use super::literals::Literals;
use super::strategy::Strategies;
use super::winappdriver::common_attributes_and;
use super::xpath::{self, Names, UnknownTag, fixed_attribute};
use super::{Fault, Lowered, Source, Strategy, chain, conditions};
use crate::dump::tree::{Property, ViewKind};
use crate::privacy::{Literal, Text};
use crate::selector::query::{
    Attribute, Attributes, Axis, Comparison, Condition, Expr, Filter, Frame, Function, Habits,
    Live, NodeTest, Origin, OtherReading, Path, Quirk, Step, Test, Type,
};

static ATTRIBUTES: Attributes = Attributes {
    fixed: &common_attributes_and::<26>(&[
        Attribute::ScreenPosition(0),
        Attribute::ScreenPosition(1),
        Attribute::Size(0),
        Attribute::Size(1),
        Attribute::ControlType,
    ]),
    booleans: ["False", "True"],
    has_patterns: false,
    ..Attributes::NONE
};

const NAMES: Names =
    Names { attributes: &ATTRIBUTES, ignores_case: true, unknown_tag: UnknownTag::IsRefused };

const STRATEGIES: Strategies = Strategies {
    offered: &[
        Strategy::AccessibilityId,
        Strategy::Name,
        Strategy::ClassName,
        Strategy::TagName,
        Strategy::Id,
        Strategy::CssSelector,
    ],
    axis: Axis::Descendant,
    tags: NAMES,
    css_id: Property::RuntimeId,
};

const HABITS: Habits = Habits {
    frame: Frame::WholeSession,
    view: ViewKind::ControlWithoutChrome,
    attributes: &ATTRIBUTES,
    lists_children_first: true,
    takes_first: true,
};

pub(super) fn lower(source: &Source, literals: &mut Literals) -> Result<Lowered, Fault> {
    let (expr, quirks) = match source.using {
        Strategy::XPath => return lower_xpath(source, literals),
        Strategy::WindowsUiAutomation => {
            let condition = chain::parse(source.query, chain::Language::CSharp, literals)?;
            let mut step = Step::new(Axis::Descendant, NodeTest::Principal, condition.span.clone());
            conditions::add_to_step(&mut step, &condition, literals)?;
            (Expr::path(Origin::Context, vec![step]), Vec::new())
        }
        using => STRATEGIES.lower(using, source.query, literals)?,
    };
    Ok(Lowered::new(expr, HABITS, quirks))
}

fn lower_xpath(source: &Source, literals: &mut Literals) -> Result<Lowered, Fault> {
    let (written, mut quirks) = xpath::parse(source.query, &NAMES, literals)?;
    let mut read = |departs: bool| {
        let mut reader =
            Reader { departs, is_scoped: source.is_scoped, found: Vec::new(), literals };
        let mut expr = written.clone();
        reader.read(&mut expr);
        let found = reader.found;
        quirks.extend(&found);
        (xpath::simplify(expr, &ATTRIBUTES, literals, &mut quirks), found)
    };
    let ((expr, shared), (departing, all)) = (read(false), read(true));
    let other_reading =
        (all != shared).then_some(OtherReading { expr: departing, is_certain: true });
    Ok(Lowered { expr, habits: HABITS, quirks, other_reading })
}

struct Reader<'a, 'v> {
    /// Whether to read the query as the driver does, and not as XPath says.
    departs: bool,
    is_scoped: bool,
    found: Vec<Quirk>,
    literals: &'a mut Literals<'v>,
}

impl Reader<'_, '_> {
    fn read(&mut self, expr: &mut Expr) {
        if self.departs {
            self.depart(expr);
        }
        if let Some(test) = self.flag_test(expr) {
            *expr = test;
        }
        expr.operands_mut().iter_mut().for_each(|operand| self.read(operand));
        let Expr::Path(path) = expr else { return };
        if matches!(path.origin, Origin::Document) {
            self.found.extend(self.is_scoped.then_some(Quirk::IgnoresStartElement));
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
        let Attribute::Flag(flag) = fixed_attribute(&pair[0], &ATTRIBUTES)? else { return None };
        let is_word = |literal: &Literal, word| literal.text().lowercase() == Text::new(word);
        let wanted = match &pair[1] {
            Expr::Call(Function::True, _) => true,
            Expr::Call(Function::False, _) => false,
            Expr::Text(literal, span) if is_word(literal, "true") || is_word(literal, "false") => {
                self.literals.unmask(span);
                if self.departs && is_word(literal, "false") {
                    self.found.push(Quirk::FalseStringIsTrue);
                }
                self.departs || is_word(literal, "true")
            }
            _ => return None,
        };
        let is_equal = *comparison == Comparison::Equal;
        comparison.is_equality().then_some(Expr::Test(Test::Flag(flag, wanted == is_equal)))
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
        self.found.push(quirk);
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
                self.found.push(Quirk::IncompleteAxis);
                step.require(Test::Live(Live::DriverBehaviour), step.span.clone());
            }
            let first_position = step.conditions.iter().position(is_position);
            let is_followed = first_position.is_some_and(|at| at + 1 < step.conditions.len());
            if is_followed || (first_position.is_some() && step.axis == Axis::ChildAtAnyDepth) {
                self.found.push(Quirk::PositionCountsOverall);
                step.conditions.sort_by_key(is_position);
                if step.axis == Axis::ChildAtAnyDepth {
                    step.axis = Axis::Descendant;
                }
            }
            step.conditions.iter_mut().for_each(|condition| self.depart_on_condition(condition));
        }
    }

    fn depart_on_condition(&mut self, condition: &mut Condition) {
        let Filter::Holds(expr) = &condition.filter else { return };
        let is_text_attribute =
            matches!(fixed_attribute(expr, &ATTRIBUTES), Some(Attribute::Property(_)));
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
        self.found.push(quirk);
        condition.filter = Filter::Holds(reading);
    }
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
