//! Works out small changes to a query's source, which leave the rest as its author wrote it.
//!
//! A change is only a proposal: the caller parses the result, and drops one that makes no sense.

use super::notation::StepPlan;
use super::notes::unquoted;
use super::printer::Printer;
use crate::dump::tree::ControlType;
use crate::privacy::Disclosed;
use crate::selector::query::{Span, Step};

#[derive(Clone, Copy)]
pub(crate) struct Editor<'s> {
    pub source: &'s str,
    pub printer: Printer,
}

/// `text` takes the place of `span` in the source.
pub(crate) struct Replacement {
    pub span: Span,
    pub text: String,
}

impl<'s> Editor<'s> {
    pub(crate) fn text_at(self, span: &Span) -> &'s str {
        self.source.get(span.clone()).unwrap_or_default()
    }

    /// Gives the literal at `span` a new value, inside the quotes that it has.
    pub(crate) fn set_literal(self, span: &Span, value: &Disclosed) -> Option<Replacement> {
        let mut text = unquoted(value)?;
        if let Some(quote @ ('"' | '\'')) = self.text_at(&(0..span.start)).chars().next_back() {
            text = (self.printer.notation.escape)(&text, quote)?;
        }
        Some(Replacement { span: span.clone(), text })
    }

    /// Every notation holds the type's name somewhere outside the step's tests.
    pub(crate) fn set_type(
        self,
        step: &Step,
        old: ControlType,
        new: ControlType,
    ) -> Option<Replacement> {
        for (offset, name) in self.text_at(&step.span).match_indices(old.name()) {
            let start = step.span.start + offset;
            if !step.conditions.iter().any(|c| c.span != step.span && c.span.contains(&start)) {
                let span = start..start + name.len();
                return Some(Replacement { span, text: new.name().into() });
            }
        }
        None
    }

    /// Makes a search of children one of all descendants, as from `/Button` to `//Button`.
    pub(crate) fn search_deeper(self, step: &Step) -> Option<Replacement> {
        let start = self.start_of(step);
        let written = self.text_at(&(start..step.span.end));
        let searches = self.printer.notation.deeper_searches;
        let &(shallow, deep) = searches.iter().find(|(shallow, _)| written.starts_with(shallow))?;
        Some(Replacement { span: start..start + shallow.len(), text: deep.into() })
    }

    /// Removes the test at `span` together with its brackets, or with one separator.
    pub(crate) fn remove_test(self, span: &Span) -> Option<Replacement> {
        let notation = self.printer.notation;
        let span = if let Some((open, close)) = notation.test_brackets
            && let Some(start) = self.start_with(open, span)
            && let Some(end) = self.end_with(close, span)
        {
            start..end
        } else if let Some(start) = self.start_with(notation.test_separator, span) {
            start..span.end
        } else {
            span.start..self.end_with(notation.test_separator, span)?
        };
        Some(Replacement { span, text: String::new() })
    }

    pub(crate) fn insert_before(self, step: &Step, plan: &StepPlan) -> Option<Replacement> {
        let start = self.start_of(step);
        let text = self.printer.step(plan)? + self.printer.notation.joint;
        Some(Replacement { span: start..start, text })
    }

    /// Whether [`Editor::replace_steps`] keeps what stands around the steps.
    pub(crate) fn keeps_receiver(self) -> bool {
        self.printer.notation.has_receiver
    }

    pub(crate) fn replace_steps(self, steps: &[Step], text: String) -> Option<Replacement> {
        if !self.keeps_receiver() {
            return Some(Replacement { span: 0..self.source.len(), text });
        }
        Some(Replacement { span: self.start_of(steps.first()?)..steps.last()?.span.end, text })
    }

    /// Where a step starts, after the joint that its span includes.
    fn start_of(self, step: &Step) -> usize {
        let joint = self.printer.notation.joint;
        let has_joint = self.text_at(&step.span).starts_with(joint);
        if has_joint { step.span.start + joint.len() } else { step.span.start }
    }

    /// The start of `span` once it takes in the `token` before it, and the space around that.
    fn start_with(self, token: &str, span: &Span) -> Option<usize> {
        let before = self.source.get(..span.start)?.trim_end().strip_suffix(token)?;
        Some(before.trim_end().len())
    }

    /// The end of `span` once it takes in the `token` after it, and the space around that.
    fn end_with(self, token: &str, span: &Span) -> Option<usize> {
        let after = self.source.get(span.end..)?.trim_start().strip_prefix(token)?;
        Some(self.source.len() - after.trim_start().len())
    }
}
