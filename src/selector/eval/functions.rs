//! XPath's core functions. The parser has checked how many arguments each has.

use super::evaluator::Evaluator;
use super::expressions::{Context, Estimate, parse_number};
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
            // `lang()` is always false, since no driver writes `xml:lang`.
            _ => Ok(function == Function::True),
        }
    }

    pub(super) fn number_function(
        &mut self,
        function: Function,
        arguments: &'a [Expr],
        context: Context,
    ) -> Estimate {
        match (function, arguments) {
            (Function::Position, _) => context.position.into(),
            (Function::Last, _) => context.size.into(),
            (Function::Count, [nodes]) => self.count(nodes, context.node, usize::MAX).into(),
            (Function::Sum, [nodes]) => self.sum(nodes, context).into(),
            (Function::StringLength, _) => self
                .string_argument(arguments, context)
                .map(|text| Number::of_count(text.length()))
                .into(),
            (Function::Number, [operand]) => self.number(operand, context),
            (_, [operand]) => {
                let number = self.number(operand, context).exact();
                number.map(|number| round(function, number)).into()
            }
            _ => parse_number(self.string_argument(arguments, context)),
        }
    }

    pub(super) fn text_function(
        &mut self,
        function: Function,
        arguments: &'a [Expr],
        context: Context,
    ) -> Result<Text<'a>, Reason> {
        Ok(match (function, arguments) {
            (Function::Concat, _) => {
                let parts = arguments.iter().map(|part| self.text(part, context));
                Text::concat(&parts.collect::<Result<Vec<_>, _>>()?)
            }
            (Function::SubstringBefore, [whole, mark]) => {
                self.text(whole, context)?.before(&self.text(mark, context)?)
            }
            (Function::SubstringAfter, [whole, mark]) => {
                self.text(whole, context)?.after(&self.text(mark, context)?)
            }
            (Function::Translate, [whole, from, to]) => {
                let whole = self.text(whole, context)?;
                whole.translate(&self.text(from, context)?, &self.text(to, context)?)
            }
            (Function::Substring, [whole, start, length @ ..]) => {
                let whole = self.text(whole, context)?;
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
            (Function::NormalizeSpace, _) => {
                self.string_argument(arguments, context)?.normalize_space()
            }
            _ => self.string_argument(arguments, context)?,
        })
    }

    /// The only argument as a string, or the context node's string if there is none.
    fn string_argument(
        &mut self,
        arguments: &'a [Expr],
        context: Context,
    ) -> Result<Text<'a>, Reason> {
        match arguments.first() {
            Some(argument) => self.text(argument, context),
            None => self.string_of(context.node),
        }
    }

    fn sum(&mut self, nodes: &'a Expr, context: Context) -> Result<Number, Reason> {
        let mut sum = Number::new(0.0);
        for (exists, text) in self.texts(nodes, context) {
            exists.known()?;
            sum = sum.combine(Number::of_text(&text?), |a, b| a + b);
        }
        Ok(sum)
    }
}

fn round(function: Function, number: Number) -> Number {
    match function {
        Function::Floor => number.map(f64::floor),
        Function::Ceiling => number.map(f64::ceil),
        _ => number.round(),
    }
}
