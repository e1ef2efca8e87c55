//! Parses XPath 1.0 by recursive descent.
//!
//! It is written by hand because XPath crates work on plain strings and two-valued logic. Here every
//! literal must become unprintable text with its span, and an error must never quote the query.
//!
//! ```text
//! or         = and ("or" and)*
//! and        = binary ("and" binary)*
//! binary     = unary (OPERATOR unary)*          by the levels of OPERATORS
//! unary      = "-"* union
//! union      = path ("|" path)*
//! path       = ("/" | "//")? steps | "/" | primary predicate* (("/" | "//") steps)?
//! primary    = "(" or ")" | LITERAL | NUMBER | "${" NAME "}" | NAME "(" arguments ")"
//! step       = "." | ".." | (NAME "::" | "@")? node_test predicate*
//! predicate  = "[" or "]"
//! ```

use super::functions;
use super::names::Names;
use crate::dump::tree::ControlType;
use crate::privacy::Literal;
use crate::selector::dialect::cursor::Cursor;
use crate::selector::dialect::fault::Fault;
use crate::selector::dialect::notes::{Notes, variable_at};
use crate::selector::query::{
    Axis, Comparison, Condition, Expr, Filter, Function, NodeTest, Operator, Origin, Quirk, Span,
    Step, Type,
};

#[derive(Clone, Copy)]
enum Binary {
    Compare(Comparison),
    Compute(Operator),
}

/// Each with its precedence, where a higher one binds more tightly. `<=` must come before `<`.
const OPERATORS: [(&str, u8, Binary); 11] = [
    ("=", 1, Binary::Compare(Comparison::Equal)),
    ("!=", 1, Binary::Compare(Comparison::NotEqual)),
    ("<=", 2, Binary::Compare(Comparison::LessOrEqual)),
    ("<", 2, Binary::Compare(Comparison::Less)),
    (">=", 2, Binary::Compare(Comparison::GreaterOrEqual)),
    (">", 2, Binary::Compare(Comparison::Greater)),
    ("+", 3, Binary::Compute(Operator::Add)),
    ("-", 3, Binary::Compute(Operator::Subtract)),
    ("*", 4, Binary::Compute(Operator::Multiply)),
    ("div", 4, Binary::Compute(Operator::Divide)),
    ("mod", 4, Binary::Compute(Operator::Modulo)),
];

const AXES: [(&str, Axis); 13] = [
    ("ancestor", Axis::Ancestor),
    ("ancestor-or-self", Axis::AncestorOrSelf),
    ("attribute", Axis::Attribute),
    ("child", Axis::Child),
    ("descendant", Axis::Descendant),
    ("descendant-or-self", Axis::DescendantOrSelf),
    ("following", Axis::Following),
    ("following-sibling", Axis::FollowingSibling),
    ("namespace", Axis::Namespace),
    ("parent", Axis::Parent),
    ("preceding", Axis::Preceding),
    ("preceding-sibling", Axis::PrecedingSibling),
    ("self", Axis::Itself),
];

const NODE_TYPES: [&str; 4] = ["node", "text", "comment", "processing-instruction"];

struct Parser<'s, 'l, 'v> {
    cursor: Cursor<'s>,
    names: &'l Names,
    notes: &'l mut Notes<'v>,
    /// Of the operands of the `and` that was read last.
    and_spans: Vec<Span>,
}

/// The query as written: every predicate is a [`Filter::Holds`] until it has been simplified.
pub(crate) fn parse(query: &str, names: &Names, notes: &mut Notes) -> Result<Expr, Fault> {
    let expr = parse_any_type(query, names, notes)?;
    if expr.result_type() != Type::Nodes {
        return Err(Fault::whole("the query gives a value, and a driver needs elements"));
    }
    Ok(expr)
}

/// As [`parse`], though it may give a number, a string or a boolean.
pub(crate) fn parse_any_type(query: &str, names: &Names, notes: &mut Notes) -> Result<Expr, Fault> {
    let cursor = Cursor::new(query);
    let mut parser = Parser { cursor, names, notes, and_spans: Vec::new() };
    let expr = parser.or()?;
    if parser.cursor.peek().is_some() {
        return Err(parser.cursor.fault("expected an operator, `/`, `[` or the end of the query"));
    }
    Ok(expr)
}

impl<'s> Parser<'s, '_, '_> {
    fn or(&mut self) -> Result<Expr, Fault> {
        let level = self.cursor.descend()?;
        let mut expr = self.and()?;
        if self.sees_operator("or") {
            let mut operands = vec![expr];
            while self.eat_operator("or") {
                operands.push(self.and()?);
            }
            expr = Expr::Or(operands);
        }
        self.cursor.ascend_to(level);
        Ok(expr)
    }

    fn and(&mut self) -> Result<Expr, Fault> {
        let start = self.cursor.token_start();
        let first = self.binary(0)?;
        if !self.sees_operator("and") {
            return Ok(first);
        }
        let mut operands = vec![first];
        let mut spans = vec![self.cursor.span_from(start)];
        while self.eat_operator("and") {
            let start = self.cursor.token_start();
            operands.push(self.binary(0)?);
            spans.push(self.cursor.span_from(start));
        }
        self.and_spans = spans;
        Ok(Expr::And(operands))
    }

    /// Reads operators that bind more tightly than `floor`.
    fn binary(&mut self, floor: u8) -> Result<Expr, Fault> {
        let mut left = self.unary()?;
        if matches!(self.cursor.peek(), None | Some(']' | ')' | ',')) {
            return Ok(left);
        }
        let mut outer_level = None;
        while let Some(&(_, precedence, operator)) = OPERATORS
            .iter()
            .find(|(token, precedence, _)| *precedence > floor && self.eat_operator(token))
        {
            // Each link of a chain makes the expression one level deeper.
            outer_level = outer_level.or(Some(self.cursor.descend()?));
            let pair = Box::new([left, self.binary(precedence)?]);
            left = match operator {
                Binary::Compare(comparison) => Expr::Compare(comparison, pair),
                Binary::Compute(operator) => Expr::Arithmetic(operator, pair),
            };
        }
        if let Some(level) = outer_level {
            self.cursor.ascend_to(level);
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Expr, Fault> {
        if !self.cursor.eat("-") {
            return self.union();
        }
        let level = self.cursor.descend()?;
        let operand = self.unary()?;
        self.cursor.ascend_to(level);
        Ok(Expr::Negate(Box::new(operand)))
    }

    fn union(&mut self) -> Result<Expr, Fault> {
        let start = self.cursor.token_start();
        let first = self.path()?;
        if !self.cursor.sees("|") {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.cursor.eat("|") {
            operands.push(self.path()?);
        }
        if operands.iter().any(|operand| operand.result_type() != Type::Nodes) {
            return Err(Fault::at(start, "`|` joins paths; use `or` between tests"));
        }
        Ok(Expr::Union(operands))
    }

    fn path(&mut self) -> Result<Expr, Fault> {
        let start = self.cursor.token_start();
        let mut steps = Vec::new();
        let origin = if let Some(primary) = self.primary()? {
            if !matches!(self.cursor.peek(), Some('[' | '/')) {
                return Ok(primary);
            }
            if primary.result_type() != Type::Nodes {
                return Err(Fault::at(start, "only a path can be followed by `[` or `/`"));
            }
            Origin::Group(Box::new(primary), self.predicates()?)
        } else if self.cursor.sees("/") {
            // A `/` with no step after it is the document alone.
            let after = self.cursor.rest().get(1..).unwrap_or_default().trim_start();
            if !after.starts_with(|c| is_name_start(c) || "/.@*".contains(c)) {
                self.cursor.eat("/");
            }
            Origin::Document
        } else {
            steps.push(self.step(start)?);
            Origin::Context
        };
        self.further_steps(&mut steps)?;
        Ok(Expr::path(origin, steps))
    }

    fn further_steps(&mut self, steps: &mut Vec<Step>) -> Result<(), Fault> {
        loop {
            let start = self.cursor.token_start();
            let is_deep = self.cursor.eat("//");
            if !is_deep && !self.cursor.eat("/") {
                return Ok(());
            }
            let mut step = self.step(start)?;
            if is_deep && step.axis == Axis::Child {
                step.axis = Axis::ChildAtAnyDepth;
            } else if is_deep {
                steps.push(Step::new(Axis::DescendantOrSelf, NodeTest::Any, start..start + 1));
                step.span.start += 1;
            }
            steps.push(step);
        }
    }

    /// `None` if a location path comes next.
    fn primary(&mut self) -> Result<Option<Expr>, Fault> {
        let start = self.cursor.token_start();
        let rest = self.cursor.rest();
        let starts_number = rest.strip_prefix('.').unwrap_or(rest).starts_with(is_digit);
        let primary = match self.cursor.peek() {
            Some('"' | '\'') => self.literal()?,
            Some('$') => self.variable()?,
            Some('(') => {
                self.cursor.eat("(");
                let inner = self.or()?;
                self.cursor.expect(")", "expected `)`")?;
                inner
            }
            _ if starts_number => {
                let digits = self.cursor.take_while(|c| is_digit(c) || c == '.');
                let value = digits.parse().map_err(|_| Fault::at(start, "not a number"))?;
                Expr::Number(value, start..self.cursor.at)
            }
            _ => match self.name() {
                Some(name) if !NODE_TYPES.contains(&name) && self.cursor.eat("(") => {
                    functions::call(name, self.arguments()?, start)?
                }
                _ => {
                    self.cursor.at = start;
                    return Ok(None);
                }
            },
        };
        Ok(Some(primary))
    }

    fn literal(&mut self) -> Result<Expr, Fault> {
        let unclosed = self.cursor.fault("this quote is never closed");
        let quote = self.cursor.next_char();
        let start = self.cursor.at;
        let written = self.cursor.take_while(|c| Some(c) != quote);
        let span = start..self.cursor.at;
        self.cursor.next_char().ok_or(unclosed)?;
        Ok(Expr::Text(Literal::new(self.notes.literal(&span, written)?), span))
    }

    /// Outside quotes too a variable is a string, except as a whole predicate: `[${row}]`.
    fn variable(&mut self) -> Result<Expr, Fault> {
        let start = self.cursor.at;
        let is_predicate = self.cursor.since(0).trim_end().ends_with('[');
        let (_, after) = variable_at(self.cursor.rest())
            .ok_or(self.cursor.fault("a variable is written `${name}`"))?;
        self.cursor.at += self.cursor.rest().len() - after.len();
        let span = start..self.cursor.at;
        let value = self.notes.literal(&span, self.cursor.since(start))?;
        if is_predicate && self.cursor.sees("]") {
            let position = value.trim().parse::<u32>();
            let fault = Fault::at(start, "a variable that gives a position must be a whole number");
            return Ok(Expr::Number(position.map_err(|_| fault)?.into(), span));
        }
        Ok(Expr::Text(Literal::new(value), span))
    }

    fn arguments(&mut self) -> Result<Vec<Expr>, Fault> {
        let mut arguments = Vec::new();
        while !self.cursor.eat(")") {
            if !arguments.is_empty() {
                self.cursor.expect(",", "expected `,` or `)`")?;
            }
            arguments.push(self.or()?);
        }
        Ok(arguments)
    }

    /// `start` is that of the slashes before the step.
    fn step(&mut self, start: usize) -> Result<Step, Fault> {
        for (token, axis) in [("..", Axis::Parent), (".", Axis::Itself)] {
            if self.cursor.eat(token) {
                return Ok(Step::new(axis, NodeTest::Any, start..self.cursor.at));
            }
        }
        let axis = self.axis()?;
        let test_start = self.cursor.token_start();
        let test = self.node_test(axis)?;
        let test_span = self.cursor.span_from(test_start);
        let conditions = self.predicates()?;
        Ok(Step { conditions, test_span, ..Step::new(axis, test, self.cursor.span_from(start)) })
    }

    fn axis(&mut self) -> Result<Axis, Fault> {
        if self.cursor.eat("@") {
            return Ok(Axis::Attribute);
        }
        let start = self.cursor.at;
        let name = self.name().unwrap_or_default();
        if name.is_empty() || !self.cursor.eat("::") {
            self.cursor.at = start;
            return Ok(Axis::Child);
        }
        let known = AXES.iter().find(|(known, _)| *known == name).map(|&(_, axis)| axis);
        known.ok_or_else(|| Fault::at(start, "no such axis").near(name, AXES.map(|axis| axis.0)))
    }

    fn node_test(&mut self, axis: Axis) -> Result<NodeTest, Fault> {
        if self.cursor.eat("*") {
            return Ok(NodeTest::Principal);
        }
        let start = self.cursor.at;
        let name = self.name().ok_or(self.cursor.fault("expected a name, `*`, `@` or a value"))?;
        let span = start..self.cursor.at;
        if self.cursor.rest().starts_with(':') {
            return Err(self.cursor.fault("the driver knows no namespace prefix"));
        }
        if NODE_TYPES.contains(&name) && self.cursor.eat("(") {
            if name == "processing-instruction" && matches!(self.cursor.peek(), Some('"' | '\'')) {
                self.literal()?;
            }
            self.cursor.expect(")", "expected `)`")?;
            if name == "text" {
                self.notes.quirks.push(Quirk::NoTextNodes);
            }
            return Ok(if name == "node" { NodeTest::Any } else { NodeTest::Nothing });
        }
        if axis == Axis::Attribute {
            return Ok(self.names.attribute(name, &span, self.notes));
        }
        if ControlType::from_name(name).is_none() {
            self.notes.mask(&span, name);
            // In `[Name='x']` an `@` is missing, and in `[@Name=x]` the quotes are.
            let before = self.cursor.since(0).get(..start).unwrap_or_default();
            if before.trim_end().ends_with(['=', ',']) || self.cursor.sees("=") {
                self.notes.quirks.push(Quirk::UnknownTagInTest);
            }
        }
        self.names.tag(name, &span, self.notes)
    }

    /// `[a and b]` becomes two conditions, so that an explanation can name the one that fails.
    fn predicates(&mut self) -> Result<Vec<Condition>, Fault> {
        let mut conditions = Vec::new();
        while self.cursor.eat("[") {
            let start = self.cursor.token_start();
            let expr = self.or()?;
            let span = self.cursor.span_from(start);
            self.cursor.expect("]", "expected an operator or `]`; are the quotes balanced?")?;
            match expr {
                Expr::And(operands) if !expr.uses_position() => {
                    for (operand, span) in operands.into_iter().zip(self.and_spans.drain(..)) {
                        let filter = Filter::Holds(never_a_position(operand));
                        conditions.push(Condition { filter, span });
                    }
                }
                whole => conditions.push(Condition { filter: Filter::Holds(whole), span }),
            }
        }
        Ok(conditions)
    }

    fn name(&mut self) -> Option<&'s str> {
        self.cursor.peek().filter(|&c| is_name_start(c))?;
        Some(self.cursor.take_while(is_name_part))
    }

    fn sees_operator(&mut self, token: &str) -> bool {
        let is_word = token.starts_with(is_name_start);
        self.cursor.sees(token)
            && !(is_word && self.cursor.rest().split_at(token.len()).1.starts_with(is_name_start))
    }

    fn eat_operator(&mut self, token: &str) -> bool {
        self.sees_operator(token) && self.cursor.eat(token)
    }
}

/// A number is a position only when it is the whole predicate.
fn never_a_position(operand: Expr) -> Expr {
    match operand.result_type() {
        Type::Number => Expr::Call(Function::Boolean, vec![operand]),
        _ => operand,
    }
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

fn is_name_start(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

fn is_name_part(c: char) -> bool {
    is_name_start(c) || is_digit(c) || matches!(c, '.' | '-')
}
