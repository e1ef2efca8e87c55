//! LINQ on the result of a `FindAll...`, such as `.Where(e => e.Name == "OK").First()`.

use super::conditions::{self, Parts, any_of, joined};
use crate::dump::tree::Flag;
use crate::selector::dialect::chain::{Argument, Link, Operator, Term, Value};
use crate::selector::dialect::fault::Fault;
use crate::selector::dialect::notes::Notes;
use crate::selector::query::{
    Bound, Condition, Expr, Filter, Live, Match, PositionRange, Step, Take, Test,
};

/// The methods that take a test of each element, and what each makes of several that pass.
const FILTERS: [(&str, Take); 10] = [
    ("Where", Take::All),
    ("Any", Take::All),
    ("Count", Take::All),
    ("Length", Take::All),
    ("First", Take::First),
    ("FirstOrDefault", Take::First),
    ("Last", Take::First),
    ("LastOrDefault", Take::First),
    ("Single", Take::Only),
    ("SingleOrDefault", Take::Only),
];

/// Makes the link part of the step that found `list`. `false` if what it gives is not known.
pub(super) fn apply(link: &Link, list: &mut Step, notes: &mut Notes) -> Result<bool, Fault> {
    let filter = FILTERS.iter().find(|(name, _)| *name == link.name);
    match (link.name, link.arguments()) {
        (name, predicate @ ([] | [_])) if let Some(&(_, take)) = filter => {
            for argument in predicate {
                conditions::add_to_step(list, Predicate::read(argument, notes));
            }
            if name.starts_with("Last") {
                list.pick(Bound::FromEnd(1), link.span.clone());
            } else if take == Take::First && predicate.is_empty() {
                list.pick(Bound::FromStart(1), link.span.clone());
            }
            list.take = take;
        }
        ("" | "ElementAt" | "ElementAtOrDefault", [index]) => {
            pick(list, &index.value, link, notes)?;
        }
        ("Skip" | "Take", [count]) if let Some(count) = whole_number(&count.value) => {
            let range = match link.name {
                "Skip" => {
                    PositionRange { first: Bound::FromStart(count + 1), last: Bound::FromEnd(1) }
                }
                _ => PositionRange { first: Bound::FromStart(1), last: Bound::FromStart(count) },
            };
            list.conditions
                .push(Condition { filter: Filter::Range(range), span: link.span.clone() });
        }
        ("ToList" | "ToArray" | "AsEnumerable", []) => {}
        ("Select", [projection]) if let Some([only]) = members(projection, &projection.value) => {
            return Ok(is_cast(only));
        }
        _ => return Ok(false),
    }
    list.span.end = link.span.end;
    Ok(true)
}

/// Keeps the element of `list` at `index`, which counts from 0, or as `^1` from the end.
pub(super) fn pick(
    list: &mut Step,
    index: &Value,
    link: &Link,
    notes: &mut Notes,
) -> Result<(), Fault> {
    let position = match &index.term {
        Term::Operation(Operator::FromEnd, operands) => {
            whole_number(&operands[0]).map(Bound::FromEnd)
        }
        _ => whole_number(index).map(|index| Bound::FromStart(index + 1)),
    };
    match position {
        Some(position) => list.pick(position, link.span.clone()),
        None if index.is_computed() => {
            list.require(index.live(Live::ComputedArgument, notes), link.span.clone());
        }
        None => return Err(index.fault("expected an index from 0")),
    }
    list.take = Take::First;
    Ok(())
}

/// `.AsButton()` and `.As<Button>()` give the same element.
pub(super) fn is_cast(link: &Link) -> bool {
    link.name.starts_with("As") && link.arguments().is_empty()
}

fn whole_number(value: &Value) -> Option<usize> {
    usize::try_from(u32::try_from(value.integer().ok()?).ok()?).ok()
}

/// What `value` reads of the lambda's own parameter: `Name` for `e.Name`, where the lambda is `e => ...`.
fn members<'l, 's>(lambda: &Argument<'s>, value: &'l Value<'s>) -> Option<&'l [Link<'s>]> {
    let (receiver, members) = value.links().ok()?.split_first()?;
    if lambda.parameter == Some(receiver.name) { Some(members) } else { None }
}

/// A lambda that tests one element.
struct Predicate<'a, 's, 'v> {
    lambda: &'a Argument<'s>,
    notes: &'a mut Notes<'v>,
}

impl<'a, 's, 'v> Predicate<'a, 's, 'v> {
    fn read(lambda: &'a Argument<'s>, notes: &'a mut Notes<'v>) -> Parts {
        Self { lambda, notes }.parts(&lambda.value)
    }

    fn parts(&mut self, value: &Value<'s>) -> Parts {
        let expr = match &value.term {
            Term::Operation(Operator::And, operands) => {
                return operands.iter().flat_map(|operand| self.parts(operand)).collect();
            }
            Term::Operation(Operator::Or, operands) => {
                Some(any_of(operands.iter().map(|operand| joined(self.parts(operand))).collect()))
            }
            Term::Operation(Operator::Not, operands) => {
                Some(joined(self.parts(&operands[0])).negated())
            }
            Term::Operation(Operator::Equal, operands) => self.equality(operands),
            Term::Operation(Operator::NotEqual, operands) => {
                self.equality(operands).map(Expr::negated)
            }
            _ => self.method_or_flag(value),
        };
        let expr = expr.unwrap_or_else(|| Expr::Test(value.live(Live::Callback, self.notes)));
        vec![(expr, value.span.clone())]
    }

    /// `e.Name == "OK"`, either way round.
    fn equality(&mut self, operands: &[Value<'s>]) -> Option<Expr> {
        let [left, right] = operands else { return None };
        match members(self.lambda, left) {
            Some(links) => self.test(links, right, Match::Equals),
            None => self.test(members(self.lambda, right)?, left, Match::Equals),
        }
    }

    /// `e.Name.Contains("OK")` or `e.IsEnabled`.
    fn method_or_flag(&mut self, value: &Value<'s>) -> Option<Expr> {
        let links = members(self.lambda, value)?;
        let (last, before) = links.split_last()?;
        let (how, argument) = match (last.name, last.arguments()) {
            ("Equals", [argument]) => (Match::Equals, argument),
            ("Contains", [argument]) => (Match::Contains, argument),
            ("StartsWith", [argument]) => (Match::StartsWith, argument),
            _ => {
                let name = property_name(links)?;
                let flag = Flag::ALL.into_iter().find(|flag| flag.name() == name)?;
                return Some(Expr::Test(Test::Flag(flag, true)));
            }
        };
        self.test(before, &argument.value, how)
    }

    fn test(&mut self, property: &[Link], value: &Value, how: Match) -> Option<Expr> {
        // To a condition, `Text` is the Name. An element has no such property.
        let name = property_name(property).filter(|&name| name != "Text")?;
        conditions::test(name, value, how, self.notes).ok().map(Expr::Test)
    }
}

/// `Name` for `.Name`, and for `.Properties.Name.ValueOrDefault`.
fn property_name<'s>(links: &[Link<'s>]) -> Option<&'s str> {
    if links.iter().any(|link| link.arguments.is_some()) {
        return None;
    }
    match links.iter().map(|link| link.name).collect::<Vec<_>>()[..] {
        [name] | ["Properties", name] | ["Properties", name, "Value" | "ValueOrDefault"] => {
            Some(name)
        }
        _ => None,
    }
}
