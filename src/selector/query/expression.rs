//! XPath 1.0's expressions. Each has a type that is known before it runs.

use std::cmp::Ordering;

use super::{Axis, Condition, PropertyTest, Span, Step, Test};
use crate::dump::tree::Property;
use crate::privacy::{Literal, Question};

#[derive(Clone)]
pub(crate) enum Expr {
    Or(Vec<Expr>),
    And(Vec<Expr>),
    Compare(Comparison, Box<[Expr; 2]>),
    Arithmetic(Operator, Box<[Expr; 2]>),
    Negate(Box<Expr>),
    Call(Function, Vec<Expr>),
    Union(Vec<Expr>),
    /// A union that neither sorts nor drops repeats.
    Sequence(Vec<Expr>),
    Path(Path),
    Text(Literal, Span),
    /// A number written in the query.
    Number(f64, Span),
    Test(Test),
    /// A test such as `string-length(@Name) > 3`, whose answers a redacted dump can store.
    Asked(Question, Box<Expr>),
}

#[derive(Clone)]
pub(crate) struct Path {
    pub origin: Origin,
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub(crate) enum Origin {
    Context,
    Document,
    /// The element to which the session is attached.
    SessionTop,
    Desktop,
    /// `(...)[n]`: positions count through the whole set.
    Group(Box<Expr>, Vec<Condition>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Type {
    Nodes,
    Boolean,
    Number,
    Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Function {
    Last,
    Position,
    Count,
    Id,
    Name,
    NamespaceUri,
    String,
    Concat,
    StartsWith,
    Contains,
    SubstringBefore,
    SubstringAfter,
    Substring,
    StringLength,
    NormalizeSpace,
    Translate,
    Boolean,
    Not,
    True,
    False,
    Lang,
    Number,
    Sum,
    Floor,
    Ceiling,
    Round,
}

impl Expr {
    pub(crate) fn path(origin: Origin, steps: Vec<Step>) -> Self {
        Self::Path(Path { origin, steps })
    }

    pub(crate) fn negated(self) -> Self {
        Self::Call(Function::Not, vec![self])
    }

    pub(crate) fn result_type(&self) -> Type {
        match self {
            Self::Or(_) | Self::And(_) | Self::Compare(..) => Type::Boolean,
            Self::Test(_) | Self::Asked(..) => Type::Boolean,
            Self::Arithmetic(..) | Self::Negate(_) | Self::Number(..) => Type::Number,
            Self::Union(_) | Self::Sequence(_) | Self::Path(_) => Type::Nodes,
            Self::Text(..) => Type::Text,
            Self::Call(function, _) => function.result_type(),
        }
    }

    /// The operands that are evaluated in the same context.
    pub(crate) fn operands(&self) -> &[Expr] {
        match self {
            Self::Or(all) | Self::And(all) | Self::Call(_, all) => all,
            Self::Union(all) | Self::Sequence(all) => all,
            Self::Compare(_, pair) | Self::Arithmetic(_, pair) => &**pair,
            Self::Negate(inner) | Self::Asked(_, inner) => std::slice::from_ref(inner),
            Self::Path(Path { origin: Origin::Group(inner, _), .. }) => std::slice::from_ref(inner),
            Self::Path(_) | Self::Text(..) | Self::Number(..) | Self::Test(_) => &[],
        }
    }

    pub(crate) fn operands_mut(&mut self) -> &mut [Expr] {
        match self {
            Self::Or(all) | Self::And(all) | Self::Call(_, all) => all,
            Self::Union(all) | Self::Sequence(all) => all,
            Self::Compare(_, pair) | Self::Arithmetic(_, pair) => &mut **pair,
            Self::Negate(inner) | Self::Asked(_, inner) => std::slice::from_mut(inner),
            Self::Path(Path { origin: Origin::Group(inner, _), .. }) => std::slice::from_mut(inner),
            Self::Path(_) | Self::Text(..) | Self::Number(..) | Self::Test(_) => &mut [],
        }
    }

    /// This expression and all inside it, conditions included. Each comes before its own parts.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Expr> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let expr = pending.pop()?;
            if let Self::Path(path) = expr {
                pending.extend(path.conditions().filter_map(Condition::expr).rev());
            }
            pending.extend(expr.operands().iter().rev());
            Some(expr)
        })
    }

    /// Every step, those inside conditions included.
    pub(crate) fn steps(&self) -> impl Iterator<Item = &Step> {
        self.parts().filter_map(Self::as_path).flat_map(|path| &path.steps)
    }

    /// The tests for an exact id or Name that the context must pass for it to hold.
    pub(crate) fn equalities(&self) -> Vec<&PropertyTest> {
        match self {
            Self::And(operands) => operands.iter().flat_map(Self::equalities).collect(),
            Self::Test(Test::Property(test))
                if test.is_equality()
                    && matches!(test.property(), Property::AutomationId | Property::Name) =>
            {
                vec![test]
            }
            _ => Vec::new(),
        }
    }

    /// As [`Self::equalities`], with those that the elements on its paths must pass.
    pub(super) fn needed_tests(&self) -> Vec<&PropertyTest> {
        match self {
            Self::And(operands) => operands.iter().flat_map(Self::needed_tests).collect(),
            Self::Asked(_, inner) => inner.needed_tests(),
            Self::Path(path) => {
                let parts =
                    self.operands().iter().chain(path.conditions().filter_map(Condition::expr));
                parts.flat_map(Self::needed_tests).collect()
            }
            _ => self.equalities(),
        }
    }

    pub(crate) fn as_path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    pub(crate) fn uses_position(&self) -> bool {
        matches!(self, Self::Call(Function::Position | Function::Last, _))
            || self.operands().iter().any(Self::uses_position)
    }

    /// The single step of a relative path such as `@Name`.
    pub(crate) fn lone_step(&self) -> Option<&Step> {
        match self {
            Self::Path(Path { origin: Origin::Context, steps }) if steps.len() == 1 => {
                steps.first()
            }
            _ => None,
        }
    }

    /// Whether it reads nothing but the context's own attributes.
    pub(crate) fn is_local(&self) -> bool {
        match self {
            Self::Path(_) => self.lone_step().is_some_and(|step| {
                let mut exprs = step.conditions.iter().filter_map(Condition::expr);
                step.axis == Axis::Attribute && exprs.all(Self::reads_only_self)
            }),
            Self::Call(Function::Position | Function::Last, _) => false,
            _ => self.operands().iter().all(Self::is_local),
        }
    }

    fn reads_only_self(&self) -> bool {
        match self {
            Self::Path(_) => self
                .lone_step()
                .is_some_and(|step| step.axis == Axis::Itself && step.conditions.is_empty()),
            _ => self.operands().iter().all(Self::reads_only_self),
        }
    }

    /// The question under which a redacted dump can store this expression's answers.
    pub(crate) fn question(&self) -> Option<Question> {
        match self {
            Self::Test(Test::Property(test)) => Some(test.question()),
            Self::Asked(question, _) => Some(question.clone()),
            _ => None,
        }
    }
}

impl Path {
    pub(crate) fn conditions(&self) -> impl DoubleEndedIterator<Item = &Condition> {
        let of_group = match &self.origin {
            Origin::Group(_, conditions) => conditions.as_slice(),
            _ => &[],
        };
        of_group.iter().chain(self.steps.iter().flat_map(|step| &step.conditions))
    }

    pub(crate) fn conditions_mut(&mut self) -> impl Iterator<Item = &mut Condition> {
        let of_group = match &mut self.origin {
            Origin::Group(_, conditions) => conditions.as_mut_slice(),
            _ => &mut [],
        };
        of_group.iter_mut().chain(self.steps.iter_mut().flat_map(|step| &mut step.conditions))
    }
}

impl Comparison {
    /// `None` stands for NaN, which differs from everything.
    pub(crate) fn holds(self, ordering: Option<Ordering>) -> bool {
        ordering.map_or(self == Self::NotEqual, |ordering| match self {
            Self::Equal => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
            Self::Less => ordering.is_lt(),
            Self::LessOrEqual => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::GreaterOrEqual => ordering.is_ge(),
        })
    }

    /// The same comparison with its sides swapped.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
            Self::Equal | Self::NotEqual => self,
        }
    }

    pub(crate) fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual)
    }
}

impl Function {
    fn result_type(self) -> Type {
        use Function::*;
        match self {
            Id => Type::Nodes,
            Last | Position | Count | StringLength | Number | Sum | Floor | Ceiling | Round => {
                Type::Number
            }
            StartsWith | Contains | Boolean | Not | True | False | Lang => Type::Boolean,
            Name | NamespaceUri | String | Concat | SubstringBefore | SubstringAfter
            | Substring | NormalizeSpace | Translate => Type::Text,
        }
    }
}
