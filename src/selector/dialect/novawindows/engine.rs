//! An XPath as NovaWindows 1.4 runs it. Only the forms named here are known; any other is not.
//!
//! The driver takes each predicate apart. A plain `@Attribute = value` becomes a UI Automation
//! *condition*, and a number becomes a *position*. The rest are *filters*, which it works out in
//! JavaScript for each element that passed the conditions. The position is applied last.

use super::candidates::candidates;
use super::intent::FlagTest;
use super::values::{
    PlainTest, attribute, find_type_by_name, is_always_missing, is_constant_string, is_coordinate,
    is_numeric, is_string, is_unsaved_property, plain_test,
};
use crate::dump::tree::Property;
use crate::privacy::{Literal, Text};
use crate::selector::dialect::notes::Notes;
use crate::selector::query::{
    Attribute, Axis, Comparison, Condition, Expr, Function, NodeTest, Origin, Path, Quirk, Step,
    Test, Type,
};

/// The error says why it is not known what the driver does.
type Known<T> = Result<T, Quirk>;

const NOT_KNOWN: Quirk = Quirk::NotKnownToAgree;

/// `None` if the driver does what the query means.
pub(super) fn read(query: &Expr, notes: &mut Notes) -> Option<Expr> {
    let mut engine = Engine::default();
    let reading = engine.query(query).unwrap_or_else(|quirk| {
        engine.departures.push(quirk);
        candidates(query)
    });
    if query
        .steps()
        .any(|step| matches!(&step.test, NodeTest::Unknown(name) if is_unsaved_property(name)))
    {
        notes.quirks.retain(|quirk| !matches!(quirk, Quirk::MissingAttribute(_)));
    }
    notes.quirks.extend(&engine.departures);
    if engine.departures.is_empty() { None } else { Some(reading) }
}

#[derive(Default)]
struct Engine {
    departures: Vec<Quirk>,
}

/// One predicate, taken apart.
struct Predicate {
    /// `None` lets every element pass.
    condition: Option<Expr>,
    filters: Vec<Expr>,
}

impl Engine {
    fn query(&mut self, query: &Expr) -> Known<Expr> {
        let Expr::Union(operands) = query else { return self.path(query) };
        self.departures.push(Quirk::UnsortedUnion);
        let mut paths = Vec::new();
        for operand in operands {
            // Here the search for one element can stop at the first candidate, and filter after.
            let last_step = operand.as_path().and_then(|path| path.steps.last());
            let last = last_step.and_then(|step| step.conditions.last()).and_then(Condition::expr);
            if last.is_some_and(|predicate| plain_test(predicate).is_none()) {
                return Err(NOT_KNOWN);
            }
            paths.push(self.path(operand)?);
        }
        Ok(Expr::Sequence(paths))
    }

    fn path(&mut self, expr: &Expr) -> Known<Expr> {
        let Path { origin, steps } = expr.as_path().ok_or(NOT_KNOWN)?;
        let origin = match origin {
            Origin::Group(inner, conditions) if conditions.is_empty() => {
                Origin::Group(Box::new(self.path(inner)?), Vec::new())
            }
            Origin::Group(..) => return Err(Quirk::GroupPosition),
            other => other.clone(),
        };
        let spells_out_double_slash = steps
            .array_windows()
            .any(|[one, next]| one.axis == Axis::DescendantOrSelf && next.axis == Axis::Child);
        if steps.is_empty() || spells_out_double_slash {
            return Err(NOT_KNOWN);
        }
        Ok(Expr::path(origin, steps.iter().map(|step| self.step(step)).collect::<Known<_>>()?))
    }

    fn step(&mut self, written: &Step) -> Known<Step> {
        let mut step = written.with_conditions(Vec::new());
        match step.axis {
            Axis::Following | Axis::Preceding => return Err(Quirk::IncompleteAxis),
            Axis::Attribute | Axis::Namespace => return Err(NOT_KNOWN),
            _ => {}
        }
        if find_type_by_name(&mut step) {
            self.departures.push(Quirk::TypeByEnglishName);
        }
        let mut position = None;
        for condition in &written.conditions {
            let expr = condition.expr().ok_or(NOT_KNOWN)?;
            let span = condition.span.clone();
            if !is_position(expr) {
                if position.is_some() {
                    self.departures.push(Quirk::PositionCountsOverall);
                }
                let Predicate { condition, filters } = self.predicate(expr)?;
                let all = condition.into_iter().chain(filters);
                step.conditions.extend(all.map(|part| Condition::holds(part, span.clone())));
            } else if position.replace(Condition::holds(self.position(expr)?, span)).is_some() {
                return Err(NOT_KNOWN);
            }
        }
        match step.axis {
            Axis::DescendantOrSelf if position.is_some() => return Err(NOT_KNOWN),
            Axis::ChildAtAnyDepth if position.is_some() => {
                self.departures.push(Quirk::PositionCountsOverall);
                step.axis = Axis::Descendant;
            }
            _ => {}
        }
        step.conditions.extend(position);
        Ok(step)
    }

    fn position(&mut self, expr: &Expr) -> Known<Expr> {
        match expr {
            Expr::Number(..) => Ok(expr.clone()),
            Expr::Call(Function::Last, _) => {
                self.departures.push(Quirk::LastIsFirst);
                Ok(Expr::Number(1.0, 0..0))
            }
            Expr::Compare(Comparison::Equal, pair) => match &**pair {
                [Expr::Call(Function::Position, _), place]
                | [place, Expr::Call(Function::Position, _)]
                    if matches!(place, Expr::Number(..) | Expr::Call(Function::Last, _)) =>
                {
                    Ok(expr.clone())
                }
                _ => Err(Quirk::PositionComparison),
            },
            _ => Err(Quirk::PositionComparison),
        }
    }

    fn predicate(&mut self, expr: &Expr) -> Known<Predicate> {
        if let Some(test) = plain_test(expr) {
            return Ok(Predicate {
                condition: Some(self.condition(expr, test)?),
                filters: Vec::new(),
            });
        }
        let (Expr::And(operands) | Expr::Or(operands)) = expr else {
            return Ok(Predicate { condition: None, filters: vec![self.filter(expr)?] });
        };
        let mut conditions = Vec::new();
        let mut filters = Vec::new();
        for operand in operands {
            let part = self.predicate(operand)?;
            conditions.extend(part.condition);
            filters.extend(part.filters);
        }
        let condition = match expr {
            Expr::And(_) if conditions.is_empty() => None,
            Expr::And(_) => Some(Expr::And(conditions)),
            // An operand without a condition lets every element pass.
            _ if conditions.len() < operands.len() => None,
            _ => Some(Expr::Or(conditions)),
        };
        // Every filter must hold, whatever joins it to the others.
        if matches!(expr, Expr::Or(_)) && !filters.is_empty() {
            self.departures.push(Quirk::OrIsAnd);
        }
        Ok(Predicate { condition, filters })
    }

    fn condition(&mut self, expr: &Expr, test: PlainTest) -> Known<Expr> {
        let is_negated = matches!(expr, Expr::Compare(Comparison::NotEqual, _));
        if is_negated {
            self.departures.push(Quirk::NotEqualIsEqual);
        }
        let Attribute::Flag(flag) = test.attribute else {
            let is_enum = test.attribute == Attribute::Property(Property::Orientation);
            if is_enum || !is_constant_string(test.value) {
                return Err(NOT_KNOWN);
            }
            return Ok(equality(test.subject.clone(), test.value.clone()));
        };
        let is_set = match test.value {
            Expr::Text(literal, _) => !literal.text().is_empty(),
            Expr::Number(number, _) => *number != 0.0,
            Expr::Call(Function::True, _) => true,
            Expr::Call(Function::False, _) => false,
            _ => return Err(NOT_KNOWN),
        };
        let done = FlagTest { flag, is_set };
        if !is_negated && FlagTest::meant_by(expr) != Some(done) {
            self.departures.push(Quirk::FalseStringIsTrue);
        }
        Ok(done.expr())
    }

    fn filter(&mut self, expr: &Expr) -> Known<Expr> {
        match expr {
            _ if may_climb_past_the_desktop(expr) => Err(NOT_KNOWN),
            Expr::And(operands) => Ok(Expr::And(self.filters(operands)?)),
            Expr::Or(operands) => Ok(Expr::Or(self.filters(operands)?)),
            Expr::Call(function @ (Function::Not | Function::Boolean), operands) => {
                Ok(Expr::Call(*function, self.filters(operands)?))
            }
            Expr::Call(Function::True | Function::False, _) | Expr::Text(..) => Ok(expr.clone()),
            Expr::Call(function @ (Function::Contains | Function::StartsWith), operands) => {
                let [text, part] = &operands[..] else { return Err(NOT_KNOWN) };
                if !is_string(part) {
                    return Err(NOT_KNOWN);
                }
                Ok(Expr::Call(*function, vec![self.string_or_nothing(text)?, part.clone()]))
            }
            Expr::Compare(comparison, pair) if comparison.is_equality() => match &**pair {
                [value @ Expr::Text(..), subject] => self.comparison(expr, subject, value),
                [subject, value] => self.comparison(expr, subject, value),
            },
            Expr::Path(_) => self.presence(expr),
            _ if expr.parts().any(|part| matches!(part, Expr::Call(Function::Count, _))) => {
                Err(Quirk::CountIsOne)
            }
            _ => Err(NOT_KNOWN),
        }
    }

    fn filters(&mut self, operands: &[Expr]) -> Known<Vec<Expr>> {
        operands.iter().map(|operand| self.filter(operand)).collect()
    }

    /// A path that stands alone, as in `[Button]` or `[@Name]`.
    fn presence(&mut self, path: &Expr) -> Known<Expr> {
        match attribute(path) {
            Some(Attribute::Property(_)) => {
                self.departures.push(Quirk::EmptyAttributeIsMissing);
                Ok(equality(path.clone(), Expr::Text(Literal::default(), 0..0)).negated())
            }
            Some(Attribute::Flag(_) | Attribute::ControlType) => Ok(path.clone()),
            _ if is_always_missing(path) => Ok(path.clone()),
            _ => self.path(path),
        }
    }

    /// `expr` is `subject = value` or `subject != value`, as a filter.
    fn comparison(&mut self, expr: &Expr, subject: &Expr, value: &Expr) -> Known<Expr> {
        let is_equal = matches!(expr, Expr::Compare(Comparison::Equal, _));
        if let Some(meant) = FlagTest::meant_by(expr) {
            let is_spelt_right = matches!(value, Expr::Text(word, _)
                if word.text() == Text::new("True") || word.text() == Text::new("False"));
            if is_spelt_right {
                return Ok(meant.expr());
            }
            self.departures.push(Quirk::BooleanSpelling("True"));
            return Ok(Expr::Test(Test::Constant(!is_equal)));
        }
        match value {
            _ if matches!(subject, Expr::Call(Function::Count, _)) => Err(Quirk::CountIsOne),
            Expr::Number(..) if attribute(subject).is_some_and(is_coordinate) => Ok(expr.clone()),
            Expr::Text(literal, _) if is_numeric(literal) => Err(Quirk::ComparesAsNumbers),
            Expr::Text(..) if is_string(subject) => Ok(expr.clone()),
            Expr::Text(..) if is_equal => {
                Ok(equality(self.string_or_nothing(subject)?, value.clone()))
            }
            _ => Err(NOT_KNOWN),
        }
    }

    /// A string, or the attribute of at most one element. With several, the driver throws.
    fn string_or_nothing(&mut self, expr: &Expr) -> Known<Expr> {
        if is_string(expr) || is_always_missing(expr) {
            return Ok(expr.clone());
        }
        let Expr::Path(Path { origin: Origin::Context, steps }) = expr else {
            return Err(NOT_KNOWN);
        };
        let (last, before) = steps.split_last().ok_or(NOT_KNOWN)?;
        if !is_string(&Expr::path(Origin::Context, vec![last.clone()])) {
            return Err(NOT_KNOWN);
        }
        let mut read = Vec::new();
        for step in before {
            let has_position = step.conditions.iter().filter_map(Condition::expr).any(is_position);
            if !has_position && !matches!(step.axis, Axis::Itself | Axis::Parent) {
                return Err(NOT_KNOWN);
            }
            read.push(self.step(step)?);
        }
        read.push(last.clone());
        Ok(Expr::path(Origin::Context, read))
    }
}

fn is_position(predicate: &Expr) -> bool {
    predicate.result_type() == Type::Number || predicate.uses_position()
}

fn equality(left: Expr, right: Expr) -> Expr {
    Expr::Compare(Comparison::Equal, Box::new([left, right]))
}

/// The driver first tries each filter on the step's own start, which is often the window. It throws
/// if that asks for the desktop's parent.
fn may_climb_past_the_desktop(filter: &Expr) -> bool {
    let mut climbs = filter.steps().filter(|step| step.axis.is_upward());
    climbs.next().is_some() && climbs.any(|step| step.axis == Axis::Parent)
}
