//! XPath's expressions, one function for each type that a caller can want.

use super::evaluator::Evaluator;
use super::node::{Hit, Node, normalize};
use super::positions::{Count, Position};
use super::truth::{Reason, Truth};
use crate::privacy::{Number, Text};
use crate::selector::query::{Comparison, Expr, Operator, Type};

#[derive(Clone, Copy)]
pub(super) struct Context {
    pub node: Node,
    pub position: Count,
    pub size: Count,
}

impl Context {
    pub(super) fn alone(node: Node) -> Self {
        Self { node, position: Count::exactly(1), size: Count::exactly(1) }
    }

    pub(super) fn at(node: Node, position: Position) -> Self {
        Self { node, position: position.from_start, size: position.list_size() }
    }
}

/// A number, as far as the dump knows it.
#[derive(Clone, Copy)]
pub(super) enum Estimate {
    Exact(Number),
    Between(Number, Number, Reason),
    Unknown(Reason),
}

impl Estimate {
    pub(super) fn exact(self) -> Result<Number, Reason> {
        match self {
            Self::Exact(number) => Ok(number),
            Self::Between(.., reason) | Self::Unknown(reason) => Err(reason),
        }
    }

    fn compare(self, comparison: Comparison, other: Self) -> Truth {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => comparison.holds(a.compare(b)).into(),
            (Self::Between(least, most, reason), Self::Exact(b)) => {
                // Decided if both ends agree: a count from 2 to 4 is `> 1`, but may be `= 3`.
                let low = least.compare(b);
                let high = most.compare(b);
                let ends_agree = comparison.holds(low) == comparison.holds(high);
                if low == high || (ends_agree && !comparison.is_equality()) {
                    return comparison.holds(low).into();
                }
                Truth::Unknown(reason)
            }
            (Self::Exact(_), Self::Between(..)) => other.compare(comparison.mirrored(), self),
            (Self::Unknown(reason) | Self::Between(.., reason), _) | (_, Self::Unknown(reason)) => {
                Truth::Unknown(reason)
            }
        }
    }
}

impl From<Result<Number, Reason>> for Estimate {
    fn from(number: Result<Number, Reason>) -> Self {
        number.map_or_else(Self::Unknown, Self::Exact)
    }
}

impl From<Count> for Estimate {
    fn from(Count { least, most, doubt }: Count) -> Self {
        match doubt {
            Some(reason) if least < most => {
                Self::Between(Number::of_count(least), Number::of_count(most), reason)
            }
            _ => Self::Exact(Number::of_count(least)),
        }
    }
}

/// Whether a node on one side of a comparison exists, and its value.
type Member<T> = (Truth, T);

impl<'a> Evaluator<'a> {
    pub(super) fn truth(&mut self, expr: &'a Expr, context: Context) -> Truth {
        match expr {
            Expr::Test(test) => {
                let truth = self.test(test, context.node);
                self.or_stored(truth, expr, context.node)
            }
            Expr::Asked(_, inner) => {
                let truth = self.truth(inner, context);
                self.or_stored(truth, expr, context.node)
            }
            Expr::Or(operands) => Truth::any(operands.iter().map(|e| self.truth(e, context))),
            Expr::And(operands) => Truth::all(operands.iter().map(|e| self.truth(e, context))),
            Expr::Compare(comparison, pair) => self.compare(*comparison, pair, context),
            Expr::Call(function, arguments) if expr.result_type() == Type::Boolean => {
                self.boolean_function(*function, arguments, context).into()
            }
            _ => {
                let number = match expr.result_type() {
                    Type::Text => return self.text(expr, context).map(|t| !t.is_empty()).into(),
                    Type::Nodes => self.count(expr, context.node, 1).into(),
                    _ => self.number(expr, context),
                };
                match number {
                    Estimate::Between(least, ..) if least.is_true() => Truth::Yes,
                    _ => number.exact().map(Number::is_true).into(),
                }
            }
        }
    }

    pub(super) fn number(&mut self, expr: &'a Expr, context: Context) -> Estimate {
        match expr {
            Expr::Number(value, _) => Estimate::Exact(Number::new(*value)),
            Expr::Negate(inner) => {
                self.number(inner, context).exact().map(|n| n.map(|x| -x)).into()
            }
            Expr::Arithmetic(operator, pair) => {
                let a = self.number(&pair[0], context).exact();
                let b = self.number(&pair[1], context).exact();
                a.and_then(|a| Ok(a.combine(b?, arithmetic(*operator)))).into()
            }
            Expr::Call(function, arguments) if expr.result_type() == Type::Number => {
                self.number_function(*function, arguments, context)
            }
            _ if expr.result_type() == Type::Boolean => as_number(self.truth(expr, context)),
            _ => parse_number(self.text(expr, context)),
        }
    }

    pub(super) fn text(&mut self, expr: &'a Expr, context: Context) -> Result<Text<'a>, Reason> {
        match (expr, expr.result_type()) {
            (Expr::Text(literal, _), _) => Ok(literal.text()),
            (Expr::Call(function, arguments), Type::Text) => {
                self.text_function(*function, arguments, context)
            }
            (_, Type::Number) => Ok(self.number(expr, context).exact()?.text()),
            (_, Type::Boolean) => {
                Ok(Text::new(if self.truth(expr, context).known()? { "true" } else { "false" }))
            }
            _ => match self.first_node(expr, context.node)? {
                Some(node) => self.string_of(node),
                None => Ok(Text::default()),
            },
        }
    }

    pub(super) fn nodes(&mut self, expr: &'a Expr, context: Node) -> Vec<Hit> {
        match expr {
            Expr::Path(path) => {
                let reach = self.path(path, context);
                self.collect(reach)
            }
            Expr::Union(operands) | Expr::Sequence(operands) => {
                let mut hits: Vec<Hit> =
                    operands.iter().flat_map(|e| self.nodes(e, context)).collect();
                if matches!(expr, Expr::Union(_)) {
                    normalize(&mut hits);
                }
                hits
            }
            // `id()`: no driver's document declares an attribute to be an XML id.
            _ => Vec::new(),
        }
    }

    pub(super) fn first_node(
        &mut self,
        expr: &'a Expr,
        context: Node,
    ) -> Result<Option<Node>, Reason> {
        let Some(&first) = self.nodes(expr, context).first() else { return Ok(None) };
        first.truth().known()?;
        Ok(Some(first.node))
    }

    /// It may stop counting at `enough`.
    pub(super) fn count(&mut self, expr: &'a Expr, context: Node, enough: usize) -> Count {
        if let Some(step) = expr.lone_step()
            && step.split_conditions().1.is_empty()
        {
            return self.reach(context, step, enough).count();
        }
        match expr {
            Expr::Path(path) => self.path(path, context).count(),
            _ => Count::of(&self.nodes(expr, context)),
        }
    }

    /// A set of nodes compares as true if any of its members does.
    fn compare(&mut self, comparison: Comparison, pair: &'a [Expr; 2], context: Context) -> Truth {
        let [left, right] = pair;
        let types = [left.result_type(), right.result_type()];
        let is_equality = comparison.is_equality();
        if types.contains(&Type::Boolean) && (is_equality || types.contains(&Type::Nodes)) {
            as_number(self.truth(left, context))
                .compare(comparison, as_number(self.truth(right, context)))
        } else if is_equality && !types.contains(&Type::Number) {
            let sides = [self.texts(left, context), self.texts(right, context)];
            self.any_pair(&sides, |a, b| match (a, b) {
                (Ok(a), Ok(b)) => ((a == b) == (comparison == Comparison::Equal)).into(),
                (Err(reason), _) | (_, Err(reason)) => Truth::Unknown(*reason),
            })
        } else {
            let sides = [self.numbers(left, context), self.numbers(right, context)];
            self.any_pair(&sides, |a, b| a.compare(comparison, *b))
        }
    }

    fn any_pair<T>(
        &mut self,
        [left, right]: &[Vec<Member<T>>; 2],
        holds: impl Fn(&T, &T) -> Truth,
    ) -> Truth {
        let mut truth = Truth::No;
        for (has_a, a) in left {
            if truth == Truth::Yes || !self.spend(right.len()) {
                break;
            }
            let with_any_b = Truth::any(right.iter().map(|(has_b, b)| *has_b & holds(a, b)));
            truth = truth | (*has_a & with_any_b);
        }
        truth
    }

    pub(super) fn texts(
        &mut self,
        expr: &'a Expr,
        context: Context,
    ) -> Vec<Member<Result<Text<'a>, Reason>>> {
        if expr.result_type() != Type::Nodes {
            return vec![(Truth::Yes, self.text(expr, context))];
        }
        let hits = self.nodes(expr, context.node);
        hits.into_iter().map(|hit| (hit.truth(), self.string_of(hit.node))).collect()
    }

    fn numbers(&mut self, expr: &'a Expr, context: Context) -> Vec<Member<Estimate>> {
        if expr.result_type() != Type::Nodes {
            return vec![(Truth::Yes, self.number(expr, context))];
        }
        self.texts(expr, context).into_iter().map(|(has, text)| (has, parse_number(text))).collect()
    }
}

pub(super) fn parse_number(text: Result<Text, Reason>) -> Estimate {
    text.map(|text| Number::of_text(&text)).into()
}

fn as_number(truth: Truth) -> Estimate {
    truth.known().map(|value| Number::of_count(value.into())).into()
}

fn arithmetic(operator: Operator) -> fn(f64, f64) -> f64 {
    match operator {
        Operator::Add => |a, b| a + b,
        Operator::Subtract => |a, b| a - b,
        Operator::Multiply => |a, b| a * b,
        Operator::Divide => |a, b| a / b,
        Operator::Modulo => |a, b| a % b,
    }
}
