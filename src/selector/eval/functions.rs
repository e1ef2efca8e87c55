//! XPath's core functions. The parser has checked how many arguments each has.

use super::evaluator::Evaluator;
use super::expressions::{Context, Estimate};
use super::truth::Reason;
use crate::privacy::{Number, Text};
use crate::selector::query::{Expr, Function};

impl<'a> Evaluator<'a> {
    pub(super) fn boolean_function(
        &mut self,
        function: Function,
        arguments: &'a [Expr],
        context: Context,
    ) -> Result<bool, Reason> {
        match (function, arguments) {
            (Function::Boolean, [operand]) => self.truth(operand, context).known(),
            (Function::Not, [operand]) => (!self.truth(operand, context)).known(),
            (Function::Contains, [whole, part]) => {
                Ok(self.text(whole, context)?.contains(&self.text(part, context)?))
            }
            (Function::StartsWith, [whole, part]) => {
                Ok(self.text(whole, context)?.starts_with(&self.text(part, context)?))
            }
            // `lang()` too: no driver writes `xml:lang`.
            _ => Ok(function == Function::True),
        }
    }

    pub(super) fn number_function(
        &mut self,
        function: Function,
        arguments: &'a [Expr],
        context: Context,
    ) -> Estimate {
        let round = match function {
            Function::Floor => |n: Number| n.map(f64::floor),
            Function::Ceiling => |n: Number| n.map(f64::ceil),
            _ => Number::round,
        };
        match (function, arguments) {
            (Function::Position, _) => context.position.into(),
            (Function::Last, _) => context.size.into(),
            (Function::Count, [nodes]) => self.count(nodes, context.node, usize::MAX).into(),
            (Function::Sum, [nodes]) => self.sum(nodes, context).into(),
            (Function::StringLength, _) => {
                self.subject(arguments, context).map(|text| Number::of_count(text.length())).into()
            }
            (Function::Number, [operand]) => self.number(operand, context),
            (_, [operand]) => self.number(operand, context).exact().map(round).into(),
            _ => self.subject(arguments, context).map(|text| Number::of_text(&text)).into(),
        }
    }

    pub(super) fn text_function(
        &mut self,
        function: Function,
        arguments: &'a [Expr],
        context: Context,
    ) -> Result<Text<'a>, Reason> {
        let mut text = |expr| self.text(expr, context);
        Ok(match (function, arguments) {
            (Function::Concat, _) => {
                Text::concat(&arguments.iter().map(text).collect::<Result<Vec<_>, _>>()?)
            }
            (Function::SubstringBefore, [whole, mark]) => text(whole)?.before(&text(mark)?),
            (Function::SubstringAfter, [whole, mark]) => text(whole)?.after(&text(mark)?),
            (Function::Translate, [whole, from, to]) => {
                text(whole)?.translate(&text(from)?, &text(to)?)
            }
            (Function::Substring, [whole, start, length @ ..]) => {
                let whole = text(whole)?;
                let start = self.number(start, context).exact()?;
                let length = length.first().map(|length| self.number(length, context).exact());
                whole.substring(start, length.transpose()?)
            }
            (Function::Name, []) => self.name_of(context.node)?,
            (Function::Name, [nodes]) => match self.first_node(nodes, context.node)? {
                Some(node) => self.name_of(node)?,
                None => Text::default(),
            },
            (Function::NamespaceUri, _) => Text::default(),
            (Function::NormalizeSpace, _) => self.subject(arguments, context)?.normalize_space(),
            _ => self.subject(arguments, context)?,
        })
    }

    /// The only argument as a string, or the context node's string if there is none.
    fn subject(&mut self, arguments: &'a [Expr], context: Context) -> Result<Text<'a>, Reason> {
        match arguments.first() {
            Some(argument) => self.text(argument, context),
            None => self.string_of(context.node),
        }
    }

    fn sum(&mut self, nodes: &'a Expr, context: Context) -> Result<Number, Reason> {
        self.texts(nodes, context).into_iter().try_fold(
            Number::new(0.0),
            |sum, (is_there, text)| {
                is_there.known()?;
                Ok(sum.combine(Number::of_text(&text?), |a, b| a + b))
            },
        )
    }
}
